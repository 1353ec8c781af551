/** Ties a subquery, or a count, to the rest of the plan by the catalog's keys, where the model left it loose. */
import type { JoinEdge } from '../../../catalog/catalog.ts';
import type { BoundPlan } from '../../../sql/plan/bound.ts';
import { and, column, output, table } from '../../../sql/plan/build.ts';
import { joinCondition } from '../../../sql/plan/find-joins.ts';
import { sourceName } from '../../../sql/plan/names.ts';
import type { Expr, Plan, Select, Source } from '../../../sql/plan/schema.ts';
import { sourcesOf } from '../../../sql/plan/select-parts.ts';
import { collect, map } from '../../../sql/plan/walk.ts';
import { mapSelects, outputsOf, type Workshop } from './workshop.ts';

export function tieByKeys({ plan }: BoundPlan, workshop: Workshop): Plan {
  const tied = mapSelects(plan, (select) => {
    if (!select.where) return select;
    const where = map(select.where, (node) => {
      if (node.kind === 'inQuery') return withOwnOutput(node, select, workshop);
      return node.kind === 'compare' ? withCorrelation(node, select, workshop) : node;
    });
    return { ...select, where };
  });
  return tied.kind === 'select' ? withCountedTable(tied, workshop) : tied;
}

/** The key by which rows of `child` point at a source of `select`. */
function keyFrom(
  child: Source | undefined,
  select: Select,
  { catalog }: Workshop,
): { edge: JoinEdge; parent: string } | undefined {
  for (const source of sourcesOf(select)) {
    if (child?.kind !== 'table' || source.kind !== 'table' || source.table === child.table) continue;
    const edge = catalog.joins.find(
      ({ from, to }) => from.table === child.table && to.table === source.table,
    );
    if (edge) return { edge, parent: sourceName(source) };
  }
  return undefined;
}

function readsOutside(node: Expr | Select, query: Select): boolean {
  const own = collect(query, 'select', { nested: true }).flatMap(sourcesOf).map(sourceName);
  return collect(node, 'column', { nested: true }).some(({ source }) => !own.includes(source ?? ''));
}

/** In `id IN (SELECT id FROM child)`, a child with no `id` gives back the outer one, and the test says nothing. */
function withOwnOutput(test: Expr & { kind: 'inQuery' }, outer: Select, workshop: Workshop): Expr {
  const { query } = test;
  if (query.kind !== 'select' || !query.from) return test;
  const key = keyFrom(query.from, outer, workshop);
  if (key?.edge.from.columns.length !== 1 || !outputsOf(query).some((expr) => readsOutside(expr, query)))
    return test;
  const { from, to } = key.edge;
  workshop.note(`Matched ${from.table} by its key.`);
  const outputs = [output(column(sourceName(query.from), from.columns.join()))];
  return { ...test, operand: column(key.parent, to.columns.join()), query: { ...query, outputs } };
}

/** `(SELECT COUNT(*) FROM child) > 2` is the same for every row, unless it counts that row's children. */
function withCorrelation(test: Expr & { kind: 'compare' }, outer: Select, workshop: Workshop): Expr {
  const query = test.left.kind === 'subquery' && test.right.kind === 'literal' ? test.left.query : undefined;
  if (query?.kind !== 'select' || !query.from || readsOutside(query, query)) return test;
  const key = keyFrom(query.from, outer, workshop);
  if (!key) return test;
  workshop.note(`Counted ${key.edge.from.table} for each row.`);
  const where = and(query.where, joinCondition(key.edge, sourceName(query.from), key.parent));
  return { ...test, left: { kind: 'subquery', query: { ...query, where } } };
}

/** "The category with the most orders" counts orders, though the model read only the table of the category. */
function withCountedTable(select: Select, workshop: Workshop): Select {
  if (!select.groupBy || !collect(select, 'aggregate').some(({ fn }) => fn === 'count')) return select;
  const read = collect(select, 'select', { nested: true })
    .flatMap(sourcesOf)
    .flatMap((source) => (source.kind === 'table' ? source.table : []));
  const { names } = workshop.links;
  const counted = names.find(
    (name) =>
      name.column === undefined &&
      name.match === 'exact' &&
      !names.some(
        (other) =>
          other.from <= name.from &&
          name.to <= other.to &&
          other.match === 'exact' &&
          read.includes(other.table),
      ) &&
      keyFrom(table(name.table), select, workshop),
  );
  if (!counted) return select;
  workshop.note(`Joined ${counted.table}, which the question counts.`);
  return { ...select, joins: [...(select.joins ?? []), { type: 'inner', source: table(counted.table) }] };
}
