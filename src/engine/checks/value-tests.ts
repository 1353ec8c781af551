/** The conditions of a plan that hold one value against constants. */
import type { Comparison, Expr, LiteralExpr } from '../sql/plan/schema.ts';

export const MIRRORED: Partial<Record<Comparison, Comparison>> = {
  '<': '>',
  '<=': '>=',
  '>': '<',
  '>=': '<=',
};

export interface ValueTest {
  readonly operand: Expr;
  readonly op: Comparison | 'in' | 'between' | 'like';
  readonly values: readonly LiteralExpr[];
  /** Whether it keeps the rows that do not match. `<>` and `is not` are given as negated `=` and `is`. */
  readonly negated: boolean;
}

function test(
  operand: Expr,
  op: ValueTest['op'],
  values: readonly Expr[],
  negated = false,
): ValueTest | undefined {
  const literals = values.filter((value) => value.kind === 'literal');
  const constant = literals.length === values.length && operand.kind !== 'literal';
  return constant ? { operand, op, values: literals, negated } : undefined;
}

export function valueTest(condition: Expr): ValueTest | undefined {
  switch (condition.kind) {
    case 'compare': {
      const { left, op, right } = condition;
      const [operand, value] = left.kind === 'literal' ? [right, left] : [left, right];
      if (op === '<>' || op === 'is not') return test(operand, op === '<>' ? '=' : 'is', [value], true);
      return test(operand, operand === left ? op : (MIRRORED[op] ?? op), [value]);
    }
    case 'in':
      return test(condition.operand, 'in', condition.values, condition.negated);
    case 'between':
      return test(condition.operand, 'between', [condition.low, condition.high], condition.negated);
    case 'like':
      return test(condition.operand, 'like', [condition.pattern], condition.negated);
    default:
      return undefined;
  }
}

export function isEquality({ op }: ValueTest): boolean {
  return op === '=' || op === 'is' || op === 'in';
}

/** The conditions under any nesting of AND and OR. */
export function leavesOf(condition: Expr | undefined): Expr[] {
  if (!condition) return [];
  return condition.kind === 'and' || condition.kind === 'or'
    ? condition.operands.flatMap(leavesOf)
    : [condition];
}
