/** When to stop asking the model. */
import type { Testimony, Witness } from '../llm/testimony.ts';
import type { Proposal } from '../proposal.ts';
import { isSure, tally } from './tally.ts';

const MOST_IMAGINED = 8;

/**
 * The vote is settled when the two planners agree, when the leader is sure, or when the calls that are left could
 * change neither the leader nor its status even if they all said the same.
 */
export function isSettled(builtin: Proposal, testimony: Testimony, callsLeft: number): boolean {
  const contenders = tally(builtin, testimony);
  const [leader] = contenders;
  if (!leader) return false;
  if (leader.source === 'both' || isSure(leader)) return true;

  const unheardOf = { ...leader.outcome, displaySql: '', rows: [] };
  return [...contenders.map(({ outcome }) => outcome), unheardOf].every((outcome) => {
    const more = Array<Witness>(Math.min(callsLeft, MOST_IMAGINED)).fill({
      outcome,
      mended: true,
      faulty: false,
      doubts: [],
    });
    const [then] = tally(builtin, { ...testimony, witnesses: [...testimony.witnesses, ...more] });
    return then?.outcome === leader.outcome && !isSure(then);
  });
}
