/** Reads the schema sources among some files, and makes a dataset of them: beside data, or alone. */
import type { FileReport } from '../databases/engine.ts';
import { listNames } from '../databases/names.ts';
import { checkTableCount, FileError } from '../databases/source.ts';
import type { Catalog } from '../engine/catalog/catalog.ts';
import { inferredJoins } from '../engine/catalog/inferred-joins.ts';
import { createDataset, type Dataset } from '../engine/dataset.ts';
import { dialectLabel, type DialectName } from '../engine/sql/compile.ts';
import { datasetWithoutRows, dialectOf, tablesOf } from './alone.ts';
import { declaredType } from './column-type.ts';
import { gather, type Gathered } from './gather.ts';
import { layOver, matchTables, type Matches } from './lay-over.ts';
import type { Schema } from './schema.ts';

export interface Source extends Pick<Gathered, 'kind' | 'names'> {
  readonly schema: Schema;
}

export interface Described {
  readonly dataset: Dataset;
  /** One for each file that is a source. */
  readonly reports: readonly FileReport[];
}

/** A large project can leave out thousands of things, and each finding is drawn. */
const mostListed = 200;

async function readSource({ kind, names, files, passedOver }: Gathered): Promise<Source> {
  const schema: Schema = { tables: [], joins: [], formulas: [], skipped: [] };
  const { read } = await kind.load();
  const name = names.at(-1)!;
  try {
    read(files, schema);
  } catch (cause) {
    throw new FileError(`${name} could not be read as ${kind.label} (${(cause as Error).message}).`, {
      cause,
    });
  }
  if (!schema.tables.some(({ columns, description }) => columns.length > 0 || description)) {
    throw new FileError(
      `${name} describes no table, read as ${kind.label}. ${schema.skipped[0] ?? ''}`.trim(),
    );
  }
  checkTableCount(name, schema.tables.length);
  for (const { label } of passedOver) schema.skipped.push(`It also holds ${label}, which is not read.`);
  return { kind, names, schema };
}

export async function readSources(files: readonly File[]): Promise<{ data: File[]; sources: Source[] }> {
  const { data, sources } = await gather(files);
  return { data, sources: await Promise.all(sources.map(readSource)) };
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

function reportsOf(
  { kind, names, schema }: Source,
  matches: Matches,
  [before, after]: readonly Catalog[],
): FileReport[] {
  const keysIn = ({ joins }: Catalog): number =>
    joins.filter(({ origin }) => origin === 'foreign-key').length;
  const formulasIn = ({ definitions }: Catalog): number =>
    definitions.filter((each) => each.kind !== 'term' && each.origin === 'source').length;
  const [keys, formulas] = [keysIn(after!) - keysIn(before!), formulasIn(after!) - formulasIn(before!)];
  const summary = `read as ${kind.label}. It describes ${counted(matches.size, 'table')}, and adds ${counted(keys, 'join')} and ${counted(formulas, 'definition')}.`;
  const skipped = [...new Set(schema.skipped)];
  const listed =
    skipped.length > mostListed
      ? [...skipped.slice(0, mostListed), `${skipped.length - mostListed} more things are left out.`]
      : skipped;
  const findings = [
    { kind: 'read-as', message: `${names[0]}: ${summary}` },
    ...listed.map((sentence) => ({ kind: 'skipped', message: `${names[0]}: ${sentence}` })),
  ];
  const tables = [...matches.values()].map(({ name, rowCount, columns }) => ({ name, rowCount, columns }));
  return names.map((file, at) => ({ file, format: 'schema', tables, findings: at === 0 ? findings : [] }));
}

async function withSources(
  dataset: Dataset,
  sources: readonly Source[],
  match: (schema: Schema, catalog: Catalog) => Matches,
): Promise<Described> {
  let { catalog } = dataset;
  const reports: FileReport[] = [];
  for (const source of sources) {
    const [before, matches] = [catalog, match(source.schema, catalog)];
    catalog = await layOver(before, source.schema, matches);
    reports.push(...reportsOf(source, matches, [before, catalog]));
  }
  const findings = [...dataset.findings, ...reports.flatMap((report) => report.findings)];
  return { dataset: createDataset(dataset.database, catalog, findings), reports };
}

export async function besideData(dataset: Dataset, sources: readonly Source[]): Promise<Described> {
  if (sources.length === 0) return { dataset, reports: [] };
  return withSources(dataset, sources, (schema, catalog) => {
    const matches = matchTables(schema, catalog);
    const absent = schema.tables.filter((table) => !matches.has(table)).map(({ name }) => name);
    if (absent.length > 0) schema.skipped.unshift(`No open table is named ${listNames(absent)}.`);
    return matches;
  });
}

function noteLimits(schema: Schema, warehouse: DialectName, isChosen: boolean): void {
  const empty = schema.tables.filter(({ columns }) => columns.length === 0).map(({ name }) => name);
  const untyped = schema.tables.flatMap(({ columns }) => columns).filter((column) => !declaredType(column));
  const why = schema.engine
    ? `AskTab writes no SQL for ${schema.engine}`
    : 'It does not say which database it is for';
  schema.skipped.unshift(
    ...(isChosen || dialectOf(schema)
      ? []
      : [`${why}, so the SQL is written for ${dialectLabel(warehouse)}.`]),
    ...(empty.length > 0 ? [`It lists no columns of ${listNames(empty)}.`] : []),
    ...(untyped.length > 0
      ? [
          `It gives no known type for ${counted(untyped.length, 'column')}, so the type is guessed from the name.`,
        ]
      : []),
  );
}

/** With no values to go by, only a column that is named after another table's key is taken to point at it. */
function withNamedJoins(catalog: Catalog): Catalog {
  const nothing = { counts: new Map(), nulls: 0, rowsRead: 0 };
  const values = new Map(
    catalog.tables.flatMap(({ columns }) => columns.map((column) => [column, nothing] as const)),
  );
  const inferred = inferredJoins({ tables: catalog.tables, values, findings: [] }, catalog.joins, false);
  return {
    ...catalog,
    joins: [...catalog.joins, ...inferred.filter(({ cardinality }) => cardinality !== 'many-to-many')],
  };
}

/** The first source that describes a table gives its columns. Later ones add to it, as they would to data. */
export async function alone(sources: readonly Source[], dialect?: DialectName): Promise<Described> {
  const warehouse = dialect ?? sources.flatMap(({ schema }) => dialectOf(schema) ?? [])[0] ?? 'postgres';
  const matched = new Map<Schema, Matches>();
  let catalog: Catalog = { tables: [], joins: [], definitions: [] };
  for (const { schema } of sources) {
    const known = matchTables(schema, catalog);
    const fresh = { ...schema, tables: schema.tables.filter((table) => !known.has(table)) };
    noteLimits(fresh, warehouse, dialect !== undefined || sources.some((each) => dialectOf(each.schema)));
    const added = tablesOf(fresh, catalog.tables);
    matched.set(schema, new Map([...known, ...added]));
    catalog = { ...catalog, tables: [...catalog.tables, ...added.values()] };
  }
  if (catalog.tables.length === 0) {
    throw new FileError(
      `${sources[0]?.names[0]} lists no columns. Open it beside the data that it describes.`,
    );
  }
  const { dataset, reports } = await withSources(
    datasetWithoutRows(catalog.tables, warehouse),
    sources,
    (schema) => matched.get(schema)!,
  );
  return {
    dataset: createDataset(dataset.database, withNamedJoins(dataset.catalog), dataset.findings),
    reports,
  };
}
