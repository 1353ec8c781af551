/** Question sets in Spider's layout, and a way through them that suits a server's prefix cache. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export interface Question {
  readonly db_id: string;
  readonly question: string;
  readonly query: string | null;
  /** Other queries that are right too. */
  readonly alternatives?: readonly string[];
  /** The earlier questions of its conversation. */
  readonly before?: readonly string[];
  readonly tier?: string;
  /** BIRD's hint. */
  readonly evidence?: string;
}

export function readQuestions(path: string, every = 1): Question[] {
  return (JSON.parse(readFileSync(path, 'utf8')) as Question[]).filter((_, index) => index % every === 0);
}

export function databasePath(folder: string, id: string): string {
  const nested = join(folder, id, `${id}.sqlite`);
  return existsSync(nested) ? nested : join(folder, `${id}.sqlite`);
}

/** A lane that joins another on a database must read its schema again, which pays only for this many questions. */
const WORTH_JOINING = 20;

/**
 * Answers each database's questions one after another, so that they share a prompt prefix, in several `lanes`, which a
 * server batches. The results come in the order of the questions.
 */
export async function byDatabase<Result>(
  questions: readonly Question[],
  lanes: number,
  open: (id: string) => Promise<(question: Question) => Promise<Result>>,
): Promise<Result[]> {
  const queues = [...new Set(questions.map(({ db_id }) => db_id))].map((id) => ({
    id,
    lanes: 0,
    waiting: [...questions.entries()].filter(([, { db_id }]) => db_id === id),
  }));
  const longestQueue = (): (typeof queues)[number] | undefined =>
    queues
      .filter(({ lanes, waiting }) => waiting.length > lanes * WORTH_JOINING)
      .sort((a, b) => a.lanes - b.lanes || b.waiting.length - a.waiting.length)[0];
  const results: Result[] = [];
  let done = 0;

  async function lane(): Promise<void> {
    for (let queue = longestQueue(); queue; queue = longestQueue()) {
      queue.lanes++;
      const answer = await open(queue.id);
      for (let next = queue.waiting.shift(); next; next = queue.waiting.shift()) {
        results[next[0]] = await answer(next[1]);
        if (++done % 10 === 0) console.error(`${done} of ${questions.length}`);
      }
    }
  }

  await Promise.all(Array.from({ length: lanes }, lane));
  return results;
}

/** Writes one line for each prediction, and beside them the questions that they answer, for the scorer. */
export function writePredictions(
  path: string,
  questions: readonly Question[],
  lines: readonly unknown[],
): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  writeFileSync(path.replace(/(\.jsonl)?$/, '.questions.json'), JSON.stringify(questions));
}
