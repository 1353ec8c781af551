/** Whether the data lacks what a question asks for. */
import type { Links, Span } from '../../link/links.ts';
import { hasSynonyms } from '../../link/name-links.ts';
import { covers, quote } from '../../link/spans.ts';
import type { Signals } from './interpretation.ts';
import type { Found } from './search.ts';
import { evidenceOf, weighed, type Pool } from './weigh.ts';
import weights from './weights.json';

/** The network's chance that the question needs something which the data lacks. */
export function chanceMissing(found: readonly Found[]): number {
  const opening = found[0]?.path.find(({ decision }) => decision.kind === 'opening');
  return opening?.probabilities[opening.decision.options.indexOf('missing')] ?? 1;
}

/** The words that the network says the data lacks, the likeliest first, unless a name or a stored value is just that. */
function lacking({ words, names, values }: Links, found: readonly Found[], best: Pool | undefined): Span[] {
  const { unknown = [], standIns = [], leftValues = [] } = best?.interpretation.coverage ?? {};
  const unmatched = [...unknown, ...standIns, ...leftValues];
  const pointedAt = found.flatMap(({ meaning }) =>
    meaning.kind === 'missing' && words[meaning.at]!.role === 'content'
      ? [unmatched.find((span) => covers(span, meaning.at)) ?? { from: meaning.at, to: meaning.at + 1 }]
      : [],
  );
  const exact = [...names, ...values].filter(
    // A file's name holds much besides what its rows are.
    ({ match, score, column }) => match === 'exact' || score >= 0.6 || (match === 'partial' && !column),
  );
  return [...pointedAt, ...unmatched].filter(
    (span) => !exact.some(({ from, to }) => from <= span.from && span.to <= to),
  );
}

/** What the choice between a refusal and the best reading is made from; nothing when every word has its match. */
export function lackOf(links: Links, found: readonly Found[], best: Pool): Signals | undefined {
  if (lacking(links, found, best).length === 0) return undefined;
  const { unknown, standIns } = best.interpretation.coverage;
  const strangers = [...unknown, ...standIns].flatMap(({ from, to }) => links.words.slice(from, to));
  const chance = Math.min(Math.max(chanceMissing(found), 0.002), 0.998);
  return {
    ...evidenceOf(best, chance),
    missing: Math.log(chance / (1 - chance)),
    standIn: Number(standIns.length > 0),
    unknown: Number(unknown.length > 0),
    wellKnown: Number(strangers.some(({ reads }) => hasSynonyms(reads))),
    // An analyst's few words all matter, where a long sentence has some to spare.
    strangeShare: strangers.length / Math.max(1, links.words.filter(({ role }) => role === 'content').length),
  };
}

/** Says so when it is likelier that the data lacks something than that the best reading is right. */
export function whatIsLacking(
  links: Links,
  found: readonly Found[],
  best: Pool | undefined,
  by: Signals = weights.refusal,
): string | undefined {
  const lack = best && lackOf(links, found, best);
  if (best && (!lack || weighed(lack, by) < 0)) return undefined;
  const [span] = lacking(links, found, best);
  return span && `Nothing in the data matches ${quote(links, span)}: no table, column or stored value.`;
}
