/** Files as accounting programs, banks, statistics offices and data frames write them. */
import { utils, write } from '@e965/xlsx';
import { columnFromArray, tableFromColumns, tableToIPC, timestamp } from '@uwdata/flechette';
import { describe, expect, test } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { openDataset } from '../../src/engine/open.ts';
import { runTypedSql } from '../../src/engine/typed-sql.ts';
import { open, readHere } from './read.ts';

const read = (text, settings?) => readHere('t.csv', text.replaceAll(' / ', '\n'), settings);
const workbook = (rows) => write(utils.book_new(utils.aoa_to_sheet(rows)), { type: 'buffer' });
const lastColumn = ({ rows, doubts }) => ({
  values: rows.map((row) => row.at(-1)),
  isSure: doubts.length === 0,
});
const column = async (heading, cells, settings?) =>
  lastColumn(
    await read([`key,${heading}`, ...cells.map((cell, at) => `r${at},"${cell}"`)].join('\n'), settings),
  );

describe('totals', () => {
  test.each([
    ['a first row with an empty note', 'a,note,v / A,,9 / B,x,6 / C,,3', [9, 6, 3], true],
    ['a first row that repeats the second', 'a,v / A,9 / B,9 / C,1 / D,8', [9, 9, 1, 8], true],
    [
      'dated rows that repeat an amount',
      'd,note,v / 2024-01-01,,90 / 2024-01-02,x,90 / 2024-01-03,,70 / 2024-01-04,y,70',
      [90, 90, 70, 70],
      true,
    ],
    ['a third row with no text', 'id,a,v / 1,x,110 / 2,y,10 / 3,,10', [110, 10, 10], true],
    [
      'a net income',
      'a,v / Sales,52000 / Fees,18500 / Total in,70500 / Rent,12000 / Pay,33400 / Total out,45400 / Left,25100',
      [52000, 18500, 12000, 33400],
      true,
    ],
    [
      'a total of lengths of time',
      'a,hours / Mon,8:30 / Tue,8:15 / Wed,6:45 / Woche,23:30',
      ['08:30:00', '08:15:00', '06:45:00'],
      true,
    ],
    [
      'a total beside a mean time',
      'page,stay,v / a,00:01:12,1204 / b,00:00:48,310 / c,00:02:30,877 / ,00:01:38,2391',
      [1204, 310, 877],
      true,
    ],
    [
      'a trailer that counts its rows',
      'id,name,v / 10021,Ann,145.00 / 10022,Bo,220.10 / 10023,Cy,92.50 / END,3,457.60',
      [145, 220.1, 92.5],
      true,
    ],
    [
      'statistics under the rows',
      'a,v / A,71 / B,84 / C,66 / D,93 / E,58 / Mean,74.4 / Median,71 / Min,58 / Max,93 / SD,14.05 / P90,89.4',
      [71, 84, 66, 93, 58],
      false,
    ],
    [
      'tax under a subtotal',
      'a,n,v / Desk,2,480 / Chair,4,342 / Lamp,3,57 / ,Subtotal,879 / ,Tax,175.8 / ,Due,1054.8',
      [480, 342, 57],
      false,
    ],
    [
      'balances among amounts',
      'd,amount,v / 2024-01-01,100,100 / 2024-01-05,250,350 / 2024-01-16,-61,289 / 2024-01-31,289,289',
      [350, 289],
      false,
    ],
    [
      'a dated sum',
      'd,v / 2024-01-03,812.40 / 2024-01-09,133.17 / 2024-01-20,61.22 / 2024-01-31,1006.79',
      [812.4, 133.17, 61.22, 1006.79],
      false,
    ],
    [
      'a sum at a time of its own',
      't,v / 09:10:00,12.5 / 09:40:11,31.2 / 10:15:40,7.1 / 11:02:09,51.8 / 11:30:00,3 / 12:00:00,105.6',
      [12.5, 31.2, 7.1, 51.8, 3, 105.6],
      false,
    ],
    [
      'a row that equals the largest of the group above',
      'a,b,v / E,x,11 / E,y,23 / E Total,,34 / W,z,23 / W Total,,23',
      [11, 23, 23],
      true,
    ],
  ])('%s', async (_, text, values, isSure) => {
    expect(lastColumn(await read(text))).toEqual({ values, isSure });
  });

  test.each([
    ['SUM(C2:C4)', undefined, 3],
    ['SUM(C2:C4)/4', 16.75, 3],
    ['IFERROR(MEDIAN(C2:C4),0)', 25, 3],
    ['SUMPRODUCT(B2:B4,C2:C4)', 140, 3],
    ['SUMIF(B2:B4,">1",C2:C4)', 42, 3],
    ['SUM(C2:C4)*0.1', 6.7, 4],
    ['MAX(C$2:C4)+1', 32, 4],
  ])('the formula %s', async (f, v, count) => {
    const rows = [
      ['a', 'n', 'v'],
      ['x', 2, 11],
      ['y', 3, 31],
      ['z', 1, 25],
      ['w', null, { t: 'n', f, v }],
    ];
    expect((await readHere('t.xlsx', workbook(rows))).rows).toHaveLength(count);
  });
});

