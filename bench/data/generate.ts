/** Makes the benchmark's files, once each. */
import { appendFileSync, existsSync, mkdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import * as arrow from '@uwdata/flechette';
import { parquetMetadata, type RowGroup } from 'hyparquet';
import { ByteWriter } from 'hyparquet-writer';
import { writeMetadata } from 'hyparquet-writer/src/metadata.js';
import { Compression, Table, writeParquet, WriterPropertiesBuilder } from 'parquet-wasm';
import initSqlJs from 'sql.js';
import { draw, regions, sale, type Sale } from './sales.ts';

export const cacheFolder = '.cache/bench';
const rowsInGroup = 1_000_000;

type Append = (bytes: Uint8Array | string) => void;

async function cached(name: string, write: (append: Append) => Promise<void> | void): Promise<string> {
  const path = `${cacheFolder}/${name}`;
  if (existsSync(path)) return path;
  console.error(`Making ${path}`);
  mkdirSync(dirname(path), { recursive: true });
  rmSync(`${path}.part`, { force: true });
  await write((bytes) => appendFileSync(`${path}.part`, bytes));
  renameSync(`${path}.part`, path);
  return path;
}

export function megabytesOf(path: string): number {
  return Math.round(statSync(path).size / 1e6);
}

/** Dictionaries only make the writing quicker: Parquet stores these strings so in any case. */
const arrowTypes: Record<keyof Sale, arrow.DataType> = {
  id: arrow.int64(),
  order_date: arrow.dateDay(),
  customer_id: arrow.int32(),
  region: arrow.dictionary(arrow.utf8()),
  product: arrow.dictionary(arrow.utf8()),
  status: arrow.dictionary(arrow.utf8()),
  quantity: arrow.int32(),
  amount: arrow.float64(),
};

/** A whole Parquet file of one row group. */
function encodeGroup(firstRow: number, rows: number, columns: number): Uint8Array {
  const sales = Array.from({ length: rows }, (_, index) => sale(firstRow + index));
  const named = Object.entries(arrowTypes).map(([name, type]) => {
    return [
      name,
      arrow.columnFromArray(
        sales.map((each) => each[name as keyof Sale]),
        type,
      ),
    ] as const;
  });
  for (let column = named.length; column < columns; column++) {
    const values = Int32Array.from({ length: rows }, (_, index) => draw(firstRow + index, column, 50));
    named.push([`sensor_${column}`, arrow.columnFromArray(values)]);
  }
  const stream = arrow.tableToIPC(arrow.tableFromColumns(Object.fromEntries(named)), { format: 'stream' })!;
  const properties = new WriterPropertiesBuilder().setCompression(Compression.SNAPPY).build();
  return writeParquet(Table.fromIPCStream(stream), properties);
}

function moved(group: RowGroup, distance: bigint): RowGroup {
  const columns = group.columns.map(({ meta_data: chunk }) => ({
    file_offset: 0n,
    meta_data: chunk && {
      ...chunk,
      size_statistics: undefined,
      data_page_offset: chunk.data_page_offset + distance,
      dictionary_page_offset: chunk.dictionary_page_offset && chunk.dictionary_page_offset + distance,
    },
  }));
  return { num_rows: group.num_rows, total_byte_size: group.total_byte_size, columns };
}

/** With `repeated`, every row group is a copy of the first, which is far quicker to make and no quicker to read. */
export function parquetFile(rows: number, columns = 8, repeated = false): Promise<string> {
  return cached(`${rows}x${columns}/sales.parquet`, (append) => {
    const groups: RowGroup[] = [];
    let offset = 0n;
    let file: Uint8Array | undefined;
    for (let done = 0; done < rows; done += rowsInGroup) {
      const count = Math.min(rowsInGroup, rows - done);
      if (!file || !repeated || count < rowsInGroup) file = encodeGroup(done, count, columns);
      groups.push(moved(parquetMetadata(file.buffer as ArrayBuffer).row_groups[0]!, offset));
      append(file);
      offset += BigInt(file.length);
    }
    const writer = new ByteWriter();
    writeMetadata(writer, {
      ...parquetMetadata(file!.buffer as ArrayBuffer),
      num_rows: BigInt(rows),
      row_groups: groups,
      key_value_metadata: undefined,
    });
    append(new Uint8Array(writer.getBuffer()));
    append('PAR1');
  });
}

function asText(row: number): (string | number)[] {
  const { id, order_date, customer_id, region, product, status, quantity, amount } = sale(row);
  return [
    id,
    new Date(order_date).toISOString().slice(0, 10),
    customer_id,
    region,
    product,
    status,
    quantity,
    amount,
  ];
}

export function csvFile(bytes: number): Promise<string> {
  return cached(`${bytes}/sales.csv`, (append) => {
    append(`${Object.keys(arrowTypes).join(',')}\n`);
    for (let written = 0, row = 0; written < bytes;) {
      const lines = Array.from({ length: 2_000 }, () => `${asText(row++).join(',')}\n`).join('');
      append(lines);
      written += lines.length;
    }
  });
}

export function twoRowFile(): Promise<string> {
  return cached('2/sales.csv', (append) => append('region,amount\nEast,10\nWest,32\n'));
}

const salesTable = `sales (id INTEGER PRIMARY KEY, order_date DATE, customer_id INTEGER, region TEXT, product TEXT,
  status TEXT, quantity INTEGER, amount REAL, remark TEXT)`;
const bytesInSqliteRow = 150;

async function sqliteFile(name: string, fill: (database: initSqlJs.Database) => void): Promise<string> {
  return cached(name, async (append) => {
    const database = new (await initSqlJs()).Database();
    database.run('PRAGMA journal_mode = OFF; BEGIN');
    fill(database);
    database.run('COMMIT');
    append(database.export());
    database.close();
  });
}

function fillSales(database: initSqlJs.Database, rows: number): void {
  database.run(`CREATE TABLE ${salesTable}`);
  const insert = database.prepare("INSERT INTO sales VALUES (?, ?, ?, ?, ?, ?, ?, ?, printf('%.88c', '.'))");
  const distinct = Math.min(rows, 100_000);
  for (let row = 0; row < distinct; row++) insert.run(asText(row));
  const others = 'order_date, customer_id, region, product, status, quantity, amount, remark';
  for (let done = distinct; done < rows; done += distinct) {
    database.run(
      `INSERT INTO sales SELECT NULL, ${others} FROM sales LIMIT ${Math.min(distinct, rows - done)}`,
    );
  }
}

export function largeSqliteFile(bytes: number): Promise<string> {
  return sqliteFile(`${bytes}/shop.sqlite`, (database) =>
    fillSales(database, Math.round(bytes / bytesInSqliteRow)),
  );
}

/** The sales, and other tables of 200 rows that each point at an earlier one. */
export function manyTablesFile(tables: number): Promise<string> {
  return sqliteFile(`${tables}-tables/shop.sqlite`, (database) => {
    fillSales(database, 2_000);
    for (let table = 1; table < tables; table++) {
      const parent = table === 1 ? 'sales' : `log_${table >> 1}`;
      database.run(`CREATE TABLE log_${table} (id INTEGER PRIMARY KEY, parent_id INTEGER REFERENCES ${parent},
        label_${table} TEXT, logged_on DATE, level_${table} INTEGER, reading_${table} REAL)`);
      database.run(`INSERT INTO log_${table} SELECT id, 1 + (id * 7) % 200, 'note ' || (id % ${regions.length}),
        order_date, quantity, amount FROM sales LIMIT 200`);
    }
  });
}

/** The total amount of each region in a Parquet file of repeated row groups. */
export function repeatedTotals(rows: number): number[] {
  const cents = new Map<string, number>();
  for (let row = 0; row < Math.min(rows, rowsInGroup); row++) {
    const { region, amount } = sale(row);
    const copies = Math.ceil((rows - row) / rowsInGroup);
    cents.set(region, (cents.get(region) ?? 0) + copies * Math.round(amount * 100));
  }
  return [...cents.values()].map((total) => total / 100);
}
