/** The same three generated tables as a SQLite file, as CSV files and as Parquet files. */
import { csvFormat } from 'd3-dsv';
import { randomInt, randomLcg } from 'd3-random';
import { parquetWriteBuffer } from 'hyparquet-writer';
import initSqlJs from 'sql.js';
import { textFile } from './page.ts';

const between = randomInt.source(randomLcg(7));
const upTo = (end: number): number => between(end)();
const day = (after: number): string => new Date(Date.UTC(2022, 0, 1 + after)).toISOString().slice(0, 10);

const orders = Array.from({ length: 900 }, (_, at) => {
  const [placed, customer] = [Math.floor((at * 730) / 900), upTo(12 + Math.floor(at / 6))];
  const isCancelled = upTo(6) === 0;
  return {
    order_id: at + 1,
    customer: `Buyer ${customer + 1}`,
    country: ['Germany', 'France', 'Spain'][customer % 3],
    status: isCancelled ? 'cancelled' : 'delivered',
    order_date: day(placed),
    shipped_date: isCancelled ? null : day(placed + upTo(19)),
  };
});
const lines = orders.flatMap(({ order_id }) =>
  ['album', 'single', 'poster']
    .slice(upTo(3))
    .map((product) => ({ order_id, product, amount: 5.25 + upTo(80) / 2 })),
);
const tracks = Array.from({ length: 60 }, (_, at) => ({
  track_id: at + 1,
  name: `Song ${at + 1}`,
  media_type: ['vinyl', 'cassette', 'download'][at % 3],
  genre: ['Rock', 'Jazz'][at % 2],
  milliseconds: 120_000 + upTo(3000) * 100 + at,
}));
const tables = Object.entries<Record<string, unknown>[]>({ orders, order_lines: lines, tracks });

export const database = new (await initSqlJs()).Database();
database.run(`
  CREATE TABLE orders (order_id INTEGER PRIMARY KEY, customer TEXT, country TEXT, status TEXT, order_date DATE, shipped_date DATE);
  CREATE TABLE order_lines (order_id INTEGER REFERENCES orders, product TEXT, amount REAL);
  CREATE TABLE tracks (track_id INTEGER PRIMARY KEY, name TEXT, media_type TEXT, genre TEXT, milliseconds INTEGER);`);
for (const [name, rows] of tables)
  for (const cells of rows.map(Object.values))
    database.run(`INSERT INTO ${name} VALUES (${cells.map(() => '?').join()})`, cells);

function parquet(rows: Record<string, unknown>[]): ArrayBuffer {
  const columnData = Object.keys(rows[0]).map((name) => ({
    name,
    data: rows.map(({ [name]: cell }) => (cell && name.endsWith('_date') ? new Date(String(cell)) : cell)),
  }));
  return parquetWriteBuffer({ columnData });
}

const binaryFile = (name: string, bytes: Uint8Array) => ({
  ...textFile(name, ''),
  buffer: Buffer.from(bytes),
});

export const files = {
  SQLite: [binaryFile('records.sqlite', database.export())],
  CSV: tables.map(([name, rows]) => textFile(`${name}.csv`, csvFormat(rows))),
  Parquet: tables.map(([name, rows]) => binaryFile(`${name}.parquet`, new Uint8Array(parquet(rows)))),
};
