import { describe, expect, test } from 'vitest';
import traps from '../fixtures/cases/traps.json';
import { openContents, openFixture, SHOP } from '../support/datasets.ts';
import { examined, kinds, rowsOf, sorted } from '../support/examined.ts';

const shop = await openFixture(SHOP);

/** The same rows as CSV files, so on DuckDB and with every key left to be inferred. */
async function asCsvFiles() {
  const files = {};
  for (const { name } of shop.catalog.tables) {
    const { columns, rows } = await shop.database.query({ sql: `SELECT * FROM ${name}`, params: [] });
    files[`${name}.csv`] = [columns, ...rows].map((row) => row.join(',')).join('\n');
  }
  return openContents(files);
}
const csvShop = await asCsvFiles();

const ICED_TEA = `JOIN order_items i ON i.order_id = o.id JOIN products p ON p.id = i.product_id WHERE p.name = 'Iced Tea'`;

// The start of a question in traps.json, a plausible wrong query for it, and the faults to be repaired.
const wrongQueries = [
  [
    'Total shipping fee',
    `SELECT SUM(o.shipping_fee) FROM orders o JOIN order_items i ON i.order_id = o.id JOIN products p ON p.id = i.product_id WHERE p.category = 'Drinks'`,
    ['fan-out'],
  ],
  [
    'For each order',
    `SELECT o.id, SUM(i.quantity), SUM(p.amount) FROM orders o LEFT JOIN order_items i ON i.order_id = o.id LEFT JOIN payments p ON p.order_id = o.id GROUP BY o.id`,
    ['fan-out'],
  ],
  [
    'For each order',
    `SELECT o.id, SUM(i.quantity), SUM(p.amount) FROM orders o JOIN order_items i ON i.order_id = o.id JOIN payments p ON p.order_id = o.id GROUP BY o.id`,
    ['null-trap', 'fan-out'],
  ],
  [
    'How many customers ordered',
    `SELECT COUNT(*) FROM customers c JOIN orders o ON o.customer_id = c.id ${ICED_TEA}`,
    ['fan-out'],
  ],
  [
    'How many customers ordered',
    `SELECT COUNT(c.id) FROM orders o JOIN customers c ON o.customer_id = c.id ${ICED_TEA}`,
    ['fan-out'],
  ],
  ['How many customers ordered', `SELECT COUNT(o.customer_id) FROM orders o ${ICED_TEA}`, ['fan-out']],
  ['How many orders are not', `SELECT COUNT(*) FROM orders WHERE status <> 'CANCELLED'`, ['null-trap']],
  [
    'How many orders are not',
    `SELECT COUNT(*) FROM orders WHERE NOT status = 'cancelled'`,
    ['null-trap', 'letter-case'],
  ],
  ['How many orders are shipped', `SELECT COUNT(*) FROM orders WHERE status = 'shipped'`, ['letter-case']],
  [
    'How many orders have no',
    `SELECT COUNT(*) FROM orders WHERE id NOT IN (SELECT order_id FROM payments)`,
    ['null-trap'],
  ],
  [
    'how many orders were shipped to',
    `SELECT COUNT(*) FROM orders o JOIN addresses a ON a.id = o.shipping_address_id WHERE a.city = 'koln'`,
    ['letter-case'],
  ],
  ['What is the price of', `SELECT price FROM products WHERE name = 'iced tea'`, ['letter-case']],
  ['Products whose name', `SELECT name FROM products WHERE name LIKE '%%%'`, ['wildcard']],
  [
    'How many orders were placed between',
    `SELECT COUNT(*) FROM orders WHERE ordered_at BETWEEN '2024-01-01' AND '2024-03-31'`,
    ['last-day'],
  ],
  [
    'How many orders were placed last',
    `SELECT COUNT(*) FROM orders WHERE ordered_at >= '2024-05-01' AND ordered_at <= '2024-05-31'`,
    ['last-day'],
  ],
  [
    'Number of orders per',
    `SELECT c.name, COUNT(*) FROM orders o JOIN customers c ON c.id = o.customer_id GROUP BY c.name`,
    ['namesakes', 'null-trap'],
  ],
  [
    'What percentage',
    `SELECT SUM(CASE WHEN status = 'CANCELLED' THEN 1 ELSE 0 END) / COUNT(*) * 100 FROM orders`,
    ['integer-division'],
  ],
  ['Which product is the most', `SELECT name FROM products ORDER BY price DESC LIMIT 1`, ['tie']],
];
// A CSV reader stores these weights as numbers.
const textWeight = [
  'Which product has the highest',
  `SELECT name FROM products ORDER BY weight DESC LIMIT 1`,
  ['text-number'],
];

function trap(start) {
  return traps.find(({ question }) => question.startsWith(start));
}

describe.each([
  ['SQLite', shop, [...wrongQueries, textWeight]],
  ['DuckDB', csvShop, wrongQueries],
])('on %s', (_, dataset, cases) => {
  test.each(cases)('%s…: %s', async (start, sql, faults) => {
    const { question, query } = trap(start);
    const gold = sorted(await rowsOf(shop, query));

    const repaired = await examined(dataset, sql, { question });
    expect(sorted(repaired.rows)).toEqual(gold);
    expect(kinds({ findings: repaired.findings.filter((finding) => finding.repaired) })).toEqual(faults);
    expect(repaired.findings.filter(({ doubt }) => doubt)).toEqual([]);
    expect(sorted(await rowsOf(dataset, repaired.displaySql))).toEqual(gold);

    const reported = await examined(dataset, sql, { question, fixes: false });
    expect(sorted(reported.rows)).not.toEqual(gold);
    expect(kinds(reported)).toContain(faults[0]);
    expect(reported.findings.filter(({ doubt, repaired }) => doubt || repaired)).toEqual([]);
    expect(repaired.proposed).toEqual(reported.plan);
    expect(repaired.reading.startsWith(reported.reading)).toBe(true);
    expect(repaired.reading.length).toBeGreaterThan(reported.reading.length);
  });
});

test.each(traps.filter(({ query }) => query))(
  'the gold query is left alone: $question',
  async ({ question, query }) => {
    const outcome = await examined(shop, query, { question });
    expect(outcome.rows).toEqual(await rowsOf(shop, query));
    const warnsOfNulls = /status='/.test(query);
    expect(kinds(outcome)).toEqual(warnsOfNulls ? ['null-trap'] : []);
  },
);

test('a filter on status says that 30% of orders have none', async () => {
  const { findings } = await examined(shop, `SELECT COUNT(*) FROM orders WHERE status = 'SHIPPED'`);
  expect(findings).toEqual([{ kind: 'null-trap', message: expect.stringContaining('3 of 10 rows (30%)') }]);
});

test.each([
  [`country = 'Germny'`, `'Germany'`, 2],
  [`name = 'Jonas'`, `'Jonas Krüger'`, 1],
])('%s is in doubt, and the stored value is offered', async (condition, stored, count) => {
  const { findings } = await examined(shop, `SELECT COUNT(*) FROM customers WHERE ${condition}`);
  expect(findings).toMatchObject([{ kind: 'empty', doubt: true, fix: { label: `Use ${stored}` } }]);
  expect((await shop.run(findings[0].fix.plan)).rows).toEqual([[count]]);
});
