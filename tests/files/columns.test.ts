/** Tables that are larger than a sample, and so are loaded by column as queries need them. */
import { columnFromArray, utf8 } from '@uwdata/flechette';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { holdCategories, mostCategories } from '../../src/databases/duckdb/categories.ts';
import { Duck, storeSchema } from '../../src/databases/duckdb/connection.ts';
import { LazyTables } from '../../src/databases/duckdb/lazy-tables.ts';
import { warmUp } from '../../src/databases/duckdb/warm-up.ts';
import { plainColumn } from '../../src/databases/duckdb/workspace.ts';
import { nodePlatform } from '../../src/databases/node-platform.ts';
import { openDataset } from '../../src/engine/open.ts';
import { createContext } from '../../src/engine/context.ts';
import { link } from '../../src/engine/link/link.ts';
import { limits } from '../../src/engine/limits.ts';
import { likelyColumns } from '../../src/session/expected-columns.ts';
import { open, rowsOf, sqliteBytes } from './read.ts';

const group = 70_000;
const count = 3 * group;
const cities = ['Köln', '', null, "O'Fallon", 'Cork'];
const values = {
  n: (row) => row,
  // Each row group has its own dictionary, and the second has no value at all.
  city: (row) =>
    row === count - 1 ? 'Zzyzx' : Math.floor(row / group) === 1 ? null : cities[row % (row < group ? 5 : 4)],
  // The sample sees only repeats.
  code: (row) => (row < 4_000 || row >= group ? 'same' : `c${row}`),
};

let database;
const loaded: string[] = [];

beforeAll(async () => {
  const columnData = Object.entries(values).map(([name, at]) => ({
    name,
    type: name === 'n' ? 'INT32' : 'STRING',
    data: Array.from({ length: count }, (_, row) => at(row)),
  }));
  const bytes = new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize: group }));
  const onProgress = ({ label }) =>
    label.startsWith('Loading') && !loaded.includes(label) && loaded.push(label);
  database = await open({ 't.parquet': bytes }, { onProgress });
});
afterAll(() => database.close());

test('the schema, a count, a profile and a preview load no column', async () => {
  const [table] = (await openDataset(database)).catalog.tables;
  expect(table.rowCount).toBe(count);
  expect(table.columns.map(({ profile }) => profile.sampled)).toEqual([true, true, true]);
  expect(await rowsOf(database, 'SELECT count(*) FROM t')).toEqual([[count]]);
  expect(await rowsOf(database, 'SELECT * FROM t LIMIT 2')).toEqual([
    [0, 'Köln', 'same'],
    [1, '', 'same'],
  ]);
  const [[sampled]] = await rowsOf(database, 'SELECT count(city IS NULL) FROM t', { sample: true });
  expect(sampled).toBeCloseTo(limits.sampleRows, -2);
  expect(loaded).toEqual([]);
});

test('a query loads only what it reads', async () => {
  expect(await rowsOf(database, 'SELECT max(n) FROM t')).toEqual([[count - 1]]);
  expect(loaded).toEqual(['Loading n of t']);
});

test('every value stays in its row', async () => {
  const rows = await rowsOf(database, 'SELECT n, city, code FROM t', { rowCap: count });
  expect(rows.length).toBe(count);
  expect(
    rows.find(([n, city, code], row) => n !== row || city !== values.city(row) || code !== values.code(row)),
  ).toBeUndefined();
});

test('categories compare, sort and group as text', async () => {
  const sql =
    "SELECT city, upper(city) FROM t WHERE city > 'D' AND city <> 'absent' GROUP BY 1 ORDER BY 1 DESC";
  expect(await rowsOf(database, sql)).toEqual([
    ['Zzyzx', 'ZZYZX'],
    ["O'Fallon", "O'FALLON"],
    ['Köln', 'KÖLN'],
  ]);
});

