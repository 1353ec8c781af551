/** Decides each column's type from its tally, and says whatever was a guess or a change. */
import { duration } from '../duckdb/column-type.ts';
import { listNames } from '../names.ts';
import { columnSettings } from '../settings.ts';
import { clockPlan } from './clocks.ts';
import { readerOf, textPlan, typedPlan } from './column-reading.ts';
import type { ColumnOptions, ColumnPlan, ColumnReading, Conventions } from './column-reading.ts';
import { formats, type ColumnTally, type Fit, type FormatName } from './column-tally.ts';
import { datePlan, dottedDate } from './date-plan.ts';
import { dateFromNumber } from './dates.ts';
import type { GridCell } from './grid.ts';
import { asFiguresInText, numberPlan, suffixedPlan } from './number-plan.ts';
import type { Remark } from './remark.ts';

/** With no more than this share of other cells, a column is one of numbers or dates with strays. */
const mostStrays = 1 / 3;

/** Which of two formats the table's other columns prove, if they prove only one. */
function proven<Format extends FormatName>(
  tallies: readonly ColumnTally[],
  one: Format,
  other: Format,
): Format | undefined {
  const proves = (format: Format, rival: Format): boolean =>
    tallies.some((tally) => tally.fitOf(format) && !tally.fitOf(rival));
  if (proves(one, other) === proves(other, one)) return undefined;
  return proves(one, other) ? one : other;
}

/** The format that most cells have, and of equals the first. */
function bestOf(tally: ColumnTally, wanted: readonly FormatName[]): Fit | undefined {
  const fits = wanted.flatMap((format) => tally.fits.find((fit) => fit.format === format) ?? []);
  return fits.filter(({ strangers }) => strangers < tally.count).sort((a, b) => a.strangers - b.strangers)[0];
}

function numberFit({ tally, own, conventions }: ColumnReading): Fit | undefined {
  const decimal = own.decimal ?? conventions.decimal;
  return bestOf(tally, [decimal, decimal === '.' ? ',' : '.']);
}

function dateFit({ tally, conventions: { dateOrder } }: ColumnReading): Fit | undefined {
  return bestOf(tally, [dateOrder, dateOrder === 'day-first' ? 'month-first' : 'day-first', 'period']);
}

/** A type that the user chose. The loader reports the cells that do not have it. */
function forcedPlan(column: ColumnReading, type: 'number' | 'date'): ColumnPlan {
  const numbers = numberFit(column);
  const decimal = numbers?.format ?? column.conventions.decimal;
  const readNumber = (cell: NonNullable<GridCell>): string | undefined =>
    formats[decimal](typeof cell === 'string' ? cell.replace(/^0+(?=\d)/, '') : cell)?.value ??
    numbers?.suffixes?.read(cell);
  const numberType = numbers?.misfitsHaveDigits ? undefined : numbers?.range.sqlType;
  if (type === 'number') return typedPlan(column, numberType ?? 'DOUBLE', readNumber);

  const dates = dateFit(column);
  const written = dates && datePlan(column, dates);
  const countsDays = !numbers || (numbers.range.sqlType === 'BIGINT' && numbers.range.max < 1e8);
  const read = (cell: NonNullable<GridCell>): string | undefined =>
    written?.read(cell) ?? dateFromNumber(Number(readNumber(cell)) || NaN);
  return typedPlan(column, countsDays ? (written?.type ?? 'DATE') : 'TIMESTAMP', read);
}

/**
 * Dates and dressed numbers are of no use as text, so their strays are emptied, and the column is in doubt. Plain
 * numbers stay text with their strays, and an answer that computes with them leaves those out.
 */
