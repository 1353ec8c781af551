/** What the binder makes of a plan. */
import type { ColumnId, JoinEdge, Table } from '../../catalog/catalog.ts';
import type { ColumnExpr, Expr, Plan, ValueType } from './schema.ts';

export interface BoundPlan {
  /**
   * The plan with nothing left implicit: names are spelt as in the catalog, every column names its source, every
   * join has its condition, and every output is a named value. Binding it again changes nothing.
   */
  readonly plan: Plan;
  readonly outputs: readonly { readonly name: string; readonly type: ValueType }[];
  /** Every stored column that the plan reads. */
  readonly reads: readonly ColumnId[];
  /** The catalog's joins that the plan follows, whether it spelt them out or the binder found them. */
  readonly edges: readonly JoinEdge[];
  /** Join trees as cheap as the chosen one: an ambiguity to show. */
  readonly otherJoins: readonly { readonly message: string; readonly plan: Plan }[];
  /** The type of a node of `plan`. */
  typeOf(expr: Expr): ValueType;
  /** The stored column behind a node of `plan`, seen through subqueries; nothing for a computed one. */
  originOf(column: ColumnExpr): ColumnId | undefined;
  /** The stored table that a node of `plan` reads directly; nothing for a column of a subquery. */
  tableOf(column: ColumnExpr): Table | undefined;
  /** The parts of the name by which the database knows a table of `plan`. */
  pathOf(table: string): readonly string[];
}

export interface PlanError {
  readonly kind:
    | 'syntax'
    | 'not-a-query'
    | 'unsupported'
    | 'table'
    | 'column'
    | 'function'
    | 'type'
    | 'join'
    | 'shape'
    | 'run';
  /** One sentence that names the part, and the nearest valid name. */
  readonly message: string;
  /** The name that did not bind. */
  readonly name?: string;
  readonly nearest?: string;
}

export interface Failure {
  readonly ok: false;
  readonly errors: readonly PlanError[];
}

export type Bound = { readonly ok: true; readonly bound: BoundPlan } | Failure;
export type Lifted = { readonly ok: true; readonly plan: Plan } | Failure;
