/** Finds the stored values that a question mentions. */
import { aliasesOf } from './aliases.ts';

import { withFullNames } from './column-values.ts';
import type { CueLink, NameLink, Span, TextLink, ValueLink, Word } from './links.ts';
import { stem } from './name-index.ts';
import { nameWords } from '../text/name-words.ts';
import { covers, encloses, fileUnder, overlaps, textOf } from './spans.ts';
import { fold, isCommonWord, isEnglish, nearestSpellings } from '../text/spelling.ts';
import {
  initialsOf,
  mostCategories,
  valueWords,
  type IndexedColumn,
  type StoredValue,
  type ValueIndex,
} from './value-index.ts';
import { isGrammarWord, isMark } from './words.ts';

export interface Question {
  readonly question: string;
  readonly words: readonly Word[];
  readonly texts: readonly TextLink[];
  readonly names: readonly NameLink[];
  /** Cues, and numbers in words: a value only where they look like one. */
  readonly cues: readonly (CueLink | Span)[];
}

/** A span that may be a value, with what its look says. */
interface Phrase extends Span {
  readonly text: string;
  readonly keys: readonly string[];
  readonly quoted: boolean;
  /** Quoted, or capitalised where a sentence would not be. */
  readonly marked: boolean;
  /** Its words that are no stop words, cues or names in the schema. */
  readonly own: readonly Word[];
}

const longestSpan = 16;
/** Words that are part of more values than this pick out none of them. */
const mostPartialValues = 25;

export function findValues(asked: Question, index: ValueIndex): ValueLink[] {
  const phrases = phrasesIn(asked);
  const found = phrases.flatMap((phrase) => {
    const exact = exactLinks(phrase, asked, index);
    const aliases = aliasLinks(phrase, index);
    return [...exact, ...aliases.filter((alias) => !exact.some((link) => sameColumn(link, alias)))];
  });
  const longest = new Set(outermost(found));
  // "Kent County" may be a stored value, and also the county "Kent".
  const whole = found.filter((link) => longest.has(link) || isLabelled(link, asked.names));
  // A full name in one column must not hide the same name in two.
  const fullNames = withFullNames(found).filter((link) => link.also);
  const isOpen = (phrase: Phrase): boolean =>
    phrase.own.length > 0 && whole.every((link) => !overlaps(link, phrase) || encloses(phrase, link));
  const open = phrases.filter(isOpen);
  const mended = outermost(open.flatMap((phrase) => nearLinks(phrase, index)));
  const parts = outermost(
    open.flatMap((phrase) => [...partialLinks(phrase, index), ...initialLinks(phrase, index)]),
  ).filter((part) => !mended.some((link) => encloses(link, part)));
  const kept = whole.filter((link) => !mended.some((longer) => encloses(longer, link)));
  const links = withFullNames([...kept, ...mended, ...parts]);
  return [
    ...links,
    ...fullNames.filter(
      (name) => !links.some((link) => link.also && sameColumn(link, name) && overlaps(link, name)),
    ),
  ];
}

function phrasesIn({ question, words, texts, names, cues }: Question): Phrase[] {
  const isOwn = words.map((word, at) => {
    const isName = names.some((name) => name.match !== 'synonym' && name.score >= 0.5 && covers(name, at));
    return word.role === 'content' && !isName && !cues.some((cue) => covers(cue, at));
  });
  const quotes = texts.filter((text) => text.quoted);
  const spans: Span[] = [...quotes];
  words.forEach((first, from) => {
    if (isMark(first) || first.reads === "'s") return;
    words.slice(from, from + longestSpan).forEach((last, offset) => {
      const span = { from, to: from + offset + 1 };
      const isApart = quotes.every((quote) => !overlaps(quote, span) || encloses(quote, span));
      if (!isMark(last) && last.reads !== "'s" && isApart) spans.push(span);
    });
  });
  return spans.map(({ from, to }) => {
    const text = textOf(question, words, { from, to });
    const quoted = quotes.some((quote) => quote.from === from && quote.to === to);
    const marked = quoted || texts.some((other) => covers(other, from) && covers(other, to - 1));
    const own = words.slice(from, to).filter((_, offset) => quoted || isOwn[from + offset]);
    return { from, to, text, keys: valueWords(text), quoted, marked, own };
  });
}

