/** Turns a table with a column for each year or month into one with a row for each, so that periods can be asked about. */
import { formats } from './column-tally.ts';
import type { GridCell, GridRow } from './grid.ts';
import { isPeriod } from './shapes.ts';

export interface Column {
  readonly name: string;
  readonly type: string;
  read(cell: GridCell): string | null;
  readonly at: number;
}

export interface Unpivot<Each extends Column> {
  readonly labels: readonly Each[];
  readonly periods: readonly Each[];
  /** Columns that add up the periods. */
  readonly totals: readonly Each[];
  readonly unit: 'year' | 'quarter' | 'month';
}

/** As statistics programs and downloads write a year in a heading: X2020, YR2020, 2020 [YR2020], 2020*. */
function yearIn(heading: string): string | undefined {
  return /^(?:[XFY]|YR|CY|FY|year)?[ _]?((?:19|20)\d\d)(?: \[YR\d{4}\]|\*|\.0)?$/i.exec(heading)?.[1];
}

function isNumeric({ type }: Column): boolean {
  return /^(BIGINT|DOUBLE|DECIMAL)/.test(type);
}

/** The first day of the period that a heading names, or its year. */
export function periodOf(heading: string): string {
  return formats.period(heading)?.value ?? yearIn(heading) ?? heading;
}

/** Nothing where another column holds a figure, which would then be counted once for each period. */
export function findUnpivot<Each extends Column>(
  columns: readonly Each[],
  firstRows: readonly GridRow[],
): Unpivot<Each> | undefined {
  const periods = columns.filter(({ name }) => isPeriod(name) || yearIn(name));
  const isEmpty = ({ at, read }: Column): boolean => firstRows.every((row) => read(row[at] ?? null) === null);
  const units = new Set(
    periods.map(({ name }): Unpivot<Each>['unit'] =>
      yearIn(name) ? 'year' : /q/i.test(name) ? 'quarter' : 'month',
    ),
  );
  if (periods.length < 2 || units.size > 1 || !periods.some(isNumeric)) return undefined;
  if (!periods.every((column) => isNumeric(column) || isEmpty(column))) return undefined;
  // Jan-05, Jan-12 and Jan-19 are days, and 2010-11 beside 2011-12 is a year.
  const readings = periods.map(({ name }) => formats.period(name));
  const years = new Set(readings.map((reading) => reading?.value.slice(0, 4)));
  const months = new Set(readings.map((reading) => reading?.value.slice(5, 7)));
  const areAll = (mark: string): boolean => readings.every((reading) => reading?.mark === mark);
  if (areAll('two-years') || (areAll('short-year') && years.size > months.size)) return undefined;

  const valueIn = (row: GridRow, { at, read }: Column): number => Number(read(row[at] ?? null));
  const addsUp = (column: Column): boolean =>
    firstRows.every((row) => {
      const sum = periods.reduce((sofar, period) => sofar + valueIn(row, period), 0);
      return Math.abs(valueIn(row, column) - sum) <= Math.abs(sum) / 1000;
    });
  const others = columns.filter((column) => !periods.includes(column));
  const totals = others.filter((column) => isNumeric(column) && addsUp(column));
  const labels = others.filter((column) => !totals.includes(column));
  const isKey = (column: Column): boolean => column === columns[0] && column.type === 'BIGINT';
  if (labels.length === 0 || labels.some((column) => isNumeric(column) && !isKey(column))) return undefined;
  return { labels, periods, totals, unit: [...units][0]! };
}
