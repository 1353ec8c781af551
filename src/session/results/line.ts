/** The points of a line, with the periods that have no rows, and those that the data covers only in part. */
import { coverOf, cutsShort } from '../../engine/checks/partial-periods.ts';
import { Probes } from '../../engine/checks/probes.ts';
import type { Context } from '../../engine/context.ts';
import type { Cell } from '../../engine/ports.ts';
import { lower } from '../../engine/query/lower/lower.ts';
import { datesNamed, movedBy, nameOfDates, periodAround } from '../../engine/query/periods.ts';
import type { Expr, Node, PeriodUnit, Pipeline } from '../../engine/query/query.ts';
import { isOnAxis } from '../../engine/query/time-axis.ts';
import { conjuncts, is, keeping, ownFields } from '../../engine/query/tree.ts';
import { parseMoment } from '../../engine/sql/moments.ts';
import { same } from '../../engine/sql/plan/walk.ts';
import { numberIn } from './bars.ts';
import { nameIn } from './cell-name.ts';
import type { Held } from './held.ts';
import { lastSummary } from './meanings.ts';

export interface Point {
  readonly period: string;
  /** Null is a gap in the line. */
  readonly value: number | null;
  /** Of its line, where there are several. */
  readonly name: string;
  /** Absent for a period with no rows. */
  readonly row?: readonly Cell[];
}

/** The day on which the data starts or ends, with its period. */
interface Edge {
  readonly period: string;
  readonly edge: 'starts' | 'ends';
  readonly day: string;
  readonly isCut: boolean;
}

export interface Line {
  readonly points: readonly Point[];
  /** How many of the result's rows they come from. */
  readonly rowCount: number;
  /** How the periods with no rows are drawn, where there are any. */
  readonly empty?: 'zero' | 'gap';
  readonly partial: readonly Edge[];
}

const mostPoints = 5000;
/** A stray date must not stretch a line by more empty periods than this, or than it has of its own. */
const mostAdded = 60;
const labels = { year: /^\d{4}$/, quarter: /^\d{4}-Q[1-4]$/, month: /^\d{4}-(0[1-9]|1[0-2])$/ };

function nextPeriod(period: string, unit: PeriodUnit): string {
  const start = movedBy(datesNamed(period).start, unit, 1);
  const quarter = `${start.slice(0, 4)}-Q${Math.ceil(Number(start.slice(5, 7)) / 3)}`;
  return unit === 'quarter' ? quarter : start.slice(0, period.length);
}

/** Nothing where there would be more than a line can show. */
function everyPeriod(periods: readonly string[], unit: PeriodUnit): string[] | undefined {
  const all = periods.slice(0, 1);
  while (all.length <= mostPoints && all.at(-1)! < periods.at(-1)!) all.push(nextPeriod(all.at(-1)!, unit));
  const known = new Set(all);
  return periods.every((period) => known.has(period)) ? all : undefined;
}

/** The conditions on the rows that bound their dates, and whether no other stage or condition leaves a period out. */
function boundsOn(pipeline: Pipeline, period: Node<'period'>): { bounds: Expr[]; isWhole: boolean } {
  const { at } = lastSummary(pipeline);
  const tests = pipeline.stages
    .slice(0, at)
    .flatMap((stage) => (stage.kind === 'keep' ? conjuncts(stage.test) : []));
  const onDates = tests.filter((test) => ownFields(test).some((field) => same(field, period.of)));
  const bounds = onDates.filter(
    (test) =>
      isOnAxis(test, { group: period }) && !is(test, 'in') && !(is(test, 'compare') && test.op === '<>'),
  );
  const picks = pipeline.stages.some(({ kind }, index) => kind === 'top' || (kind === 'keep' && index > at));
  return { bounds, isWhole: !picks && bounds.length === onDates.length };
}

function periodAt(day: string, unit: PeriodUnit): string {
  const dates = periodAround(day, unit);
  return unit === 'week' ? dates.start : nameOfDates(dates);
}

