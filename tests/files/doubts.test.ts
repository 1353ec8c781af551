/** Files that can be misread with no sign of it. Each is read rightly, or puts the answers that it may change in doubt. */
import { utils, write } from '@e965/xlsx';
import { describe, expect, test } from 'vitest';
import { openDataset } from '../../src/engine/open.ts';
import { createContext } from '../../src/engine/context.ts';
import { examine } from '../../src/engine/examine.ts';
import { link } from '../../src/engine/link/link.ts';
import * as build from '../../src/engine/sql/plan/build.ts';
import { namesFor } from '../../src/ui/files/file-list.ts';
import { open, readOne, rowsOf } from './read.ts';

const lines = (text) => text.replaceAll(' / ', '\n');

/** One column's values, and the kinds of doubt on it. */
async function columnOf(file, content, name, settings = {}) {
  const database = await open({ [file]: content }, { settings: { [file]: settings } });
  try {
    const { findings } = await database.describe();
    const doubts = findings.filter(({ doubts = [] }) => doubts.some(({ column = name }) => column === name));
    return {
      values: (await rowsOf(database, `SELECT ${name} FROM t`)).flat(),
      doubts: doubts.map(({ kind }) => kind),
    };
  } finally {
    await database.close();
  }
}

async function outcomeOf(file, content, question, plan) {
  const database = await open({ [file]: content });
  try {
    const context = createContext(await openDataset(database));
    const { outcome } = await examine(plan, context, { repair: true, links: await link(question, context) });
    return { ...outcome, doubts: outcome.findings.filter(({ doubt }) => doubt).map(({ kind }) => kind) };
  } finally {
    await database.close();
  }
}

function workbook(rows, merges = []) {
  const sheet = { ...utils.aoa_to_sheet(rows), '!merges': merges.map(utils.decode_range) };
  return write(utils.book_new(sheet), { type: 'buffer' });
}

const count = (where?) => build.select([build.aggregate('count')], { from: build.table('t'), where });

test.each([
  [
    "id,v,n / 1,Help,1 / 2,'Round Midnight,2 / 3,Yes,3 / 4,Free Fallin',4",
    ['Help', "'Round Midnight", 'Yes', "Free Fallin'"],
  ],
  ["id,v,n / 1,'a, b',1 / 2,'c\nd',2 / 3,'e',3", ['a, b', 'c\nd', 'e']],
])('apostrophes are quotes only where that makes even rows: %j', async (text, values) => {
  expect(await columnOf('t.csv', lines(text), 'v')).toEqual({ values, doubts: [] });
});

describe('totals', () => {
  const grouped =
    'a,b,v / East,Pen,10 / East,Ink,20 / East Total,,30 / West,Pen,5 / West,Ink,15 / West Total,,20';
  const unproven = 'a,v / Pen,10 / Ink,20 / Subtotal,35 / Cup,5';

  test.each([
    [`${grouped} / Grand Total,,50`, [10, 20, 5, 15], []],
    ['a,b,v / East,Pen,10 / East,Ink,20 / East,Total,30 / West,Pen,5', [10, 20, 5], []],
    [unproven, [10, 20, 35, 5], ['total-rows']],
    ['a,v / Pen,10 / Ink,20 / Cup,30 / Total sales,60', [10, 20, 30], []],
    ['a,v / Pen,10 / Total Wine,20 / Cup,30 / Sum 41,61', [10, 20, 30, 61], []],
    ['a,v,w / A,10,5 / B,20,7 / Razem,30,12', [10, 20], ['total-rows']],
    ['a,v,price / A,10,2.5 / B,20,3.5 / C,35,4 / Firm,65,3.62', [10, 20, 35], ['total-rows']],
    ['a,b,v / E,Pen,10 / E,Ink,20 / E,Alle,30 / W,Pen,35 / W,Ink,45 / W,Alle,80', [10, 20, 35, 45], []],
    ['a,b,v / A,x,103 / A,y,117 / Total,x,355 / Total,y,394 / B,x,252 / B,y,277', [103, 117, 252, 277], []],
    [
      'a,b,v / A,x,103 / A,y,117 / B,x,252 / B,y,277 / Welt,x,355 / Welt,y,394',
      [103, 117, 252, 277],
      ['total-rows'],
    ],
    ['a,v / a,1 / b,1 / c,2 / d,4 / e,8 / f,16', [1, 1, 2, 4, 8, 16], []],
    ['a,v,w / East,4,26 / North,5,11 / North,9,', [4, 5, 9], []],
  ])('%j', async (text, values, doubts) => {
    expect(await columnOf('t.csv', lines(text), 'v')).toEqual({ values, doubts });
  });

  test('among JSON records', async () => {
    const records = Object.entries({ a: 13, b: 29, c: 45, Total: 87 }).map(([name, v]) => ({ name, v }));
    expect(await columnOf('t.json', JSON.stringify(records), 'v')).toEqual({
      values: [13, 29, 45],
      doubts: [],
    });
  });

  test('that do not add up put a count of rows in doubt', async () => {
    expect((await outcomeOf('t.csv', lines(unproven), 'How many?', count())).doubts).toEqual(['total-rows']);
  });
});

