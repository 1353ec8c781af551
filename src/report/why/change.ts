/** One figure at two times: what "Why did it change?" is asked of, and where a Query holds one. */
import type { Catalog } from '../../engine/catalog/catalog.ts';
import type { Context } from '../../engine/context.ts';
import { spokenPeriod } from '../../engine/query/describe/period-words.ts';
import { membership, normalise, unique } from '../../engine/query/normal.ts';
import { datesNamed, periodAround, periodBefore, type Period } from '../../engine/query/periods.ts';
import type { Expr, PeriodUnit, Pipeline, Query, StageOf } from '../../engine/query/query.ts';
import { sortOf } from '../../engine/query/sorts.ts';
import { isOnAxis, testBefore, timeAxis } from '../../engine/query/time-axis.ts';
import { allOf, conjuncts, figure, is, keeping, literal, stagesOf } from '../../engine/query/tree.ts';
import { fail, orFailure } from '../../engine/sql/plan/fault.ts';
import { same } from '../../engine/sql/plan/walk.ts';
import { boundedBy, clockOf, datesOf, latestPeriod, rowTests, within } from '../clock.ts';
import { wordsOf } from '../scope.ts';
import { partsOf } from './parts.ts';

export interface Change {
  readonly table: string;
  /** The conditions that hold on both sides. */
  readonly kept: readonly Expr[];
  readonly measure: Expr;
  readonly before: Expr;
  readonly after: Expr;
}

/** A figure of a result, and in which row. */
export interface Point {
  readonly figure: number;
  /** For each group but the time, the condition that picks this row. */
  readonly picks: readonly Expr[];
  /** The row's period as the result names it, where the result has a time axis. */
  readonly period?: string;
  /** Those of all its rows. */
  readonly periods?: ReadonlySet<string>;
}

/** The change as an ordinary Query: before, after and their difference. */
export function comparison(change: Change, by: readonly Expr[], catalog: Catalog): Pipeline {
  const { table, kept, measure, before, after } = change;
  const stages = [
    ...keeping(by.length > 0 ? [...kept, { kind: 'or', parts: [before, after] }] : kept),
    {
      kind: 'summarise',
      measures: [before, after].map((test): Expr => ({ kind: 'where', of: measure, test })),
      by,
    },
    { kind: 'derive', of: { kind: 'arithmetic', op: '-', left: figure(2), right: figure(1) } },
  ] as const;
  return normalise({ kind: 'pipeline', table, stages }, catalog) as Pipeline;
}

/** "March 2024" for a period, also for “last month”, and otherwise the condition in words. */
export function sideWords(test: Expr, table: string, { dataset: { catalog }, now }: Context): string {
  if (!is(test, 'compare') || test.op !== '=') return wordsOf(test, table, catalog);
  if (is(test.right, 'dates', 'relative')) return spokenPeriod(datesOf(test.right, now));
  return is(test.right, 'literal') && !is(test.left, 'cycle')
    ? String(test.right.value)
    : wordsOf(test, table, catalog);
}

/** Its one summary, where only conditions come before that. */
export function plainSummary(query: Query): StageOf<'summarise'> | undefined {
  if (query.kind !== 'pipeline' || stagesOf(query, 'summarise').length !== 1) return undefined;
  const first = query.stages.find(({ kind }) => kind !== 'keep');
  return first?.kind === 'summarise' && first.measures.length > 0 ? first : undefined;
}

/** Where a condition on time starts. */
function startOf(test: Expr, { now, dataset }: Context): string | undefined {
  const [first] = conjuncts(test);
  if (!is(first, 'compare') || !(boundedBy(first, dataset.catalog) ?? is(first.left, 'cycle')))
    return undefined;
  if (is(first.right, 'dates', 'relative')) return datesOf(first.right, now).start;
  return is(first.right, 'literal') ? String(first.right.value).padStart(4, '0') : undefined;
}

/** Two measures that differ only in their dates. */
function pairIn(
  measures: readonly Expr[],
  context: Context,
): Pick<Change, 'measure' | 'before' | 'after'> | undefined {
  const sides = measures.flatMap((each) =>
    is(each, 'arithmetic') && each.op === '-' ? [each.left, each.right] : each,
  );
  const [a, b, third] = unique(sides.filter((each) => is(each, 'where')));
  if (!a || !b || third || !same(a.of, b.of)) return undefined;
  const shared = conjuncts(a.test).filter((test) => conjuncts(b.test).some((other) => same(other, test)));
  const [x, y] = [a, b].map(({ test }) =>
    allOf(conjuncts(test).filter((part) => !shared.some((each) => same(each, part)))),
  );
  const [from, to] = [x, y].map((test) => test && startOf(test, context));
  if (!x || !y || !from || !to) return undefined;
  const measure: Expr = shared.length > 0 ? { kind: 'where', of: a.of, test: allOf(shared)! } : a.of;
  return from <= to ? { measure, before: x, after: y } : { measure, before: y, after: x };
}

/** The measure that a figure is, or is worked out from, and how far back it looks. */
function sourceOf(pipeline: Pipeline, n: number): { measure?: Expr; lag?: PeriodUnit } {
  const { measures } = plainSummary(pipeline)!;
  const derived = stagesOf(pipeline, 'derive').map(({ of }) => of);
  const own = derived[n - measures.length - 1];
  const look = own ?? derived.find((each) => is(each, 'change') && same(each.of, figure(n)));
  const lag = is(look, 'change') ? look.lag : undefined;
  if (!own) return { measure: measures[n - 1], lag };
  return is(own, 'change') && is(own.of, 'figure') ? { measure: measures[own.of.n - 1], lag } : {};
}

