/** The validation questions. The invented databases are built from their scripts. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import initSqlJs from 'sql.js';
import { readQuestions, type Question } from '../model/questions.ts';
import kept from './kept.json';

const here = import.meta.dirname;
const namesIn = (folder: string): string[] =>
  readdirSync(join(here, folder))
    .filter((name) => name.endsWith('.sql'))
    .map((name) => join(folder, name.slice(0, -'.sql'.length)))
    .sort();
const isKept = (name: string): boolean => kept.some((each) => name.endsWith(each));

/** `kept` is for the final figure alone: nothing is fitted on it, and its misses are not studied. */
export const validation = {
  open: namesIn('analysts').filter((name) => !isKept(name)),
  kept: namesIn('analysts').filter(isKept),
  faults: namesIn('.'),
};

export function questionsOf(names: readonly string[]): Question[] {
  return names.flatMap((name) => readQuestions(join(here, `${name}.json`)));
}

export async function buildDatabases(names: readonly string[], folder: string): Promise<void> {
  const sqlite = await initSqlJs();
  mkdirSync(folder, { recursive: true });
  for (const name of names) {
    const database = new sqlite.Database().run(readFileSync(join(here, `${name}.sql`), 'utf8'));
    writeFileSync(join(folder, `${name.split('/').at(-1)}.sqlite`), database.export());
    database.close();
  }
}
