/** Which tables describe the rows that a Query measures, so that a condition on them counts no row twice or in part. */
import type { Catalog } from '../engine/catalog/catalog.ts';
import { rivalKeys } from '../engine/query/fields.ts';
import type { Expr, Pipeline } from '../engine/query/query.ts';
import { is, ownFields, stagesOf } from '../engine/query/tree.ts';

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
