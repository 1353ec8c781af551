/**
 * Learns from the labels what each word asks of a Query ("cumulative" asks for a running total), which words are
 * harmless, and which columns a word stands for. The coverage check reads the result.
 * usage: lexicon.ts PREPARED
 */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileUnder } from '../src/engine/link/spans.ts';
import type { Sighting } from './examples/words.ts';

const least = { databases: 3, forTrait: 2, lift: 1.6, met: 0.95, idle: 0.5, frequent: 100 };
const leastOfMeaning = { databases: 2, share: 0.05, lift: 4 };
const most = { traits: 5, metByChance: 0.65, lacking: 0.15, luck: 1e-5 };

const folder = join(process.argv[2]!, 'words');
const sightings = readdirSync(folder)
  .filter((name) => !name.startsWith('held-out'))
  .flatMap((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')) as Sighting[]);
const lacks = new Map<string, Sighting[]>();
for (const each of sightings) if (each.missing) fileUnder(lacks, each.missing, each);

function shareWith(some: readonly Sighting[], traits: readonly string[]): number {
  return some.filter((each) => traits.some((trait) => each.traits.includes(trait))).length / some.length;
}

const databasesOf = (some: readonly Sighting[]): number => new Set(some.map(({ database }) => database)).size;

/** A few traits of which nearly every label with the word has one, where many labels without it have none. */
function demandOf(
  own: readonly Sighting[],
  background: readonly Sighting[],
  isCue: boolean,
): string[] | undefined {
  const isFrequent = isCue && own.length >= least.frequent;
  const traits: string[] = [];
  const lacking = (some: readonly Sighting[]): Sighting[] =>
    some.filter((each) => !traits.some((trait) => each.traits.includes(trait)));
  while (traits.length < most.traits) {
    const [left, others] = [lacking(own), lacking(background)];
    const [best] = [...new Set(left.flatMap((each) => each.traits))]
      .filter((trait) => databasesOf(left.filter((each) => each.traits.includes(trait))) >= least.forTrait)
      .map((trait) => ({ trait, share: shareWith(left, [trait]), usual: shareWith(others, [trait]) }))
      .filter(({ share, usual }) => share > least.lift * usual || (isFrequent && share > usual + 0.2))
      // Half of all Queries are lists: to allow them would excuse any word there.
      .filter(
        ({ trait, share }) =>
          trait !== 'list' || (traits.length === 0 && share >= 0.85) || traits[0] === 'grouped',
      )
      .sort((a, b) => b.share - b.usual - (a.share - a.usual));
    if (!best || left.length < 0.025 * own.length) break;
    traits.push(best.trait);
  }
  const byChance = shareWith(background, traits);
  // Each further trait that was picked to fit makes luck likelier.
  const luck = byChance ** databasesOf(own) * 30 ** (traits.length - 1);
  return shareWith(own, traits) >= least.met &&
    byChance <= (isFrequent ? 0.9 : most.metByChance) &&
    luck <= most.luck
    ? traits
    : undefined;
}

function learn(all: readonly Sighting[]): Record<string, string[]> {
  const background = all.filter((_, at) => at % Math.ceil(all.length / 1000) === 0);
  const byKey = new Map<string, Sighting[]>();
  const contentWords = new Set<string>();
  for (const each of all) {
    for (const key of new Set(each.spare.flatMap(({ keys }) => keys))) fileUnder(byKey, key, each);
    for (const { keys, role } of each.spare) if (role === 'content') contentWords.add(keys[0]!);
  }
  const entries = [...byKey].flatMap(([key, own]): [string, string[]][] => {
    const lacking = lacks.get(key)?.length ?? 0;
    const isKnown = databasesOf(own) >= least.databases;
    if (!isKnown || !/[\p{L}%<>]/u.test(key) || lacking > most.lacking * own.length) return [];
    const isCue = own[0]!.spare.some(({ keys, role }) => role === 'cue' && keys[0] === key);
    const demand = demandOf(own, background, isCue);
    // A long list for a rare cue is luck, and its class knows better.
    if (demand && !(isCue && demand.length > 2 && own.length < least.frequent)) return [[key, demand]];
    const isIdle = own.filter(({ hasRoom }) => !hasRoom).length >= least.idle * own.length;
    if (own.some(({ spare }) => spare.some(({ keys }) => keys[0] === key && keys[1] === '(negation)')))
      return [];
    // A cue that is often seen, and asks for nothing, must not take the demand of its class.
    return (isCue && !demand && own.length >= 30) || (isIdle && contentWords.has(key)) ? [[key, []]] : [];
  });
  return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** For each word, the words in the names of the columns that it stood for, on several databases and not by chance. */
function meaningsIn(all: readonly Sighting[]): Record<string, string> {
  const [byWord, byName] = [new Map<string, Sighting[]>(), new Map<string, Sighting[]>()];
  for (const each of all) {
    const words = each.spare.flatMap(({ keys, role }) => (role === 'stop' ? [] : keys[0]!));
    for (const word of new Set(words)) fileUnder(byWord, word, each);
    for (const name of each.unnamed) fileUnder(byName, name, each);
  }
  const entries = [...byWord].flatMap(([word, own]): [string, string][] => {
    const names = [...new Set(own.flatMap(({ unnamed }) => unnamed))].filter((name) => {
      const both = own.filter(({ unnamed }) => unnamed.includes(name));
      const usual = byName.get(name)!.length / all.length;
      const isCommon =
        both.length / own.length >= Math.max(leastOfMeaning.share, leastOfMeaning.lift * usual);
      return name.length > 1 && databasesOf(both) >= leastOfMeaning.databases && isCommon;
    });
    return names.length > 0 && /^[a-z ]+$/.test(word) ? [[word, names.sort().join(' ')]] : [];
  });
  return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}

const answerable = sightings.filter(({ missing }) => !missing);
const lexicon = {
  alone: learn(answerable.filter(({ followsUp }) => !followsUp)),
  after: learn(answerable.filter(({ followsUp }) => followsUp)),
};
writeFileSync('src/engine/planners/coverage/lexicon.json', JSON.stringify(lexicon, null, 2));
writeFileSync(
  'src/engine/planners/coverage/meanings.json',
  JSON.stringify(meaningsIn(answerable.filter(({ unnamed }) => unnamed.length > 0)), null, 2),
);
