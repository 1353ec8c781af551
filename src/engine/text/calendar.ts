/** Calendar arithmetic. Local times have no zone, so they are worked on as UTC, which has no daylight saving. */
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

export const monthsIn: Partial<Record<TimeUnit, number>> = { year: 12, quarter: 3, month: 1 };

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
