/** Reads aggregates, windows, and the arithmetic that makes rates, shares and growth of them. */
import { percentageOf } from '../../sql/plan/percentage.ts';
import type { AggregateExpr, Expr as Sql, WindowExpr } from '../../sql/plan/schema.ts';
import { compact, same } from '../../sql/plan/walk.ts';
import { negated } from '../normal.ts';
import { periodsIn } from '../periods.ts';
import { aggregates, operators, type Expr, type Node } from '../query.ts';
import { addsUp, isMeasure, sortOf } from '../sorts.ts';
import { timeAxis } from '../time-axis.ts';
import { allOf, figure, is, isAmong, keeping, literal } from '../tree.ts';
import { constant, ordersOf, unsupported, type Reader } from './reader.ts';

const names: Readonly<Record<string, string>> = { stddev: 'deviation', total: 'sum' };

export function narrowed(of: Expr, tests: readonly Expr[]): Expr {
  return tests.length > 0 ? { kind: 'where', of, test: allOf(tests)! } : of;
}

export function raiseAggregate(sql: Omit<AggregateExpr, 'kind'>, reader: Reader): Expr {
  const {
    fn,
    args: [arg, fraction],
    distinct,
    filter,
  } = sql;
  const name = fn === 'count' && distinct ? 'distinct' : (names[fn] ?? fn);
  const tests = filter ? [reader.raise(filter)] : [];
  const [branch, ...more] = arg?.kind === 'case' ? arg.branches : [];
  const otherwise = arg?.kind === 'case' && arg.otherwise ? constant(arg.otherwise) : null;
  const isPicked = branch && more.length === 0 && (otherwise === null || (otherwise === 0 && name === 'sum'));
  const isTruth = branch && more.length === 0 && otherwise === 0 && constant(branch.then) === 1;
  if (isPicked) tests.push(reader.raise(branch.when));
  const of = arg && reader.raise(isPicked ? branch.then : isTruth ? branch.when : arg);
  const count = (...own: Expr[]): Expr => narrowed(reader.count(), [...tests, ...own]);
  if (!of || (is(of, 'literal') && (name === 'count' || (name === 'sum' && of.value === 1)))) return count();
  if (name === 'count') return count(negated({ kind: 'empty', of }));
  if (sortOf(reader.catalog, of) === 'test' && (name === 'sum' || name === 'avg'))
    return name === 'sum' ? count(of) : { kind: 'arithmetic', op: '/', left: count(of), right: count() };
  if (name === 'quantile_cont')
    return narrowed(
      { kind: 'percentile', of, percent: Number((Number(constant(fraction)) * 100).toFixed(9)) },
      tests,
    );
  if (!isAmong(aggregates, name) || (distinct && !['distinct', 'min', 'max'].includes(name)))
    unsupported(`${fn}()`);
  return narrowed({ kind: 'aggregate', fn: name, of }, tests);
}

export function raiseWindow(sql: WindowExpr, reader: Reader): Expr {
  const { fn, args, frame } = sql;
  const { groups } = reader;
  const within = (sql.partitionBy ?? []).map((each) => reader.raise(each));
  const order = (sql.orderBy ?? []).map(({ expr, descending }) =>
    compact({ of: reader.raise(expr), down: descending }),
  );
  const [first] = order;
  if (!first && !frame) {
    const of = raiseAggregate(
      sql,
      groups
        ? { ...reader, raise: (each: Sql) => reader.raise(each), count: () => ({ kind: 'count' }) }
        : reader,
    );
    return { kind: 'overall', of: narrowed(of, groups ? [] : reader.tests), within };
  }
  if (first && (fn === 'rank' || fn === 'row_number')) {
    const rank: Expr = { kind: 'rank', ...first, within };
    ordersOf.set(rank, order);
    return rank;
  }
  if (!groups || !first || !args[0] || sql.filter) unsupported('this window');
  const of = reader.raise(args[0]);
  const axis = timeAxis(reader.catalog, groups);
  const others = groups.filter((group) => group !== axis?.group);
  const isAlong =
    axis &&
    same(order.at(-1), { of: axis.group }) &&
    others.every((group) => [...within, first.of].some((each) => same(each, group)));
  const isRunning = fn === 'sum' && (!frame || (frame.start === null && frame.end === 0));
  if (isRunning && (isAlong || (!axis && within.length === 0 && same(first, { of, down: true }))))
    return { kind: 'running', of };
  if (isAlong && (fn === 'sum' || fn === 'avg') && frame?.start && frame.end === 0)
    return { kind: 'rolling', fn, of, periods: 1 - frame.start };
  const steps = constant(args[1]) ?? 1;
  if (
    !isAlong ||
    fn !== 'lag' ||
    args[2] ||
    (steps !== 1 && steps !== (axis.unit && periodsIn('year', axis.unit)))
  )
    unsupported('this window');
  return { kind: 'change', of, as: 'previous', ...(steps !== 1 && { lag: 'year' }) };
}

