/** A minus sign among dates: SQLite subtracts only their years, and a date without quotes is a sum. */
import { call, literal } from '../sql/plan/build.ts';
import { capitalised } from '../text/wording.ts';
import type { Expr } from '../sql/plan/schema.ts';
import type { Fault } from './check.ts';
import { momentKind, periodOf } from './date-periods.ts';
import type { Subject } from './subject.ts';

const kind = 'date-affinity';

/** `2024-03-31` as the date that was meant. */
function unquotedDate(expr: Expr): string | undefined {
  const terms = (part: Expr): unknown[] =>
    part.kind === 'binary' && part.op === '-'
      ? [...terms(part.left), ...terms(part.right)]
      : [part.kind === 'literal' && typeof part.value === 'number' ? part.value : '?'];
  const text = terms(expr)
    .map((term) => String(term).padStart(2, '0'))
    .join('-');
  return periodOf(literal(text))?.unit === 'day' ? text : undefined;
}

export function* dateArithmetic(subject: Subject): Iterable<Fault> {
  for (const [condition, scope] of subject.nodes('compare', 'between')) {
    const sides =
      condition.kind === 'compare'
        ? [condition.left, condition.right]
        : [condition.operand, condition.low, condition.high];
    if (!sides.some((side) => momentKind(subject, side))) continue;
    const side = sides.find(unquotedDate);
    const date = side && unquotedDate(side);
    if (!side || !date) continue;
    yield {
      kind,
      message: `${date} has no quotes, so it is a subtraction and not a date.`,
      proven: true,
      fix: {
        label: 'Read it as a date',
        plan: scope.swapped(side, literal(date)),
        reading: `${date} is read as a date.`,
      },
    };
  }
  if (subject.context.dataset.database.dialect !== 'sqlite') return;
  for (const [difference, scope] of subject.nodes('binary')) {
    const { op, left, right } = difference;
    // Today less a date of birth is a well-known way to an age in years.
    if (op !== '-' || ![left, right].every((side) => subject.stored(side) && momentKind(subject, side)))
      continue;
    const days = { ...difference, left: call('julianday', left), right: call('julianday', right) };
    yield {
      kind,
      message: `${capitalised(subject.words(left))} and ${subject.words(right)} hold dates as text, so subtracting them subtracts only their years.`,
      doubt: true,
      fix: { label: 'Take the days between them', plan: scope.swapped(difference, days) },
    };
  }
}
