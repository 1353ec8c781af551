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
  /** From 0 to 1: lower for a part of a longer unknown phrase, and for words that are often filler. */
  readonly weight: number;
}

export function stemsOf(text: string): string[] {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map(stem);
}

/** Each has a spare word in it. */
export function sparePhrases(studied: Case): Phrase[] {
  const { links } = studied;
  const spare = spareWords(studied);
  const isContent = (at: number): boolean => spare.has(at) && links.words[at]?.role === 'content';
  const phrases: Phrase[] = [];
  for (let from = 0; from < links.words.length; from++) {
    for (let to = from + 1; to <= Math.min(from + LONGEST_PHRASE, links.words.length); to++) {
      const places = Array.from({ length: to - from }, (_, offset) => from + offset);
      const borrowed = places.filter((at) => !spare.has(at) && !isJoiner(links, at, { from, to }));
      if (!places.some((at) => spare.has(at)) || !borrowed.every((at) => isNaming(links, at))) continue;
      const text = singular(textOf(links.question, links.words, { from, to }).toLowerCase());
      const isPart = isContent(from - 1) || isContent(to);
      const weight = (isPart ? 0.6 : 1) * (places.some(isContent) ? 1 : 0.5);
      phrases.push({ from, to, text, key: stemsOf(text).join(' '), borrowed, weight });
    }
  }
  return phrases;
}

function isJoiner({ words }: Links, at: number, { from, to }: Span): boolean {
  return at > from && at < to - 1 && /^(of|-)$/.test(words[at]?.reads ?? '');
}

function isNaming(links: Links, at: number): boolean {
  const word = links.words[at]!;
  const isName = links.names.some((name) => name.match !== 'synonym' && covers(name, at));
  return isName && !isMark(word) && !isGrammarWord(word.reads) && !isLiteralAt(links, at);
}

function singular(text: string): string {
  const one = pluralize.singular(text);
  return stemsOf(one).join() === stemsOf(text).join() ? one : text;
}
