/** Runs SQL through the checks as if a planner had proposed it. */
import type { Outcome } from '../../src/engine/answer.ts';
import { createContext, type Context } from '../../src/engine/context.ts';
import type { Dataset } from '../../src/engine/dataset.ts';
import { examine } from '../../src/engine/examine.ts';
import { link } from '../../src/engine/link/link.ts';
import { lift } from '../../src/engine/sql/lift.ts';
import { NOW } from './datasets.ts';

export async function examined(
  dataset: Dataset,
  sql: string,
  { question, ...options }: Partial<Context> & { question?: string } = {},
): Promise<Outcome> {
  const context = createContext(dataset, { now: NOW, ...options });
  const lifted = await lift(sql, dataset.catalog);
  const links = question === undefined ? undefined : await link(question, context);
  const result = lifted.ok ? await examine(lifted.plan, context, { repair: true, links }) : lifted;
  if (!result.ok) throw new Error(result.errors.map(({ message }) => message).join(' '));
  return result.outcome;
}

export async function rowsOf({ database }: Dataset, sql: string) {
  return (await database.query({ sql, params: [] })).rows;
}

export function sorted(rows: Outcome['rows']) {
  return rows.toSorted((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b)));
}

export function kinds({ findings }: Pick<Outcome, 'findings'>) {
  return findings.map(({ kind }) => kind);
}
