/** Teaches a dataset, and asks it with no planner loaded. */
import { createContext } from '../../src/engine/context.ts';
import { taughtDataset } from '../../src/engine/knowledge/apply.ts';
import { noKnowledge } from '../../src/engine/knowledge/knowledge.ts';
import { mergeKnowledge } from '../../src/engine/knowledge/merge.ts';
import { examineQuery } from '../../src/engine/examine.ts';
import { parseQuery } from '../../src/engine/query/notation/parse.ts';
import { link } from '../../src/engine/link/link.ts';
import { answerTrusted } from '../../src/engine/planners/saved/answer.ts';
import { NOW } from '../support/datasets.ts';

export const knowing = (parts) => mergeKnowledge(noKnowledge, parts);
export const taught = (dataset, parts) => taughtDataset(dataset, knowing(parts));
export const example = (question, sql, more = {}) => ({ question, sql, dialect: 'sqlite', ...more });
export const measure = (name, table, sql, more = {}) => ({
  kind: 'measure',
  name,
  table,
  sql,
  dialect: 'sqlite',
  ...more,
});
export const filter = (name, table, sql) => measure(name, table, sql, { kind: 'filter' });

export async function vouched(question, dataset, now = NOW) {
  const context = createContext(dataset, { now });
  return answerTrusted(await link(question, context), context);
}

/** Runs a Query that is written in the notation. */
export async function queried(text, dataset) {
  const context = createContext(dataset, { now: NOW });
  const examined = await examineQuery(parseQuery(text, dataset.catalog), context, { repair: false });
  if (!examined.ok) throw new Error(examined.errors[0].message);
  return examined.outcome;
}
