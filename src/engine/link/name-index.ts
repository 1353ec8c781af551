/** The names in a catalog, by the stems of their words. */
import { stemmer } from 'stemmer';
import type { Annotations, Catalog, Column, Table } from '../catalog/catalog.ts';
import { isUnique } from '../catalog/lookup.ts';
import type { NameLink } from './links.ts';
import { nameWords } from '../text/name-words.ts';
import { isEnglish } from '../text/spelling.ts';
import { fileUnder } from './spans.ts';
import { isGrammarWord } from './words.ts';
import { remembered } from '../remembered.ts';

export type Named = Pick<NameLink, 'table' | 'column' | 'formula'>;

/** One way to name a table, a column, a formula or a term. */
export interface NameEntry {
  readonly target: Named | { readonly term: string };
  readonly source: 'name' | 'synonym' | 'description';
  readonly words: readonly string[];
  readonly stems: readonly string[];
  /** Stems that people leave out: the table's own name in a column's, a unit in brackets, and words such as "is" and "of". */
  readonly optional: ReadonlySet<string>;
}

export interface NameIndex {
  readonly byStem: ReadonlyMap<string, readonly NameEntry[]>;
  /** Every word of a name or synonym: what a typo may be mended to. */
  readonly vocabulary: ReadonlySet<string>;
  /** The words of names by their other spellings: "autopay" for auto, pay, and "adr" for average, daily, rate. */
  readonly contractions: ReadonlyMap<string, readonly string[]>;
  readonly columns: readonly { readonly table: string; readonly column: Column }[];
}

const stems = new Map<string, string>();

export function stem(word: string): string {
  let found = stems.get(word);
  if (found === undefined) {
    // Porter's rules give "statu" for "status" but "status" for "statuses".
    found = stemmer(word.replace(/(us)es$/, '$1'));
    if (stems.size < 50_000) stems.set(word, found);
  }
  return found;
}

export const nameIndexOf = remembered(buildIndex);

/** What the rows of a table that stands alone are, by its keys: a unique `emp_id` makes each an employee. */
export function rowNouns(table: Table, { joins }: Catalog): string[] {
  if (joins.some(({ from, to }) => from.table === table.name || to.table === table.name)) return [];
  return table.columns.flatMap(({ name, hidden }) => {
    const noun = /^(\p{L}{3,}) (id|number|reference)$/u.exec(nameWords(name).join(' '))?.[1];
    const isThing = noun && isEnglish(noun) && !/^(row|record|object|serial|unique|phone|index)$/.test(noun);
    return isThing && !hidden && isUnique(table, [name]) ? [noun] : [];
  });
}

function buildIndex(catalog: Catalog): NameIndex {
  const entries: NameEntry[] = [];
  const columns: { table: string; column: Column }[] = [];
  const tables = catalog.tables.filter((table) => !table.hidden);
  for (const table of tables) {
    entries.push(...entriesFor({ table: table.name }, table, []));
    for (const name of rowNouns(table, catalog))
      entries.push(...entriesFor({ table: table.name }, { name }, []));
    const tableStems = nameWords(table.name).map(stem);
    for (const column of table.columns.filter(({ hidden }) => !hidden)) {
      entries.push(...entriesFor({ table: table.name, column: column.name }, column, tableStems));
      columns.push({ table: table.name, column });
    }
  }
  for (const definition of catalog.definitions) {
    const { name, synonyms } = definition;
    if (definition.kind === 'term') {
      entries.push(...entriesFor({ term: name }, { name, synonyms }, []));
    } else if (tables.some((table) => table.name === definition.table)) {
      const target = { table: definition.table, column: name, formula: true };
      entries.push(...entriesFor(target, { name, synonyms }, nameWords(definition.table).map(stem)));
    }
  }

  const byStem = new Map<string, NameEntry[]>();
  for (const entry of entries) for (const key of entry.stems) fileUnder(byStem, key, entry);
  const vocabulary = new Set(entries.flatMap((entry) => (entry.source === 'description' ? [] : entry.words)));
  const contractions = new Map(entries.flatMap(contractionsOf).filter(([short]) => !vocabulary.has(short)));
  return { byStem, vocabulary, contractions, columns };
}

function contractionsOf({ source, words }: NameEntry): [string, readonly string[]][] {
  if (source !== 'name') return [];
  const pairs = words.slice(1).map((word, at) => [words[at]!, word]);
  const initials = words.map((word) => word[0]).join('');
  const joined = pairs.map((pair): [string, string[]] => [pair.join(''), pair]);
  return words.length > 2 && !isEnglish(initials) ? [...joined, [initials, words]] : joined;
}

function entriesFor(
  target: NameEntry['target'],
  named: Annotations & { readonly name: string },
  tableStems: readonly string[],
): NameEntry[] {
  const entry = (source: NameEntry['source'], text: string): NameEntry => {
    const words = nameWords(text).filter((word) => source !== 'description' || !isGrammarWord(word));
    const asides = [...nameWords(text.split(/[([]/)[1] ?? ''), ...words.filter(isGrammarWord)];
    const optional = new Set([...tableStems, ...asides.map(stem), 'flag', 'yn', 'tbl']);
    return { target, source, words, stems: [...new Set(words.map(stem))], optional };
  };
  return [
    entry('name', named.name),
    ...(named.synonyms ?? []).map((synonym) => entry('synonym', synonym)),
    ...(named.description ? [entry('description', named.description)] : []),
  ];
}
