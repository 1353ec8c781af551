import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findNumbers } from '../../src/engine/link/numbers.ts';
import { findCycles, findPeriods } from '../../src/engine/link/periods.ts';
import { readWords } from '../../src/engine/link/words.ts';

function read(text, now = '2024-06-15T12:00:00') {
  const { words } = readWords(text);
  const periods = findPeriods(words, findNumbers(words), now);
  return {
    periods,
    cycles: findCycles(words, periods),
    ranges: periods.map(({ start, end }) => `${start} ${end}`),
  };
}

it.each([
  ['2023', '2023-01-01 2024-01-01'],
  ['March 2023', '2023-03-01 2023-04-01'],
  ['2023-12', '2023-12-01 2024-01-01'],
  ['Q1 2022', '2022-01-01 2022-04-01'],
  ['2022-Q4', '2022-10-01 2023-01-01'],
  ['the third quarter of last year', '2023-07-01 2023-10-01'],
  ['the last quarter of 2021', '2021-10-01 2022-01-01'],
  ['the second half of 2020', '2020-07-01 2021-01-01'],
  ["Dec '23", '2023-12-01 2024-01-01'],
  ["Q2 '98", '1998-04-01 1998-07-01'],
  ['FY23', '2023-01-01 2024-01-01'],
  ['1/15/23', '2023-01-15 2023-01-16'],
  ['the first week of March 2023', '2023-03-01 2023-03-08'],
  ['the last two weeks of December 2023', '2023-12-18 2024-01-01'],
  ['the first 3 months of last year', '2023-01-01 2023-04-01'],
  ['last month', '2024-05-01 2024-06-01'],
  ['last quarter', '2024-01-01 2024-04-01'],
  ['this week', '2024-06-10 2024-06-17'],
  ['last September', '2023-09-01 2023-10-01'],
  ['last Monday', '2024-06-10 2024-06-11'],
  ['yesterday', '2024-06-14 2024-06-15'],
  ['last yr', '2023-01-01 2024-01-01'],
  ['two years ago', '2022-01-01 2023-01-01'],
  ['the past 30 days', '2024-05-16T12:00:00 2024-06-15T12:00:00'],
  ['the last three months', '2024-03-15T12:00:00 2024-06-15T12:00:00'],
  ['year to date', '2024-01-01 2024-06-16'],
  ['the 1990s', '1990-01-01 2000-01-01'],
  ['the 80s', '1980-01-01 1990-01-01'],
  ['the 5th of March, 2021', '2021-03-05 2021-03-06'],
  ['2024-02-29 10:30', '2024-02-29T10:30:00 2024-02-29T10:31:00'],
  ['31.12.2023', '2023-12-31 2024-01-01'],
])('reads "%s"', (text, range) => {
  expect(read(`sales in ${text}?`).ranges).toEqual([range]);
});

it('lets the two ends of a range share one year', () => {
  expect(read('from March to May 2021').ranges).toEqual(['2021-03-01 2021-04-01', '2021-05-01 2021-06-01']);
  expect(read('between Jan 5 and Feb 2, 2021').ranges).toEqual([
    '2021-01-05 2021-01-06',
    '2021-02-02 2021-02-03',
  ]);
  expect(read('between 1 and 20 May 2024').ranges).toEqual([
    '2024-05-01 2024-05-02',
    '2024-05-20 2024-05-21',
  ]);
  expect(read('this month against last').ranges).toEqual(['2024-06-01 2024-07-01', '2024-05-01 2024-06-01']);
  expect(read('Q1 and Q2 2021').ranges).toEqual(['2021-01-01 2021-04-01', '2021-04-01 2021-07-01']);
  expect(read('from November to February 2021').ranges[0]).toBe('2020-11-01 2020-12-01');
});

it('counts back from the very moment after "since" and "before"', () => {
  expect(read('since 2 months ago').periods[0].start).toBe('2024-04-15T12:00:00');
  expect(read('before a year ago').periods[0].start).toBe('2023-06-15T12:00:00');
});

it('gives both readings of a date whose day could be its month', () => {
  expect(read('on 03/04/2024').ranges).toEqual(['2024-03-04 2024-03-05', '2024-04-03 2024-04-04']);
});

it.each([
  '2023-02-30',
  'February 30, 2023',
  '2000 dollars',
  '1,999',
  'the last name',
  'people in their 30s',
  'in her late 40s',
  'the last day of work',
])('finds no period in "%s"', (text) => {
  expect(read(text).ranges).toEqual([]);
});

it('finds months and weekdays with no year', () => {
  expect(read('may I see Mondays in May').cycles).toMatchObject([
    { part: 'weekday', value: 1 },
    { part: 'month', value: 5 },
  ]);
});

const days = fc.date({ min: new Date('1900-01-01'), max: new Date('2150-01-01'), noInvalidDate: true });

it('reads back any day, however it is written', () => {
  const styles = fc.constantFrom(
    ['en-US', 'long'],
    ['en-US', 'medium'],
    ['en-GB', 'long'],
    ['en-GB', 'medium'],
    ['sv', 'short'],
  );
  fc.assert(
    fc.property(days, styles, (day, [locale, dateStyle]) => {
      const text = day.toLocaleDateString(locale, { dateStyle, timeZone: 'UTC' });
      expect(read(`on ${text}.`).periods).toMatchObject([
        { start: day.toISOString().slice(0, 10), unit: 'day' },
      ]);
    }),
    { seed: 1 },
  );
});

it('ends the last period where this one starts, which holds the reference time', () => {
  fc.assert(
    fc.property(days, fc.constantFrom('year', 'quarter', 'month', 'week', 'day', 'hour'), (day, unit) => {
      const now = day.toISOString().slice(0, 19);
      const [last, current] = read(`last ${unit} and this ${unit}`, now).periods;
      expect(last.end).toBe(current.start);
      expect(last.start < last.end && current.start <= now && now < current.end).toBe(true);
    }),
    { seed: 1 },
  );
});

it.each([
  ['April vs May 2021', '2021-04-01', '2021-05-01'],
  ['april and may last year', '2023-04-01', '2023-05-01'],
  ['May against May last year', '2024-05-01', '2023-05-01'],
  ['Q2 compared with Q1 of 2020', '2020-04-01', '2020-01-01'],
])('gives both sides of "%s" a year', (text, ...starts) => {
  expect(read(text).periods.map(({ start }) => start)).toEqual(starts);
});
