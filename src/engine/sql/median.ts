/** Medians and quantiles for engines that have none: rank the rows of each group in a subquery, then average the middle ones. */
import { aggregate, and, binary, call, column, compare, literal, output } from './plan/build.ts';
import { freshName, sameName, sourceName } from './plan/names.ts';
import type { AggregateExpr, Expr, Output, Select } from './plan/schema.ts';
import { sourcesOf } from './plan/select-parts.ts';
import { collect, mapChildren, type PlanNode, same } from './plan/walk.ts';

const alias = 'ranked_rows';
const ranked = ['median', 'quantile_cont'];

export function withRankedMedians(select: Select): Select {
  if (!collect(select, 'aggregate').some(({ fn }) => ranked.includes(fn))) return select;
  const { from, joins, where, oneRow, groupBy: partitionBy, ...clauses } = select;
  const exposed: (Output & { kind: 'value'; name: string })[] = [];

  function expose(expr: Expr, wanted: string): Expr {
    const known = exposed.find((other) => same(other.expr, expr));
    const name =
      known?.name ?? freshName(wanted, (taken) => exposed.some((other) => sameName(other.name, taken)));
    if (!known) exposed.push({ kind: 'value', expr, name });
    return column(alias, name);
  }

  function middle({ args: [arg = literal(null), fraction], filter, distinct }: AggregateExpr): Expr {
    const expr: Expr = filter ? { kind: 'case', branches: [{ when: filter, then: arg }] } : arg;
    const ranking = (fn: string, descending: boolean): Expr => {
      const orderBy = [{ expr, descending, nulls: 'last' as const }];
      return expose({ kind: 'window', fn, args: [], partitionBy, orderBy }, 'place');
    };
    const minus = (left: Expr, right: Expr): Expr => binary(left, '-', right);
    const value = expose(expr, 'value');
    if (distinct) {
      const gap = call('abs', minus(ranking('dense_rank', false), ranking('dense_rank', true)));
      return { ...aggregate('avg', value), distinct, filter: compare(gap, '<=', literal(1)) };
    }
    const place = ranking('row_number', false);
    const size = expose({ kind: 'window', fn: 'count', args: [expr], partitionBy }, 'size');
    if (fraction) {
      // The two rows around the wanted place each count by how near they are to it.
      const one = literal(1);
      const gap = call('abs', minus(minus(place, one), binary(fraction, '*', minus(size, one))));
      return { ...aggregate('sum', binary(value, '*', minus(one, gap))), filter: compare(gap, '<', one) };
    }
    const after = minus(size, place);
    const isMiddle = and(compare(place, '>=', after), compare(minus(place, literal(2)), '<=', after));
    return { ...aggregate('avg', value), filter: isMiddle };
  }

  function redirect(node: PlanNode, visible: readonly string[], isNested: boolean): PlanNode {
    if (node.kind === 'column') return visible.includes(node.source ?? '') ? expose(node, node.name) : node;
    if (node.kind === 'aggregate' && ranked.includes(node.fn) && !isNested) return middle(node);
    if (node.kind !== 'select') return mapChildren(node, (child) => redirect(child, visible, isNested));
    const hidden = sourcesOf(node).map(sourceName);
    const remaining = visible.filter((name) => !hidden.includes(name));
    return mapChildren(node, (child) => redirect(child, remaining, true));
  }

  const sources = sourcesOf(select).map(sourceName);
  const outer = mapChildren<Select>({ ...clauses, groupBy: partitionBy }, (child) =>
    redirect(child, sources, false),
  );
  const outputs = exposed.map(({ expr, name }) => output(expr, name));
  return {
    ...outer,
    from: { kind: 'query', alias, query: { kind: 'select', outputs, from, joins, where, oneRow } },
  };
}
