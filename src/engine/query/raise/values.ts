/** Reads the values and conditions of a bound plan as Query nodes. */
import { conjuncts } from '../../sql/plan/build.ts';
import type { Expr as Sql } from '../../sql/plan/schema.ts';
import { compact, same } from '../../sql/plan/walk.ts';
import { storedColumn } from '../fields.ts';
import { negated, unique } from '../normal.ts';
import { comparisons, periodUnits, type Expr, type Node } from '../query.ts';
import { sortOf } from '../sorts.ts';
import { allOf, is, isAmong, literal } from '../tree.ts';
import { datesIn, raiseDateCall, withPeriods } from './dates.ts';
import { raiseAggregate, raiseArithmetic, raiseWindow } from './measures.ts';
import { constant, unsupported, type Reader } from './reader.ts';

export function raiseValue(sql: Sql, reader: Reader): Expr {
  const raise = (child: Sql): Expr => reader.raise(child);
  const denied = (test: Expr): Expr => ('negated' in sql && sql.negated ? negated(test) : test);
  /** Beside a date or its period, a text is the period that it names. */
  function sides(left: Sql, ...others: Sql[]): [Expr, ...Expr[]] {
    const of = raise(left);
    const isPeriod = is(of, 'period') && of.unit !== 'week' && left.kind !== 'column';
    const periods = others.map((other) => datesIn(String(constant(other))));
    if (
      (isPeriod || sortOf(reader.catalog, of) === 'date') &&
      periods.every((period) => period !== undefined)
    )
      return [isPeriod ? of.of : of, ...periods];
    const values = others.map(raise);
    if (isPeriod && values.every((value) => is(value, 'relative'))) return [of.of, ...values];
    return [
      of,
      ...values.map((value) =>
        is(of, 'cycle') && is(value, 'literal') ? literal(Number(value.value)) : value,
      ),
    ];
  }
  switch (sql.kind) {
    case 'literal':
      return sql.type === 'integer' && typeof sql.value === 'string'
        ? { ...literal(sql.value), whole: true }
        : literal(sql.value);
    case 'relativeTime':
      if (sql.unit === 'second' && sql.offset === 0) return { kind: 'now' };
      return compact({
        kind: 'relative',
        unit: sql.unit,
        start: sql.offset,
        end: sql.offset + 1,
        moving: !sql.start,
      });
    case 'aggregate':
      return raiseAggregate(sql, reader);
    case 'window':
      return raiseWindow(sql, reader);
    case 'binary':
      return raiseArithmetic(sql, reader);
    case 'case':
      return raiseBins(sql, reader);
    case 'bucket':
      return isAmong(periodUnits, sql.unit)
        ? { kind: 'period', unit: sql.unit, of: raise(sql.operand) }
        : unsupported('this period');
    case 'cast': {
      const of = raise(sql.operand);
      const isWhole = is(of, 'cycle') || (is(of, 'period') && of.unit === 'year');
      return sql.to === 'real' || (sql.to === 'integer' && isWhole) ? of : unsupported('a cast');
    }
    case 'call': {
      const isGuard = ['nullif', 'coalesce'].includes(sql.fn) && constant(sql.args[1]) === 0;
      const of = isGuard ? raise(sql.args[0]!) : (raiseDateCall(sql, reader) ?? unsupported(`${sql.fn}()`));
      // Only a sum over some of the groups is 0 where there are none.
      const isOfGroups =
        sql.fn === 'coalesce' && is(of, 'aggregate') && of.fn === 'sum' && is(of.of, 'figure');
      return isOfGroups ? { kind: 'where', of, test: negated({ kind: 'empty', of: of.of }) } : of;
    }
    case 'compare': {
      const [left, right] = sides(sql.left, sql.right);
      // SQL compares with the first moment of the period.
      const op =
        is(right, 'relative') && right.moving ? sql.op.replace(/^>$/, '>=').replace('<=', '<') : sql.op;
      return isAmong(comparisons, op) ? { kind: 'compare', op, left, right: right! } : unsupported('IS');
    }
    case 'between': {
      const [of, low, high] = sides(sql.operand, sql.low, sql.high);
      return denied({ kind: 'between', of, low: low!, high: high! });
    }
    case 'in': {
      const [of, ...values] = sides(sql.operand, ...sql.values);
      return denied({ kind: 'in', of, values });
    }
    case 'isNull':
      return denied({ kind: 'empty', of: raise(sql.operand) });
    case 'like':
      return denied(raiseLike(sql, reader));
    case 'not':
      return negated(raise(sql.operand));
    case 'and':
      return allOf(withPeriods(sql.operands.map(raise)))!;
    case 'or':
      return { kind: 'or', parts: sql.operands.map(raise) };
    default:
      return unsupported(`this ${sql.kind}`);
  }
}

function raiseLike({ operand, pattern, escape }: Extract<Sql, { kind: 'like' }>, reader: Reader): Expr {
  const given = String(constant(pattern) ?? unsupported('a computed pattern'));
  const [, opens, inner = '', closes] = /^(%?)(.*?)((?<!\\)%)?$/s.exec(given)!;
  const text = escape === '\\' ? inner.replace(/\\(.)/gs, '$1') : inner;
  const of = reader.raise(operand);
  const period = !opens && sortOf(reader.catalog, of) === 'date' && datesIn(text.replace(/-$/, ''));
  if (period || (!opens && !closes))
    return { kind: 'compare', op: '=', left: of, right: period || literal(text) };
  return { kind: 'like', of, how: opens && closes ? 'contains' : opens ? 'ends' : 'starts', text };
}

/** A CASE that gives a label to each of three or more ranges of one number. */
function raiseBins({ branches, otherwise }: Extract<Sql, { kind: 'case' }>, reader: Reader): Expr {
  const labels = [...branches.map(({ then }) => then), ...(otherwise ? [otherwise] : [])].map(constant);
  const tests = branches.flatMap(({ when }) => conjuncts(when)).filter(({ kind }) => kind !== 'isNull');
  const bounds = tests
    .map((test) => reader.raise(test))
    .flatMap((test): Omit<Node<'compare'>, 'kind'>[] => {
      if (!is(test, 'between')) return is(test, 'compare') ? [test] : unsupported('this CASE');
      return [
        { left: test.of, op: '>=', right: test.low },
        { left: test.of, op: '<=', right: test.high },
      ];
    });
  const of = bounds[0]?.left ?? unsupported('this CASE');
  const isWhole =
    is(of, 'count') || (is(of, 'column') && storedColumn(reader.catalog, of).type === 'integer');
  const all = bounds.map(({ left, op, right }) => {
    if (!same(left, of) || !is(right, 'literal') || typeof right.value !== 'number' || !/^[<>]=?$/.test(op))
      unsupported('this CASE');
    return right.value + Number(isWhole && (op === '<=' || op === '>'));
  });
  const edges = unique(all)
    .sort((a, b) => a - b)
    .slice(1 - labels.length);
  const isLabelled = !labels.includes(undefined) && new Set(labels).size === edges.length + 1;
  return isLabelled && edges.length > 1 ? { kind: 'bins', of, edges } : unsupported('this CASE');
}
