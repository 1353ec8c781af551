/** Written Queries whose right rows were worked out from these few, where a careless lowering gives others. */
import { expect, test } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { answerWritten } from '../../src/engine/written-query.ts';
import { example, filter, measure, taught, vouched } from '../knowledge/teaching.ts';
import { NOW, openContents, openScript } from '../support/datasets.ts';
import { sorted } from '../support/examined.ts';

const shop = await taught(
  await openScript(`
    CREATE TABLE buyers(id INTEGER PRIMARY KEY, name TEXT);
    CREATE TABLE orders(id INTEGER PRIMARY KEY, buyer_id INTEGER REFERENCES buyers(id), placed DATE, shipped DATE,
      status TEXT, freight REAL, amount REAL, ref INTEGER);
    CREATE TABLE items(id INTEGER PRIMARY KEY, order_id INTEGER REFERENCES orders(id), kind TEXT, qty INTEGER);
    INSERT INTO buyers VALUES (1, 'Ann'), (2, 'Bob'), (3, 'Cy'), (4, 'Di'), (5, 'Ed');
    INSERT INTO orders VALUES
      (1, 1, '2023-01-10', '2023-01-12', 'done', 10, 200, 9007199254740993),
      (2, 1, '2023-05-10', NULL, 'open', 11, 50, 9007199254740992),
      (3, 2, '2023-11-01', '2023-11-03', 'done', 5, NULL, 3),
      (4, 3, '2024-02-10', '2024-02-11', NULL, 8, 300, 4),
      (5, 3, '2024-04-10', '2024-04-12', 'done', 2, 320, 5);
    INSERT INTO items VALUES (1, 1, 'a', 1), (2, 1, 'a', 2), (3, 1, 'b', 3), (4, 2, 'b', 4);`),
  {
    formulas: [
      filter('big', 'orders', 'amount > 100'),
      filter('late', 'orders', 'shipped IS NULL'),
      measure('postage', 'orders', 'SUM(freight)'),
      measure('batch', 'items', 'SUM(qty) / COUNT(*)'),
    ],
    examples: [example('freight of the order with ref 5', 'SELECT freight FROM orders WHERE ref = 5')],
    trusted: [
      {
        name: 'lookup',
        questions: ['find ref {n}'],
        parameters: [{ name: 'n', type: 'number' }],
        sql: 'SELECT freight FROM orders WHERE ref = :n',
        dialect: 'sqlite',
      },
    ],
  },
);

// Thirty orders of one, two or three lines. Each line is for 2.5, and order n has a freight of n + 0.5.
const rows = Array.from({ length: 30 }, (_, n) =>
  [...'abc'.slice(n % 3)].map(
    (kind) => `SO-${100 + n},2024-01-${10 + (n % 20)},${kind},2.5,${n + 0.5},${20 + n}`,
  ),
);
const lines = await taught(
  await openContents({ 'lines.csv': ['order_no,day,kind,amount,freight,age', ...rows.flat()].join('\n') }),
  { formulas: [measure('carriage', 'lines', "SUM(CASE WHEN kind <> 'a' THEN freight ELSE 0 END)")] },
);

const answer = (text: string, dataset = shop) => answerWritten(text, createContext(dataset, { now: NOW }));
const cells = async (text: string, dataset = shop) => sorted((await answer(text, dataset)).rows!).join(' ');

test.each([
  ['buyers; summarise count(buyers) where empty(shipped)', '1'],
  ['buyers; summarise rate(count(buyers), late)', '20'],
  ['buyers; summarise count(buyers) where status <> "done"', '2'],
  ['buyers; keep late or name = "Ed"; show name', 'Ann Ed'],
])('a buyer with no orders has no order with an empty value: %s', async (text, expected) => {
  expect(await cells(text)).toBe(expected);
});

test.each([
  ['orders; summarise count(orders) where big, count(orders) where not big', '3,2'],
  ['orders; summarise count(orders) by big', '0,2 1,3'],
  ['buyers; keep not has(orders, big); show name', 'Bob Di Ed'],
  ['buyers; keep not has(orders, not big); show name', 'Cy Di Ed'],
])('a named filter and its opposite take in every row: %s', async (text, expected) => {
  expect(await cells(text)).toBe(expected);
});

