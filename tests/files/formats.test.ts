import { utils, write } from '@e965/xlsx';
import { describe, expect, test } from 'vitest';
import { writeParquet } from '../../src/databases/parquet/write.ts';
import { fixture, readAll, readOne, sqliteBytes } from './read.ts';

const readFixture = (path) => readOne(path.split('/').at(-1), fixture(path));
const record = ({ names, rows }, row = 0) =>
  Object.fromEntries(names.map((name, at) => [name, rows[row][at]]));
const parquet = (columns, rows) => writeParquet({ columns, rows });

describe('exact values', () => {
  const exact = {
    big: '9223372036854775807',
    unsigned: '18446744073709551615',
    wide: '12345678901234567890.123456789',
    price: -0.05,
    day: '1969-12-31',
    zoned: '2024-03-30 20:00:00.123456',
    nanos: '2024-01-05 10:00:00.123456789',
    clock: '23:59:59.5',
    span: '1 year 2 months 3 days 04:05:06',
    id: 'f81d4fae-7dec-11d0-a765-00a0c91e6bf6',
    bytes: '0x00ff',
    list: '[1.1,null]',
    nested: '{"n":9007199254740993,"tags":["a\\"b"]}',
    pairs: '{"k":1}',
    odd: 'NaN',
  };

  test.each(['types.parquet', 'types.duckdb'])('%s', async (name) => {
    const { tables, said } = await readFixture(`files/${name}`);
    expect(record(tables.types)).toEqual(exact);
    expect(said).toContain('times in "zoned" are shown in UTC');
  });

  test('they survive an export to Parquet', async () => {
    const { names, types, rows } = await readFixture('files/types.parquet');
    expect(
      record(await readOne('again.parquet', await writeParquet({ columns: names, rows }, types))),
    ).toEqual(exact);
  });

  test('compressed Arrow', async () => {
    expect((await readFixture('files/types.feather')).rows).toEqual([
      [
        '9223372036854775807',
        `${'1'.repeat(45)}.5`,
        '2024-01-05 19:00:00',
        'Köln',
        'longer than twelve bytes',
        '[1,2]',
      ],
      [null, null, null, 'Köln', null, '[]'],
    ]);
  });

  test('a column that cannot be read exactly is flagged', async () => {
    const { rows, said } = await readFixture('files/nested-interval.parquet');
    expect(rows).toEqual([[7]]);
    expect(said).toMatch(/unsupported-column.*"spans"/);
  });

  test('SQLite, alone and beside another file', async () => {
    const bytes = await sqliteBytes(`CREATE TABLE t (big INTEGER, bytes BLOB, ratio REAL, day DATE);
      INSERT INTO t VALUES (-9223372036854775808, x'00ff', 0.1 + 0.2, '2024-02-29')`);
    const rows = [['-9223372036854775808', '0x00ff', 0.1 + 0.2, '2024-02-29']];
    expect((await readAll({ 'a.sqlite': bytes })).rows).toEqual(rows);
    expect((await readAll({ 'a.sqlite': bytes, 'b.csv': 'n\n1' })).rows).toEqual(rows);
  });
});

describe('SQLite', () => {
  const live = fixture('cases/files/live.sqlite');
  const log = fixture('cases/files/live.sqlite-wal');

  test('a WAL-mode database warns, and reads its log when given it', async () => {
    const alone = await readAll({ 'live.sqlite': live });
    expect(alone.rows).toHaveLength(2);
    expect(alone.said).toContain('recent rows may be missing');
    expect(await readAll({ 'live.sqlite': live, 'live.sqlite-wal': log })).toMatchObject({
      rowCount: 5,
      said: '',
    });
  });

  test('a commit that was cut short is not applied', async () => {
    expect((await readAll({ 'live.sqlite': live, 'live.sqlite-wal': log.subarray(0, -10) })).rowCount).toBe(
      2,
    );
  });

  test('full-text tables are read, but for one that keeps only an index', async () => {
    const { tables, said } = await readFixture('files/full-text.sqlite');
    expect(Object.keys(tables)).toEqual(['posts', 'my notes', 'post_search']);
    expect(tables['my notes']).toMatchObject({
      names: ['rowid', 'title, long', 'body', 'a=b'],
      rows: [[7, 'First', 'Some text', 1]],
    });
    expect(tables.post_search.rows).toEqual([[3, 'Hello']]);
    expect(said).toMatch(/^.*unsupported-table.*"bare".*fts5.*$/);
  });

  test('a dump runs, with an RTREE table in it', async () => {
    const { tables, rows, said } = await readOne(
      'dump.sql',
      `BEGIN TRANSACTION; CREATE TABLE places (name TEXT); INSERT INTO places VALUES ('Köln');
       PRAGMA writable_schema=ON;
       INSERT INTO sqlite_schema VALUES ('table', 'box', 'box', 0, 'CREATE VIRTUAL TABLE box USING rtree(id, a, b)');
       CREATE TABLE box_node (nodeno INTEGER PRIMARY KEY, data); PRAGMA writable_schema=OFF; COMMIT;`,
    );
    expect([Object.keys(tables), rows]).toEqual([['places'], [['Köln']]]);
    expect(said).toMatch(/unsupported-table.*rtree/);
  });
});

