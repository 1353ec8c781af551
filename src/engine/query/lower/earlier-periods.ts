/** A `keep` on dates would hide the periods that `change` and `rolling` look back to, so it is widened. */
import type { Catalog } from '../../catalog/catalog.ts';
import { fail, orFailure } from '../../sql/plan/fault.ts';
import { unique } from '../normal.ts';
import { datesOf, movedBy, periodAround, periodsIn, type Period } from '../periods.ts';
import type { Expr, Node, Stage, StageOf } from '../query.ts';
import { isOnAxis, testBefore, timeAxis, type Axis } from '../time-axis.ts';
import { allOf, collect, conjuncts, is } from '../tree.ts';
import type { Extra } from './grouping.ts';

export interface Widened {
  readonly test?: Expr;
  readonly stage: StageOf<'summarise'>;
  readonly extras: readonly Extra[];
  /** The dates that the `keep` asked for. Groups with none go, once they have been looked back to. */
  readonly asked?: Expr;
}

function looksBack(later: readonly Stage[]): Node<'change' | 'rolling'>[] {
  const end = later.findIndex(({ kind }) => kind === 'summarise');
  return later.slice(0, end < 0 ? undefined : end).flatMap((each) => collect(each, 'change', 'rolling'));
}

/** A period counted from the reference time has about the same length whenever it is asked. */
const someDay = '2001-01-01';

/** Whether a condition picks stretches shorter than the axis's periods, as a quarter is of years. */
function picksPart(test: Expr, { group }: Axis): boolean {
  const periods = collect(test, 'dates', 'relative').map((period) => datesOf(period, someDay));
  if (group.kind !== 'period' || periods.length === 0) return false;
  const stretches = is(test, 'between') ? [{ ...periods[0]!, end: periods.at(-1)!.end }] : periods;
  const isShort = ({ start, end }: Node<'dates'>): boolean =>
    end.slice(0, 10) < movedBy(start.slice(0, 10), group.unit, 1);
  return (!is(test, 'compare') || test.op === '=') && stretches.some(isShort);
}

/** Whether a condition's one period lies in one of the axis's. */
function isInOne(test: Expr, { unit }: Axis): boolean {
  const period = is(test, 'compare') ? test.right : undefined;
  if (is(period, 'dates')) return period.end <= periodAround(period.start.slice(0, 10), unit!).end;
  return (
    is(period, 'relative') && !period.moving && period.end - period.start === 1 && period.unit !== 'week'
  );
}

/** The unit of the summary at `at`, if a `keep` would cut some of its periods and they are taken whole instead. */
export function unitTakenWhole(catalog: Catalog, stages: readonly Stage[], at: number): string | undefined {
  const axis = timeAxis(catalog, (stages[at] as StageOf<'summarise'>).by);
  if (axis?.group.kind !== 'period' || looksBack(stages.slice(at + 1)).length === 0) return undefined;
  const { unit } = axis.group;
  const cuts = (period: Period): boolean =>
    period.kind === 'dates'
      ? [period.start, period.end].some((end) => periodAround(end.slice(0, 10), unit).start !== end)
      : period.moving || !periodsIn(period.unit, unit) || (unit === 'week' && period.unit !== unit);
  const tests = stages.slice(0, at).flatMap((stage) => (stage.kind === 'keep' ? conjuncts(stage.test) : []));
  const widened = tests.filter((test) => isOnAxis(test, axis) && !picksPart(test, axis));
  return widened.flatMap((test) => collect(test, 'dates', 'relative')).some(cuts) ? unit : undefined;
}

export function withEarlierPeriods(
  catalog: Catalog,
  test: Expr | undefined,
  stage: StageOf<'summarise'>,
  later: readonly Stage[],
): Widened {
  const looks = looksBack(later);
  if (looks.length === 0) return { test, stage, extras: [] };
  const parts = conjuncts(test);
  const axis = timeAxis(catalog, stage.by);
  if (axis) {
    const dated = parts.filter((part) => isOnAxis(part, axis) && !picksPart(part, axis));
    const [period, ...more] = parts.filter((part) => isOnAxis(part, axis) && picksPart(part, axis));
    const rest = parts.filter((part) => !dated.includes(part));
    if (!period || more.length > 0) return { test: allOf(rest), stage, extras: [], asked: allOf(dated) };
    // The first quarter of a year is compared with the first quarter of the year before.
    const lags = looks.flatMap((look) => (look.kind === 'change' ? (look.lag ?? axis.unit!) : []));
    const earlier = lags.flatMap((lag) => {
      const before = isInOne(period, axis) && orFailure(() => testBefore(catalog, period, lag));
      return before && 'kind' in before ? before : [];
    });
    const either: Expr = earlier.length > 0 ? { kind: 'or', parts: unique([period, ...earlier]) } : period;
    const widened = rest.map((part) => (part === period ? either : part));
    return { test: allOf(widened), stage, extras: [], asked: allOf([...dated, period]) };
  }

  const changes = looks.filter((look) => look.kind === 'change');
  const period = parts.findLast((part) => changes.every(({ lag }) => testBefore(catalog, part, lag)));
  if (!period || changes.length < looks.length)
    fail('shape', 'This needs periods: group by a date, or keep one period.');
  const earlier = changes.map(({ of, lag }) => ({
    meaning: `before ${JSON.stringify(of)} ${lag}`,
    measure: {
      kind: 'where' as const,
      of:
        (of.kind === 'figure' && stage.measures[of.n - 1]) ||
        fail('shape', 'Only a measure has a period before.'),
      test: testBefore(catalog, period, lag)!,
    },
  }));
  const either: Expr = { kind: 'or', parts: unique([period, ...earlier.map(({ measure }) => measure.test)]) };
  return {
    test: allOf(parts.map((part) => (part === period ? either : part))),
    stage: { ...stage, measures: stage.measures.map((of) => ({ kind: 'where', of, test: period })) },
    extras: unique(earlier),
  };
}
