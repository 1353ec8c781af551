/** A column of plainly written numbers, read straight from the bytes of a CSV file. */
import * as arrow from '@uwdata/flechette';
import { columnOf } from '../duckdb/arrow-import.ts';
import type { ColumnPlan } from '../grid/column-reading.ts';
import { NumberRange } from '../grid/numbers.ts';
import { quote, type Cells } from './cells.ts';

const [minus, point, zero] = [45, 46, 48];
/** So many digits, and so their quotient by a power of ten, are exact in a double. */
const longestExact = 15;
const powersOfTen = Array.from({ length: longestExact }, (_, power) => Number(`1e${power}`));
const plainNumber = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[-+]\d\d)?$/i;

export class NumberColumn {
  /** NULL is NaN. */
  readonly values: Float64Array;
  /** The whole numbers that a double would round, in their rows. */
  #wide: BigInt64Array | undefined;
  /** Of the numbers that are not short and whole. */
  readonly #range = new NumberRange();
  readonly #missing: readonly string[];
  #hasFraction: boolean;

  constructor({ type, missingWords }: ColumnPlan, mostRows: number) {
    this.values = new Float64Array(mostRows);
    this.#missing = missingWords.map((word) => word.toLowerCase());
    this.#hasFraction = type === 'DOUBLE';
  }

  /** Undefined if its numbers need a wider type. */
  get type(): string | undefined {
    if (this.#hasFraction) this.#range.add('0.5');
    const type = this.#range.sqlType;
    return type === 'BIGINT' || type === 'DOUBLE' ? type : undefined;
  }

  /** False at a cell that is no plain number, such as 007. */
  add(cells: Cells, column: number): boolean {
    const { bytes, starts, ends, width, rows, rowsBefore } = cells;
    for (let row = 0, cell = column; row < rows; row++, cell += width) {
      let start = starts[cell]!;
      let end = ends[cell]!;
      if (start < end && bytes[start] === quote) {
        start++;
        end--;
      }
      const value = start === end ? NaN : this.#short(bytes, start, end);
      this.values[rowsBefore + row] = value;
      if (start < end && Number.isNaN(value) && !this.#addText(cells.text(cell), rowsBefore + row))
        return false;
    }
    return true;
  }

  slice(from: number, to: number): arrow.Column<unknown> {
    const values = this.values.subarray(from, to);
    const isNull = (row: number): boolean => Number.isNaN(values[row]);
    if (this.type === 'DOUBLE') return columnOf(arrow.float64(), values.length, isNull, { values });
    const whole = new BigInt64Array(values.length);
    const halves = new Int32Array(whole.buffer);
    for (let row = 0; row < values.length; row++) {
      const value = values[row]!;
      halves[2 * row] = value;
      halves[2 * row + 1] = Math.floor(value / 2 ** 32);
      if (Math.abs(value) > Number.MAX_SAFE_INTEGER) whole[row] = this.#wide![from + row]!;
    }
    return columnOf(arrow.int64(), values.length, isNull, { values: whole });
  }

  /** NaN unless it is a short number with no leading zero. */
  #short(bytes: Uint8Array, start: number, end: number): number {
    const first = bytes[start] === minus ? start + 1 : start;
    if (first === end || end - start > longestExact) return NaN;
    let digits = 0;
    let wholeEnd = end;
    for (let at = first; at < end; at++) {
      const byte = bytes[at]!;
      if (byte >= zero && byte <= zero + 9) digits = digits * 10 + (byte - zero);
      else if (byte === point && wholeEnd === end && at > first && at < end - 1) wholeEnd = at;
      else return NaN;
    }
    if (bytes[first] === zero && wholeEnd > first + 1) return NaN;
    if (wholeEnd < end) {
      // A data frame writes whole numbers as 7.0 once one of them is missing.
      if (wholeEnd < end - 2 || bytes[end - 1] !== zero) this.#hasFraction = true;
      digits /= powersOfTen[end - wholeEnd - 1]!;
    }
    return first > start ? -digits : digits;
  }

  #addText(text: string | null, row: number): boolean {
    if (text === null) return true;
    if (!plainNumber.test(text)) return this.#missing.includes(text.toLowerCase());
    const value = (this.values[row] = Number(text));
    this.#range.add(text);
    if (Math.abs(value) > Number.MAX_SAFE_INTEGER && /^-?\d{1,19}$/.test(text))
      (this.#wide ??= new BigInt64Array(this.values.length))[row] = BigInt(text);
    return true;
  }
}
