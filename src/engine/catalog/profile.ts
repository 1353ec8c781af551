/** Sums up the values of one column. */
import type { Scalar, ValueType } from '../sql/plan/schema.ts';
import type { Cell } from '../ports.ts';
import type { Column, ColumnProfile } from './catalog.ts';
import { listFormOf } from './lists.ts';
import { dateFormOf, isoDay } from './written-dates.ts';

const FREQUENT_VALUES = 30;
const LONGEST_FREQUENT_TEXT = 200;
const FEWEST_MEASURED = 10;
const NEARLY_ALL = 0.95;

/** A leading zero marks a code, not a number. */
const NUMBER = /^\s*[-+]?((0|[1-9]\d*)(\.\d*)?|\.\d+)\s*$/;
/** `$1,200.50`, `12%` or `4.5 kg`. */
const MARKED_NUMBER = /^-?([$€£¥])?(?:[1-9]\d{0,2}(?:,\d{3})+|0|[1-9]\d*)(?:\.\d+)?( ?[%€]| [a-z]{1,3})?$/;
const ISO_DATE = /^\d{4}-\d\d-\d\d([ T]\d\d:\d\d|$)/;
const WHOLE = /^(world|(grand )?total|overall|both sexes|(all|total)( [a-z]+)?)$/i;
const NINES = /^(-99|999)9*(\.9+|\.0+)?$/;
const BLANK = /^\s*(null|n\/?a|none|nan|-)?\s*$/i;

/** How often each value other than NULL occurs among `rowsRead` rows. */
export interface Tally {
  readonly counts: ReadonlyMap<Scalar, number>;
  readonly nulls: number;
  readonly rowsRead: number;
}

