/** A benchmark is questions whose right answers are known. */
import { z } from 'zod';
import { limits } from '../../engine/limits.ts';
import { scoringSchema, scorings } from '../score/same-result.ts';

export const MOST_QUESTIONS = 10_000;

export const splits = ['dev', 'test'] as const;
export type Split = (typeof splits)[number];

const sql = z.string().trim().min(1).max(limits.sqlLength);

const words = z.string().trim().min(1).max(limits.questionLength);
const MOST_BEFORE = 20;

export const questionSchema = z.object({
  id: z.string().min(1),
  question: words,
  /** The earlier questions of its conversation. They are asked first, and only the last answer is scored. */
  before: z.array(words).max(MOST_BEFORE).readonly().optional(),
  /** The gold query; null when the data cannot answer. */
  sql: sql.nullable(),
  /** Other queries that are right too. */
  alternatives: z.array(sql).readonly().optional(),
  /** The engine that the SQL was written for, so that it keeps its meaning on the other. Absent: whichever is open. */
  dialect: z.enum(['sqlite', 'duckdb']).optional(),
  /** The name of the database that it asks, when that is not the open data. */
  database: z.string().optional(),
  /** What its author explains beside it. The coach reads it; the planners never do. */
  note: z.string().optional(),
  difficulty: z.string().optional(),
  tags: z.array(z.string()).readonly().optional(),
});
export type Question = Readonly<z.infer<typeof questionSchema>>;

/** With the questions before it: "only 2024" is another question in each conversation. */
export function inFull({ question, before = [] }: Pick<Question, 'question' | 'before'>): string {
  return [...before, question].join(' → ');
}

/** Marks a question that synth made. */
export const GENERATED = 'generated';

/** A question on its way in. One with a `split` keeps it. */
export type Incoming = Omit<Question, 'id'> & { readonly id?: string; readonly split?: Split };

export const benchmarkSettingsSchema = z.object({
  /** The frozen clock, for the gold and the answers alike. */
  now: z.iso.datetime({ local: true }),
  fixes: z.boolean(),
  scoring: scoringSchema,
  seed: z.int().nonnegative(),
  testShare: z.number().min(0).max(0.9),
});
export type BenchmarkSettings = Readonly<z.infer<typeof benchmarkSettingsSchema>>;

export function defaultSettings(now: string): BenchmarkSettings {
  return { now, fixes: true, scoring: scorings['extra-columns'], seed: 1, testShare: 0.5 };
}

/** Gold on the open data is in that data's dialect, unless it says otherwise. */
export function inDialect(question: Incoming, dialect: Question['dialect']): Incoming {
  const isOpenGold = question.sql !== null && question.database === undefined;
  return isOpenGold ? { ...question, dialect: question.dialect ?? dialect } : question;
}
