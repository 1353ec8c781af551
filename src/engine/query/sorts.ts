/** The sort of a node: what it gives, and whether it is a measure. */
import type { Catalog } from '../catalog/catalog.ts';
import { holdsDates, mayHoldNumbers } from '../catalog/contents.ts';
import { formulaAt, isAggregated, storedColumn } from './fields.ts';
import type { Expr } from './query.ts';
import { is } from './tree.ts';

export type Sort = 'number' | 'text' | 'date' | 'period' | 'test' | 'rows' | 'label';

/** `figures` are what `#1`, `#2` and so on stand for, with no figure inside them that is not of the same list. */
export function sortOf(catalog: Catalog, expr: Expr, figures: readonly Sort[] = []): Sort {
  if (is(expr, 'compare', 'between', 'in', 'among', 'like', 'empty', 'yes', 'has', 'not', 'and', 'or'))
    return 'test';
  switch (expr.kind) {
    case 'column': {
      const column = storedColumn(catalog, expr);
      return holdsDates(column) ? 'date' : mayHoldNumbers(column) ? 'number' : 'text';
    }
    case 'named':
      return formulaAt(catalog, expr).kind === 'filter' ? 'test' : 'number';
    case 'figure':
      return figures[expr.n - 1] ?? 'number';
    case 'literal':
      return typeof expr.value === 'string' && !expr.whole ? 'text' : 'number';
    case 'rows':
      return 'rows';
    case 'dates':
    case 'relative':
      return 'period';
    case 'now':
      return 'date';
    case 'period':
      return 'label';
    case 'bins':
      return expr.edges.length > 1 ? 'label' : 'number';
    case 'aggregate':
      return expr.fn === 'min' || expr.fn === 'max' ? sortOf(catalog, expr.of, figures) : 'number';
    case 'where':
    case 'overall':
      return sortOf(catalog, expr.of, figures);
    default:
      return 'number';
  }
}

export function isMeasure(catalog: Catalog, expr: Expr): boolean {
  if (expr.kind === 'named') return isAggregated(formulaAt(catalog, expr));
  if (expr.kind === 'arithmetic') return isMeasure(catalog, expr.left) || isMeasure(catalog, expr.right);
  return is(expr, 'count', 'aggregate', 'percentile', 'correlation', 'where', 'rate');
}

export function isCalculation(expr: Expr): boolean {
  return is(expr, 'share', 'change', 'growth', 'running', 'rolling', 'rank');
}

/** Whether a measure of no rows is 0. */
export function isZeroOfNone(catalog: Catalog, expr: Expr): boolean {
  if (expr.kind === 'where') return isZeroOfNone(catalog, expr.of);
  if (expr.kind === 'arithmetic')
    return '+-'.includes(expr.op) && [expr.left, expr.right].every((side) => isZeroOfNone(catalog, side));
  const taken = expr.kind === 'named' ? formulaAt(catalog, expr).expr : expr;
  return (
    taken.kind === 'count' || (taken.kind === 'aggregate' && ['sum', 'count', 'distinct'].includes(taken.fn))
  );
}

/** Whether the parts of a measure add up to its whole. */
export function addsUp(expr: Expr): boolean {
  return expr.kind === 'where'
    ? addsUp(expr.of)
    : expr.kind === 'count' || (is(expr, 'aggregate') && expr.fn === 'sum');
}
