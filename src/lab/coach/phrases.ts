/** The phrases of a question that a lesson could give a meaning to. */
import pluralize from 'pluralize';
import type { Links, Span } from '../../engine/link/links.ts';
import { stem } from '../../engine/link/name-index.ts';
import { covers, textOf } from '../../engine/link/spans.ts';
import { isGrammarWord, isMark } from '../../engine/link/words.ts';
import { isLiteralAt, spareWords, type Case } from './study.ts';

export const LONGEST_PHRASE = 3;

export interface Phrase extends Span {
  /** In lower case and in the singular. */
  readonly text: string;
  /** Its stems, which all of its forms share. */
  readonly key: string;
  /** The places of its words that name something already: the "name" of "given name". */
  readonly borrowed: readonly number[];
  /** From 0 to 1: lower for a part of a longer unknown phrase, a verb, and words that are often filler. */
  readonly weight: number;
}

export function stemsOf(text: string): string[] {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map(stem);
}

/** Each has a spare word in it. */
export function sparePhrases(studied: Case): Phrase[] {
  const { links, gold } = studied;
  const spare = spareWords(studied);
  const isContent = (at: number): boolean => spare.has(at) && links.words[at]?.role === 'content';
  // Where the gold counts nothing, "number of beds" is the name of a column.
  const counts = [...gold.facts.aggregates].some((aggregate) => aggregate.startsWith('count'));
  const amounts = links.cues.filter(
    ({ cue, to }) => !counts && cue === 'count' && links.words[to - 1]?.reads === 'of',
  );

  const phrases: Phrase[] = [];
  function add(span: Span, borrowed: readonly number[], weight: number): void {
    const text = singular(textOf(links.question, links.words, span).toLowerCase());
    phrases.push({ ...span, text, key: stemsOf(text).join(' '), borrowed, weight });
  }
  for (let from = 0; from < links.words.length; from++) {
    for (let to = from + 1; to <= Math.min(from + LONGEST_PHRASE, links.words.length); to++) {
      const places = Array.from({ length: to - from }, (_, offset) => from + offset);
      const borrowed = places.filter((at) => !spare.has(at) && !isJoiner(links, at, { from, to }));
      if (!places.some((at) => spare.has(at)) || !borrowed.every((at) => isNaming(studied, at))) continue;
      if (links.names.some((name) => name.match === 'exact' && name.from === from && name.to === to))
        continue;
      const amount = amounts.find((cue) => cue.to === from && to - cue.from <= LONGEST_PHRASE);
      const isPart = isContent(from - 1) || isContent(to);
      const isVerb = /..(ed|ing)$/.test(links.words[to - 1]!.reads);
      const isFiller = !places.some(isContent) && borrowed.length === 0;
      const weight = (isPart ? 0.6 : 1) * (isVerb ? 0.3 : 1) * (isFiller ? 0.4 : 1);
      add({ from, to }, borrowed, amount ? weight / 2 : weight);
      if (amount) add({ from: amount.from, to }, borrowed, weight);
    }
  }
  return phrases;
}

function isJoiner({ words }: Links, at: number, { from, to }: Span): boolean {
  return at > from && at < to - 1 && /^(of|-)$/.test(words[at]?.reads ?? '');
}

function isNaming(studied: Case, at: number): boolean {
  const { links, taught } = studied;
  const word = links.words[at]!;
  const isName = links.names.some((name) => name.match !== 'synonym' && covers(name, at));
  const isTaken = isLiteralAt(studied, at) || taught.some((span) => covers(span, at));
  return isName && !isMark(word) && !isGrammarWord(word.reads) && !isTaken;
}

function singular(text: string): string {
  const one = pluralize.singular(text);
  return stemsOf(one).join() === stemsOf(text).join() ? one : text;
}
