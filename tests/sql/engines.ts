// SQLite, DuckDB and, when ASKTAB_POSTGRES_URL is set, PostgreSQL, driven directly so that only the compiler is on trial.
import { createRequire } from 'node:module';
import pg from 'pg';
import initSqlJs from 'sql.js';
import type { Catalog } from '../../src/engine/catalog/catalog.ts';
import type { Scalar, ValueType } from '../../src/engine/sql/plan/schema.ts';

export interface Engine {
  dialect: 'sqlite' | 'duckdb' | 'postgres';
  run(sql: string, params?: readonly Scalar[]): Promise<Scalar[][]>;
  close(): Promise<void>;
}

export async function openSqlite(): Promise<Engine> {
  const database = new (await initSqlJs({ useOldExtensionFunctions: false })).Database();
  return {
    dialect: 'sqlite',
    run: async (sql, params = []) =>
      database.exec(sql, params.length > 0 ? params : undefined)[0]?.values ?? [],
    close: async () => database.close(),
  };
}

async function openDuckDb(): Promise<Engine> {
  const require = createRequire(import.meta.url);
  const duckdb = require('@duckdb/duckdb-wasm/dist/duckdb-node-blocking.cjs');
  const bundle = { mainModule: require.resolve('@duckdb/duckdb-wasm/dist/duckdb-eh.wasm'), mainWorker: '' };
  const database = await duckdb.createDuckDB(
    { mvp: bundle, eh: bundle },
    new duckdb.VoidLogger(),
    duckdb.NODE_RUNTIME,
  );
  await database.instantiate();
  database.open({ query: { castBigIntToDouble: true, castDecimalToDouble: true } });
  const connection = database.connect();
  connection.query('SET autoinstall_known_extensions = false; SET autoload_known_extensions = false');
  connection.query('SET enable_external_access = false');
  return {
    dialect: 'duckdb',
    async run(sql, params = []) {
      const statement = params.length > 0 ? connection.prepare(sql) : undefined;
      const table = statement ? statement.query(...params) : connection.query(sql);
      statement?.close();
      return Array.from({ length: table.numRows }, (_, row) =>
        Array.from({ length: table.numCols }, (_, index) => table.getChildAt(index).get(row)),
      );
    },
    close: async () => connection.close(),
  };
}

async function openPostgres(connectionString: string): Promise<Engine> {
  const { INT8, NUMERIC } = pg.types.builtins;
  const getTypeParser = (id) => (id === INT8 || id === NUMERIC ? Number : pg.types.getTypeParser(id));
  const client = new pg.Client({ connectionString, types: { getTypeParser } });
  await client.connect();
  // Tables made here are temporary, so test files do not meet and nothing is left behind.
  await client.query('SET search_path = pg_temp');
  return {
    dialect: 'postgres',
    run: async (text, values = []) =>
      (await client.query({ text, values: [...values], rowMode: 'array' })).rows,
    close: () => client.end(),
  };
}

export function openEngines(): Promise<Engine[]> {
  const url = process.env.ASKTAB_POSTGRES_URL;
  return Promise.all([openSqlite(), openDuckDb(), ...(url ? [openPostgres(url)] : [])]);
}

/** The first column is the primary key. */
export interface TestTable {
  name: string;
  columns: [name: string, type: ValueType][];
  rows: Scalar[][];
}

export const quoteName = (name: string) => `"${name.replaceAll('"', '""')}"`;
const declared = (type: ValueType) =>
  ({ integer: 'BIGINT', real: 'DOUBLE PRECISION' })[type] ?? type.toUpperCase();
const written = (value: Scalar) =>
  typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : String(value);

export async function createTables(engine: Engine, tables: TestTable[]) {
  for (const { name, columns, rows } of tables) {
    const definitions = columns.map(([column, type]) => `${quoteName(column)} ${declared(type)}`);
    await engine.run(`CREATE TABLE ${quoteName(name)} (${definitions.join(', ')})`);
    const tuples = rows.map((row) => `(${row.map(written).join(', ')})`);
    await engine.run(`INSERT INTO ${quoteName(name)} VALUES ${tuples.join(', ')}`);
  }
}

export function catalogOf(tables: TestTable[], joins: Catalog['joins'] = []): Catalog {
  return {
    tables: tables.map(({ name, columns }) => ({
      name,
      kind: 'table',
      primaryKey: [columns[0][0]],
      columns: columns.map(([column, type]) => ({
        name: column,
        type,
        declaredType: declared(type),
        nullable: true,
      })),
    })),
    joins,
    definitions: [],
  };
}

/** Rows in a form that all engines share: booleans as numbers, reals to nine digits, and sorted unless `ordered`. */
export function comparable(rows: readonly (readonly Scalar[])[], ordered = false) {
  const cell = (value: Scalar) =>
    typeof value === 'number' || typeof value === 'boolean'
      ? Number(Number(Number(value).toFixed(9)).toPrecision(9)) + 0
      : value;
  const cells = rows.map((row) => row.map(cell));
  return ordered ? cells : cells.toSorted((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1));
}
