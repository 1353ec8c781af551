/** Question sets in Spider's layout, and a way through them that suits a server's prefix cache. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export interface Question {
  readonly db_id: string;
  readonly question: string;
  readonly query: string | null;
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

/**
 * Answers each database's questions one after another, so that they share a prompt prefix, and `lanes` databases at a
 * time, which a server batches. The results come in the order of the questions.
 */
export async function byDatabase<Result>(
  questions: readonly Question[],
  lanes: number,
  open: (id: string) => Promise<(question: Question) => Promise<Result>>,
): Promise<Result[]> {
  const count = (id: string): number => questions.filter((question) => question.db_id === id).length;
  const waiting = [...new Set(questions.map((question) => question.db_id))].sort(
    (a, b) => count(b) - count(a),
  );
  const results: Result[] = [];
  let done = 0;

  async function lane(): Promise<void> {
    for (let id = waiting.shift(); id; id = waiting.shift()) {
      const answer = await open(id);
      for (const [index, question] of questions.entries()) {
        if (question.db_id !== id) continue;
        results[index] = await answer(question);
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
