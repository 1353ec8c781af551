/**
 * Measures a model's reliability, for src/engine/planners/llm/reliabilities.json. Takes the flags of run.ts.
 * Give it questions that the built-in planner was not trained on, and that no published figure uses.
 */
import { ask } from '../../src/engine/ask.ts';
import type { Outcome } from '../../src/engine/answer.ts';
import { fitReliability, type Trial } from '../../src/engine/planners/choose/fit.ts';
import { eachQuestion, isRight, options } from './harness.ts';

if (options.planners !== 'both') throw new Error('Fitting needs both planners.');

const heard = await eachQuestion(async (question, context): Promise<Trial[]> => {
  const trials: (Trial & { right: Set<Outcome> })[] = [];
  await ask(question.question, context, {
    ...options,
    onHeard: (builtin, testimony) => trials.push({ builtin, testimony, right: new Set() }),
  });
  for (const { builtin, testimony, right } of trials) {
    if (testimony.failure) throw new Error(testimony.failure);
    for (const { outcome } of [...builtin.candidates, ...testimony.witnesses])
      if (await isRight(outcome.rows, question, context)) right.add(outcome);
  }
  return trials;
});

console.log(heard.flat().length, 'questions', fitReliability(heard.flat()));