describe('layout', () => {
  test.each([
    [
      'a data frame with two rows of headings',
      ',v,v / ,sum,max / area,, / E,30,9 / W,51,8',
      ['area', 'v sum', 'v max'],
      [
        ['E', 30, 9],
        ['W', 51, 8],
      ],
    ],
    [
      'rows of notes under the header',
      'Price,Close / Ticker,ABC / Date, / 2024-01-02,1.5 / 2024-01-03,2.5 / 2024-01-04,4',
      ['Date', 'Close'],
      [
        ['2024-01-02', 1.5],
        ['2024-01-03', 2.5],
        ['2024-01-04', 4],
      ],
    ],
    [
      'a terminal’s rule',
      ' a | v  / ---+--- /  x | 1 /  y | 5 / (2 rows)',
      ['a', 'v'],
      [
        ['x', 1],
        ['y', 5],
      ],
    ],
    [
      'numbered pages',
      'Stock,,,Page 1 / a,b,c,v / x,p,k,14 / Stock,,,Page 2 / a,b,c,v / y,q,l,9',
      ['a', 'b', 'c', 'v'],
      [
        ['x', 'p', 'k', 14],
        ['y', 'q', 'l', 9],
      ],
    ],
    [
      'a download’s years',
      'Source,Bank\n\nUpdated,2024-03-28\n\na,2021 [YR2021],2022 [YR2022] / x,1,5',
      ['a', 'year', 'value'],
      [
        ['x', 2021, 1],
        ['x', 2022, 5],
      ],
    ],
    [
      'text that wraps',
      'd,a,v / 2024-01-15,CARD,-12 / ,SHOP, / 2024-01-16,DEBIT,-40 / ,GAS, / 2024-01-18,PAY,180',
      ['d', 'a', 'v'],
      [
        ['2024-01-15', 'CARD SHOP', -12],
        ['2024-01-16', 'DEBIT GAS', -40],
        ['2024-01-18', 'PAY', 180],
      ],
    ],
    [
      'ditto marks',
      'a,v / E,10 / """",21 / W,35 / """",47',
      ['a', 'v'],
      [
        ['E', 10],
        ['E', 21],
        ['W', 35],
        ['W', 47],
      ],
    ],
    [
      'figures in the margin',
      'a,v,,, / x,11,,Spent,66 / y,23,,Budget,100 / z,32,,,',
      ['a', 'v'],
      [
        ['x', 11],
        ['y', 23],
        ['z', 32],
      ],
    ],
    [
      'sections under one heading',
      ',Total / In, / x,521 / y,185 / Total In,706 / Out, / z,203 / w,12 / Total Out,215 / Net,491',
      ['section', 'column_1', 'Total'],
      [
        ['In', 'x', 521],
        ['In', 'y', 185],
        ['Out', 'z', 203],
        ['Out', 'w', 12],
      ],
    ],
    [
      'last cells that are left off',
      'a,v,b / x,31,p / y,44 / z,29 / w,50,q / u,7',
      ['a', 'v', 'b'],
      [
        ['x', 31, 'p'],
        ['y', 44, null],
        ['z', 29, null],
        ['w', 50, 'q'],
        ['u', 7, null],
      ],
    ],
  ])('%s', async (_, text, names, rows) => {
    expect(await read(text)).toMatchObject({ names, rows, doubts: [] });
  });

  test.each([
    ['a,v,,a,v / x,11,,x,12 / y,23,,y,29', /may be parts of one/],
    ['id,a,v / 1,fine,10 / 2,broken / line,20 / 3,ok,35', /row 3 is broken off/],
    ['no,a,b,v / 1,E,x,10 / 2,,y,21 / 3,,z,4 / 4,W,x,35 / 5,,y,47 / 6,,z,9', /read as the label above/],
  ])('%j is in doubt', async (text, cause) => {
    expect((await read(text)).doubts.join()).toMatch(cause);
  });

  test('records that follow the facts about their page', async () => {
    expect((await readHere('t.json', '[{"page":1},[{"v":5},{"v":7}]]')).rows).toEqual([[5], [7]]);
  });
});

