/** Two conditions that bound a calendar period, seen as one: "in 2024", "in 2024-Q1", "in 2024-03". */
import { dayOf, moved, periodFrom, startOf } from '../link/calendar.ts';
import { and, compare, literal } from '../sql/plan/build.ts';
import { fail } from '../sql/plan/fault.ts';
import type { Expr } from '../sql/plan/schema.ts';
import { same } from '../sql/plan/walk.ts';

const grains = ['year', 'quarter', 'month', 'day'] as const;
type Grain = (typeof grains)[number];

export interface PeriodTest {
  readonly subject: Expr;
  readonly grain: Grain;
  /** As a time bucket is written. */
  readonly name: string;
  readonly bounds: readonly [Expr, Expr];
}

function nameOf(start: Date, grain: Grain): string {
  const day = start.toISOString().slice(0, 10);
  if (grain === 'quarter') return `${day.slice(0, 4)}-Q${Math.floor(start.getUTCMonth() / 3) + 1}`;
  return day.slice(0, { year: 4, month: 7, day: 10 }[grain]);
}

function dayIn(text: unknown): Date | undefined {
  const [year = 0, month = 0, day = 0] =
    /^(\d{4})-(\d\d)-(\d\d)$/.exec(String(text))?.slice(1).map(Number) ?? [];
  return dayOf(year, month, day);
}

function boundOf(condition: Expr, op: '>=' | '<'): { subject: Expr; day: Date } | undefined {
  if (condition.kind !== 'compare' || condition.op !== op || condition.right.kind !== 'literal')
    return undefined;
  const day = dayIn(condition.right.value);
  return day && { subject: condition.left, day };
}

/** The period that starts at `first`, if one of `others` ends it. */
export function periodStartedBy(first: Expr, others: readonly Expr[]): PeriodTest | undefined {
  const start = boundOf(first, '>=');
  if (!start) return undefined;
  const { subject, day } = start;
  const begun = grains.filter((grain) => +startOf(day, grain) === +day);
  for (const last of others) {
    const end = boundOf(last, '<');
    const grain =
      end && same(end.subject, subject) && begun.find((each) => +moved(day, each, 1) === +end.day);
    if (grain) return { subject, grain, name: nameOf(day, grain), bounds: [first, last] };
  }
  return undefined;
}

export function inPeriod(subject: Expr, name: string): Expr {
  const [, year, quarter, month, day] =
    /^(\d{4})(?:[- ]?Q([1-4])|-(\d\d?)(?:-(\d\d?))?)?$/i.exec(name.trim()) ?? [];
  const first = dayOf(Number(year), quarter ? Number(quarter) * 3 - 2 : Number(month ?? 1), Number(day ?? 1));
  if (!first || Number(year) > 9998)
    fail('type', `"${name}" is not a period such as 2024, 2024-Q1, 2024-03 or 2024-03-31.`);
  const { start, end } = periodFrom(first, day ? 'day' : month ? 'month' : quarter ? 'quarter' : 'year');
  return and(compare(subject, '>=', literal(start, 'date')), compare(subject, '<', literal(end, 'date')));
}

/** The names of the latest periods between two stored dates, latest first. */
export function periodsBetween(min: unknown, max: unknown, grain: Grain, most: number): string[] {
  const [first, last] = [min, max].map((stored) => dayIn(String(stored).slice(0, 10)));
  if (!first || !last) return [];
  return Array.from({ length: most }, (_, back) => moved(startOf(last, grain), grain, -back))
    .filter((start) => start >= startOf(first, grain))
    .map((start) => nameOf(start, grain));
}
