import { expect, it } from 'vitest';
import { ask } from '../../src/engine/ask.ts';
import { createContext } from '../../src/engine/context.ts';
import { execute } from '../../src/engine/examine.ts';
import { lower } from '../../src/engine/query/lower/lower.ts';
import { printQuery } from '../../src/engine/query/notation/print.ts';
import { draftQuestions } from '../../src/engine/suggest/drafts.ts';
import { suggestQuestions } from '../../src/engine/suggest/questions.ts';
import { loadNetwork } from '../../src/models/network-node.ts';
import { orderLines } from '../catalog/order-lines.ts';
import { CHINOOK, openContents, openFixture, openScript, SHOP } from '../support/datasets.ts';

const draftsOf = ({ catalog }) =>
  Object.fromEntries(
    draftQuestions(catalog).map(({ question, query }) => [question, printQuery(query, catalog)]),
  );

it('words questions from roles: no code is a figure, and no price is added up', async () => {
  const dataset = await openScript(`
    CREATE TABLE repairs (id INTEGER PRIMARY KEY, zip_code INTEGER, x1 TEXT, fault TEXT, cost REAL, price REAL, fixed DATE);
    INSERT INTO repairs VALUES (1, 10001, 'a', 'leak', 10, 1, '2024-01-02'), (2, 10002, 'a', 'leak', 20, 2, '2024-02-02'),
      (3, 10003, 'b', 'rust', 35, 3, '2024-03-02'), (4, 10004, 'b', 'leak', 5, 4, '2024-03-09');`);
  const drafts = draftsOf(dataset);
  expect(drafts).toMatchObject({
    'Total cost by month': 'repairs; summarise sum(cost) by period(month, fixed)',
    'Average price by fault': 'repairs; summarise avg(price) by fault',
    'What percentage of repairs have fault leak?': 'repairs; summarise rate(count(repairs), fault = "leak")',
  });
  expect(JSON.stringify(drafts)).not.toMatch(/zip|x1|\bid\b|sum\(price/);
});

it('counts the orders of flat order lines, and not the lines', async () => {
  expect(draftsOf(await openContents({ 'lines.csv': orderLines().csv }))).toMatchObject({
    'How many orders are there?': 'lines; summarise distinct(order_no)',
    'Top 5 customers by total revenue': 'lines; summarise sum(revenue) by customer_id; top 5 #1 down',
  });
});

it.each([SHOP, CHINOOK])('every draft for %s runs', async (path) => {
  const dataset = await openFixture(path);
  const drafts = draftQuestions(dataset.catalog);
  expect(new Set(drafts.map(({ kind }) => kind)).size).toBeGreaterThan(12);
  for (const { question, query } of drafts) {
    const ran = await execute(lower(query, dataset.catalog).plan, createContext(dataset), query);
    expect(ran, question).toMatchObject({ ok: true });
  }
});

it('suggests different questions, each of which is answered', async () => {
  const dataset = await openFixture(CHINOOK);
  const network = await loadNetwork();
  const questions = await suggestQuestions(createContext(dataset), { network, count: 3, withinMs: Infinity });
  expect(new Set(questions).size).toBe(3);
  for (const question of questions) {
    expect((await ask(question, createContext(dataset), { network })).status).toBe('answered');
  }
}, 120_000);
