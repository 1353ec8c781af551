/** Units of measure, in questions and in the names of columns. */
import numbers from './data/numbers.json';
import units from './data/units.json';
import type { NumberLink } from './links.ts';
import { nameWords } from './names.ts';
import { singular } from './spelling.ts';

type Unit = (typeof units)[number];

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

function scaleOf(columnName: string): number {
  const words = nameWords(columnName).map(singular);
  return (
    Object.entries(numbers.multipliers).find(([word, size]) => size >= 1000 && words.includes(word))?.[1] ?? 1
  );
}