function asPercentage(part: Expr, whole: Expr, { catalog, tests, groups }: Reader): Expr | undefined {
  if (is(part, 'where') && same(part.of, whole)) return { ...part, kind: 'rate' };
  if (is(part, 'change') && same(whole, { ...part, as: 'previous' })) return { ...part, as: 'percent' };
  if (is(whole, 'overall') && same(whole.of, { kind: 'aggregate', fn: 'sum', of: part }) && groups)
    return { kind: 'share', of: part, within: whole.within };
  const total = [
    ...keeping(tests),
    { kind: 'summarise', measures: [part], by: [] },
    { kind: 'show', values: [figure(1)] },
  ];
  const isTotal = is(whole, 'one') && whole.query.kind === 'pipeline' && same(whole.query.stages, total);
  if (isTotal && addsUp(part) && groups?.length) return { kind: 'share', of: part, within: [] };
  const ratio: Expr = { kind: 'arithmetic', op: '/', left: part, right: whole };
  return isMeasure(catalog, whole)
    ? undefined
    : { kind: 'arithmetic', op: '*', left: ratio, right: literal(100) };
}

/** The days, or the seconds, from one date to another. */
function asDuration(sql: Sql, fn: string, unit: Node<'duration'>['unit'], reader: Reader): Expr | undefined {
  const dates = (sql.kind === 'binary' && sql.op === '-' ? [sql.right, sql.left] : []).flatMap((side) =>
    side.kind === 'call' && side.fn === fn && side.args.length === 1 ? reader.raise(side.args[0]!) : [],
  );
  return dates.length === 2 ? { kind: 'duration', unit, left: dates[0]!, right: dates[1]! } : undefined;
}

/** `x / 50 * 50` of whole numbers, also with `floor` or a cast. */
function asBins({ op, left, right }: Extract<Sql, { kind: 'binary' }>, reader: Reader): Expr | undefined {
  const steps =
    left.kind === 'cast' ? left.operand : left.kind === 'call' && left.fn === 'floor' ? left.args[0]! : left;
  const width = constant(right);
  const isStepped =
    op === '*' && steps.kind === 'binary' && steps.op === '/' && constant(steps.right) === width;
  return isStepped && typeof width === 'number'
    ? { kind: 'bins', of: reader.raise(steps.left), edges: [width] }
    : undefined;
}

export function raiseArithmetic(sql: Extract<Sql, { kind: 'binary' }>, reader: Reader): Expr {
  const { op } = sql;
  const [part, whole] = percentageOf(sql) ?? [];
  const known =
    (part && whole && asPercentage(reader.raise(part), reader.raise(whole), reader)) ??
    asDuration(sql, 'julianday', 'day', reader) ??
    (op === '/' && constant(sql.right) === 86_400
      ? asDuration(sql.left, 'unixepoch', 'day', reader)
      : asBins(sql, reader));
  if (known) return known;
  const [left, right] = [reader.raise(sql.left), reader.raise(sql.right)];
  const factor = (value: number): Expr | undefined =>
    op !== '*'
      ? undefined
      : same(left, literal(value))
        ? right
        : same(right, literal(value))
          ? left
          : undefined;
  const ratio = factor(100);
  if (op === '-' && is(right, 'change') && right.as === 'previous' && same(right.of, left))
    return { ...right, as: 'amount' };
  return (
    factor(1) ??
    (is(ratio, 'arithmetic') && ratio.op === '/'
      ? asPercentage(ratio.left, ratio.right, reader)
      : undefined) ??
    (isAmong(operators, op) ? { kind: 'arithmetic', op, left, right } : unsupported(op))
  );
}
