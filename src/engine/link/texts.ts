/** Text that looks like a value whether or not it is stored. */
import type { Span, TextLink, Word } from './links.ts';
import { covers, textOf } from './spans.ts';
import { isEnglish } from '../text/spelling.ts';

/** Codes and runs of capitalised words, outside the spans that are `taken`. */
export function findTexts(question: string, words: readonly Word[], taken: readonly Span[]): TextLink[] {
  // In a question that is all capitals, or in title case, a capital says nothing.
  const capitalsTell = words.length < 5 || words.some((word) => /^\p{Ll}/u.test(word.text));
  const looksLikeValue = words.map((word, at) => {
    if (taken.some((span) => covers(span, at)) || word.text === 'I') return false;
    if (isCode(word.text)) return true;
    if (!capitalsTell || !/^\p{Lu}/u.test(word.text)) return false;
    const opensSentence = at === 0 || /^[.?!]$/.test(words[at - 1]?.text ?? '');
    return (
      !opensSentence ||
      /^\p{Lu}{2,3}$/u.test(word.text) ||
      (word.role === 'content' && !isEnglish(word.reads))
    );
  });

  const texts: TextLink[] = [];
  for (let from = 0; from < words.length; from++) {
    if (!looksLikeValue[from]) continue;
    let to = from + 1;
    while (looksLikeValue[to] || (isJoiner(words, to) && looksLikeValue[to + 1])) to++;
    texts.push({ from, to, text: textOf(question, words, { from, to }), quoted: false });
    from = to;
  }
  return texts;
}

function isCode(text: string): boolean {
  return (/\d/.test(text) && /\p{L}|\d[-/:]\d/u.test(text)) || /@\w|\w\.[a-z]{2}/.test(text);
}

function isJoiner(words: readonly Word[], at: number): boolean {
  const isInitial = words[at]?.text === '.' && (words[at - 1]?.text.length ?? 0) <= 2;
  return isInitial || /^[-/&]$/.test(words[at]?.text ?? '');
}
