/** Asks the built-in planner, as the page's thread does. */
import { ask, lastOf } from '../../src/engine/ask.ts';
import { createContext } from '../../src/engine/context.ts';
import { runTypedSql } from '../../src/engine/typed-sql.ts';
import { sameResult, scorings } from '../../src/lab/score/same-result.ts';
import { loadNetwork } from '../../src/models/network-node.ts';
import { NOW } from '../support/datasets.ts';

export const network = await loadNetwork();

/** The answer to the last of the questions. */
export async function asked(dataset, questions, now = NOW) {
  const turns = [questions].flat();
  const context = () => createContext(dataset, { now });
  const last = await lastOf(turns.slice(0, -1), context, { network });
  return ask(turns.at(-1), context(), { network, last });
}

/** Extra columns pass, and the order of the rows does not count. */
export const holds = (answer, rows) =>
  answer.rows !== null && sameResult(rows, answer.rows, false, scorings.lenient);

export const rowsOf = async (dataset, sql) =>
  (await runTypedSql(sql, createContext(dataset, { now: NOW }))).rows;
