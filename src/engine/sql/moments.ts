/** Moments that are known when a plan is compiled, as `2024-06-15 12:00:00`. */
import type { Expr } from './plan/schema.ts';
import { instantOf, moved, startOf } from '../text/calendar.ts';

type RelativeTime = Extract<Expr, { kind: 'relativeTime' }>;

const [earliest, latest] = [Date.parse('0001-01-01T00:00:00Z'), Date.parse('9999-12-31T23:59:59Z')];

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

export function resolveTime({ unit, offset, start }: RelativeTime, now: string): string {
  const moment = parseMoment(now.slice(0, 19));
  if (!moment) throw new RangeError(`The reference time "${now}" is not an ISO date or time.`);
  const date = moved(start ? startOf(instantOf(moment), unit) : instantOf(moment), unit, offset);
  return format(Number.isNaN(date.getTime()) ? offset * Infinity : date.getTime());
}

/** The moment that a relative time or a date literal stands for. Plain text stays text. */
export function knownMoment(expr: Expr, now: string): string | undefined {
  if (expr.kind === 'relativeTime') return resolveTime(expr, now);
  const isMoment = expr.kind === 'literal' && (expr.type === 'date' || expr.type === 'timestamp');
  return isMoment && typeof expr.value === 'string' ? parseMoment(expr.value) : undefined;
}