test('a definition is checked as the SQL that it is', async () => {
  expect(await cells('items; summarise batch')).toBe('2.5');
});

test.each(['sum(freight)', 'postage', 'sum(freight) + sum(freight) - sum(freight)'])(
  '%s is 0 in a quarter with no rows',
  async (figure) => {
    const stages = `keep placed in @2023-Q4; summarise ${figure} by period(quarter, placed)`;
    expect(await cells(`orders; ${stages}; derive change(#1, amount)`)).toBe('2023-Q4,5,5');
  },
);

test.each([
  ['@2024-Q1', '2024,300,50'],
  ['(@2023-Q1, @2024-Q1)', '2023,200, 2024,300,50'],
  ['@quarter(-1, 0)', '2024,300,50'],
])('a part of each year stays a part when years are compared: %s', async (period, expected) => {
  const stages = 'summarise sum(amount) by period(year, placed); derive change(#1, percent)';
  expect(await cells(`orders; keep placed in ${period}; ${stages}`)).toBe(expected);
});

test('the reading says so where a period that the filter cuts is taken whole', async () => {
  const stages = 'summarise sum(amount) by period(month, placed); derive change(#1, amount)';
  const note = 'each month is taken whole';
  expect((await answer(`orders; keep placed >= @2024-02-15; ${stages}`)).reading).toContain(note);
  expect((await answer(`orders; keep placed >= @2024-02; ${stages}`)).reading).not.toContain(note);
});

test.each(
  [
    ['orders; summarise sum(freight) by kind', shop, '21 in all'],
    ['orders; summarise postage by kind', shop, '21 in all'],
    ['lines; summarise sum(freight) by kind', lines, '450 in all'],
    ['lines; summarise sum(freight) by day', lines, undefined],
    ['orders; summarise count(orders) by kind', shop, undefined],
  ].map(([text, dataset, reason]) => ({ text, dataset, reason })),
)('an amount that counts in several groups is in doubt: $text', async ({ text, dataset, reason }) => {
  expect(await answer(text, dataset)).toMatchObject(
    reason ? { status: 'uncertain', reason: expect.stringContaining(reason) } : { status: 'answered' },
  );
});

test('an order’s freight is taken once, however it is added up', async () => {
  expect(await cells('lines; summarise sum(freight), carriage, sum(amount + freight)', lines)).toBe(
    '450,450,600',
  );
  expect((await answer('lines; top 4 freight down; summarise sum(freight)', lines)).status).toBe('error');
});

test('the reading says that a level which an order repeats is taken on every row', async () => {
  expect((await answer('lines; summarise avg(age)', lines)).reading).toContain('on every row');
});

test.each(['freight of the order with ref', 'find ref'])(
  'a saved query keeps every digit: %s',
  async (words) => {
    expect((await vouched(`${words} 9007199254740993`, shop))?.rows).toEqual([[10]]);
  },
);

test('a view that repeats an order on each of its lines is doubted, and one that does not is not', async () => {
  const dataset = await openScript(`
    CREATE TABLE orders(id INTEGER PRIMARY KEY, freight REAL);
    CREATE TABLE items(order_id INTEGER REFERENCES orders(id), qty INTEGER);
    INSERT INTO orders VALUES (1, 10), (2, 20), (3, 20), (4, 7);
    INSERT INTO items VALUES (1, 1), (1, 1), (2, 4);
    CREATE VIEW lines AS SELECT freight, qty FROM orders JOIN items ON order_id = id;
    CREATE VIEW heavy AS SELECT freight FROM orders WHERE freight > 8;`);
  const statusOf = async (query) => (await answerWritten(query, createContext(dataset, { now: NOW }))).status;
  expect(await statusOf('lines; summarise sum(freight)')).toBe('uncertain');
  expect(await statusOf('lines; summarise sum(qty)')).toBe('answered');
  expect(await statusOf('heavy; summarise sum(freight)')).toBe('answered');
});