test.each([
  ['SELECT city, count(*) FROM t GROUP BY 1 ORDER BY 1 DESC'],
  ['SELECT min(city), max(city), count(DISTINCT city), median(city) FROM t WHERE city <> ?', 'absent'],
  ['SELECT DISTINCT city FROM t WHERE city IN (?, ?) OR city BETWEEN ? AND ? ORDER BY 1', 'no', '', 'D', 'P'],
  ['SELECT DISTINCT coalesce(city, ?), length(city), TRY_CAST(city AS DOUBLE) FROM t ORDER BY 1', 'none'],
  ['SELECT count(*) FROM t WHERE city < code AND NOT city = code AND city NOT LIKE ?', 'C%'],
  ['SELECT city FROM t UNION SELECT ? ORDER BY 1', 'Leeds'],
  ['SELECT lag(city, 1, ?) OVER (ORDER BY city) FROM (SELECT DISTINCT city FROM t) ORDER BY 1', 'first'],
  ['SELECT list(DISTINCT city ORDER BY city) FROM t'],
])('a plan gets the same rows from categories as from text: %s', async (sql, ...params) => {
  const reads = ['city', 'code'].map((column) => ({ table: 't', column }));
  const { rows } = await database.query({ sql, params });
  expect((await database.query({ sql, params, reads })).rows).toEqual(rows);
});

test('typed SQL is told that categories are text', async () => {
  expect(await rowsOf(database, 'SELECT DISTINCT typeof(city), city IS NULL FROM t WHERE n = 0')).toEqual([
    ['VARCHAR', false],
  ]);
});

test('a half-typed question names the columns to load', async () => {
  const { catalog } = await openDataset(database);
  const named = (text) => likelyColumns(text, catalog).map(({ column }) => column);
  expect(['how many co', 'how many cod', 'codes in Cork', 'cod and'].map(named)).toEqual([
    [],
    ['code'],
    ['city', 'code'],
    [],
  ]);
});

test.each([255, 256, mostCategories])('codes of %i values stay in their rows', async (size) => {
  const duck = new Duck(await nodePlatform.loadDuckDb());
  const words = [null, ...Array.from({ length: size }, (_, code) => String(code + 1))];
  const codes = Uint16Array.from({ length: 2 * words.length }, (_, row) => (row * 7_919) % words.length);
  holdCategories(duck, 'many', 'VARCHAR', codes, columnFromArray(words, utf8()));
  const rows = duck.execute(`SELECT CAST(c0 AS VARCHAR) FROM ${storeSchema}.many`);
  duck.close();
  expect(rows.length).toBe(codes.length);
  expect(rows.findIndex(([word], row) => word !== words[codes[row]])).toBe(-1);
});

test.each([
  ['SELECT count(*) FROM t a JOIN t b ON a.n = b.n + 1', count - 1],
  ['WITH c AS (SELECT n FROM t) SELECT (SELECT max(n) FROM c) - (SELECT min(n) FROM c)', count - 1],
  ['WITH c AS NOT MATERIALIZED (FROM t) SELECT count(*) FROM c WHERE n > (SELECT avg(n) FROM c)', count / 2],
  ['SELECT count(*) FROM t a WHERE n = (SELECT max(n) FROM t b WHERE b.city = a.city)', 5],
  ['SELECT n FROM t ORDER BY n DESC LIMIT 1 OFFSET 2', count - 3],
  [
    'WITH RECURSIVE r(k) AS (SELECT 0 UNION SELECT n + 1 FROM r JOIN t ON n = k AND n < 3) SELECT max(k) FROM r',
    3,
  ],
  ["SELECT Zzyzx FROM (PIVOT (SELECT city, n FROM t) ON city IN ('Zzyzx') USING max(n))", count - 1],
])('a held column can be scanned more than once: %s', async (sql, value) => {
  expect(await rowsOf(database, sql)).toEqual([[value]]);
});

test.each(['0', 'NULL', '-1'])('typed SQL that asks for the held column %s is refused', async (id) => {
  await expect(rowsOf(database, `SELECT * FROM asktab_held(${id})`)).rejects.toThrow(/no such column/);
});

test('categories whose dictionaries together outgrow 16 bits stay in their rows', async () => {
  const rowGroupSize = 70_000;
  const kindOf = (row) => {
    const place = row % rowGroupSize;
    return place < 4_000
      ? 'same'
      : place % 7 === 0
        ? null
        : `k${Math.floor(row / rowGroupSize)}-${place % 25_000}`;
  };
  const data = Array.from({ length: 4 * rowGroupSize }, (_, row) => kindOf(row));
  const bytes = parquetWriteBuffer({ columnData: [{ name: 'kind', type: 'STRING', data }], rowGroupSize });
  const many = await open({ 't.parquet': new Uint8Array(bytes) });
  const rows = await rowsOf(many, 'SELECT kind FROM t', { rowCap: data.length }).finally(many.close);
  expect(rows.length).toBe(data.length);
  expect(rows.findIndex(([kind], row) => kind !== data[row])).toBe(-1);
});

