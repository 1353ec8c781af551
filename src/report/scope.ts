/** Puts a board's period and filters on a tile's Query where they fit, and says why where they do not. */
import type { Catalog } from '../engine/catalog/catalog.ts';
import type { Context } from '../engine/context.ts';
import { phrasesAt } from '../engine/query/describe/describe.ts';
import { lower } from '../engine/query/lower/lower.ts';
import { normalise } from '../engine/query/normal.ts';
import { movedBy, periodAround, type Period } from '../engine/query/periods.ts';
import type { Expr, Pipeline, Query } from '../engine/query/query.ts';
import { collect, figure, is, keeping, ownFields, pipelinesOf, stagesOf } from '../engine/query/tree.ts';
import { orFailure } from '../engine/sql/plan/fault.ts';
import { same } from '../engine/sql/plan/walk.ts';
import { nounFor } from '../engine/text/wording.ts';
import type { Filter } from './board.ts';
import { boundedBy, clockOf, datesOf, isClock, rowTests, within } from './clock.ts';
import { measuredTables, partitions, tablesAbove } from './reach.ts';

export interface Scope {
  readonly period?: Period;
  /** The date that most of the board goes by. A tile that goes by another says so. */
  readonly clock?: Expr;
  readonly filters: readonly Filter[];
}

export interface Scoped {
  readonly query: Query;
  /** A sentence for the period, and for each filter, that does not apply. */
  readonly unfit: readonly string[];
  readonly notes: readonly string[];
  readonly hasPeriod: boolean;
}

export const wordsOf = (expr: Expr, table: string, catalog: Catalog): string =>
  phrasesAt(catalog, { kind: 'pipeline', table, stages: [] }, 0).text(expr);

/** Also of a filter whose column is gone. */
export function filterWords({ table, test }: Filter, catalog: Catalog): string {
  const said = orFailure(() => wordsOf(test, table, catalog));
  const names = ownFields(test).map((field) => ('column' in field ? field.column : field.table));
  return typeof said === 'string' ? said : names.join(', ');
}

export function faultIn(query: Query, catalog: Catalog): string | undefined {
  const lowered = orFailure(() => lower(query, catalog));
  return 'errors' in lowered ? lowered.errors[0]?.message : undefined;
}

export function withRowTests(pipeline: Pipeline, tests: readonly Expr[]): Pipeline {
  const rest = pipeline.stages.findIndex(({ kind }) => kind !== 'keep');
  return { ...pipeline, stages: [...keeping(tests), ...(rest < 0 ? [] : pipeline.stages.slice(rest))] };
}

/** The conditions, on its rows or inside its measures, that hold it to some dates already. */
export function ownPeriods(pipeline: Pipeline, catalog: Catalog): Expr[] {
  const inner = collect(pipeline, 'where', 'rate', 'has').flatMap(({ test }) => test ?? []);
  return [...rowTests(pipeline), ...inner].filter(
    (test) => collect(test, 'figure').length === 0 && boundedBy(test, catalog),
  );
}

/** The figures of its first summary that are first or last dates. */
function endsIn(pipeline: Pipeline, catalog: Catalog): Expr[] {
  return (stagesOf(pipeline, 'summarise')[0]?.measures ?? []).flatMap((measure, at) =>
    is(measure, 'aggregate') && ['min', 'max'].includes(measure.fn) && isClock(measure, catalog)
      ? [figure(at + 1)]
      : [],
  );
}

/** A customer's first order on the web need not be their first order, where their first in their own country is. */
function movesEnds(pipeline: Pipeline, { test }: Filter, catalog: Catalog): boolean {
  const [first, second] = stagesOf(pipeline, 'summarise');
  const keepsWhole = first?.by.some((of) => partitions(test, { kind: 'count', of }, catalog));
  return second !== undefined && endsIn(pipeline, catalog).length > 0 && !keepsWhole;
}

/** A string says why it does not fit. */
function inPeriod(pipeline: Pipeline, period: Period, context: Context): Pipeline | string {
  const { catalog } = context.dataset;
  if (ownPeriods(pipeline, catalog).length > 0) return 'it has dates of its own';
  const [, second] = stagesOf(pipeline, 'summarise');
  // A customer's first order in a period need not be their first order.
  const ends = endsIn(pipeline, catalog);
  if (second && ends.length > 0) {
    const date = ends.find((end) => second.by.some((group) => is(group, 'period') && same(group.of, end)));
    if (!date) return 'it rests on first or last dates, which a period would change';
    const kept = keeping([within(date, period, context)!]);
    return { ...pipeline, stages: pipeline.stages.toSpliced(pipeline.stages.indexOf(second), 0, ...kept) };
  }
  const clock = clockOf(pipeline, catalog);
  if (!clock) return `${nounFor(measuredTables(pipeline, catalog)[0]!).many} have no date`;
  const test = within(clock, period, context);
  return test ? withRowTests(pipeline, [...rowTests(pipeline), test]) : 'it has only years';
}

