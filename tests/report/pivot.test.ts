import { expect, test } from 'vitest';
import { blocksOf } from '../../src/ui/analysis/pivot-blocks.ts';
import { pivotCaption } from '../../src/ui/analysis/pivot-words.ts';
import { CHINOOK, openFixture, openScript } from '../support/datasets.ts';
import { sessionOn } from '../support/session.ts';

const chinook = await sessionOn(await openFixture(CHINOOK));

async function pivotOf({ call, run }: typeof chinook, text: string, swapped = false) {
  const { result } = await run(text);
  return call('analysis', 'pivot', result.id, result.columns.length - 1, swapped, true);
}
const totalsOf = ({ lines, totals }) =>
  Object.fromEntries(lines.map((line, at) => [line.join(' '), Number(totals[at].toFixed(6))]));

test.each([
  ['avg(Total)', 'avg(Total)'],
  ['distinct(CustomerId)', 'count(DISTINCT CustomerId)'],
  ['rate(count(Invoice), Total > 5)', '100.0 * avg(Total > 5)'],
])('the totals of %s come from the rows', async (measure, sql) => {
  const pivot = await pivotOf(
    chinook,
    `Invoice; summarise ${measure} by period(year, InvoiceDate), BillingCountry`,
  );
  const by = async (group: string) =>
    Object.fromEntries(await chinook.sql(`SELECT ${group}, round(${sql}, 6) FROM Invoice GROUP BY 1`));
  expect(totalsOf(pivot.down)).toEqual(await by('BillingCountry'));
  expect(totalsOf(pivot.across)).toEqual(await by('substr(InvoiceDate, 1, 4)'));
  expect(pivot.total).toBeCloseTo((await by("'all'")).all, 5);
});

test('an invoice with two genres is in two cells, and once in the total', async () => {
  const pivot = await pivotOf(
    chinook,
    'Invoice; summarise count(Invoice) by Genre, period(year, InvoiceDate)',
    true,
  );
  expect(pivot.across.lines[0]).toEqual(['Rock']);
  expect([pivot.total, pivot.across.name, pivot.down.name]).toEqual([412, 'genre', 'year of invoice date']);
  const { result } = await chinook.run(
    'Invoice; summarise count(Invoice) by Genre, period(year, InvoiceDate)',
  );
  expect(pivotCaption(pivot, result.columns)).toContain('not by adding the cells');
});

test('on paper, every column is in a table that fits the page', () => {
  const columns = Array.from({ length: 24 }, () => ['2024-01', '$12,345.67']);
  expect(blocksOf(columns, [['Product'], ['$123,456.78']], 906).map(({ length }) => length)).toEqual([
    6, 6, 6, 6,
  ]);
  expect(blocksOf(columns, [], Infinity)).toEqual([[...columns.keys()]]);
  expect(blocksOf(columns.slice(0, 2), [], 10)).toEqual([[0], [1]]);
});

test('a share has no totals, and those under a top say that they cover more', async () => {
  const summary = 'Invoice; summarise sum(Total) by period(year, InvoiceDate), BillingCountry';
  expect((await pivotOf(chinook, `${summary}; derive share(#1)`)).total).toBeUndefined();
  expect((await pivotOf(chinook, `${summary}; top 5 #1 down`)).totalsCoverMore).toBe(true);
});

const visits = await sessionOn(
  await openScript(`CREATE TABLE visits (member TEXT, joined DATE, seen DATE, room TEXT); INSERT INTO visits VALUES
    ('a', '2024-01-03', '2024-01-04', 'x'), ('b', '2024-01-09', '2024-01-20', 'y'), ('a', '2024-01-03', '2024-03-02', 'x'),
    ('c', '2024-02-01', '2024-02-05', 'x'), ('c', '2024-02-01', '2024-03-07', 'y'), ('d', '2024-03-01', '2024-03-09', 'x'),
    ('e', '2024-03-01', NULL, 'x')`),
);

test('rows that are in no cell are in no total', async () => {
  const pivot = await pivotOf(visits, 'visits; summarise count(visits) by room, period(month, seen)');
  expect([totalsOf(pivot.down), pivot.total]).toEqual([{ x: 4, y: 2 }, 6]);
});

test.each(['joined', 'overall(min(seen) within member)'])(
  'cohorts by %s make a triangle, with 0 for a month that has passed',
  async (start) => {
    const text = `visits; summarise distinct(member) by period(month, ${start}), period(month, seen)`;
    expect((await visits.run(text)).result.chart.isPivot).toBe(true);
    const pivot = await pivotOf(visits, text);
    expect(pivot.cohortUnit).toBe('month');
    expect(pivot.cells).toEqual([
      [2, 0, 1],
      [1, 1, null],
      [1, null, null],
    ]);
    expect(pivot.down.totals).toEqual([2, 1, 1]);
  },
);
