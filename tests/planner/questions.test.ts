/** Kinds of question that an analyst asks, from their words to their rows. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CHINOOK, NORTHWIND, openFixture, openScript } from '../support/datasets.ts';
import { asked, holds, rowsOf } from './asking.ts';

const samples = { chinook: await openFixture(CHINOOK), northwind: await openFixture(NORTHWIND) };
const inYear = (year) => `strftime('%Y', InvoiceDate) = '${year}'`;

test.each([
  [
    'chinook',
    'total sales in 2023 vs 2022',
    `SELECT a, b, a - b FROM (SELECT SUM(Total) a FROM Invoice WHERE ${inYear(2023)}), (SELECT SUM(Total) b FROM Invoice WHERE ${inYear(2022)})`,
  ],
  [
    'chinook',
    'revenue per customer by country',
    'SELECT BillingCountry, SUM(Total) / COUNT(DISTINCT CustomerId) FROM Invoice GROUP BY 1',
  ],
  [
    'chinook',
    'top 5 customers',
    'SELECT LastName, SUM(Total) FROM Customer JOIN Invoice USING (CustomerId) GROUP BY CustomerId HAVING SUM(Total) > 45',
  ],
  [
    'chinook',
    '2 longest tracks in each media type',
    'SELECT Name FROM (SELECT Name, RANK() OVER (PARTITION BY MediaTypeId ORDER BY Milliseconds DESC) n FROM Track) WHERE n <= 2',
  ],
  ['chinook', 'revenue by year', "SELECT strftime('%Y', InvoiceDate), SUM(Total) FROM Invoice GROUP BY 1"],
  ['chinook', 'turnover by city', 'SELECT BillingCity, SUM(Total) FROM Invoice GROUP BY 1'],
  [
    'northwind',
    'revenue by country',
    'SELECT Country, SUM(UnitPrice * Quantity) FROM "Order Details" JOIN Orders USING (OrderID) JOIN Customers USING (CustomerID) GROUP BY 1',
  ],
  [
    'northwind',
    'number of orders by employee country',
    'SELECT Country, COUNT(*) FROM Orders JOIN Employees USING (EmployeeID) GROUP BY 1',
  ],
  [
    'northwind',
    'how many orders shipped in 2017',
    "SELECT COUNT(*) FROM Orders WHERE ShippedDate LIKE '2017%'",
  ],
])('%s: %s', async (name, question, sql) => {
  const answer = await asked(samples[name], question);
  expect(holds(answer, await rowsOf(samples[name], sql)), answer.reading ?? answer.reason).toBe(true);
});

test('new customers are counted by their first invoice, or the answer is not sure', async () => {
  const answer = await asked(samples.chinook, 'new customers per month');
  const sql =
    "SELECT strftime('%Y-%m', first), COUNT(*) FROM (SELECT MIN(InvoiceDate) first FROM Invoice GROUP BY CustomerId) GROUP BY 1";
  expect(holds(answer, await rowsOf(samples.chinook, sql)) || answer.status === 'uncertain').toBe(true);
});

test('a name that two columns hold is read by the likelier, or asked about', async () => {
  const answer = await asked(samples.chinook, 'how many tracks by U2?');
  expect(holds(answer, [[135]]) || answer.clarification?.options.length > 1).toBe(true);
});

describe('small files', () => {
  const folder = 'tests/fixtures/cases/questions';
  const now = '2025-06-18T12:00:00';
  const open = (name) =>
    name.endsWith('.sql')
      ? openScript(readFileSync(`${folder}/${name}`, 'utf8'))
      : openFixture(`${folder}/${name}`);

  test.each([
    ['receipts.csv', 'payer of the receipt with receipt id 9007199254740993', [['Bo']]],
    [
      'projects.sql',
      'total cost and total hours per project',
      [
        ['Bridge', 350, 16],
        ['Tunnel', 140, 8],
        ['Depot', 40, 1],
      ],
    ],
    ['donations.csv', 'daily average amount from April 1, 2025 to April 3, 2025', [[100]]],
    ['orders.csv', 'revenue for the last 2 years including the current year', [[10668]]],
    ['builds.csv', 'What is the percentage of failed jobs today?', [[1.4519056261343013]]],
    ['indicators.csv', 'which 2 countries had the highest health spending in 2020', [['Tonga'], ['Kenya']]],
    ['claims.csv', 'How many claims from women have been signed off?', [[3]]],
  ])('%s: %s', async (name, question, rows) => {
    const answer = await asked(await open(name), question, now);
    expect(holds(answer, rows), answer.reading ?? answer.reason).toBe(true);
  });
});

describe('follow-ups', () => {
  const first = 'how many orders were placed in 2017';
  const count = (where) => rowsOf(samples.northwind, `SELECT COUNT(*) FROM Orders WHERE ${where}`);

  test('a quarter lies in the year that the conversation is about', async () => {
    const answer = await asked(samples.northwind, [first, 'only Q1']);
    expect(answer).toMatchObject({
      followsUp: true,
      rows: await count("OrderDate >= '2017-01' AND OrderDate < '2017-04'"),
    });
  });

  test('a refusal leaves the conversation where it was', async () => {
    const answer = await asked(samples.northwind, [first, 'forecast next year', 'and the year before?']);
    expect(answer.rows).toEqual(await count("OrderDate LIKE '2016%'"));
  });

  test('a change of subject drops the earlier conditions', async () => {
    const answer = await asked(samples.northwind, [first, 'how many suppliers are there']);
    expect([answer.followsUp, answer.rows]).toEqual([undefined, [[29]]]);
  });

  test('a question about a table that joins to nothing before it is read on its own', async () => {
    const dataset = await openScript(`${readFileSync('tests/fixtures/cases/questions/projects.sql', 'utf8')};
      CREATE TABLE pets (name TEXT, age INTEGER); INSERT INTO pets VALUES ('Rex', 3), ('Tom', 5);`);
    const answer = await asked(dataset, ['total cost of Bridge', 'What is the total age of pets?']);
    expect(answer.rows).toEqual([[8]]);
  });

  test('a command to change the data is none', async () => {
    expect((await asked(samples.northwind, [first, 'delete them'])).status).toBe('refused');
  });
});
