/** Finds what a question mentions: names, stored values, numbers, periods and cues. */
import type { Catalog } from '../catalog/catalog.ts';
import { findTable } from '../catalog/lookup.ts';
import type { Context } from '../context.ts';
import { weekdayLinks } from './calendar-columns.ts';
import { flagLinks } from './column-values.ts';
import { cueWords, endsContactNoun, findCues, isCueWord, namesAttribute } from './cues.ts';
import type { Links, NameLink, Span, ValueLink, Word } from './links.ts';
import { lookUp } from './look-up.ts';
import { nameIndexOf, stem, type NameIndex } from './name-index.ts';
import { findNames } from './name-links.ts';
import { nameWords } from '../text/name-words.ts';
import { findNumbers } from './numbers.ts';
import { findCycles, findPeriods } from './periods.ts';
import { covers, encloses, overlaps } from './spans.ts';
import { everydaySpelling, isEnglish, nearestSpellings, singular } from '../text/spelling.ts';
import { findTexts } from './texts.ts';
import { valueIndexOf, type ValueIndex } from './value-index.ts';
import { findValues, type Question } from './value-links.ts';
import { isMark, readWords, roleOf } from './words.ts';

export async function link(question: string, context: Context): Promise<Links> {
  const { catalog } = context.dataset;
  const nameIndex = nameIndexOf(catalog);
  const valueIndex = await valueIndexOf(context.dataset);

  const { words: typed, quotes } = readWords(question);
  const words = typed.map((word, at): Word => {
    if (quotes.some((quote) => covers(quote, at))) return word;
    return isNoun(typed, at) ? { ...word, role: 'content' } : mended(word, nameIndex, valueIndex);
  });
  const allNumbers = findNumbers(words);
  const periods = findPeriods(words, allNumbers, context.now);
  const numbers = allNumbers.filter((number) => {
    const isFirstName = number.ordinal && /^names?$/.test(words[number.to]?.reads ?? '');
    // "Over 90 days ago" is a moment, and also a length of time up to now.
    const isAge = words[number.to]?.reads === 'ago' && number.unit !== undefined;
    return !isFirstName && (isAge || !periods.some((period) => encloses(period, number)));
  });
  const cycles = findCycles(words, periods);
  const texts = [...quotes, ...findTexts(question, words, [...quotes, ...numbers, ...periods])];
  const { names: named, terms } = findNames(words, numbers, nameIndex);

  const spelt = numbers.filter(({ from }) => !/\d/.test(words[from]?.reads ?? ''));
  const asked = { question, words, texts, names: named, cues: [...findCues(words, [], []), ...spelt] };
  let stored = findValues(asked, valueIndex);
  if (await lookUp(unexplained(asked, stored, [...numbers, ...periods, ...cycles]), valueIndex, context)) {
    stored = findValues(asked, valueIndex);
  }
  stored = stored.filter((value) => !leadsToPlace(value, asked, stored));
  const values = [
    ...tablesFirst(stored, catalog),
    ...flagLinks(named, catalog),
    ...weekdayLinks(cycles, catalog),
  ].sort((a, b) => a.from - b.from || b.score - a.score);

  const sure = values.filter((value) => value.match !== 'flag' && value.score >= 0.9);
  const literals = [...quotes, ...periods, ...sure];
  // The "States" of "United States" is no other word for a status, nor the "times" of "how many times" for a date.
  const phrases = [...literals, ...asked.cues.filter((cue) => 'cue' in cue && cue.cue === 'count')];
  const names = named.filter(
    (name) =>
      name.match === 'exact' ||
      words[name.from]!.reads === 'fy' ||
      !phrases.some((span) => encloses(span, name)),
  );
  const cues = findCues(words, literals, [...names.filter(({ match }) => match !== 'synonym'), ...sure]);
  const withRoles = words.map((word, at): Word => {
    const isIn = (spans: readonly Span[]): boolean => spans.some((span) => covers(span, at));
    if (isIn(quotes)) return { ...word, role: 'content' };
    if (isIn(cues) && !namesAttribute(word) && !isIn(numbers.filter(({ ordinal }) => !ordinal))) {
      return { ...word, role: 'cue' };
    }
    // A "current price" is the price, but "current members" are only some of them.
    if (word.reads === 'current' && !isIn(periods) && namesOnlyTable(names, at + 1)) {
      return { ...word, role: 'content' };
    }
    if (endsContactNoun(words, at)) return { ...word, role: 'stop' };
    const isLiteral = [...sure, ...cycles].some((span) => span.from === at && span.to === at + 1);
    return isLiteral ? { ...word, role: 'content' } : word;
  });
  return { question, words: withRoles, names, values, numbers, periods, cycles, texts, cues, terms };
}

