/** Tiny builders, so that code and tests make plans that read like the question. */
import type {
  AggregateExpr,
  ColumnExpr,
  Comparison,
  Expr,
  LiteralExpr,
  Output,
  Scalar,
  Select,
  Source,
  ValueType,
} from './schema.ts';

export function column(source: string | undefined, name: string): ColumnExpr {
  return source === undefined ? { kind: 'column', name } : { kind: 'column', source, name };
}

export function literal(value: Scalar, type?: ValueType): LiteralExpr {
  return type ? { kind: 'literal', value, type } : { kind: 'literal', value };
}

export function compare(left: Expr, op: Comparison, right: Expr): Expr {
  return { kind: 'compare', op, left, right };
}

export function binary(left: Expr, op: Extract<Expr, { kind: 'binary' }>['op'], right: Expr): Expr {
  return { kind: 'binary', op, left, right };
}

export const isNull = (operand: Expr): Expr => ({ kind: 'isNull', operand });
export const isPresent = (operand: Expr): Expr => ({ kind: 'isNull', operand, negated: true });

function connect(kind: 'and' | 'or', parts: readonly (Expr | undefined)[]): Expr | undefined {
  const operands = parts.flatMap((part) => (part?.kind === kind ? part.operands : (part ?? [])));
  return operands.length > 1 ? { kind, operands } : operands[0];
}

/** Skips absent parts, and gives nothing when all are absent. */
export function and(first: Expr, ...rest: (Expr | undefined)[]): Expr;
export function and(...parts: (Expr | undefined)[]): Expr | undefined;
export function and(...parts: (Expr | undefined)[]): Expr | undefined {
  return connect('and', parts);
}

export function or(first: Expr, ...rest: (Expr | undefined)[]): Expr;
export function or(...parts: (Expr | undefined)[]): Expr | undefined;
export function or(...parts: (Expr | undefined)[]): Expr | undefined {
  return connect('or', parts);
}

/** The conditions that must all hold. */
export function conjuncts(condition: Expr | undefined): Expr[] {
  if (!condition) return [];
  return condition.kind === 'and' ? condition.operands.flatMap(conjuncts) : [condition];
}

export function call(fn: string, ...args: Expr[]): Expr {
  return { kind: 'call', fn, args };
}

export function aggregate(fn: string, ...args: Expr[]): AggregateExpr {
  return { kind: 'aggregate', fn, args };
}

export function output(expr: Expr, name?: string): Output {
  return name === undefined ? { kind: 'value', expr } : { kind: 'value', expr, name };
}

export function table(name: string, alias?: string): Source {
  return alias === undefined ? { kind: 'table', table: name } : { kind: 'table', table: name, alias };
}

export function select(exprs: readonly Expr[], clauses: Omit<Select, 'kind' | 'outputs'> = {}): Select {
  return { kind: 'select', outputs: exprs.map((expr) => output(expr)), ...clauses };
}
