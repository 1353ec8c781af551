/** The text values that a dataset stores, by their words. Built on the first question, and bounded. */
import type { Catalog, Column, ColumnId, ListForm, Table } from '../catalog/catalog.ts';
import type { Dataset } from '../dataset.ts';
import { column as columnOf, select, table as tableOf } from '../sql/plan/build.ts';
import { QueryError, type Cell, type Database } from '../ports.ts';
import { holdsDates } from '../catalog/contents.ts';
import { itemsIn } from '../catalog/lists.ts';
import numbers from './data/numbers.json';
import shortWords from './data/short-words.json';
import { unitNamed } from './units.ts';
import { fileUnder } from './spans.ts';
import { writtenOut } from '../text/name-words.ts';
import { fold, isEnglish, singular } from '../text/spelling.ts';

/** A table with more rows is sampled. */
const wholeTableRows = 200_000;
/** A table with no more rows is read with one query for all its columns. */
const smallTableRows = 2000;
const valuesPerColumn = 30_000;
const valuesPerSampledColumn = 2000;
const valuesInAll = 300_000;
/** Longer text is prose, which people search and do not quote. */
const longestValue = 200;
/** A column with no more values than this holds categories. */
export const mostCategories = 50;

export interface IndexedColumn extends ColumnId {
  /** Whether the index holds all of its values. */
  complete: boolean;
  size: number;
  /** Where its cells are lists, it is indexed by their items, each once. */
  readonly list?: ListForm & { readonly seen: Set<string> };
}

/** The spellings in one column that share a key. */
export interface StoredValue {
  readonly column: IndexedColumn;
  readonly words: readonly string[];
  readonly spellings: string[];
}

