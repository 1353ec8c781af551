/** The tables of a workspace in DuckDB: what a reader adds to, and where names and samples are kept. */
import { limits } from '../../engine/limits.ts';
import type { Finding, StoredTable } from '../../engine/ports.ts';
import type { FileReport, Host, TableReport } from '../engine.ts';
import { distinctNames, listNames } from '../names.ts';
import { checkColumnCount, checkTableCount, stemOf, type Input } from '../source.ts';
import { quoteName } from '../sql-text.ts';
import { castTo, duckColumn, queriedType, zonedTimestamp } from './column-type.ts';
import { storeSchema, type Duck } from './connection.ts';
import { LazyTables, selectAll, type LazyColumn, type LazyTable } from './lazy-tables.ts';

export type ImportedTable = StoredTable & TableReport;

export interface Imported extends Pick<FileReport, 'used' | 'firstLines'> {
  readonly tables: readonly ImportedTable[];
}

/** The part of reading a file that needs DuckDB. */
export type Import = (workspace: Workspace) => Promise<Imported>;

export type Reader = (input: Input, workspace: Workspace) => Promise<Imported>;

const runsInSample = 20;

/** The first row of each run in a large table's sample, and the one after its last. First rows are often the oldest. */
export function sampleRuns(rowCount: number): [number, number][] {
  return Array.from({ length: runsInSample }, (_, run) => {
    const start = Math.floor((run * rowCount) / runsInSample);
    return [start, start + limits.sampleRows / runsInSample];
  });
}

export class Workspace {
  readonly duck: Duck;
  readonly host: Host;
  readonly lazy: LazyTables;
  /** For each large table, a function that gives the SELECT of its sample. */
  readonly samples = new Map<string, () => string>();
  readonly #owners = new Map<string, string>();
  readonly #findings = new Map<Input, Finding[]>();
  readonly #closers: (() => void)[] = [];

  constructor(duck: Duck, host: Host) {
    this.duck = duck;
    this.host = host;
    this.lazy = new LazyTables(duck, limits.columnBudgetBytes, host.report);
  }

  onClose(closer: () => void): void {
    this.#closers.push(closer);
  }

  close(): void {
    for (const closer of this.#closers) closer();
    this.duck.close();
  }

  note(input: Input, kind: string, message: string, more: Omit<Finding, 'kind' | 'message'> = {}): void {
    this.findingsOf(input).push({ kind, message: `${input.name}: ${message}`, ...more });
  }

  findingsOf(input: Input): Finding[] {
    if (!this.#findings.has(input)) this.#findings.set(input, []);
    return this.#findings.get(input)!;
  }

  /** The first table to want a name keeps it. A later one is named after its file too, and the user is told. */
  claimName(input: Input, wanted: string): string {
    checkTableCount(input.name, this.#owners.size + 1);
    const owner = this.#owners.get(wanted.toLowerCase());
    let name = wanted;
    if (owner !== undefined) {
      const stem = stemOf(input.name);
      const base =
        stem === wanted ? input.name.replace(/^.*\//, '').replaceAll('.', '_') : `${stem}_${wanted}`;
      name = base;
      for (let n = 2; this.#owners.has(name.toLowerCase()); n++) name = `${base}_${n}`;
      this.note(
        input,
        'name-clash',
        `${owner} already has a table "${wanted}", so this one is named "${name}".`,
      );
    }
    this.#owners.set(name.toLowerCase(), input.name);
    return name;
  }

  /** The columns of a table or view in DuckDB, under these names or their own, in the types in which they are queried. */
  columnsOf(input: Input, relation: string, names?: readonly string[]): LazyColumn[] {
    const described = this.duck.execute(`DESCRIBE ${relation}`);
    checkColumnCount(input.name, described.length);
    const distinct = distinctNames(names ?? described.map(([name]) => String(name)));
    const zoned = distinct.filter((_, index) => described[index]![1] === zonedTimestamp);
    if (zoned.length > 0) this.note(input, 'read-as', `times in ${listNames(zoned)} are shown in UTC.`);
    return described.map(([, stored], index) => {
      const type = queriedType(String(stored));
      return { name: distinct[index]!, type, select: (value) => castTo(type, String(stored), value) };
    });
  }

  /** Shows a table in the store, which holds all its rows, under the user's name for it. */
  addStored(name: string, stored: string, columns: readonly LazyColumn[]): StoredTable {
    const rowCount = this.duck.countRows(stored);
    this.duck.execute(`CREATE VIEW ${quoteName(name)} AS ${selectAll(columns, stored)}`);
    if (rowCount > limits.sampleRows) {
      let sample: string | undefined;
      this.samples.set(name, () =>
        selectAll(columns, (sample ??= this.copyRuns(`${storeSchema}.${stored}`, rowCount))),
      );
    }
    return describeTable(name, columns, rowCount);
  }

  addLazy(table: LazyTable): StoredTable {
    if (this.duck.countRows(table.sample) === table.rowCount)
      return this.addStored(table.name, table.sample, table.columns);
    this.lazy.add(table);
    this.samples.set(table.name, () => selectAll(table.columns, table.sample));
    return describeTable(table.name, table.columns, table.rowCount);
  }

  /** Copies a table's sample into the store. */
  copyRuns(table: string, rowCount: number): string {
    const runs = sampleRuns(rowCount).map(
      ([from, to]) => `SELECT * FROM ${table} WHERE rowid >= ${from} AND rowid < ${to}`,
    );
    const copy = this.duck.newName();
    this.duck.execute(`CREATE TABLE ${storeSchema}.${copy} AS ${runs.join(' UNION ALL ')}`);
    return copy;
  }
}

export function describeTable(name: string, columns: readonly LazyColumn[], rowCount?: number): StoredTable {
  const described = columns.map((column) => duckColumn(column.name, column.type));
  return { name, kind: 'table', columns: described, primaryKey: [], foreignKeys: [], rowCount };
}

export function plainColumn(name: string, type: string): LazyColumn {
  return { name, type, select: (stored) => stored };
}
