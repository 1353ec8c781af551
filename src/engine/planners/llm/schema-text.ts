/** A catalog as CREATE TABLE statements, the form that models have seen most. */
import type { Catalog, Column, JoinEdge, Table } from '../../catalog/catalog.ts';
import { holdsDates } from '../../catalog/contents.ts';
import { asData, sqlName, sqlValue } from './sql-names.ts';

/** A column with more distinct values than this holds names or prose, of which samples teach nothing. */
const MOST_CATEGORIES = 12;
const SAMPLES = 5;
const LONGEST_SAMPLE = 24;
const LONGEST_DESCRIPTION = 160;

/** The catalog without what planners must not see. */
export function visibleCatalog(catalog: Catalog): Catalog {
  if (!catalog.tables.some((table) => table.hidden || table.columns.some((column) => column.hidden)))
    return catalog;
  const tables = catalog.tables
    .filter((table) => !table.hidden)
    .map((table) => ({ ...table, columns: table.columns.filter((column) => !column.hidden) }));
  const shown = new Set(tables.map((table) => table.name));
  return {
    ...catalog,
    tables,
    joins: catalog.joins.filter(({ from, to }) => shown.has(from.table) && shown.has(to.table)),
  };
}

export function schemaText(catalog: Catalog): string {
  return catalog.tables.map((table) => tableText(table, catalog)).join('\n');
}

export function tableText(table: Table, catalog: Catalog): string {
  const keys = catalog.joins.filter((edge) => edge.from.table === table.name);
  const lines = [
    ...table.columns.map((column) => ({
      code: columnCode(column, table, keys),
      note: [about(column), samplesOf(column), column.per && `repeats for each ${asData(column.per)}`]
        .filter(Boolean)
        .join(' '),
    })),
    ...keys
      .filter((edge) => edge.from.columns.length > 1)
      .map((edge) => ({
        code: asData(`FOREIGN KEY (${nameList(edge.from.columns)}) ${reference(edge)}`),
        note: '',
      })),
  ];
  const body = lines.map(
    ({ code, note }, index) => `${code}${index < lines.length - 1 ? ',' : ''}${comment(note)}`,
  );
  return `CREATE TABLE ${asData(sqlName(table.name))} (${comment(about(table))}\n${body.join('\n')}\n);`;
}

function columnCode(column: Column, table: Table, keys: readonly JoinEdge[]): string {
  const isOnly = (names: readonly string[]): boolean => names.length === 1 && names[0] === column.name;
  const key = keys.find((edge) => isOnly(edge.from.columns));
  const type = column.profile?.textHolds ?? (column.type === 'integer' ? 'int' : column.type);
  const role = key ? reference(key) : isOnly(table.primaryKey) ? 'PRIMARY KEY' : '';
  return asData(`${sqlName(column.name)} ${type} ${role}`);
}

function reference({ to }: JoinEdge): string {
  return `REFERENCES ${sqlName(to.table)}(${nameList(to.columns)})`;
}

function nameList(names: readonly string[]): string {
  return names.map(sqlName).join(', ');
}

function about({ description, synonyms }: Table | Column): string {
  const also = synonyms?.length ? `Also called ${synonyms.join(', ')}.` : '';
  return asData(`${description ?? ''} ${also}`, LONGEST_DESCRIPTION);
}

/** What a model would otherwise guess: the spelling of a category or a flag, and that a value may be missing. */
function samplesOf(column: Column): string {
  const { type, profile } = column;
  if (!profile) return '';
  const values = profile.frequent.map(({ value }) => value).filter((value) => value !== null);
  const most = type === 'text' ? MOST_CATEGORIES : 2;
  const isCategory =
    profile.repeats &&
    !holdsDates(column) &&
    profile.distinct <= most &&
    values.every((value) => String(value).length <= LONGEST_SAMPLE);
  const shown = isCategory ? values.slice(0, SAMPLES).map(sqlValue) : [];
  const more = shown.length > 0 && shown.length < profile.distinct ? ['…'] : [];
  return asData([...shown, ...more].join(', ') + (profile.nullShare > 0 ? ' or NULL' : ''));
}

function comment(note: string): string {
  return note ? ` -- ${note}` : '';
}

/** A little above what byte-pair tokenizers give for SQL and names; each back end has its own, out of our reach. */
export function estimateTokens(text: string): number {
  return Math.ceil((text.match(/[A-Z]{2,4}|[A-Z]?[a-z]{1,7}|[^ ]/gu) ?? []).length * 1.1);
}
