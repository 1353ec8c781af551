/** Writes databases and questions for training: generate.ts --out DIR [--count N] [--seed S] [--variants V] */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import initSqlJs from 'sql.js';
import { z } from 'zod';
import { readDomains } from './domain.ts';
import { writeQuestions } from './question.ts';
import { Random } from './random.ts';
import { renderSchema } from './schema.ts';
import { sqliteBytes } from './sqlite.ts';

const whole = z.coerce.number().int().nonnegative();
const text = { type: 'string' } as const;
const { out, count, seed, variants } = z
  .object({
    out: z.string(),
    count: whole.default(30_000),
    seed: whole.default(1),
    variants: whole.min(1).default(5),
  })
  .parse(parseArgs({ options: { out: text, count: text, seed: text, variants: text } }).values);

const random = new Random(seed);
const schemas = readDomains().flatMap((domain) =>
  Array.from({ length: variants }, (_, variant) => renderSchema(random, domain, variant)),
);

const sqlite = await initSqlJs();
for (const schema of schemas) {
  const folder = join(out, 'database', schema.id);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${schema.id}.sqlite`), sqliteBytes(sqlite, random, schema));
}

const lines = writeQuestions(random, schemas, count).map((question) => `${JSON.stringify(question)}\n`);
writeFileSync(join(out, 'questions.jsonl'), lines.join(''));
console.error(`Wrote ${lines.length} questions about ${schemas.length} databases to ${out}.`);
