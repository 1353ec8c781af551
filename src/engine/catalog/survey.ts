/** Reads each table once, whole or as a sample, and profiles its columns. */
import { limits } from '../limits.ts';
import * as build from '../sql/plan/build.ts';
import type { Plan } from '../sql/plan/schema.ts';
import { QueryError, type Database, type Finding, type Rows, type RunOptions } from '../ports.ts';
import type { Catalog, Column, Table } from './catalog.ts';
import { withEntities } from './entities.ts';
import { profileColumn, tally, typeOfValues, type Tally } from './profile.ts';

const FEWEST_ROWS = 2_000;
const EXACT_ROWS = 25_000;
/** Shared by the tables that outgrow a sample, smallest first, so that opening stays quick on large data. */
const EXACT_CELLS = 400_000;
const SAMPLE_CELLS = 100_000;
/** A view can be any query, and its profile is not worth a wait. */
const VIEW_DEADLINE_MS = 2_000;

/** What a survey needs of a dataset. */
interface Readable {
  readonly database: Database;
  readonly catalog: Catalog;
  run(plan: Plan, options?: RunOptions): Promise<Rows>;
}

export interface Survey {
  readonly tables: readonly Table[];
  /** The values that were read, for finding joins. */
  readonly values: ReadonlyMap<Column, Tally>;
  readonly findings: readonly Finding[];
}

function tablesToReadWhole(tables: readonly Table[]): Set<Table> {
  const cells = (table: Table): number => (table.rowCount ?? Infinity) * table.columns.length;
  const whole = new Set<Table>();
  let budget = EXACT_CELLS;
  for (const table of tables.toSorted((a, b) => cells(a) - cells(b))) {
    const rows = table.rowCount ?? Infinity;
    if (rows > FEWEST_ROWS) {
      if (rows > EXACT_ROWS || cells(table) > budget) continue;
      budget -= cells(table);
    }
    whole.add(table);
  }
  return whole;
}

/** The database's whole sample, unless there are so many columns that reading it would be felt. */
function sampleSize(large: readonly Table[]): number {
  const columns = large.reduce((sum, table) => sum + table.columns.length, 0);
  return Math.max(FEWEST_ROWS, Math.min(limits.sampleRows, Math.floor(SAMPLE_CELLS / columns)));
}

async function profileTable(
  dataset: Readable,
  table: Table,
  options: RunOptions,
  values: Map<Column, Tally>,
): Promise<Table> {
  const readable = table.columns.filter(({ type }) => type !== 'blob' && type !== 'other');
  if (readable.length === 0) return table;

  const plan = build.select(
    readable.map(({ name }) => build.column(table.name, name)),
    { from: build.table(table.name) },
  );
  const { rows, truncated } = await dataset.run(plan, options);
  const sampled = truncated || (options.sample === true && rows.length !== table.rowCount);

  const tallies = new Map<string, Tally>();
  const columns = table.columns.map((column) => {
    const index = readable.indexOf(column);
    if (index < 0) return column;
    const seen = tally(rows, index);
    const type = dataset.database.dialect === 'sqlite' ? typeOfValues(column, seen) : column.type;
    const profile = profileColumn(type, seen, sampled ? (table.rowCount ?? rows.length) : undefined);
    tallies.set(column.name, seen);
    return { ...column, type, profile };
  });
  const names = readable.map(({ name }) => name);
  const described = withEntities({ ...table, columns }, { names, rows });
  for (const column of described.columns) {
    if (tallies.has(column.name)) values.set(column, tallies.get(column.name)!);
  }
  return described;
}

export async function survey(dataset: Readable): Promise<Survey> {
  const stored = dataset.catalog.tables;
  const whole = tablesToReadWhole(stored);
  let viewsAreCheap = stored.every((table) => table.kind === 'view' || whole.has(table));
  const rowCap = sampleSize(stored.filter((table) => table.kind === 'table' && !whole.has(table)));
  const optionsFor = (table: Table): RunOptions => {
    if (table.kind === 'view') return { rowCap: FEWEST_ROWS, deadlineMs: VIEW_DEADLINE_MS };
    return whole.has(table) ? { rowCap: EXACT_ROWS } : { rowCap, sample: true };
  };
  const values = new Map<Column, Tally>();
  const findings: Finding[] = [];
  const tables: Table[] = [];
  for (const table of stored) {
    if (table.kind === 'view' && !viewsAreCheap) {
      tables.push(table);
      continue;
    }
    try {
      tables.push(await profileTable(dataset, table, optionsFor(table), values));
    } catch (error) {
      if (!(error instanceof QueryError) || error.kind === 'cancelled') throw error;
      if (error.kind === 'deadline') viewsAreCheap = false;
      else
        findings.push({ kind: 'unreadable', message: `${table.name} could not be read: ${error.message}` });
      tables.push(table);
    }
  }
  return { tables, values, findings };
}
