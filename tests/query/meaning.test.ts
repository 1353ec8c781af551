import { beforeAll, describe, expect, test } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import type { Dataset } from '../../src/engine/dataset.ts';
import { examineQuery } from '../../src/engine/examine.ts';
import { normalise } from '../../src/engine/query/normal.ts';
import { parseQuery } from '../../src/engine/query/notation/parse.ts';
import { printQuery } from '../../src/engine/query/notation/print.ts';
import { CHINOOK, NORTHWIND, NOW, openFixture, openScript } from '../support/datasets.ts';
import { kinds, rowsOf, sorted } from '../support/examined.ts';

async function answered(dataset: Dataset, notation: string) {
  const query = normalise(parseQuery(notation, dataset.catalog), dataset.catalog);
  const result = await examineQuery(query, createContext(dataset, { now: NOW }), {
    repair: true,
    complete: true,
  });
  if (!result.ok) throw new Error(result.errors[0].message);
  return result.outcome;
}

const rounded = (rows) =>
  sorted(rows.map((row) => row.map((cell) => (typeof cell === 'number' ? Number(cell.toFixed(6)) : cell))));

describe('an analyst’s question gives the rows of its SQL, with no fault found', () => {
  const samples: Record<string, Dataset> = {};
  beforeAll(async () => {
    samples.chinook = await openFixture(CHINOOK);
    samples.northwind = await openFixture(NORTHWIND);
  });
  const yearly = (year: number) => `(SELECT SUM(Total) FROM Invoice WHERE InvoiceDate LIKE '${year}%')`;

  test.each([
    [
      'a rate by month',
      'chinook',
      'Invoice; summarise rate(count(Invoice), BillingCountry = "USA") by period(month, InvoiceDate)',
      `SELECT substr(InvoiceDate, 1, 7), 100.0 * AVG(BillingCountry = 'USA') FROM Invoice GROUP BY 1`,
    ],
    [
      'revenue per customer by country',
      'chinook',
      'Invoice; summarise sum(Total) / count(Customer) by Customer.Country',
      'SELECT Country, SUM(Total) / COUNT(DISTINCT CustomerId) FROM Invoice JOIN Customer USING (CustomerId) GROUP BY 1',
    ],
    [
      'one year against another',
      'chinook',
      'Invoice; summarise sum(Total) where InvoiceDate in @2023, sum(Total) where InvoiceDate in @2022; derive #1 - #2',
      `SELECT ${yearly(2023)}, ${yearly(2022)}, ${yearly(2023)} - ${yearly(2022)}`,
    ],
    [
      'monthly growth on the year before, which the filter does not hide',
      'chinook',
      'Invoice; keep InvoiceDate in @2023; summarise sum(Total) by period(month, InvoiceDate); derive change(#1, 1 year, percent)',
      `WITH m AS (SELECT substr(InvoiceDate, 1, 7) AS month, SUM(Total) AS sales FROM Invoice GROUP BY 1)
       SELECT a.month, a.sales, 100 * (a.sales - b.sales) / b.sales FROM m a JOIN m b ON b.month = '2022' || substr(a.month, 5) WHERE a.month LIKE '2023%'`,
    ],
    [
      'the longest two of each kind',
      'chinook',
      'Track; top 2 Milliseconds down within MediaTypeId; show Name',
      'SELECT Name, MediaTypeId, Milliseconds FROM (SELECT *, RANK() OVER (PARTITION BY MediaTypeId ORDER BY Milliseconds DESC) AS n FROM Track) WHERE n <= 2',
    ],
    [
      'days to ship, in fives',
      'northwind',
      'Orders; summarise count(Orders) by bins(duration(day, OrderDate, ShippedDate), 5)',
      'SELECT CAST(julianday(ShippedDate) - julianday(OrderDate) AS INTEGER) / 5 * 5, COUNT(*) FROM Orders WHERE ShippedDate IS NOT NULL GROUP BY 1',
    ],
    [
      'the average order, from its lines',
      'northwind',
      '[Order Details]; summarise sum(UnitPrice * Quantity * (1 - Discount)) by OrderID; summarise avg(#1)',
      'SELECT SUM(UnitPrice * Quantity * (1 - Discount)) / COUNT(DISTINCT OrderID) FROM "Order Details"',
    ],
    [
      'new customers per month',
      'chinook',
      'Invoice; summarise min(InvoiceDate) by Customer; summarise count(Customer) by period(month, #1)',
      'SELECT substr(first, 1, 7), COUNT(*) FROM (SELECT MIN(InvoiceDate) AS first FROM Invoice GROUP BY CustomerId) GROUP BY 1',
    ],
    [
      'how many have each count',
      'chinook',
      'Album; summarise count(Album) by ArtistId; summarise count() by #1',
      'SELECT n, COUNT(*) FROM (SELECT COUNT(*) AS n FROM Album GROUP BY ArtistId) GROUP BY 1',
    ],
    [
      'the sales of the three longest tracks',
      'chinook',
      'Track; top 3 Milliseconds down; summarise sum(Quantity)',
      'SELECT SUM(Quantity) FROM InvoiceLine WHERE TrackId IN (SELECT TrackId FROM Track ORDER BY Milliseconds DESC LIMIT 3)',
    ],
    [
      'groups against a figure of all rows',
      'chinook',
      'Invoice; summarise count(Invoice) by BillingCountry; derive #1 / one(Invoice; summarise count(Invoice))',
      'SELECT BillingCountry, COUNT(*), COUNT(*) / 412.0 FROM Invoice GROUP BY 1',
    ],
  ])('%s', async (_, sample, notation, sql) => {
    const outcome = await answered(samples[sample], notation);
    expect(rounded(outcome.rows)).toEqual(rounded(await rowsOf(samples[sample], sql)));
    expect(kinds(outcome).filter((kind) => kind !== 'partial-period')).toEqual([]);
  });

  test('`overall` after a summary is of its groups, in the normal form too', () => {
    const { catalog } = samples.chinook;
    for (const notation of [
      'Invoice; summarise sum(Total) by CustomerId, BillingCountry; summarise avg(#1) by BillingCountry; keep #1 > overall(avg(#1))',
      'Invoice; summarise count(Invoice) by BillingCountry; keep #1 > 7; keep #1 > overall(avg(#1))',
    ])
      expect(printQuery(normalise(parseQuery(notation, catalog), catalog), catalog)).toBe(notation);
  });
});

