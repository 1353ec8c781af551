/**
 * Tables that stay in their files until a query needs them, and are then loaded by column under a memory budget.
 * Each is a view that joins its loaded columns by position. A column that is not loaded raises an error that names it,
 * so no query can mistake it for NULL, and one whose columns are not known beforehand finds them as it runs.
 */
import type { ColumnId } from '../../engine/catalog/catalog.ts';
import { QueryError } from '../../engine/ports.ts';
import type { Progress } from '../engine.ts';
import { quoteName } from '../sql-text.ts';
import { storeSchema, type Duck } from './connection.ts';

export interface LazyColumn {
  readonly name: string;
  readonly type: string;
  /** The value in SQL, given the stored one. */
  select(stored: string): string;
}

export interface LazyTable {
  readonly name: string;
  readonly rowCount: number;
  readonly columns: readonly LazyColumn[];
  /** A table in the store that holds every column of some rows. */
  readonly sample: string;
  /** False where reading one column costs as much as reading all. */
  readonly byColumn: boolean;
  /** Whether a text column will be stored as codes for its few values. */
  isCoded?(column: number): boolean;
  /** Creates `target` in the store with these columns, yielding the share done after each batch. */
  load(target: string, columns: readonly number[]): AsyncIterable<number>;
}

interface Load {
  readonly table: LazyTable;
  readonly columns: readonly number[];
  readonly stored: string;
  readonly bytes: number;
}

type Wanted = Omit<Load, 'stored'>;

const coldMark = 'column not loaded';
const bytesInCode = 2;
/** These take four bytes at most. */
const narrowTypes = /^(BOOLEAN|DATE|FLOAT|U?(TINYINT|SMALLINT|INTEGER))$/;

