/** Lowers the values and conditions of a row. */
import type { Catalog } from '../../catalog/catalog.ts';
import { yesValues } from '../../catalog/contents.ts';
import { and, binary, call, compare, literal, or } from '../../sql/plan/build.ts';
import { fail } from '../../sql/plan/fault.ts';
import type { Comparison, Expr as Sql } from '../../sql/plan/schema.ts';
import { storedColumn } from '../fields.ts';
import type { Period } from '../periods.ts';
import type { Expr, Node } from '../query.ts';
import { is } from '../tree.ts';
import { divided, growth } from './arithmetic.ts';
import { lowerBins } from './bins.ts';
import type { Lowering } from './scope.ts';

/** Gives what only the rows at hand can: fields, figures, `has` and `overall`. Nothing for any other node. */
export type Resolve = (expr: Expr) => Sql | undefined;

const secondsIn = { minute: 60, hour: 3600, day: 86_400, week: 604_800, month: 2_629_800, year: 31_557_600 };

export function lowerValue(expr: Expr, resolve: Resolve, lowering: Lowering): Sql {
  const known = resolve(expr);
  if (known) return known;
  const lower = (child: Expr): Sql => lowerValue(child, resolve, lowering);
  const tested = (left: Expr, op: Comparison, right: Expr): Sql =>
    is(right, 'dates', 'relative')
      ? inPeriod(lower(left), op, right)
      : compare(lower(left), op, lower(right));
  switch (expr.kind) {
    case 'literal':
      return literal(expr.value, expr.whole ? 'integer' : undefined);
    case 'now':
      return { kind: 'relativeTime', unit: 'second', offset: 0 };
    case 'arithmetic':
      if (expr.op === '/') return divided(lower(expr.left), lower(expr.right));
      return binary(lower(expr.left), expr.op, lower(expr.right));
    case 'growth':
      return growth(lower(expr.left), lower(expr.right));
    case 'duration': {
      // Whole seconds, as fractions of a day put exactly 24 hours on either side of "within 24 hours".
      const seconds = binary(call('unixepoch', lower(expr.right)), '-', call('unixepoch', lower(expr.left)));
      return binary(seconds, '/', literal(secondsIn[expr.unit], 'real'));
    }
    case 'one':
      return { kind: 'subquery', query: lowering.inner(expr.query) };
    case 'period':
      return { kind: 'bucket', unit: expr.unit, operand: lower(expr.of) };
    case 'cycle':
      return call(expr.part, lower(expr.of));
    case 'bins':
      return lowerBins(expr, lower(expr.of), lowering.catalog);
    case 'compare':
      return tested(expr.left, expr.op, expr.right);
    case 'between':
      if ([expr.low, expr.high].some((end) => is(end, 'dates', 'relative')))
        return and(tested(expr.of, '>=', expr.low), tested(expr.of, '<=', expr.high));
      return { kind: 'between', operand: lower(expr.of), low: lower(expr.low), high: lower(expr.high) };
    case 'in':
      if (expr.values.some((value) => is(value, 'dates', 'relative')))
        return or(...expr.values.map((value) => tested(expr.of, '=', value)))!;
      return { kind: 'in', operand: lower(expr.of), values: expr.values.map(lower) };
    case 'among':
      return { kind: 'inQuery', operand: lower(expr.of), query: lowering.inner(expr.query) };
    case 'like':
      return like(lower(expr.of), expr);
    case 'empty':
      return isEmpty(lower(expr.of), expr.of, lowering.catalog);
    case 'yes': {
      const values = yesValues(storedColumn(lowering.catalog, expr.of as Node<'column'>))!.map((yes) =>
        literal(yes),
      );
      return values.length > 1
        ? { kind: 'in', operand: lower(expr.of), values }
        : compare(lower(expr.of), '=', values[0]!);
    }
    case 'not':
      return expr.of.kind === 'not' ? lower(expr.of.of) : not(lower(expr.of));
    case 'and':
      return and(...expr.parts.map(lower))!;
    case 'or':
      return or(...expr.parts.map(lower))!;
    default:
      return fail('shape', `A "${expr.kind}" cannot stand here.`);
  }
}

/** In the forms that people write, which the checks know. */
function not(test: Sql): Sql {
  if (test.kind === 'compare' && test.op === '=') return { ...test, op: '<>' };
  const canNegate = ['isNull', 'in', 'inQuery', 'between', 'like', 'exists'].includes(test.kind);
  return canNegate && !('negated' in test)
    ? ({ ...test, negated: true } as Sql)
    : { kind: 'not', operand: test };
}

export function holdsBlanks(of: Expr, catalog: Catalog): boolean {
  const frequent = of.kind === 'column' ? storedColumn(catalog, of).profile?.frequent : undefined;
  return frequent?.some(({ value }) => value === '') ?? false;
}

function isEmpty(operand: Sql, of: Expr, catalog: Catalog): Sql {
  const isBlank = holdsBlanks(of, catalog) ? compare(operand, '=', literal('')) : undefined;
  return or({ kind: 'isNull', operand }, isBlank);
}

function like(operand: Sql, { how, text }: Node<'like'>): Sql {
  const escaped = text.replace(/[\\%_]/g, '\\$&');
  const pattern = literal(`${how === 'starts' ? '' : '%'}${escaped}${how === 'ends' ? '' : '%'}`);
  return { kind: 'like', operand, pattern, ...(escaped !== text && { escape: '\\' }) };
}

/** A relative period stays relative, so that it can be asked again. */
export function boundOf(period: Period, end: 'start' | 'end'): Sql {
  if (period.kind === 'dates') return literal(period[end], period[end].length > 10 ? 'timestamp' : 'date');
  return { kind: 'relativeTime', unit: period.unit, offset: period[end], start: !period.moving };
}

export function inPeriod(date: Sql, op: Comparison, period: Period): Sql {
  const [start, end] = [boundOf(period, 'start'), boundOf(period, 'end')];
  if (op === '=') return and(compare(date, '>=', start), compare(date, '<', end));
  if (op === '<>') return or(compare(date, '<', start), compare(date, '>=', end));
  if (op === '>' || op === '<=') return compare(date, op === '>' ? '>=' : '<', end);
  return compare(date, op, start);
}
