import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { runGold } from '../../src/lab/score/gold.ts';
import { gradePrediction } from '../../src/lab/score/grade.ts';
import { sameResult, scorings } from '../../src/lab/score/same-result.ts';
import { pairedTest, wilson } from '../../src/lab/score/statistics.ts';
import { summarise } from '../../src/lab/score/summary.ts';
import { NOW, openFixture, SHOP } from '../support/datasets.ts';

const { strict, lenient, 'extra-columns': extra } = scorings;

describe('comparing results', () => {
  // prettier-ignore
  it.each([
    ['columns in another order', [[1, 'a'], [2, 'b']], [['a', 1], ['b', 2]], strict, true],
    ['the same values, paired otherwise', [[1, 'a'], [2, 'b']], [[2, 'a'], [1, 'b']], lenient, false],
    ['a repeated row', [[1], [1], [2]], [[1], [2], [2]], lenient, false],
    ['an extra column, strictly', [[1]], [[1, 'a']], strict, false],
    ['an extra column, where allowed', [[1]], [[1, 'a']], extra, true],
    ['one column standing for two', [[1, 1]], [[1, 2]], extra, false],
    ['a sum taken in another order', [[0.1 + 0.2]], [[0.3]], strict, true],
    ['a rounded number', [[2.345]], [[2.35]], strict, false],
    ['a rounded number, within the tolerance', [[2.345]], [[2.35]], { ...strict, tolerance: 0.01 }, true],
    ['near whole numbers, whatever the tolerance', [[2023]], [[2024]], { ...strict, tolerance: 0.01 }, false],
    ['NULL and 0', [[null]], [[0]], strict, false],
    ['NULL and its name', [[null]], [['null']], lenient, false],
    ['loose values', [[null, '2021']], [[0, 2021]], lenient, true],
    ['long digits, loosely', [['9007199254740993']], [['9007199254740992']], lenient, false],
  ])('%s', (_name, gold, found, scoring, same) => {
    expect(sameResult(gold, found, false, scoring)).toBe(same);
  });

  it('takes any shuffle of rows and columns, and no changed cell', () => {
    const cell = fc.oneof(fc.integer({ min: 0, max: 3 }), fc.constantFrom('a', 'a,b', '', null, 0.5));
    const tables = fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 8 });
    const property = fc.property(tables, (gold) => {
      const found = gold.toReversed().map(([a, b, c]) => [c, a, b]);
      expect(sameResult(gold, found, false, strict)).toBe(true);
      expect(sameResult(gold, found.with(0, found[0].with(1, 'other')), false, strict)).toBe(false);
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

describe('grading', () => {
  let context;
  beforeAll(async () => {
    context = createContext(await openFixture(SHOP), { now: NOW });
  });
  const graded = (gold, sql, status = 'answered') =>
    gradePrediction({ status, sql }, { sql: gold }, context, strict);

  it.each([
    ['table', 'SELECT name FROM customers', 'SELECT name FROM products'],
    ['column', 'SELECT name FROM products', 'SELECT category FROM products'],
    [
      'join',
      'SELECT city, o.id FROM orders o JOIN addresses a ON a.id = o.billing_address_id',
      'SELECT city, o.id FROM orders o JOIN addresses a ON a.id = o.shipping_address_id',
    ],
    [
      'value',
      "SELECT name FROM customers WHERE country = 'USA'",
      "SELECT name FROM customers WHERE country = 'Brazil'",
    ],
    [
      'time',
      "SELECT id FROM orders WHERE ordered_at >= '2024-01-01'",
      "SELECT id FROM orders WHERE ordered_at >= '2024-03-01'",
    ],
    ['aggregate', 'SELECT SUM(amount) FROM payments', 'SELECT AVG(amount) FROM payments'],
    [
      'order',
      'SELECT amount FROM payments ORDER BY amount',
      'SELECT amount FROM payments ORDER BY amount DESC',
    ],
    [
      'order',
      'SELECT id FROM payments ORDER BY amount LIMIT 1',
      'SELECT id FROM payments ORDER BY amount DESC LIMIT 1',
    ],
    ['missed refusal', null, 'SELECT 1'],
    ['failed', 'SELECT 1', 'SELECT nothing FROM nowhere'],
  ])('names a mistake of kind %s', async (kind, gold, sql) => {
    expect(await graded(gold, sql)).toMatchObject({ right: false, mistake: { kind } });
  });

  it('takes a refusal only for an unanswerable question', async () => {
    expect(await graded(null, null, 'refused')).toEqual({ right: true });
    expect((await graded(null, null, 'error')).right).toBe(false);
    expect((await graded('SELECT 1', null, 'refused')).mistake.kind).toBe('false refusal');
  });

  it('asks for an order only where the gold itself sorts', async () => {
    const reversed = 'SELECT id FROM payments ORDER BY id DESC';
    expect((await graded('SELECT id FROM (SELECT id FROM payments ORDER BY id) AS p', reversed)).right).toBe(
      true,
    );
  });

  it('leaves out a question whose gold fails or writes', async () => {
    expect((await graded('SELECT nothing FROM orders', 'SELECT 1')).right).toBeNull();
    expect((await graded('DELETE FROM orders', 'SELECT 1')).right).toBeNull();
    expect((await runGold('SELECT COUNT(*) FROM orders', context)).rows).toEqual([[10]]);
  });

  it("freezes the gold's clock", async () => {
    const gold = "SELECT COUNT(*) FROM orders WHERE ordered_at >= date('now', 'start of month')";
    expect((await runGold(gold, context)).rows).toEqual([[2]]);
    expect((await runGold(gold, { ...context, now: '2024-05-02T00:00:00' })).rows).toEqual([[4]]);
  });
});

describe('statistics', () => {
  it.each([
    [8, 10, 0.4902, 0.9433],
    [0, 20, 0, 0.1611],
    [50, 100, 0.4038, 0.5962],
  ])('gives the Wilson interval of %i in %i', (count, of, low, high) => {
    expect(wilson(count, of)).toMatchObject({ low: expect.closeTo(low, 3), high: expect.closeTo(high, 3) });
  });

  it("gives McNemar's exact test", () => {
    expect(pairedTest(0, 0)).toBe(1);
    expect(pairedTest(5, 0)).toBeCloseTo(2 / 32, 10);
    expect(pairedTest(1, 9)).toBeCloseTo(22 / 1024, 10);
    expect(pairedTest(1000, 1000)).toBe(1);
  });

  it('keeps overrides and failing gold apart from the score', () => {
    const summary = summarise([
      { status: 'answered', confidence: 0.9, right: true },
      { status: 'answered', confidence: 0.9, right: false, override: 'right' },
      { status: 'uncertain', confidence: 0.4, right: false },
      { status: 'refused', confidence: 0, right: true },
      { status: 'answered', confidence: 1, right: null },
    ]);
    expect(summary).toMatchObject({
      right: { count: 2, of: 4 },
      overridden: { count: 3, of: 4 },
      rightAmongAnswered: { count: 1, of: 2 },
      refused: { count: 1 },
      unscored: 1,
      risk: [
        { coverage: 0.5, risk: 0.5 },
        { coverage: 0.75, risk: 2 / 3 },
      ],
    });
  });
});
