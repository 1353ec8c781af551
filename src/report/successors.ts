/** Next month's file often has another name, and so gives another table. This finds it, and moves a board to it. */
import type { Catalog } from '../engine/catalog/catalog.ts';
import { findColumn, findTable } from '../engine/catalog/lookup.ts';
import { nameWords } from '../engine/text/name-words.ts';
import type { Board } from './board.ts';

export interface Successor {
  readonly from: string;
  readonly to: string;
  /** Whether the old table is gone, and this is the only one whose name differs from it just by a date or a number. */
  readonly isCertain: boolean;
}

const datePart =
  /^([qhwv]?\d*|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)$/;

const stemOf = (name: string): string =>
  nameWords(name)
    .filter((word) => !datePart.test(word))
    .join(' ');

/** Each table that the board names, with the columns that it reads there. */
export function tablesRead(board: Board): Map<string, Set<string>> {
  const read = new Map<string, Set<string>>();
  JSON.stringify([board.tiles, board.filters], (_field, part) => {
    if (typeof part?.table !== 'string') return part;
    const columns = read.get(part.table) ?? new Set();
    read.set(part.table, typeof part.column === 'string' ? columns.add(part.column) : columns);
    return part;
  });
  return read;
}

export function successorsOf(board: Board, catalog: Catalog): Successor[] {
  const read = tablesRead(board);
  return [...read].flatMap(([from, columns]) => {
    const old = findTable(catalog, from);
    const fitting = catalog.tables.filter((table) => {
      if (table.hidden || read.has(table.name) || table === old) return false;
      const isNamesake = stemOf(table.name) === stemOf(from);
      const wanted = old && !isNamesake ? old.columns.map(({ name }) => name) : [...columns];
      const found = wanted.filter((name) => findColumn(table, name));
      // A column may be gone from next month's file too, and its tiles then say so.
      if (isNamesake) return 2 * found.length >= wanted.length;
      return found.length === wanted.length && found.length > (old ? 2 : 0);
    });
    const namesakes = fitting.filter(({ name }) => stemOf(name) === stemOf(from));
    return (namesakes.length > 0 ? namesakes : fitting).map(({ name: to }) => ({
      from,
      to,
      isCertain: !old && namesakes.length === 1,
    }));
  });
}

export function movedTo(board: Board, { from, to }: Pick<Successor, 'from' | 'to'>): Board {
  // In a plan, a table's name is also that of its source, so it stays as an alias.
  return JSON.parse(JSON.stringify(board), (_field, part) => {
    if (part?.table !== from) return part;
    return { ...part, table: to, ...(part.kind === 'table' && { alias: part.alias ?? from }) };
  });
}