/** Without the conditions that both sides meet anyway, such as the year of two of its months. */
function simplified(change: Change, { now }: Context): Change {
  const isImplied = (test: Expr): boolean =>
    [change.before, change.after].every((side) => {
      const [outer, inner] = [membership(test), membership(side)];
      const [own, other] = inner?.values ?? [];
      const holds = (value: Expr): boolean => {
        if (!is(value, 'dates', 'relative') || !is(own, 'dates', 'relative')) return same(value, own);
        const [whole, part] = [datesOf(value, now), datesOf(own, now)];
        return !('moving' in value) && whole.start <= part.start && part.end <= whole.end;
      };
      return outer && !other && same(outer.of, inner?.of) && outer.values.some(holds);
    });
  return { ...change, kept: change.kept.filter((test) => !isImplied(test)) };
}

/** Nothing where the figure is not of one period, or of two. */
export function changeAt(query: Query, point: Point, context: Context): Change | undefined {
  const { catalog } = context.dataset;
  const summary = plainSummary(query);
  if (!summary || query.kind !== 'pipeline') return undefined;
  const [{ table }, tests] = [query, [...rowTests(query), ...point.picks]];
  const axis = timeAxis(catalog, summary.by);
  const pair = !axis && pairIn(summary.measures, context);
  if (pair) return simplified({ table, kept: tests, ...pair }, context);
  const { measure, lag } = sourceOf(query, point.figure);
  if (!measure) return undefined;

  if (!axis) {
    const after = tests.findLast((test) => boundedBy(test, catalog) && testBefore(catalog, test, lag));
    const before = after && testBefore(catalog, after, lag);
    return before && { table, kept: tests.filter((test) => test !== after), measure, before, after };
  }
  const { group, unit } = axis;
  if (!unit || point.period === undefined || (!is(group, 'period') && unit !== 'year')) return undefined;
  const dates = periodAround(datesNamed(point.period).start, unit);
  const earlier = periodBefore(dates, lag ?? unit);
  const sideOf = (period: Period): Expr =>
    is(group, 'period')
      ? { kind: 'compare', op: '=', left: group.of, right: period }
      : {
          kind: 'compare',
          op: '=',
          left: group,
          right: literal(parseInt(datesOf(period, context.now).start)),
        };
  // The first point of "this year by month" is compared with a month that the result leaves out.
  const starts = [...(point.periods ?? [])].map((name) => datesNamed(name).start);
  const isInside = starts.includes(datesOf(earlier, context.now).start);
  const kept = isInside ? tests : tests.filter((test) => !isOnAxis(test, axis));
  return simplified({ table, kept, measure, before: sideOf(earlier), after: sideOf(dates) }, context);
}

/** Whether a Query shows a change, along its periods or between two, that can be split. */
export function holdsChange(query: Query, context: Context): boolean {
  const { catalog } = context.dataset;
  const summary = plainSummary(query);
  if (!summary) return false;
  const axis = timeAxis(catalog, summary.by);
  const own = orFailure(() => changeAt(query, { figure: 1, picks: [] }, context));
  // Cohorts have two dates, and no one period before.
  const dates = unique(summary.by.flatMap((group) => (is(group, 'period') ? [group.of] : [])));
  const hasPeriods = is(axis?.group, 'period')
    ? dates.length === 1 && is(dates[0], 'column')
    : axis?.unit === 'year';
  const measure = hasPeriods ? summary.measures[0] : own && 'measure' in own ? own.measure : undefined;
  return measure !== undefined && partsOf(measure, catalog) !== undefined;
}

/**
 * The change in a Query's first measure: between `periods`, or into the one that is given, or else the change that it
 * holds itself, or else into the last whole period of the data. Throws a `PlanFault` where there is none.
 */
export async function changeIn(query: Query, periods: readonly Period[], context: Context): Promise<Change> {
  const { catalog } = context.dataset;
  const summary = plainSummary(query);
  if (!summary || query.kind !== 'pipeline')
    fail('shape', 'Only a total, a count, an average or a rate has a change to split.');
  const axis = timeAxis(catalog, summary.by);
  const own = axis ? undefined : changeAt(query, { figure: 1, picks: [] }, context);
  if (own && periods.length === 0) return own;

  const clock =
    (own && boundedBy(own.after, catalog)) ??
    clockOf(query, catalog) ??
    fail('shape', 'These rows have no date, so there is no change to split.');
  const [onClock, others] = [true, false].map((wanted) =>
    rowTests(query).filter((test) => same(boundedBy(test, catalog), clock) === wanted),
  );
  const between = (...sides: Period[]): Change => {
    const [before, after] = sides.map(
      (side) =>
        within(clock, side, context) ?? fail('shape', 'These rows have only years, so ask about a year.'),
    );
    return {
      table: query.table,
      kept: others!,
      measure: own?.measure ?? summary.measures[0]!,
      before: before!,
      after: after!,
    };
  };
  const [first, second] = periods.toSorted((a, b) =>
    datesOf(a, context.now).start.localeCompare(datesOf(b, context.now).start),
  );
  if (first) return second ? between(first, second) : between(periodBefore(first), first);

  const unit = axis?.unit ?? (sortOf(catalog, clock) === 'date' ? 'month' : 'year');
  const latest = (await latestPeriod(clock, unit, context, onClock)) ?? fail('shape', 'No row has a date.');
  return between(periodBefore(latest.whole, unit), latest.whole);
}
