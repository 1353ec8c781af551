/** Lowers each calculation over a summary to a window. */
import { holdsYears } from '../../catalog/contents.ts';
import { binary, call, compare, literal } from '../../sql/plan/build.ts';
import { fail } from '../../sql/plan/fault.ts';
import type { Expr as Sql, WindowExpr } from '../../sql/plan/schema.ts';
import { compact, same } from '../../sql/plan/walk.ts';
import { storedColumn } from '../fields.ts';
import { unique } from '../normal.ts';
import { periodsIn } from '../periods.ts';
import type { Expr, Node } from '../query.ts';
import { sortOf } from '../sorts.ts';
import { timeAxis, type Axis } from '../time-axis.ts';
import { divided, growth, orZero, percentage, when } from './arithmetic.ts';
import type { Level } from './level.ts';

export interface Series {
  readonly level: Level;
  readonly groups: readonly Expr[];
  /** Whether a figure is 0 in a period with no rows. */
  isZeroOfNone(figure: Expr): boolean;
}

/** A Monday, from which days and weeks are counted. */
const origin = literal('1900-01-01', 'date');

/** Numbers the periods of a date, one after another. */
export function periodPosition({ unit }: Node<'period'>, date: Sql): Sql {
  if (unit === 'year') return call('year', date);
  if (unit === 'week' || unit === 'day') return call('date_diff', literal(unit), origin, date);
  return binary(binary(call('year', date), '*', literal(unit === 'month' ? 12 : 4)), '+', call(unit, date));
}

function window(fn: string, args: Sql[], over: Partial<WindowExpr> = {}): Sql {
  return { kind: 'window', fn, args, ...compact(over) };
}

export function lowerCalculation(calc: Expr, series: Series): Sql {
  const { level } = series;
  switch (calc.kind) {
    case 'share':
      return percentage(
        level.value(calc.of),
        window('sum', [level.value(calc.of)], { partitionBy: level.keys(calc.within) }),
      );
    case 'rank':
      return rank(level, [calc], calc.within);
    case 'running':
      return running(calc, series);
    case 'rolling':
      return rolling(calc, series);
    case 'change': {
      const before = level.find(`before ${JSON.stringify(calc.of)} ${calc.lag}`) ?? previous(calc, series);
      if (calc.as === 'previous') return before;
      return calc.as === 'amount'
        ? binary(level.value(calc.of), '-', before)
        : growth(level.value(calc.of), before);
    }
    default:
      return level.value(calc);
  }
}

export function rank(level: Level, order: Level['order'], within: readonly Expr[]): Sql {
  return window('rank', [], { partitionBy: level.keys(within), orderBy: level.orderings(order, true) });
}

function running({ of }: Node<'running'>, { level, groups }: Series): Sql {
  const axis = timeAxis(level.lowering.catalog, groups)?.group;
  const others = axis ? groups.filter((group) => group !== axis) : [];
  // With no periods, the largest come first.
  const order = axis ? [{ of: axis }] : level.order.length > 0 ? level.order : [{ of, down: true }];
  if (!axis) level.order = unique([...order, ...groups.map((group) => ({ of: group }))]);
  return window('sum', [level.value(of)], {
    partitionBy: level.keys(others),
    orderBy: axis ? level.orderings(order, false) : level.orderings(),
    frame: { unit: 'rows', start: null, end: 0 },
  });
}

/** The groups that are longer periods around those of the axis, and so start no series of their own. */
function around({ level, groups }: Series, { group: axis, unit }: Axis): Expr[] {
  const isAround = (group: Expr): boolean =>
    axis.kind === 'period'
      ? group.kind === 'period' && same(group.of, axis.of) && unit !== 'week'
      : group.kind === 'column' && timeAxis(level.lowering.catalog, [group])?.unit === 'year';
  return unit ? groups.filter((group) => group !== axis && isAround(group)) : [];
}

/** Numbered periods are their own positions, and any other values are counted off in order. */
export function axisPosition(series: Series, axis: Axis): Sql {
  const { level } = series;
  const { catalog } = level.lowering;
  const { group, unit } = axis;
  if (sortOf(catalog, group) === 'text') fail('shape', 'These periods are words, which have no order.');
  const column = group.kind === 'column' ? storedColumn(catalog, group) : undefined;
  const [year] = around(series, axis);
  const perYear = unit === 'month' || unit === 'quarter' ? periodsIn('year', unit) : undefined;
  const isNumbered = !column || holdsYears(column) || (unit && Number(column.profile?.max ?? 0) <= 366);
  const whole = (of: Expr): Sql => ({ kind: 'cast', operand: level.value(of), to: 'integer' });
  if (isNumbered && !year) return whole(group);
  if (isNumbered && perYear) return binary(binary(whole(year!), '*', literal(perYear)), '+', whole(group));
  const orderBy = (year ? [year, group] : [group]).map((of) => ({ expr: level.value(of) }));
  return window('dense_rank', [], { orderBy });
}

/** The number of each row's period, and the other groups, each of which has its own series. */
function along(series: Series): Axis & { position: Sql; partitionBy: Sql[] } {
  const { level, groups } = series;
  const axis =
    timeAxis(level.lowering.catalog, groups) ??
    fail('shape', 'This needs periods: group by a date, or keep one period.');
  const periods = [axis.group, ...around(series, axis)];
  const partitionBy = level.keys(groups.filter((group) => !periods.includes(group)));
  return { ...axis, position: level.find({ position: axis.group })!, partitionBy };
}

function previous({ of, lag }: Node<'change'>, series: Series): Sql {
  const { unit, position, partitionBy } = along(series);
  const steps = lag ? unit && periodsIn(lag, unit) : 1;
  if (!steps) fail('shape', `These groups cannot be compared with a ${lag} before.`);
  // Among the rows that are whole lags apart, the one before is the wanted one, unless that period has no rows.
  const apart = steps > 1 ? [binary(position, '%', literal(steps))] : [];
  const over = { partitionBy: [...partitionBy, ...apart], orderBy: [{ expr: position }] };
  const wanted = binary(position, '-', literal(steps));
  const isCovered = compare(wanted, '>=', window('min', [position]));
  return when(
    compare(window('lag', [position], over), '=', wanted),
    window('lag', [series.level.value(of)], over),
    series.isZeroOfNone(of) ? when(isCovered, literal(0)) : undefined,
  );
}

function rolling({ fn, of, periods }: Node<'rolling'>, series: Series): Sql {
  const { position, partitionBy } = along(series);
  const over: Partial<WindowExpr> = {
    partitionBy,
    orderBy: [{ expr: position }],
    frame: { unit: 'range', start: 1 - periods, end: 0 },
  };
  const value = series.level.value(of);
  if (fn === 'sum' || !series.isZeroOfNone(of)) return window(fn, [value], over);
  const covered = binary(binary(position, '-', window('min', [position])), '+', literal(1));
  return divided(orZero(window('sum', [value], over)), call('least', covered, literal(periods)));
}
