/** A day that is compared with times of day stands for its first moment, so a range loses its last day. */
import { capitalised } from '../text/wording.ts';
import type { Expr } from '../sql/plan/schema.ts';
import { shown, type Fault } from './check.ts';
import { momentKind, overWholePeriods, periodOf } from './date-periods.ts';
import { swapped } from './scopes.ts';
import type { Subject } from './subject.ts';
import { valueTest } from './value-tests.ts';

/** The condition over whole days, and the day that it was cutting. */
function wholeDays(
  subject: Subject,
  condition: Expr,
): { operand: Expr; day: string; fixed?: Expr } | undefined {
  const test = valueTest(condition);
  if (test) {
    const last = test.values.at(-1);
    if (!last || periodOf(last)?.unit !== 'day' || test.op === '>=' || test.op === '<') return undefined;
    return { operand: test.operand, day: String(last.value), fixed: overWholePeriods(test) };
  }
  const endsAtDay = condition.kind === 'compare' && (condition.op === '<=' || condition.op === '=');
  const [operand, end] = endsAtDay
    ? [condition.left, condition.right]
    : condition.kind === 'between'
      ? [condition.operand, condition.high]
      : [];
  if (!operand || !end || momentKind(subject, end) !== 'date') return undefined;
  const fixed = swapped(condition, operand, { kind: 'cast', operand, to: 'date' });
  return { operand, day: subject.words(end), fixed };
}

export function* lastDay(subject: Subject): Iterable<Fault> {
  for (const [condition, scope] of subject.nodes('compare', 'between', 'in')) {
    const { operand, day, fixed } = wholeDays(subject, condition) ?? {};
    if (!operand || !fixed || momentKind(subject, operand) !== 'timestamp') continue;
    const example = subject.stored(operand)?.column.profile?.max;
    yield {
      kind: 'last-day',
      message: `${capitalised(subject.words(operand))} has times of day${example ? `, as in ${shown(example)}` : ''}, and ${day} alone means the very start of that day.`,
      fix: {
        label: 'Take the day as a whole',
        plan: scope.swapped(condition, fixed),
        reading: `${day} is taken as a whole day.`,
      },
    };
  }
}