function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / 2 ** 20).toLocaleString('en')} MB`;
}

function source(stored: string, columns: readonly number[]): string {
  return `${storeSchema}.${stored} AS ${stored}(${columns.map((index) => `c${index}`).join(', ')})`;
}

/** Every column of a stored table, as the user knows them. */
export function selectAll(columns: readonly LazyColumn[], stored: string): string {
  const values = columns.map((column, index) => `${column.select(`c${index}`)} AS ${quoteName(column.name)}`);
  return `SELECT ${values.join(', ')} FROM ${source(stored, [...columns.keys()])}`;
}

export class LazyTables {
  readonly #duck: Duck;
  readonly #budgetBytes: number;
  readonly #report: (progress: Progress) => void;
  readonly #tables: LazyTable[] = [];
  readonly #viewKeys = new Map<LazyTable, string>();
  /** The least recently used comes first. */
  #loads: Load[] = [];

  constructor(duck: Duck, budgetBytes: number, report: (progress: Progress) => void) {
    this.#duck = duck;
    this.#budgetBytes = budgetBytes;
    this.#report = report;
  }

  add(table: LazyTable): void {
    this.#tables.push(table);
    this.#expose(table, []);
  }

  has(name: string): boolean {
    return this.#tables.some((table) => table.name === name);
  }

  /** The column that an error from a query says is not loaded. */
  missingIn(message: string): ColumnId | undefined {
    const match = new RegExp(`^[\\w ]*:? ?${coldMark} (\\d+) (\\d+)$`).exec(message);
    const table = match && this.#tables[Number(match[1])];
    const column = table?.columns[Number(match?.[2])];
    return table && column ? { table: table.name, column: column.name } : undefined;
  }

  /** Loads these columns, and leaves only them in the views, since a query scans every table in a positional join. */
  async provide(reads: readonly ColumnId[], signal: AbortSignal): Promise<void> {
    const needed = new Set<Load>();
    const wanted: Wanted[] = [];
    for (const table of this.#tables) {
      const names = new Set(reads.filter((read) => read.table === table.name).map((read) => read.column));
      const indexes = [...table.columns.keys()].filter((index) => names.has(table.columns[index]!.name));
      for (const index of table.byColumn ? indexes : indexes.slice(0, 1)) {
        const load = this.#loads.find((held) => held.table === table && held.columns.includes(index));
        const columns = table.byColumn ? [index] : [...table.columns.keys()];
        if (load) needed.add(load);
        else wanted.push({ table, columns, bytes: this.#estimate(table, columns) });
      }
    }
    this.#makeRoom([...needed], wanted);
    try {
      for (const [index, want] of wanted.entries()) {
        const { table, columns } = want;
        const label = `Loading ${table.byColumn ? `${table.columns[columns[0]!]!.name} of ` : ''}${table.name}`;
        const report = (share: number): void =>
          this.#report({ label, share: Math.min((index + share) / wanted.length, 0.99) });
        needed.add(await this.#load(want, report, signal));
      }
    } finally {
      if (wanted.length > 0) this.#report({ label: 'Loaded', share: 1 });
    }
    for (const table of this.#tables) {
      const loads = [...needed].filter((load) => load.table === table);
      this.#expose(table, loads);
    }
  }

  #estimate(table: LazyTable, columns: readonly number[]): number {
    const widthOf = (index: number): number => {
      if (table.isCoded?.(index)) return bytesInCode;
      const { type } = table.columns[index]!;
      if (!/VARCHAR|BLOB|[(\]]/.test(type.replace(/^DECIMAL.*/, ''))) return narrowTypes.test(type) ? 4 : 8;
      const length = `avg(coalesce(strlen(CAST(#${index + 1} AS VARCHAR)), 0))`;
      return 4 + Number(this.#duck.execute(`SELECT ${length} FROM ${storeSchema}.${table.sample}`)[0]?.[0]);
    };
    return table.rowCount * columns.reduce((sum, index) => sum + widthOf(index), 0);
  }

  #makeRoom(needed: readonly Load[], wanted: readonly Wanted[]): void {
    const total = (loads: readonly Wanted[]): number => loads.reduce((sum, load) => sum + load.bytes, 0);
    const bytes = total(needed) + total(wanted);
    if (bytes > this.#budgetBytes) {
      const sizes = `about ${megabytes(bytes)} of columns, and the limit is ${megabytes(this.#budgetBytes)}`;
      throw new QueryError('failed', `This needs ${sizes}. Ask for fewer columns, or open part of the data.`);
    }
    const others = this.#loads.filter((load) => !needed.includes(load));
    while (bytes + total(others) > this.#budgetBytes) {
      const oldest = others.shift()!;
      this.#expose(oldest.table, []);
      this.#duck.execute(`DROP TABLE ${storeSchema}.${oldest.stored}`);
    }
    this.#loads = [...others, ...needed];
  }

  async #load(want: Wanted, report: (share: number) => void, signal: AbortSignal): Promise<Load> {
    const load = { ...want, stored: this.#duck.newName() };
    try {
      report(0);
      for await (const share of want.table.load(load.stored, want.columns)) {
        if (signal.aborted) throw new QueryError('cancelled', 'The query was cancelled.');
        report(share);
      }
      // Columns of unequal length would be joined without complaint.
      const rows = this.#duck.execute(`SELECT count(*) FROM ${storeSchema}.${load.stored}`)[0]?.[0];
      if (rows !== want.table.rowCount) {
        throw new Error(
          `The file of ${want.table.name} is damaged: ${rows} of ${want.table.rowCount} rows were read.`,
        );
      }
    } catch (error) {
      this.#duck.execute(`DROP TABLE IF EXISTS ${storeSchema}.${load.stored}`);
      throw error;
    }
    this.#loads.push(load);
    return load;
  }

  #expose(table: LazyTable, loads: readonly Load[]): void {
    const key = loads
      .map((load) => load.stored)
      .sort()
      .join();
    if (this.#viewKeys.get(table) === key) return;
    const loaded = new Set(loads.flatMap((load) => load.columns));
    const values = table.columns.map((column, index) => {
      const cold = `error('${coldMark} ${this.#tables.indexOf(table)} ${index}')`;
      const value = loaded.has(index)
        ? column.select(`c${index}`)
        : `CAST(CAST(${cold} AS VARCHAR) AS ${column.type})`;
      return `${value} AS ${quoteName(column.name)}`;
    });
    const sources = loads.map((load) => source(load.stored, load.columns));
    const from = sources.join(' POSITIONAL JOIN ') || `range(${table.rowCount})`;
    this.#duck.execute(
      `CREATE OR REPLACE VIEW ${quoteName(table.name)} AS SELECT ${values.join(', ')} FROM ${from}`,
    );
    this.#viewKeys.set(table, key);
  }
}
