/** Replies as a small model writes them, taken to their rows with no further call. */
import { describe, expect, test } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { link } from '../../src/engine/link/link.ts';
import { readReply } from '../../src/engine/planners/llm/attempt.ts';
import { settingsFor } from '../../src/engine/planners/llm/settings.ts';
import { NOW, openFixture, SHOP } from '../support/datasets.ts';
import { WEAK } from './scripted.ts';

const dataset = await openFixture(SHOP);

async function read(question: string, text: string, settings = {}) {
  const context = createContext(dataset, { now: NOW });
  const links = await link(question, context);
  return readReply(
    { text, finish: 'stop' },
    { links, context, settings: settingsFor(WEAK, 'fast', settings) },
  );
}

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
    [
      'a value in another case',
      'How many orders are shipped?',
      "SELECT COUNT(*) FROM orders WHERE status = 'Shipped'",
      [[4]],
    ],
    [
      'a value in the wrong column',
      'How many customers are in Germany?',
      "SELECT COUNT(*) FROM customers WHERE segment = 'Germany'",
      [[2]],
    ],
    [
      'a made-up key for a name',
      'How many orders are billed to Köln?',
      'SELECT COUNT(*) FROM orders WHERE billing_address_id = 77',
      [[3]],
    ],
    [
      'a made-up condition',
      'What is the price of the Stool?',
      "SELECT price FROM products WHERE name = 'Stool' AND category = 'Seating'",
      [[35]],
    ],
    ['a forgotten name', 'How many customers are in Germany?', 'SELECT COUNT(*) FROM customers', [[2]]],
    [
      'an average in the filter',
      'Names of employees with a salary above the average',
      'SELECT name FROM employees WHERE salary > AVG(salary)',
      [['Odile Marsh']],
    ],
    [
      'a count in the filter',
      'Which category has more than 2 products?',
      'SELECT category FROM products WHERE COUNT(*) > 2',
      [['Furniture']],
    ],
    [
      '"the most" as an equation',
      'Which category has the most products?',
      'SELECT category FROM products WHERE COUNT(id) = (SELECT COUNT(id) FROM products)',
      [['Furniture']],
    ],
    [
      'a missing limit',
      'Name of the employee with the highest salary',
      'SELECT name FROM employees ORDER BY salary DESC',
      [['Odile Marsh']],
    ],
    [
      'a missing DISTINCT',
      'How many different countries are there?',
      'SELECT COUNT(country) FROM customers',
      [[4]],
    ],
    [
      'a contradiction',
      'Which segment has customers in both Germany and Brazil?',
      "SELECT segment FROM customers WHERE country = 'Germany' AND country = 'Brazil'",
      [['business']],
    ],
    ['no table at all', 'What is the highest salary?', 'SELECT MAX(salary)', [[9000]]],
    [
      'a name inside a subquery',
      'The highest shipping fee',
      'SELECT MAX(fee) FROM (SELECT shippingfee AS fee FROM orders) AS o',
      [[20]],
    ],
    [
      'a search in the wrong column',
      'How many products are Furniture?',
      "SELECT COUNT(*) FROM products WHERE name LIKE '%Furniture%'",
      [[3]],
    ],
    [
      'a constant condition',
      'How many products are there?',
      'SELECT COUNT(*) FROM products WHERE 1 = 0',
      [[6]],
    ],
    [
      'a subquery that gives back the outer key',
      'Names of products not in any order items',
      'SELECT name FROM products WHERE id NOT IN (SELECT id FROM order_items)',
      [['Lamp']],
    ],
    [
      'a count that is the same for every row',
      'Names of customers with more than 2 orders',
      'SELECT name FROM customers WHERE (SELECT COUNT(*) FROM orders) > 2',
      [['Jonas Krüger']],
    ],
    [
      'a count of the wrong table',
      'Which countries have at least 3 orders?',
      'SELECT country FROM customers GROUP BY country HAVING COUNT(*) >= 3',
      [['Germany'], ['USA']],
    ],
    [
      'NULL in a table that is not joined',
      'Names of customers with no orders',
      'SELECT name FROM customers WHERE ordered_at IS NULL',
      [['Noor Halim']],
    ],
  ])('mends %s', async (_, question, sql, rows) => {
    const attempt = await read(question, sql);
    expect(attempt).toMatchObject({ kind: 'ran', repaired: true, objections: [] });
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

describe('refusal', () => {
  test('a missing field is not swapped for a related one', async () => {
    expect(await read('What is the bonus of each employee?', 'SELECT name, bonus FROM employees')).toEqual({
      kind: 'declined',
      reason: 'The data has no column for "bonus".',
    });
  });

  test('an entity that is not there is neither dropped nor counted as zero', async () => {
    const attempt = await read(
      'How many customers are in Atlantis?',
      "SELECT COUNT(*) FROM customers WHERE country = 'Atlantis'",
    );
    expect(attempt).toMatchObject({ kind: 'declined', reason: expect.stringContaining('Atlantis') });
  });
});

describe('the audit', () => {
  test.each([
    ['How many products are there?', 'SELECT name FROM products', /nothing is counted/],
    ['كم عدد products', 'SELECT name FROM products', /nothing is counted/],
    ['What is the average price?', 'SELECT MAX(price) FROM products', /average/],
    ['Which product has the lowest price?', 'SELECT name, price FROM products', /nothing is ranked/],
    ['How many products are in each category?', 'SELECT COUNT(category) FROM products', /nothing is grouped/],
    ['List the different countries', 'SELECT country FROM customers', /some repeat/],
    ['Products sorted by price', 'SELECT name, price FROM products', /not sorted/],
    [
      'Customers who are not in Germany',
      "SELECT name FROM customers WHERE country = 'Germany'",
      /nothing is excluded/,
    ],
    [
      'Products with a price above 30',
      'SELECT name FROM products WHERE price > 50',
      /leaves out "30".*compares with 50/,
    ],
    ['Names of customers in Germany', 'SELECT name FROM customers', /leaves out "Germany"/],
    ['Name and salary of employees', 'SELECT name FROM employees', /leaves out "salary"/],
  ])('objects: %s', async (question, sql, message) => {
    const attempt = await read(question, sql, { repair: false });
    expect(attempt.objections.map((objection) => objection.message).join(' ')).toMatch(message);
  });
});
