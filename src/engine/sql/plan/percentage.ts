/** Tells a percentage from other arithmetic. */
import type { Expr } from './schema.ts';

/** A value without what only guards a division: a cast to a real, 0 for a missing value, NULL for 0. */
function unguarded(expr: Expr): Expr {
  if (expr.kind === 'cast' && expr.to === 'real') return unguarded(expr.operand);
  const [value, other, ...more] =
    expr.kind === 'call' && ['coalesce', 'nullif'].includes(expr.fn) ? expr.args : [];
  return value && other?.kind === 'literal' && other.value === 0 && more.length === 0
    ? unguarded(value)
    : expr;
}

function sides(expr: Expr | undefined, op: '*' | '/'): [Expr, Expr] | undefined {
  return expr?.kind === 'binary' && expr.op === op
    ? [unguarded(expr.left), unguarded(expr.right)]
    : undefined;
}

function hundredTimes(expr: Expr | undefined): Expr | undefined {
  const factors = sides(expr, '*');
  const at = factors?.findIndex((factor) => factor.kind === 'literal' && factor.value === 100) ?? -1;
  return at < 0 ? undefined : factors?.[1 - at];
}

/** The part and the whole of `100 * part / whole` or `part / whole * 100`. */
export function percentageOf(expr: Expr): [Expr, Expr] | undefined {
  const [scaled, whole] = sides(expr, '/') ?? [];
  const part = hundredTimes(scaled);
  return part && whole ? [part, whole] : sides(hundredTimes(expr), '/');
}
