/**
 * The baseline: the file's CREATE TABLE statements, the question, and the model's reply taken as it is.
 * usage: tsx bench/model/plain.ts --questions F.json --databases DIR --model-url URL --out F.jsonl [--every N]
 */
import { parseArgs } from 'node:util';
import { connectEndpoint } from '../../src/models/endpoint.ts';
import { cachedModel } from './cached-model.ts';
import { plainRequest, schemaStatements } from './plain-prompt.ts';
import { byDatabase, databasePath, readQuestions, writePredictions } from './questions.ts';

const text = { type: 'string', default: '' } as const;
const { values: flags } = parseArgs({
  options: { questions: text, databases: text, 'model-url': text, out: text, every: text, lanes: text },
});

const server = await connectEndpoint(flags['model-url']);
const questions = readQuestions(flags.questions, Number(flags.every || 1));

const lines = await byDatabase(questions, Number(flags.lanes || 1), async (id) => {
  const statements = await schemaStatements(databasePath(flags.databases, id));

  return async ({ question }) => {
    let ms = 0;
    const model = cachedModel(server, (reply) => (ms = reply.ms));
    const reply = await model.complete(plainRequest(statements, question));
    const sql = /```(?:sql\w*)?([^]*?)(```|$)/i.exec(reply.text)?.[1] ?? reply.text;

    return { status: 'answered', sql: sql.split(';')[0]?.trim(), ms, reply };
  };
});
writePredictions(flags.out, questions, lines);