function isLabelled(link: ValueLink, names: readonly NameLink[]): boolean {
  const isItsName = (name: NameLink): boolean => name.table === link.table && name.column === link.column;
  return names.some((name) => name.match === 'exact' && name.from === link.to && isItsName(name));
}

function sameColumn(a: ValueLink, b: ValueLink): boolean {
  return a.table === b.table && a.column === b.column;
}

/** "New York" hides "York". */
function outermost(links: readonly ValueLink[]): ValueLink[] {
  return links.filter((link) => !links.some((other) => encloses(other, link) && other.score >= 0.5));
}

function linkTo(
  span: Span,
  { table, column }: IndexedColumn,
  values: readonly string[],
  match: ValueLink['match'],
  score: number,
): ValueLink {
  return { from: span.from, to: span.to, table, column, values: [...values], match, score };
}

function exactLinks(phrase: Phrase, asked: Question, index: ValueIndex): ValueLink[] {
  const { keys } = phrase;
  const direct = index.exactly(keys);
  // The last word of "add-ons" is too short to be known for a plural.
  const asOne = /-\p{L}\p{L}s$/u.test(phrase.text)
    ? index.exactly(keys.with(-1, keys.at(-1)!.slice(0, -1)))
    : [];
  const others = [...asOne, ...index.turned(keys)].filter(
    ({ column }) => !direct.some((value) => value.column === column),
  );
  return [...direct, ...others].flatMap((value) => {
    const score = exactScore(phrase, value, asked);
    const alike = value.spellings.filter((spelling) => fold(spelling) === fold(phrase.text));
    return score > 0
      ? [linkTo(phrase, value.column, alike.length > 0 ? alike : value.spellings, 'exact', score)]
      : [];
  });
}

/** How likely words that spell a stored value are meant as that value. */
function exactScore(phrase: Phrase, value: StoredValue, { words, names, cues }: Question): number {
  if (phrase.quoted) return 1;
  const said = words.slice(phrase.from, phrase.to);
  const key = phrase.keys.join('');
  const { table, column } = value.column;
  const besideItsColumn = names.some(
    (name) =>
      name.table === table &&
      name.column === column &&
      !overlaps(name, phrase) &&
      name.to >= phrase.from - 2 &&
      name.from <= phrase.to,
  );
  const isCue = (at: number): boolean => cues.some((cue) => covers(cue, at));
  const isRespaced = phrase.keys.length !== value.words.length;
  if (isRespaced && said.some((word) => isGrammarWord(word.reads)) && !phrase.marked) return 0;
  if (/^[\d.]+$/.test(key)) {
    if (isRespaced) return 0;
    return besideItsColumn ? 0.8 : key.length >= 4 ? 0.5 : 0;
  }
  if (
    said.every((word, offset) => isGrammarWord(word.reads) || isCue(phrase.from + offset) || isMark(word))
  ) {
    const asStored = phrase.marked && value.spellings.some((spelling) => spelling.trim() === phrase.text);
    if (asStored) return key.length > 1 || besideItsColumn ? 0.9 : 0.5;
    // "Month to month" is too long to spell a category by chance.
    if (value.words.length > 2 && value.column.size <= mostCategories) return 0.9;
    if (said.some((word) => isGrammarWord(word.reads)) || value.column.size > 50) return 0;
    if (besideItsColumn) return 0.6;
    // "Monthly" may be a kind of subscription, as well as a way to group.
    return cues.some((cue) => 'cue' in cue && cue.cue === 'period' && covers(cue, phrase.from)) ? 0.4 : 0;
  }
  if (key.length <= 2 && /^[a-z]+$/.test(key) && !phrase.marked) {
    return besideItsColumn || (key.length === 2 && phrase.own.length > 0) ? 0.7 : 0;
  }
  // Among thousands of titles, one is bound to be any everyday word.
  const isEveryday = said.length === 1 && !phrase.marked && isCommonWord(fold(phrase.text));
  if (isEveryday && value.column.size > 200 && !besideItsColumn) return phrase.own.length > 0 ? 0.5 : 0;
  // "Williams" is another name than "William", and not its plural.
  const last = fold(said.at(-1)?.text ?? '');
  const isOtherName =
    !isEnglish(last) &&
    value.spellings.every((spelling) => fold(spelling).endsWith('s') !== last.endsWith('s'));
  if (isOtherName && value.column.size > 50) return 0.6;
  if (phrase.own.length > 0) return 1;
  if (phrase.marked) return 0.8;
  if (value.column.size > 50 && !besideItsColumn) return 0;
  const isName = names.some(
    (name) => name.match === 'exact' && name.from <= phrase.from && phrase.to <= name.to,
  );
  if (said.every((word) => word.role === 'stop')) return phrase.from > 0 && value.column.size <= 20 ? 0.4 : 0;
  if (isName) return value.column.size <= 20 ? 0.4 : 0;
  return 0.7;
}