test('warming up leaves no table behind', async () => {
  await warmUp(nodePlatform, new AbortController().signal);
  const duck = new Duck(await nodePlatform.loadDuckDb());
  expect(duck.execute('SELECT table_name FROM information_schema.tables')).toEqual([]);
  duck.close();
});

test('a value that the sample lacks is looked up in the data', async () => {
  const { values: found } = await link('how many are in Zzyzx', createContext(await openDataset(database)));
  expect(found).toMatchObject([{ column: 'city', values: ['Zzyzx'] }]);
});

test('a large SQLite table joins a flat file', async () => {
  const both = await open({
    'shop.db': await sqliteBytes(`CREATE TABLE sales AS WITH RECURSIVE c(n) AS
      (SELECT 1 UNION ALL SELECT n + 1 FROM c LIMIT 12000) SELECT n, n % 2 AS parity FROM c`),
    'names.csv': 'parity,name\n0,even\n1,odd',
  });
  const sql = 'SELECT name, max(n) FROM sales JOIN names USING (parity) GROUP BY 1 ORDER BY 1';
  expect(await rowsOf(both, sql).finally(both.close)).toEqual([
    ['even', 12000],
    ['odd', 11999],
  ]);
});

test('under a budget the oldest column gives way, and too many at once are refused', async () => {
  const duck = new Duck(await nodePlatform.loadDuckDb());
  const loads: number[] = [];
  const lazy = new LazyTables(duck, 2 * 8 * 100, () => {});
  lazy.add({
    name: 't',
    rowCount: 100,
    columns: ['a', 'b', 'c'].map((name) => plainColumn(name, 'BIGINT')),
    sample: duck.createTable(['BIGINT', 'BIGINT', 'BIGINT']),
    byColumn: true,
    async *load(target, [column]) {
      loads.push(column);
      duck.execute(`CREATE TABLE ${storeSchema}.${target} AS FROM range(100)`);
      yield 1;
    },
  });
  const provide = (names, signal = new AbortController().signal) =>
    lazy.provide(
      [...names].map((column) => ({ table: 't', column })),
      signal,
    );

  for (const name of 'abacab') await provide(name);
  expect(loads).toEqual([0, 1, 2, 1]);
  await expect(provide('abc')).rejects.toThrow(/Ask for fewer columns/);
  await expect(provide('c', AbortSignal.abort())).rejects.toMatchObject({ kind: 'cancelled' });
  await provide('c');
  lazy.show({ keepEnums: false });
  expect(duck.execute('SELECT sum(c) FROM t')).toEqual([[4950]]);
  duck.close();
});

test('expected columns are loaded ahead, within half the budget, and a query goes on with one that is half done', async () => {
  const duck = new Duck(await nodePlatform.loadDuckDb());
  const steps: string[] = [];
  const lazy = new LazyTables(duck, 4 * 8 * 100, () => {});
  const reads = (names) => [...names].map((column) => ({ table: 't', column }));
  let query;
  lazy.add({
    name: 't',
    rowCount: 100,
    columns: [...'abc'].map((name) => plainColumn(name, 'BIGINT')),
    sample: duck.createTable(['BIGINT', 'BIGINT', 'BIGINT']),
    byColumn: true,
    async *load(target, [column]) {
      duck.createTable(['BIGINT'], target);
      for (const half of [1, 2]) {
        steps.push(`${'abc'[column]}${half}`);
        duck.execute(`INSERT INTO ${storeSchema}.${target} FROM range(50)`);
        query ??= lazy.provide(reads('ac'), new AbortController().signal);
        yield half / 2;
      }
    },
  });
  await lazy.expect(reads('ab'));
  await query;
  expect(steps).toEqual(['a1', 'a2', 'c1', 'c2']);
  lazy.show({ keepEnums: false });
  expect(duck.execute('SELECT sum(a + c) FROM t')).toEqual([[4900]]);
  duck.close();
});