describe('two tables under one', () => {
  let projects: Dataset;
  beforeAll(async () => {
    projects = await openScript(`
      CREATE TABLE projects(id INTEGER PRIMARY KEY, name TEXT);
      CREATE TABLE expenses(id INTEGER PRIMARY KEY, project_id INTEGER REFERENCES projects(id), cost REAL, cleared DATE);
      CREATE TABLE timesheets(id INTEGER PRIMARY KEY, project_id INTEGER REFERENCES projects(id), hours REAL);
      INSERT INTO projects VALUES (1, 'Bridge'), (2, 'Tunnel'), (3, 'Depot'), (4, 'Pier'), (5, 'Depot');
      INSERT INTO expenses VALUES (1, 1, 100, NULL), (2, 1, 250, '2024-01-02'), (3, 2, 70, '2024-01-02'), (4, 2, 70, '2024-01-03'),
        (5, 3, 40, '2024-01-04'), (6, 5, 9, '2024-01-05'), (7, NULL, 1, '2024-01-05');
      INSERT INTO timesheets VALUES (1, 1, 3), (2, 1, 5), (3, 1, 8), (4, 2, 2), (5, 2, 6), (6, 3, 1);`);
  });
  const rows = async (notation: string) => sorted((await answered(projects, notation)).rows);

  test('each measure takes its own rows once, and a sum of none is 0', async () => {
    expect(await rows('expenses; summarise sum(cost), sum(hours) by projects')).toEqual([
      [1, 'Bridge', 350, 16],
      [2, 'Tunnel', 140, 8],
      [3, 'Depot', 40, 1],
      [5, 'Depot', 9, 0],
    ]);
  });

  test('namesakes are kept apart', async () => {
    expect(await rows('expenses; keep cost < 50; summarise sum(cost) by name')).toEqual([
      [3, 'Depot', 40],
      [5, 'Depot', 9],
    ]);
  });

  test('a row with no children has no child with an empty value', async () => {
    expect(await rows('projects; keep empty(cleared); show name')).toEqual([['Bridge']]);
  });

  test('`has` is yes or no, beside an empty key too', async () => {
    expect(await rows('projects; summarise count(projects) by has(expenses)')).toEqual([
      [0, 1],
      [1, 4],
    ]);
  });

  test('a list keeps a row whose key is empty', async () => {
    expect(await rows('expenses; top 1 cost up; show cost, name')).toEqual([[1, null]]);
  });
});

