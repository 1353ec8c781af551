/**
 * Measures a model's reliability, for src/engine/planners/llm/reliabilities.json. Takes the flags of run.ts.
 * Give it questions that the built-in planner was not trained on, and that no published figure uses.
 */
import { link } from '../../src/engine/link/link.ts';
import { proposeBuiltin } from '../../src/engine/planners/network/propose.ts';
import { consult } from '../../src/engine/planners/llm/consult.ts';
import { fitReliability, type Trial } from '../../src/engine/planners/choose/fit.ts';
import { eachQuestion, matchesGold, options } from './harness.ts';

const { model, network } = options;
if (!model || !network) throw new Error('Fitting needs both planners.');

const trials = await eachQuestion(async (question, context): Promise<Trial> => {
  const links = await link(question.question, context);
  const builtin = await proposeBuiltin(links, context, network);
  // Heard alone, so that agreement does not end the search and hide the model's later witnesses.
  const testimony = await consult(model, links, { candidates: [] }, context, options);
  const right = new Set<Trial['testimony']['witnesses'][number]['outcome']>();
  for (const { outcome } of [...builtin.candidates, ...testimony.witnesses]) {
    if (await matchesGold(outcome.rows, question, context)) right.add(outcome);
  }
  return { builtin, testimony, right };
});

console.log(trials.length, 'questions', fitReliability(trials));
