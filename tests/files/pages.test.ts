/** A column that is read straight from its pages must be the one that parquet-wasm gives. */
import * as arrow from '@uwdata/flechette';
import fc from 'fast-check';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { snappyCompress } from 'hyparquet-writer/src/snappy.js';
import { Compression, Table, writeParquet, WriterPropertiesBuilder, WriterVersion } from 'parquet-wasm';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Duck, storeSchema } from '../../src/databases/duckdb/connection.ts';
import { nodePlatform } from '../../src/databases/node-platform.ts';
import { openPart, readBatches, readFirstRows } from '../../src/databases/parquet/batches.ts';
import { loadCategories } from '../../src/databases/parquet/categories.ts';
import { loadNumbers } from '../../src/databases/parquet/numbers.ts';
import { unSnappy } from '../../src/databases/parquet/snappy.ts';
import { seed } from './read.ts';

const exactly = { useBigInt: true, useBigIntTimestamp: true, useDecimalInt: true };
const days = fc.integer({ min: -100_000, max: 100_000 });
const kinds = [
  [arrow.int32(), fc.integer()],
  [arrow.uint32(), fc.nat({ max: 2 ** 32 - 1 })],
  [arrow.int64(), fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)],
  [arrow.uint64(), fc.bigInt(0n, 2n ** 64n - 1n)],
  [arrow.float32(), fc.float()],
  [arrow.float64(), fc.double()],
  [arrow.dateDay(), days.map((day) => day * 86_400_000)],
  [arrow.timestamp(arrow.TimeUnit.MILLISECOND), days.map((day) => day * 1e7)],
  [arrow.timestamp(arrow.TimeUnit.MICROSECOND, 'UTC'), days.map((day) => day * 1e7)],
  [arrow.timestamp(arrow.TimeUnit.NANOSECOND), days.map((day) => day * 1e7)],
  [arrow.decimal(9, 2), days.map(BigInt)],
  [arrow.decimal(18, 4), days.map(BigInt)],
  [arrow.utf8(), fc.string({ unit: 'grapheme', maxLength: 20 })],
];

let duck;
beforeAll(async () => {
  duck = new Duck(await nodePlatform.loadDuckDb());
});
afterAll(() => duck.close());

function written(
  type,
  values,
  { codec = 'SNAPPY', dictionaryBytes = 1e6, pageBytes = 1e6, groupRows = 1e6 } = {},
) {
  const table = arrow.tableFromColumns({ c: arrow.columnFromArray(values, type, exactly) });
  const properties = new WriterPropertiesBuilder()
    .setWriterVersion(WriterVersion.V1)
    .setCompression(Compression[codec])
    .setDictionaryPageSizeLimit(dictionaryBytes)
    .setDataPageSizeLimit(pageBytes)
    .setWriteBatchSize(101)
    .setMaxRowGroupSize(groupRows);
  return writeParquet(Table.fromIPCStream(arrow.tableToIPC(table, { format: 'stream' })), properties.build());
}

async function partOf(bytes) {
  return openPart({ name: 't.parquet', content: new Blob([bytes]) }, nodePlatform);
}

function textsOf(name) {
  return duck.execute(`SELECT CAST(#1 AS VARCHAR) FROM ${storeSchema}.${name}`).join('\n');
}

/** Undefined if the column is left to the library. */
async function held(part, type) {
  const [name, column] = [duck.newName(), part.columns[0]];
  const steps =
    type === 'VARCHAR'
      ? loadCategories(duck, [part], column, [], name)
      : loadNumbers(duck, [part], column, type, name);
  let step;
  do step = await steps.next();
  while (!step.done);
  return step.value ? textsOf(name) : undefined;
}

async function bothWays(bytes) {
  const [part, name] = [await partOf(bytes), duck.newName()];
  let isFirst = true;
  for await (const { stream } of readBatches(part, part.columns)) {
    duck.insertArrow(name, stream, isFirst);
    isFirst = false;
  }
  const type = duck.execute(`DESCRIBE ${storeSchema}.${name}`)[0][1];
  return { expected: textsOf(name), found: await held(part, type) };
}

/** Runs of one value or of NULL, between stretches of many. */
function rowsFrom(value) {
  const stretch = fc.tuple(
    fc.array(fc.option(value), { minLength: 1, maxLength: 40 }),
    fc.integer({ min: 1, max: 900 }),
  );
  return fc
    .array(stretch, { minLength: 1, maxLength: 8 })
    .map((all) =>
      all.flatMap(([some, length]) => Array.from({ length }, (_, row) => some[row % some.length])),
    );
}

