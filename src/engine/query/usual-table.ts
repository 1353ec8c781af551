/** The table of a query that does not say which it is about. */
import type { Catalog } from '../catalog/catalog.ts';
import { joinTrees } from '../sql/plan/join-tree.ts';
import { same } from '../sql/plan/walk.ts';
import type { Field, Query, Stage } from './query.ts';
import { ownFields, rewrite } from './tree.ts';

/** The table of the first measure or of the things listed. For a list of columns, the finest of the tables joined. */
export function usualTable(stages: readonly Stage[], catalog: Catalog): string | undefined {
  const summary = stages.find((stage) => stage.kind === 'summarise');
  const shown = stages.find((stage) => stage.kind === 'show');
  const values = summary?.measures ?? shown?.values ?? [];
  const [first] = values.flatMap(ownFields);
  const home = first && (first.via?.table ?? first.table);
  if (first?.kind === 'rows') return home;
  // A product's price times a line's quantity is a figure of the line.
  const parts = summary ? values.slice(0, 1).filter(({ kind }) => kind === 'aggregate') : stages;
  const tables = [...new Set(parts.flatMap(ownFields).map(({ table, via }) => via?.table ?? table))];
  const [tree = []] = tables.length > 1 ? joinTrees(catalog, tables) : [];
  const parents = tree.filter(({ cardinality }) => cardinality !== 'one-to-one').map(({ to }) => to.table);
  const joined = [...(home ? [home] : []), ...tree.map(({ from }) => from.table)];
  return joined.find((table) => !parents.includes(table)) ?? home;
}

/** The Query with one field in the place of another, and starting from another table if that calls for it. */
export function withField(query: Query, from: Field, to: Field, catalog: Catalog): Query {
  return rewrite(query, (part) => {
    if (part.kind !== 'pipeline' || part.table !== from.table) return same(part, from) ? to : part;
    return { ...part, table: usualTable(part.stages, catalog) ?? part.table };
  });
}
