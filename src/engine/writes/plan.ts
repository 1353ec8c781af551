/** The change plan: one INSERT, UPDATE or DELETE, made of the same values and conditions as a plan. */
import type { Context } from '../context.ts';
import type { Network } from '../ports.ts';
import type { Expr, Plan } from '../sql/plan/schema.ts';

export interface ChangeContext extends Context {
  /** Loads the built-in planner's weights, which only a condition in plain words needs. */
  network(): Promise<Network>;
}

export interface Assignment {
  readonly column: string;
  readonly value: Expr;
}

interface Picked {
  readonly table: string;
  readonly alias?: string;
  readonly where: Expr;
}

export interface Insert {
  readonly kind: 'insert';
  readonly table: string;
  /** Absent for all of them, in their order. */
  readonly columns?: readonly string[];
  /** Lists of values, or a query. */
  readonly rows: readonly (readonly Expr[])[] | Plan;
  /** What becomes of a row that repeats a unique value. */
  readonly onConflict?: 'ignore' | 'replace';
}

export type Update = Picked & { readonly kind: 'update'; readonly set: readonly Assignment[] };
export type Delete = Picked & { readonly kind: 'delete' };
export type ChangePlan = Insert | Update | Delete;

export const changeLimits = {
  /** Rows that one change may add, alter or remove, with those of its cascades and triggers. */
  rows: 100,
  /** A preview holds two copies of the database, and writes a third. */
  databaseBytes: 500 * 1024 * 1024,
  previewMs: 60_000,
  /** "Today", and what the person remembers of a preview, do not hold for ever. */
  previewLifeMs: 15 * 60_000,
  /** Changes that can be undone. */
  history: 20,
} as const;

/** A computed number is rounded to so many decimals: 3 × 1.1 is 3.3000000000000003, which nobody wants stored. */
export const tidyDecimals = 10;

export function tooManyRows(found: string): string {
  return `${found}, and one change may touch at most ${changeLimits.rows} rows. Narrow it, or do it in parts.`;
}
