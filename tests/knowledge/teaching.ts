/** Teaches a dataset, and asks it with no planner loaded. */
import { createContext } from '../../src/engine/context.ts';
import { taughtDataset } from '../../src/engine/knowledge/apply.ts';
import { noKnowledge } from '../../src/engine/knowledge/knowledge.ts';
import { mergeKnowledge } from '../../src/engine/knowledge/merge.ts';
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
