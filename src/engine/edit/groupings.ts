/** What a select is grouped by, and could be. */
import type { Catalog } from '../catalog/catalog.ts';
import { coversPrimaryKey } from '../catalog/lookup.ts';
import { namingColumns } from '../catalog/naming.ts';
import { column } from '../sql/plan/build.ts';
import type { Expr, Select } from '../sql/plan/schema.ts';
import { tablesOf, type Place } from './sources.ts';

export interface Grouping {
  readonly to: readonly Expr[];
  readonly shown: readonly Expr[];
}

/** The keys, with those that together stand for the rows of one table kept as one grouping. */
export function groupingsOf(select: Select, catalog: Catalog): { keys: Expr[]; rowsOf?: Place }[] {
  const all = select.groupBy ?? [];
  const byRows = tablesOf(select, catalog).flatMap((place) => {
    const keys = all.filter((key) => key.kind === 'column').filter(({ source }) => source === place.source);
    const names = keys.map(({ name }) => name);
    return coversPrimaryKey(place.table, names) ? [{ keys: keys as Expr[], rowsOf: place }] : [];
  });
  const others = all.filter((key) => !byRows.some(({ keys }) => keys.includes(key)));
  return [...byRows, ...others.map((key) => ({ keys: [key] }))];
}

export function byValue(key: Expr): Grouping {
  return { to: [key], shown: [key] };
}

/** Two rows that share a name stay two groups. */
export function byRows({ table, source }: Pick<Place, 'table' | 'source'>): Grouping {
  const naming = namingColumns(table).map(({ name }) => name);
  const key =
    table.primaryKey.length > 0 ? table.primaryKey : table.columns.slice(0, 1).map(({ name }) => name);
  const names = naming.length > 0 ? naming : key;
  const columns = (list: Iterable<string>): Expr[] => [...list].map((name) => column(source, name));
  return { to: columns(new Set([...table.primaryKey, ...names])), shown: columns(names) };
}
