/** Finds things in a catalog. An exact spelling wins; otherwise letter case is ignored, as SQL does. */
import type { Catalog, Column, ColumnId, KeyEnd, Table } from './catalog.ts';
import { remembered } from '../remembered.ts';

interface Named {
  readonly name: string;
}

const indexOf = remembered((items: readonly Named[]) => {
  const index = new Map(items.map((item) => [item.name.toLowerCase(), item]));
  for (const item of items) index.set(item.name, item);
  return index;
});

function findNamed<Item extends Named>(items: readonly Item[], name: string): Item | undefined {
  const index = indexOf(items);
  return (index.get(name) ?? index.get(name.toLowerCase())) as Item | undefined;
}

export function findTable(catalog: Pick<Catalog, 'tables'>, name: string): Table | undefined {
  return findNamed(catalog.tables, name);
}

export function findColumn(table: Table, name: string): Column | undefined {
  return findNamed(table.columns, name);
}

export function columnAt(catalog: Pick<Catalog, 'tables'>, id: ColumnId): Column | undefined {
  const table = findTable(catalog, id.table);
  return table && findColumn(table, id.column);
}

/** Whether no two rows share these columns' values, NULLs aside. Nothing when only the data can tell. */
export function isUnique(table: Table, columns: readonly string[]): boolean | undefined {
  if (coversPrimaryKey(table, columns)) return true;
  const each = columns.map((name) => {
    const profile = findColumn(table, name)?.profile;
    if (!profile) return undefined;
    if (!profile.repeats && profile.sampled) return undefined;
    return !profile.repeats;
  });
  if (each.includes(true)) return true;
  return columns.length === 1 ? each[0] : undefined;
}

export function coversPrimaryKey(table: Table, columns: readonly string[]): boolean {
  return table.primaryKey.length > 0 && table.primaryKey.every((name) => columns.includes(name));
}

/** `orders.customer_id`, or `stock.(shop, item)`. */
export function keyName({ table, columns }: KeyEnd): string {
  return columns.length === 1 ? `${table}.${columns[0]}` : `${table}.(${columns.join(', ')})`;
}
