/** Questions that the data cannot answer, and what to say of them. */
import type { Context } from '../../context.ts';
import type { Cue, Links, Span } from '../../link/links.ts';
import { hasSynonyms } from '../../link/name-links.ts';
import { covers } from '../../link/spans.ts';
import type { Proposal } from '../proposal.ts';
import { holdsDates } from '../../catalog/contents.ts';
import { quote } from './coverage.ts';
import type { Signals } from './interpretation.ts';
import type { Found } from './search.ts';
import { evidenceOf, weighed, type Pool } from './weigh.ts';
import weights from './weights.json';

const outOfReach: Partial<Record<Cue, string>> = {
  change: 'This asks to change the data, and a question only ever reads it.',
  forecast: 'This asks for a forecast. The data holds only what has been recorded: ask for the trend so far.',
  why: 'The data can show what happened, but not why. Ask for a count or a breakdown that bears on it.',
  opinion: 'This asks for advice or an opinion, which the data does not hold. Ask for the figures behind it.',
};

/** "Will" with a coming period is a forecast, unless some dates reach that far, as due dates do. */
function looksAhead({ words, periods }: Links, { now, dataset }: Context): boolean {
  const coming = periods.find(({ start }) => start > now);
  if (!coming || !words.some(({ reads }) => /^(will|'ll|expect|expected)$/.test(reads))) return false;
  return dataset.catalog.tables
    .flatMap(({ columns }) => columns.filter(holdsDates))
    .every(({ profile }) => profile && String(profile.max ?? '') < coming.start);
}

/** What no planner could answer. */
export function refusalByKind(links: Links, context: Context): Proposal['refusal'] {
  const reason = looksAhead(links, context)
    ? outOfReach.forecast
    : links.cues.map(({ cue }) => outOfReach[cue]).find(Boolean);
  return reason ? { reason, final: true } : undefined;
}

/** The network's chance that the question needs something which the data lacks. */
export function chanceMissing(found: readonly Found[]): number {
  const [first] = found[0]?.path ?? [];
  return first?.probabilities[first.decision.options.indexOf('missing')] ?? 1;
}

function unmatchedBy({ interpretation: { coverage } }: Pool): Span[] {
  return [...coverage.unknown, ...coverage.standIns, ...coverage.ties, ...coverage.literals];
}

/** What the choice between a refusal and the best reading is made from; nothing when every word has its match. */
export function lackOf({ words }: Links, found: readonly Found[], best: Pool): Signals | undefined {
  if (unmatchedBy(best).length === 0) return undefined;
  const { unknown, standIns } = best.interpretation.coverage;
  const strangers = [...unknown, ...standIns].flatMap(({ from, to }) => words.slice(from, to));
  return {
    ...evidenceOf(best, chanceMissing(found)),
    standIn: Number(standIns.length > 0),
    unknown: Number(unknown.length > 0),
    wellKnown: Number(strangers.some(({ reads }) => hasSynonyms(reads))),
    // An analyst's few words all matter, where a long sentence has some to spare.
    strangeShare: strangers.length / Math.max(1, words.filter(({ role }) => role === 'content').length),
  };
}

/** Refuses when some word has no match, and it is likelier that the data lacks it than that the best reading is right. */
export function refusalByData(
  links: Links,
  found: readonly Found[],
  best: Pool | undefined,
  by: Signals = weights.refusal,
): Proposal['refusal'] {
  const lack = best && lackOf(links, found, best);
  if (best && (!lack || weighed(lack, by) < 0)) return undefined;
  const pointedAt = found.flatMap(({ sketch }) => (sketch.kind === 'missing' ? [sketch.at] : []));
  const unmatched = best ? unmatchedBy(best) : pointedAt.map((at) => ({ from: at, to: at + 1 }));
  const span =
    pointedAt.map((at) => unmatched.find((each) => covers(each, at))).find(Boolean) ?? unmatched[0];
  // A stored value that a reading leaves out is a doubt about the reading, and no lack in the data.
  if (
    !span ||
    links.values.some((link) => link.match === 'exact' && link.from <= span.from && span.to <= link.to)
  )
    return undefined;
  return {
    reason: `Nothing in the data matches ${quote(links, span)}: no table, column or stored value.`,
    final: false,
  };
}