/** Words that mostly say nothing, and here name something: the "IT" of "in IT", the "state" of "by state". */
function isNoun(words: readonly Word[], at: number): boolean {
  const [{ text, reads }, before] = [words[at]!, words[at - 1]];
  if (text === 'IT') return words.some((word) => /\p{Ll}/u.test(word.text));
  return reads === 'state' && /^(by|per|each|every|which|what)$/.test(before?.reads ?? '');
}

function namesOnlyTable(names: readonly NameLink[], at: number): boolean {
  const exact = names.filter(({ from, match }) => from === at && match === 'exact');
  const end = Math.max(...exact.map(({ to }) => to));
  const goesOn = names.some(({ from, column, match }) => from === end && column && match === 'exact');
  return !goesOn && exact.some(({ to, column }) => to === end && !column);
}

/** In "delivered to Lyon" the verb picks an address, and is no status. */
function leadsToPlace(verb: ValueLink, { words, names }: Question, values: readonly ValueLink[]): boolean {
  return (
    verb.to - verb.from === 1 &&
    /ed$|^sent$/.test(words[verb.from]!.text) &&
    /^(to|from)$/.test(words[verb.to]?.reads ?? '') &&
    values.some(({ from }) => from === verb.to + 1 || from === verb.to + 2) &&
    names.some((name) => name.column !== undefined && overlaps(name, verb))
  );
}

/** A view repeats the values of its tables, and is seldom what is meant. */
function tablesFirst(values: readonly ValueLink[], catalog: Catalog): ValueLink[] {
  const inTables = values.filter(({ table }) => findTable(catalog, table)?.kind === 'table');
  return values.map((value) => {
    const isRepeat =
      !inTables.includes(value) &&
      inTables.some((other) => overlaps(other, value) && other.score >= 0.85 * value.score);
    return isRepeat ? { ...value, score: Math.round(value.score * 70) / 100 } : value;
  });
}

/** Reads a misspelt name, cue or everyday word as what it misspells. Words that English or the data knows are left alone. */
function mended(word: Word, names: NameIndex, values: ValueIndex): Word {
  const { reads } = word;
  if (word.role === 'stop' || !/^[a-z]+$/.test(reads) || isEnglish(reads) || isCueWord(reads)) return word;
  if (names.byStem.has(stem(reads)) || values.holding(singular(reads)).length > 0) return word;
  if (nameWords(reads).every((part) => names.vocabulary.has(part))) return word;

  const plurals = [...names.vocabulary].map((name) =>
    /[^aeiou]y$/.test(name) ? `${name.slice(0, -1)}ies` : `${name}${/(ss|x|ch|sh)$/.test(name) ? 'es' : 's'}`,
  );
  const [meant] = nearestSpellings(reads, [...names.vocabulary, ...plurals, ...cueWords()]);
  // A capitalised word is more likely a name that the data lacks than a short word misspelt.
  const mayBeName = /^\p{Lu}/u.test(word.text) && word.start > 0 && reads.length < 7;
  if (meant) return mayBeName ? word : { ...word, reads: meant };
  const isLikeValue =
    word.text !== reads || nearestSpellings(reads, values.wordsStartingLike(reads)).length > 0;
  const everyday = !isLikeValue && everydaySpelling(reads);
  return everyday ? { ...word, reads: everyday, role: roleOf(everyday) } : word;
}

/** What looks like a value and matches none of the index exactly. */
function unexplained(asked: Question, values: readonly ValueLink[], others: readonly Span[]): string[] {
  const exact = values.filter(({ match }) => match === 'exact' || match === 'alias');
  const names = asked.names.filter(({ match }) => match === 'exact');
  const texts = asked.texts.filter(
    (text) => ![...exact, ...names, ...others].some((span) => span.from <= text.from && text.to <= span.to),
  );
  const words = asked.words.filter((word, at) => {
    const span = { from: at, to: at + 1 };
    const isTaken = [...exact, ...asked.names, ...others].some((other) => overlaps(other, span));
    return (
      word.role === 'content' && !isTaken && !isMark(word) && !isCueWord(word.reads) && word.text.length > 2
    );
  });
  return [...texts, ...words].map(({ text }) => text);
}
