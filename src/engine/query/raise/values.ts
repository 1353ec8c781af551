/** Reads the expressions of a bound plan as Query nodes. */
import type { Catalog } from '../../catalog/catalog.ts';
import { parseMoment } from '../../sql/moments.ts';
import { fail } from '../../sql/plan/fault.ts';
import { percentageOf } from '../../sql/plan/percentage.ts';
import type { AggregateExpr, ColumnExpr, Plan, Expr as Sql } from '../../sql/plan/schema.ts';
import { same } from '../../sql/plan/walk.ts';
import { negated } from '../normal.ts';
import { movedBy } from '../periods.ts';
import { aggregates, comparisons, cycleParts, operators, periodUnits, type Expr, type Query } from '../query.ts';
import { sortOf } from '../sorts.ts';
import { allOf, is, isAmong, literal } from '../tree.ts';

export interface Reader {
  readonly catalog: Catalog;
  column(column: ColumnExpr): Expr;
  /** What `count(*)` counts. */
  counted(): Expr | undefined;
  inner(plan: Plan): Query;
}

const formats: Readonly<Record<string, string>> = { '%Y': 'year', '%Y-%m': 'month', '%Y-%m-%d': 'day' };

export function unsupported(what: string): never {
  return fail('unsupported', `A Query cannot say ${what}.`);
}

export function raiseValue(sql: Sql, reader: Reader): Expr {
  const raise = (child: Sql): Expr => raiseValue(child, reader);
  const denied = (test: Expr): Expr => ('negated' in sql && sql.negated ? negated(test) : test);
  /** Beside a date, a text is the day or the second that it names. */
  function beside(of: Expr, other: Sql): Expr {
    const moment = other.kind === 'literal' && sortOf(reader.catalog, of) === 'date' && parseMoment(String(other.value));
    if (!moment) return raise(other);
    const day = moment.slice(0, 10);
    if (String(other.value).length === day.length) return { kind: 'dates', start: day, end: movedBy(day, 'day', 1) };
    const start = moment.slice(0, 19).replace(' ', 'T');
    return { kind: 'dates', start, end: new Date(Date.parse(`${start}Z`) + 1000).toISOString().slice(0, 19) };
  }
  switch (sql.kind) {
    case 'column':
      return reader.column(sql);
    case 'literal':
      return sql.type === 'integer' && typeof sql.value === 'string' ? { ...literal(sql.value), whole: true } : literal(sql.value);
    case 'relativeTime':
      return { kind: 'relative', unit: sql.unit, start: sql.offset, end: sql.offset + 1, ...(!sql.start && { moving: true }) };
    case 'aggregate':
      return raiseAggregate(sql, reader);
    case 'binary':
      return raiseArithmetic(sql, reader);
    case 'bucket':
      return isAmong(periodUnits, sql.unit) ? { kind: 'period', unit: sql.unit, of: raise(sql.operand) } : unsupported('this period');
    case 'cast':
      return sql.to === 'real' ? raise(sql.operand) : unsupported('a cast');
    case 'call': {
      const [first, second] = sql.args;
      const unit = sql.fn === 'strftime' && first?.kind === 'literal' && formats[String(first.value)];
      if (isAmong(periodUnits, unit)) return { kind: 'period', unit, of: raise(second!) };
      if (isAmong(cycleParts, sql.fn)) return { kind: 'cycle', part: sql.fn, of: raise(first!) };
      const isGuard = ['nullif', 'coalesce'].includes(sql.fn) && second?.kind === 'literal' && second.value === 0;
      return isGuard || sql.fn === 'julianday' ? raise(first!) : unsupported(`${sql.fn}()`);
    }
    case 'compare': {
      const left = raise(sql.left);
      if (!isAmong(comparisons, sql.op)) return unsupported('IS');
      return { kind: 'compare', op: sql.op, left, right: beside(left, sql.right) };
    }
    case 'between': {
      const of = raise(sql.operand);
      return denied({ kind: 'between', of, low: beside(of, sql.low), high: beside(of, sql.high) });
    }
    case 'in':
      return denied({ kind: 'in', of: raise(sql.operand), values: sql.values.map(raise) });
    case 'inQuery':
      return denied({ kind: 'among', of: raise(sql.operand), query: reader.inner(sql.query) });
    case 'subquery':
      return { kind: 'one', query: reader.inner(sql.query) };
    case 'isNull':
      return denied({ kind: 'empty', of: raise(sql.operand) });
    case 'like': {
      const pattern = sql.pattern.kind === 'literal' ? String(sql.pattern.value) : unsupported('a computed pattern');
      const [, opens, text = '', closes] = /^(%?)(.*?)(%?)$/s.exec(pattern)!;
      const of = raise(sql.operand);
      if (!opens && !closes) return denied({ kind: 'compare', op: '=', left: of, right: literal(text) });
      return denied({ kind: 'like', of, how: opens && closes ? 'contains' : opens ? 'ends' : 'starts', text });
    }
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

function raiseAggregate({ fn, args: [arg], distinct, filter }: AggregateExpr, reader: Reader): Expr {
  const of = arg && raiseValue(arg, reader);
  const name = fn === 'count' && distinct ? 'distinct' : fn === 'stddev' ? 'deviation' : fn;
  const tests = filter ? [raiseValue(filter, reader)] : [];
  let measure: Expr;
  if (of && isAmong(aggregates, name) && (!distinct || ['distinct', 'min', 'max'].includes(name))) {
    measure = { kind: 'aggregate', fn: name, of };
  } else if (name === 'count') {
    const counted = reader.counted();
    measure = { kind: 'count', ...(counted && { of: counted }) };
    if (of && of.kind !== 'literal') tests.push(negated({ kind: 'empty', of }));
  } else {
    unsupported(`${fn}()`);
  }
  return tests.length > 0 ? { kind: 'where', of: measure, test: allOf(tests)! } : measure;
}

function raiseArithmetic(sql: Extract<Sql, { kind: 'binary' }>, reader: Reader): Expr {
  const [part, whole] = percentageOf(sql) ?? [];
  if (part && whole) {
    const of = raiseValue(part, reader);
    const isOfAll = whole.kind === 'window' && whole.fn === 'sum' && !whole.partitionBy?.length && same(whole.args, [part]);
    if (isOfAll) return { kind: 'share', of, within: [] };
    if (of.kind === 'where' && same(of.of, raiseValue(whole, reader))) return { ...of, kind: 'rate' };
  }
  const [left, right] = [raiseValue(sql.left, reader), raiseValue(sql.right, reader)];
  if (sql.op === '*' && same(left, literal(1))) return right;
  return isAmong(operators, sql.op) ? { kind: 'arithmetic', op: sql.op, left, right } : unsupported(sql.op);
}

/** "From this moment and before that one" is one period. */
export function withPeriods(tests: readonly Expr[]): Expr[] {
  const joined: Expr[] = [];
  for (const test of tests) {
    const from = joined.at(-1);
    const isPair = is(from, 'compare') && is(test, 'compare') && from.op === '>=' && test.op === '<' && same(from.left, test.left);
    const [start, end] = isPair ? [from.right, test.right] : [];
    const isAlike = is(start, 'relative') && is(end, 'relative') && start.unit === end.unit && start.moving === end.moving;
    const right = isAlike ? { ...start, end: end.start } : is(start, 'dates') && is(end, 'dates') && { ...start, end: end.start };
    if (isPair && right) joined.splice(-1, 1, { ...from, op: '=', right });
    else joined.push(test);
  }
  return joined;
}