test.each([
  ['d\tv / 15.01.2024\t1.250 / 16.01.2024\t980', [1250, 980], ['ambiguous-number']],
  ['d\tv / a\t1.250 / b\t980', [1.25, 980], ['ambiguous-number']],
  ['d\tv / a\t1,250 / b\t980', [1250, 980], []],
  ['d,v / a,1.250 / b,980', [1.25, 980], []],
  ['d,v / "1,2",1.250 / 3,2.125', [1250, 2125], ['ambiguous-number']],
  ['d;v / 1,2;1.250 / 3;2.125', [1250, 2125], ['ambiguous-number']],
  ['d;v / 1,2;1.250 / 3;2.500', [1250, 2500], []],
  ['d;v / 1,2;1.257 / 3;980', [1257, 980], []],
])('the decimal mark in %j', async (text, values, doubts) => {
  expect(await columnOf('t.csv', lines(text), 'v')).toEqual({ values, doubts });
});

test('dates that may have the year first are in doubt, until the order is set', async () => {
  const text = lines('v,n / 24-01-15,1 / 24-02-20,2');
  expect((await columnOf('t.csv', text, 'v')).doubts).toEqual(['ambiguous-date']);
  expect(await columnOf('t.csv', text, 'v', { dateOrder: 'year-first' })).toEqual({
    values: ['2024-01-15', '2024-02-20'],
    doubts: [],
  });
  expect(await columnOf('t.csv', lines('v,n / 15-01-24,1 / 20-02-24,2'), 'v')).toEqual({
    values: ['2024-01-15', '2024-02-20'],
    doubts: [],
  });
});

test.each([
  ['a,v / a,PT1H30M / b,P1DT45S', ['01:30:00', '24:00:45'], []],
  ['a,v / a,0 days 01:30:00 / b,1 days 02:00:00', ['01:30:00', '26:00:00'], []],
  ['a,v / a,Jan24 / b,Feb24', ['2024-01-01', '2024-02-01'], []],
  [
    'a,v / a,1704067200 / b,1706745600 / c,1709251200',
    ['2024-01-01 00:00:00', '2024-02-01 00:00:00', '2024-03-01 00:00:00'],
    ['ambiguous-date'],
  ],
  ['a,v / a,1704067200 / b,1704067201 / c,1704067202', [1704067200, 1704067201, 1704067202], []],
  ['a,v / x,1 / y,2 / c,d,e / p,3,4 / q,5,6', [1, 2], []],
])('the values in %j', async (text, values, doubts) => {
  expect(await columnOf('t.csv', lines(text), 'v')).toEqual({ values, doubts });
});

test('version 1.10 is not 1.1, though a conversion may be', async () => {
  const { rows } = await readOne('t.csv', lines('app_version,conversion / 1.1,1.1 / 1.10,1.10'));
  expect(rows).toEqual([
    ['1.1', 1.1],
    ['1.10', 1.1],
  ]);
});

