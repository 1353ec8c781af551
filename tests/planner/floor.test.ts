/** A sample of the validation questions, so that a change cannot lose accuracy unseen. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { questionsOf, validation } from '../../bench/questions/sets.ts';
import { createContext } from '../../src/engine/context.ts';
import { goldsOf, grade } from '../../src/lab/score/grade.ts';
import { scorings } from '../../src/lab/score/same-result.ts';
import { NOW, openScript } from '../support/datasets.ts';
import { asked } from './asking.ts';

const floor = { right: 85, sure: 50, sureAndWrong: 3 };

test('every sixth question holds its floor', { timeout: 600_000 }, async () => {
  const results = [];
  for (const name of validation.open) {
    const dataset = await openScript(readFileSync(`bench/questions/${name}.sql`, 'utf8'));
    const context = createContext(dataset, { now: NOW });
    for (const { before = [], question, query, alternatives } of questionsOf([name]).filter(
      (_, at) => at % 6 === 2,
    )) {
      const answer = await asked(dataset, [...before, question]);
      const golds = await goldsOf({ sql: query, alternatives }, context);
      results.push({
        isSure: answer.status === 'answered',
        ...grade(answer, golds, context, scorings.lenient),
      });
    }
  }
  const sure = results.filter(({ isSure }) => isSure);
  expect(results.filter(({ right }) => right).length).toBeGreaterThanOrEqual(floor.right);
  expect(sure.length).toBeGreaterThanOrEqual(floor.sure);
  expect(sure.filter(({ right }) => !right).length).toBeLessThanOrEqual(floor.sureAndWrong);
});
