/** The bare engines, with nothing of AskTab around them. Each reads the file in the page's input. */
import { browserPlatform } from '../../../src/databases/browser-platform.ts';
import { openFiles } from '../../../src/databases/browser.ts';

export interface Timed {
  readonly ms: number;
  /** Of `ms`, the time to fetch and start the engine. */
  readonly startMs: number;
  /** The last column of the result. */
  readonly values: readonly number[];
}

/** The package's own types are missing from it. */
interface BuiltInParquet {
  registerFile(name: string, bytes: Uint8Array): void;
  connect(): {
    query(sql: string): {
      rowCount(): bigint;
      columnCount(): bigint;
      getValue(column: number, row: number): unknown;
    };
  };
}

function chosenFile(): File {
  return document.querySelector('input')!.files![0]!;
}

/** The file is read while the engine starts. */
async function timed<Engine>(
  start: () => Promise<Engine>,
  run: (engine: Engine, bytes: Uint8Array) => unknown[],
): Promise<Timed> {
  const began = performance.now();
  const reading = chosenFile().arrayBuffer();
  const engine = await start();
  const startMs = performance.now() - began;
  const values = run(engine, new Uint8Array(await reading)).map(Number);
  return { ms: performance.now() - began, startMs, values };
}

async function startBuiltInParquet(): Promise<BuiltInParquet> {
  const { DuckDB } = (await import('@hpcc-js/wasm/duckdb')) as unknown as {
    DuckDB: { load(): Promise<BuiltInParquet> };
  };
  return DuckDB.load();
}

function queryParquet(duck: BuiltInParquet, sql: string): unknown[] {
  const result = duck.connect().query(sql.replace('FROM sales', "FROM 'sales.parquet'"));
  const last = Number(result.columnCount()) - 1;
  return Array.from({ length: Number(result.rowCount()) }, (_, row) => result.getValue(last, row));
}

const baselines = {
  parquet: (sql: string) =>
    timed(startBuiltInParquet, (duck, bytes) => {
      duck.registerFile('sales.parquet', bytes);
      return queryParquet(duck, sql);
    }),

  /** The SQL alone, once the file is open. */
  async openedParquet(sql: string): Promise<Timed> {
    const duck = await startBuiltInParquet();
    duck.registerFile('sales.parquet', new Uint8Array(await chosenFile().arrayBuffer()));
    queryParquet(duck, 'SELECT count(*) FROM sales');
    const began = performance.now();
    const values = queryParquet(duck, sql).map(Number);
    return { ms: performance.now() - began, startMs: 0, values };
  },

  csv: (sql: string) =>
    timed(
      async () => {
        const duck = await browserPlatform.loadDuckDb();
        duck.open({});
        return duck;
      },
      (duck, bytes) => {
        duck.registerFileBuffer('sales.csv', bytes);
        const connection = duck.connect();
        connection.query("CREATE TABLE sales AS FROM read_csv('sales.csv')");
        const result = connection.query(sql);
        return [...result.getChildAt(result.numCols - 1)!];
      },
    ),

  sqlite: (sql: string) =>
    timed(
      () => browserPlatform.loadSqlite({}),
      (sqlite, bytes) => new sqlite.Database(bytes).exec(sql)[0]!.values.map((row) => row.at(-1)),
    ),

  /** Each SELECT on our own `Database`, in every round. The first round loads the columns. */
  async ownEngine(selects: readonly string[], rounds: number): Promise<Timed[][]> {
    const database = await openFiles([chosenFile()]);
    const times: Timed[][] = [];
    for (let round = 0; round < rounds; round++) {
      times.push([]);
      for (const sql of selects) {
        const { columns, name: table } = (await database.describe()).tables[0]!;
        const reads = columns
          .filter(({ name }) => new RegExp(`\\b${name}\\b`).test(sql))
          .map(({ name }) => ({ table, column: name }));
        const began = performance.now();
        const { rows } = await database.query({ sql, params: [], reads }, { deadlineMs: 600_000 });
        times[round]!.push({
          ms: performance.now() - began,
          startMs: 0,
          values: rows.map((row) => Number(row.at(-1))),
        });
      }
    }
    return times;
  },
};

declare global {
  var baseline: typeof baselines;
}

globalThis.baseline = baselines;
