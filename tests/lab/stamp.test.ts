import { expect, test } from 'vitest';
import { settingsFor, settingsSchema } from '../../src/engine/planners/llm/settings.ts';
import { stampSchema } from '../../src/lab/run/run.ts';
import settings from '../fixtures/stored-0.1.0/model-settings.json';

test('a run that 0.1.0 stored keeps every setting that it was made with', () => {
  const model = { name: 'small', effort: 'balanced', settings };
  expect(stampSchema.shape.model.parse(model)).toStrictEqual(model);
});

test('of the settings that 0.1.0 stored for a model or in a release, those that remain apply', () => {
  const { retries, samples, judge, promptTokens, callSeconds, reliability } = settings;
  expect(settingsFor('small', 'balanced', settingsSchema.partial().parse(settings))).toStrictEqual({
    ...settingsFor('small'),
    ...{ retries, samples, judge, promptTokens, callSeconds, reliability },
  });
});
