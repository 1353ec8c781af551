/** Units of measure, in questions and in the names of columns. */
import units from './data/units.json';
import type { NumberLink } from './links.ts';
import { nameWords } from './names.ts';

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
  if (!given || !stored || given === stored) return number.value;
  return Number(((number.value * given.size) / stored.size).toPrecision(12));
}
