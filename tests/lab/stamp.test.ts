import { expect, test } from 'vitest';
import { settingsFor } from '../../src/engine/planners/llm/settings.ts';
import { stampSchema } from '../../src/lab/run/run.ts';

test('a run stored without the overrule setting opens unchanged', () => {
  const settings = settingsFor('small');
  delete settings.overrule;
  const model = { name: 'small', effort: 'balanced', settings };
  expect(stampSchema.shape.model.parse(model)).toStrictEqual(model);
});
