/** Writes knowledge as a project's files. They hold names, types and what people wrote: no rows and no profiles. */
import type { FileSettings } from '../databases/settings.ts';
import type { Catalog } from '../engine/catalog/catalog.ts';
import { findColumn } from '../engine/catalog/lookup.ts';
import type { Knowledge, WrittenFormula } from '../engine/knowledge/knowledge.ts';
import { tableFor } from '../engine/knowledge/names.ts';
import type { DialectName } from '../engine/sql/plan/functions/entry.ts';
import { freshName, sameName } from '../engine/sql/plan/names.ts';
import { compact } from '../engine/sql/plan/walk.ts';
import type { ProjectFiles } from './archive.ts';
import { PROJECT_FORMAT } from './formats.ts';
import { writeJoin } from './join-text.ts';
import { writeTrusted } from './trusted-file.ts';
import { writeYaml } from './yaml-file.ts';

export interface Setting {
  readonly name: string;
  readonly dialect: DialectName;
  readonly readSettings?: FileSettings;
  /** Gives the columns' types, and a file to fill in for each table that has no knowledge yet. */
  readonly catalog: Pick<Catalog, 'tables'>;
}

function semanticsOf(table: string, { notes, joins, formulas }: Knowledge, { catalog }: Setting): object {
  const stored = tableFor(catalog, table);
  const own = notes.filter((note) => note.table === table);
  const about = (column?: string): object => {
    const { description, synonyms } = own.find((note) => note.column === column) ?? {};
    return { description, synonyms };
  };
  const noted = own.flatMap(({ column }) => column ?? []);
  const listed = (stored?.columns ?? []).map(
    ({ name }) => noted.find((each) => sameName(each, name)) ?? name,
  );
  const formulasOf = (kind: WrittenFormula['kind']): object[] =>
    formulas
      .filter((formula) => formula.kind === kind && formula.table === table)
      .map(({ name, description, sql }) => compact({ name, description, sql }));
  return compact({
    table,
    ...about(),
    columns: [...new Set([...listed, ...noted])].map((name) => {
      const column = stored && findColumn(stored, name);
      return compact({ name, type: column?.declaredType.toLowerCase() || 'unknown', ...about(name) });
    }),
    joins: joins
      .filter(({ from, verdict }) => verdict === 'confirmed' && from.table === table)
      .map((join) => ({
        to: join.to.table,
        type: (join.cardinality ?? 'many-to-one').replaceAll('-', '_'),
        on: writeJoin(join),
      })),
    measures: formulasOf('measure'),
    filters: formulasOf('filter'),
  });
}

function extrasOf({ notes, joins, formulas, terms }: Knowledge, { dialect, readSettings }: Setting): object {
  return compact({
    format: PROJECT_FORMAT,
    read: readSettings,
    hidden: notes.filter(({ hidden }) => hidden).map(({ table, column }) => compact({ table, column })),
    primary_keys: notes.flatMap(({ table, primaryKey }) =>
      primaryKey?.length ? { table, columns: primaryKey } : [],
    ),
    columns: notes
      .filter(({ role, per }) => role !== undefined || per !== undefined)
      .map(({ table, column, role, per }) => compact({ table, column, role, per })),
    rejected_joins: joins
      .filter(({ verdict }) => verdict === 'rejected')
      .map((join) => ({ from: join.from.table, to: join.to.table, on: writeJoin(join) })),
    formulas: formulas
      .filter((formula) => formula.synonyms?.length || formula.dialect !== dialect)
      .map(({ table, name, synonyms, dialect: own }) =>
        compact({ table, name, synonyms, dialect: own !== dialect && own }),
      ),
    terms: terms.map(({ name, description, synonyms, means, value }) => ({
      ...compact({ name, description, synonyms, means }),
      ...(value !== undefined && { value }),
    })),
  });
}

export function writeProject(knowledge: Knowledge, setting: Setting): ProjectFiles {
  const { instructions, notes, joins, formulas, examples, trusted } = knowledge;
  const { name, dialect, catalog } = setting;
  const files = new Map([
    [
      'sqbyl.yaml',
      writeYaml({
        name,
        database: { dialect: dialect === 'postgres' ? 'postgresql' : dialect, url: 'env:DATABASE_URL' },
      }),
    ],
    ['asktab.yaml', writeYaml(extrasOf(knowledge, setting))],
    ['instructions.md', instructions && `${instructions}\n`],
  ]);
  function add(folder: string, title: string, extension: string, text: string): void {
    const stem =
      title
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu)
        ?.join('_')
        .slice(0, 60) ?? 'unnamed';
    const pathOf = (each: string): string => `${folder}/${each}.${extension}`;
    files.set(pathOf(freshName(stem, (each) => files.has(pathOf(each)))), text);
  }

  const known = new Set([...notes, ...formulas, ...joins.map(({ from }) => from)].map(({ table }) => table));
  const covered = new Set([...known].map((table) => tableFor(catalog, table)));
  const others = catalog.tables.filter((table) => !covered.has(table)).map((table) => table.name);
  for (const table of [...known, ...others].sort())
    add('semantics', table, 'yaml', writeYaml(semanticsOf(table, knowledge, setting)));
  for (const query of trusted) add('trusted', query.name, 'sql', writeTrusted(query, dialect));

  if (examples.length > 0) {
    files.set(
      'examples/examples.yaml',
      writeYaml(examples.map(({ question, sql, tags }) => compact({ question, sql, tags }))),
    );
  }
  const plans = examples
    .filter((example) => example.query ?? example.plan ?? example.now ?? example.dialect !== dialect)
    .map(({ tags, ...example }) => JSON.stringify(example));
  if (plans.length > 0) files.set('examples/plans.json', `[\n  ${plans.join(',\n  ')}\n]\n`);
  return Object.fromEntries(files);
}
