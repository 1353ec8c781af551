/** Places new questions in the dev or the test split. */
import { itemKey } from '../../engine/knowledge/merge.ts';
import { fileUnder } from '../../engine/link/spans.ts';
import { shuffled } from '../seeded.ts';
import {
  inFull,
  MOST_QUESTIONS,
  splits,
  type BenchmarkSettings,
  type Incoming,
  type Question,
  type Split,
} from './question.ts';
import { twinGroups } from './twins.ts';

export type Splits = Readonly<Record<Split, readonly Question[]>>;

export interface Placed extends Splits {
  /** How many of the new questions the benchmark had already. */
  readonly repeats: number;
  /** How many test questions went to dev, to join a near-duplicate. */
  readonly moved: number;
}

type Entry = Question & { readonly split?: Split };

/**
 * Near-duplicates go to one side together. What has been in dev may have been studied, so it never goes to test:
 * where a group has both, it goes to dev. Other groups are dealt in a seeded order, within each stratum.
 */
export function place(
  held: Splits,
  incoming: readonly Incoming[],
  { seed, testShare }: Pick<BenchmarkSettings, 'seed' | 'testShare'>,
): Placed {
  const old = splits.flatMap((split) => held[split].map((question): Entry => ({ ...question, split })));
  const added = newAmong(incoming, old);
  const entries = [...old, ...added];
  if (entries.length > MOST_QUESTIONS) {
    throw new Error(
      `That makes ${entries.length} questions, and a benchmark holds ${MOST_QUESTIONS} at most.`,
    );
  }

  const sides = new Map<Entry, Split>();
  const strata = new Map<string, Entry[][]>();
  // What test is owed passes from one stratum to the next, so that many small strata still give the share.
  let owed = 0;
  function assign(group: readonly Entry[], side: Split): void {
    for (const entry of group) sides.set(entry, side);
    owed += group.length * (testShare - Number(side === 'test'));
  }
  for (const group of twinGroups(entries)) {
    const side = splits.find((split) => group.some((entry) => entry.split === split));
    if (side) assign(group, side);
    else fileUnder(strata, stratumOf(group[0]!), group);
  }
  // A backlog from questions that came with a split must not send a whole stratum one way.
  owed = Math.max(-1, Math.min(1, owed));
  for (const key of [...strata.keys()].sort()) {
    for (const group of shuffled(strata.get(key)!, seed)) {
      assign(group, testShare > 0 && owed + group.length * testShare > group.length / 2 ? 'test' : 'dev');
    }
  }

  const on = (side: Split): Question[] =>
    entries.filter((entry) => sides.get(entry) === side).map(({ split, ...question }) => question);
  const moved = entries.filter((entry) => entry.split === 'test' && sides.get(entry) === 'dev').length;
  return { dev: on('dev'), test: on('test'), repeats: incoming.length - added.length, moved };
}

function newAmong(incoming: readonly Incoming[], old: readonly Entry[]): Entry[] {
  const keyOf = (entry: Incoming): string =>
    JSON.stringify([
      entry.database,
      itemKey('examples', { question: inFull(entry), sql: '', dialect: 'sqlite' }),
    ]);
  const asked = new Set(old.map(keyOf));
  const ids = new Set(old.map(({ id }) => id));
  let number = old.length;
  return incoming.flatMap((entry) => {
    if (asked.has(keyOf(entry))) return [];
    asked.add(keyOf(entry));
    let { id } = entry;
    while (id === undefined || ids.has(id)) id = `q${++number}`;
    ids.add(id);
    return { ...entry, id };
  });
}

/** By database, and by the author's difficulty or else the build of the query. */
function stratumOf({ database, difficulty, sql }: Question): string {
  if (sql === null) return JSON.stringify([database, 'unanswerable']);
  const build = [/select[^]*\bselect\b/i, /\bjoin\b/i, /\bgroup\s+by\b/i].findIndex((clause) =>
    clause.test(sql),
  );
  return JSON.stringify([database, difficulty ?? build]);
}
