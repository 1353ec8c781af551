/**
 * Tables that stay in their files until a query needs them, and are then loaded by column under a memory budget.
 * Each is a view that joins its loaded columns by position. A column that is not loaded raises an error that names it,
 * so no query can mistake it for NULL, and one whose columns are not known beforehand finds them as it runs.
 */
import type { ColumnId } from '../../engine/catalog/catalog.ts';
import { QueryError } from '../../engine/ports.ts';
import { takeTurns } from '../../engine/turns.ts';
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
  /** Whether a text column may be stored as an ENUM of its few values. */
  isCoded?(column: number): boolean;
  /** Creates `target` in the store with these columns, yielding the share done after each batch. */
  load(target: string, columns: readonly number[]): AsyncIterable<number>;
}

interface Load {
  readonly table: LazyTable;
  readonly columns: readonly number[];
  readonly stored: string;
  readonly bytes: number;
  /** What is left to do. A load that was started ahead of need, or cancelled, goes on from where it stopped. */
  steps: AsyncIterator<number> | undefined;
}

type Wanted = Omit<Load, 'stored' | 'steps'>;

const coldMark = 'column not loaded';
const bytesInCode = 2;
/** A browser makes each pause last 4 ms. */
const msBetweenPauses = 20;
const shareForGuesses = 0.5;
/** These take four bytes at most. */
const narrowTypes = /^(BOOLEAN|DATE|FLOAT|U?(TINYINT|SMALLINT|INTEGER))$/;

