// What the values and measures of a Query mean, worked out on arrays, with no SQL and nothing from lower/.
import { deviation, max, mean, min, quantile, sum } from 'd3-array';
import type { Expr, Query } from '../../src/engine/query/query.ts';
import type { Scalar } from '../../src/engine/sql/plan/schema.ts';

export interface Item {
  /** The value of a node that only this row or group knows. */
  get(expr: Expr): Scalar | undefined;
  run(query: Query): Scalar[][];
}

const DAY = 86_400_000;
export const NOW = '2024-06-15T12:00:00';
const now = Date.parse(`${NOW}Z`);
export const timeOf = (text: Scalar) => Date.parse(`${`${text} 00:00:00`.slice(0, 19).replace(' ', 'T')}Z`);
const dayOf = (time: number) => new Date(time).toISOString().slice(0, 10);

/** Numbers that differ only by the order of their additions are equal. */
export function compare(a: Scalar, b: Scalar): number {
  if (typeof a === 'number' && typeof b === 'number' && Math.abs(a - b) < 1e-9) return 0;
  return a === b ? 0 : a! < b! ? -1 : 1;
}

const not = (truth: Scalar) => (truth === null ? null : !truth);
const all = (truths: Scalar[]) => (truths.includes(false) ? false : truths.includes(null) ? null : true);
const any = (truths: Scalar[]) => not(all(truths.map(not)));

export function arithmetic(a, op: string, b): number | null {
  if (a === null || b === null || (op === '/' && b === 0)) return null;
  return { '+': a + b, '-': a - b, '*': a * b, '/': a / b }[op]!;
}

export const percent = (part, whole) => arithmetic(arithmetic(100, '*', part), '/', whole);
export const growth = (value, base) => percent(arithmetic(value, '-', base), base && Math.abs(base));

export function bounds(period): number[] {
  return [period.start, period.end].map((end) => {
    if (period.kind === 'dates') return timeOf(end);
    if (period.moving) return now + end * DAY;
    return period.unit === 'year' ? Date.UTC(2024 + end, 0) : Date.UTC(2024, 5 + end);
  });
}

export function periodOf(unit: string, date: Date): string {
  const day = dayOf(date.getTime());
  if (unit === 'week') return dayOf(date.getTime() - ((date.getUTCDay() + 6) % 7) * DAY);
  if (unit === 'quarter') return `${day.slice(0, 4)}-Q${Math.floor(date.getUTCMonth() / 3) + 1}`;
  return day.slice(0, { year: 4, month: 7, day: 10 }[unit]);
}

function cycleOf(part: string, date: Date): number {
  const month = date.getUTCMonth() + 1;
  return { weekday: date.getUTCDay(), day: date.getUTCDate(), month, quarter: Math.ceil(month / 3) }[part]!;
}

export function binLabels(edges: readonly number[]): string[] {
  const between = edges.slice(1).map((edge, at) => `${edges[at]} to under ${edge}`);
  return [`under ${edges[0]}`, ...between, `${edges.at(-1)} or more`];
}

