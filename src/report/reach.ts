/** Which tables describe the rows that a Query measures, so that a condition on them counts no row twice or in part. */
import type { Catalog } from '../engine/catalog/catalog.ts';
import { roleOf } from '../engine/catalog/roles.ts';
import { rivalKeys, storedColumn, tableAt } from '../engine/query/fields.ts';
import type { Expr, Node, Pipeline } from '../engine/query/query.ts';
import { collect, columnOf, is, ownFields, stagesOf } from '../engine/query/tree.ts';

/** A table, and then those of which each of its rows has one, nearest first. Keys that have a rival are not followed. */
export function tablesAbove(table: string, catalog: Catalog): string[] {
  const reached = [table];
  for (const near of reached) {
    for (const edge of catalog.joins) {
      const { from, to, cardinality } = edge;
      const isBack = cardinality === 'one-to-one' && to.table === near;
      const far = isBack ? from.table : to.table;
      if (cardinality === 'many-to-many' || (from.table !== near && !isBack)) continue;
      if (!reached.includes(far) && !rivalKeys(catalog, to.table).includes(edge)) reached.push(far);
    }
  }
  return reached;
}

/** For each aggregate of a measure, the table whose rows it takes. */
export function homesOf(measure: Expr, catalog: Catalog): string[] {
  if (is(measure, 'where', 'rate')) return homesOf(measure.of, catalog);
  if (is(measure, 'arithmetic'))
    return [measure.left, measure.right].flatMap((side) => homesOf(side, catalog));
  const tables = ownFields(measure).map(({ table, via }) => via?.table ?? table);
  const finest = tables.find((table) => tables.every((other) => tablesAbove(table, catalog).includes(other)));
  return finest ? [finest] : tables.slice(0, 1);
}

/** Those of its first summary or, for a list, its own table. */
export function measuredTables(pipeline: Pipeline, catalog: Catalog): string[] {
  const [summary] = stagesOf(pipeline, 'summarise');
  const homes = (summary?.measures ?? []).flatMap((measure) => homesOf(measure, catalog));
  return homes.length > 0 ? [...new Set(homes)] : [pipeline.table];
}

/** The key of the entity for which a value is taken once, as an order's freight is. */
export function entityOf(value: Expr, catalog: Catalog): Node<'column'> | undefined {
  const keys = collect(value, 'column').map((field) => {
    const column = storedColumn(catalog, field);
    const adds = ['amount', 'total'].includes(roleOf(tableAt(catalog, field), column, catalog));
    return adds && column.per ? columnOf(field.table, column.per) : undefined;
  });
  return keys.every((key) => key?.column === keys[0]?.column) ? keys[0] : undefined;
}

/** Whether each thing that a total or a count takes has one value of `group`. An invoice can have several genres. */
export function partitions(group: Expr, measure: Expr, catalog: Catalog): boolean {
  if (is(measure, 'where', 'share')) return partitions(group, measure.of, catalog);
  const taken = is(measure, 'aggregate', 'count') ? measure.of : undefined;
  const isSum = is(measure, 'aggregate') && measure.fn === 'sum';
  const key = taken && (isSum ? entityOf(taken, catalog) : is(taken, 'rows') ? undefined : taken);
  const homes = homesOf(measure, catalog);
  return ownFields(group).every((field) => {
    if (!key)
      return homes.every((home) => tablesAbove(home, catalog).includes(field.via?.table ?? field.table));
    if (!is(key, 'column') || !is(field, 'column') || field.table !== key.table) return false;
    const owners = new Set([field.column]);
    for (const name of owners) owners.add(storedColumn(catalog, columnOf(key.table, name)).per ?? name);
    return owners.has(key.column);
  });
}
