/** A large, regular CSV file is read in one pass. Whatever it holds, the table must be the one that row by row gives. */
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { Duck } from '../../src/databases/duckdb/connection.ts';
import { Workspace } from '../../src/databases/duckdb/workspace.ts';
import { nodePlatform } from '../../src/databases/node-platform.ts';
import { planDirectLoad } from '../../src/databases/csv/direct.ts';
import { readByRow } from '../../src/databases/readers/csv.ts';
import { open, rowsOf, seed } from './read.ts';

const input = { name: 't.csv', content: '', settings: {}, format: 'csv' };
const usual = ['name', '7', '0.25', '2024-01-05', '2024-01-05 10:00:00', 'true', '3'];
const filler = 'x'.repeat(9_000);
let bindings;

beforeAll(async () => {
  bindings = await nodePlatform.loadDuckDb();
});

/** Few rows, but long, with one late cell replaced. */
function fileWith(column, cell, lineEnd = '\n') {
  const rows = Array.from({ length: 60 }, () => [...usual, filler]);
  rows[1][6] = 'NA';
  rows[40][column] = cell;
  return Buffer.from(['a,b,c,d,e,f,g,h', ...rows].join(lineEnd));
}

function tableFrom(load) {
  const workspace = new Workspace(new Duck(bindings), { report() {} });
  try {
    const types = load(workspace)?.tables[0].columns.map(({ declaredType }) => declaredType);
    return types && { types, rows: workspace.duck.execute('SELECT * EXCLUDE (h) FROM t') };
  } finally {
    workspace.close();
  }
}

/** Says whether the file went the quick way. */
function expectSame(bytes) {
  const load = planDirectLoad(bytes, input);
  const direct = load && tableFrom(load);
  if (direct) expect(direct).toEqual(tableFrom((workspace) => readByRow(bytes, input, workspace)));
  return direct !== undefined;
}

test.each([
  [0, ' padded\t'],
  [0, '"two\r\nlines, ""quoted"""'],
  [0, '55" wide'],
  [0, '""'],
  [0, 'null'],
  [0, '="007"'],
  [0, '\u00a0Zürich'],
  [1, '-4294967297'],
  [1, ' 8 '],
  [3, '2024-02-29'],
  [3, ''],
  [1, '1.5'],
  [1, '8.0'],
  [1, '"9007199254740993"'],
  [2, '0.30000000000000004'],
  [2, '1e-05'],
  [4, '2024-01-05T10:00:00.25Z'],
  [5, 'FALSE'],
  [6, 'na'],
])('in column %i, %j goes the quick way', (column, cell) => {
  expect(expectSame(fileWith(column, cell, '\r\n'))).toBe(true);
});

test.each([
  [0, '#N/A'],
  [0, 'Total'],
  [0, 'East Total'],
  [0, 'A'],
  [1, '007'],
  [1, '1.'],
  [4, '2024-04-31 10:00:00'],
  [2, '12345678901234567890.12'],
  [3, '2023-02-29'],
  [6, 'nan'],
])('in column %i, %j does not', (column, cell) => {
  expect(expectSame(fileWith(column, cell))).toBe(false);
});

test('a cell of many lines is checked whole, and so are the rows after it', () => {
  const long = `"${'é, a line\n'.repeat(30_000)}end"`;
  expect(expectSame(fileWith(0, long))).toBe(true);
  const paddedCode = fileWith(0, long).toString().replace('end",7,', 'end",007,');
  expect(expectSame(Buffer.from(paddedCode))).toBe(false);
});

test('any late cell gives the same table both ways', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'0117..-e" ,\n\r\t\u00a0a=#'), maxLength: 5 });
  let compared = 0;
  fc.assert(
    fc.property(fc.constantFrom(0, 0, 1, 2, 6), cell, fc.boolean(), (column, text, isQuoted) => {
      if (expectSame(fileWith(column, isQuoted ? `"${text.replaceAll('"', '""')}"` : text))) compared++;
    }),
    { seed, numRuns: Number(process.env.ASKTAB_RUNS ?? 60) },
  );
  expect(compared).toBeGreaterThan(10);
});

test('a late row that is blank, short or not UTF-8 does not go the quick way', () => {
  const text = fileWith(0, '@').toString();
  for (const row of [',,,,,,,', '"", ,,,,,,\u00a0', 'name,7', 'Köln,7,0.25,,,,,'])
    expect(
      planDirectLoad(Buffer.from(text.replace(/^@.*$/m, row), row[0] === 'K' ? 'latin1' : 'utf8'), input),
    ).toBeUndefined();
});

test('a label whose rows add up all the others is weighed', () => {
  const rows = Array.from({ length: 20_000 }, (_, day) => {
    const [a, b] = [100 + ((day * 37) % 900), 100 + ((day * 91) % 700)];
    return [a, b, a + b].map((value, at) => `${['North', 'South', 'World'][at]},${day},${value}`);
  });
  const of = (labels) =>
    Buffer.from(['area,day,v', ...labels.flatMap((at) => rows.map((row) => row[at]))].join('\n'));
  expect(planDirectLoad(of([0, 1, 2]), input)).toBeUndefined();
  expect(planDirectLoad(of([0, 1, 0]), input)).toBeDefined();
});

test('the columns of a large file are loaded on demand, and every value stays in its row', async () => {
  const count = 120_000;
  const rowAt = (row) => [
    row % 11 === 0 ? null : (row * 7_919) % 1_000,
    ((row * 31) % 9_973) / 4,
    ['Köln', null, 'a, "b"', 'Cork'][row % 4],
    `k${(row * 7_919) % 14_000}`,
    `é${row}`,
    `2024-0${1 + (row % 9)}-1${row % 10}`,
  ];
  const written = (cell) => (/[,"]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const lines = Array.from({ length: count }, (_, row) => rowAt(row).map(written).join());
  const loaded = new Set();
  const onProgress = ({ label }) => label.startsWith('Loading') && loaded.add(label);
  const database = await open({ 't.csv': ['n,x,city,kind,note,day', ...lines].join('\n') }, { onProgress });
  try {
    expect(await rowsOf(database, 'SELECT count(city) FROM t')).toEqual([[0.75 * count]]);
    expect([...loaded]).toEqual(['Loading city of t']);
    const rows = await rowsOf(database, 'SELECT * FROM t', { rowCap: count });
    expect(rows.length).toBe(count);
    expect(rows.find((row, at) => JSON.stringify(row) !== JSON.stringify(rowAt(at)))).toBeUndefined();
  } finally {
    await database.close();
  }
});