/** The first and the last day of the dates within the Query's bounds, whatever its other conditions. */
async function edgesOf(pipeline: Pipeline, axis: Node<'period'>, context: Context): Promise<Edge[]> {
  const { dataset, now, signal, deadlineMs } = context;
  const { catalog } = dataset;
  const [date, other] = ownFields(axis);
  if (!is(date, 'column') || other) return [];
  const endsWithin = async (tests: readonly Expr[]): Promise<string[]> => {
    const measures = (['min', 'max'] as const).map((fn): Expr => ({ kind: 'aggregate', fn, of: date }));
    const stages = [...keeping(tests), { kind: 'summarise', measures, by: [] } as const];
    const { plan } = lower({ kind: 'pipeline', table: date.via?.table ?? date.table, stages }, catalog);
    const { rows } = await dataset.run(plan, { now, signal, deadlineMs });
    return (rows[0] ?? []).map((cell) => String(cell).slice(0, 10));
  };
  const { ends, gap } = await coverOf({ catalog, probes: new Probes(context) }, date);
  const { bounds } = boundsOn(pipeline, axis);
  const days = bounds.length > 0 ? await endsWithin(bounds) : ends;
  if (days.length === 0 || !days.every(parseMoment)) return [];
  const around = days.map((day) => periodAround(day, axis.unit));
  const right: Expr = { kind: 'dates', start: around[0]!.start, end: around[1]!.end };
  // A bound cuts a period short only where it leaves rows of it out.
  const stored =
    bounds.length > 0 ? await endsWithin([{ kind: 'compare', op: '=', left: date, right }]) : days;
  return days.map((day, at) => ({
    period: periodAt(day, axis.unit),
    edge: at === 0 ? 'starts' : 'ends',
    day,
    isCut: day !== stored[at] || (day === ends[at] && cutsShort(day, at > 0, around[at]!, gap)),
  }));
}

/** A group that stopped selling has zeros up to where the data ends. */
function reaching(periods: readonly string[], edges: readonly Edge[], unit: PeriodUnit): readonly string[] {
  return edges.reduce((own, { period }) => {
    const longer = everyPeriod([...own, period].sort(), unit);
    return longer && longer.length - own.length <= Math.max(mostAdded, own.length) ? longer : own;
  }, periods);
}

export async function lineOf(held: Held, measure: number, context: Context): Promise<Line> {
  const { answer, chart, columns, meanings } = held;
  const [time, { series }] = [chart.time ?? 0, chart];
  const dated = held.rows.filter((row) => row[time] !== null);
  // The latest periods are the ones to keep.
  const points = dated
    .map((row): Point => ({
      period: String(row[time]),
      value: numberIn(row[measure]),
      name: series === null ? '' : nameIn(columns[series]!, row[series]),
      row,
    }))
    .sort((a, b) => Number(a.period > b.period) - Number(a.period < b.period))
    .slice(-mostPoints);
  const plain: Line = { points, rowCount: points.length + held.rows.length - dated.length, partial: [] };

  const periods = [...new Set(points.map(({ period }) => period))];
  const axis = meanings?.[time]?.written;
  const pipeline = answer.query?.kind === 'pipeline' && is(axis, 'period') ? answer.query : undefined;
  const labelled = (['year', 'quarter', 'month'] as const).find((unit) =>
    periods.every((period) => labels[unit].test(period)),
  );
  const isDays = periods.every((period) => period.length === 10 && !Number.isNaN(Date.parse(period)));
  const unit = is(axis, 'period') && isDays ? axis.unit : labelled;
  const spanned = unit && periods.length > 0 && everyPeriod(periods, unit);
  if (!spanned) return plain;

  const isComplete = pipeline && is(axis, 'period') && boundsOn(pipeline, axis).isWhole && !answer.truncated;
  const written = meanings?.[measure]?.written;
  const empty = isComplete && columns[measure]?.isTotal ? 'zero' : 'gap';
  const edges =
    pipeline && is(axis, 'period') && !answer.truncated ? await edgesOf(pipeline, axis, context) : [];
  const isOfStoredDate = is(axis, 'period') && is(axis.of, 'column');
  const all = empty === 'zero' && isOfStoredDate ? reaching(spanned, edges, unit) : spanned;
  const filled = [...new Set(points.map(({ name }) => name))].flatMap((name) => {
    const own = new Map(points.filter((point) => point.name === name).map((point) => [point.period, point]));
    let before: number | null = null;
    return all.map((period): Point => {
      // A running total stands still in a period with no rows.
      const standIn = empty === 'zero' ? 0 : isComplete && is(written, 'running') ? before : null;
      const point = own.get(period) ?? { period, value: standIn, name };
      before = point.value;
      return point;
    });
  });
  return {
    ...plain,
    points: filled,
    partial: edges.filter(({ period, isCut }) => isCut && all.includes(period)),
    ...(filled.length > points.length && !is(written, 'running') && { empty }),
  };
}
