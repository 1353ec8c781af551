/** Reads the question files of Spider, BIRD and EHRSQL. */
import { z } from 'zod';
import { compact } from '../../engine/sql/plan/walk.ts';
import { questionSchema, splits, type Incoming } from './question.ts';

const id = z.union([z.string(), z.number()]).transform(String).optional();

const entrySchema = z
  .object({
    question: questionSchema.shape.question,
    before: questionSchema.shape.before,
    query: questionSchema.shape.sql.optional(),
    /** BIRD's name for the query. */
    SQL: questionSchema.shape.sql.optional(),
    alternatives: questionSchema.shape.alternatives,
    db_id: z.string().optional(),
    id,
    question_id: id,
    evidence: z.string().optional(),
    difficulty: z.string().optional(),
    tags: questionSchema.shape.tags,
    is_impossible: z.boolean().optional(),
    split: z.enum(splits).optional().catch(undefined),
  })
  .refine((entry) => entry.query !== undefined || entry.SQL !== undefined || entry.is_impossible, {
    error: 'It needs a "query", which is null if the data cannot answer',
  });

export function readJsonQuestions(name: string, text: string): Incoming[] {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch (cause) {
    throw new Error(`${name} cannot be read as JSON: ${(cause as Error).message}`, { cause });
  }
  if (!Array.isArray(parsed)) throw new Error(`${name} must hold an array of questions.`);
  return parsed.map((given, at) => {
    const { data: entry, error } = entrySchema.safeParse(given);
    if (!entry) {
      const { path, message } = error.issues[0]!;
      throw new Error(`${name}, question ${[at + 1, ...path].join(', ')}: ${message}.`);
    }
    const { question, before, alternatives, difficulty, tags, split } = entry;
    const query = entry.query ?? entry.SQL ?? null;
    // EHRSQL writes the word.
    const sql = entry.is_impossible || query === 'null' ? null : query;
    const known = {
      id: entry.id ?? entry.question_id,
      database: entry.db_id,
      note: entry.evidence || undefined,
    };
    return compact({ ...known, question, before, sql, alternatives, difficulty, tags, split });
  });
}
