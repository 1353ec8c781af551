/** Finds tables and columns by their names, descriptions and synonyms. */
import type { Catalog, Column, Table } from '../../engine/catalog/catalog.ts';

export interface Found {
  readonly table: Table;
  /** The columns that match; none for an empty search. */
  readonly columns: readonly Column[];
}

/** So that "unit price" finds UnitPrice and unit_price. */
function squeezed(text: string): string {
  return text.toLowerCase().replace(/[\s_-]/g, '');
}

export function searchSchema(catalog: Catalog, search: string): Found[] {
  const wanted = squeezed(search);
  if (wanted === '') return catalog.tables.map((table) => ({ table, columns: [] }));

  const matches = ({ name, description = '', synonyms = [] }: Table | Column): boolean =>
    [name, description, ...synonyms].some((text) => squeezed(text).includes(wanted));
  return catalog.tables
    .map((table) => ({ table, columns: table.columns.filter(matches) }))
    .filter(({ table, columns }) => columns.length > 0 || matches(table));
}
