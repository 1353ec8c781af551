/** Looks at every cell of a column, and keeps track of the formats that they all fit. */
import { readDate, readTime, type DateOrder } from './dates.ts';
import type { GridCell, Reading } from './grid.ts';
import { NumberRange, readNumber, type DecimalMark } from './numbers.ts';
import words from './words.json' with { type: 'json' };

type Value = NonNullable<GridCell>;

export type FormatName = DecimalMark | DateOrder | 'time' | 'boolean';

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
  time: readTime,
  boolean: (cell) =>
    /^(true|false)$/i.test(String(cell)) ? { value: String(cell).toLowerCase() } : undefined,
};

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
  return cell !== null && Object.values(formats).some((read) => read(cell) !== undefined);
}

export class Fit {
  readonly format: FormatName;
  readonly range = new NumberRange();
  /** Holds `undefined` too, if some cell had no mark. */
  readonly marks = new Set<string | undefined>();
  /** The years that were written with two digits. */
  readonly shortYears = new Set<string>();
  misfits = 0;
  firstMisfit: { readonly cell: Value; readonly row: number } | undefined;
  longest = 0;

  constructor(format: FormatName) {
    this.format = format;
  }

  add(cell: Value, row: number): string | undefined {
    const reading = formats[this.format](cell);
    if (!reading) {
      this.misfits++;
      this.firstMisfit ??= { cell, row };
      return undefined;
    }
    this.marks.add(reading.mark);
    if (reading.mark === 'short-year') this.shortYears.add(reading.value.slice(0, 4));
    this.longest = Math.max(this.longest, reading.value.length);
    if (this.format === '.' || this.format === ',') this.range.add(reading.value);
    return reading.value;
  }
}

export class ColumnTally {
  /** Cells that are neither empty nor a word for "missing". */
  count = 0;
  readonly missingWords = new Set<string>();
  /** The formats that nearly all cells fit so far. */
  fits = (Object.keys(formats) as FormatName[]).map((format) => new Fit(format));
  first: Value | undefined;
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
    let agreed: string | undefined;
    for (const fit of this.fits) {
      const value = fit.add(cell, row);
      if (value !== undefined && fit.format !== 'year-first' && value !== (agreed ??= value))
        this.disputed ??= cell;
    }
    const mostMisfits = 10 + this.count / 4;
    if (this.fits.some((fit) => fit.misfits > mostMisfits))
      this.fits = this.fits.filter((fit) => fit.misfits <= mostMisfits);
  }

  /** The fit of this format, if every cell has it. */
  fitOf(format: FormatName): Fit | undefined {
    return this.count > 0 ? this.fits.find((fit) => fit.format === format && fit.misfits === 0) : undefined;
  }
}
