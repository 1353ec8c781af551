/** A question with gaps. Another question fits only if it has the same words in the same order around the gaps. */
import type { Links, Span } from '../../link/links.ts';
import { nameWords } from '../../text/name-words.ts';
import { covers, findPhrases } from '../../link/spans.ts';
import phrases from './phrases.json' with { type: 'json' };

export interface Filled<Filling> {
  /** The first word past the gap. */
  readonly to: number;
  readonly filling: Filling;
}

/** Every way in which the words from `at` on can fill it. */
export type Gap<Filling> = (links: Links, at: number) => Filled<Filling>[];

export type Part<Filling> =
  | { readonly word: string }
  /** One of these, or nothing: "in 2024" is asked of another period as "last year". */
  | { readonly maybe: readonly string[] }
  | { readonly gap: Gap<Filling> };

const idle = new Set(phrases.idle);
const leadIns = new Map(phrases.leadIns.map((phrase) => [phrase, true]));

export function isIdle(word: string): boolean {
  return idle.has(word);
}

export function wordParts(words: readonly { readonly reads: string }[]): Part<never>[] {
  return words.flatMap(({ reads }) => (isIdle(reads) ? [] : { word: reads }));
}

/** The first word after "please show me". The "list" of "list price" is no lead-in. */
export function opening({ words, names, values }: Pick<Links, 'words' | 'names' | 'values'>): number {
  const mentions: Span[] = [
    ...names.filter(({ match }) => match === 'exact'),
    ...values.filter(({ score }) => score >= 0.9),
  ];
  const found = findPhrases(
    words.map(({ reads }) => reads),
    leadIns,
  );
  let at = 0;
  for (;;) {
    const leadIn = found.findLast(({ from }) => from === at);
    if (!leadIn || mentions.some((mention) => covers(mention, at))) return at;
    const last = words[leadIn.to - 1]!.reads;
    const following = names.filter(({ from }) => from === leadIn.to);
    if (following.some(({ table, column }) => nameWords(column ?? table)[0] === last)) return at;
    at = leadIn.to;
  }
}

/** What fills each gap, or nothing if the question differs in any other way. */
export function fit<Filling>(parts: readonly Part<Filling>[], links: Links): Filling[] | undefined {
  // Without this, a run of optional words could be tried in exponentially many ways.
  const deadEnds = new Set<string>();

  function from(index: number, at: number): Filling[] | undefined {
    if (deadEnds.has(`${index} ${at}`)) return undefined;
    const word = links.words[at]?.reads;
    const found =
      take(index, at, word) ?? (word !== undefined && isIdle(word) ? from(index, at + 1) : undefined);
    if (!found) deadEnds.add(`${index} ${at}`);
    return found;
  }

  function take(index: number, at: number, word: string | undefined): Filling[] | undefined {
    const part = parts[index];
    if (!part) return word === undefined ? [] : undefined;
    if ('word' in part) return part.word === word ? from(index + 1, at + 1) : undefined;
    if ('maybe' in part) {
      return from(index + 1, at) ?? (part.maybe.includes(word ?? '') ? from(index + 1, at + 1) : undefined);
    }
    for (const { to, filling } of part.gap(links, at)) {
      const rest = from(index + 1, to);
      if (rest) return [filling, ...rest];
    }
    return undefined;
  }

  return from(0, opening(links)) ?? from(0, 0);
}

/** Adds a period's gap. The word before it turns optional, if it is one like "in". */
export function withPeriodGap<Filling>(parts: readonly Part<Filling>[], gap: Part<Filling>): Part<Filling>[] {
  const last = parts.at(-1);
  const isLoose = last !== undefined && 'word' in last && phrases.beforePeriod.includes(last.word);
  return [...(isLoose ? parts.slice(0, -1) : parts), { maybe: phrases.beforePeriod }, gap];
}