describe('workbooks', () => {
  test('each sheet with values is a table', async () => {
    const { tables, said } = await readFixture('files/orders.xlsx');
    expect(Object.keys(tables)).toEqual(['Orders', 'Rates']);
    expect(tables.Orders.rows).toEqual([
      ['North', '2024-01-05', '00501', 12.5, 1234.5],
      ['North', '2024-02-29', '10001', 50, null],
      ['South', '2024-03-25', '02134', 37.5, 10],
    ]);
    expect(said).toMatch(/no saved result/);
    expect(said).not.toContain('only some numbers');
    expect(said).toContain('"Total, 1, 1244.5"');
  });

  test('a cover sheet is no table', async () => {
    const book = utils.book_new(utils.aoa_to_sheet([['Exported on Monday']]), 'Cover');
    utils.book_append_sheet(book, utils.aoa_to_sheet([['n'], [1]]));
    const { tables, said } = await readOne('report.xlsx', write(book, { type: 'buffer' }));
    expect(Object.keys(tables)).toEqual(['report']);
    expect(said).toContain('"Cover" has only one cell');
  });

  test('dates may count from 1904', async () => {
    const book = utils.book_new(utils.aoa_to_sheet([['when'], [{ t: 'n', v: 43834.5, z: 'm/d/yy h:mm' }]]));
    book.Workbook = { WBProps: { date1904: true } };
    expect((await readOne('mac.xlsx', write(book, { type: 'buffer' }))).rows).toEqual([
      ['2024-01-05 12:00:00'],
    ]);
  });
});

describe('JSON', () => {
  test.each([
    ['records', 't.json', '[{"n":1,"city":"Cork"},{"city":"Köln","n":2}]'],
    ['lines', 't.jsonl', '{"n":1,"city":"Cork"}\r\n\r\n{"n":2,"city":"Köln"}\r\n'],
    ['wrapped', 't.json', '\ufeff{"page":1,"data":[{"n":1,"city":"Cork"},{"n":2,"city":"Köln"}]}'],
    ['by column', 't.json', '{"n":{"0":1,"1":2},"city":{"0":"Cork","1":"Köln"}}'],
    ['split', 't.json', '{"columns":["n","city"],"data":[[1,"Cork"],[2,"Köln"]]}'],
  ])('%s', async (_, name, text) => {
    expect(await readOne(name, text)).toMatchObject({
      names: ['n', 'city'],
      rows: [
        [1, 'Cork'],
        [2, 'Köln'],
      ],
    });
  });

  test('long numbers, nesting and the NaN that Python writes', async () => {
    const text = '[{"id":9007199254740993,"at":{"zip":"00501"},"tags":[1,"a"],"x":NaN,"note":"NaN, NULL"}]';
    expect(record(await readOne('t.json', text))).toEqual({
      id: '9007199254740993',
      'at.zip': '00501',
      tags: '[1,"a"]',
      x: null,
      note: 'NaN, NULL',
    });
  });
});

describe('several files', () => {
  test('Parquet parts are one table, unless their columns differ', async () => {
    const first = await parquet(['n'], [[1]]);
    const same = await readAll({ 'trips-1.parquet': first, 'trips-2.parquet': await parquet(['n'], [[2]]) });
    expect(same).toMatchObject({ name: 'trips', rows: [[1], [2]], said: expect.stringContaining('2 files') });
    const other = await readAll({ 'trips-1.parquet': first, 'trips-2.parquet': await parquet(['m'], [[2]]) });
    expect(Object.keys(other.tables)).toEqual(['trips-1', 'trips-2']);
  });

  test('dated Parquet files are in doubt if they repeat rows, and not if they repeat keys', async () => {
    const stock = (counts) =>
      parquet(
        ['id', 'n'],
        counts.map((n, id) => [id, n]),
      );
    const said = async (second) =>
      (
        await readAll({
          'stock_2024-03.parquet': await stock([5, 6, 7]),
          'stock_2024-04.parquet': await stock(second),
        })
      ).said;
    expect(await said([5, 6, 7])).toContain("repeat each other's rows");
    expect(await said([1, 2, 3])).not.toContain('repeat');
  });

  test('an instant in Parquet counts on the day of the zone that is stored with it', async () => {
    const { rows } = await readFixture('files/zoned.parquet');
    expect(rows.map(([when]) => when)).toEqual([
      '2024-01-31 23:30:00',
      '2024-02-01 00:10:00',
      '2024-02-15 10:00:00',
    ]);
  });

  test("a folder's partitions become columns", async () => {
    const part = await parquet(['n'], [[1]]);
    const read = await readAll({ 'trips/year=2023/a.parquet': part, 'trips/year=2024/a.parquet': part });
    expect(read).toMatchObject({
      names: ['n', 'year'],
      rows: [
        [1, 2023],
        [1, 2024],
      ],
    });
  });

  test('Parquet with no rows keeps its columns', async () => {
    expect(await readFixture('files/no-rows.parquet')).toMatchObject({ names: ['n'], rows: [] });
  });

  test('a clash of names is announced, and keys follow the new name', async () => {
    const { tables, said } = await readAll({
      'Teams.csv': 'n\n1',
      'club.duckdb': fixture('files/types.duckdb'),
    });
    expect(said).toContain('Teams.csv already has a table "teams", so this one is named "club_teams"');
    expect(tables.players.foreignKeys).toEqual([
      { columns: ['team'], to: { table: 'club_teams', columns: ['id'] } },
    ]);
  });
});
