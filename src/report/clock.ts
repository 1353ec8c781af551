/** The date by which a Query's rows fall into a period, and where the data ends. */
import type { Catalog } from '../engine/catalog/catalog.ts';
import { findTable } from '../engine/catalog/lookup.ts';
import { namingColumns } from '../engine/catalog/naming.ts';
import { eventDates, roleOf } from '../engine/catalog/roles.ts';
import { coverOf, cutsShort } from '../engine/checks/partial-periods.ts';
import { Probes } from '../engine/checks/probes.ts';
import type { Context } from '../engine/context.ts';
import { lower } from '../engine/query/lower/lower.ts';
import { periodAround, periodBefore, type Period } from '../engine/query/periods.ts';
import type { Expr, Node, PeriodUnit, Pipeline } from '../engine/query/query.ts';
import { sortOf } from '../engine/query/sorts.ts';
import { timeAxis } from '../engine/query/time-axis.ts';
import { columnOf, conjuncts, is, keeping, literal, ownFields, stagesOf } from '../engine/query/tree.ts';
import { parseMoment, resolveTime } from '../engine/sql/moments.ts';
import { subjectsOf } from '../engine/suggest/subjects.ts';
import { measuredTables } from './reach.ts';

/** A date, or else a column of years. */
export function isClock(expr: Expr, catalog: Catalog): boolean {
  return (
    sortOf(catalog, expr) === 'date' || (is(expr, 'column') && timeAxis(catalog, [expr])?.unit === 'year')
  );
}

/** A line of an order takes the order's date. A customer does not take the day on which their agent was hired. */
export function clockOfTable(name: string, catalog: Catalog): Expr | undefined {
  const table = findTable(catalog, name);
  if (!table) return undefined;
  const isEvent = (each: typeof table): boolean =>
    namingColumns(each).every((column) => roleOf(each, column, catalog) === 'identifier');
  const parents = catalog.joins
    .filter(({ from, cardinality }) => from.table === name && cardinality !== 'many-to-many')
    .flatMap(({ to }) => findTable(catalog, to.table) ?? []);
  const [date] = [table, ...(isEvent(table) ? parents.filter(isEvent) : [])].flatMap((each) =>
    eventDates(each, catalog).flatMap((column) => (column.hidden ? [] : columnOf(each.name, column.name))),
  );
  const years = table.columns
    .filter(({ name, type, hidden }) => type === 'integer' && !hidden && /^year$|year$/i.test(name))
    .map((column) => columnOf(name, column.name));
  return (
    date ??
    subjectsOf(catalog).find((subject) => subject.table === name)?.date?.of ??
    years.find((column) => isClock(column, catalog))
  );
}

/** The conditions before the first other stage. */
export function rowTests({ stages }: Pipeline): Expr[] {
  const end = stages.findIndex(({ kind }) => kind !== 'keep');
  return stages
    .slice(0, end < 0 ? undefined : end)
    .flatMap((stage) => (stage.kind === 'keep' ? conjuncts(stage.test) : []));
}

/** The date or the year that a condition holds to a period. */
export function boundedBy(test: Expr, catalog: Catalog): Expr | undefined {
  if (is(test, 'or', 'and')) return test.parts.map((part) => boundedBy(part, catalog)).find(Boolean);
  const subject = is(test, 'compare') ? test.left : is(test, 'between', 'in') ? test.of : undefined;
  const date = is(subject, 'period') ? subject.of : subject;
  return date && ownFields(test).length === 1 && isClock(date, catalog) ? date : undefined;
}

/** The date that it groups by, or else keeps by, or else that of the rows which it measures. */
export function clockOf(pipeline: Pipeline, catalog: Catalog): Expr | undefined {
  const [summary] = stagesOf(pipeline, 'summarise');
  const grouped = (summary?.by ?? []).map((group) => (is(group, 'period', 'cycle') ? group.of : group));
  return [
    ...grouped.filter((group) => !is(group, 'figure') && isClock(group, catalog)),
    ...rowTests(pipeline).map((test) => boundedBy(test, catalog)),
    ...measuredTables(pipeline, catalog).map((table) => clockOfTable(table, catalog)),
  ].find(Boolean);
}

export function datesOf(period: Period, now: string): Node<'dates'> {
  if (period.kind === 'dates') return period;
  const at = (offset: number): string =>
    resolveTime({ kind: 'relativeTime', unit: period.unit, offset, start: !period.moving }, now).slice(0, 10);
  return { kind: 'dates', start: at(period.start), end: at(period.end) };
}

/** Nothing where a column of years cannot tell, as for a month. */
export function within(clock: Expr, period: Period, { dataset, now }: Context): Expr | undefined {
  if (!is(clock, 'column') || sortOf(dataset.catalog, clock) === 'date')
    return { kind: 'compare', op: '=', left: clock, right: period };
  const { start, end } = datesOf(period, now);
  if (![start, end].every((day) => day.endsWith('-01-01'))) return undefined;
  const [low, high] = [literal(parseInt(start)), literal(parseInt(end) - 1)];
  return low.value === high.value
    ? { kind: 'compare', op: '=', left: clock, right: low }
    : { kind: 'between', of: clock, low, high };
}

/** The period of the last row, and the last that is whole. A date in the future counts only where there is no other. */
export async function latestPeriod(
  clock: Expr,
  unit: PeriodUnit,
  context: Context,
  kept: readonly Expr[] = [],
): Promise<{ period: Node<'dates'>; whole: Node<'dates'> } | undefined> {
  const { dataset, now, signal, deadlineMs } = context;
  const last: Expr = { kind: 'aggregate', fn: 'max', of: ownFields(clock)[0] ?? clock };
  const isDate = sortOf(dataset.catalog, clock) === 'date';
  const test: Expr = { kind: 'compare', op: '<=', left: last.of, right: { kind: 'now' } };
  const measures: Expr[] = isDate ? [{ kind: 'where', of: last, test }, last] : [last];
  const [field] = ownFields(last);
  if (!field) return undefined;
  const table = field.via?.table ?? field.table;
  const query: Pipeline = {
    kind: 'pipeline',
    table,
    stages: [...keeping(kept), { kind: 'summarise', measures, by: [] }],
  };
  const { rows } = await dataset.run(lower(query, dataset.catalog).plan, { now, signal, deadlineMs });
  const days = (rows[0] ?? []).map((cell) => (isDate ? String(cell).slice(0, 10) : `${cell}-01-01`));
  const day = days.find(parseMoment);
  if (!day) return undefined;
  const period = periodAround(day, isDate ? unit : 'year');
  if (!isDate || !is(field, 'column')) return { period, whole: period };
  const { gap } = await coverOf({ catalog: dataset.catalog, probes: new Probes(context) }, field);
  const whole = cutsShort(day, true, period, gap) ? (periodBefore(period, unit) as Node<'dates'>) : period;
  return { period, whole };
}
