/** A file of questions in Spider's layout, and the folder of databases that they run on. */
import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { openPaths } from '../databases/node.ts';
import { openDataset } from '../engine/open.ts';
import type { Dataset } from '../engine/dataset.ts';
import { taughtDataset } from '../engine/knowledge/apply.ts';
import { noKnowledge, type Knowledge } from '../engine/knowledge/knowledge.ts';
import type { Values } from './command.ts';
import { wholeNumber } from './options.ts';

export const questionSetFlags = {
  questions: { value: 'F.json', required: true, help: 'A JSON array of questions, each with its db_id' },
  databases: { value: 'DIR', required: true, help: 'Holds ID/ID.sqlite or ID.sqlite for each db_id' },
  out: { value: 'F.jsonl', required: true, help: 'Gets one line for each question, in order' },
  limit: { value: 'N', help: 'Stop after the first N questions' },
} as const;

/** The entries are not checked here, so that a bad one spoils only its own line. */
export function readQuestions({ questions, limit }: Values<typeof questionSetFlags>): unknown[] {
  let parsed: unknown;
  try {
    parsed = JSON.parse(new TextDecoder().decode(readFileSync(questions)));
  } catch (error) {
    throw new Error(`${questions} cannot be read as JSON: ${(error as Error).message}`, { cause: error });
  }
  const entries = z.array(z.unknown()).safeParse(parsed);
  if (!entries.success) throw new Error(`${questions} must hold an array of questions.`);
  return entries.data.slice(0, limit === undefined ? undefined : wholeNumber('limit', limit));
}

/** Makes the folders of the files to write, before any work is spent, and keeps those files off each other. */
export function prepareOutputs(questions: string, ...outputs: (string | undefined)[]): void {
  const taken = new Set([resolve(questions)]);
  for (const path of outputs.filter((each) => each !== undefined)) {
    if (taken.has(resolve(path))) throw new Error(`${path} is named twice, and would be written over.`);
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory())
      throw new Error(`${path} is a folder, not a file to write.`);
    taken.add(resolve(path));
    mkdirSync(dirname(path), { recursive: true });
  }
}

/** Each open database holds a thread and its rows. */
const MOST_OPEN = 6;

export class DatabaseFolder {
  readonly #folder: string;
  readonly #knowledge: Knowledge;
  /** Least recently used first. */
  readonly #open = new Map<string, Dataset>();

  constructor(folder: string, knowledge: Knowledge = noKnowledge) {
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
      throw new Error(`${folder} is not a folder of databases.`);
    }
    this.#folder = folder;
    this.#knowledge = knowledge;
  }

  async dataset(id: string): Promise<Dataset> {
    const dataset =
      this.#open.get(id) ??
      (await taughtDataset(await openDataset(await openPaths([this.#pathOf(id)])), this.#knowledge));
    this.#open.delete(id);
    this.#open.set(id, dataset);
    for (const [stale, { database }] of [...this.#open].slice(0, -MOST_OPEN)) {
      this.#open.delete(stale);
      await database.close();
    }
    return dataset;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#open.values()].map(({ database }) => database.close()));
    this.#open.clear();
  }

  #pathOf(id: string): string {
    const paths = [join(this.#folder, id, `${id}.sqlite`), join(this.#folder, `${id}.sqlite`)];
    const path = paths.find((each) => existsSync(each));
    if (!path) throw new Error(`There is no database "${id}": neither ${paths.join(' nor ')} exists.`);
    return path;
  }
}
