/** Plans for tests, written as SQL, and their rows. */
import { createContext } from '../../src/engine/context.ts';
import type { Dataset } from '../../src/engine/dataset.ts';
import { execute } from '../../src/engine/examine.ts';
import type { Plan } from '../../src/engine/sql/plan/schema.ts';
import { lift } from '../../src/engine/sql/lift.ts';
import { NOW } from './datasets.ts';

export async function planOf(sql: string, dataset: Dataset): Promise<Plan> {
  const lifted = await lift(sql, dataset.catalog);
  if (!lifted.ok) throw new Error(lifted.errors[0]?.message);
  return lifted.plan;
}

export async function rowsOf(plan: Plan, dataset: Dataset) {
  const result = await execute(plan, createContext(dataset, { now: NOW }));
  if (!result.ok) throw new Error(result.errors[0]?.message);
  return result.outcome.rows;
}

/** Rows in a form that ignores rounding and, unless `sql` sorts them, their order. */
export function comparable(rows: readonly (readonly unknown[])[] | null, sql: string): string[] {
  const lines = (rows ?? []).map((row) =>
    row.map((cell) => (typeof cell === 'number' ? cell.toFixed(4) : cell)).join('|'),
  );
  return /ORDER BY[^)]*$/.test(sql) ? lines : lines.sort();
}

export async function expectedRows(sql: string, dataset: Dataset): Promise<string[]> {
  return comparable((await dataset.database.query({ sql, params: [] })).rows, sql);
}
