/** A `keep` on dates would hide the periods that `change` and `rolling` look back to, so it is widened. */
import type { Catalog } from '../../catalog/catalog.ts';
import { fail } from '../../sql/plan/fault.ts';
import { unique } from '../normal.ts';
import type { Expr, Stage, StageOf } from '../query.ts';
import { isOnAxis, testBefore, timeAxis } from '../time-axis.ts';
import { allOf, collect, conjuncts } from '../tree.ts';
import type { Extra } from './grouping.ts';

export interface Widened {
  readonly test?: Expr;
  readonly stage: StageOf<'summarise'>;
  readonly extras: readonly Extra[];
  /** The dates that the `keep` asked for. Groups with none go, once they have been looked back to. */
  readonly asked?: Expr;
}

export function withEarlierPeriods(
  catalog: Catalog,
  test: Expr | undefined,
  stage: StageOf<'summarise'>,
  later: readonly Stage[],
): Widened {
  const end = later.findIndex(({ kind }) => kind === 'summarise');
  const looks = later
    .slice(0, end < 0 ? undefined : end)
    .flatMap((each) => collect(each, 'change', 'rolling'));
  if (looks.length === 0) return { test, stage, extras: [] };
  const parts = conjuncts(test);
  const axis = timeAxis(catalog, stage.by);
  if (axis) {
    const asked = allOf(parts.filter((part) => isOnAxis(part, axis)));
    return { test: allOf(parts.filter((part) => !isOnAxis(part, axis))), stage, extras: [], asked };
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
