/** Reads a constant that stands beside a date column as the whole period that it names. */
import { dayOf, periodFrom, type Period } from '../link/calendar.ts';
import { and, compare, literal, or } from '../sql/plan/build.ts';
import type { Comparison, Expr, LiteralExpr } from '../sql/plan/schema.ts';
import type { Subject } from './subject.ts';
import type { ValueTest } from './value-tests.ts';
import { inPeriod } from '../query/lower/values.ts';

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
  const tested = (how: Comparison, { start, end }: Period): Expr =>
    inPeriod(operand, how, { kind: 'dates', start, end });
  const signed = (test: Expr): Expr => (negated ? { kind: 'not', operand: test } : test);
  const [first, last] = [periodOf(values[0] ?? literal(null)), periods.at(-1)];
  // A range may start at any moment.
  if (op === 'between' && last && periodOf(values[1]!))
    return signed(and(first ? tested('>=', first) : compare(operand, '>=', values[0]!), tested('<=', last)));
  if (!first || periods.length < values.length) return undefined;
  if (op === '=' || op === 'in') return signed(or(...periods.map((period) => tested('=', period)))!);
  return op === '<' || op === '<=' || op === '>' || op === '>=' ? tested(op, first) : undefined;
}
