/** Says a start and an end as the period that they bound: "in March 2024", "during last year". */
import { dayOf, moved, startOf } from '../../../link/calendar.ts';
import type { Expr } from '../schema.ts';
import { same } from '../walk.ts';
import { readOperand } from './read-expr.ts';
import type { Reader } from './reader.ts';
import { spokenTime } from '../../../text/wording.ts';

const monthAndYear = new Intl.DateTimeFormat('en', { month: 'long', year: 'numeric', timeZone: 'UTC' });

function dayIn(expr: Expr): Date | undefined {
  const found = expr.kind === 'literal' ? /^(\d{4})-(\d\d)-(\d\d)$/.exec(String(expr.value)) : null;
  return found ? dayOf(Number(found[1]), Number(found[2]), Number(found[3])) : undefined;
}

function isoDay(date: Date): string {
  return date.toISOString().slice(0, 'YYYY-MM-DD'.length);
}

function fixedPeriod(start: Date, end: Date): string {
  const names = {
    year: `in ${start.getUTCFullYear()}`,
    quarter: `in Q${start.getUTCMonth() / 3 + 1} ${start.getUTCFullYear()}`,
    month: `in ${monthAndYear.format(start)}`,
    day: `on ${isoDay(start)}`,
  };
  const unit = (['year', 'quarter', 'month', 'day'] as const).find(
    (each) => +startOf(start, each) === +start && +moved(start, each, 1) === +end,
  );
  return unit ? names[unit] : `from ${isoDay(start)} up to and including ${isoDay(moved(end, 'day', -1))}`;
}

/** Nothing for any other two conditions. */
export function readPeriod(reader: Reader, first: Expr, last: Expr): string | undefined {
  if (first.kind !== 'compare' || last.kind !== 'compare') return undefined;
  if (first.op !== '>=' || last.op !== '<' || !same(first.left, last.left)) return undefined;
  const [start, end] = [dayIn(first.right), dayIn(last.right)];
  if (start && end && start < end) return `${readOperand(reader, first.left)} is ${fixedPeriod(start, end)}`;
  const from = first.right;
  if (from.kind !== 'relativeTime' || !from.start || !same(last.right, { ...from, offset: from.offset + 1 }))
    return undefined;
  return `${readOperand(reader, first.left)} is during ${spokenTime(from).replace('the start of ', '')}`;
}