export function valueOf(expr: Expr, item: Item): Scalar {
  const known = item.get(expr);
  if (known !== undefined) return known;
  const value = (child: Expr) => valueOf(child, item);
  const given = (child: Expr, then: (value) => Scalar) => (value(child) === null ? null : then(value(child)));
  const dated = (child: Expr, then: (date: Date) => Scalar) =>
    given(child, (text) => then(new Date(timeOf(text))));
  function test(left: Expr, op: string, right: Expr) {
    const holds = (sign: number) =>
      ({ '=': sign === 0, '<>': sign !== 0, '<': sign < 0, '<=': sign <= 0, '>': sign > 0, '>=': sign >= 0 })[
        op
      ]!;
    if (right.kind !== 'dates' && right.kind !== 'relative')
      return given(left, (a) => given(right, (b) => holds(compare(a, b))));
    const [start, end] = bounds(right);
    return dated(left, (date) => holds(+date < start ? -1 : +date < end ? 0 : 1));
  }
  switch (expr.kind) {
    case 'literal':
      return expr.value;
    case 'arithmetic':
      return arithmetic(value(expr.left), expr.op, value(expr.right));
    case 'growth':
      return growth(value(expr.left), value(expr.right));
    case 'duration':
      return dated(expr.left, (from) => dated(expr.right, (to) => (+to - +from) / DAY));
    case 'one':
      return item.run(expr.query)[0]?.[0] ?? null;
    case 'period':
      return dated(expr.of, (date) => periodOf(expr.unit, date));
    case 'cycle':
      return dated(expr.of, (date) => cycleOf(expr.part, date));
    case 'bins': {
      const { edges } = expr;
      if (edges.length === 1) return given(expr.of, (x) => Math.floor(x / edges[0]) * edges[0]);
      return given(expr.of, (x) => binLabels(edges)[edges.filter((edge) => x >= edge).length]);
    }
    case 'compare':
      return test(expr.left, expr.op, expr.right);
    case 'between':
      return all([test(expr.of, '>=', expr.low), test(expr.of, '<=', expr.high)]);
    case 'in':
      return any(expr.values.map((each) => test(expr.of, '=', each)));
    case 'among':
      return any(item.run(expr.query).map(([each]) => test(expr.of, '=', { kind: 'literal', value: each })));
    case 'like': {
      const method = { contains: 'includes', starts: 'startsWith', ends: 'endsWith' }[expr.how];
      return given(expr.of, (text) => text.toLowerCase()[method](expr.text.toLowerCase()));
    }
    case 'empty':
      return value(expr.of) === null;
    case 'yes':
      return given(expr.of, (flag) => flag === 'Y');
    case 'not':
      return expr.of.kind === 'not' ? value(expr.of.of) : not(value(expr.of));
    case 'and':
      return all(expr.parts.map(value));
    case 'or':
      return any(expr.parts.map(value));
    default:
      throw new Error(`A ${expr.kind} has no value here.`);
  }
}

/** One aggregate of rows that are each there once. */
function aggregateOf(expr, items: Item[]): Scalar {
  if (expr.kind === 'count') return items.length;
  if (expr.kind === 'correlation') {
    const pairs = items
      .map((item) => [valueOf(expr.left, item), valueOf(expr.right, item)] as number[])
      .filter((pair) => !pair.includes(null!));
    const centre = [0, 1].map((at) => mean(pairs, (pair) => pair[at])!);
    const moment = (a: number, b: number) =>
      sum(pairs, (pair) => (pair[a] - centre[a]) * (pair[b] - centre[b]));
    return arithmetic(moment(0, 1), '/', Math.sqrt(moment(0, 0) * moment(1, 1)));
  }
  const values = items.map((item) => valueOf(expr.of, item)).filter((value) => value !== null) as number[];
  if (expr.fn === 'distinct') return new Set(values).size;
  if (values.length === 0) return null;
  if (expr.kind === 'percentile' || expr.fn === 'median')
    return quantile(values, (expr.percent ?? 50) / 100)!;
  return { sum, avg: mean, min, max, deviation }[expr.fn](values) ?? null;
}

export interface Taking {
  /** The rows that an aggregate takes: those that meet `tests`. */
  rowsFor(aggregate: Expr, tests: Expr[]): Item[];
  /** Whether the group may be there for the rows of another table. */
  isShared?: boolean;
}

export function measureOf(expr: Expr, taking: Taking, tests: Expr[] = []): Scalar {
  const measure = (child: Expr, ...more: Expr[]) => measureOf(child, taking, [...tests, ...more]);
  if (expr.kind === 'literal') return expr.value;
  if (expr.kind === 'arithmetic') return arithmetic(measure(expr.left), expr.op, measure(expr.right));
  if (expr.kind === 'where') return measure(expr.of, expr.test);
  if (expr.kind === 'rate') return percent(measure(expr.of, expr.test), measure(expr.of));
  const isZero = expr.kind === 'aggregate' && expr.fn === 'sum' && (tests.length > 0 || taking.isShared);
  return aggregateOf(expr, taking.rowsFor(expr, tests)) ?? (isZero ? 0 : null);
}

export const meeting = <Each extends Item>(items: Each[], tests: readonly Expr[]) =>
  items.filter((item) => tests.every((test) => valueOf(test, item) === true));
