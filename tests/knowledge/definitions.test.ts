import { describe, expect, it } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { taughtDataset } from '../../src/engine/knowledge/apply.ts';
import { redefine } from '../../src/engine/knowledge/rename.ts';
import { termFor } from '../../src/engine/knowledge/terms.ts';
import { link } from '../../src/engine/link/link.ts';
import { inOwnWords } from '../../src/engine/link/taught.ts';
import { parseQuery } from '../../src/engine/query/notation/parse.ts';
import { printQuery } from '../../src/engine/query/notation/print.ts';
import { columnOf } from '../../src/engine/query/tree.ts';
import { NORTHWIND, NOW, openFixture } from '../support/datasets.ts';
import { rowsOf } from '../support/examined.ts';
import { example, filter, knowing, measure, queried, taught, vouched } from './teaching.ts';

const northwind = await openFixture(NORTHWIND);
const revenue = measure('revenue', 'Order Details', 'UnitPrice * Quantity * (1 - Discount)');
const big = filter('big order', 'Orders', 'Freight > 100');
const defined = await taught(northwind, { formulas: [revenue, big] });
const trusted = (name, sql) => ({ name, parameters: [], sql, dialect: 'sqlite' });
const unused = ({ findings }) =>
  findings.filter(({ kind }) => kind === 'knowledge').map(({ message }) => message);

describe('a definition keeps its home table', () => {
  it('is averaged for each order, and not for each line', async () => {
    const { rows } = await queried(
      '[Order Details]; summarise sum(revenue) by Orders; summarise avg(#1)',
      defined,
    );
    expect(rows[0][0]).toBeCloseTo(1525.05, 2);
  });

  it('is not negated with the "has" around it', async () => {
    const { rows } = await queried('Customers; keep not has(Orders, [big order]); show CustomerID', defined);
    const sql = 'SELECT CustomerID FROM Customers EXCEPT SELECT CustomerID FROM Orders WHERE Freight > 100';
    expect(rows.flat().sort()).toEqual((await rowsOf(northwind, sql)).flat().sort());
  });

  it('counts its own rows inside a measure on another table', async () => {
    const formulas = [
      revenue,
      measure('order count', 'Orders', 'count(*)'),
      measure('basket', 'Order Details', 'sum(revenue) / order_count'),
    ];
    const { rows } = await queried(
      '[Order Details]; summarise basket',
      await taught(northwind, { formulas }),
    );
    expect(rows[0][0]).toBeCloseTo(1525.05, 2);
  });
});

describe('saved SQL', () => {
  it.each([
    ['SELECT round(SUM(revenue)) AS revenue FROM "Order Details" d ORDER BY revenue', 1265793],
    ['SELECT COUNT(*) FROM Orders o WHERE "big order"', 187],
    ['SELECT COUNT(*) FROM Orders WHERE NOT big_order AND ShipCountry = "Norway"', 6],
  ])('names a definition: %s', async (sql, value) => {
    const dataset = await taught(northwind, { formulas: [revenue, big], trusted: [trusted('figure', sql)] });
    expect((await vouched('figure', dataset)).rows).toEqual([[value]]);
  });

  it.each([
    'SELECT COUNT(*) FROM Orders WHERE "big order"',
    'SELECT SUM("net revenue") FROM "Order Details"',
  ])('is refused once its definition is gone: %s', async (sql) => {
    const dataset = await taught(northwind, { trusted: [trusted('figure', sql)] });
    expect(unused(dataset)).toEqual([expect.stringContaining('no column')]);
  });
});

describe('an example with a Query', () => {
  const text = (country, year) =>
    `[Order Details]; keep Orders.ShipCountry = "${country}" and Orders.OrderDate = @${year}; summarise sum(revenue)`;
  const query = parseQuery(text('Germany', 2017), defined.catalog);
  const examples = [example('revenue to Germany in 2017', 'SELECT 1', { query, now: NOW })];

  it('follows its definition, and carries it to a variant', async () => {
    const dataset = await taught(northwind, { formulas: [{ ...revenue, sql: 'Quantity' }], examples });
    const answer = await vouched('revenue to France in 2016', dataset);
    const meant = await queried(text('France', 2016), dataset);
    expect(answer).toMatchObject({ status: 'answered', query: meant.query, rows: meant.rows });
  });

  it('is set aside when its definition is deleted', async () => {
    const formulas = [{ ...revenue, name: 'net' }];
    const own = parseQuery(
      '[Order Details]; summarise sum(net)',
      (await taught(northwind, { formulas })).catalog,
    );
    expect(
      unused(await taught(northwind, { examples: [example('net', 'SELECT 1', { query: own })] })),
    ).toEqual([expect.stringContaining('no longer defined')]);
  });
});

