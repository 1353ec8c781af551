/** What the compiler carries through one plan. */
import type { BoundPlan } from './plan/bound.ts';
import type { AggregateExpr, Expr, ValueType } from './plan/schema.ts';
import type { Dialect } from './dialects/dialect.ts';

/** One select that is being written. */
export interface Level {
  readonly parent?: Level;
  readonly sources: readonly string[];
  /** Folded names that would mean something else without their source. */
  readonly shadowed: ReadonlySet<string>;
  /** Set where a column must be a group key, or else be aggregated. */
  readonly grouping?: { readonly keys: readonly Expr[]; readonly extreme?: AggregateExpr };
}

export interface Writer {
  readonly dialect: Dialect;
  readonly bound: BoundPlan;
  readonly now: string;
  /** The number of each text parameter. Absent when values are written in. */
  readonly params?: Map<string, number>;
  readonly lints: Set<string>;
  readonly arbitrary: Set<string>;
  /** The types of nodes that the compiler made itself. */
  readonly made: Map<Expr, ValueType>;
  readonly level?: Level;
  /** What separates clauses: a space, or a new line with its indent. */
  readonly gap: string;
}

export function typeOf(writer: Writer, expr: Expr): ValueType {
  return writer.made.get(expr) ?? writer.bound.typeOf(expr);
}

export function made<Node extends Expr>(writer: Writer, expr: Node, type: ValueType): Node {
  writer.made.set(expr, type);
  return expr;
}

export function lacks(writer: Writer, what: string): void {
  writer.lints.add(`${writer.dialect.label} has no ${what}.`);
}

/** The writer for the inside of an aggregate or a group key, where any column may stand. */
export function ungrouped(writer: Writer): Writer {
  return writer.level?.grouping ? { ...writer, level: { ...writer.level, grouping: undefined } } : writer;
}
