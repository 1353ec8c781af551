/**
 * The baseline: the file's CREATE TABLE statements, the question, and the model's reply taken as it is.
 * usage: tsx bench/model/plain.ts --questions F.json --databases DIR --model-url URL --out F.jsonl [--every N]
 */
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import initSqlJs from 'sql.js';
import { connectEndpoint } from '../../src/models/endpoint.ts';
import { cachedModel } from './cached-model.ts';
import { byDatabase, databasePath, readQuestions, writePredictions } from './questions.ts';

const text = { type: 'string', default: '' } as const;
const { values: flags } = parseArgs({
  options: { questions: text, databases: text, 'model-url': text, out: text, every: text, lanes: text },
});

const sqlite = await initSqlJs();
const server = await connectEndpoint(flags['model-url']);
const questions = readQuestions(flags.questions, Number(flags.every || 1));

const lines = await byDatabase(questions, Number(flags.lanes || 1), async (id) => {
  const database = new sqlite.Database(readFileSync(databasePath(flags.databases, id)));
  const [found] = database.exec(
    `SELECT sql FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'`,
  );
  const schema = found?.values.flat().join('\n');
  database.close();

  return async ({ question }) => {
    let ms = 0;
    const content = `${schema}\n\nWrite one SQLite query that answers the question. Reply with the SQL only.\nQuestion: ${question}`;
    const model = cachedModel(server, (reply) => (ms = reply.ms));
    const reply = await model.complete({ messages: [{ role: 'user', content }], maxTokens: 200 });
    const sql = /```(?:sql\w*)?([^]*?)(```|$)/i.exec(reply.text)?.[1] ?? reply.text;

    return { status: 'answered', sql: sql.split(';')[0]?.trim(), ms, reply };
  };
});
writePredictions(flags.out, questions, lines);