/** The words of a value, with no case, accents, punctuation, plurals or clipped words such as "dept". */
export function valueWords(text: string): string[] {
  // The plural of "VP" is too short to be known for one in lower case.
  const bare = fold(text.replace(/\b([A-Z]{2})s\b/g, '$1'))
    .replace(/'s\b|'/g, '')
    .replaceAll('&', ' and ')
    // A season is 2022-23 or 2022/2023.
    .replace(/^((?:19|20)\d\d)[-/](?:19|20)(\d\d)$/, '$1-$2');
  return (bare.match(/\d+(?:\.\d+)+|[\p{L}\p{N}]+[+#]*/gu) ?? []).map(inFull).map(singular);
}

const cardinals = new Map(Object.entries(numbers.cardinals));
const longForms = new Map(Object.entries(shortWords));

/** A short word that stands alone is as often a code. */
function inFull(word: string, at: number, words: readonly string[]): string {
  const next = words[at + 1] ?? '';
  if (cardinals.has(word) && unitNamed(next)) return String(cardinals.get(word));
  if (word === 'st' && /^(?!north$|south$|east$|west$|suite$|and$)\p{L}{3}/u.test(next)) return 'saint';
  if (words.length > 1 && longForms.has(word)) return longForms.get(word)!;
  return word.length < 4 || isEnglish(word) ? word : writtenOut(word, true).join('');
}

export function initialsOf(words: readonly string[]): string {
  return words.map((word) => (word === 'and' ? '' : word.charAt(0))).join('');
}

export class ValueIndex {
  readonly columns: IndexedColumn[] = [];
  readonly #byKey = new Map<string, StoredValue[]>();
  readonly #byTurnedKey = new Map<string, StoredValue[]>();
  readonly #byInitials = new Map<string, StoredValue[]>();
  readonly #byWord = new Map<string, StoredValue[]>();
  readonly #wordsByInitial = new Map<string, string[]>();

  add(column: IndexedColumn, cell: Cell | undefined): void {
    if (typeof cell !== 'string') return;
    const { list } = column;
    for (const text of list ? itemsIn(cell, list) : [cell]) {
      if (text.length <= longestValue && !list?.seen.has(text)) this.#file(column, text);
      list?.seen.add(text);
    }
  }

  #file(column: IndexedColumn, cell: string): void {
    const words = valueWords(cell);
    if (words.length === 0) return;
    const known = this.exactly(words).find((value) => value.column === column);
    if (known) {
      if (!known.spellings.includes(cell)) known.spellings.push(cell);
      return;
    }
    const value = { column, words, spellings: [cell] };
    column.size++;
    fileUnder(this.#byKey, words.join(''), value);
    const halves = cell.split(',');
    if (halves.length === 2)
      fileUnder(this.#byTurnedKey, halves.toReversed().flatMap(valueWords).join(' '), value);
    if (words.length > 1 && column.size <= mostCategories)
      fileUnder(this.#byInitials, initialsOf(words), value);
    for (const word of new Set(words)) {
      if (!this.#byWord.has(word)) fileUnder(this.#wordsByInitial, word.charAt(0), word);
      fileUnder(this.#byWord, word, value);
    }
  }

  /** Spaces do not count, so "south east" finds "Southeast". */
  exactly(words: readonly string[]): readonly StoredValue[] {
    return this.#byKey.get(words.join('')) ?? [];
  }

  /** The values that are filed as in a register: "Ann Lee" finds "Lee, Ann". */
  turned(words: readonly string[]): readonly StoredValue[] {
    return this.#byTurnedKey.get(words.join(' ')) ?? [];
  }

  /** Of categories only: among many names, some have any initials. */
  abbreviatedAs(initials: string): readonly StoredValue[] {
    return (this.#byInitials.get(initials) ?? []).filter(({ column }) => column.size <= mostCategories);
  }

  holding(word: string): readonly StoredValue[] {
    return this.#byWord.get(word) ?? [];
  }

  wordsStartingLike(word: string): readonly string[] {
    return this.#wordsByInitial.get(word.charAt(0)) ?? [];
  }
}

const indexes = new WeakMap<Database, { catalog: Catalog; columns: string; index: Promise<ValueIndex> }>();

/** A new catalog of the same data keeps the index, unless it hides or shows a text column. */
export function valueIndexOf(dataset: Dataset): Promise<ValueIndex> {
  const { database, catalog } = dataset;
  const known = indexes.get(database);
  if (known?.catalog === catalog) return known.index;
  const visible = catalog.tables.filter(({ hidden }) => !hidden);
  const columns = JSON.stringify(
    visible.map((table) => [table.name, table.columns.filter(isIndexed).map(({ name }) => name)]),
  );
  const index = known?.columns === columns ? known.index : buildIndex(dataset);
  indexes.set(database, { catalog, columns, index });
  index.catch(() => indexes.delete(database));
  return index;
}

function isIndexed(column: Column): boolean {
  return column.type === 'text' && !column.hidden && !holdsDates(column);
}

async function buildIndex(dataset: Dataset): Promise<ValueIndex> {
  const index = new ValueIndex();
  const tables = dataset.catalog.tables.filter((table) => !table.hidden && table.rowCount !== 0);
  let room = valuesInAll;
  // Small tables first: they hold the categories that questions name most.
  for (const table of tables.toSorted((a, b) => rowsIn(a) - rowsIn(b))) {
    const unread: IndexedColumn[] = [];
    for (const { name, profile, values = [] } of table.columns.filter(isIndexed)) {
      const complete =
        profile !== undefined && !profile.sampled && profile.distinct <= profile.frequent.length;
      const list = profile?.list && { ...profile.list, seen: new Set<string>() };
      const column = { table: table.name, column: name, complete, size: 0, list };
      index.columns.push(column);
      for (const { value } of profile?.frequent ?? []) index.add(column, value);
      for (const value of values) index.add(column, value);
      if (!complete) unread.push(column);
    }
    const batches = rowsIn(table) <= smallTableRows ? [unread] : unread.map((column) => [column]);
    for (const batch of batches) {
      if (room > 0 && batch.length > 0) await readColumns(dataset, table, batch, index);
      for (const column of batch) room -= column.size;
    }
  }
  return index;
}

function rowsIn(table: Table): number {
  return table.rowCount ?? Number.MAX_SAFE_INTEGER;
}

async function readColumns(
  dataset: Dataset,
  table: Table,
  columns: readonly IndexedColumn[],
  index: ValueIndex,
): Promise<void> {
  const sample = rowsIn(table) > wholeTableRows;
  const limit = sample ? valuesPerSampledColumn : valuesPerColumn;
  const outputs = columns.map(({ column }) => columnOf(table.name, column));
  const plan = select(outputs, { from: tableOf(table.name), distinct: true, limit });
  try {
    const { rows } = await dataset.run(plan, { sample, rowCap: limit });
    columns.forEach((column, at) => {
      for (const row of rows) index.add(column, row[at]);
      column.complete = !sample && rows.length < limit;
    });
  } catch (error) {
    // A broken view, or a schema with no data, must not stop questions about the rest.
    if (!(error instanceof QueryError) || error.kind === 'cancelled') throw error;
  }
}
