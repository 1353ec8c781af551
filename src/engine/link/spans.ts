/** Spans of question words, and phrases found in them. */
import type { Links, Span, Word } from './links.ts';

export function overlaps(a: Span, b: Span): boolean {
  return a.from < b.to && b.from < a.to;
}

export function covers(span: Span, at: number): boolean {
  return span.from <= at && at < span.to;
}

/** Whether `outer` holds all of `inner`, and more. */
export function encloses(outer: Span, inner: Span): boolean {
  return outer.from <= inner.from && inner.to <= outer.to && outer.to - outer.from > inner.to - inner.from;
}

/** The question's own text for a span. */
export function textOf(question: string, words: readonly Word[], span: Span): string {
  return question.slice(words[span.from]?.start, words[span.to - 1]?.end);
}

const longestPhrase = 5;

/** Every run of `keys` that, joined by spaces, is in `phrases`. Empty keys add nothing to a run. */
export function findPhrases<T>(
  keys: readonly string[],
  phrases: ReadonlyMap<string, T>,
): (Span & { readonly found: T })[] {
  const matches: (Span & { found: T })[] = [];
  keys.forEach((first, from) => {
    if (!first) return;
    let phrase = '';
    keys.slice(from, from + longestPhrase).forEach((key, offset) => {
      if (key) phrase = phrase ? `${phrase} ${key}` : key;
      const found = phrases.get(phrase);
      if (found !== undefined && key) matches.push({ from, to: from + offset + 1, found });
    });
  });
  return matches;
}

/** Adds to the list that `map` keeps under `key`. */
export function fileUnder<Key, Item>(map: Map<Key, Item[]>, key: Key, item: Item): void {
  const items = map.get(key);
  if (items) items.push(item);
  else map.set(key, [item]);
}

export function quote(links: Links, span: Span): string {
  return `“${textOf(links.question, links.words, span)}”`;
}