function withStrays(
  column: ColumnReading,
  numbers: Fit | undefined,
  dates: Fit | undefined,
): ColumnPlan | undefined {
  const { name, tally } = column;
  const isNear = (fit: Fit | undefined): fit is Fit =>
    fit !== undefined && fit.misfits > 0 && fit.misfits <= tally.count * mostStrays;
  const isAmount = isNear(numbers) && numbers.isDressed && !numbers.misfitsHaveDigits;
  const plan = isAmount ? numberPlan(column, numbers) : isNear(dates) ? datePlan(column, dates) : undefined;
  if (plan) {
    const type = isAmount ? 'number' : 'date';
    const ifEmptied = {
      'Read them as empty': `type.${name}=${type}`,
      'Keep the column as text': `type.${name}=text`,
    };
    return { ...plan, ifEmptied };
  }
  const misfit = numbers && 2 * numbers.misfits <= tally.count ? numbers.firstMisfit : undefined;
  // Codes with leading zeros are rightly text.
  if (misfit && !/^0\d+$/.test(String(misfit.cell))) {
    const cell = `row ${misfit.row} holds "${String(misfit.cell).slice(0, 40)}"`;
    const say = (names: string): string => `${names} is read as text, because ${cell} among numbers.`;
    return asFiguresInText(column, say, 'Read such cells as empty');
  }
  return undefined;
}

function planColumn(column: ColumnReading): ColumnPlan {
  const { tally, own } = column;
  if (own.type) return own.type === 'text' ? textPlan(column, true) : forcedPlan(column, own.type);
  const [numbers, dates] = [numberFit(column), dateFit(column)];
  const other = tally.fitOf('boolean') ?? tally.fitOf('time') ?? tally.fitOf('duration');
  const clock = tally.fitOf('clock');
  const plan =
    (numbers?.misfits === 0 ? numberPlan(column, numbers) : undefined) ??
    (dates?.misfits === 0 ? datePlan(column, dates) : undefined) ??
    (other &&
      typedPlan(
        column,
        other.format === 'duration' ? duration : other.format.toUpperCase(),
        readerOf(other),
      )) ??
    (clock && clockPlan(column, clock)) ??
    (numbers?.strangers === 0 && numbers.misfits > 0 ? suffixedPlan(column, numbers) : undefined);
  return plan ?? withStrays(column, numbers, dates) ?? textPlan(column);
}

export function planColumns(
  columns: readonly { readonly name: string; readonly tally: ColumnTally }[],
  options: ColumnOptions,
): { plans: ColumnPlan[]; conventions: Conventions; findings: Remark[] } {
  const { settings, likelyDecimal } = options;
  const tallies = columns.map(({ tally }) => tally);
  const known = {
    decimal: settings.decimal ?? proven(tallies, '.', ','),
    dateOrder: settings.dateOrder ?? proven(tallies, 'day-first', 'month-first'),
  };
  // Those who write 15.01.2024 write 1.250,50.
  const dotted = tallies.some((tally) => dottedDate.test(String(tally.first)) && tally.fitOf('day-first'));
  const decimal = known.decimal ?? likelyDecimal ?? (dotted ? ',' : '.');
  const conventions: Conventions = {
    decimal,
    dateOrder: known.dateOrder ?? (dotted || decimal === ',' ? 'day-first' : 'month-first'),
  };

  const said = new Map<string, { names: Set<string>; remark(names: string[]): Remark }>();
  const plans = columns.map(({ name, tally }, at) =>
    planColumn({
      ...options,
      name,
      tally,
      isFirst: at === 0 && columns.length > 1,
      own: columnSettings(settings, name),
      conventions,
      known,
      remark(kind, say, { key = say(''), isDoubt, ...rest } = {}) {
        const id = `${kind} ${key}${key === name ? say('') : ''}`;
        const remark = (names: string[]): Remark => ({
          kind,
          message: say(listNames(names)),
          ...(isDoubt && { doubted: names }),
          ...rest,
        });
        if (!said.has(id)) said.set(id, { names: new Set(), remark });
        said.get(id)!.names.add(name);
      },
    }),
  );
  return { plans, conventions, findings: [...said.values()].map(({ names, remark }) => remark([...names])) };
}
