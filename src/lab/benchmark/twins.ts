/** Finds near-duplicates: a score on one of them says little once the other has been studied. */
import { stem } from '../../engine/link/name-index.ts';
import { fileUnder } from '../../engine/link/spans.ts';
import { isGrammarWord } from '../../engine/link/words.ts';
import { inFull, type Question } from './question.ts';

type Asked = Pick<Question, 'question' | 'before' | 'sql' | 'database'>;

/** The share of two questions' words that both must have. */
const SHARED_WORDS = 0.85;

/** Without its values, aliases, quotes, spacing or letter case. */
export function sqlShape(sql: string): string {
  const aliases = new Set([...sql.toLowerCase().matchAll(/\bas\s+(\w+)/g)].map(([, alias]) => alias));
  const valueless = sql
    .toLowerCase()
    .replace(/'[^']*'|(?<=(?:[=<>]|\blike)\s*)"[^"]*"(?!\.)|(?<![\w.])\d+(?:\.\d+)?/g, '?')
    .replace(/\w+\.(?=[\w"`[*])/g, '');
  const tokens = valueless.match(/[\p{L}\p{N}_]+|[^\s"`[\];]/gu) ?? [];
  return tokens.filter((token) => token !== 'as' && !aliases.has(token)).join(' ');
}

function wordsOf(question: string): Set<string> {
  const words = question.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return new Set(
    words.filter((word) => !isGrammarWord(word)).map((word) => (/^\d/.test(word) ? '0' : stem(word))),
  );
}

function areAlike(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  if (Math.min(a.size, b.size) < SHARED_WORDS * Math.max(a.size, b.size)) return false;
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return shared > 0 && shared >= SHARED_WORDS * (a.size + b.size - shared);
}

/** Groups of questions on one database with the same query, values aside, with nearly the same words, or of one conversation. */
export function twinGroups<Item extends Asked>(items: readonly Item[]): Item[][] {
  const leaders = items.map((_, at) => at);
  function leaderOf(at: number): number {
    while (leaders[at] !== at) at = leaders[at] = leaders[leaders[at]!]!;
    return at;
  }
  const unite = (a: number, b: number): void => void (leaders[leaderOf(a)] = leaderOf(b));

  const words = items.map((item) => wordsOf(inFull(item)));
  const byShape = new Map<string, number>();
  const byOpening = new Map<string, number>();
  const byDatabase = new Map<string | undefined, number[]>();
  items.forEach(({ question, before = [], sql, database }, at) => {
    const opening = JSON.stringify([database, (before[0] ?? question).toLowerCase()]);
    unite(at, byOpening.get(opening) ?? at);
    byOpening.set(opening, at);
    if (sql !== null) {
      const shape = JSON.stringify([database, sqlShape(sql)]);
      unite(at, byShape.get(shape) ?? at);
      byShape.set(shape, at);
    }
    for (const other of byDatabase.get(database) ?? [])
      if (areAlike(words[at]!, words[other]!)) unite(at, other);
    fileUnder(byDatabase, database, at);
  });

  const groups = new Map<number, Item[]>();
  items.forEach((item, at) => fileUnder(groups, leaderOf(at), item));
  return [...groups.values()];
}
