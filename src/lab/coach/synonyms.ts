/** Pairs the words that name nothing with the tables and columns that the gold plans read and no word names. */
import type { NameLink } from '../../engine/link/links.ts';
import { covers, fileUnder, overlaps } from '../../engine/link/spans.ts';
import type { Lesson } from './lesson.ts';
import { sparePhrases, type Phrase } from './phrases.ts';
import { nameOf, type Candidate, type Case } from './study.ts';

interface Target extends Pick<NameLink, 'table' | 'column'> {
  /** From 0 to 1: how much the question would need a word for it. */
  readonly need: number;
}

interface Pairing {
  readonly phrase: Phrase;
  readonly target: Target;
  readonly studied: Case;
  readonly fit: number;
}

/** The weight of "this phrase means none of them". */
const NOTHING = 0.25;
const ROUNDS = 3;
/** A phrase that means a thing comes with it in most of the questions that use the phrase. */
const LEAST_COMPANY = 0.6;

function unnamedTargets({ links, gold: { facts } }: Case): Target[] {
  const exact = new Set(links.names.filter(({ match }) => match === 'exact').map(nameOf));
  const valued = new Set(links.values.filter(({ score }) => score >= 0.9).map(nameOf));
  const columns = [...facts.columns.values()];
  const tables = [...facts.tables].map((table) => {
    const isBridge = facts.tables.size > 2 && !columns.some((column) => column.table === table);
    return { table, need: isBridge ? 0.4 : 1 };
  });
  const others = columns.map((column) => ({ ...column, need: valued.has(nameOf(column)) ? 0.3 : 1 }));
  return [...tables, ...others].filter((target) => !exact.has(nameOf(target)));
}

function pairingsIn(studied: Case): Pairing[] {
  const targets = unnamedTargets(studied);
  return sparePhrases(studied).flatMap((phrase) =>
    targets.flatMap((target) => {
      const toTarget = studied.links.names.filter((name) => nameOf(name) === nameOf(target));
      if (!phrase.borrowed.every((at) => toTarget.some((name) => covers(name, at)))) return [];
      // The linker's own guess, or a word that the two share, speaks for the pair. A guess elsewhere speaks against.
      const hinted = toTarget.some((name) => overlaps(name, phrase));
      const hint = hinted ? 3 : toTarget.length > 0 ? 0.4 : 1;
      return { phrase, target, studied, fit: phrase.weight * target.need * hint };
    }),
  );
}

/** Word alignment as in IBM Model 1: what a phrase explains in one question, it is likelier to explain in another. */
export function synonymCandidates(cases: readonly Case[]): Candidate<Lesson>[] {
  const pairings = cases.flatMap(pairingsIn);
  const pairKey = ({ phrase, target }: Pairing): string => `${phrase.key}\n${nameOf(target)}`;
  const uses = new Map<string, Case[]>();
  for (const studied of cases) {
    for (const key of new Set(sparePhrases(studied).map(({ key }) => key))) fileUnder(uses, key, studied);
  }
  const byPair = new Map<string, Pairing[]>();
  const byNeed = new Map<string, Pairing[]>();
  for (const pairing of pairings) {
    fileUnder(byPair, pairKey(pairing), pairing);
    fileUnder(byNeed, `${pairing.studied.question.id}\n${nameOf(pairing.target)}`, pairing);
  }

  let counts = new Map<string, number>();
  for (let round = 0; round < ROUNDS; round++) {
    const strength = (pairing: Pairing): number =>
      (pairing.fit * (counts.get(pairKey(pairing)) ?? 1)) /
      (round === 0 ? 1 : uses.get(pairing.phrase.key)!.length);
    const next = new Map<string, number>();
    for (const rivals of byNeed.values()) {
      const total = rivals.reduce((sum, pairing) => sum + strength(pairing), NOTHING);
      for (const pairing of rivals) {
        next.set(pairKey(pairing), (next.get(pairKey(pairing)) ?? 0) + strength(pairing) / total);
      }
    }
    counts = next;
  }

  return [...byPair].flatMap(([key, seen]) => {
    const { phrase, target } = seen[0]!;
    const users = uses.get(phrase.key)!;
    const reads = ({ gold }: Case): boolean =>
      gold.facts.tables.has(nameOf(target)) || gold.facts.columns.has(nameOf(target));
    const company = users.filter(reads).length / users.length;
    if (company < LEAST_COMPANY) return [];
    const lesson = {
      kind: 'synonym',
      phrase: phrase.text,
      table: target.table,
      column: target.column,
    } as const;
    return {
      lesson,
      weight: counts.get(key)! * company,
      evidence: [...new Set(seen.map(({ studied }) => studied))],
    };
  });
}
