/**
 * How long the built-in planner takes for a whole answer: on each question's own database, on one of 500 tables,
 * and beside a model that answers its plain prompt.
 * usage: tsx bench/planner/speed.ts DATA MODEL_URL [EVERY_NTH]
 */
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { median } from 'd3-array';
import { DatabaseFolder } from '../../src/cli/question-set.ts';
import { ask } from '../../src/engine/ask.ts';
import { createContext } from '../../src/engine/context.ts';
import type { Dataset } from '../../src/engine/dataset.ts';
import { connectEndpoint } from '../../src/models/endpoint.ts';
import { loadNetwork } from '../../src/models/network-node.ts';
import { mergeDatabases } from '../model/merge.ts';
import { plainRequest, schemaStatements } from '../model/plain-prompt.ts';
import { databasePath, readQuestions, type Question } from '../model/questions.ts';

const TABLES = 500;

const [data = '', modelUrl = '', nth = '40'] = process.argv.slice(2);
const databases = join(data, 'spider/database');
const questions = readQuestions(join(data, 'spider/dev.json'), Number(nth));
const own = new DatabaseFolder(databases);
const network = await loadNetwork();

/** `prepare` does what is done once for a file, and gives the work to time. */
async function medianMs(prepare: (question: Question) => Promise<() => Promise<unknown>>): Promise<number> {
  const times: number[] = [];
  for (const question of questions) {
    const work = await prepare(question);
    const began = performance.now();
    await work();
    times.push(performance.now() - began);
  }
  return median(times)!;
}

async function asking({ question }: Question, dataset: Dataset): Promise<() => Promise<unknown>> {
  // A file's first question builds its index of values.
  await ask('how many are there', createContext(dataset), { network });
  return () => ask(question, createContext(dataset), { network });
}

/** The questions' databases and then others, with all their rows, as one file. */
async function writeMerged(path: string): Promise<void> {
  const ids = new Set<string>();
  let tables = 0;
  for (const id of [...questions.map(({ db_id }) => db_id), ...readdirSync(databases)]) {
    if (tables >= TABLES || ids.has(id)) continue;
    ids.add(id);
    tables += (await schemaStatements(databasePath(databases, id))).length;
  }
  writeFileSync(path, (await mergeDatabases(databases, ids)).bytes);
}

const builtin = await medianMs(async (question) => asking(question, await own.dataset(question.db_id)));
await own.close();

const scratch = mkdtempSync(join(tmpdir(), 'asktab-'));
await writeMerged(join(scratch, 'merged.sqlite'));
const folder = new DatabaseFolder(scratch);
const merged = await folder.dataset('merged');
const large = await medianMs((question) => asking(question, merged));
await folder.close();
rmSync(scratch, { recursive: true });
console.log(`Built-in planner: ${builtin.toFixed(0)} ms at the median of ${questions.length} questions`);
console.log(
  `On ${merged.catalog.tables.length} tables: ${large.toFixed(0)} ms, ${(large / builtin).toFixed(1)} times as long`,
);

const model = await connectEndpoint(modelUrl);
const plain = await medianMs(async ({ db_id, question }) => {
  const request = plainRequest(await schemaStatements(databasePath(databases, db_id)), question);
  return () => model.complete(request);
});
console.log(
  `${model.name}, plain prompt: ${plain.toFixed(0)} ms, ${(plain / builtin).toFixed(1)} times as long`,
);
