/** The baseline's prompt: the file's CREATE TABLE statements and the question. */
import { readFileSync } from 'node:fs';
import initSqlJs from 'sql.js';
import type { CompletionRequest } from '../../src/engine/ports.ts';

export async function schemaStatements(path: string): Promise<string[]> {
  const database = new (await initSqlJs()).Database(readFileSync(path));
  const [found] = database.exec(
    `SELECT sql FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'`,
  );
  database.close();
  return found?.values.flat().map(String) ?? [];
}

export function plainRequest(statements: readonly string[], question: string): CompletionRequest {
  const content = `${statements.join('\n')}\n\nWrite one SQLite query that answers the question. Reply with the SQL only.\nQuestion: ${question}`;
  return { messages: [{ role: 'user', content }], maxTokens: 200 };
}
