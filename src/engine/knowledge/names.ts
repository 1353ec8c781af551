/** Finds what knowledge names in a catalog, or fails with the nearest name. */
import type { Catalog, Column, KeyEnd, Table } from '../catalog/catalog.ts';
import { findColumn, findTable } from '../catalog/lookup.ts';
import { failUnknown } from '../sql/plan/fault.ts';

type Tables = Pick<Catalog, 'tables'>;

/** A project made for a warehouse says `analytics.orders`, where a file holds `orders`. */
export function tableFor(catalog: Tables, name: string): Table | undefined {
  const spellings = [name, name.replaceAll('.', '_'), name.slice(name.lastIndexOf('.') + 1)];
  return spellings.map((spelling) => findTable(catalog, spelling)).find((table) => table !== undefined);
}

function namesOf(items: readonly { readonly name: string }[]): string[] {
  return items.map(({ name }) => name);
}

export function requireTable(catalog: Tables, name: string): Table {
  return (
    tableFor(catalog, name) ??
    failUnknown('table', `There is no table "${name}"`, name, namesOf(catalog.tables))
  );
}

export function requireColumn(table: Table, name: string): Column {
  return (
    findColumn(table, name) ??
    failUnknown('column', `"${table.name}" has no column "${name}"`, name, namesOf(table.columns))
  );
}

/** As the catalog spells it. */
export function requireKey(catalog: Tables, end: KeyEnd): KeyEnd {
  const table = requireTable(catalog, end.table);
  return { table: table.name, columns: end.columns.map((name) => requireColumn(table, name).name) };
}
