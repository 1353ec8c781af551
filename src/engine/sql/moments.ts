/** Moments that are known when a plan is compiled, as `2024-06-15 12:00:00`. */
import type { Expr, TimeUnit } from './plan/schema.ts';

type RelativeTime = Extract<Expr, { kind: 'relativeTime' }>;

const monthsIn: Partial<Record<TimeUnit, number>> = { year: 12, quarter: 3, month: 1 };
const secondsIn = { week: 604_800, day: 86_400, hour: 3600, minute: 60, second: 1 };
const [earliest, latest] = [Date.parse('0001-01-01T00:00:00Z'), Date.parse('9999-12-31T23:59:59Z')];
/** 1970-01-05, from which whole weeks are counted. */
const firstMonday = 4 * 86_400_000;

function format(time: number): string {
  return new Date(Math.min(Math.max(time, earliest), latest)).toISOString().slice(0, 19).replace('T', ' ');
}

/** ISO text as a moment; nothing for other text, or for a day that does not exist. */
export function parseMoment(text: string): string | undefined {
  const [, day, minutes = '00:00', seconds = ':00', fraction = ''] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(\.\d+)?)?$/.exec(text) ?? [];
  const moment = `${day} ${minutes}${seconds}`;
  const time = Date.parse(`${day}T${minutes}${seconds}Z`);
  return Number.isNaN(time) || format(time) !== moment ? undefined : moment + fraction;
}

export function isMidnight(moment: string): boolean {
  return moment.endsWith(' 00:00:00');
}

/** The reference time has no zone, so it is worked on as UTC, which has no daylight saving. */
export function resolveTime({ unit, offset, start }: RelativeTime, now: string): string {
  const moment = parseMoment(now.slice(0, 19));
  if (!moment) throw new RangeError(`The reference time "${now}" is not an ISO date or time.`);
  const date = new Date(`${moment.replace(' ', 'T')}Z`);
  const months = monthsIn[unit];
  if (months === undefined) {
    const length = secondsIn[unit as keyof typeof secondsIn] * 1000;
    const first = Math.floor((date.getTime() - firstMonday) / length) * length + firstMonday;
    return format((start ? first : date.getTime()) + offset * length);
  }
  const day = date.getUTCDate();
  const month = date.getUTCMonth() + offset * months;
  if (start) {
    date.setUTCMonth(month - (date.getUTCMonth() % months), 1);
    date.setUTCHours(0, 0, 0);
  } else {
    // Day 0 of the next month is the last of this one.
    date.setUTCMonth(month + 1, 0);
    date.setUTCDate(Math.min(day, date.getUTCDate()));
  }
  return format(Number.isNaN(date.getTime()) ? offset * Infinity : date.getTime());
}

/** The moment that a relative time or a date literal stands for. Plain text stays text. */
export function knownMoment(expr: Expr, now: string): string | undefined {
  if (expr.kind === 'relativeTime') return resolveTime(expr, now);
  const isMoment = expr.kind === 'literal' && (expr.type === 'date' || expr.type === 'timestamp');
  return isMoment && typeof expr.value === 'string' ? parseMoment(expr.value) : undefined;
}
