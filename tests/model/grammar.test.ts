/** Every grammar that we make goes through xgrammar. `npm run test:model` puts one through llama.cpp. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { notationGrammar, oneOf, orDecline, SQL_GRAMMAR } from '../../src/engine/planners/llm/grammar.ts';
import { parseQuery } from '../../src/engine/query/notation/parse.ts';
import { NORTHWIND, openFixture, SHOP } from '../support/datasets.ts';
import { compileGrammar } from './xgrammar.ts';

const shop = await openFixture(SHOP);
const sql = await compileGrammar(orDecline(SQL_GRAMMAR));
const notation = await compileGrammar(notationGrammar(shop.catalog));

test.each([
  ["SELECT \"a;'b\" FROM t\nWHERE name = 'O''Dwyer; x';", true],
  ['```sql\nWITH a AS (SELECT 1) SELECT * FROM a\n```', true],
  ['CANNOT ANSWER: no table holds reviews.', true],
  ['Here it is: SELECT 1;', false],
  ['SELECT 1; This gives one.', false],
  ['DELETE FROM products;', false],
])('for SQL, %j is admitted: %s', (text, isAdmitted) => expect(sql(text)).toBe(isAdmitted));

test.each([
  'orders; keep status = "SHIPPED" and ordered_at in @2024-Q1; summarise count(orders)',
  'orders; summarise sum(shipping_fee) by period(month, ordered_at); derive change(#1, 1 year, percent)',
  'orders; summarise rate(count(orders), not empty(shipping_fee)) by customers.country; top 3 #1 down',
  'products; top 2 price down within category; show name, price * 2',
  'customers; keep not has(orders); show customers',
])('for the notation, %s is admitted, and parses', (text) => {
  expect(notation(text)).toBe(true);
  expect(parseQuery(text, shop.catalog).kind).toBe('pipeline');
});

test('the notation admits the names of the catalog, and no others', async () => {
  expect(notation('employees; show bonus')).toBe(false);
  const accepts = await compileGrammar(notationGrammar((await openFixture(NORTHWIND)).catalog));
  expect(accepts('[Order Details]; summarise sum(Quantity)')).toBe(true);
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
