/** Other forms that a word of the question may have in the names of a catalog. */
import { isCommonWord, isEnglish, singular } from '../text/spelling.ts';
import { isCueWord } from './cues.ts';
import { stem, type NameIndex } from './name-index.ts';

/** Whether `short` is the start of `word`, then some of its consonants: "diag", "matl", "svc". */
function isShortFor(short: string, word: string): boolean {
  if (short.length < 3 || short.length > word.length - 2 || short[0] !== word[0]) return false;
  const start = [...short].findIndex((letter, at) => letter !== word[at]);
  if (start < 0) return true;
  let from = start;
  return [...short.slice(start)].every(
    (letter) => !/[aeiou]/.test(letter) && (from = word.indexOf(letter, from) + 1) > 0,
  );
}

/** "Coast" and "coastal", "unemployed" and "unemployment". */
function isKin(a: string, b: string): boolean {
  const shared = [...a, ''].findIndex((letter, at) => letter !== b[at]);
  return (
    shared >= Math.max(5, Math.min(a.length, b.length) - 2) && Math.max(a.length, b.length) - shared <= 5
  );
}

/** The initials of a word that is made of two: "ot" for overtime. */
function initialsOf(word: string): string[] {
  const cuts = [...word].map((_, at) => at).filter((at) => at >= 3 && at <= word.length - 3);
  return cuts
    .filter((at) => isCommonWord(word.slice(0, at)) && isCommonWord(word.slice(at)))
    .map((at) => word[0]! + word[at]!);
}

export function isAcronym(letters: string, { vocabulary }: NameIndex): boolean {
  return vocabulary.has(letters) && !isEnglish(letters) && letters !== 'id';
}

/** The same for "harbor" and "harbour", "center" and "centre". */
function inAmerican(word: string): string {
  return word
    .replace(/(?<=\w{3})our/, 'or')
    .replace(/(?<=\w\w[tb])re$/, 'er')
    .replace(/(?<=\w{3})is(?=e|ation)/, 'iz')
    .replace(/(?<=\w{3})ence$/, 'ense');
}

/** The names that cut short another word for the same thing. Three letters would fit too many. */
export function clippedSynonyms(other: string, { vocabulary }: NameIndex): string[] {
  return [...vocabulary].filter((name) => name.length > 3 && isShortFor(name, other) && !isEnglish(name));
}

/** The same word, where the question or a name cuts it short or spells it the other way. */
export function clippings(word: string, index: NameIndex): string[] {
  if (isCueWord(word)) return [];
  const bare = singular(word);
  const mayBeShort = !isCommonWord(bare) && !index.byStem.has(stem(word));
  return [...index.vocabulary].filter(
    (name) =>
      name[0] === word[0] &&
      stem(name) !== stem(word) &&
      (inAmerican(singular(name)) === inAmerican(bare) ||
        (mayBeShort && isShortFor(bare, singular(name))) ||
        (!isEnglish(name) && [word, `${word}s`].some((form) => isShortFor(name, form)))),
  );
}

/** The nouns of a verb ("rented", "rental"), its kin, and its initials. */
export function otherForms(word: string, index: NameIndex): string[] {
  const root = stem(word);
  const isVerb = isEnglish(word) && (/(ed|ing|ies)$/.test(word) || word.endsWith('y'));
  const nouns = isVerb ? ['er', 'or', 'al', 'ment'].map((ending) => root + ending).filter(isEnglish) : [];
  const bare = singular(word);
  const kin = [...index.vocabulary].filter(
    (name) => name[0] === word[0] && stem(name) !== root && isEnglish(name) && isKin(bare, singular(name)),
  );
  // "Foggiest" is about fog.
  const quality = /^(\w{2,}?(\w))\2?iest$/.exec(word)?.slice(1, 2) ?? [];
  return [...nouns, ...quality, ...kin, ...initialsOf(bare).filter((letters) => isAcronym(letters, index))];
}
