import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findNumbers } from '../../src/engine/link/numbers.ts';
import { inUnitOf } from '../../src/engine/link/units.ts';
import { readWords } from '../../src/engine/link/words.ts';

const numbers = (text) => findNumbers(readWords(text).words);
const values = (text) => numbers(text).map((number) => number.value);

it.each([
  ['over 1.1k', [1100]],
  ['over $2.5m or 3M', [2_500_000, 3_000_000]],
  ['3 million', [3_000_000]],
  ['half a million', [500_000]],
  ['twenty-five', [25]],
  ['two three', [2, 3]],
  ['between two hundred and five hundred', [200, 500]],
  ['aged 10-20', [10, 20]],
  ['1, 2,3', [1, 2, 3]],
  ['at least twice', [2]],
  ['under 18s at p95, or 2.5x', [18, 95, 2.5]],
  ['from 12am to 9 am, 10pm or 18:00', [0, 9, 22, 18]],
  ['1-2k or 10k-20k', [1000, 2000, 10_000, 20_000]],
  ['seat 12B', []],
  ['on 2024-01-05', []],
])('reads "%s"', (text, expected) => {
  expect(values(text)).toEqual(expected);
});

it('marks ordinals and units', () => {
  expect(numbers('the twenty-first and 3rd')).toMatchObject([
    { value: 21, ordinal: true },
    { value: 3, ordinal: true },
  ]);
  expect(numbers('5kg, 10 percent, a 30-minute wait, €4').map(({ unit }) => unit)).toEqual([
    'kilogram',
    'percent',
    'minute',
    'euro',
  ]);
});

it.each([
  ['5 minutes', 'Milliseconds', 300_000],
  ['more than an hour', 'duration_min', 60],
  ['2 MB', 'size_bytes', 2_000_000],
  ['1.5 kg', 'WeightGrams', 1500],
  ['3 km', 'distance (m)', 3000],
  ['$5', 'price_cents', 500],
  ['3 million', 'budget_in_thousands', 3000],
  ['3', 'budget_in_thousands', 3],
  ['5 minutes', 'weight_kg', 5],
  ['2 hours', 'min_duration', 2],
])('gives "%s" in the unit of %s', (text, column, expected) => {
  expect(inUnitOf(numbers(text)[0], column)).toBe(expected);
});

it('reads back any number as Intl writes it', () => {
  fc.assert(
    fc.property(fc.integer({ min: -1e11, max: 1e11 }), fc.boolean(), (cents, useGrouping) => {
      const text = (cents / 100).toLocaleString('en-US', { useGrouping });
      expect(values(`above ${text}?`)).toEqual([cents / 100]);
    }),
    { seed: 1 },
  );
});

it('reads back any number written in words', () => {
  const ones =
    'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
      ' ',
    );
  const tens = '- - twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
  const spell = (n) => {
    if (n < 20) return ones[n];
    if (n < 100) return tens[Math.floor(n / 10)] + (n % 10 ? `-${ones[n % 10]}` : '');
    const [size, name] = [
      [1e6, 'million'],
      [1e3, 'thousand'],
      [100, 'hundred'],
    ].find(([least]) => n >= least);
    const rest = n % size;
    return `${spell(Math.floor(n / size))} ${name}${rest ? `${rest < 100 ? ' and' : ''} ${spell(rest)}` : ''}`;
  };
  fc.assert(
    fc.property(fc.nat(999_999_999), (n) => void expect(values(`over ${spell(n)} rows`)).toEqual([n])),
    { seed: 1 },
  );
});

it.each([
  ['in fives', [5]],
  ['in twenties', [20]],
  ['in thousands', [1000]],
  ['in their twenties', []],
])('reads a width from "%s"', (text, values) => {
  expect(findNumbers(readWords(text).words).map(({ value }) => value)).toEqual(values);
});
