/** Units of measure, in questions and in the names of columns. */
import type { Column } from '../catalog/catalog.ts';
import numbers from './data/numbers.json';
import units from './data/units.json';
import type { NumberLink } from './links.ts';
import { nameWords } from '../text/name-words.ts';
import { singular } from '../text/spelling.ts';

type Unit = (typeof units)[number];

/** A week's. */
const mostHours = 168;

export const hourOfDay = "o'clock";

const bySpelling = new Map(
  units.flatMap((unit) =>
    [unit.name, `${unit.name}s`, ...unit.spellings].map((word) => [word, unit] as const),
  ),
);

export function unitNamed(word: string): Unit | undefined {
  return bySpelling.get(word);
}

/** The unit in a column's name that measures the same thing as `unit`. */
export function unitOfColumn(columnName: string, unit: string): Unit | undefined {
  const measures = unitNamed(unit)?.measures;
  // At the end of a name, "min" is minutes; `nameWords` would read it as "minimum".
  const words = nameWords(columnName.replace(/([^a-z]min|Min)\W*$/, '$1utes'));
  return words.map(unitNamed).findLast((named) => named && named.measures === measures);
}

/** The number in the unit that the column is named for, or as it is when either has no unit. */
export function inUnitOf(number: NumberLink, columnName: string): number {
  const given = unitNamed(number.unit ?? '');
  const stored = given && unitOfColumn(columnName, given.name);
  const scale = scaleOf(columnName);
  // Against a column in millions, "5" already counts millions, and "5 million" does not.
  const factor =
    (given && stored ? given.size / stored.size : 1) / (Math.abs(number.value) >= scale ? scale : 1);
  return factor === 1 ? number.value : Number((number.value * factor).toPrecision(12));
}

/**
 * For a column that states no unit: the number in the nearest unit that brings it among the column's values.
 * "2 hours" is 120 beside values from 45 to 190, and beside whole numbers too large for a count of hours.
 */
export function inLikelyUnit(number: NumberLink, { name, type, profile }: Column): number | undefined {
  const given = unitNamed(number.unit ?? '');
  const isAmongValues = (value: number): boolean =>
    Number(profile?.min) <= value && value <= Number(profile?.max);
  if (!given || unitOfColumn(name, given.name)) return undefined;
  const isTooLong = given.name === 'hour' && type === 'integer' && Number(profile?.max) > mostHours;
  if (isAmongValues(number.value) && !isTooLong) return undefined;
  const distance = ({ size }: Unit): number => Math.abs(Math.log(size / given.size));
  return units
    .filter(({ measures, size }) => measures === given.measures && (!isTooLong || size < given.size))
    .sort((a, b) => distance(a) - distance(b))
    .map(({ size }) => Number(((number.value * given.size) / size).toPrecision(12)))
    .find((value) => Number.isInteger(value) && isAmongValues(value));
}

/** "30m" is millions beside large numbers that are no lengths. */
export function inMillions(
  { from, to, value, unit }: NumberLink,
  { name, profile }: Column,
): number | undefined {
  const isLength =
    unitOfColumn(name, 'meter') ||
    nameWords(name).some((word) => /^(distance|length|height|elevation|altitude|depth)$/.test(word));
  const isMillions = unit === 'meter' && to - from === 1 && !isLength && Number(profile?.max) >= value * 1e4;
  return isMillions ? Number((value * 1e6).toPrecision(12)) : undefined;
}

/** An hour of the day as the column writes its times: 22, 2200 or "22:00". Nothing for a column of other things. */
export function asTimeOfDay(hour: number, { profile }: Column): number | string | undefined {
  const values = profile?.frequent.map(({ value }) => String(value)) ?? [];
  const areAll = (form: RegExp): boolean => values.length > 0 && values.every((value) => form.test(value));
  const clock = `${String(hour).padStart(2, '0')}:00`;
  if (areAll(/^[012]\d:\d\d$/)) return clock;
  if (areAll(/^[012]\d:\d\d:\d\d$/)) return `${clock}:00`;
  const most = Number(profile?.max);
  if (areAll(/^\d\d?$/) && most <= 24) return hour;
  return areAll(/^(\d|\d{0,2}[0-5]\d)$/) && most > 1200 && most <= 2400 ? hour * 100 : undefined;
}

/** As headings write them: `(k$)`, `$M`, `(£000s)`, `sales_k`. A bare "m" is meters. */
const scaleMarks: readonly (readonly [RegExp, number])[] = [
  [/(?<![\d,])000'?s?\b|[$€£_(]k\b|\bk[$€£]|\bin k\b|(?<![a-z])k[ _]?(usd|eur|gbp)/i, 1e3],
  [
    /[$€£] ?m[mn]?\b|\bm[mn]?[$€£]|[_( ]m(n|ln|io)\b|(usd|eur|gbp)[ _]m\b|(?<![a-z])m[ _]?(usd|eur|gbp)/i,
    1e6,
  ],
  [/[$€£] ?b\b|[$€£_( ]bn\b/i, 1e9],
];

/** What a column counts in, by its name: 1,000 for thousands. A rate "per thousand" counts in ones. */
export function scaleOf(columnName: string): number {
  if (/(?<![a-z])per[ _]?(\d|k\b|thousand|million)/i.test(columnName)) return 1;
  const words = nameWords(columnName).map(singular);
  return (
    Object.entries(numbers.multipliers).find(([word, size]) => size >= 1000 && words.includes(word))?.[1] ??
    scaleMarks.find(([mark]) => mark.test(columnName))?.[1] ??
    1
  );
}
