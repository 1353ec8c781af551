/** Pieces of English that remember which part of the plan they say. */
import type { Path } from '../walk.ts';

export interface ReadingPart {
  /** With its own spaces: the texts of all parts, joined, are the reading. */
  readonly text: string;
  /** Absent for the words between parts. */
  readonly role?: 'table' | 'column' | 'value' | 'comparison' | 'function' | 'unit' | 'direction' | 'limit';
  /** Leads from the bound plan to the node, source, ordering or limit that the part says. */
  readonly path?: Path;
}

export type Phrase = readonly ReadingPart[];
type Piece = Phrase | string;

function partsOf(piece: Piece): Phrase {
  if (typeof piece !== 'string') return piece;
  return piece === '' ? [] : [{ text: piece }];
}

export function say(words: TemplateStringsArray, ...pieces: Piece[]): Phrase {
  return words.flatMap((text, index) => [...partsOf(text), ...partsOf(pieces[index] ?? '')]);
}

export function part(text: string, role: ReadingPart['role'], path: Path): Phrase {
  return [{ text, role, path }];
}

export function joinWith(separator: string, phrases: readonly Phrase[]): Phrase {
  return phrases.flatMap((phrase, index) => (index === 0 ? phrase : say`${separator}${phrase}`));
}

/** `a, b and c`. */
export function list(phrases: readonly Phrase[], conjunction = 'and'): Phrase {
  if (phrases.length <= 1) return phrases[0] ?? [];
  return say`${joinWith(', ', phrases.slice(0, -1))} ${conjunction} ${phrases.at(-1) ?? ''}`;
}

export function textOf(phrase: Phrase): string {
  return phrase.map(({ text }) => text).join('');
}

export function sentence(phrase: Phrase): Phrase {
  const [first, ...rest] = phrase;
  if (!first) return [];
  const text = first.role === 'value' ? first.text : first.text.charAt(0).toUpperCase() + first.text.slice(1);
  return say`${[{ ...first, text }, ...rest]}.`;
}

/** Joins neighbouring parts that have no role. */
export function merged(phrase: Phrase): ReadingPart[] {
  const parts: ReadingPart[] = [];
  for (const next of phrase) {
    const last = parts.at(-1);
    if (last && !last.role && !next.role) parts[parts.length - 1] = { text: last.text + next.text };
    else parts.push(next);
  }
  return parts;
}
