/** Lays what a source says over a catalog: descriptions, keys and measures. The data has the last word on keys. */
import { quoteName } from '../databases/sql-text.ts';
import type { Catalog, Table } from '../engine/catalog/catalog.ts';
import { findColumn } from '../engine/catalog/lookup.ts';
import { squashed } from '../engine/catalog/names.ts';
import { applyKnowledge } from '../engine/knowledge/apply.ts';
import { noKnowledge, type JoinVerdict, type Note } from '../engine/knowledge/knowledge.ts';
import { joinKey, mergeKnowledge } from '../engine/knowledge/merge.ts';
import { sameName } from '../engine/sql/plan/names.ts';
import { dialectOf } from './alone.ts';
import { pathOf, type Described, type Schema, type SourceKey, type SourceTable } from './schema.ts';

export type Matches = ReadonlyMap<SourceTable, Table>;

/** A file's table is named after the file, so any of the names that the source knows may be the one. */
export function matchTables({ tables: described }: Schema, { tables }: Catalog): Matches {
  const tests: readonly ((source: SourceTable, name: string) => boolean)[] = [
    (source, name) => sameName(pathOf(source).slice(-2).join('_'), name),
    (source, name) => sameName(source.name, name),
    (source, name) => squashed(source.name) === squashed(name),
    (source, name) => source.synonyms?.some((synonym) => squashed(synonym) === squashed(name)) ?? false,
    (source, name) => source.lacksPrefix === true && name.toLowerCase().endsWith(`_${source.name}`),
  ];
  const matches = new Map<SourceTable, Table>();
  let free = tables;
  for (const test of tests) {
    for (const source of described.filter((each) => !matches.has(each))) {
      const [table, ...others] = free.filter(({ name }) => test(source, name));
      if (!table || others.length > 0) continue;
      matches.set(source, table);
      free = free.filter((each) => each !== table);
    }
  }
  return matches;
}

function wordsAbout(
  name: string,
  { description, synonyms = [] }: Described,
): Pick<Note, 'description' | 'synonyms'> {
  return {
    description,
    synonyms: synonyms.filter((synonym) => synonym !== '' && squashed(synonym) !== squashed(name)),
  };
}

function notesOf(source: SourceTable, table: Table, skipped: string[]): Note[] {
  const absent = source.columns.filter(({ name }) => !findColumn(table, name)).map(({ name }) => name);
  if (absent.length > 0) skipped.push(`The open ${table.name} has no ${absent.join(', ')}.`);
  const hasKey = source.primaryKey.every((name) => findColumn(table, name));
  return [
    { table: table.name, ...wordsAbout(table.name, source), primaryKey: hasKey ? source.primaryKey : [] },
    ...source.columns
      .filter(({ name }) => !absent.includes(name))
      .map((column) => ({ table: table.name, column: column.name, ...wordsAbout(column.name, column) })),
  ];
}

function joinsOf({ joins }: Schema, matches: Matches): JoinVerdict[] {
  const endOf = ({ table, columns }: SourceKey): JoinVerdict['from'] | undefined => {
    const name = matches.get(table)?.name;
    return name === undefined
      ? undefined
      : { table: name, columns: columns.length > 0 ? columns : table.primaryKey };
  };
  return joins.flatMap((join) => {
    const [from, to] = [endOf(join.from), endOf(join.to)];
    const [only, ...more] = join.from.columns;
    const isOne =
      more.length === 0 && join.from.table.columns.some(({ name, unique }) => name === only && unique);
    const cardinality = join.manyToMany ? 'many-to-many' : isOne ? 'one-to-one' : 'many-to-one';
    return from && to ? { from, to, cardinality, verdict: 'confirmed' } : [];
  });
}

/** What does not bind is added to the schema's `skipped`. */
export async function layOver(base: Catalog, schema: Schema, matches: Matches): Promise<Catalog> {
  const known = new Set(base.joins.filter(({ origin }) => origin === 'foreign-key').map(joinKey));
  const dialect = dialectOf(schema) ?? 'duckdb';
  const names = new Map(
    [...matches].map(([source, table]) => [quoteName(source.name), quoteName(table.name)]),
  );
  const renamed = (sql: string): string => sql.replace(/"[^"]+"(?=\.)/g, (name) => names.get(name) ?? name);
  const knowledge = mergeKnowledge(noKnowledge, {
    notes: [...matches].flatMap(([source, table]) => notesOf(source, table, schema.skipped)),
    joins: joinsOf(schema, matches).filter((join) => !known.has(joinKey(join))),
    formulas: schema.formulas.flatMap((formula) => {
      const table = matches.get(formula.table)?.name;
      return table === undefined
        ? []
        : { ...formula, ...wordsAbout(formula.name, formula), sql: renamed(formula.sql), table, dialect };
    }),
  });
  const { catalog, broken } = await applyKnowledge(base, knowledge);
  schema.skipped.push(...broken.map(({ label, reason }) => `${label} is left out. ${reason}`));
  // Nobody has confirmed these in AskTab, and nothing of a source is a trusted query.
  const { vetted, ...rest } = catalog;
  return {
    ...rest,
    joins: catalog.joins.map((edge) => (edge.origin === 'user' ? { ...edge, origin: 'foreign-key' } : edge)),
    definitions: catalog.definitions.map((each) =>
      each.kind !== 'term' && each.origin === 'user' ? { ...each, origin: 'source' } : each,
    ),
  };
}
