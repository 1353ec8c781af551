/** The tables of a select: which it has, which it could reach, and which a change has left idle. */
import type { Catalog, Column, JoinEdge, Table } from '../catalog/catalog.ts';
import { coversPrimaryKey, findColumn, findTable } from '../catalog/lookup.ts';
import { and, column, literal, select as selectOf, table as tableSource } from '../sql/plan/build.ts';
import { joinCondition } from '../sql/plan/find-joins.ts';
import { joinTreesFrom } from '../sql/plan/join-tree.ts';
import { sourceName } from '../sql/plan/names.ts';
import type { ColumnExpr, Expr, Join, Plan, Select } from '../sql/plan/schema.ts';
import { isGrouped, sourcesOf, valuesOf } from '../sql/plan/select-parts.ts';
import { collect, map, type Path, type PlanNode } from '../sql/plan/walk.ts';

export interface Place {
  readonly table: Table;
  /** What columns call it in this select. */
  readonly source: string;
  /** How many joins it would add. */
  readonly distance: number;
}

const farthest = 3;

export function hasAggregate(node: PlanNode): boolean {
  return collect(node, 'aggregate').length > 0;
}

export function outputsOf(select: Select): Expr[] {
  return valuesOf(select).map(({ expr }) => expr);
}

/** The select that reads the tables, under any that only pick from its rows. */
export function mainSelect(plan: Plan, at: Path = []): { select: Select; at: Path } | undefined {
  if (plan.kind !== 'select') return undefined;
  const onlyPicks = plan.from?.kind === 'query' && !plan.joins?.length && !isGrouped(plan);
  return (onlyPicks && mainSelect(plan.from.query, [...at, 'from', 'query'])) || { select: plan, at };
}

export function tablesOf(select: Select, catalog: Catalog): Place[] {
  return sourcesOf(select).flatMap((source) => {
    const table = source.kind === 'table' ? findTable(catalog, source.table) : undefined;
    return table ? [{ table, source: sourceName(source), distance: 0 }] : [];
  });
}

/** The select's tables and those that their keys point at, nearest first. Joining these repeats no row. */
export function withinReach(select: Select, catalog: Catalog): Place[] {
  const places = tablesOf(select, catalog);
  for (const { table: near, distance } of places) {
    if (distance === farthest) break;
    for (const { from, to, cardinality } of catalog.joins) {
      const table =
        from.table === near.name && cardinality !== 'many-to-many' && findTable(catalog, to.table);
      if (!table || table.hidden || places.some((place) => place.table === table)) continue;
      places.push({ table, source: table.name, distance: distance + 1 });
    }
  }
  return places;
}

export function columnsAt({ table, source }: Place): { expr: ColumnExpr; stored: Column }[] {
  return table.columns
    .filter(({ hidden }) => !hidden)
    .map((stored) => ({ expr: column(source, stored.name), stored }));
}

export function storedColumn(expr: Expr, select: Select, catalog: Catalog): Column | undefined {
  if (expr.kind !== 'column') return undefined;
  const place = tablesOf(select, catalog).find(({ source }) => source === expr.source);
  const table = place?.table ?? findTable(catalog, expr.source ?? '');
  return table && findColumn(table, expr.name);
}

/** The joins that lead from the select to `table`; nothing when none do. */
export function routeTo(table: string, select: Select, catalog: Catalog): JoinEdge[] | undefined {
  const present = tablesOf(select, catalog).map((place) => place.table.name);
  return joinTreesFrom(catalog, present, [table])[0];
}

/** An expression whose sources are tables, with the names that this select gives them. */
export function localised(expr: Expr, select: Select, catalog: Catalog): Expr {
  const places = tablesOf(select, catalog);
  return map(expr, (node) => {
    const place = node.kind === 'column' && places.find(({ table }) => table.name === node.source);
    return place ? column(place.source, node.name) : node;
  });
}

