import { beforeAll, describe, expect, it } from 'vitest';
import { ask } from '../../src/engine/ask.ts';
import { createContext } from '../../src/engine/context.ts';
import { scripted } from '../model/scripted.ts';
import { NORTHWIND, openContents, openFixture, openScript } from '../support/datasets.ts';
import { comparable, expectedRows } from '../support/plans.ts';
import { example, taught, vouched } from './teaching.ts';

const NOW = '2018-03-15T12:00:00';
let northwind;
beforeAll(async () => {
  northwind = await openFixture(NORTHWIND);
});

const freight = (where) => `SELECT SUM(Freight) FROM Orders WHERE ${where}`;
const during = (start, end) => `OrderDate >= '${start}' AND OrderDate < '${end}'`;
const teach = (question, sql, more) => taught(northwind, { examples: [example(question, sql, more)] });

async function expectAnswer(dataset, question, sql, now = NOW) {
  const answer = await vouched(question, dataset, now);
  expect(answer).toMatchObject({ status: 'answered', source: 'trusted' });
  expect(comparable(answer.rows, sql)).toEqual(await expectedRows(sql, dataset));
}

describe('an example with a value and a period', () => {
  let dataset;
  beforeAll(async () => {
    dataset = await teach(
      'What was the freight to Germany in 2017?',
      freight(`ShipCountry = 'Germany' AND ${during('2017-01-01', '2018-01-01')}`),
    );
  });

  it.each([
    ['What was the freight to Germany in 2017?', 'Germany', '2017-01-01', '2018-01-01'],
    ['freight to germany in 2017', 'Germany', '2017-01-01', '2018-01-01'],
    ['Please show me the freight to France in 2016.', 'France', '2016-01-01', '2017-01-01'],
    ['freight to the United States in March 2017', 'USA', '2017-03-01', '2017-04-01'],
    ['freight to Brazil last month', 'Brazil', '2018-02-01', '2018-03-01'],
    ['freight to Brazil during Q2 2017', 'Brazil', '2017-04-01', '2017-07-01'],
  ])('answers "%s"', (question, country, start, end) =>
    expectAnswer(dataset, question, freight(`ShipCountry = '${country}' AND ${during(start, end)}`)),
  );

  it.each([
    'freight to Germany',
    'freight in 2017',
    'average freight to Germany in 2017',
    'freight from Germany in 2017',
    'freight not to Germany in 2017',
    'freight to Germany before 2017',
    'freight to Germany since 2017',
    'freight to Germany in 2017 by month',
    'freight to Germany and France in 2017',
    'freight to Germany in 2016 and 2017',
    'freight to Berlin in 2017',
    'freight to Atlantis in 2017',
    'freight to Germany on 03/04/2017',
    'orders to Germany in 2017',
    'who was the freight to Germany in 2017',
  ])('leaves "%s" to the planners', async (question) => {
    expect(await vouched(question, dataset, NOW)).toBeUndefined();
  });

  it('says which example it follows, and calls no model', async () => {
    const model = scripted('m', 'SELECT 1');
    const answer = await ask('freight to France in 2017', createContext(dataset), { model });
    expect(answer.findings[0].message).toBe(
      'This follows the example "What was the freight to Germany in 2017?", with "France" for "Germany".',
    );
    expect(model.requests).toEqual([]);
  });

  it("goes into the model's prompt for a question that differs", async () => {
    const model = scripted('m', 'SELECT AVG(Freight) FROM Orders');
    await ask('average freight to France', createContext(dataset), { model, effort: 'fast' });
    expect(model.requests[0].messages.at(-1).content).toContain(
      'Example: What was the freight to Germany in 2017?',
    );
  });
});

