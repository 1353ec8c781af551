/** Replies as a small model writes them, taken to their rows with no further call. */
import { describe, expect, test } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { link } from '../../src/engine/link/link.ts';
import { assess } from '../../src/engine/planners/choose/assess.ts';
import { readReply } from '../../src/engine/planners/llm/reply.ts';
import { NOW, openFixture, openScript, SHOP } from '../support/datasets.ts';

const shop = await openFixture(SHOP);
const till =
  await openScript(`CREATE TABLE "Till Lines" ("Unit Price" REAL, "Wt (kg)" REAL, item TEXT, sold DATE);
  INSERT INTO "Till Lines" VALUES (2, 1, 'Unit Price', '2024-01-05'), (4, 5, 'tea', '2024-05-06'), (9, 3, 'tea', '2024-05-07')`);

async function read(question: string, text: string, dataset = shop) {
  const context = createContext(dataset, { now: NOW });
  const links = await link(question, context);
  const attempt = await readReply({ text, finish: 'stop' }, links, context);
  return { ...attempt, ...(attempt.kind === 'ran' && assess(attempt.outcome, links, context)) };
}

test.each([
  ['Sure! SELECT MAX(item) FROM "Till Lines"; That is all.', 'tea'],
  ['To find it, use:\n\nSELECT MAX(item)\nFROM "Till Lines"\n\nThis query takes the last.', 'tea'],
  ['SELECT SUM(Unit Price * Wt (kg)) FROM Till Lines', 49],
  ["SELECT COUNT(*) FROM Till Lines WHERE item = 'Unit Price'", 1],
  ['SELECT median(`Unit Price`) FROM [Till Lines]', 4],
  ['SELECT MAX(quarter(sold)) FROM "Till Lines"', 2],
  ['SELECT COUNT(*) FROM "Till Lines" WHERE sold > DATE \'2024-05-08\' - INTERVAL 7 DAY', 2],
  ['```\n[Till Lines]; summarise median([Unit Price])\n```', 4],
])('%j is read', async (text, value) => {
  expect((await read('the figure', text, till)).outcome.rows).toEqual([[value]]);
});

describe('repair', () => {
  test.each([
    ['a singular table', 'How many products are there?', 'SELECT COUNT(*) FROM product', [[6]]],
    [
      'a misspelt column',
      'What is the category of the Stool?',
      "SELECT catgory FROM products WHERE name = 'Stool'",
      [['Furniture']],
    ],
    [
      'a column named with its table',
      'Names of customers in Brazil',
      "SELECT customer_name FROM customers WHERE country = 'Brazil'",
      [['Inês Prado']],
    ],
    [
      'a column of another table',
      'How many orders are from Brazil?',
      "SELECT COUNT(*) FROM orders WHERE country = 'Brazil'",
      [[2]],
    ],
    [
      'an ambiguous column',
      'Ids of orders from Brazil',
      "SELECT id FROM orders JOIN customers ON customers.id = customer_id WHERE country = 'Brazil'",
      [[6], [9]],
    ],
    [
      'a join on the wrong keys',
      'How many orders are from Brazil?',
      "SELECT COUNT(*) FROM orders o JOIN customers c ON o.id = c.id WHERE c.country = 'Brazil'",
      [[2]],
    ],
    [
      'a missing bridge',
      'Names of customers who bought the Oak Desk',
      "SELECT c.name FROM customers c JOIN products p ON p.id = c.product_id WHERE p.name = 'Oak Desk'",
      [['Jonas Krüger'], ['Alex Reed']],
    ],
    ['no table at all', 'What is the highest salary?', 'SELECT MAX(salary)', [[9000]]],
    [
      'a name inside a subquery',
      'The highest shipping fee',
      'SELECT MAX(fee) FROM (SELECT shippingfee AS fee FROM orders) AS o',
      [[20]],
    ],
    [
      'NULL in a table that is not joined',
      'Names of customers with no orders',
      'SELECT name FROM customers WHERE ordered_at IS NULL',
      [['Noor Halim']],
    ],
  ])('mends %s', async (_, question, sql, rows) => {
    const attempt = await read(question, sql);
    expect(attempt).toMatchObject({ kind: 'ran', repaired: true });
    expect(attempt.outcome.rows.toSorted()).toEqual(rows.toSorted());
  });

  test.each([
    [
      'Names of employees and their managers',
      'SELECT e.name, m.name FROM employees e JOIN employees m ON e.manager_id = m.id',
    ],
    [
      'Customers with no orders',
      'SELECT name FROM customers c WHERE NOT EXISTS (SELECT 1 FROM orders o WHERE o.customer_id = c.id)',
    ],
    [
      'Number of products in each category',
      'SELECT category, COUNT(*) AS n FROM products GROUP BY category ORDER BY n DESC',
    ],
    [
      'Products with a price of 35',
      'WITH p AS (SELECT name, price AS cost FROM products) SELECT name FROM p WHERE cost = 35',
    ],
    ['The status of order 5', 'Here it is:\n```sql\nSELECT status FROM orders WHERE id = 5;\n```\nEnjoy.'],
  ])('leaves a sound plan alone: %s', async (question, sql) => {
    expect(await read(question, sql)).toMatchObject({ kind: 'ran', repaired: false });
  });
});

test('a missing field is not swapped for a related one', async () => {
  const attempt = await read('What is the bonus of each employee?', 'SELECT name, bonus FROM employees');
  expect(attempt).toMatchObject({ kind: 'failed', errors: [expect.stringContaining('"bonus"')] });
});

describe('the assessment', () => {
  test.each([
    ['What is the average price?', 'SELECT MAX(price) FROM products', 'average'],
    ['Products with a price above 30', 'SELECT name FROM products WHERE price > 50', '30'],
    ['Names of customers in Germany', 'SELECT name FROM customers', 'Germany'],
    ['Name and salary of employees', 'SELECT name FROM employees', 'salary'],
    // No Query can say these.
    ['Names of customers in Germany', 'SELECT upper(name) FROM customers', 'Germany'],
    ['Orders last month', "SELECT abs(id) FROM orders WHERE ordered_at >= '2024-01-01'", 'last month'],
  ])('of "%s" finds the word that %s leaves out', async (question, sql, word) => {
    expect(await read(question, sql)).toMatchObject({ unused: 1, doubts: [expect.stringContaining(word)] });
  });

  test.each([
    ['Names of customers in Germany', "SELECT upper(name) FROM customers WHERE country = 'Germany'"],
    [
      'How many orders last month?',
      "SELECT COUNT(*) FROM orders WHERE ordered_at >= '2024-05-01' AND ordered_at < '2024-06-01'",
    ],
    [
      'Total revenue',
      'SELECT SUM(quantity * price) FROM order_items JOIN products ON products.id = product_id',
    ],
    ['Percent of products over 30 in price', 'SELECT 100.0 * SUM(price > 30) / COUNT(price) FROM products'],
  ])('of "%s" holds nothing against %s', async (question, sql) => {
    expect(await read(question, sql)).toMatchObject({ unused: 0, doubts: [] });
  });
});
