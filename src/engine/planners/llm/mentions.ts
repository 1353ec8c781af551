/** What the model planner reads from the links: the values that a question names, and its cues. */
import type { Cue, Links, Span, ValueLink } from '../../link/links.ts';
import { overlaps, textOf } from '../../link/spans.ts';
import { valueWords } from '../../link/value-index.ts';
import type { Scalar } from '../../sql/plan/schema.ts';

/** Words of the question that spell a stored value, with each column that stores it, the likeliest first. */
export interface Mention extends Span {
  readonly text: string;
  readonly places: readonly ValueLink[];
  /** Whether a right answer has to use it. */
  readonly required: boolean;
}

const LIKELY = 0.6;
const SURE = 0.9;

export function mentionsIn(links: Links): Mention[] {
  const named = (link: ValueLink): number =>
    links.names
      .filter((name) => name.table === link.table && (name.column ?? link.column) === link.column)
      .reduce((best, name) => Math.max(best, name.score), 0);
  const likely = links.values
    .filter((link) => link.score >= LIKELY && link.match !== 'flag')
    .toSorted((a, b) => b.score - a.score || b.to - b.from - (a.to - a.from) || named(b) - named(a));

  const mentions: Mention[] = [];
  for (const link of likely) {
    if (mentions.some((mention) => overlaps(mention, link))) continue;
    mentions.push({
      from: link.from,
      to: link.to,
      text: textOf(links.question, links.words, link),
      places: likely.filter((other) => overlaps(other, link)),
      required: link.score >= SURE,
    });
  }
  return mentions.sort((a, b) => a.from - b.from);
}

/** Two values are the same to a reader when only case, accents, punctuation or a plural sets them apart. */
export function valueKey(value: Scalar): string {
  return valueWords(String(value)).join(' ');
}

/** Whether a literal stands for the mention: as typed, as stored, or as a part of either. */
export function standsFor(value: Scalar, mention: Mention): boolean {
  const key = valueKey(value);
  const spellings = mention.places.flatMap((place) => [...place.values, ...(place.also?.values ?? [])]);
  if (key === '') return false;
  if (spellings.some((spelling) => valueKey(spelling) === key)) return true;
  const said = valueKey(mention.text);
  return typeof value === 'string' && (` ${said} `.includes(` ${key} `) || ` ${key} `.includes(` ${said} `));
}

/** Whether the question holds the literal, in its own words or as a link. */
export function isInQuestion(value: Scalar, links: Links): boolean {
  const key = valueKey(value);
  if (key === '' || ` ${valueKey(links.question)} `.includes(` ${key} `)) return true;
  return (
    links.numbers.some((number) => number.value === Number(value)) ||
    links.values.some((link) => link.values.some((stored) => valueKey(stored) === key))
  );
}

export function hasCue(links: Links, ...cues: readonly Cue[]): boolean {
  return links.cues.some(({ cue }) => cues.includes(cue));
}

/** Whether a cue is there and is no part of a name: "average" in "average_speed" asks for no computation. */
export function asksFor(links: Links, ...cues: readonly Cue[]): boolean {
  const names = links.names.filter(({ match, score }) => match !== 'synonym' && score >= LIKELY);
  return links.cues.some((link) => cues.includes(link.cue) && !names.some((name) => overlaps(name, link)));
}
