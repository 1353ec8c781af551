/**
 * The vote on executed results, by Bayes' rule. The built-in planner's calibrated confidences are the prior, and what
 * they leave over is the chance that none of its candidates is right. Witnesses that agree with a candidate multiply
 * its weight. Witnesses with a result of their own can claim only from what is left over, which is why a weak model
 * cannot outvote a good built-in answer. A plan that uses every word beats those that leave some out.
 */
import type { Clarification, Outcome } from '../../answer.ts';
import { withoutDisplay } from '../../raised.ts';
import { SURE } from '../../status.ts';
import type { Reliability } from '../llm/settings.ts';
import type { Testimony, Witness } from '../llm/testimony.ts';
import type { Candidate, Proposal } from '../proposal.ts';
import { agree, isPartOf } from '../../checks/agreement.ts';

export interface Contender extends Candidate {
  readonly source: 'builtin' | 'model' | 'both';
  /** How many of the model's witnesses returned these rows. */
  readonly votes: number;
  readonly offer?: Clarification;
}

const LEAST_LEFT_OVER = 0.005;
/** Where the best candidate is wrong, the others are all wrong at least this often. */
const NONE_RIGHT = 0.5;
const BEHIND_FULLER = 0.9;

export function isSure(contender: Contender | undefined): boolean {
  return contender !== undefined && contender.doubts.length === 0 && contender.confidence >= SURE;
}

/** The same rows, however they are rounded or labelled, and whichever shows further columns. */
export function isSameAnswer(a: Outcome, b: Outcome): boolean {
  if (agree(a, b)) return true;
  return [withoutDisplay(a, b), withoutDisplay(b, a)].some(
    ([one, other]) => agree(one, other) || isPartOf(one, other) || isPartOf(other, one),
  );
}

/** Best first. */
export function tally(builtin: Proposal, testimony?: Testimony): Contender[] {
  const candidates = builtin.refusal ? [] : builtin.candidates;
  const alone = (candidate: Candidate): Contender => ({ ...candidate, source: 'builtin', votes: 0 });
  if (!testimony || (testimony.witnesses.length === 0 && !testimony.judged)) return candidates.map(alone);

  const { reliability } = testimony;
  const leftOver = Math.max(1 - total(candidates), LEAST_LEFT_OVER);
  const noneRight = Math.max(leftOver, (1 - total(candidates.slice(0, 1))) * NONE_RIGHT);
  const weighed = afterJudging(candidates, testimony).map(alone);
  // Once the model has helped to choose among the candidates, it is no longer a second witness to them.
  const agreement = testimony.judged ? reliability.repeat - 1 : reliability.agreement;
  const rescue = candidates.length > 0 || builtin.refusal ? reliability.rescue : 1;

  let [fullest, unclaimed] = [0, leftOver];
  /** What only the model says is no surer than the model's record. */
  const records = new Map<Outcome, number>();
  for (const { leader, odds, votes, offer } of camps(testimony.witnesses, reliability)) {
    const own = { outcome: leader.outcome, doubts: leader.doubts, assessment: undefined };
    const index = candidates.findIndex((candidate) => isSameAnswer(candidate.outcome, own.outcome));
    const candidate = weighed[index];
    const record = odds / (1 + odds);
    // A faulty plan says nothing against the candidates, so it only shares what they left.
    let confidence = leader.faulty ? unclaimed * record : noneRight * rescue * odds;
    if (candidate) {
      const addsColumns = own.outcome.columns.length > candidate.outcome.columns.length;
      const isShown = leader.fuller || (addsColumns && !leader.faulty && confidence > candidate.confidence);
      if (addsColumns) records.set(own.outcome, record);
      // A reading that the built-in planner thought little of weighs no less than one that it never found.
      confidence = Math.max(candidate.confidence * (1 + agreement * odds), confidence);
      weighed[index] = {
        ...(isShown ? own : candidate),
        confidence,
        offer,
        source: 'both',
        votes: candidate.votes + votes,
      };
    } else {
      weighed.push({ ...own, confidence, offer, votes, source: 'model' });
      records.set(own.outcome, record);
      if (leader.faulty) unclaimed -= confidence;
    }
    if (leader.fuller) fullest = Math.max(fullest, confidence);
  }

  const contenders = weighed.map((each) =>
    fullest > 0 && each.assessment?.unused
      ? { ...each, confidence: Math.min(each.confidence, fullest * BEHIND_FULLER) }
      : each,
  );
  const whole = total(contenders) + unclaimed;
  return contenders
    .toSorted((a, b) => b.confidence - a.confidence)
    .map((each) => ({
      ...each,
      confidence: Math.min(each.confidence / whole, records.get(each.outcome) ?? 1),
    }));
}

interface Camp {
  readonly leader: Witness;
  odds: number;
  votes: number;
  offer?: Clarification;
}

/** Witnesses with the same rows, each camp led by its most reliable one. */
function camps(witnesses: readonly Witness[], reliability: Reliability): Camp[] {
  const found: Camp[] = [];
  for (const witness of witnesses.toSorted((a, b) => oddsOf(b, reliability) - oddsOf(a, reliability))) {
    const camp = found.find(({ leader }) => isSameAnswer(leader.outcome, witness.outcome));
    if (!camp) {
      found.push({ leader: witness, odds: oddsOf(witness, reliability), votes: 1, offer: witness.offer });
      continue;
    }
    camp.votes += 1;
    camp.offer ??= witness.offer;
    // One model repeats its own mistakes, so each further vote says less than the one before.
    camp.odds *= reliability.repeat ** (1 / (camp.votes - 1));
  }
  return found;
}

type Grade = Pick<Witness, 'faulty' | 'mended'>;

export function gradeOf(witness: Grade): 'clean' | 'mended' | 'faulty' {
  if (witness.faulty) return 'faulty';
  return witness.mended ? 'mended' : 'clean';
}

export function oddsOf(witness: Grade, reliability: Reliability): number {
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
