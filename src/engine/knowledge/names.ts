/** Finds what knowledge names in a catalog, or fails with the nearest name. */
import type { Catalog, KeyEnd, Table } from '../catalog/catalog.ts';
import { findTable } from '../catalog/lookup.ts';
import { requireColumn, tableAt } from '../query/fields.ts';

type Tables = Pick<Catalog, 'tables'>;

/** A project made for a warehouse says `analytics.orders`, where a file holds `orders`. */
export function tableFor(catalog: Tables, name: string): Table | undefined {
  const spellings = [name, name.replaceAll('.', '_'), name.slice(name.lastIndexOf('.') + 1)];
  return spellings.map((spelling) => findTable(catalog, spelling)).find((table) => table !== undefined);
}

export function requireTable(catalog: Tables, name: string): Table {
  return tableFor(catalog, name) ?? tableAt(catalog, { table: name });
}

/** As the catalog spells it. */
export function requireKey(catalog: Tables, end: KeyEnd): KeyEnd {
  const table = requireTable(catalog, end.table);
  return { table: table.name, columns: end.columns.map((name) => requireColumn(table, name).name) };
}