function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / 2 ** 20).toLocaleString('en')} MB`;
}

function bytesOf(loads: readonly Wanted[]): number {
  return loads.reduce((sum, load) => sum + load.bytes, 0);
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
  #provided: readonly Load[] = [];
  #expected: readonly ColumnId[] = [];
  #ahead: Promise<void> | undefined;
  /** A query waits for the step of a load that is under way, and the next such step for the query. */
  readonly #inTurn = takeTurns();

  constructor(duck: Duck, budgetBytes: number, report: (progress: Progress) => void) {
    this.#duck = duck;
    this.#budgetBytes = budgetBytes;
    this.#report = report;
  }

  add(table: LazyTable): void {
    this.#tables.push(table);
    this.#expose(table, [], false);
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

  /** Loads these columns. `show` then puts them in the views. */
  provide(reads: readonly ColumnId[], signal: AbortSignal): Promise<void> {
    return this.#inTurn(async () => {
      this.#provided = [];
      const needed = await this.#makeRoom(this.#loadsFor(reads));
      const unfinished = needed.filter(({ steps }) => steps);
      try {
        for (const [index, load] of unfinished.entries()) {
          const { table, columns } = load;
          const label = `Loading ${table.byColumn ? `${table.columns[columns[0]!]!.name} of ` : ''}${table.name}`;
          for (let share = 0; load.steps; share = await this.#step(load)) {
            if (signal.aborted) throw new QueryError('cancelled', 'The query was cancelled.');
            this.#report({ label, share: Math.min((index + share) / unfinished.length, 0.99) });
          }
        }
      } finally {
        if (unfinished.length > 0) this.#report({ label: 'Loaded', share: 1 });
      }
      this.#provided = needed;
    });
  }

  get providesCategories(): boolean {
    return this.#provided.some(({ table, columns }) => table.isCoded?.(columns[0]!));
  }

  /** Leaves only the provided columns in the views, since a query scans every table in a positional join. */
  show({ keepEnums }: { readonly keepEnums: boolean }): void {
    for (const table of this.#tables) {
      const loads = this.#provided.filter((load) => load.table === table);
      this.#expose(table, loads, keepEnums);
    }
  }

  /** Loads these columns while no query runs, in place of any that were expected before. Resolves once it rests. */
  expect(reads: readonly ColumnId[]): Promise<void> {
    this.#expected = reads;
    return (this.#ahead ??= this.#workAhead());
  }

  async #workAhead(): Promise<void> {
    try {
      let pausedAt = -Infinity;
      do {
        if (performance.now() - pausedAt < msBetweenPauses) continue;
        // The pause lets a query arrive.
        await new Promise((resolve) => setTimeout(resolve));
        pausedAt = performance.now();
      } while (await this.#inTurn(() => this.#stepAhead()));
    } catch {
      // The query that needs the column will meet the same fault, and report it.
    } finally {
      this.#ahead = undefined;
    }
  }

  /** A guess is not worth dropping a column for, nor more than a part of the budget. */
  async #stepAhead(): Promise<boolean> {
    const room = this.#budgetBytes * shareForGuesses - bytesOf(this.#loads);
    const next = this.#loadsFor(this.#expected).find((load) =>
      'stored' in load ? load.steps : load.bytes <= room,
    );
    if (next) await this.#step(this.#start(next));
    return next !== undefined;
  }

  #loadsFor(reads: readonly ColumnId[]): (Load | Wanted)[] {
    return this.#tables.flatMap((table) => {
      const names = new Set(reads.filter((read) => read.table === table.name).map((read) => read.column));
      const indexes = [...table.columns.keys()].filter((index) => names.has(table.columns[index]!.name));
      return (table.byColumn ? indexes : indexes.slice(0, 1)).map((index) => {
        const load = this.#loads.find((held) => held.table === table && held.columns.includes(index));
        const columns = table.byColumn ? [index] : [...table.columns.keys()];
        return load ?? { table, columns, bytes: this.#estimate(table, columns) };
      });
    });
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

  async #makeRoom(wanted: readonly (Load | Wanted)[]): Promise<Load[]> {
    const bytes = bytesOf(wanted);
    if (bytes > this.#budgetBytes) {
      const sizes = `about ${megabytes(bytes)} of columns, and the limit is ${megabytes(this.#budgetBytes)}`;
      throw new QueryError('failed', `This needs ${sizes}. Ask for fewer columns, or open part of the data.`);
    }
    const others = this.#loads.filter((load) => !wanted.includes(load));
    while (bytes + bytesOf(others) > this.#budgetBytes) await this.#drop(others.shift()!);
    const needed = wanted.map((want) => this.#start(want));
    this.#loads = [...others, ...needed];
    return needed;
  }

  #start(want: Load | Wanted): Load {
    if ('stored' in want) return want;
    const stored = this.#duck.newName();
    const load = { ...want, stored, steps: want.table.load(stored, want.columns)[Symbol.asyncIterator]() };
    this.#loads.push(load);
    return load;
  }

  /** Gives the share done. */
  async #step(load: Load): Promise<number> {
    const { name, rowCount } = load.table;
    try {
      const step = await load.steps!.next();
      if (!step.done) return step.value;
      load.steps = undefined;
      // Columns of unequal length would be joined without complaint.
      const rows = this.#duck.countRows(load.stored);
      if (rows !== rowCount)
        throw new Error(`The file of ${name} is damaged: ${rows} of ${rowCount} rows were read.`);
      return 1;
    } catch (error) {
      await this.#drop(load);
      throw error;
    }
  }

  async #drop(load: Load): Promise<void> {
    this.#loads = this.#loads.filter((other) => other !== load);
    await load.steps?.return?.();
    this.#duck.drop(load.stored);
  }

  #expose(table: LazyTable, loads: readonly Load[], keepEnums: boolean): void {
    const key = [keepEnums, ...loads.map((load) => load.stored).sort()].join();
    if (this.#viewKeys.get(table) === key) return;
    const loaded = new Set(loads.flatMap((load) => load.columns));
    const values = table.columns.map((column, index) => {
      const cold = `error('${coldMark} ${this.#tables.indexOf(table)} ${index}')`;
      const isText = !keepEnums && loaded.has(index) && table.isCoded?.(index);
      const value = loaded.has(index)
        ? column.select(isText ? `CAST(c${index} AS VARCHAR)` : `c${index}`)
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
