/** The numbers in a table's rows, and how unlikely it is that one row adds others up by chance. */
import { formats, isTyped, meansMissing } from './column-tally.ts';
import type { GridCell, GridRow } from './grid.ts';
import type { DecimalMark } from './numbers.ts';

/** Numbers are compared in millionths. */
const grain = 1e6;
const mostBits = 16;
const numbersThatShowSpread = 100;
/** By chance, a row exceeds the sum of n others about once in n! times. */
const bitsForRows = [0, 0, 1, 2.6, 4.6, 7];

function greatestDivisor(a: number, b: number): number {
  while (b > 0) [a, b] = [b, a % b];
  return a;
}

function numberIn(cell: GridCell | undefined, decimal: DecimalMark): number {
  if (typeof cell === 'number') return cell;
  if (cell === null || cell === undefined) return NaN;
  const number = formats[decimal](cell) ?? formats[decimal === '.' ? ',' : '.'](cell);
  if (number) return Number(number.value) * (number.side === 'CR' ? -1 : 1);
  const clock = formats.clock(cell)?.value;
  const seconds = clock?.split(':').reduce((sum, part) => 60 * sum + Math.abs(Number(part)), 0) ?? NaN;
  return clock?.startsWith('-') ? -seconds : seconds;
}

/** The columns that hold numbers, by the table's first rows. */
export class Figures {
  readonly places: readonly number[];
  /** The other columns that hold anything. */
  readonly textPlaces: readonly number[];
  /** For each of `places`, whether it holds clocks: lengths of time, or times of day. */
  readonly areClocks: readonly boolean[];
  readonly #decimal: DecimalMark;

  constructor(firstRows: readonly GridRow[], width: number, likelyDecimal: DecimalMark) {
    const columns = Array.from({ length: width }, (_, at) =>
      firstRows.flatMap((row) => row[at] ?? []).filter((cell) => !meansMissing(cell, 'typed')),
    );
    const isNumber = (cell: GridCell): boolean => !Number.isNaN(numberIn(cell, '.'));
    this.places = [...columns.keys()].filter(
      (at) => 2 * columns[at]!.filter(isNumber).length > columns[at]!.length,
    );
    this.textPlaces = [...columns.keys()].filter(
      (at) => columns[at]!.length > 0 && !this.places.includes(at),
    );
    this.areClocks = this.places.map((at) => formats.clock(columns[at]![0]!) !== undefined);
    const cells = this.places.flatMap((at) => columns[at]!).filter(isTyped);
    const other = likelyDecimal === '.' ? ',' : '.';
    const fitting = (mark: DecimalMark): number => cells.filter((cell) => formats[mark](cell)).length;
    this.#decimal = fitting(other) > fitting(likelyDecimal) ? other : likelyDecimal;
  }

  /** One for each of `places`: NaN where the row has none. */
  of(row: GridRow): number[] {
    return this.places.map((at) => numberIn(row[at], this.#decimal));
  }
}

/** What one column of some rows adds up to. `terms` counts its numbers other than zero. */
export interface Sum {
  readonly sum: number;
  readonly terms: number;
}

export class ColumnFigures implements Sum {
  sum = 0;
  terms = 0;
  count = 0;
  min = Infinity;
  max = -Infinity;
  #step = 0;
  #squares = 0;
  readonly #first: number[] = [];

  add(value: number): void {
    if (!Number.isFinite(value)) return;
    this.sum += value;
    this.#squares += value * value;
    if (++this.count <= numbersThatShowSpread) this.#first.push(value);
    if (value !== 0) this.terms++;
    if (value < this.min) this.min = value;
    if (value > this.max) this.max = value;
    if (this.#step === 1) return;
    const grains = Math.round(Math.abs(value) * grain);
    this.#step = greatestDivisor(this.#step, Number.isSafeInteger(grains) ? grains : grain);
  }

  /** All its numbers are multiples of this. Among round numbers, a match says less. */
  get step(): number {
    return Math.max(this.#step, 1) / grain;
  }

  /** The evidence in bits that `value` is this sum of some of the column's rows, or nothing if it is not. */
  bitsForSum(value: number, { sum, terms }: Sum): number | undefined {
    const size = Math.abs(sum);
    const gap = Math.abs(value - sum);
    if (terms === 0 || value === 0 || !(gap <= size / 200)) return undefined;
    // The rows may have been rounded after they were added up.
    const slack = lastDigitOf(this.step) * Math.ceil(Math.sqrt(terms));
    const isExact = gap <= size * 1e-9;
    if (!isExact && (gap > slack || size < 200 * slack)) return undefined;
    if (terms === 1) return isExact ? 0 : undefined;
    const standsOut = size > Math.max(-this.min, this.max);
    const bits = Math.log2(size / (isExact ? this.step : Math.max(2 * slack, this.step)));
    return Math.min(bits + (standsOut ? (bitsForRows[terms] ?? bitsForRows.at(-1)!) : 0), mostBits);
  }

  /** Likewise for the mean of all its rows. */
  bitsForMean(value: number): number | undefined {
    const range = this.max - this.min;
    const gap = Math.abs(value - this.sum / this.count);
    if (this.count < 2 || range === 0 || !(gap <= 0.5)) return undefined;
    const isExact = gap <= range * 1e-9;
    const digit = lastDigitOf(value);
    if (!isExact && (gap > digit / 2 || range < 100 * digit)) return undefined;
    const precision = isExact && !this.isFinerThanRows(value) ? Math.max(this.step, digit) : digit;
    // A mean is not rare among its own rows, unless it has digits that they lack. One outlier widens no spread.
    const sorted = this.#first.toSorted((a, b) => a - b);
    const spread = Math.min(range, 2 * (sorted.at(-1 - (sorted.length >> 2))! - sorted[sorted.length >> 2]!));
    const bits = Math.log2(Math.max(spread / precision, 1)) + (this.isFinerThanRows(value) ? 1 : -3);
    return Math.min(bits, mostBits);
  }

  /** Whether it is the median or the standard deviation, to its last digit. */
  isStatistic(value: number): boolean {
    const { count, sum } = this;
    const sorted = this.#first.toSorted((a, b) => a - b);
    const median = (sorted[(count - 1) >> 1]! + sorted[count >> 1]!) / 2;
    const spread = this.#squares - (sum * sum) / count;
    const known = [
      Math.sqrt(spread / count),
      Math.sqrt(spread / (count - 1)),
      count === sorted.length ? median : NaN,
    ];
    return (
      count > 3 &&
      known.some((each) => Math.abs(value - each) <= Math.min(lastDigitOf(value) / 2, Math.abs(each) / 100))
    );
  }

  isFinerThanRows(value: number): boolean {
    return lastDigitOf(value) < lastDigitOf(this.step);
  }
}

function lastDigitOf(value: number): number {
  const grains = Math.round(Math.abs(value) * grain);
  let digit = grain;
  while (digit > 1 && grains % digit !== 0) digit /= 10;
  return digit / grain;
}

/** Columns often move together, so a second one that agrees counts for half. */
export function combinedBits(bits: readonly (number | undefined)[]): number | undefined {
  const found = bits.filter((each) => each !== undefined);
  if (found.length === 0) return undefined;
  const best = Math.max(...found);
  return best + (found.reduce((sum, each) => sum + each, 0) - best) / 2;
}
