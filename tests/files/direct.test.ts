/** A large, regular CSV file is left to DuckDB. Whatever it holds, the table must be the one that row by row gives. */
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { Duck } from '../../src/databases/duckdb/connection.ts';
import { Workspace } from '../../src/databases/duckdb/workspace.ts';
import { nodePlatform } from '../../src/databases/node-platform.ts';
import { planDirectLoad } from '../../src/databases/readers/csv-direct.ts';
import { readByRow } from '../../src/databases/readers/csv.ts';
import { seed } from './read.ts';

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
  [0, '="007"'],
  [1, '007'],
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
