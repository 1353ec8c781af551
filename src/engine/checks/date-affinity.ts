/** SQLite keeps dates as text, and sorts every number before every text: a year beside a date compares wrongly. */
import { literal } from '../sql/plan/build.ts';
import { capitalised } from '../text/wording.ts';
import type { Expr } from '../sql/plan/schema.ts';
import { parseMoment } from '../sql/moments.ts';
import { shown, type Fault } from './check.ts';
import { momentKind, overWholePeriods, periodOf } from './date-periods.ts';
import { swapped } from './scopes.ts';
import type { Subject } from './subject.ts';
import { valueTest, type ValueTest } from './value-tests.ts';

interface Mismatch {
  readonly problem: string;
  readonly fixed: Expr | undefined;
  readonly reading: string;
}

function periodBesideDate(subject: Subject, test: ValueTest): Mismatch | undefined {
  const value = test.values.find((each) => (periodOf(each)?.unit ?? 'day') !== 'day');
  if (!value || !momentKind(subject, test.operand)) return undefined;
  const unit = periodOf(value)?.unit;
  const comparesAsText =
    typeof value.value === 'string' && (unit === 'month' || subject.bound.typeOf(test.operand) === 'text');
  if (
    comparesAsText &&
    (test.op === '>=' || test.op === '<') &&
    subject.context.dataset.database.dialect === 'sqlite'
  )
    return undefined;
  return {
    problem: `${shown(value.value)} is compared with it as ${comparesAsText ? 'text' : 'a number'}, not as a ${unit}`,
    fixed: overWholePeriods(test),
    reading: `${value.value} is taken as the whole ${unit}.`,
  };
}

/** `'2024-05-01'` sorts before `'2024-05-01 00:00:00'`, and a `T` after a space. */
function otherFormat(subject: Subject, test: ValueTest, condition: Expr): Mismatch | undefined {
  const example = subject.stored(test.operand)?.column.profile?.max;
  if (typeof example !== 'string' || !momentKind(subject, test.operand)) return undefined;
  const separator = (text: string): string => text.charAt('YYYY-MM-DD'.length);
  const value = test.values.find(
    ({ value: text, type }) =>
      !type &&
      typeof text === 'string' &&
      parseMoment(text) &&
      separator(text) &&
      separator(text) !== separator(example),
  );
  if (!value) return undefined;
  return {
    problem: `${shown(value.value)} is written another way and compared with it as text`,
    fixed: swapped(condition, value, literal(value.value, 'timestamp')),
    reading: `${value.value} is compared as a moment in time.`,
  };
}

function numberBesideDatePart(test: ValueTest, condition: Expr): Mismatch | undefined {
  const { operand, values } = test;
  const isPart =
    operand.kind === 'bucket'
      ? operand.unit === 'year'
      : operand.kind === 'call' && ['strftime', 'substr'].includes(operand.fn);
  const number = values.find(({ value }) => typeof value === 'number');
  if (!isPart || !number) return undefined;
  return {
    problem: `text never equals the number ${number.value}, and is always greater`,
    fixed: swapped(condition, operand, { kind: 'cast', operand, to: 'integer' }),
    reading: `It is compared with ${number.value} as a number.`,
  };
}

/** `strftime('%m', …)` gives `'03'`, which is not `'3'`. */
function unpaddedPart({ operand, values }: ValueTest, condition: Expr): Mismatch | undefined {
  const [format] = operand.kind === 'call' && operand.fn === 'strftime' ? operand.args : [];
  const short = values.filter(({ value }) => typeof value === 'string' && /^\d$/.test(value));
  const [first] = short;
  if (!first || format?.kind !== 'literal' || !/^%[mdHMSW]$/.test(String(format.value))) return undefined;
  return {
    problem: `it has two digits, where ${shown(first.value)} has one`,
    fixed: short.reduce((fixed, each) => swapped(fixed, each, literal(`0${each.value}`)), condition),
    reading: `${shown(first.value)} is taken as '0${first.value}'.`,
  };
}

export function* dateAffinity(subject: Subject): Iterable<Fault> {
  const looseTypes = subject.context.dataset.database.dialect === 'sqlite';
  for (const [condition, scope] of subject.nodes('compare', 'between', 'in')) {
    const test = valueTest(condition);
    if (!test) continue;
    const mismatch =
      periodBesideDate(subject, test) ??
      unpaddedPart(test, condition) ??
      (looseTypes
        ? (otherFormat(subject, test, condition) ?? numberBesideDatePart(test, condition))
        : undefined);
    if (!mismatch?.fixed) continue;
    const example = subject.stored(test.operand)?.column.profile?.max;
    yield {
      kind: 'date-affinity',
      message: `${capitalised(subject.words(test.operand))} holds ${example ? `dates such as ${shown(example)}` : 'text'}, and ${mismatch.problem}.`,
      fix: {
        label: 'Compare them as dates',
        plan: scope.swapped(condition, mismatch.fixed),
        reading: mismatch.reading,
      },
    };
  }
}