/** A condition on a table of which each row has many becomes "has one that…", so that no row is repeated. */
export function throughRelated(
  condition: Expr,
  table: string,
  select: Select,
  catalog: Catalog,
): Expr | undefined {
  const [edge] = routeTo(table, select, catalog) ?? [];
  const places = tablesOf(select, catalog);
  const own = places.find((place) => [edge?.from.table, edge?.to.table].includes(place.table.name));
  if (!edge || !own) return undefined;
  const pointsAway = edge.from.table === own.table.name;
  const next = pointsAway ? edge.to.table : edge.from.table;
  const keys = pointsAway ? joinCondition(edge, own.source, next) : joinCondition(edge, next, own.source);
  return {
    kind: 'exists',
    query: selectOf([literal(1)], { from: tableSource(next), where: and(condition, keys) }),
  };
}

/** Whether the join gives each row at most one row of `source`. */
export function looksUp(join: Join, source: string, select: Select, catalog: Catalog): boolean {
  const table = tablesOf(select, catalog).find((place) => place.source === source)?.table;
  const keys = join.on ? collect(join.on, 'column').filter((key) => key.source === source) : [];
  const names = keys.map(({ name }) => name);
  const isPointedAt = ({ to, cardinality }: JoinEdge): boolean =>
    to.table === table?.name &&
    cardinality !== 'many-to-many' &&
    to.columns.every((name) => names.includes(name));
  return table !== undefined && (coversPrimaryKey(table, names) || catalog.joins.some(isPointedAt));
}

function sourcesIn(node: PlanNode | undefined): string[] {
  return node ? collect(node, 'column', { nested: true }).flatMap(({ source }) => source ?? []) : [];
}

/**
 * Drops the joins that only served what a change took away: left in, they would repeat or lose rows.
 * A join that nothing named before the change is there to pick rows, and stays.
 */
export function withoutIdleJoins(before: Select, after: Select, catalog: Catalog): Select {
  const used = new Set(sourcesIn({ ...after, joins: [] }));
  const idle = new Set(sourcesIn({ ...before, joins: [] }).filter((source) => !used.has(source)));
  const countsRows = collect(after, 'aggregate').some(({ args }) => args.length === 0);
  let select = after;
  for (const source of idle) {
    const joins = select.joins ?? [];
    const [join, ...others] = joins.filter(({ on }) => sourcesIn(on).includes(source));
    if (!join || others.length > 0) continue;
    if ((countsRows || !isGrouped(after)) && !looksUp(join, source, select, catalog)) continue;
    const isFirst = select.from !== undefined && sourceName(select.from) === source;
    if (isFirst ? join !== joins[0] : sourceName(join.source) !== source) continue;
    select = {
      ...select,
      from: isFirst ? join.source : select.from,
      joins: joins.filter((other) => other !== join),
    };
    // The table that it was joined to may have been only a bridge.
    for (const next of sourcesIn(join.on).filter((other) => other !== source && !used.has(other))) {
      idle.delete(next);
      idle.add(next);
    }
  }
  return select;
}

/** A table that was joined only to show or group by its columns must not drop the rows whose key is missing. */
export function keepingRows(before: Select, after: Select, catalog: Catalog): Select {
  const known = sourcesOf(before).map(sourceName);
  const optional = new Set<string>();
  const mayBeMissing = (key: ColumnExpr): boolean => {
    const { nullable = true, profile } = storedColumn(key, after, catalog) ?? {};
    return (
      optional.has(key.source ?? '') || (nullable && (!profile || profile.sampled || profile.nullShare > 0))
    );
  };
  const joins = after.joins?.map((join): Join => {
    const name = sourceName(join.source);
    if (known.includes(name) || !join.on || !collect(join.on, 'column').some(mayBeMissing)) return join;
    optional.add(name);
    return { ...join, type: 'left' };
  });
  return optional.size > 0 ? { ...after, joins } : after;
}
