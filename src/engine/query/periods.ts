/** The periods of a Query: their short names, and the ones before them. */
import { UTCDate } from '@date-fns/utc';
import { addMonths, differenceInCalendarDays, differenceInCalendarMonths } from 'date-fns';
import { resolveTime } from '../sql/moments.ts';
import { fail } from '../sql/plan/fault.ts';
import type { TimeUnit } from '../sql/plan/schema.ts';
import type { Node, PeriodUnit } from './query.ts';
import { monthsIn, moved } from '../text/calendar.ts';

export type Period = Node<'dates' | 'relative'>;

const daysIn: Partial<Record<TimeUnit, number>> = { week: 7, day: 1 };

/** How many periods of one unit make a longer one. A year counts as 52 weeks. */
export function periodsIn(longer: TimeUnit, unit: TimeUnit): number | undefined {
  const sizes = monthsIn[unit] ? monthsIn : { ...daysIn, ...(unit === 'week' && { year: 364, quarter: 91 }) };
  const count = sizes[longer]! / sizes[unit]!;
  return Number.isInteger(count) ? count : undefined;
}

const dayAt = (moment: string): Date => new UTCDate(`${moment.slice(0, 10)}T00:00:00Z`);

export function movedBy(moment: string, unit: PeriodUnit, count: number): string {
  return moved(dayAt(moment), unit, count).toISOString().slice(0, 10) + moment.slice(10);
}

/** Reads `2024`, `2024-Q1`, `2024-03`, `2024-03-31` or `START..END`. */
export function datesNamed(name: string): Node<'dates'> {
  const isMoment = (text = ''): boolean =>
    /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d)?)?$/.test(text) &&
    dayAt(text).toJSON()?.startsWith(text.slice(0, 10));
  const [, year, quarter, month, day] = /^(\d{4})(?:-Q([1-4])|-(\d\d)(?:-(\d\d))?)?$/.exec(name) ?? [];
  const firstMonth = String(quarter ? Number(quarter) * 3 - 2 : (month ?? 1)).padStart(2, '0');
  const [start = '', end] = year ? [`${year}-${firstMonth}-${day ?? '01'}`] : name.split('..');
  if (!isMoment(start) || (!year && !isMoment(end))) fail('syntax', `${name} is no period.`);
  const unit = day ? 'day' : month ? 'month' : quarter ? 'quarter' : 'year';
  return { kind: 'dates', start, end: end ?? movedBy(start, unit, 1) };
}

/** A period with its ends as dates, or as moments. */
export function datesOf(period: Period, now: string): Node<'dates'> {
  if (period.kind === 'dates') return period;
  const at = (offset: number): string =>
    resolveTime({ kind: 'relativeTime', unit: period.unit, offset, start: !period.moving }, now);
  return { kind: 'dates', start: at(period.start), end: at(period.end) };
}

/** The year, quarter, month, week or day in which a day lies. */
export function periodAround(day: string, unit: PeriodUnit): Node<'dates'> {
  const start = resolveTime({ kind: 'relativeTime', unit, offset: 0, start: true }, day).slice(0, 10);
  return { kind: 'dates', start, end: movedBy(start, unit, 1) };
}

export function nameOfDates({ start, end }: Node<'dates'>): string {
  const quarter = `${start.slice(0, 4)}-Q${Math.ceil(Number(start.slice(5, 7)) / 3)}`;
  const fits = (name: string): boolean => datesNamed(name).start === start && datesNamed(name).end === end;
  return [start.slice(0, 4), quarter, start.slice(0, 7), start.slice(0, 10)].find(fits) ?? `${start}..${end}`;
}

export function periodMoved(period: Period, unit: PeriodUnit, count: number): Period {
  if (period.kind === 'dates')
    return { ...period, start: movedBy(period.start, unit, count), end: movedBy(period.end, unit, count) };
  const steps = periodsIn(unit, period.unit);
  if (!steps) fail('shape', `A ${unit} is no whole number of ${period.unit}s.`);
  return { ...period, start: period.start + steps * count, end: period.end + steps * count };
}

/** The same stretch of time one `lag` earlier or, with none, the one that ends where it starts. */
export function periodBefore(period: Period, lag?: PeriodUnit): Period {
  if (lag) return periodMoved(period, lag, -1);
  if (period.kind === 'relative')
    return { ...period, start: 2 * period.start - period.end, end: period.start };
  const [start, end] = [dayAt(period.start), dayAt(period.end)];
  const opensMonth = (day: Date): boolean => day.getDate() === 1;
  // A year or a month to date goes back to the same days of the one before.
  const toDate = !opensMonth(start) ? undefined : start.getMonth() === 0 && end.getMonth() > 0 ? 12 : 1;
  const months = toDate && (opensMonth(end) ? differenceInCalendarMonths(end, start) : toDate);
  const days = Math.max(1, differenceInCalendarDays(end, start));
  const fitsMonths = months && days > 1 && addMonths(start, months) >= end;
  return fitsMonths ? periodMoved(period, 'month', -months) : periodMoved(period, 'day', -days);
}