test('two keys to one table leave the answer in doubt until one is named', async () => {
  const trips = await openScript(`
    CREATE TABLE towns(id INTEGER PRIMARY KEY, name TEXT);
    CREATE TABLE trips(id INTEGER PRIMARY KEY, origin INTEGER REFERENCES towns(id), goal INTEGER REFERENCES towns(id), km REAL);
    INSERT INTO towns VALUES (1, 'Ayr'), (2, 'Rye');
    INSERT INTO trips VALUES (1, 1, 2, 5), (2, 2, 1, 7);`);
  const { findings } = await answered(trips, 'trips; summarise sum(km) by towns');
  expect(findings).toMatchObject([{ kind: 'join-path', doubt: true, fix: { label: 'Use the other join' } }]);
  expect(kinds(await answered(trips, 'trips; summarise sum(km) by goal->towns'))).toEqual([]);
});

test('a 64-bit id keeps every digit', async () => {
  const receipts = await openFixture('tests/fixtures/cases/questions/receipts.csv');
  const { rows, reading } = await answered(
    receipts,
    'receipts; keep receipt_id = 9007199254740993; show payer',
  );
  expect([rows, reading]).toEqual([[['Bo']], expect.stringContaining('9007199254740993')]);
});

describe('periods', () => {
  let sales: Dataset;
  beforeAll(async () => {
    sales = await openScript(`
      CREATE TABLE sales(sold DATE, amount REAL);
      WITH RECURSIVE days(day) AS (SELECT '2023-01-03' UNION ALL SELECT date(day, '+1 day') FROM days WHERE day < '2024-03-12')
      INSERT INTO sales SELECT day, 1 FROM days;
      CREATE TABLE rents(due DATE, rent REAL);
      INSERT INTO rents VALUES ('2024-01-01', 5), ('2024-02-01', 5), ('2024-03-01', 6);
      CREATE TABLE counts(month INTEGER, heads INTEGER);
      INSERT INTO counts VALUES (202311, 4), (202312, 5), (202401, 7);`);
  });
  const notes = async (notation: string) => (await answered(sales, notation)).findings;
  const partOf = (name: string) => ({
    kind: 'partial-period',
    message: `The data covers only part of ${name}: its latest sold is 2024-03-12.`,
  });

  test.each([
    ['summarise sum(amount) by period(month, sold)', '2024-03'],
    ['summarise sum(amount) by period(week, sold)', 'the week of 2024-03-11'],
    ['summarise sum(amount) by period(quarter, sold); top 1 #1 up', '2024-Q1'],
    ['summarise sum(amount) where sold in @year(0, 1), sum(amount) where sold in @2023', '2024'],
    ['keep sold in @2024-03; summarise sum(amount); derive change(#1, percent)', '2024-03'],
  ])('one that the data covers in part is noted, with no doubt: %s', async (stages, name) => {
    expect(await notes(`sales; ${stages}`)).toEqual([partOf(name)]);
  });

  test.each([
    'sales; keep sold in @2023; summarise sum(amount) by period(month, sold)',
    'sales; summarise sum(amount) by period(year, sold); top 1 #1 down',
    'rents; summarise sum(rent) by period(month, due)',
  ])('none is noted that is whole, or not shown: %s', async (notation) => {
    expect(await notes(notation)).toEqual([]);
  });

  test('January follows December, where months are numbered with their year', async () => {
    const { rows } = await answered(
      sales,
      'counts; summarise sum(heads) by month; derive change(#1, amount)',
    );
    expect(rows.map((row) => row.at(-1))).toEqual([null, 1, 2]);
  });
});

test('a day that is kept as a number lies in one month', async () => {
  const dataset = await openScript(`CREATE TABLE dives (year INTEGER, month INTEGER, day INTEGER);
    INSERT INTO dives VALUES (2023, 1, 1), (2023, 2, 1), (2024, 2, 1), (2024, 2, 9), (2024, 2, 9);`);
  const { rows } = await answered(dataset, 'dives; summarise count(dives) by day; summarise max(#1)');
  expect(rows).toEqual([[2]]);
});
