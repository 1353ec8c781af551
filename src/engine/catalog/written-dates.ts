/** Dates that are stored as people write them, such as `3/15/2024` or `15.03.2024 2:39 PM`. */
import { binary, call, literal } from '../sql/plan/build.ts';
import type { Expr } from '../sql/plan/schema.ts';
import type { DateForm } from './catalog.ts';

export const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2\d{4}( \d\d?:\d\d(?::\d\d)?( [AP]M)?)?$/;
const YEAR_FIRST = /^\d{4}\/\d\d\/\d\d( \d\d:\d\d(:\d\d)?)?$/;

/** Nothing unless every text has one form, and the data shows which number is the day. */
export function dateFormOf(texts: readonly string[]): DateForm | undefined {
  if (texts.length > 0 && texts.every((text) => YEAR_FIRST.test(text))) {
    const clock = texts.some((text) => text.includes(':')) ? 24 : undefined;
    return { order: ['year', 'month', 'day'], mark: '/', padded: true, clock };
  }
  const [, , mark, , time, half] = YEAR_LAST.exec(texts[0] ?? '') ?? [];
  if (!mark) return undefined;
  const parts = texts.map((text) => YEAR_LAST.exec(text));
  if (parts.some((each) => each?.[2] !== mark || !each[4] !== !time || !each[5] !== !half)) return undefined;
  const [isDayFirst, isMonthFirst] = [1, 3].map((at) => parts.some((each) => Number(each?.[at]) > 12));
  if (isDayFirst === isMonthFirst) return undefined;
  return {
    order: isDayFirst ? ['day', 'month', 'year'] : ['month', 'day', 'year'],
    mark,
    padded: texts.every((text) => /^\d\d\D\d\d\D/.test(text)),
    clock: half ? 12 : time ? 24 : undefined,
  };
}

export function isoDay(text: string, { order }: DateForm): string {
  const numbers = text.split(/\D/);
  return (['year', 'month', 'day'] as const)
    .map((part) => numbers[order.indexOf(part)]!.padStart(2, '0'))
    .join('-');
}

export function asDate(value: Expr, { order, mark, padded, clock }: DateForm): Expr {
  if (order[0] === 'year')
    return call(clock ? 'datetime' : 'date', call('replace', value, literal('/'), literal('-')));
  const [first, second] = leadingNumbers(value, mark, padded);
  const gap = call('instr', value, literal(' '));
  const year = clock
    ? call('substr', value, binary(gap, '-', literal(4)), literal(4))
    : call('substr', value, literal(-4));
  const day = order[0] === 'day' ? dateOf(year, second, first) : dateOf(year, first, second);
  return clock ? withTime(day, call('substr', value, binary(gap, '+', literal(1))), clock === 12) : day;
}

export function dateOf(year: Expr, month: Expr, day: Expr): Expr {
  return call(
    'date',
    [year, literal('-'), month, literal('-'), day].reduce((a, b) => binary(a, '||', b)),
  );
}

export function slice(value: Expr, start: number, length: number): Expr {
  return call('substr', value, literal(start), literal(length));
}

/** The first two numbers of `3/15/2024`, with two digits each. */
function leadingNumbers(value: Expr, mark: string, isPadded: boolean): [Expr, Expr] {
  if (isPadded) return [slice(value, 1, 2), slice(value, 4, 2)];
  const markIn = (text: Expr): Expr => call('instr', text, literal(mark));
  const before = (text: Expr): Expr =>
    call('substr', text, literal(1), binary(markIn(text), '-', literal(1)));
  const padded = (text: Expr): Expr => call('substr', binary(literal('0'), '||', before(text)), literal(-2));
  return [padded(value), padded(call('substr', value, binary(markIn(value), '+', literal(1))))];
}

/** `time` is `14:39`, or with `hasHalves`, `2:39:00 PM`. */
function withTime(day: Expr, time: Expr, hasHalves: boolean): Expr {
  const colon = call('instr', time, literal(':'));
  const said: Expr = {
    kind: 'cast',
    operand: call('substr', time, literal(1), binary(colon, '-', literal(1))),
    to: 'integer',
  };
  const afternoon = binary(call('sign', call('instr', time, literal('P'))), '*', literal(12));
  const hour = hasHalves ? binary(binary(said, '%', literal(12)), '+', afternoon) : said;
  const rest = call('rtrim', call('substr', time, colon), literal(' APM'));
  const padded = call(
    'substr',
    binary(literal('0'), '||', { kind: 'cast', operand: hour, to: 'text' }),
    literal(-2),
  );
  return call(
    'datetime',
    [day, literal(' '), padded, rest].reduce((a, b) => binary(a, '||', b)),
  );
}
