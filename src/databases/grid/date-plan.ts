/** Plans a column of dates, months or quarters. What one cell leaves open, the others often settle. */
import { typedPlan, type ColumnPlan, type ColumnReading } from './column-reading.ts';
import { formats, type Fit } from './column-tally.ts';
import { inYear } from './dates.ts';
import type { GridCell } from './grid.ts';
import { namesCode } from './headings.ts';

export const dottedDate = /^\d+\.\s?\d+\./;
/** So many of a sheet's dates on the first 12 days of a month, and all its texts on the others, are no chance. */
const datesThatProveSwap = 8;

/** The shortest run of years that holds all of these, as the digits of its first year, and its length. */
function runOf(shortYears: ReadonlySet<number>): { first: number; length: number } {
  const years = [...shortYears].sort((a, b) => a - b);
  const runs = years.map((first, at) => ({ first, length: (years.at(at - 1)! - first + 100) % 100 }));
  return runs.reduce((best, run) => (run.length < best.length ? run : best));
}

function firstYearInDoubt({ name, remark }: ColumnReading, past: number, ahead: number): number {
  const choices = {
    'All are past': `firstYear.${name}=${past}`,
    [`They start in ${ahead}`]: `firstYear.${name}=${ahead}`,
  };
  const say = (names: string): string => `two-digit years in ${names} are all read as past ones.`;
  remark('ambiguous-date', say, { key: name, isDoubt: true, choices });
  return past;
}

/** The start of the hundred years in which two-digit years fall. Data lies in the past more often than in the future. */
function firstYearOf(column: ColumnReading, fit: Fit): number {
  const { name, own, remark } = column;
  if (own.firstYear) return own.firstYear;
  const now = new Date().getFullYear();
  const { first, length } = runOf(fit.shortYears);
  const [earlier, later] = [1900 + first, 2000 + first];
  const chosen = 3 * (later + length / 2 - now) < now - (earlier + length / 2) ? later : earlier;
  // Far years of birth and of maturity look alike, and neither century holds them all.
  if (chosen === earlier && earlier + length > now + 10) return firstYearInDoubt(column, now - 99, earlier);
  const span = (start: number): string => (length > 0 ? `${start} to ${start + length}` : String(start));
  const isDoubt = earlier >= now - 100 && later + length > now + 10 && later + length <= now + 50;
  const choices = Object.fromEntries(
    [earlier, later].map((start) => [
      span(start),
      `firstYear.${name}=${start - Math.floor((99 - length) / 2)}`,
    ]),
  );
  const say = (names: string): string => `two-digit years in ${names} are read as ${span(chosen)}.`;
  remark(isDoubt ? 'ambiguous-date' : 'read-as', say, isDoubt ? { key: name, isDoubt, choices } : {});
  return chosen;
}

/** A spreadsheet that expects the other order swaps the dates that it can, and leaves those past the 12th as text. */
function isSwapped({ name, own, isSheet, remark }: ColumnReading, { days: { iso, other } }: Fit): boolean {
  if (own.swapped !== undefined) return own.swapped;
  if (!isSheet || iso.count === 0 || other.count === 0 || iso.max > 12 || other.min <= 12) return false;
  const say = (names: string): string =>
    `in ${names}, only the dates past the 12th are text, so the spreadsheet seems to have swapped day and month in the others. They are swapped back.`;
  const choices = {
    'Swap them back': `swapped.${name}=true`,
    'Read them as they are': `swapped.${name}=false`,
  };
  remark('ambiguous-date', say, { key: name, isDoubt: iso.count < datesThatProveSwap, choices });
  return true;
}

function remarkOnOrder({ tally, known, settings, remark }: ColumnReading, fit: Fit): void {
  const { disputed, first } = tally;
  const orders = { 'Day first': 'dateOrder=day-first', 'Month first': 'dateOrder=month-first' };
  const example = (cell: NonNullable<GridCell>): string =>
    `${cell} is read ${fit.format}, as ${formats[fit.format](cell)?.value}`;
  const isEither = ['day-first', 'month-first'].every(
    (order) => tally.fits.find(({ format }) => format === order)?.misfits === fit.misfits,
  );
  if (disputed !== undefined && !known.dateOrder && isEither) {
    const say = (names: string): string =>
      `the dates in ${names} are ambiguous, since no day is over 12: ${example(disputed)}.`;
    // Nobody writes the month first with dots.
    const isDoubt = !dottedDate.test(String(disputed));
    remark('ambiguous-date', say, { key: `order ${isDoubt}`, isDoubt, choices: orders });
  }
  const yearFirst = settings.dateOrder ? undefined : tally.fitOf('year-first');
  // Read the wrong way round, the days of a month become as many years.
  if (yearFirst && yearFirst.shortYears.size < fit.shortYears.size) {
    const say = (names: string): string =>
      `the dates in ${names} may have the year first: ${example(first!)}.`;
    remark('ambiguous-date', say, {
      key: 'year',
      isDoubt: true,
      choices: { 'Year first': 'dateOrder=year-first', ...orders },
    });
  }
}

/** Versions such as 1.2.10 and days such as Jan-24 read as dates too, but their "years" vary more than years do. */
function isLookalike(
  { name, tally }: ColumnReading,
  { format, shortYears, daysInYear, marks }: Fit,
): boolean {
  if (format === 'period' && marks.size === 1 && marks.has('two-years')) return tally.count > 1;
  if (shortYears.size === 0) return false;
  const { length } = runOf(shortYears);
  if (format === 'period') {
    const isEveryMonth = daysInYear.size === 12 && length + 1 === shortYears.size && shortYears.size !== 31;
    return !isEveryMonth && (shortYears.size > daysInYear.size || length >= 2 * shortYears.size);
  }
  const isLoose = /^(\d[-.]\d\d?|\d\d[-.]\d)[-.]\d\d$/.test(String(tally.first));
  return namesCode(name)
    ? dottedDate.test(String(tally.first)) || length >= 2 * shortYears.size
    : isLoose && shortYears.size > daysInYear.size;
}

export function datePlan(column: ColumnReading, fit: Fit): ColumnPlan | undefined {
  if (!column.own.type && isLookalike(column, fit)) return undefined;
  if (fit.format === 'period')
    column.remark('read-as', (names) => `each month or quarter in ${names} is read as its first day.`);
  else remarkOnOrder(column, fit);
  const zones = [...fit.marks].filter((mark) => mark && !/^(short-year|two-years|Z|UTC|GMT)$/.test(mark));
  if (zones.length > 0)
    column.remark('read-as', (names) => `times in ${names} are read as written, without their zone.`);
  const firstYear = fit.shortYears.size > 0 ? firstYearOf(column, fit) : 0;
  const swapped = isSwapped(column, fit);

  const read = formats[fit.format];
  const type =
    fit.longest === '2024-01-05'.length
      ? 'DATE'
      : fit.longest > '2024-01-05 10:00:00.123456'.length
        ? 'TIMESTAMP_NS'
        : 'TIMESTAMP';
  return typedPlan(column, type, (cell) => {
    const { value, mark } = read(cell) ?? {};
    if (value && mark === 'short-year')
      return inYear(value, firstYear + ((Number(value.slice(2, 4)) - (firstYear % 100) + 100) % 100));
    const isOwnDate = swapped && /^\d{4}-/.test(String(cell));
    return isOwnDate ? value?.replace(/-(\d\d)-(0\d|1[0-2])/, '-$2-$1') : value;
  });
}
