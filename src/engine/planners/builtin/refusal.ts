/** Questions that the data cannot answer, and what to say of them. */
import type { Cue, Links, Span } from '../../link/links.ts';
import { covers } from '../../link/spans.ts';
import type { Proposal } from '../proposal.ts';
import { quote } from './coverage.ts';
import type { Interpretation } from './interpretation.ts';
import type { Found } from './search.ts';

const outOfReach: Partial<Record<Cue, string>> = {
  change: 'This asks to change the data, and a question only ever reads it.',
  forecast: 'This asks for a forecast. The data holds only what has been recorded: ask for the trend so far.',
  why: 'The data can show what happened, but not why. Ask for a count or a breakdown that bears on it.',
  opinion: 'This asks for advice or an opinion, which the data does not hold. Ask for the figures behind it.',
};

/** What no planner could answer, whatever the data. */
export function refusalByKind({ cues }: Links): Proposal['refusal'] {
  const reason = cues.map(({ cue }) => outOfReach[cue]).find(Boolean);
  return reason ? { reason, final: true } : undefined;
}

/** The network's chance that the question needs something which the data lacks. */
export function chanceMissing(found: readonly Found[]): number {
  const [first] = found[0]?.path ?? [];
  return first?.probabilities[first.decision.options.indexOf('missing')] ?? 1;
}

/**
 * Refuses when the best interpretation has no match for some word, and the network finds it likelier that the data
 * lacks something than that this interpretation is meant.
 */
export function refusalByData(
  links: Links,
  found: readonly Found[],
  best: Interpretation | undefined,
): Proposal['refusal'] {
  const pointedAt = found.flatMap(({ sketch }) => (sketch.kind === 'missing' ? [sketch.at] : []));
  const { unknown = [], standIns = [], ties = [], literals = [] } = best?.coverage ?? {};
  const unmatched: readonly Span[] = best
    ? [...unknown, ...standIns, ...ties, ...literals]
    : pointedAt.map((at) => ({ from: at, to: at + 1 }));
  const span = pointedAt.map((at) => unmatched.find((each) => covers(each, at))).find(Boolean) ?? unknown[0];
  const bar = best
    ? Math.min(Math.exp(best.found.score) * (span && unknown.includes(span) ? 0.25 : 1), 0.5)
    : 0;
  if (!span || chanceMissing(found) < bar) return undefined;
  return {
    reason: `Nothing in the data matches ${quote(links, span)}: no table, column or stored value.`,
    final: false,
  };
}
