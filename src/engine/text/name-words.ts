/** The words in the name of a table or column. */
import abbreviations from './abbreviations.json';
import { fold, isCommonWord, isEnglish } from './spelling.ts';

const expansions = new Map(Object.entries(abbreviations));
const places = ['first', 'second', 'third'];
/** The only two-letter words that are split off a name that was run together. */
const shortParts = new Set(['id', 'no', 'of', 'is', 'at', 'by', 'to']);

/** Split and in lower case, with abbreviations written out: `custFirstname2` gives customer, first, name, 2. */
export function nameWords(name: string): string[] {
  const spaced = name
    .replace(/(?<!\d)(1st|2nd|3rd)(?!\p{Ll})/gu, (place) => ` ${places[Number(place[0]) - 1]} `)
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/(\p{Lu}{2,})(\p{Lu}\p{Ll}{2})/gu, '$1 $2')
    .replace(/(\p{L})(\p{N})/gu, '$1 $2')
    .replace(/(\p{N})(\p{L})/gu, '$1 $2')
    .replace(/['’]s\b/g, '')
    .replaceAll('%', ' percent ')
    .replaceAll('#', ' number ');
  const parts = (fold(spaced).match(/[\p{L}\p{N}]+/gu) ?? []).flatMap(splitRunTogether);
  return parts.flatMap((part, at) => {
    const meansNumber =
      part === 'no' && parts.length > 1 && (at === parts.length - 1 || parts[at + 1] === 'of');
    return meansNumber ? ['number'] : writtenOut(part, parts.length === 1);
  });
}

/** An abbreviation that is also a word, such as "cat", is kept where it stands `alone`. */
export function writtenOut(word: string, alone: boolean): string[] {
  if (alone && isEnglish(word)) return [word];
  return expansions.get(word)?.split(' ') ?? [word];
}

function splitRunTogether(word: string): string[] {
  const isOneWord = isEnglish(word) || isEnglish(word.replace(/s$/, '')) || expansions.has(word);
  if (word.length < 5 || word.length > 30 || isOneWord) return [word];
  return splitInto(word, 2) ?? splitInto(word, 3) ?? afterPrefix(word) ?? [word];
}

/** Three letters before a common word are some other word cut short, as in "extweight". */
function afterPrefix(word: string): string[] | undefined {
  const rest = word.slice(3);
  return rest.length >= 5 && isCommonWord(rest) ? [word.slice(0, 3), rest] : undefined;
}

function splitInto(word: string, count: number): string[] | undefined {
  if (count === 1) return isPart(word) ? [word] : undefined;
  for (let length = 2; length <= word.length - 2; length++) {
    const head = word.slice(0, length);
    const rest = isPart(head) ? splitInto(word.slice(length), count - 1) : undefined;
    if (rest) return [head, ...rest];
  }
  return undefined;
}

function isPart(part: string): boolean {
  return part.length === 2 ? shortParts.has(part) : isCommonWord(part) || expansions.has(part);
}
