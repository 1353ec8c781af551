/** A whole number divided by a whole number loses its fraction. */
import { functionNamed } from '../sql/plan/functions.ts';
import type { Expr } from '../sql/plan/schema.ts';
import { collect, same } from '../sql/plan/walk.ts';
import type { Fault } from './check.ts';
import type { Scope } from './scopes.ts';
import type { Subject } from './subject.ts';

type Binary = Extract<Expr, { kind: 'binary' }>;

const POSITIONS = ['row_number', 'rank', 'dense_rank'];
const KEEP_WHOLE = ['sum', 'min', 'max', 'abs', 'coalesce', 'nullif'];

function mayBeWhole(subject: Subject, expr: Expr): boolean {
  const type = subject.bound.typeOf(expr);
  if (type !== 'real') return type === 'integer' || type === 'boolean';
  if (subject.context.dataset.database.dialect !== 'sqlite') return false;
  // A NUMERIC or DECIMAL column of SQLite stores 3.00 as the integer 3.
  const stored = subject.stored(expr);
  if (stored) return !/REAL|FLOA|DOUB/i.test(stored.column.declaredType);
  if (expr.kind === 'binary') return mayBeWhole(subject, expr.left) && mayBeWhole(subject, expr.right);
  const passesOn = (expr.kind === 'aggregate' || expr.kind === 'call') && KEEP_WHOLE.includes(expr.fn);
  return passesOn && expr.args.every((arg) => mayBeWhole(subject, arg));
}

/** The sums that must be whole: a row's position, as in a median, or a function's count of characters or digits. */
function wholeByUse(subject: Subject): Set<Expr> {
  const tests = subject.nodes('compare', 'in', 'between');
  const positions = tests.flatMap(([test, scope]) => {
    const sides = test.kind === 'compare' ? [test.left, test.right] : [test.operand];
    const isPosition = sides.some((side) => {
      const value = scope.computed(side)?.expr;
      return value?.kind === 'window' && POSITIONS.includes(value.fn);
    });
    return isPosition ? test : [];
  });
  const counts = subject
    .nodes('call')
    .flatMap(([{ fn, args }]) => args.filter((_, index) => functionNamed(fn)?.takes[index] === 'integer'));
  return new Set([...positions, ...counts].flatMap((use) => collect(use, 'binary', { nested: true })));
}

/** `year / 10 * 10`, a quotient beside its remainder, a cast to a whole number and a division that makes groups all cut the fraction on purpose. */
function isMeant(division: Binary, { select }: Scope): boolean {
  return (
    collect(select, 'binary').some(
      ({ op, left, right }) =>
        (op === '*' && left === division && same(right, division.right)) ||
        (op === '%' && (left === division || (same(left, division.left) && same(right, division.right)))),
    ) ||
    collect(select, 'cast').some(({ operand, to }) => operand === division && to === 'integer') ||
    collect(select, 'call').some(
      ({ fn, args }) => args[0] === division && (fn === 'floor' || fn === 'trunc'),
    ) ||
    (division.right.kind === 'literal' &&
      (select.groupBy ?? []).some((key) => collect(key, 'binary').some((each) => same(each, division))))
  );
}

export function* integerDivision(subject: Subject): Iterable<Fault> {
  const whole = wholeByUse(subject);
  for (const [division, scope] of subject.nodes('binary')) {
    const { op, left, right } = division;
    if (op !== '/' || !mayBeWhole(subject, left) || !mayBeWhole(subject, right)) continue;
    if (whole.has(division) || isMeant(division, scope)) continue;
    yield {
      kind: 'integer-division',
      message: `Dividing ${subject.words(left)} by ${subject.words(right)} drops the fraction, as both are whole numbers.`,
      fix: {
        label: 'Keep the fraction',
        plan: scope.swapped(division, { ...division, left: { kind: 'cast', operand: left, to: 'real' } }),
        reading: 'The division keeps its fraction.',
      },
    };
  }
}