export function tally(rows: readonly (readonly Cell[])[], index: number): Tally {
  const counts = new Map<Scalar, number>();
  let nulls = 0;
  for (const row of rows) {
    const value = row[index] ?? null;
    if (value === null) nulls += 1;
    else counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return { counts, nulls, rowsRead: rows.length };
}

export function looksLikeNumber(value: Scalar): boolean {
  return typeof value === 'number' || (typeof value === 'string' && NUMBER.test(value));
}

function isStray(value: Scalar): value is string {
  return typeof value === 'string' && Number.isNaN(Number.parseFloat(value));
}

/** What numbers are written with. Amounts in two units cannot be compared, so they have none. */
function marksIn(values: readonly Scalar[]): string[] {
  const found = values.flatMap((value) =>
    typeof value === 'string' && MARKED_NUMBER.exec(value) ? value : [],
  );
  const units = new Set(found.flatMap((text) => MARKED_NUMBER.exec(text)?.slice(1).filter(Boolean) ?? []));
  return units.size > 1 ? [] : [...units, ...(found.some((text) => text.includes(',')) ? [','] : [])];
}

export function unmarked(value: Scalar, marks: readonly string[] = []): Scalar {
  if (marks.length === 0 || typeof value !== 'string' || !MARKED_NUMBER.test(value)) return value;
  return marks.reduce((text, mark) => text.replaceAll(mark, ''), value);
}

/** Leaves out the text that people write for "no value". */
function meantValues({ counts }: Tally): Scalar[] {
  return [...counts.keys()].filter((value) => typeof value !== 'string' || !BLANK.test(value));
}

function whatTextHolds(values: readonly Scalar[]): ColumnProfile['textHolds'] {
  if (values.length === 0) return undefined;
  const needed = values.length * NEARLY_ALL;
  const others = values.filter((value) => !looksLikeNumber(value));
  const areFewWords = others.length <= Math.min(3, values.length / 3) && !/\d/.test(others.join());
  if (values.length - others.length >= needed || areFewWords) return 'number';
  const dates = values.map(String).filter((value) => ISO_DATE.test(value));
  if (dates.length < needed) return undefined;
  return dates.some((value) => value.length > 'YYYY-MM-DD'.length) ? 'timestamp' : 'date';
}

/** SQLite's types were told from a table's first rows, and a view's from none. More rows can correct them. */
export function typeOfValues({ type, declaredType }: Column, seen: Tally): ValueType {
  const values = meantValues(seen);
  const onlyNumbers = values.length > 0 && values.every((value) => typeof value === 'number');
  if (type === 'integer' || (declaredType === '' && onlyNumbers)) {
    return values.some((value) => typeof value === 'number' && !Number.isInteger(value)) ? 'real' : 'integer';
  }
  return type === 'date' && whatTextHolds(values) === 'timestamp' ? 'timestamp' : type;
}

function range(values: readonly Scalar[], numeric: boolean): Pick<ColumnProfile, 'min' | 'max'> {
  const rank = numeric ? Number : String;
  let min: Scalar = null;
  let max: Scalar = null;
  for (const value of values) {
    if (numeric && Number.isNaN(Number(value))) continue;
    if (min === null || rank(value) < rank(min)) min = value;
    if (max === null || rank(value) > rank(max)) max = value;
  }
  return { min, max };
}

function placeholderIn({ counts }: Tally): number | undefined {
  const nines = [...counts.keys()].find(
    (value) => Math.abs(Number(value)) >= 99 && NINES.test(String(value)),
  );
  if (nines === undefined || counts.get(nines)! < 2 || counts.size < FEWEST_MEASURED) return undefined;
  const isFar = [...counts.keys()].every(
    (value) => value === nines || !(Number(value) / Number(nines) > 0.2),
  );
  return isFar ? Number(nines) : undefined;
}

/** The estimator Duj1 of Haas and Stokes: values seen only once stand for those that the sample missed. */
function estimateDistinct({ counts, nulls, rowsRead }: Tally, scale: number): number {
  const present = rowsRead - nulls;
  if (present === 0) return 0;
  let seenOnce = 0;
  for (const count of counts.values()) if (count === 1) seenOnce += 1;
  return Math.round((present * counts.size) / (present - seenOnce + seenOnce / scale));
}

/** `sampleOf` is the table's row count when the tally covers only some of its rows. */
export function profileColumn(type: ValueType, seen: Tally, sampleOf?: number): ColumnProfile {
  const scale = sampleOf && seen.rowsRead ? Math.max(1, sampleOf / seen.rowsRead) : 1;
  const written = meantValues(seen);
  const marks = marksIn(written);
  const values = written.map((value) => unmarked(value, marks));
  const textHolds = type === 'text' ? whatTextHolds(values) : undefined;
  const padded = type === 'text' && values.some((value) => /^ | $/.test(String(value)));
  const whole = type === 'text' ? values.map(String).find((value) => WHOLE.test(value)) : undefined;
  const dateForm = type === 'text' ? dateFormOf(written.map(String)) : undefined;
  const ranked = dateForm ? written.map((value) => isoDay(String(value), dateForm)) : written;
  const numeric = type === 'integer' || type === 'real' || textHolds === 'number';
  const strays = numeric
    ? [...seen.counts.keys()]
        .map((value) => unmarked(value, marks))
        .filter(isStray)
        .slice(0, FREQUENT_VALUES)
    : [];
  const list = type === 'text' && !textHolds && !dateForm ? listFormOf(written.map(String)) : undefined;
  const placeholder = numeric ? placeholderIn(seen) : undefined;
  const frequent = [...seen.counts]
    .filter(([value]) => typeof value !== 'string' || value.length <= LONGEST_FREQUENT_TEXT)
    .sort((a, b) => b[1] - a[1])
    .slice(0, FREQUENT_VALUES)
    .map(([value, count]) => ({ value, count: count === 1 ? 1 : Math.round(count * scale) }));
  return {
    sampled: sampleOf !== undefined,
    nullShare: seen.rowsRead ? seen.nulls / seen.rowsRead : 0,
    distinct: estimateDistinct(seen, scale),
    repeats: seen.counts.size < seen.rowsRead - seen.nulls,
    ...range(numeric ? values : ranked, numeric),
    frequent,
    ...(textHolds && { textHolds }),
    ...(strays.length > 0 && { strays }),
    ...(numeric && marks.length > 0 && { marks }),
    // A sample may have missed the one day with a single digit.
    ...(dateForm && { dateForm: { ...dateForm, padded: dateForm.padded && sampleOf === undefined } }),
    ...(whole && { whole }),
    ...(list && { list }),
    ...(placeholder && { placeholder }),
    ...(padded && { padded }),
  };
}
