/** The pieces of a reading, each tagged with the part of the Query that it says. */
import type { Path } from '../../sql/plan/walk.ts';

export interface Span {
  readonly text: string;
  /** Leads to a node, an order, or a number or text that a node holds. Absent on the words between. */
  readonly path?: Path;
}

export type Words = readonly Span[];

export const tagged = (path: Path, text: string | number): Words => [{ text: String(text), path }];
export const textOf = (words: Words): string => words.map(({ text }) => text).join('');

/** A template whose own text is untagged. What is false or absent says nothing. */
export function say(texts: TemplateStringsArray, ...parts: (Words | string | false | undefined)[]): Words {
  const spansOf = (part: (typeof parts)[number]): Words =>
    !part ? [] : typeof part === 'string' ? [{ text: part }] : part;
  return texts.flatMap((text, at) => [...spansOf(text), ...spansOf(parts[at])]);
}

/** `a, b and c`. */
export function listed(items: readonly Words[], conjunction = 'and'): Words {
  const before = (at: number): string => (at === 0 ? '' : at < items.length - 1 ? ', ' : ` ${conjunction} `);
  return items.flatMap((item, at) => say`${before(at)}${item}`);
}
