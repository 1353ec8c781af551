/** The words of a table's or column's name, in a form that other names can be compared with. */
import pluralize from 'pluralize';

/** `OrderItems`, `order_item` and `Order items` all give `order`, `item`. */
export function singularWords(name: string): string[] {
  const spaced = name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, '$1 $2');
  const words = spaced.toLowerCase().match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [];
  return words.map(singular);
}

const singulars = new Map<string, string>();

/** Remembered, as the library tries some fifty patterns on each word. */
function singular(word: string): string {
  const known = singulars.get(word) ?? (word.length > 2 && word !== 'data' ? pluralize.singular(word) : word);
  singulars.set(word, known);
  return known;
}

/** The words of a name, run together. */
export function squashed(name: string): string {
  return singularWords(name).join('');
}