function filtered(pipeline: Pipeline, { table, test }: Filter, catalog: Catalog): Pipeline | string {
  if (faultIn({ kind: 'pipeline', table, stages: keeping([test]) }, catalog))
    return 'its column is not in this data';
  const isAboutRows = collect(test, 'has').length > 0;
  const read = [
    ...ownFields(test).map((field) => field.via?.table ?? field.table),
    ...(isAboutRows ? [table] : []),
  ];
  const stranger = measuredTables(pipeline, catalog).find(
    (home) => !read.every((name) => tablesAbove(home, catalog).includes(name)),
  );
  if (stranger || (isAboutRows && pipeline.table !== table))
    return `it says nothing of single ${nounFor(stranger ?? pipeline.table).many}`;
  return withRowTests(pipeline, [...rowTests(pipeline), test]);
}

/** One month would make a trend by month a single point, so it takes the months that lead up to it. */
function leadUp(query: Query, period: Period, now: string): { period: Period; note: string } | undefined {
  const groups = pipelinesOf(query).flatMap((side) => stagesOf(side, 'summarise').at(-1)?.by ?? []);
  const [trend, other] = groups.filter((group) => is(group, 'period'));
  // Cohorts have two dates, and go by the first.
  if (!trend || (other && same(other.of, trend.of))) return undefined;
  const { start, end } = datesOf(period, now);
  const around = periodAround(start, trend.unit);
  if (end > around.end) return undefined;
  const count = trend.unit === 'year' ? 5 : 12;
  return {
    period: { kind: 'dates', start: movedBy(around.start, trend.unit, 1 - count), end },
    note: `As a trend, it shows the ${count} ${trend.unit}s up to the end of the period.`,
  };
}

/** To both sides of a combination, or to neither. */
function changed(
  query: Query,
  change: (side: Pipeline) => Pipeline | string,
  catalog: Catalog,
): Query | string {
  const sides = pipelinesOf(query).map(change);
  const refusal = sides.find((side) => typeof side === 'string');
  if (refusal) return refusal;
  const [first, second] = sides as Pipeline[];
  const whole = query.kind === 'pipeline' ? first! : { ...query, first: first!, second: second! };
  return faultIn(whole, catalog) ? 'it cannot be combined with this question' : normalise(whole, catalog);
}

/** `given` must fit the catalog. */
export function scoped(given: Query, { period, clock, filters }: Scope, context: Context): Scoped {
  const { catalog } = context.dataset;
  const [unfit, notes]: [string[], string[]] = [[], []];
  const trend = period && leadUp(given, period, context.now);
  const dated = period && changed(given, (side) => inPeriod(side, trend?.period ?? period, context), catalog);
  if (typeof dated === 'string') unfit.push(`The period does not apply: ${dated}.`);
  const hasPeriod = typeof dated === 'object';
  let query = hasPeriod ? dated : given;

  if (hasPeriod && trend) notes.push(trend.note);
  const [first] = pipelinesOf(given);
  const own = hasPeriod ? clockOf(first!, catalog) : undefined;
  if (own && clock && !same(own, clock))
    notes.push(`The period goes by ${wordsOf(own, first!.table, catalog)}.`);
  for (const filter of filters) {
    const next = changed(query, (side) => filtered(side, filter, catalog), catalog);
    const words = `The filter “${filterWords(filter, catalog)}”`;
    if (typeof next === 'string') unfit.push(`${words} does not apply: ${next}.`);
    else {
      query = next;
      if (movesEnds(first!, filter, catalog))
        notes.push(`${words} comes first, so the first and last dates are those of the rows that it keeps.`);
    }
  }
  return { query, unfit, notes, hasPeriod };
}

/** The Query without its own dates, where it can do without them. */
export function withoutOwnPeriod(query: Query, catalog: Catalog): Query | undefined {
  if (query.kind !== 'pipeline') return undefined;
  const own = ownPeriods(query, catalog);
  const freed = withRowTests(
    query,
    rowTests(query).filter((test) => !own.includes(test)),
  );
  const isFree = own.length > 0 && ownPeriods(freed, catalog).length === 0;
  return isFree && !faultIn(freed, catalog) ? freed : undefined;
}