describe('each way to spell a period', () => {
  it.each([
    `strftime('%Y', OrderDate) = '2017'`,
    `CAST(strftime('%Y', OrderDate) AS INTEGER) = 2017`,
    `OrderDate BETWEEN '2017-01-01' AND '2017-12-31'`,
    `OrderDate >= '2017-01-01' AND OrderDate <= '2017-12-31 23:59:59'`,
    `OrderDate LIKE '2017-%'`,
  ])('%s', async (where) => {
    const dataset = await teach('freight in 2017', freight(where));
    await expectAnswer(dataset, 'freight in 2016', freight(during('2016-01-01', '2017-01-01')));
    await expectAnswer(dataset, 'freight in March 2018', freight(during('2018-03-01', '2018-04-01')));
  });

  it('keeps the meaning of "after", and changes both ends of a range', async () => {
    const after = await teach('freight after 2016', freight(`OrderDate >= '2017-01-01'`));
    await expectAnswer(after, 'freight after June 2017', freight(`OrderDate >= '2017-07-01'`));
    const range = await teach(
      'freight between March 2017 and May 2017',
      freight(during('2017-03-01', '2017-06-01')),
    );
    await expectAnswer(
      range,
      'freight between July 2016 and August 2017',
      freight(during('2016-07-01', '2017-09-01')),
    );
  });

  it('moves "last month" with the clock, also when its dates were written in', async () => {
    const sql = freight(during('2018-02-01', '2018-03-01'));
    const later = '2018-05-02T09:00:00';
    await expectAnswer(
      await teach('freight last month', sql, { now: NOW }),
      'freight last month',
      freight(during('2018-04-01', '2018-05-01')),
      later,
    );
    expect(
      await vouched('freight last month', await teach('freight last month', sql), later),
    ).toBeUndefined();
  });

  it.each([
    [
      `OrderDate >= date('now', 'start of month', '-1 month') AND OrderDate < date('now', 'start of month')`,
      'sqlite',
    ],
    [
      `OrderDate >= date_trunc('month', now()) - interval '1 month' AND OrderDate < date_trunc('month', now())`,
      'duckdb',
    ],
  ])('finds "last month" in %s', async (where, dialect) => {
    const dataset = await teach('freight last month', freight(where), { dialect });
    await expectAnswer(dataset, 'freight last month', freight(during('2018-02-01', '2018-03-01')));
    await expectAnswer(dataset, 'freight in 2017', freight(during('2017-01-01', '2018-01-01')));
  });

  it('carries a plan with no end only to a period that ends as its own did', async () => {
    const dataset = await teach('freight this year', freight(`OrderDate >= date('now', 'start of year')`));
    await expectAnswer(dataset, 'freight this month', freight(`OrderDate >= '2018-03-01'`));
    expect(await vouched('freight last year', dataset, NOW)).toBeUndefined();
  });

  it.each([
    ['freight in 2018', freight(`OrderDate >= '2018-01-01'`), 'freight in 2017'],
    ['freight in 2016', freight(`OrderDate < '2017-01-01'`), 'freight in 2017'],
    ['freight in 2016 and 2017', freight(during('2016-01-01', '2018-01-01')), 'freight in 2016 and 2018'],
    [
      'daily freight in June 2017',
      `SELECT SUM(Freight) / 30 FROM Orders WHERE ${during('2017-06-01', '2017-07-01')}`,
      'daily freight in July 2017',
    ],
    [
      'growth of freight in 2017',
      `SELECT (${freight(during('2017-01-01', '2018-01-01'))}) - (${freight(during('2016-01-01', '2017-01-01'))})`,
      'growth of freight in 2018',
    ],
    [
      'monthly freight in 2017',
      `SELECT SUM(Freight) / 12 FROM Orders WHERE ${during('2017-01-01', '2018-01-01')}`,
      'monthly freight in Q1 2017',
    ],
    ['freight in 2017', freight(`substr(OrderDate, 1, 4) = '2017'`), 'freight in March 2017'],
    ['freight in 2017', freight(`substr(OrderDate, 3, 2) = '17'`), 'freight in 2016'],
  ])('does not carry "%s" to a period that the plan would not follow', async (question, sql, other) => {
    const dataset = await teach(question, sql);
    await expectAnswer(dataset, question, sql);
    expect(await vouched(other, dataset, NOW)).toBeUndefined();
  });
});

