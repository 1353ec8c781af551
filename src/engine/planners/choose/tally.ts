/**
 * The vote on executed results, by Bayes' rule. The built-in planner's calibrated confidences are the prior, and what
 * they leave over is the chance that none of its candidates is right. Witnesses that agree with a candidate multiply
 * its weight. Witnesses with a result of their own can claim only from what is left over, which is why a weak model
 * cannot outvote a good built-in answer.
 */
import type { Outcome } from '../../answer.ts';
import { SURE } from '../../status.ts';
import type { Reliability } from '../llm/settings.ts';
import type { Testimony, Witness } from '../llm/testimony.ts';
import type { Candidate, Proposal } from '../proposal.ts';
import { agree } from '../../checks/agreement.ts';

export interface Contender extends Candidate {
  readonly source: 'builtin' | 'model' | 'both';
  /** How many of the model's witnesses returned these rows. */
  readonly votes: number;
}

const LEAST_LEFT_OVER = 0.005;

export function isSure(contender: Contender | undefined): boolean {
  return contender !== undefined && contender.doubts.length === 0 && contender.confidence >= SURE;
}

/** Best first. */
export function tally(builtin: Proposal, testimony?: Testimony): Contender[] {
  const candidates = builtin.refusal ? [] : builtin.candidates;
  const alone = (candidate: Candidate): Contender => ({ ...candidate, source: 'builtin', votes: 0 });
  if (!testimony || (testimony.witnesses.length === 0 && !testimony.judged)) return candidates.map(alone);

  const { reliability } = testimony;
  const leftOver = Math.max(1 - total(candidates), LEAST_LEFT_OVER);
  const weighed = afterJudging(candidates, testimony).map(alone);
  // Once the model has helped to choose among the candidates, it is no longer a second witness to them.
  const agreement = testimony.judged ? reliability.repeat - 1 : reliability.agreement;
  const rescue = candidates.length > 0 || builtin.refusal ? reliability.rescue : 1;

  for (const camp of camps(testimony.witnesses, reliability)) {
    const index = candidates.findIndex((candidate) => agree(candidate.outcome, camp.outcome));
    const candidate = weighed[index];
    if (candidate) {
      const confidence = candidate.confidence * (1 + agreement * camp.odds);
      weighed[index] = { ...candidate, confidence, source: 'both', votes: candidate.votes + camp.votes };
    } else {
      const { outcome, doubts, votes } = camp;
      weighed.push({ outcome, doubts, votes, source: 'model', confidence: leftOver * rescue * camp.odds });
    }
  }

  const contenders = testimony.overrule === false ? behindBuiltin(weighed) : weighed;
  const whole = total(contenders) + leftOver;
  return contenders
    .map((contender) => ({ ...contender, confidence: contender.confidence / whole }))
    .sort((a, b) => b.confidence - a.confidence);
}

/** The model's own results weigh no more than the best candidate, which comes before them and so wins the tie. */
function behindBuiltin(contenders: readonly Contender[]): readonly Contender[] {
  const weights = contenders.filter(({ source }) => source !== 'model').map(({ confidence }) => confidence);
  if (weights.length === 0) return contenders;
  const most = Math.max(...weights);
  return contenders.map((contender) => ({ ...contender, confidence: Math.min(contender.confidence, most) }));
}

interface Camp {
  readonly outcome: Outcome;
  readonly doubts: readonly string[];
  odds: number;
  votes: number;
}

/** Witnesses with the same rows, each camp led by its most reliable one. */
function camps(witnesses: readonly Witness[], reliability: Reliability): Camp[] {
  const found: Camp[] = [];
  for (const witness of witnesses.toSorted((a, b) => odds(b, reliability) - odds(a, reliability))) {
    const camp = found.find(({ outcome }) => agree(outcome, witness.outcome));
    if (!camp) {
      const { outcome, objections } = witness;
      found.push({ outcome, doubts: objections, odds: odds(witness, reliability), votes: 1 });
      continue;
    }
    camp.votes += 1;
    // One model repeats its own mistakes, so each further vote says less than the one before.
    camp.odds *= reliability.repeat ** (1 / (camp.votes - 1));
  }
  return found;
}

export function gradeOf(witness: Witness): 'clean' | 'mended' | 'faulty' {
  if (witness.objections.length > 0) return 'faulty';
  return witness.mended ? 'mended' : 'clean';
}

function odds(witness: Witness, reliability: Reliability): number {
  const chance = reliability[gradeOf(witness)];
  return chance / (1 - chance);
}

/** Judging moves confidence among the judged candidates, and adds none to their sum. */
function afterJudging(candidates: readonly Candidate[], { judged, reliability }: Testimony): Candidate[] {
  if (!judged) return [...candidates];
  const before = candidates.slice(0, judged.length);
  const after = before.map((candidate, index) => ({
    ...candidate,
    confidence: candidate.confidence * Math.max(judged[index] ?? 0, 0.01) ** reliability.judge,
  }));
  const scale = total(before) / (total(after) || 1);
  return [
    ...after.map((candidate) => ({ ...candidate, confidence: candidate.confidence * scale })),
    ...candidates.slice(judged.length),
  ];
}

function total(candidates: readonly Candidate[]): number {
  return candidates.reduce((sum, candidate) => sum + candidate.confidence, 0);
}
