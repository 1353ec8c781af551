/** Reads a constant that stands beside a date column as the whole period that it names. */
import { dayOf, periodFrom, type Period } from '../link/calendar.ts';
import { and, compare, literal, or } from '../sql/plan/build.ts';
import type { Expr, LiteralExpr } from '../sql/plan/schema.ts';
import type { Subject } from './subject.ts';
import type { ValueTest } from './value-tests.ts';

/** Whether a value is a date or has a time of day too, even in a column of text. */
export function momentKind(subject: Subject, expr: Expr): 'date' | 'timestamp' | undefined {
  const kind = subject.stored(expr)?.column.profile?.textHolds ?? subject.bound.typeOf(expr);
  return kind === 'date' || kind === 'timestamp' ? kind : undefined;
}

/** `2004`, `'2004-03'` and `'2004-03-31'` name a year, a month and a day. */
export function periodOf({ value }: LiteralExpr): Period | undefined {
  const [, year, month, day] = /^([12]\d{3})(?:-(\d\d)(?:-(\d\d))?)?$/.exec(String(value)) ?? [];
  const start = year && dayOf(Number(year), Number(month ?? 1), Number(day ?? 1));
  return start ? periodFrom(start, day ? 'day' : month ? 'month' : 'year') : undefined;
}

/** The test with each constant taken as a whole period; nothing when one names none. */
export function overWholePeriods({ operand, op, values, negated }: ValueTest): Expr | undefined {
  const periods = values.flatMap((value) => periodOf(value) ?? []);
  const [first] = periods;
  const last = periods.at(-1);
  const from = (date: string): Expr => compare(operand, '>=', literal(date, 'date'));
  const before = (date: string): Expr => compare(operand, '<', literal(date, 'date'));
  const signed = (test: Expr): Expr => (negated ? { kind: 'not', operand: test } : test);
  const [low, high] = values;
  // A range may start at any moment.
  if (op === 'between' && low && high && !periodOf(low) && last) {
    return signed(and(compare(operand, '>=', low), before(last.end)));
  }
  if (!first || !last || periods.length < values.length) return undefined;
  switch (op) {
    case '>=':
      return from(first.start);
    case '>':
      return from(first.end);
    case '<':
      return before(first.start);
    case '<=':
      return before(first.end);
    case 'between':
      return signed(and(from(first.start), before(last.end)));
    case '=':
    case 'in':
      return signed(or(...periods.map(({ start, end }) => and(from(start), before(end))))!);
    default:
      return undefined;
  }
}
