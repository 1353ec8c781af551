/** Joins a subject and its filters into the noun phrases that phrasings take. */
import type { Wording } from './column-filters.ts';
import { anyFilter } from './filters.ts';
import { predicateOf, singular } from './predicates.ts';
import { plural, type Scene } from './scene.ts';
import { holdsPeople, type Table } from './schema.ts';

/** A phrasing must use enough of these to state every filter; the examples have two. */
export type Selection = {
  /** "Late orders from Peru", and its singular. */
  readonly things: string;
  readonly thing: string;
  /** "Late orders", its singular, and "from Peru". */
  readonly head: string;
  readonly one: string;
  readonly tail: string;
  /** "Late orders" and "are from Peru". */
  readonly rest?: string;
  readonly predicate?: string;
  /** "Who was hired in 2021": only where that leaves no doubt about the table. */
  readonly sole?: string;
  /** "Orders" and "for late from Peru": only where every filter can stand with no noun. */
  readonly nouns: string;
  readonly loose?: string;
  /** What follows a measure: `loose`, or "of late orders from Peru". */
  readonly scope: string;
  /** Empty, and only there when the rows are people, or when nothing is filtered. */
  readonly people?: string;
  readonly unfiltered?: string;
};

/** `odds` holds the weights of no filter, one filter, two and so on. */
export function chooseFilters(
  scene: Scene,
  subject: Table,
  odds: readonly number[],
  first: Wording[] = [],
): Wording[] {
  const count = scene.random.weighted(odds.map((weight, index) => [weight, index]));
  return [...first, ...Array.from({ length: count }, () => anyFilter(scene, subject))];
}

export function select(scene: Scene, subject: Table, wordings: readonly Wording[]): Selection {
  const { random } = scene;
  const noun = scene.word(subject.nouns);
  const relative = holdsPeople(subject) && random.chance(0.8) ? 'who ' : 'that ';
  const parts = wordings.map((wording) => {
    const leads = wording.before !== undefined && (!wording.after || random.chance(0.6));
    const predicate = predicateOf(scene, wording);
    const after =
      predicate && /^(are|were|have) /.test(predicate) && random.chance(0.12)
        ? `that ${predicate}`
        : (wording.after ?? '');
    // A phrase about another table, or a clause, would capture whatever followed it.
    const open = wording.conditions.some(
      ({ term, op }) => term.target.table !== subject.name || op === 'has' || op === 'lacks',
    );
    const rank = Number(open) + 2 * Number(/^(who|that|where)/.test(after));
    const mark = scene.state(wording.conditions);
    return { ...wording, mark, leads, predicate, rank, after: after.replace(/^(who|that) /, relative) };
  });
  parts.sort((left, right) => left.rank - right.rank);

  const phrase = (some: typeof parts): { before: string; tail: string } => {
    const trailing = some.filter((part) => !part.leads);
    const link = (index: number): string =>
      index > 0 && (trailing[index - 1]?.rank ?? 0) >= 2 ? 'and ' : '';
    return {
      before: some.flatMap((part) => (part.leads ? part.mark + part.before : [])).join(' '),
      tail: trailing.map((part, index) => link(index) + part.mark + part.after).join(' '),
    };
  };
  const { before, tail } = phrase(parts);
  const nouns = plural(noun);
  const things = `${before} ${nouns} ${tail}`;
  const last = parts.at(-1);
  const soleOfPeople = scene.tables.filter(holdsPeople).length === 1;
  const asksWho =
    holdsPeople(subject) &&
    (soleOfPeople || last?.rank === 3) &&
    /^(are|were|have|\w+(ed|ght)) /.test(last?.predicate ?? '');
  const others = phrase(parts.slice(0, -1));
  const loose = parts.every((part) => part.loose)
    ? parts.map((part) => part.mark + part.loose).join(' ')
    : undefined;
  return {
    things,
    thing: `${before} ${noun} ${singular(tail)}`,
    head: `${before} ${nouns}`,
    one: `${before} ${noun}`,
    tail,
    rest: `${others.before} ${nouns} ${others.tail}`,
    predicate: last?.predicate && last.mark + last.predicate,
    nouns,
    loose,
    sole:
      parts.length === 1 && asksWho && last?.predicate
        ? singular(`who ${last.predicate}`).replace(' ', ` ${last.mark}`)
        : undefined,
    scope: loose !== undefined && random.chance(loose ? 0.75 : 0.93) ? loose : scene.say('scope', { things }),
    people: holdsPeople(subject) ? '' : undefined,
    unfiltered: parts.length === 0 ? '' : undefined,
  };
}

export function selectSome(scene: Scene, subject: Table, odds: readonly number[]): Selection {
  return select(scene, subject, chooseFilters(scene, subject, odds));
}
