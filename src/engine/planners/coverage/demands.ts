/** What a word asks of a Query: the traits of which it must have one. A harmless word asks for none. */
import type { Span } from '../../link/links.ts';
import type { Asked } from '../../link/readings.ts';
import { covers } from '../../link/spans.ts';
import lexicon from './lexicon.json' with { type: 'json' };

/** A word or a cue that gives the Query no name and no value. `keys` are its entries in the lexicon, the closest first. */
export interface Spare extends Span {
  readonly keys: readonly string[];
  readonly role: 'stop' | 'cue' | 'content';
}

/** training/lexicon.ts writes these. */
const learnt = {
  alone: new Map<string, string[]>(Object.entries(lexicon.alone)),
  after: new Map<string, string[]>(Object.entries(lexicon.after)),
};

/** To miss one of these turns an answer round, so they do not hang on how often the corpus keeps to them. */
const fixed = {
  bound: ['unequal', 'between', 'bins', 'rolling'],
  negation: ['not', '<>', 'empty', 'except', 'nought'],
};

/** Nothing for a word that is not known. `used` are the words that give the Query its values. */
export function demandIn(
  { keys, to }: Spare,
  { links, last }: Asked,
  used: readonly Span[],
): readonly string[] | undefined {
  const [word = '', cue] = keys;
  const isBeforeNumber = links.numbers.some(
    ({ from }) => (from === to || from === to + 1) && !links.periods.some((period) => covers(period, from)),
  );
  if (isBeforeNumber && (cue === '(above)' || cue === '(below)')) return fixed.bound;
  // "By post" and "by driver 9" pick rows, where "by town" groups them.
  const start = to + Number(isBeforeNumber && links.names.some(({ from }) => from === to));
  if (word === 'by' && used.some(({ from }) => from === to || from === start)) return [];
  const demand = keys.map((key) => learnt[last ? 'after' : 'alone'].get(key)).find(Boolean);
  if (!last && cue === '(negation)' && demand?.length) return [...demand, 'not'];
  // In a follow-up, "without the year" takes a condition away.
  if (!last) return demand ?? (cue === '(negation)' ? fixed.negation : undefined);
  return demand ?? (learnt.alone.has(word) ? [] : undefined);
}
