/** From verified candidates to one answer, its status and its alternatives. */
import { withoutRows, type Answer, type PlanFinding } from '../../answer.ts';
import type { Testimony } from '../llm/testimony.ts';
import type { Proposal } from '../proposal.ts';
import type { Trace } from '../../trace.ts';
import { answerOf } from '../../status.ts';
import { oddsOf, tally, type Contender } from './tally.ts';

const MOST_ALTERNATIVES = 4;

export function choose(builtin: Proposal, testimony: Testimony | undefined, trace: Trace): Answer {
  const record = trace.begin('choose');
  const contenders = tally(builtin, testimony);
  const answer = decide(contenders, builtin, testimony);
  const votes =
    testimony &&
    contenders.map(({ outcome, source, votes, confidence }) => ({
      reading: outcome.reading,
      source,
      'model votes': votes,
      confidence,
    }));
  const { status, confidence, source, reason } = answer;
  record({ input: votes, output: { status, confidence, source, reason } });
  return { ...answer, findings: [...answer.findings, ...modelFindings(testimony)], trace: [...trace.steps] };
}

function decide(
  [best, ...others]: readonly Contender[],
  builtin: Proposal,
  testimony: Testimony | undefined,
): Answer {
  const refusal = builtin.refusal?.reason ?? testimony?.declined;
  if (refusal && refusesToo(best, builtin, testimony)) {
    // The data may hold it under a name that only the person can tell.
    const { clarification } = builtin;
    return { ...withoutRows('refused', refusal, []), ...(clarification && { clarification }) };
  }
  if (!best) {
    if (testimony?.failure) return withoutRows('error', testimony.failure, []);
    return withoutRows('refused', 'No reading of the question fits the data. Try other words.', []);
  }

  const answer = answerOf(best.outcome, {
    source: best.source,
    confidence: best.confidence,
    doubts: [...(refusal ? [refusal] : []), ...best.doubts],
    whyUnsure: whyUnsure(best, others),
    alternatives: others.slice(0, MOST_ALTERNATIVES),
  });
  const { followsUp, candidates } = builtin;
  const asksBack = answer.status === 'uncertain' && best.outcome === candidates[0]?.outcome;
  const clarification = best.offer ?? (asksBack && builtin.clarification);
  return { ...answer, ...(clarification && { clarification }), ...(followsUp && { followsUp }) };
}

/**
 * One planner has refused. The other refuses too if it cannot account for the question's words either. A reading that
 * stands against a refusal is shown with that refusal as a doubt, so never as sure.
 */
function refusesToo(
  best: Contender | undefined,
  builtin: Proposal,
  testimony: Testimony | undefined,
): boolean {
  if (!best || !testimony) return true;
  const { declined, witnesses, reliability } = testimony;
  if (builtin.refusal || best.source === 'model')
    return declined !== undefined || witnesses.every(({ faulty }) => faulty);
  const { misfit = 0, unknown = [] } = best.assessment ?? {};
  const against = reliability.rescue * oddsOf({ faulty: false, mended: false }, reliability);
  return misfit + unknown.length > 0 && best.confidence < (1 - best.confidence) * against;
}

function whyUnsure(best: Contender, others: readonly Contender[]): string {
  if (best.source === 'model') return 'Only the model proposed this reading: check it before you rely on it.';
  if (best.source === 'builtin' && others.some((other) => other.votes > 0)) {
    return 'The model read the question another way: compare the readings.';
  }
  return others.length > 0
    ? 'The question can be read in other ways: compare the readings.'
    : 'This is the best reading found, but it may not be what you meant: check it.';
}

function modelFindings(testimony: Testimony | undefined): PlanFinding[] {
  if (!testimony) return [];
  const failure = testimony.failure ? [{ kind: 'model-failed', message: testimony.failure }] : [];
  return [...testimony.findings, ...failure];
}
