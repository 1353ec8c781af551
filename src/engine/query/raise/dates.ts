/** Reads SQL's ways with dates as periods. */
import { parseMoment } from '../../sql/moments.ts';
import { timeUnits, type Expr as Sql } from '../../sql/plan/schema.ts';
import { compact, same } from '../../sql/plan/walk.ts';
import { datesNamed } from '../periods.ts';
import { cycleParts, periodUnits, type Expr } from '../query.ts';
import { is, isAmong } from '../tree.ts';
import { constant, type Reader } from './reader.ts';

/** By `strftime` format, and by the length of the text's start. */
const units: Readonly<Record<string, string>> = {
  '%Y': 'year',
  '%Y-%m': 'month',
  '%Y-%m-%d': 'day',
  4: 'year',
  7: 'month',
  10: 'day',
};
const parts: Readonly<Record<string, string>> = { '%w': 'weekday', '%H': 'hour', '%d': 'day', '%m': 'month' };

export function raiseDateCall(
  { fn, args }: Extract<Sql, { kind: 'call' }>,
  reader: Reader,
): Expr | undefined {
  const [first, second, third] = args;
  if (first?.kind === 'relativeTime' && (fn === 'date' || fn === 'datetime'))
    return fromNow(fn, args.slice(1));
  const [name, date] =
    fn === 'strftime' || fn === 'date_trunc' ? [String(constant(first)), second] : [fn, first];
  const isStart = fn === 'substr' && constant(second) === 1;
  if (!date || (args.at(-1) !== date && !isStart)) return undefined;
  const part = fn === 'date_trunc' ? undefined : (parts[name] ?? name);
  if (isAmong(cycleParts, part)) return { kind: 'cycle', part, of: reader.raise(date) };
  const unit = isStart ? units[String(constant(third))] : name === 'date' ? 'day' : (units[name] ?? name);
  return isAmong(periodUnits, unit) ? { kind: 'period', unit, of: reader.raise(date) } : undefined;
}

/** `date('now', 'start of month', '-1 month')` and the like. */
function fromNow(fn: string, modifiers: readonly Sql[]): Expr | undefined {
  const text = modifiers.map(constant).sort().join(' ');
  const [whole, count = 0, step, opened] =
    /^(?:([-+]?\d+) ([a-z]+?)s?)? ?(?:start of (\w+))?$/.exec(text) ?? [];
  const unit = opened ?? step ?? 'day';
  if (whole === undefined || !isAmong(timeUnits, unit) || (step ?? unit) !== unit) return undefined;
  if (fn === 'datetime' && !text) return { kind: 'now' };
  const moving = !opened && (fn === 'datetime' || unit !== 'day');
  return compact<Expr>({ kind: 'relative', unit, start: Number(count), end: Number(count) + 1, moving });
}

/** The year, month, day or second that a text names. */
export function datesIn(text: string): Expr | undefined {
  if (/^\d{4}(-Q[1-4]|-(0[1-9]|1[0-2]))?$/.test(text)) return datesNamed(text);
  const start = parseMoment(text)?.slice(0, 19).replace(' ', 'T');
  if (!start || text.length === 'YYYY-MM-DD'.length) return start ? datesNamed(text) : undefined;
  return { kind: 'dates', start, end: new Date(Date.parse(`${start}Z`) + 1000).toISOString().slice(0, 19) };
}

/** "From this moment and before that one" is one period. */
export function withPeriods(tests: readonly Expr[]): Expr[] {
  const joined: Expr[] = [];
  for (const test of tests) {
    const from = joined.at(-1);
    const isPair =
      is(from, 'compare') &&
      is(test, 'compare') &&
      from.op === '>=' &&
      test.op === '<' &&
      same(from.left, test.left);
    const [start, end] = isPair ? [from.right, test.right] : [];
    const isAlike =
      is(start, 'relative') && is(end, 'relative') && start.unit === end.unit && start.moving === end.moving;
    const right = isAlike
      ? { ...start, end: end.start }
      : is(start, 'dates') && is(end, 'dates') && { ...start, end: end.start };
    if (isPair && right) joined.splice(-1, 1, { ...from, op: '=', right });
    else joined.push(test);
  }
  return joined;
}
