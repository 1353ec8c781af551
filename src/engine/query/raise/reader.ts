/** What the parts of raising share. */
import type { Catalog } from '../../catalog/catalog.ts';
import { fail } from '../../sql/plan/fault.ts';
import type { Expr as Sql } from '../../sql/plan/schema.ts';
import type { Expr, Order } from '../query.ts';

/** The SELECT in which an expression stands. */
export interface Reader {
  readonly catalog: Catalog;
  /** The conditions that chose its rows. */
  readonly tests: readonly Expr[];
  /** Present where its windows run over the groups of a summary. */
  readonly groups?: readonly Expr[];
  raise(sql: Sql): Expr;
  /** What `count(*)` counts. */
  count(): Expr;
}

/** A `rank` holds one order, and the `top` that a test on it becomes takes them all. */
export const ordersOf = new WeakMap<Expr, readonly Order[]>();

export function unsupported(what: string): never {
  return fail('unsupported', `A Query cannot say ${what}.`);
}

export function constant(sql: Sql | undefined): unknown {
  return sql?.kind === 'literal' ? sql.value : undefined;
}