function aliasLinks(phrase: Phrase, index: ValueIndex): ValueLink[] {
  const isCode = phrase.keys.join('').length <= 3;
  const isPlainWord = isGrammarWord(fold(phrase.text)) || isEnglish(fold(phrase.text));
  const isCapitals = phrase.text === phrase.text.toUpperCase();
  if (isCode && isPlainWord && !isCapitals && !/^(men|man|boys?)$/.test(fold(phrase.text))) return [];
  if (phrase.keys.join('').length < 2) return [];

  const byColumn = new Map<IndexedColumn, string[]>();
  const { groups, isTypo } = aliasesOf(phrase.keys);
  for (const { names, codesIn } of groups) {
    for (const value of names.flatMap((name) => index.exactly(valueWords(name)))) {
      const stored = value.words.join('');
      const fits = codesIn.test(nameWords(`${value.column.table} ${value.column.column}`).join(' '));
      const needsFit = stored.length <= 3 && !/^(usa|uk|uae)$/.test(stored);
      if (stored === phrase.keys.join('') || (needsFit && !fits)) continue;
      for (const spelling of value.spellings) fileUnder(byColumn, value.column, spelling);
    }
  }
  return [...byColumn].map(([column, values]) =>
    linkTo(phrase, column, [...new Set(values)], isTypo ? 'typo' : 'alias', isTypo ? 0.75 : 0.9),
  );
}

/** "Ice" for "icy", and "fog" for "foggy". */
function isNounOf(noun: string, adjective: string): boolean {
  return noun.length > 2 && [`${noun.replace(/e$/, '')}y`, `${noun}${noun.at(-1)}y`].includes(adjective);
}

/** Values that differ from the words by a typo, or by an ending: "cancel" for "Cancelled". */
function nearLinks(phrase: Phrase, index: ValueIndex): ValueLink[] {
  const unknown = phrase.keys.filter((key) => index.holding(key).length === 0);
  const [odd] = unknown;
  if (odd === undefined || unknown.length > 1 || phrase.keys.length > 6) return [];
  const typed = phrase.own.find((word) => valueWords(word.text).includes(odd));
  if (!typed) return [];

  const neighbours = index.wordsStartingLike(odd);
  const mayBeTypo = !isEnglish(typed.reads) || (phrase.keys.length > 1 && phrase.marked);
  const spellings = mayBeTypo
    ? nearestSpellings(odd, neighbours)
    : neighbours.filter(
        (word) => (word.startsWith(odd.slice(0, 4)) && stem(word) === stem(odd)) || isNounOf(word, odd),
      );
  return spellings
    .flatMap((spelling) => index.exactly(phrase.keys.map((key) => (key === odd ? spelling : key))))
    .filter((value) => mayBeTypo || value.column.size <= 50)
    .map((value) => linkTo(phrase, value.column, value.spellings, 'typo', mayBeTypo ? 0.75 : 0.6));
}

