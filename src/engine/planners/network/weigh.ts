/** Runs the likeliest interpretations, pools those that give the same rows, and weighs the pools. */
import type { Outcome } from '../../answer.ts';
import { agree, isBlank, isPartOf } from '../../checks/agreement.ts';
import { withFigures } from '../../checks/complete-query.ts';
import type { Context } from '../../context.ts';
import { execute } from '../../examine.ts';
import { same } from '../../sql/plan/walk.ts';
import type { Interpretation, Signals } from './interpretation.ts';
import { oddFigures } from './oddities.ts';
import weights from './weights.json';

/** On large tables a run costs far more than planning, so only near rivals get one. */
const effort = { small: { runs: 6, reach: 5 }, large: { runs: 3, reach: 1.5 } };
const largeTable = 100_000;

export interface Tried {
  readonly interpretation: Interpretation;
  /** Absent for an interpretation too unlikely to be worth a run. */
  readonly outcome?: Outcome;
  readonly signals: Signals;
}

/** Interpretations with the same rows, led by the likeliest. */
export interface Pool extends Tried {
  readonly outcome: Outcome;
  /** The pool's part of the weight of all interpretations. */
  readonly share: number;
  /** The same, with the pools that only show more or fewer columns of these rows. */
  readonly wideShare: number;
}

export function weighed(signals: Signals, by: Signals): number {
  return Object.entries(by).reduce((sum, [name, weight]) => sum + weight * (signals[name] ?? 0), 0);
}

/** Gives the first failure too, for when nothing ran. */
export async function tryInterpretations(
  interpretations: readonly Interpretation[],
  context: Context,
): Promise<{ tried: Tried[]; failure?: string }> {
  const rankOf = ({ signals }: { signals: Signals }): number => weighed(signals, weights.rank);
  const tried: Tried[] = [];
  let failure: string | undefined;
  let runs = 0;
  // A ranking is shown with its figure, whether or not the reading asks for it.
  const areTwins = (a: Interpretation, b: Interpretation): boolean =>
    same(a.plan, b.plan) ||
    (context.fixes &&
      a.query.kind === 'pipeline' &&
      b.query.kind === 'pipeline' &&
      same(withFigures(a.query), withFigures(b.query)));
  for (const interpretation of interpretations.toSorted((a, b) => rankOf(b) - rankOf(a))) {
    const twin = tried.find((other) => areTwins(other.interpretation, interpretation));
    const { runs: mostRuns, reach } = interpretation.size > largeTable ? effort.large : effort.small;
    const isWorthRun =
      !twin && runs < mostRuns && tried.every((other) => rankOf(other) - rankOf(interpretation) < reach);
    const result = isWorthRun ? await execute(interpretation.plan, context, interpretation.query) : undefined;
    runs += Number(isWorthRun);
    if (result && !result.ok) {
      failure ??= result.errors[0]?.message;
      // The next interpretation would most likely wait out the deadline too.
      if (interpretation.size > largeTable) break;
      continue;
    }
    const outcome = result?.outcome ?? twin?.outcome;
    tried.push({
      interpretation,
      outcome,
      signals: {
        ...interpretation.signals,
        blank: Number(outcome !== undefined && isBlank(outcome)),
        oddFigures: twin?.signals.oddFigures ?? (outcome ? oddFigures(interpretation.query, outcome) : 0),
      },
    });
  }
  return { tried, failure };
}

export function poolsOf(tried: readonly Tried[], rank: Signals = weights.rank): Pool[] {
  const ranked = tried
    .map((each) => ({ ...each, weight: Math.exp(weighed(each.signals, rank)) }))
    .sort((a, b) => b.weight - a.weight);
  const total = ranked.reduce((sum, { weight }) => sum + weight, 0);
  const pools: (Tried & { outcome: Outcome; share: number })[] = [];
  for (const { outcome, weight, ...rest } of ranked) {
    if (!outcome) continue;
    const pool = pools.find((other) => agree(other.outcome, outcome));
    if (pool) pool.share += weight / total;
    else pools.push({ ...rest, outcome, share: weight / total });
  }
  const wideShare = ({ outcome }: (typeof pools)[number]): number =>
    pools
      .filter(
        (other) =>
          other.outcome === outcome || isPartOf(other.outcome, outcome) || isPartOf(outcome, other.outcome),
      )
      .reduce((sum, { share }) => sum + share, 0);
  return pools.map((pool) => ({ ...pool, wideShare: wideShare(pool) })).sort((a, b) => b.share - a.share);
}

/** What confidence is computed from. `missing` is the network's chance that the data lacks something. */
export function evidenceOf({ signals, share, wideShare, outcome }: Pool, missing: number): Signals {
  function logOdds(chance: number): number {
    const bounded = Math.min(Math.max(chance, 0.005), 0.995);
    return Math.log(bounded / (1 - bounded));
  }
  return {
    ...signals,
    bias: 1,
    share: logOdds(share),
    wideShare: logOdds(wideShare),
    network: Math.max(signals.network!, -6),
    missing: Math.log(Math.max(missing, 0.002) / 0.002),
    columns: Math.min(outcome.columns.length, 4),
  };
}

export function confidenceOf(pool: Pool, missing: number): number {
  return 1 / (1 + Math.exp(-weighed(evidenceOf(pool, missing), weights.confidence)));
}
