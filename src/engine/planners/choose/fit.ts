/** Measures a model's reliability on questions whose answers are known, to replace the prior. */
import type { Outcome } from '../../answer.ts';
import type { Reliability } from '../llm/settings.ts';
import type { Testimony } from '../llm/testimony.ts';
import type { Proposal } from '../proposal.ts';
import { gradeOf, tally } from './tally.ts';

export interface Trial {
  readonly builtin: Proposal;
  /** Holds the reliability that it was heard with, which is the prior of the fit. */
  readonly testimony: Testimony;
  /** Those outcomes of either planner that are right. */
  readonly right: ReadonlySet<Outcome>;
}

/** The prior counts as this many witnesses, so that a short run moves it only a little. */
const PRIOR_WITNESSES = 5;
const FACTORS = [0.25, 0.35, 0.5, 0.7, 0.85, 1, 1.2, 1.4, 2, 3, 4];
const ROUNDS = 3;

/** Grades are counted. The factors are those under which the vote would have given the truth the most weight. */
export function fitReliability(trials: readonly Trial[]): Reliability | undefined {
  const prior = trials[0]?.testimony.reliability;
  if (!prior) return undefined;

  const fitted = { ...prior };
  const witnesses = trials.flatMap(({ testimony, right }) =>
    testimony.witnesses.map((witness) => ({ grade: gradeOf(witness), isRight: right.has(witness.outcome) })),
  );
  for (const grade of ['clean', 'mended', 'faulty'] as const) {
    const seen = witnesses.filter((witness) => witness.grade === grade);
    const hits = seen.filter(({ isRight }) => isRight).length;
    fitted[grade] = (hits + PRIOR_WITNESSES * prior[grade]) / (seen.length + PRIOR_WITNESSES);
  }

  for (let round = 0; round < ROUNDS; round++) {
    for (const name of ['agreement', 'rescue', 'repeat', 'judge'] as const) {
      const options = FACTORS.map((factor) => ({
        value: prior[name] * factor,
        cost: loss(trials, { ...fitted, [name]: prior[name] * factor }) + Math.log(factor) ** 2,
      })).filter(({ value }) => name !== 'repeat' || value >= 1);
      fitted[name] = options.reduce((best, option) => (option.cost < best.cost ? option : best)).value;
    }
  }
  return fitted;
}

function loss(trials: readonly Trial[], reliability: Reliability): number {
  return trials.reduce((sum, { builtin, testimony, right }) => {
    const contenders = tally(builtin, { ...testimony, reliability });
    const winners = contenders.filter(({ outcome }) => right.has(outcome));
    const share = (some: typeof contenders): number =>
      some.reduce((total, { confidence }) => total + confidence, 0);
    const forTruth = winners.length > 0 ? share(winners) : 1 - share(contenders);
    return sum - Math.log(Math.max(forTruth, 1e-4));
  }, 0);
}