test.each(kinds.map(([type, value], at) => [at, type, value]))(
  'type %i is read alike',
  async (_, type, value) => {
    const layout = fc.record({
      codec: fc.constantFrom('SNAPPY', 'ZSTD', 'UNCOMPRESSED'),
      dictionaryBytes: fc.constantFrom(60, 1e6),
      pageBytes: fc.constantFrom(50, 1e6),
      groupRows: fc.constantFrom(777, 1e6),
    });
    const isAlike = fc.asyncProperty(rowsFrom(value), layout, async (values, options) => {
      const { expected, found } = await bothWays(written(type, values, options));
      expect(found).toBe(expected);
    });
    await fc.assert(isAlike, { seed, numRuns: 8, endOnFailure: true });
  },
);

test.each([
  ['INT64', (row) => BigInt(-row % 50), false],
  ['DOUBLE', (row) => (row % 3 ? row / 8 : null), true],
  ['INT32', (row) => (row < 3_000 ? null : row % 7), true],
  ['STRING', (row) => (row % 5 ? `k${row % 9}` : null), true],
])('pages of the second version are read alike: %s', async (type, at, nullable) => {
  const data = Array.from({ length: 5_000 }, (_, row) => at(row));
  const { expected, found } = await bothWays(
    parquetWriteBuffer({ columnData: [{ name: 'c', type, data, nullable }], pageSize: 2_000 }),
  );
  expect(found).toBe(expected);
});

test("other codecs, narrow numbers and a place's times are left to the library", async () => {
  for (const bytes of [
    written(arrow.int32(), [1, 2], { codec: 'BROTLI' }),
    written(arrow.int16(), [1, 2]),
    written(arrow.timestamp(arrow.TimeUnit.MICROSECOND, 'Asia/Tokyo'), [1, 2]),
    written(arrow.timestamp(arrow.TimeUnit.MILLISECOND, 'UTC'), [1, 2]),
  ])
    expect((await bothWays(bytes)).found).toBeUndefined();
});

test('a damaged page gives all of its rows or none', async () => {
  const values = Array.from({ length: 300 }, (_, row) => (row % 7 ? row % 11 : null));
  const bytes = written(arrow.int32(), values, { codec: 'UNCOMPRESSED', pageBytes: 50 });
  const part = await partOf(bytes);
  const [{ start, end }] = part.rowGroups[0].chunks.values();
  const outcomes = new Set();
  for (let at = start; at < end; at += 2) {
    const blob = new Blob([bytes.with(at, bytes[at] ^ 0xff)]);
    outcomes.add((await held({ ...part, blob }, 'INTEGER'))?.split('\n').length);
  }
  expect(outcomes).toEqual(new Set([undefined, values.length]));
});

test('text that outgrows a byte in a later row group keeps its earlier rows', async () => {
  const values = Array.from({ length: 900 }, (_, row) => (row % 9 ? `k${row < 300 ? row % 5 : row}` : null));
  const { expected, found } = await bothWays(written(arrow.utf8(), values, { groupRows: 300 }));
  expect(found).toBe(expected);
});

test('Snappy gives back any bytes', () => {
  const pieces = fc.array(
    fc.tuple(fc.uint8Array({ maxLength: 400, size: 'max' }), fc.integer({ min: 1, max: 40 })),
  );
  const givesBack = fc.property(pieces, (repeated) => {
    const bytes = Buffer.concat(repeated.flatMap(([piece, times]) => Array(times).fill(piece)));
    const back = Buffer.alloc(bytes.length);
    unSnappy(snappyCompress(bytes), back);
    return back.equals(bytes);
  });
  fc.assert(givesBack, { seed });
});

test.each([1, 1_111, 1_112])('the first %i rows of a row group are read without the rest', async (rows) => {
  const values = Array.from({ length: 100_000 }, (_, row) => (row % 9 ? row / 3 : null));
  const bytes = written(arrow.float64(), values, {
    codec: 'UNCOMPRESSED',
    dictionaryBytes: 4_000,
    pageBytes: 800,
    groupRows: 50_000,
  });
  const part = await partOf(bytes);
  const ends = [];
  const cutTo = (group, cut) => (ends.push(...cut.values()), part.cutTo(group, cut));
  const found = [];
  for await (const { stream } of readFirstRows({ ...part, cutTo }, part.columns, 1, rows))
    found.push(...arrow.tableFromIPC(stream).getChildAt(0));
  expect(found).toEqual(values.slice(50_000, 50_000 + rows));
  const [{ start }] = part.rowGroups[1].chunks.values();
  expect(ends[0] - start).toBeLessThan(20_000);
});
