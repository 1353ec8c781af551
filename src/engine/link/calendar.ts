/** Calendar arithmetic for periods. Dates are in UTC throughout, so the visitor's time zone changes nothing. */
import { utc } from '@date-fns/utc';
import { add } from 'date-fns/add';
import { startOfDay } from 'date-fns/startOfDay';
import { startOfHour } from 'date-fns/startOfHour';
import { startOfISOWeek } from 'date-fns/startOfISOWeek';
import { startOfMinute } from 'date-fns/startOfMinute';
import { startOfMonth } from 'date-fns/startOfMonth';
import { startOfQuarter } from 'date-fns/startOfQuarter';
import { startOfSecond } from 'date-fns/startOfSecond';
import { startOfYear } from 'date-fns/startOfYear';
import type { TimeUnit } from '../sql/plan/schema.ts';
import type { PeriodLink } from './links.ts';

export type Period = Omit<PeriodLink, 'from' | 'to'>;

const starts = {
  year: startOfYear,
  quarter: startOfQuarter,
  month: startOfMonth,
  week: startOfISOWeek,
  day: startOfDay,
  hour: startOfHour,
  minute: startOfMinute,
  second: startOfSecond,
};

function namesOf(count: number, option: 'month' | 'weekday', dateOf: (index: number) => number): string[] {
  const format = new Intl.DateTimeFormat('en', { [option]: 'long', timeZone: 'UTC' });
  return Array.from({ length: count }, (_, index) => format.format(dateOf(index)).toLowerCase());
}

export const monthNames = namesOf(12, 'month', (month) => Date.UTC(2023, month));
/** From Sunday. */
export const weekdayNames = namesOf(7, 'weekday', (day) => Date.UTC(2023, 0, 1 + day));

/** Nothing for a day that does not exist. Months run from 1. */
export function dayOf(year: number, month: number, day: number): Date | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date : undefined;
}

export function instantOf(localIso: string): Date {
  return new Date(localIso.length > 10 ? `${localIso.replace(' ', 'T')}Z` : localIso);
}

/** A month after 31 January is the last day of February. */
export function moved(date: Date, unit: TimeUnit, count: number): Date {
  return add(date, unit === 'quarter' ? { months: 3 * count } : { [`${unit}s`]: count }, { in: utc });
}

/** Weeks start on Monday. */
export function startOf(date: Date, unit: TimeUnit): Date {
  return starts[unit](date, { in: utc });
}

export function between(start: Date, end: Date, unit: TimeUnit): Period {
  const wholeDays = [start, end].every((date) => date.getTime() === startOf(date, 'day').getTime());
  const length = wholeDays && !['hour', 'minute', 'second'].includes(unit) ? 10 : 19;
  return { start: start.toISOString().slice(0, length), end: end.toISOString().slice(0, length), unit };
}

export function periodFrom(start: Date, unit: TimeUnit, count = 1): Period {
  return between(start, moved(start, unit, count), unit);
}

export function relativePeriod(now: Date, unit: TimeUnit, relative: NonNullable<Period['relative']>): Period {
  const base = relative.start ? startOf(now, unit) : now;
  const start = moved(base, unit, relative.startOffset);
  return { ...between(start, moved(base, unit, relative.endOffset), unit), relative };
}
