/** Cuts a question into words, and reads each as lower-case English. */
import arabic from './data/arabic.json';
import stopWords from './data/stop-words.json';
import type { Span, TextLink, Word } from './links.ts';
import { findPhrases } from './spans.ts';
import { fold } from '../text/spelling.ts';

const grammarWords = new Set(stopWords.grammar);
const fillerWords = new Set(stopWords.filler);
const translations = new Map(Object.entries(arabic).map(([phrase, english]) => [fold(phrase), english]));

const letter = String.raw`[\p{L}\p{M}\p{N}_]`;
const ends = `(?!${letter})`;
const clitic = `(?:n['’]t|['’](?:s|re|ve|ll|d|m))${ends}`;
/** Tried in order at each position. */
const wordPattern = new RegExp(
  [
    String.raw`(?:https?://|www\.)[^\s"'<>]*[\w/]`,
    String.raw`[\w.+-]{0,64}@[\w-]+(?:\.[\w-]+)+`,
    String.raw`\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d)?`,
    String.raw`\d{1,2}:\d\d(?::\d\d)?(?:[ap]m)?${ends}`,
    String.raw`\d+(?:[-/.]\d+){2,}${ends}`,
    String.raw`(?:(?<![\p{L}\p{N}%)])[-−])?[$€£¥]?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?<![\p{L}\d.])(?=\.\d))(?:\.\d+)?(?:%|[a-z]{1,3})?${ends}(?![-/]\p{L}*\d)`,
    String.raw`(?:\p{L}\.){2,}(?!\p{L})`,
    String.raw`(?:[\w-]+\.)+(?:com|org|net|edu|gov|io|co|uk|de|fr|ca|br|au|info|csv|pdf|txt)${ends}`,
    // Codes: parts joined by hyphens or slashes, the last with a digit in it.
    String.raw`${letter}+(?:[-/]${letter}+)*[-/]\p{L}*\d${letter}*`,
    String.raw`(?<=\p{L}|\d)${clitic}`,
    String.raw`${letter}+?(?=${clitic})`,
    String.raw`${letter}+(?:(?!${clitic})['’&]\p{L}+)*(?:[+#]+${ends})?`,
    '[<>!]=|<>',
    String.raw`\S`,
  ].join('|'),
  'giu',
);

/** A mark opens a quotation only before a word and closes it only after one, so apostrophes are left alone. */
const quotation = /(?<![\p{L}\p{N}])(?:["“„«]([^"“”»]+)["”“»]|['‘`](?!s\s)(.+?)['’`](?![\p{L}\p{N}]))/gu;

export function isGrammarWord(word: string): boolean {
  return grammarWords.has(word);
}

export function isMark(word: Word): boolean {
  return !/[\p{L}\p{N}]/u.test(word.text);
}

/** Roles are first guesses: `stop` or `content`. */
export function readWords(question: string): { words: Word[]; quotes: TextLink[] } {
  const text = withLatinDigits(question);
  const words: Word[] = [];
  const quotes: TextLink[] = [];
  const cut = (start: number, end: number): Span => {
    const from = words.length;
    for (const match of text.slice(start, end).matchAll(wordPattern)) {
      words.push(wordAt(question, start + match.index, match[0]));
    }
    return { from, to: words.length };
  };

  let position = 0;
  for (const match of text.matchAll(quotation)) {
    const start = match.index + 1;
    const end = match.index + match[0].length - 1;
    cut(position, match.index);
    cut(match.index, start);
    const span = cut(start, end);
    if (span.to > span.from) quotes.push({ ...span, text: question.slice(start, end), quoted: true });
    cut(end, end + 1);
    position = end + 1;
  }
  cut(position, text.length);
  return { words: translate(words), quotes };
}

function wordAt(question: string, start: number, matched: string): Word {
  const end = start + matched.length;
  const reads = fold(matched);
  return { text: question.slice(start, end), start, end, reads, role: roleOf(reads) };
}

export function roleOf(reads: string): Word['role'] {
  const isStop = (part: string): boolean =>
    grammarWords.has(part) || fillerWords.has(part) || !/[\p{L}\p{N}]/u.test(part);
  return reads.split(' ').every(isStop) ? 'stop' : 'content';
}

/** Keeps the length, so that positions hold for the question as typed. */
function withLatinDigits(text: string): string {
  return text
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replaceAll('٫', '.')
    .replaceAll('٪', '%')
    .replaceAll('؟', '?')
    .replace(/[،٬]/g, ',');
}

/** The first word of an Arabic phrase reads as all of its English, and the rest as nothing. */
function translate(words: readonly Word[]): Word[] {
  const keys = words.map(({ reads }) => {
    const withoutArticle = reads.replace(/^ال/, '');
    return !translations.has(reads) && translations.has(withoutArticle) ? withoutArticle : reads;
  });
  const phrases = [
    ...findPhrases(keys, translations),
    ...findPhrases(
      words.map((word) => word.reads),
      translations,
    ),
  ].sort((a, b) => a.from - b.from || b.to - a.to);

  const translated = [...words];
  let next = 0;
  for (const { from, to, found } of phrases) {
    if (from < next) continue;
    words.slice(from, to).forEach((word, offset) => {
      const reads = offset === 0 ? found : '';
      translated[from + offset] = { ...word, reads, role: roleOf(reads) };
    });
    next = to;
  }
  return translated;
}
