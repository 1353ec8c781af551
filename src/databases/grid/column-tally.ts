/** Looks at every cell of a column, and keeps track of the formats that they all fit. */
import { readClock, readDate, readDuration, readPeriod, readTime, type DateOrder } from './dates.ts';
import type { GridCell, Reading } from './grid.ts';
import { NumberRange, readNumber, type DecimalMark } from './numbers.ts';
import { Spellings } from './spellings.ts';
import { Suffixes } from './suffixes.ts';
import words from './words.json' with { type: 'json' };

type Value = NonNullable<GridCell>;

export type FormatName = DecimalMark | DateOrder | 'period' | 'time' | 'duration' | 'clock' | 'boolean';

const mostRemembered = 10_000;

/** A large table holds the same few thousand days over and over, and each is slow to read. */
function dateReader(order: DateOrder): (cell: Value) => Reading | undefined {
  const known = new Map<Value, Reading>();
  return (cell) => {
    let reading = known.get(cell);
    if (reading) return reading;
    reading = readDate(cell, order);
    if (reading?.value.length === '2024-01-05'.length && known.size < mostRemembered)
      known.set(cell, reading);
    return reading;
  };
}

export const formats: Record<FormatName, (cell: Value) => Reading | undefined> = {
  '.': (cell) => readNumber(cell, '.'),
  ',': (cell) => readNumber(cell, ','),
  'day-first': dateReader('day-first'),
  'month-first': dateReader('month-first'),
  'year-first': dateReader('year-first'),
  period: readPeriod,
  time: readTime,
  duration: readDuration,
  clock: (cell) => readClock(cell),
  boolean: (cell) =>
    /^(true|false)$/i.test(String(cell)) ? { value: String(cell).toLowerCase() } : undefined,
};

/** A heading may be 9:00 or 5m. */
const readers = Object.values(formats).filter((read) => read !== formats.clock);

const missingInAny = new Set(words.missingInAnyColumn);
const missingInTyped = new Set(
  [...words.missingInAnyColumn, ...words.missingInTypedColumn].map((word) => word.toLowerCase()),
);

export function meansMissing(cell: Value, column: 'text' | 'typed'): boolean {
  if (typeof cell !== 'string' || cell.length > 20) return false;
  return column === 'text'
    ? missingInAny.has(cell)
    : cell.trim() === '' || missingInTyped.has(cell.toLowerCase());
}

/** Whether a cell is a number, a date or the like, as no heading is. */
export function isTyped(cell: GridCell): boolean {
  return cell !== null && readers.some((read) => read(cell) !== undefined);
}

/** Of the dates in a column that are written alike. */
class Days {
  count = 0;
  min = 31;
  max = 1;

  add(moment: string): void {
    const day = Number(moment.slice(8, 10));
    this.count++;
    this.min = Math.min(this.min, day);
    this.max = Math.max(this.max, day);
  }
}

export class Fit {
  readonly format: FormatName;
  readonly range = new NumberRange();
  /** Holds `undefined` too, if some cell had no mark. */
  readonly marks = new Set<string | undefined>();
  /** Of the dates whose year has two digits: those digits, and the month and day. */
  readonly shortYears = new Set<number>();
  readonly daysInYear = new Set<string>();
  /** A sheet's own dates come in ISO form, and those that it holds as text do not. */
  readonly days = { iso: new Days(), other: new Days() };
  /** Of the numbers that are marked as debits or credits, with `undefined` if some other is not zero. */
  readonly sides = new Set<Reading['side']>();
  /** The misfits that only a suffix keeps from being numbers. */
  readonly suffixes: Suffixes | undefined;
  misfits = 0;
  firstMisfit: { readonly cell: Value; readonly row: number } | undefined;
  misfitsHaveDigits = false;
  /** Whether some number has a sign for its unit, a separator or brackets. */
  isDressed = false;
  longest = 0;
  areEquallyLong = true;
  #length: number | undefined;
  readonly #read: (cell: Value) => Reading | undefined;
  readonly #kind: 'number' | 'date' | 'other';

  constructor(format: FormatName) {
    this.format = format;
    this.#read = formats[format];
    this.#kind = format.length === 1 ? 'number' : /first|period/.test(format) ? 'date' : 'other';
    if (format === '.' || format === ',') this.suffixes = new Suffixes(format);
  }

  /** The misfits that are nothing like the format. */
  get strangers(): number {
    return this.misfits - (this.suffixes?.count ?? 0);
  }

  add(cell: Value, row: number): string | undefined {
    const reading = this.#read(cell);
    if (!reading) {
      this.misfits++;
      this.firstMisfit ??= { cell, row };
      this.suffixes?.add(cell);
      this.misfitsHaveDigits ||= /\d/.test(String(cell));
      return undefined;
    }
    const { value, mark, side } = reading;
    this.marks.add(mark);
    this.longest = Math.max(this.longest, value.length);
    if (this.#kind === 'number') {
      this.range.add(value);
      this.isDressed ||= typeof cell === 'string' && value !== cell;
      if (side || (!this.sides.has(undefined) && Number(value) !== 0)) this.sides.add(side);
    } else if (this.#kind === 'other') {
      this.areEquallyLong &&= (cell as string).length === (this.#length ??= (cell as string).length);
    } else {
      this.days[(cell as string)[4] === '-' && (cell as string)[7] === '-' ? 'iso' : 'other'].add(value);
      if (mark !== 'short-year') return value;
      this.shortYears.add(Number(value.slice(2, 4)));
      this.daysInYear.add(value.slice(5, 10));
    }
    return value;
  }
}

export class ColumnTally {
  /** Cells that are neither empty nor a word for "missing". */
  count = 0;
  readonly missingWords = new Set<string>();
  /** The formats that nearly all cells fit so far. */
  fits = (Object.keys(formats) as FormatName[]).map((format) => new Fit(format));
  first: Value | undefined;
  readonly spellings = new Spellings();
  /** The first cell that two formats read differently. */
  disputed: Value | undefined;

  add(cell: GridCell, row: number): void {
    if (cell === null) return;
    if (meansMissing(cell, 'typed')) {
      this.missingWords.add(String(cell));
      return;
    }
    this.count++;
    this.first ??= cell;
    this.spellings.add(cell);
    let agreed: string | undefined;
    for (const fit of this.fits) {
      const value = fit.add(cell, row);
      if (
        value !== undefined &&
        fit.format !== 'year-first' &&
        fit.format !== 'duration' &&
        fit.format !== 'clock' &&
        fit.format !== 'period' &&
        value !== (agreed ??= value)
      )
        this.disputed ??= cell;
    }
    const mostMisfits = 10 + this.count / 4;
    if (this.fits.some((fit) => fit.strangers > mostMisfits))
      this.fits = this.fits.filter((fit) => fit.strangers <= mostMisfits);
  }

  /** The fit of this format, if every cell has it. */
  fitOf(format: FormatName): Fit | undefined {
    return this.count > 0 ? this.fits.find((fit) => fit.format === format && fit.misfits === 0) : undefined;
  }
}