it('gives the answer of saved SQL its Query, where one can say it', async () => {
  const dataset = await taught(northwind, {
    trusted: [
      trusted('carriage', "SELECT SUM(Freight) FROM Orders WHERE ShipCountry = 'France'"),
      trusted('initials', 'SELECT substr(LastName, 1, 1) FROM Employees'),
    ],
  });
  expect(printQuery((await vouched('carriage', dataset)).query, dataset.catalog)).toBe(
    'Orders; keep ShipCountry = "France"; summarise sum(Freight)',
  );
  const { query, rows } = await vouched('initials', dataset);
  expect([query, rows.length]).toEqual([undefined, 9]);
});

describe('renaming a definition', () => {
  const labelled = "SELECT SUM(Freight) AS revenue, 'revenue' FROM Orders ORDER BY revenue -- revenue";
  const knowledge = knowing({
    formulas: [
      revenue,
      measure('double', 'Order Details', '2 * Revenue'),
      measure('fourfold', 'Orders', '2 * double'),
    ],
    terms: [termFor({ words: 'loot', field: { kind: 'named', table: 'Order Details', name: 'revenue' } })],
    trusted: [trusted('books', 'SELECT SUM(revenue) FROM "Order Details"'), trusted('labelled', labelled)],
    examples: [
      example('all of it', 'SELECT 1', {
        query: parseQuery('[Order Details]; summarise sum(revenue)', defined.catalog),
      }),
      example('the best line', 'SELECT MAX("revenue") FROM "Order Details"'),
    ],
  });
  const renamed = (name) =>
    redefine(knowledge, { from: revenue, to: { ...revenue, name } }, northwind.catalog);

  it.each(['net', 'net "real" sales', 'select'])('to %s carries to all that use it', async (name) => {
    const [before, after] = await Promise.all(
      [knowledge, renamed(name)].map((each) => taughtDataset(northwind, each)),
    );
    expect(unused(after)).toEqual([]);
    for (const question of ['books', 'all of it', 'the best line'])
      expect((await vouched(question, after)).rows).toEqual((await vouched(question, before)).rows);
    const double = '[Order Details]; summarise sum(double)';
    expect((await queried(double, after)).rows).toEqual((await queried(double, before)).rows);
    expect(after.catalog.definitions.find((each) => each.name === name).synonyms).toContain('loot');
    expect(renamed(name).trusted[1].sql).toBe(labelled);
  });

  it.each([
    ['quantity', 'would read Order Details.quantity in its place'],
    ['Fourfold', 'The measure "fourfold" exists already'],
  ])('to %s is refused', (name, reason) => {
    expect(() => renamed(name)).toThrow(reason);
  });
});

describe('a term from a clarification', () => {
  async function linked(question, meaning) {
    const context = createContext(await taught(northwind, { terms: [termFor(meaning)] }));
    const { names, terms } = await inOwnWords(await link(question, context), context);
    expect(terms).toEqual([]);
    const best = names.filter(({ score }) => score === Math.max(...names.map((name) => name.score)));
    return best.map(({ table, column }) => `${table}.${column}`);
  }

  it.each([
    ['total carriage', { words: 'carriage', field: columnOf('Orders', 'Freight') }, 'Orders.Freight'],
    [
      'average unit price',
      { words: 'unit price', field: columnOf('Products', 'UnitPrice') },
      'Products.UnitPrice',
    ],
    [
      'total loot',
      { words: 'loot', field: { kind: 'named', table: 'Order Details', name: 'revenue' } },
      'Order Details.revenue',
    ],
    [
      'total revenue',
      { words: 'revenue', field: { kind: 'named', table: 'Order Details', name: 'revenue' } },
      'Order Details.revenue',
    ],
  ])('settles "%s"', async (question, meaning, name) => {
    expect(await linked(question, meaning)).toEqual([name]);
  });

  it('names the rows that hold a value', async () => {
    const terms = [termFor({ words: 'domestic', field: columnOf('Orders', 'ShipCountry'), value: 'USA' })];
    const { rows } = await queried(
      'Orders; keep domestic; summarise count(Orders)',
      await taught(northwind, { terms }),
    );
    expect(rows).toEqual([[122]]);
  });
});