/** Initials on either side: "R&D" for `Research & Development`, and "cash on delivery" for `COD`. */
function initialLinks(phrase: Phrase, index: ValueIndex): ValueLink[] {
  const { text, keys, own } = phrase;
  const isSpeltOut =
    keys.length > 2 &&
    own.length > 1 &&
    keys.every((key) => /^\p{L}{2}/u.test(key)) &&
    ![keys[0]!, keys.at(-1)!].some(isGrammarWord);
  const initials = initialsOf(keys).toUpperCase();
  const values = /^([A-Z]{2,5}|[a-zA-Z]&[a-zA-Z])$/.test(text)
    ? index
        .abbreviatedAs(fold(text).replace('&', ''))
        .filter(() => index.holding(keys[0]!).length === 0 || text.includes('&'))
    : index
        .exactly([initials.toLowerCase()])
        .filter(
          ({ column, spellings }) =>
            isSpeltOut && column.size <= mostCategories && spellings.includes(initials),
        );
  // Two letters are easily those of something else.
  const score = text.length > 2 && (!isSpeltOut || initials.length > 2) ? 0.7 : 0.5;
  return values.map((value) => linkTo(phrase, value.column, value.spellings, 'alias', score));
}

/** A word that no value holds, as the categories spell it: "fibre" for `Fiber optic`. */
function respelt(key: string, index: ValueIndex): string {
  if (isEnglish(key) || key.length < 5 || index.holding(key).length > 0) return key;
  const isInCategory = (word: string): boolean =>
    isEnglish(word) && index.holding(word).some(({ column }) => column.size <= mostCategories);
  return nearestSpellings(key, index.wordsStartingLike(key)).find(isInCategory) ?? key;
}

/** Values that hold the words among others: in order or, among a few categories, in any. */
function partialLinks(phrase: Phrase, index: ValueIndex): ValueLink[] {
  const { own } = phrase;
  const keys = phrase.keys.length === 1 && !phrase.marked ? [respelt(phrase.keys[0]!, index)] : phrase.keys;
  const isCode = phrase.marked && /^[A-Z\d][A-Z]$/.test(phrase.text);
  const isCompound = /^\p{L}+-/u.test(phrase.text);
  const hasLooseEnd = (isGrammarWord(keys[0] ?? '') && !isCompound) || isGrammarWord(keys.at(-1) ?? '');
  const isSlight = keys.join('').length < 3 || (hasLooseEnd && !phrase.quoted);
  if ((isSlight && !isCode) || /^[\d.]+$/.test(keys.join(''))) return [];
  const [rarest = []] = keys.map((key) => index.holding(key)).sort((a, b) => a.length - b.length);
  const run = ` ${keys.join(' ')} `;
  const byColumn = new Map<IndexedColumn, StoredValue[]>();
  for (const value of rarest) {
    if (isCode && (value.column.size > mostCategories || !value.spellings[0]!.includes(phrase.text)))
      continue;
    const isLonger = value.words.length > keys.length;
    const isShuffled =
      value.column.size <= 50 && new Set(keys).size > 1 && keys.every((key) => value.words.includes(key));
    if (isShuffled || (isLonger && ` ${value.words.join(' ')} `.includes(run)))
      fileUnder(byColumn, value.column, value);
  }

  const isDistinctive =
    phrase.marked || own.some((word) => /\p{L}/u.test(word.reads) && !isEnglish(word.reads));
  return [...byColumn].flatMap(([column, values]) => {
    const share = keys.length / Math.min(...values.map((value) => value.words.length));
    // An everyday word is part of some title in any large column, and means nothing there.
    const isTelling = isDistinctive || own.length > 1 || (column.size <= 50 && share >= 1 / 3);
    if (!isTelling || values.length > mostPartialValues) return [];
    const score = (isDistinctive ? 0.4 : 0.25) + 0.3 * share + (values.length === 1 ? 0.1 : 0);
    const spellings = values.flatMap((value) => value.spellings);
    return [linkTo(phrase, column, spellings, 'partial', Math.round(score * 100) / 100)];
  });
}
