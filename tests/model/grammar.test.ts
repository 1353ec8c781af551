/** Every grammar that we make goes through xgrammar. `npm run test:model` puts one through llama.cpp. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { link } from '../../src/engine/link/link.ts';
import { agentGrammar } from '../../src/engine/planners/llm/agent.ts';
import { oneOf, queryRules, sqlGrammar } from '../../src/engine/planners/llm/grammar.ts';
import { sqlName } from '../../src/engine/planners/llm/sql-names.ts';
import { lift } from '../../src/engine/sql/lift.ts';
import { readingTools } from '../../src/engine/planners/llm/tools/reading-tools.ts';
import { CHINOOK, NORTHWIND, NOW, openFixture, SHOP } from '../support/datasets.ts';
import { compileGrammar } from './xgrammar.ts';

const shop = await openFixture(SHOP);
const linksOn = (dataset, question) => link(question, createContext(dataset, { now: NOW }));

describe('the grammar of one question', async () => {
  const links = await linksOn(
    shop,
    `Top 3 orders of Maeve O'Dwyer or from germany last month over 7.5, containing "Tea"`,
  );
  const accepts = await compileGrammar(sqlGrammar(shop.catalog, links, { decline: true }));

  test.each([
    "SELECT COUNT(*) FROM customers WHERE country = 'Germany' OR customers.name = 'Maeve O''Dwyer';",
    "SELECT DISTINCT name\nFROM products\nWHERE name LIKE '%Tea%' AND price BETWEEN 3 AND 7.5;",
    "SELECT strftime('%Y-%m', ordered_at), SUM(shipping_fee) AS total FROM orders WHERE ordered_at >= '2024-05-01' GROUP BY strftime('%Y-%m', ordered_at) HAVING COUNT(*) > 3 ORDER BY total DESC LIMIT 3;",
    'SELECT T1.name FROM employees AS T1 LEFT JOIN employees AS T2 ON T1.manager_id = T2.id WHERE T2.id IS NULL;',
    'SELECT id FROM customers WHERE id NOT IN (SELECT customer_id FROM orders) EXCEPT SELECT id FROM employees;',
    "SELECT 100.0 * SUM(CASE WHEN country = 'Germany' THEN 1 ELSE 0 END) / COUNT(*) FROM customers;",
    'WITH result AS (SELECT name, RANK() OVER (PARTITION BY category ORDER BY price DESC) AS total FROM products) SELECT name FROM result WHERE total <= 3;',
  ])('admits %s', async (sql) => {
    expect(accepts(sql)).toBe(true);
    expect((await lift(sql, shop.catalog)).ok).toBe(true);
  });

  test('has a way to decline', () => expect(accepts('CANNOT ANSWER: no table holds reviews.')).toBe(true));

  test.each([
    "SELECT name FROM customers WHERE country = 'Brazil';",
    'SELECT name FROM products WHERE price > 99;',
    'SELECT bonus FROM employees;',
    'SELECT products.salary FROM products;',
    'DELETE FROM products;',
    `SELECT name FROM products WHERE price > 3${' AND price > 3'.repeat(9)};`,
  ])('rejects %s', (sql) => expect(accepts(sql)).toBe(false));

  test("the agent's admits tools until its budget is spent", async () => {
    const rules = queryRules(shop.catalog, links);
    const [open, spent] = [
      await compileGrammar(agentGrammar(readingTools, rules)),
      await compileGrammar(agentGrammar([], rules)),
    ];
    const replies = ['list_tables', 'run_query: SELECT id FROM orders;', 'answer: SELECT id FROM orders;'];
    expect([replies.map(open), replies.map(spent)]).toEqual([
      [true, true, true],
      [false, false, true],
    ]);
  });
});

test.each([CHINOOK, NORTHWIND])('%s compiles, also for a question with no literals', async (path) => {
  const dataset = await openFixture(path);
  const accepts = await compileGrammar(
    sqlGrammar(dataset.catalog, await linksOn(dataset, 'hello'), { decline: false }),
  );
  for (const { name } of dataset.catalog.tables)
    expect(accepts(`SELECT * FROM ${sqlName(name)};`)).toBe(true);
});

test('any name or value is a terminal that matches itself', async () => {
  const piece = fc.oneof(
    fc.constantFrom('"', '\\', '\n', '\t', "'", '#', '|', ' ', 'é', 'م', '😀', '\\u0041'),
    fc.string(),
  );
  const texts = fc.array(
    fc.array(piece).map((pieces) => `<${pieces.join('')}>`),
    { minLength: 1, maxLength: 4 },
  );
  const matchesItself = fc.asyncProperty(texts, async (all) =>
    all.every(await compileGrammar(`root ::= ${oneOf(all)}`)),
  );
  await fc.assert(matchesItself, { seed: 1, numRuns: 40 });
});