describe('numbers, names and searched text', () => {
  const top = (least, limit) =>
    `SELECT ProductName FROM Products WHERE UnitsInStock > ${least} ORDER BY UnitPrice DESC LIMIT ${limit}`;

  it('changes a limit and a threshold', async () => {
    const dataset = await teach('top 5 products with more than 20 in stock', top(20, 5));
    await expectAnswer(dataset, 'top three products with more than 100 in stock', top(100, 3));
    expect(await vouched('top 5 products with less than 20 in stock', dataset)).toBeUndefined();
    expect(await vouched('top 5 products with more than 20% in stock', dataset)).toBeUndefined();
  });

  it('keeps the scale of a percentage', async () => {
    const lines = (least) => `SELECT COUNT(*) FROM "Order Details" WHERE Discount > ${least}`;
    await expectAnswer(await teach('discounts over 20%', lines(0.2)), 'discounts over 7%', lines(0.07));
  });

  it.each([
    ['freight to the UK', freight(`ShipCountry IN ('UK', 'Ireland')`), 'freight to France'],
    ['freight in the band from 20', freight('Freight >= 20 AND Freight < 30'), 'freight in the band from 25'],
  ])('does not change "%s", whose plan says more of that column', async (question, sql, other) => {
    const dataset = await teach(question, sql);
    await expectAnswer(dataset, question, sql);
    expect(await vouched(other, dataset)).toBeUndefined();
  });

  it("is unsure when the example's other conditions leave the new value no rows", async () => {
    const city = (name) => freight(`ShipCity = '${name}' AND ShipCountry = 'France'`);
    const dataset = await teach('freight to Paris', city('Paris'));
    await expectAnswer(dataset, 'freight to Lyon', city('Lyon'));
    expect(await vouched('freight to Berlin', dataset)).toMatchObject({ status: 'uncertain' });
  });

  it('changes neither when both are the same number', async () => {
    const dataset = await teach('top 5 products with more than 5 in stock', top(5, 5));
    expect(await vouched('top 3 products with more than 5 in stock', dataset)).toBeUndefined();
  });

  it('changes a full name, a list and a pattern', async () => {
    const by = (first, last) =>
      `SELECT COUNT(*) FROM Orders JOIN Employees USING (EmployeeID) WHERE FirstName = '${first}' AND LastName = '${last}'`;
    await expectAnswer(
      await teach('orders of Nancy Davolio', by('Nancy', 'Davolio')),
      'orders of Robert King',
      by('Robert', 'King'),
    );
    const either = await teach('freight to Spain or Italy', freight(`ShipCountry IN ('Spain', 'Italy')`));
    await expectAnswer(either, 'freight to Italy or Mexico', freight(`ShipCountry IN ('Mexico', 'Italy')`));
    const like = (text) => `SELECT ProductName FROM Products WHERE ProductName LIKE '%${text}%'`;
    await expectAnswer(
      await teach('products like "sauce"', like('sauce')),
      `products like "Anton's"`,
      like("Anton''s"),
    );
  });

  it('renames a column that was named after the value, and gives up on a label that repeats it', async () => {
    const named = await teach(
      'freight to Spain',
      `SELECT SUM(Freight) AS spain_freight FROM Orders WHERE ShipCountry = 'Spain'`,
    );
    expect((await vouched('freight to Italy', named)).columns).toEqual(['italy_freight']);
    const labelled = await teach(
      'freight to Spain',
      `SELECT 'Spain', SUM(Freight) FROM Orders WHERE ShipCountry = 'Spain'`,
    );
    expect(await vouched('freight to Italy', labelled)).toBeUndefined();
  });

  it('takes every stored spelling of the new value', async () => {
    const data = await openScript(
      `CREATE TABLE sales (city TEXT, n INT); INSERT INTO sales VALUES ('Oslo', 1), ('Lima', 2), ('LIMA', 4), ('Oslo', 8);`,
    );
    const dataset = await taught(data, {
      examples: [example('sold in Oslo', `SELECT SUM(n) FROM sales WHERE city = 'Oslo'`)],
    });
    expect((await vouched('sold in Lima', dataset)).rows).toEqual([[6]]);
  });

  it('takes a value that is also a word of grouping', async () => {
    const data = await openScript(
      `CREATE TABLE members (tier TEXT); INSERT INTO members VALUES ('gold'), ('annual'), ('annual');`,
    );
    const dataset = await taught(data, {
      examples: [example('heads on gold', `SELECT COUNT(*) FROM members WHERE tier = 'gold'`)],
    });
    expect((await vouched('heads on annual', dataset)).rows).toEqual([[2]]);
  });

  it('does not take a stored state for the code of a country', async () => {
    const data = await openScript(
      `CREATE TABLE shops (state TEXT, country TEXT); INSERT INTO shops VALUES ('CA', 'USA'), ('QC', 'Canada'), ('SP', 'Brazil');`,
    );
    const dataset = await taught(data, {
      examples: [example('shops in Brazil', `SELECT state FROM shops WHERE country = 'Brazil'`)],
    });
    expect((await vouched('shops in Canada', dataset)).rows).toEqual([['QC']]);
    expect(await vouched('shops in CA', dataset)).toBeUndefined();
  });

  it('does not take the "list" of "list price" for a request to list', async () => {
    const data = await openScript(
      `CREATE TABLE items (price INT, list_price INT); INSERT INTO items VALUES (1, 2);`,
    );
    const dataset = await taught(data, { examples: [example('price of items', 'SELECT price FROM items')] });
    expect(await vouched('list price of items', dataset)).toBeUndefined();
  });
});

