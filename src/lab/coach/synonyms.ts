/** Pairs the words that name nothing with the tables and columns that the gold plans read and no word names. */
import { greatest, group, sum } from 'd3-array';
import type { Catalog, ColumnId } from '../../engine/catalog/catalog.ts';
import { findTable } from '../../engine/catalog/lookup.ts';
import type { NameLink } from '../../engine/link/links.ts';
import { stem } from '../../engine/link/name-index.ts';
import { covers, encloses, overlaps } from '../../engine/link/spans.ts';
import { spokenName } from '../../engine/link/taught.ts';
import type { Lesson } from './lesson.ts';
import { sparePhrases, type Phrase } from './phrases.ts';
import { nameOf, type Candidate, type Case } from './study.ts';

type Target = Pick<NameLink, 'table' | 'column'>;

interface Need {
  readonly target: Target;
  /** From 0 to 1: how much the question would need a word for it. */
  readonly need: number;
}

interface Pairing {
  readonly phrase: Phrase;
  readonly target: Target;
  /** Things of one name share it, as a word for one `city` column is a word for another. */
  readonly meaning: string;
  readonly studied: Case;
  readonly fit: number;
}

/** The weight of "this phrase means none of them". */
const NOTHING = 0.25;
const ROUNDS = 4;
/** A phrase that means a thing comes with it in most of the questions that use the phrase. */
const LEAST_COMPANY = 0.6;
/** Two wordings of one question may share a phrase by chance. */
const FEWEST_TOGETHER = 3;

function meaningOf(target: Target): string {
  return spokenName(target).map(stem).join(' ');
}

/** The table whose rows a key stands for. */
function tableBehind({ table, column }: ColumnId, catalog: Catalog): string | undefined {
  const edge = catalog.joins.find(({ from }) => from.table === table && from.columns.join() === column);
  return edge?.to.table ?? (findTable(catalog, table)?.primaryKey.join() === column ? table : undefined);
}

function needsOf({ links, named, gold: { facts } }: Case, catalog: Catalog): Need[] {
  const valued = new Set(links.values.filter(({ score }) => score >= 0.9).map(nameOf));
  const columns = [...facts.columns.values()].filter((column) => !named.has(nameOf(column)));
  const behind = columns.flatMap((column) => tableBehind(column, catalog) ?? []);
  const tables = [...new Set([...facts.tables, ...behind])].map((table) => {
    const isRead =
      behind.includes(table) || [...facts.columns.values()].some((column) => column.table === table);
    return { target: { table }, need: isRead || facts.tables.size < 3 ? 1 : 0.4 };
  });
  // A stored value finds its column without a word for it, and a key is said by its table's word and "id".
  const others = columns.map((target) => ({
    target,
    need: valued.has(nameOf(target)) ? 0.3 : tableBehind(target, catalog) ? 0.1 : 1,
  }));
  return [...tables.filter(({ target }) => !named.has(target.table)), ...others];
}

function pairingsIn(studied: Case, catalog: Catalog): Pairing[] {
  const phrases = sparePhrases(studied);
  return needsOf(studied, catalog).flatMap(({ target, need }) => {
    const toTarget = studied.links.names.filter((name) => nameOf(name) === nameOf(target));
    const meaning = meaningOf(target);
    return phrases.flatMap((phrase) => {
      const isOwnWord = (at: number): boolean =>
        target.column !== undefined && toTarget.some((name) => covers(name, at));
      if (!phrase.borrowed.every(isOwnWord)) return [];
      // The linker's own guess, or a word that the two share, speaks for the pair. A guess elsewhere speaks against.
      const hinted = toTarget.some((name) => overlaps(name, phrase));
      const hint = hinted ? 3 : toTarget.length > 0 ? 0.4 : 1;
      return { phrase, target, meaning, studied, fit: phrase.weight * need * hint };
    });
  });
}

/** Whether the gold reads the thing, or one whose name holds its name: `order_id` keeps "purchase" company. */
function reads({ gold: { facts } }: Case, meaning: string): boolean {
  const targets = [...[...facts.tables].map((table) => ({ table })), ...facts.columns.values()];
  return targets.some((target) => ` ${meaningOf(target)} `.includes(` ${meaning} `));
}

/** A word that is always part of one longer phrase, as "sales" may be of "sales rep", means nothing alone. */
function wholePhrase(seen: readonly Pairing[], alike: readonly (readonly Pairing[])[]): Phrase {
  const { phrase } = seen[0]!;
  const holdsAll = (longer: readonly Pairing[]): boolean =>
    seen.every((part) =>
      longer.some((whole) => whole.studied === part.studied && encloses(whole.phrase, part.phrase)),
    );
  return (seen.length >= FEWEST_TOGETHER ? alike.find(holdsAll)?.[0]?.phrase : undefined) ?? phrase;
}

/** Word alignment as in IBM Model 1: what a phrase explains in one question, it is likelier to explain in another. */
export function synonymCandidates(cases: readonly Case[], catalog: Catalog): Candidate<Lesson>[] {
  const pairings = cases.flatMap((studied) => pairingsIn(studied, catalog));
  const pairKey = ({ phrase, meaning }: Pairing): string => `${phrase.key}\n${meaning}`;
  const uses = group(
    cases.flatMap((studied) =>
      [...new Set(sparePhrases(studied).map(({ key }) => key))].map((key) => ({ key, studied })),
    ),
    ({ key }) => key,
  );
  const byNeed = group(pairings, ({ studied, meaning }) => `${studied.question.id}\n${meaning}`);

  let counts: Map<string, number> | undefined;
  for (let round = 0; round < ROUNDS; round++) {
    const last = counts;
    const strength = (pairing: Pairing): number =>
      pairing.fit * (last ? last.get(pairKey(pairing))! / uses.get(pairing.phrase.key)!.length : 1);
    counts = new Map();
    for (const rivals of byNeed.values()) {
      const total = sum(rivals, strength) + NOTHING;
      for (const pairing of rivals)
        counts.set(pairKey(pairing), (counts.get(pairKey(pairing)) ?? 0) + strength(pairing) / total);
    }
  }

  const pairs = group(pairings, pairKey);
  const byMeaning = group(pairs.values(), ([first]) => first!.meaning);
  return [...pairs].flatMap(([key, seen]) => {
    const { meaning } = seen[0]!;
    const phrase = wholePhrase(seen, byMeaning.get(meaning)!);
    const users = uses.get(phrase.key)!;
    const company = users.filter(({ studied }) => reads(studied, meaning)).length / users.length;
    if (company < LEAST_COMPANY) return [];
    const byTarget = group(seen, ({ target }) => nameOf(target)).values();
    const { table, column } = greatest(byTarget, (own) => sum(own, ({ fit }) => fit))![0]!.target;
    return {
      lesson: { kind: 'synonym', phrase: phrase.text, table, column } as const,
      weight: counts!.get(key)! * company,
      evidence: [...new Set(seen.map(({ studied }) => studied))],
    };
  });
}
