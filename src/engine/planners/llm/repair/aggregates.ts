/** Moves aggregates out of the places where SQL forbids them. Works before binding. */
import { and, compare, conjuncts, output } from '../../../sql/plan/build.ts';
import type { AggregateExpr, Expr, Plan, Select } from '../../../sql/plan/schema.ts';
import { collect } from '../../../sql/plan/walk.ts';
import { hasCue } from '../mentions.ts';
import { mapSelects, outputsOf, type Workshop } from './workshop.ts';

export function hasAggregate(expr: Expr): boolean {
  return collect(expr, 'aggregate').length > 0;
}

function isExtreme(expr: Expr): expr is AggregateExpr {
  return expr.kind === 'aggregate' && (expr.fn === 'max' || expr.fn === 'min');
}

export function placeAggregates(plan: Plan, workshop: Workshop): Plan {
  return mapSelects(plan, (select) => withGrouping(outOfFilter(select, workshop), workshop));
}

function outOfFilter(select: Select, { links, note }: Workshop): Select {
  const misplaced = conjuncts(select.where).filter(hasAggregate);
  if (misplaced.length === 0) return select;
  note('Moved an aggregate out of the row filter.');
  const rowFilter = and(...conjuncts(select.where).filter((part) => !hasAggregate(part)));
  let result: Select = { ...select, where: rowFilter };

  for (const part of misplaced) {
    const { left, op, right } = part.kind === 'compare' ? part : { left: part, op: undefined, right: part };
    if (op && !hasAggregate(left)) {
      // `price > AVG(price)` means the average of all the rows.
      const query: Select = {
        kind: 'select',
        outputs: [output(right)],
        from: select.from,
        joins: select.joins,
        where: rowFilter,
      };
      result = { ...result, where: and(result.where, compare(left, op, { kind: 'subquery', query })) };
    } else if (op === '=' && right.kind !== 'literal' && hasCue(links, 'maximum', 'minimum')) {
      // `COUNT(x) = (SELECT …)` is a model's way to say "the most".
      result = { ...result, orderBy: [{ expr: left, descending: hasCue(links, 'maximum') }], limit: 1 };
    } else {
      result = { ...result, having: and(result.having, part) };
    }
  }
  return result;
}

/** An aggregate in the order or the group filter, or one for "each", needs groups: those of the plain outputs. */
function withGrouping(select: Select, { links, note }: Workshop): Select {
  const plain = outputsOf(select).filter((expr) => !hasAggregate(expr) && collect(expr, 'column').length > 0);
  if (select.groupBy?.length || plain.length === 0 || collect(select, 'window').length > 0) return select;
  const keys = (select.orderBy ?? []).map(({ expr }) => expr).filter(hasAggregate);
  const shown = outputsOf(select).filter(hasAggregate);

  if (!select.having && shown.length === 0 && keys.length > 0 && keys.every(isExtreme)) {
    note('Sorted by the column itself.');
    const orderBy = select.orderBy?.map((key) =>
      isExtreme(key.expr) ? { ...key, expr: key.expr.args[0] ?? key.expr } : key,
    );
    return { ...select, orderBy };
  }
  const isForEach = shown.length > 0 && (hasCue(links, 'group') || !shown.some(isExtreme));
  if (!select.having && keys.length === 0 && !isForEach) return select;
  note('Grouped by the plain outputs.');
  return { ...select, groupBy: plain };
}
