/** The ways in which people name tables and columns. */
import pluralize from 'pluralize';
import { readLists } from './phrases.ts';
import type { Random } from './random.ts';

const abbreviations = readLists('abbreviations');

export interface Naming {
  readonly table: (noun: string) => string;
  readonly column: (words: string, unit?: string) => string;
  /** Whether a primary key is `id`, rather than `thing_id`. */
  readonly bareId: boolean;
}

const capitalise = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

const spellings = {
  snake: (words: string[]) => words.join('_'),
  upper: (words: string[]) => words.join('_').toUpperCase(),
  pascal: (words: string[]) => words.map(capitalise).join(''),
  camel: (words: string[]) => words.map((word, index) => (index ? capitalise(word) : word)).join(''),
  title: (words: string[]) => words.map(capitalise).join(' '),
  sentence: (words: string[]) => capitalise(words.join(' ')),
};
type Spelling = keyof typeof spellings;

const databaseSpellings: Spelling[] = ['snake', 'pascal', 'snake', 'pascal', 'snake', 'camel', 'upper'];
const exportSpellings: Spelling[] = ['title', 'snake', 'title', 'sentence', 'snake', 'pascal'];
const exportEndings = ['', '', '', ' export', ' data', ' report', ' final'];

export function chooseNaming(random: Random, wide: boolean, variant: number): Naming {
  const choices = wide ? exportSpellings : databaseSpellings;
  const spelling = choices[variant % choices.length] ?? 'snake';
  const spaced = spelling === 'title' || spelling === 'sentence';
  const abbreviated = random.chance(spelling === 'upper' ? 0.7 : 0.2);
  const plural = wide || random.chance(0.5);
  const prefix = !wide && random.chance(0.08) ? 'tbl ' : '';
  const showsUnits = random.chance(wide ? 0.7 : 0.4);

  return {
    bareId: random.chance(0.4),
    table(noun) {
      if (wide && random.chance(0.2)) return random.pick(['data', 'export', 'sheet1', 'report']);
      const name = prefix + (plural ? pluralize(noun) : noun) + (wide ? random.pick(exportEndings) : '');
      return spellings[wide ? 'snake' : spelling](name.split(' '));
    },
    column(name, unit) {
      const words = name.split(/[ -]/).map((word) => (abbreviated && abbreviations[word]?.[0]) || word);
      if (!unit || !showsUnits || name.includes(unit)) return spellings[spelling](words);
      if (spaced) return `${spellings[spelling](words)} (${unit})`;
      return spellings[spelling](/^[a-z]+$/i.test(unit) ? [...words, unit.toLowerCase()] : words);
    },
  };
}