test.each([
  ['v', ['120.50', '300.25CR', '45.00'], [120.5, -300.25, 45]],
  ['v', ['120.50', '300.25 DR'], [120.5, -300.25]],
  ['v', ['120.50 DR', '300.25 DR'], [120.5, 300.25]],
  ['v', ['12,-', '30,50'], [12, 30.5]],
  ['v', ["1'200.50", '45.–', '<30.00>'], [1200.5, 45, -30]],
  ['v', ['1,204', '980*', '1,310 [a]', ':'], [1204, 980, 1310, null]],
  ['v', ['1.2K', '3.4M', '950'], [1200, 3_400_000, 950]],
  ['v', ['$2m', '$1.1bn'], [2e6, 1.1e9]],
  ['v', ['5*', '3*', '12CR'], ['5*', '3*', '12CR']],
  ['v', ['1h 30m', '45m', '2d 1h'], ['01:30:00', '00:45:00', '49:00:00']],
  ['v', ['58:10', '1:02:03'], ['00:58:10', '01:02:03']],
  ['lap (m:ss)', ['1:23.5', '12:10'], ['00:01:23.5', '00:12:10']],
  ['period', ['202312', '202402'], ['2023-12-01', '2024-02-01']],
  ['invoice', ['202312', '202402'], [202312, 202402]],
  ['v', ['01.2024', '10.2024'], ['2024-01-01', '2024-10-01']],
  ['posted', ['20240131', '20240229'], ['2024-01-31', '2024-02-29']],
  ['date', ['20240131233000'], ['2024-01-31 23:30:00']],
  ['sort code', ['20-11-04', '30-09-12', '09-01-28'], ['20-11-04', '30-09-12', '09-01-28']],
])('under %j, %j', async (heading, cells, values) => {
  expect(await column(heading, cells)).toEqual({ values, isSure: true });
});

test('a side, a clock and a unit are read as chosen', async () => {
  const chosen = async (cells, settings) => (await column('v', cells, settings)).values;
  expect(await chosen(['10.00 CR', '4.50 DR'], { columns: { v: { negative: 'CR' } } })).toEqual([-10, 4.5]);
  expect(await chosen(['3:45'], { columns: { v: { clock: 'minutes' } } })).toEqual(['00:03:45']);
  expect(await chosen(['12 kg', '7.5 kg'], { columnTypes: { v: 'number' } })).toEqual([12, 7.5]);
});

test('other ways to write a moment', async () => {
  const cells = [
    '31.01.2024 23.30',
    '2024. 01. 31. 23:30',
    '20240131T233000Z',
    '2024-01-31 23:30:00 America/New_York',
    '31-JAN-24 11.30.00.000000 PM',
    'Wed 31/1/24 11:30 pm',
    'Jan 31, 24 23:30',
    '/Date(1706743800000)/',
  ];
  expect(await column('v', cells)).toEqual({ values: cells.map(() => '2024-01-31 23:30:00'), isSure: true });
});

test('years that no century holds are past ones, in doubt', async () => {
  expect(await column('v', ['15/03/58', '22/07/99', '30/01/04'])).toEqual({
    values: ['1958-03-15', '1999-07-22', '2004-01-30'],
    isSure: true,
  });
  const spread = await column('v', ['15/03/58', '22/07/99', '30/01/04', '14/02/41']);
  expect([spread.values[0], spread.isSure]).toEqual(['1958-03-15', false]);
});

test.each([
  ['America/New_York', ['2024-01-31 23:30:00', null, '2024-03-10 01:59:00', '2024-03-10 03:00:00']],
  ['+05:30', ['2024-02-01 10:00:00', null, '2024-03-10 12:29:00', '2024-03-10 12:30:00']],
])('an instant in Arrow is shown in its own zone, %s', async (zone, values) => {
  const instants = ['2024-02-01T04:30Z', null, '2024-03-10T06:59Z', '2024-03-10T07:00Z'].map(
    (each) => each && Date.parse(each),
  );
  const bytes = tableToIPC(tableFromColumns({ at: columnFromArray(instants, timestamp(2, zone)) }), {
    format: 'file',
  });
  expect((await readHere('t.arrow', bytes)).rows.flat()).toEqual(values);
});

test('figures that are held as text put only the answers that compute with them in doubt', async () => {
  const database = await open({
    't.csv': 'v,seat,at,odd\n12,12B,09:00,▲3\n<5,3A,17:30,▲4\n30,9C,08:15,▲1\n18,7A,10:00,7',
  });
  try {
    const dataset = await openDataset(database);
    const statuses = {
      'SELECT sum(v) FROM t': 'uncertain',
      'SELECT max(v) FROM t': 'uncertain',
      'SELECT seat FROM t ORDER BY v DESC LIMIT 1': 'uncertain',
      'SELECT sum(odd) FROM t': 'uncertain',
      'SELECT count(v), min("at") FROM t': 'answered',
      "SELECT seat, count(*) FROM t WHERE v = '<5' GROUP BY seat ORDER BY seat": 'answered',
    };
    for (const [sql, status] of Object.entries(statuses))
      expect([sql, (await runTypedSql(sql, createContext(dataset))).status]).toEqual([sql, status]);
  } finally {
    await database.close();
  }
});