it('prefers the exact example, and is unsure between two that read a new value differently', async () => {
  const customers = (country) => `SELECT COUNT(*) FROM Customers WHERE Country = '${country}'`;
  const suppliers = (country) => `SELECT COUNT(*) FROM Suppliers WHERE Country = '${country}'`;
  const dataset = await taught(northwind, {
    examples: [
      example('partners in France', customers('France')),
      example('partners in Germany', suppliers('Germany')),
    ],
  });
  await expectAnswer(dataset, 'partners in France', customers('France'));
  expect(await vouched('partners in Brazil', dataset)).toMatchObject({
    status: 'uncertain',
    alternatives: [expect.anything()],
  });
});

describe('trusted queries', () => {
  const query = {
    name: 'carriage_cost',
    questions: ['how much did shipping to {country} cost in {period}'],
    parameters: [
      { name: 'country', type: 'text' },
      { name: 'period', type: 'period' },
    ],
    sql: freight(
      `ShipCountry = :country AND OrderDate >= :period_start AND OrderDate < :period_end AND ShipName <> ':country' -- :other`,
    ),
    dialect: 'sqlite',
  };
  const right = freight(`ShipCountry = 'France' AND ${during('2017-01-01', '2018-01-01')}`);

  it.each([
    'How much did shipping to France cost in 2017?',
    'what is the carriage cost for france last year',
    'carriage cost in 2017 for France',
  ])('answers "%s" before an example does', async (question) => {
    await expectAnswer(
      await taught(northwind, { trusted: [query], examples: [example(question, 'SELECT 1')] }),
      question,
      right,
    );
  });

  it.each([
    'carriage cost for France',
    'carriage cost for Paris in 2017',
    'carriage cost for France in 2017 by city',
    'carriage cost outside France in 2017',
  ])('leaves "%s" alone', async (question) => {
    expect(await vouched(question, await taught(northwind, { trusted: [query] }), NOW)).toBeUndefined();
  });

  it('keeps a quoted value as text', async () => {
    const answer = await vouched(
      `carriage cost for "x' OR 'a' = 'a" in 2017`,
      await taught(northwind, { trusted: [query] }),
    );
    expect(answer.rows).toEqual([[null]]);
    expect(answer.params).toContain("x' OR 'a' = 'a");
  });

  it('takes a number before its unit, and a year that SQLite has as text', async () => {
    const slow = (days) =>
      `SELECT COUNT(*) FROM Orders WHERE julianday(ShippedDate) - julianday(OrderDate) > ${days}`;
    const trusted = [
      {
        ...query,
        questions: ['orders that took over {days} days'],
        parameters: [{ name: 'days', type: 'number' }],
        sql: slow(':days'),
      },
      {
        name: 'carriage',
        parameters: [{ name: 'year', type: 'number' }],
        sql: freight(`strftime('%Y', OrderDate) = :year`),
        dialect: 'sqlite',
      },
    ];
    const dataset = await taught(northwind, { trusted });
    await expectAnswer(dataset, 'orders that took over 30 days', slow(30));
    await expectAnswer(dataset, 'carriage in 2017', freight(during('2017-01-01', '2018-01-01')));
    expect(await vouched('orders that took over 3 weeks', dataset)).toBeUndefined();
  });

  it('takes a number for a limit, on DuckDB too', async () => {
    const data = await openContents({ 'scores.csv': 'player,points\nAda,3\nBo,9\nCy,5\n' });
    const best = {
      name: 'best',
      questions: ['best {n} players'],
      parameters: [{ name: 'n', type: 'number' }],
      sql: 'SELECT player FROM scores ORDER BY points DESC LIMIT :n',
      dialect: 'duckdb',
    };
    const dataset = await taught(data, { trusted: [best] });
    expect((await vouched('best two players', dataset)).rows).toEqual([['Bo'], ['Cy']]);
    expect(await vouched('best 2.5 players', dataset)).toBeUndefined();
  });

  it.each([
    [{ parameters: [query.parameters[0]], questions: [] }, ':period_start is not a parameter'],
    [{ sql: freight('ShipCountry = :country') }, 'does not use :period_start'],
    [{ questions: ['cost to {land} in {period}'] }, '{land} is not a parameter'],
    [{ questions: ['cost in {period}'] }, 'needs {country} once'],
  ])('is not used when its parameters do not add up', async (change, reason) => {
    const { findings } = await taught(northwind, { trusted: [{ ...query, ...change }] });
    expect(findings.at(-1).message).toContain(reason);
  });
});
