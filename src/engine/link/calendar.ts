/** The periods that words name, and the names of months and weekdays. */
import type { TimeUnit } from '../sql/plan/schema.ts';
import type { PeriodLink } from './links.ts';
import { moved, startOf } from '../text/calendar.ts';

export type Period = Omit<PeriodLink, 'from' | 'to'>;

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
