/** Cuts a large catalog down to the part that a question is about. */
import MiniSearch from 'minisearch';
import type { Catalog, Column, JoinEdge, Table } from '../catalog/catalog.ts';
import { holdsDates } from '../catalog/contents.ts';
import { namingColumns } from '../catalog/naming.ts';
import type { Links } from './links.ts';
import { stem } from './name-index.ts';
import { nameWords } from '../text/name-words.ts';
import { fileUnder } from './spans.ts';
import { remembered } from '../remembered.ts';

/** How many tables may stand between two that the question names. */
const mostBridges = 3;

interface Schema {
  readonly tables: ReadonlyMap<string, Table>;
  readonly joins: ReadonlyMap<string, readonly JoinEdge[]>;
  readonly search: MiniSearch;
}

/** A catalog with no more visible columns than `maxColumns` is returned as it is. */
export function narrow(catalog: Catalog, links: Links, { maxColumns }: { maxColumns: number }): Catalog {
  const size = catalog.tables.reduce((sum, table) => sum + (table.hidden ? 0 : visible(table).length), 0);
  if (size <= maxColumns) return catalog;

  const schema = schemaOf(catalog);
  const linked = linkedColumns(links);
  const kept = new Map<string, Set<string>>();
  let room = maxColumns;
  const keep = (table: string, columns: readonly string[]): void => {
    const names = kept.get(table) ?? new Set<string>();
    for (const column of columns) {
      if (names.has(column) || room === 0) continue;
      names.add(column);
      kept.set(table, names);
      room--;
    }
  };
  const keepTable = (table: Table, share: number): void => {
    const path = kept.has(table.name) ? [] : pathTo(table.name, kept, schema);
    const keys = path.flatMap((edge) => [edge.from, edge.to]);
    const named = (linked.get(table.name) ?? []).slice(0, share);
    const naming = namingColumns(table).length > 0 ? namingColumns(table) : visible(table).slice(0, 1);
    const columns = [...new Set([...named, ...naming.map(({ name }) => name), ...table.primaryKey])];
    if (kept.size > 0 && columns.length + keys.flatMap((end) => end.columns).length > room) return;
    for (const end of keys) keep(end.table, end.columns);
    keep(table.name, columns);
    for (const edge of schema.joins.get(table.name) ?? []) {
      if (!kept.has(edge.from.table) || !kept.has(edge.to.table)) continue;
      for (const end of [edge.from, edge.to]) keep(end.table, end.columns);
    }
  };
  const fill = (tables: readonly Table[], most: number): void => {
    for (const table of tables.filter(({ name }) => kept.has(name)))
      keep(table.name, byUse(table).slice(0, most));
  };

  const { needed, likely } = rankTables(links, schema);
  for (const table of needed) keepTable(table, Math.ceil(maxColumns / (2 * needed.length)));
  for (const { name } of needed.filter((table) => kept.has(table.name))) keep(name, linked.get(name) ?? []);
  fill(needed, Math.ceil(maxColumns / (2 * needed.length)));
  for (const table of likely) {
    if (room === 0) break;
    keepTable(table, 4);
    fill([table], 8);
    if (table === likely[1]) fill(needed, Infinity);
  }
  fill([...needed, ...schema.tables.values()], Infinity);
  return restricted(catalog, kept);
}

function visible(table: Table): Column[] {
  return table.columns.filter((column) => !column.hidden);
}

const schemaOf = remembered((catalog: Catalog): Schema => {
  const tables = new Map(catalog.tables.filter(({ hidden }) => !hidden).map((table) => [table.name, table]));
  const joins = new Map<string, JoinEdge[]>();
  for (const edge of catalog.joins.filter(({ from, to }) => tables.has(from.table) && tables.has(to.table))) {
    fileUnder(joins, edge.from.table, edge);
    fileUnder(joins, edge.to.table, edge);
  }
  const search = new MiniSearch({ fields: ['name', 'columns'], tokenize: nameWords, processTerm: stem });
  const describe = (named: Table | Column): string =>
    [named.name, named.synonyms, named.description].flat().join(' ');
  for (const table of tables.values()) {
    search.add({ id: table.name, name: describe(table), columns: visible(table).map(describe).join(' ') });
  }
  return { tables, joins, search };
});

