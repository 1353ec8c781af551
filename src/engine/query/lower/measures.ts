/** Lowers a measure to arithmetic on aggregates. */
import { aggregate, and, binary, isPresent, literal } from '../../sql/plan/build.ts';
import { fail } from '../../sql/plan/fault.ts';
import type { AggregateExpr, Expr as Sql } from '../../sql/plan/schema.ts';
import { collect, isPlan, mapChildren, type PlanNode } from '../../sql/plan/walk.ts';
import type { Expr, Node } from '../query.ts';
import { divided, orZero, percentage } from './arithmetic.ts';

export interface Rows {
  value(expr: Expr): Sql;
  /** A definition that holds aggregates of its own. */
  named(expr: Node<'named'>): Sql;
  /** Takes each aggregate, and the node that it came from, and gives what stands for it. */
  over(taken: AggregateExpr, from: Expr): Sql;
}

const functions = { deviation: 'stddev', distinct: 'count' } as Readonly<Record<string, string>>;

export function lowerMeasure(expr: Expr, rows: Rows, filter?: Sql): Sql {
  function take(taken: AggregateExpr, only = filter): Sql {
    const test = and(taken.filter, only);
    const value = rows.over({ ...taken, ...(test && { filter: test }) }, expr);
    return only && taken.fn === 'sum' ? orZero(value) : value;
  }
  function inside(node: PlanNode): PlanNode {
    if (node.kind !== 'aggregate') return isPlan(node) ? node : mapChildren(node, inside);
    // In `SUM(CASE WHEN … THEN freight END)`, the condition only picks rows, and does not say whose the amount is.
    const [arg] = node.args;
    if (node.fn !== 'sum' || arg?.kind !== 'case' || arg.branches.length > 1) return take(node);
    const { when, then } = arg.branches[0]!;
    const isZero = arg.otherwise?.kind === 'literal' && arg.otherwise.value === 0;
    if (collect(then, 'column').length === 0 || (arg.otherwise && !isZero)) return take(node);
    const picked = take({ ...node, args: [then], filter: and(node.filter, when) });
    return isZero ? orZero(picked) : picked;
  }
  const narrowed = (of: Expr, test: Expr): Sql => lowerMeasure(of, rows, and(filter, rows.value(test)));
  switch (expr.kind) {
    case 'literal':
      return rows.value(expr);
    case 'named':
      return inside(rows.named(expr)) as Sql;
    case 'count':
      return take(aggregate('count'));
    case 'aggregate': {
      const taken = aggregate(functions[expr.fn] ?? expr.fn, rows.value(expr.of));
      return take(expr.fn === 'distinct' ? { ...taken, distinct: true } : taken);
    }
    case 'percentile':
      return take(aggregate('quantile_cont', rows.value(expr.of), literal(expr.percent / 100, 'real')));
    case 'correlation': {
      const [x, y] = [rows.value(expr.left), rows.value(expr.right)];
      const pairs = and(filter, isPresent(x), isPresent(y));
      const of = (fn: string, value: Sql): Sql => take(aggregate(fn, value), pairs);
      const product = binary(binary(literal(1, 'real'), '*', x), '*', y);
      const covariance = binary(of('avg', product), '-', binary(of('avg', x), '*', of('avg', y)));
      return divided(covariance, binary(of('stddev_pop', x), '*', of('stddev_pop', y)));
    }
    case 'where':
      return narrowed(expr.of, expr.test);
    case 'rate':
      return percentage(narrowed(expr.of, expr.test), lowerMeasure(expr.of, rows, filter));
    case 'arithmetic': {
      const [left, right] = [expr.left, expr.right].map((side) => lowerMeasure(side, rows, filter));
      return expr.op === '/' ? divided(left!, right!) : binary(left!, expr.op, right!);
    }
    default:
      return fail('shape', `A "${expr.kind}" is no measure.`);
  }
}