test.each([
  ['a late point between semicolons', ';', '1;b;1.250', 1250, 'ambiguous-number'],
  ['a total in the second column', ',', ',Total,60000', 1, undefined],
  ['a named total', ',', ',East Total,60000', 1, undefined],
  ['a subtotal with no label', ',', ',,60000', 1, undefined],
  ['a large value', ',', '8,a customer,70000', 70000, undefined],
])('a large file is read as a small one: %s', async (_, separator, line, value, doubt) => {
  const usual = ['7', 'a customer', '1'].join(separator);
  const text = [
    ['id', 'name', 'v'].join(separator),
    ...Array(60_000).fill(usual),
    line,
    ...Array(5_000).fill(usual),
  ];
  const { values, doubts } = await columnOf('t.csv', text.join('\n'), 'v');
  expect([values[60_000], doubts[0]]).toEqual([value, doubt]);
});

describe('in a workbook', () => {
  test.each([
    [2023, [2023, 2023, 2024], []],
    [500, [500, null, 2024], ['merged-cells']],
  ])('a merged %i', async (merged, values, doubts) => {
    const book = workbook(
      [
        ['v', 'item'],
        [merged, 'a'],
        [null, 'b'],
        [2024, 'c'],
      ],
      ['A2:A3'],
    );
    expect(await columnOf('t.xlsx', book, 'v')).toEqual({ values, doubts });
  });

  test.each([
    [['"$"#,##0', '#,##0\\ [$€-407]'], ['mixed-types']],
    [['[$€-407]#,##0', '#,##0\\ "€"', '[$-409]0', '_-* #,##0\\ _$_-'], []],
  ])('the formats %j', async (formats, doubts) => {
    const book = workbook([['v'], ...formats.map((z) => [{ t: 'n', v: 10, z }])]);
    expect((await columnOf('t.xlsx', book, 'v')).doubts).toEqual(doubts);
  });

  test.each([
    [[0.1, 0.25, 0.3], 20, 'over 20%', 2, []],
    [[10.5, 25, 30], 20, 'over 20%', 2, []],
    [[0.1, 0.25, 0.3], 0.2, 'over 0.2', 2, []],
    [[0.1, 0.25, 0.3], 0.2, 'over 0.2%', 2, ['fraction']],
  ])('shares %j compared with %d, for "%s"', async (shares, bound, words, expected, doubts) => {
    const book = workbook([['discount'], ...shares.map((share) => [share])]);
    const plan = count(build.compare(build.column('t', 'discount'), '>', build.literal(bound)));
    const outcome = await outcomeOf('t.xlsx', book, `How many have a discount ${words}?`, plan);
    expect(outcome).toMatchObject({ rows: [[expected]], doubts });
  });
});

test.each([
  ['{"columns":["n"],"index":["Ann"],"data":[[1]]}', ['index', 'n'], ['Ann', 1]],
  ['{"columns":["n"],"index":[0],"data":[[1]]}', ['n'], [1]],
  ['{"columns":["a","a"],"data":[[1,2,3]]}', ['a', 'a_2', 'column_3'], [1, 2, 3]],
])('no value of %s is lost', async (text, names, row) => {
  expect(await readOne('t.json', text)).toMatchObject({ names, rows: [row] });
});

test('a log is renamed with its database, so that it is never applied to a changed copy', () => {
  const dropped = ['shop.db-wal', 'shop.db', 'a.csv', 'a.csv'].map((name) => ({ name }));
  expect(namesFor(dropped, ['shop.db'])).toEqual(['shop 2.db-wal', 'shop 2.db', 'a.csv', 'a 2.csv']);
});

test.each([30_000, 300_000])('one padded value among %i rows makes no group of its own', async (size) => {
  const script = `CREATE TABLE t (city TEXT);
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${size})
    INSERT INTO t SELECT CASE WHEN i = 1002 THEN 'Oslo ' WHEN i % 2 THEN 'Rome' ELSE 'Oslo' END FROM n;`;
  const city = build.column('t', 'city');
  const plan = build.select([city, build.aggregate('count')], { from: build.table('t'), groupBy: [city] });
  const { rows } = await outcomeOf('t.sql', script, 'How many by city?', plan);
  expect(Object.fromEntries(rows)).toEqual({ Oslo: size / 2, Rome: size / 2 });
});