/** For each table, the columns that the question points at, the surest first. */
function linkedColumns({ names, values }: Links): Map<string, string[]> {
  const columns = new Map<string, string[]>();
  for (const link of [...values, ...names].sort((a, b) => b.score - a.score)) {
    if (link.column === undefined || ('formula' in link && link.formula)) continue;
    const second = 'also' in link && link.also ? [link.also.column] : [];
    for (const column of [link.column, ...second]) {
      if (!columns.get(link.table)?.includes(column)) fileUnder(columns, link.table, column);
    }
  }
  return columns;
}

/** `needed` tables each explain some word best; `likely` ones are the runners-up and the neighbours. */
function rankTables(links: Links, schema: Schema): { needed: Table[]; likely: Table[] } {
  const evidence = new Map<string, number[]>();
  for (const link of [...links.names, ...links.values]) {
    const byWord = evidence.get(link.table) ?? links.words.map(() => 0);
    evidence.set(link.table, byWord);
    const weight = link.score * (link.column === undefined ? 1.5 : 1) * (1 + 0.1 * (link.to - link.from - 1));
    for (let at = link.from; at < link.to; at++) {
      byWord[at] = Math.max(byWord[at] ?? 0, weight * (links.words[at]?.role === 'content' ? 1 : 0.4));
    }
  }
  const query = links.words.flatMap((word) => (word.role === 'content' ? word.reads : [])).join(' ');
  const found = schema.search.search(query, { boost: { name: 2 } });
  const own = new Map(found.map(({ id, score }) => [String(id), score / (found[0]?.score ?? 1)]));
  for (const [table, byWord] of evidence) {
    own.set(table, (own.get(table) ?? 0) + byWord.reduce((sum, weight) => sum + weight, 0));
  }

  // Tables that are asked about together are joined, so a table gains from its best neighbour.
  const scores = new Map(own);
  for (const [table, score] of own) {
    for (const other of neighbours(table, schema)) {
      scores.set(other, Math.max(scores.get(other) ?? 0, (own.get(other) ?? 0) + 0.3 * score));
    }
  }
  for (const [name, score] of scores) {
    if (schema.tables.get(name)?.kind === 'view') scores.set(name, 0.5 * score);
  }
  const ranked = [...scores].sort((a, b) => b[1] - a[1]).flatMap(([name]) => schema.tables.get(name) ?? []);
  if (ranked.length === 0) return { needed: [], likely: [...schema.tables.values()] };

  const explained = links.words.map(() => 0);
  const needed = ranked.filter((table, place) => {
    const byWord = evidence.get(table.name) ?? [];
    if (place > 0 && !byWord.some((weight, at) => weight > (explained[at] ?? 0) + 0.3)) return false;
    byWord.forEach((weight, at) => (explained[at] = Math.max(weight, explained[at] ?? 0)));
    return true;
  });
  return { needed, likely: ranked.filter((table) => !needed.includes(table)) };
}

function neighbours(table: string, schema: Schema): string[] {
  const ends = (schema.joins.get(table) ?? []).flatMap((edge) => [edge.from.table, edge.to.table]);
  return ends.filter((other) => other !== table);
}

/** The shortest chain of joins from `start` to a kept table; empty when there is none. */
function pathTo(start: string, kept: ReadonlyMap<string, unknown>, schema: Schema): JoinEdge[] {
  const paths = new Map<string, JoinEdge[]>([[start, []]]);
  for (const [table, path] of paths) {
    if (kept.has(table)) return path;
    if (path.length > mostBridges) continue;
    for (const edge of schema.joins.get(table) ?? []) {
      const next = edge.from.table === table ? edge.to.table : edge.from.table;
      if (!paths.has(next)) paths.set(next, [...path, edge]);
    }
  }
  return [];
}

/** Dates come first, as a question about a period seldom names its column. */
function byUse(table: Table): string[] {
  const columns = visible(table);
  return [...new Set([...columns.filter(holdsDates).slice(0, 2), ...columns])].map((column) => column.name);
}

function restricted(catalog: Catalog, kept: ReadonlyMap<string, ReadonlySet<string>>): Catalog {
  const has = (table: string, columns: readonly string[]): boolean =>
    columns.every((column) => kept.get(table)?.has(column));
  return {
    ...catalog,
    tables: catalog.tables
      .filter((table) => kept.has(table.name))
      .map((table) => ({
        ...table,
        columns: table.columns.filter((column) => has(table.name, [column.name])),
        primaryKey: has(table.name, table.primaryKey) ? table.primaryKey : [],
      })),
    joins: catalog.joins.filter(({ from, to }) => has(from.table, from.columns) && has(to.table, to.columns)),
    definitions: catalog.definitions.filter(
      (definition) => definition.kind === 'term' || kept.has(definition.table),
    ),
  };
}
