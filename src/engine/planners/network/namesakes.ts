/**
 * A word such as "country", or a period, may fit a column of several tables. Where nothing says whose, it is that of
 * the table nearest to what is measured, and of two as near the larger: a sale's customer, and not its seller.
 */
import type { Catalog, Table } from '../../catalog/catalog.ts';
import { findTable } from '../../catalog/lookup.ts';
import { eventDates, isDeadline, roleOf } from '../../catalog/roles.ts';
import type { Asked } from '../../link/readings.ts';
import { storedColumn, tableAt } from '../../query/fields.ts';
import { unique } from '../../query/normal.ts';
import type { Node, Query } from '../../query/query.ts';
import { columnOf, isField, partsOf, stagesOf } from '../../query/tree.ts';
import { usualTable, withField } from '../../query/usual-table.ts';
import type { Found } from './search.ts';

type Column = Node<'column'>;

/** The table, and those that its keys lead to, in the order in which they are meant. */
function lineage(name: string, catalog: Catalog): Table[] {
  const tables: Table[] = [];
  for (let level = [name]; level.length > 0;) {
    const found = [...new Set(level)].flatMap((each) => findTable(catalog, each) ?? []);
    const unseen = found.filter((table) => !table.hidden && !tables.includes(table));
    tables.push(...unseen.sort((a, b) => (b.rowCount ?? 0) - (a.rowCount ?? 0)));
    level = catalog.joins.flatMap(({ from, to }) =>
      unseen.some((table) => table.name === from.table) ? to.table : [],
    );
  }
  return tables;
}

/** The column of `table` that the question's words fit as well as they fit `field`. */
function namesakeIn(table: Table, field: Column, { catalog, links }: Asked): string | undefined {
  const mentions = [links.names, links.values].flatMap((kind) =>
    kind
      .filter((link) => link.table === field.table && link.column === field.column)
      .map(({ from, to, score }) =>
        kind
          .filter((link) => link.table === table.name && link.from === from && link.to === to)
          .flatMap((link) => (link.score >= score && link.column) || []),
      ),
  );
  const [first] = mentions;
  if (first) return first.find((column) => mentions.every((columns) => columns.includes(column)));
  const isDate = roleOf(tableAt(catalog, field), storedColumn(catalog, field), catalog) === 'date';
  return isDate ? eventDates(table, catalog).find((date) => !isDeadline(date))?.name : undefined;
}

/** Each column that a summary reads from a table which nothing else calls for, with the namesake that comes before it. */
export function detoursOf(query: Query, asked: Asked): [Column, Column][] {
  const { catalog, links, last } = asked;
  if (query.kind !== 'pipeline' || stagesOf(query, 'summarise').length === 0) return [];
  const tables = lineage(usualTable(query.stages, catalog) ?? query.table, catalog);
  const fields = unique(partsOf(query).filter(isField));
  const before = last ? partsOf(last).filter(isField) : [];
  return fields.flatMap((field): [Column, Column][] => {
    const isCalledFor =
      [...fields, ...before].filter(({ table }) => table === field.table).length > 1 ||
      links.names.some(({ table, column }) => table === field.table && column === undefined);
    if (field.kind !== 'column' || field.via || isCalledFor) return [];
    const place = tables.findIndex(({ name }) => name === field.table);
    const [nearer] = tables.slice(0, Math.max(place, 0)).flatMap((table) => {
      const column = namesakeIn(table, field, asked);
      return column ? columnOf(table.name, column) : [];
    });
    return nearer ? [[field, nearer]] : [];
  });
}

/** The network tells namesakes apart poorly, so a meaning with detours shares its score with the one that takes none. */
export function withNamesakes(found: Found, asked: Asked): Found[] {
  const { meaning } = found;
  const detours = meaning.kind === 'pipeline' ? detoursOf(meaning, asked) : [];
  if (meaning.kind !== 'pipeline' || detours.length === 0) return [found];
  const direct = detours.reduce<Query>(
    (query, [far, near]) => withField(query, far, near, asked.catalog),
    meaning,
  );
  return [found, { ...found, meaning: direct }];
}
