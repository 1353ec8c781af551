/**
 * Merges the databases of a question set into one, and counts the questions for which the prompt keeps every table
 * that the gold query reads. It needs no model.
 * usage: tsx bench/model/retrieval.ts --questions F.json --databases DIR [--every N] [--tokens N]
 *          [--encoder FOLDER] [--tokenizer tokenizer.json]
 */
import { mkdtempSync, openAsBlob, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Tokenizer } from '@huggingface/tokenizers';

import { openPaths } from '../../src/databases/node.ts';
import { openDataset } from '../../src/engine/open.ts';
import { createContext } from '../../src/engine/context.ts';
import { link } from '../../src/engine/link/link.ts';
import { brief, promptText } from '../../src/engine/planners/llm/prompt.ts';
import { settingsFor } from '../../src/engine/planners/llm/settings.ts';
import { createEmbedder } from '../../src/models/embedder.ts';
import { mergeDatabases } from './merge.ts';
import { readQuestions } from './questions.ts';

const text = { type: 'string', default: '' } as const;
const { values: flags } = parseArgs({
  options: { questions: text, databases: text, every: text, tokens: text, encoder: text, tokenizer: text },
});

const merged = await mergeDatabases(
  flags.databases,
  new Set(readQuestions(flags.questions).map(({ db_id }) => db_id)),
);
const folder = mkdtempSync(join(tmpdir(), 'asktab-'));
writeFileSync(join(folder, 'merged.sqlite'), merged.bytes);
const dataset = await openDataset(await openPaths([join(folder, 'merged.sqlite')]));

const embedder = flags.encoder
  ? await createEmbedder('encoder', (path) => openAsBlob(join(flags.encoder, path)))
  : undefined;
const tokenizer = flags.tokenizer
  ? new Tokenizer(JSON.parse(readFileSync(flags.tokenizer, 'utf8')), {})
  : undefined;
const settings = settingsFor('', 'fast', { promptTokens: Number(flags.tokens || 2500) });
const questions = readQuestions(flags.questions, Number(flags.every || 1));

const totals = {
  questions: questions.length,
  tables: dataset.catalog.tables.length,
  kept: 0,
  shown: 0,
  mostTokens: 0,
};
for (const { question, query, db_id } of questions) {
  const context = createContext(dataset);
  const links = await link(question, context);
  const briefing = await brief(links, context, settings, embedder);
  const shown = briefing.catalog.tables.map(({ name }) => name);
  const needed = [...(query ?? '').matchAll(/\b(?:from|join)\s+(\w+)/gi)].map(([, name = '']) =>
    merged.nameOf(db_id, name),
  );
  if (needed.every((name) => shown.includes(name))) totals.kept++;
  else console.error(`${question} needs ${needed.join(', ')}`);
  totals.shown += shown.length / questions.length;
  totals.mostTokens = Math.max(
    totals.mostTokens,
    tokenizer?.encode(promptText(briefing, settings)).ids.length ?? 0,
  );
}
console.log(totals);
await dataset.database.close();
rmSync(folder, { recursive: true });
