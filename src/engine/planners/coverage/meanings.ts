/** What people call a column when they do not use its name, as the corpus shows it. training/lexicon.ts writes the list. */
import { nameOf } from '../../query/fields.ts';
import type { Field } from '../../query/query.ts';
import { nameWords } from '../../text/name-words.ts';
import { singular } from '../../text/spelling.ts';
import type { Coverage } from './coverage.ts';
import learnt from './meanings.json' with { type: 'json' };

const meanings = new Map(Object.entries<string>(learnt).map(([word, names]) => [word, names.split(' ')]));

export function wordsOfField(field: Field): string[] {
  return nameWords(nameOf(field).column ?? '').map(singular);
}

/** How many of the columns that no word names are known by a spare word of the question. */
export function attested({ names, spare }: Coverage): number {
  const meant = spare.flatMap(({ keys }) => meanings.get(keys[0]!) ?? []);
  return names.unmentioned.filter((field) => wordsOfField(field).some((word) => meant.includes(word))).length;
}
