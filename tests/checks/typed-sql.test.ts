import { expect, test } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { runTypedSql } from '../../src/engine/typed-sql.ts';
import { NOW, openFixture, SHOP } from '../support/datasets.ts';
import { kinds, rowsOf } from '../support/examined.ts';

const shop = await openFixture(SHOP);

function typed(sql) {
  return runTypedSql(sql, createContext(shop, { now: NOW }));
}

test('typed SQL keeps its meaning, and is offered the fix', async () => {
  const sql = `select count(*) from orders where status != 'CANCELLED'`;
  const answer = await typed(sql);
  expect(answer).toMatchObject({ status: 'answered', source: 'person', rows: [[5]], displaySql: sql });
  expect(kinds(answer)).toEqual(['null-trap']);
  expect((await shop.run(answer.findings[0].fix.plan)).rows).toEqual([[8]]);
});

test('SQL with no plan runs, marked as unchecked', async () => {
  const answer = await typed('SELECT sqlite_version() IS NOT NULL');
  expect(answer).toMatchObject({ status: 'answered', rows: [[1]], plan: null });
  expect(kinds(answer)).toEqual(['unchecked']);
});

test('"now" is the reference time', async () => {
  expect((await typed(`SELECT date('now')`)).rows).toEqual([['2024-06-15']]);
});

test.each([
  'DELETE FROM orders',
  'SELECT 1; DROP TABLE orders',
  'WITH gone AS (SELECT 1) DELETE FROM orders',
  'PRAGMA query_only = 0',
  'EXPLAIN PRAGMA query_only = 0',
  '{"kind": "nonsense"}',
  '  ',
])('refuses %j', async (sql) => {
  expect(await typed(sql)).toMatchObject({ status: 'refused', rows: null, reason: expect.any(String) });
  expect(await rowsOf(shop, 'SELECT COUNT(*) FROM orders')).toEqual([[10]]);
});

test('a misspelt name is an error that names the nearest', async () => {
  expect(await typed('SELECT stauts FROM orders')).toMatchObject({
    status: 'error',
    reason: expect.stringContaining('"status"'),
  });
});

test('SQL that only runs once it is rewritten says so', async () => {
  const answer = await typed('SELECT year(ordered_at) FROM orders WHERE id = 1');
  expect(answer).toMatchObject({ rows: [[2023]], displaySql: expect.stringContaining('STRFTIME') });
  expect(answer.findings).toEqual([
    { kind: 'rewritten', message: expect.stringContaining('no such function') },
  ]);
});

test.each([
  ['SELEC 1', 'the nearest is SELECT'],
  ['SELECT * FROM orders WHERE', 'Expected: an expression'],
  ['SELECT lenght(status) FROM orders', 'the nearest is "length"'],
  ['SELECT json_valid(stauts) FROM orders', 'the nearest is "status"'],
])('%s is an error that says why', async (sql, reason) => {
  expect(await typed(sql)).toMatchObject({ status: 'error', reason: expect.stringContaining(reason) });
});

test('a plan as JSON runs', async () => {
  const { plan, rows } = await typed('SELECT name FROM products WHERE price < 4');
  expect((await typed(JSON.stringify(plan))).rows).toEqual(rows);
});

test('EXPLAIN runs', async () => {
  expect((await typed('EXPLAIN QUERY PLAN SELECT * FROM orders')).rows[0]).toContain('SCAN orders');
});

test('the text of a full-text table is read', async () => {
  const wiki = createContext(await openFixture('tests/fixtures/cases/files/wiki.sqlite'));
  expect((await runTypedSql('select count(*) from notes', wiki)).rows).toEqual([[3]]);
});
