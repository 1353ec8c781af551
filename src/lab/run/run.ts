/** A run is one pass over a split, under conditions that its stamp records. Its results hold no rows. */
import { sum } from 'd3-array';
import { z } from 'zod';
import { efforts, settingsSchema } from '../../engine/planners/llm/settings.ts';
import { benchmarkSettingsSchema, questionSchema, splits } from '../benchmark/question.ts';
import { mistakeSchema } from '../score/mistake.ts';
import { hearingSchema } from './reliability.ts';

/** A run records the settings of the version that made it, which may be others. */
const recordedSettings = settingsSchema.partial({ language: true, define: true }).loose();

export const stampSchema = benchmarkSettingsSchema.omit({ testShare: true }).extend({
  appVersion: z.string(),
  /** Null when the built-in planner answers alone. */
  model: z.object({ name: z.string(), effort: z.enum(efforts), settings: recordedSettings }).nullable(),
  builtin: z.boolean(),
  /** SHA-256 fingerprints. */
  schema: z.string(),
  knowledge: z.string(),
  /** Of the open files' bytes and read settings. Absent where there are no rows, or they were not recorded. */
  data: z.string().optional(),
});
export type Stamp = z.infer<typeof stampSchema>;

/** An absent limit is no limit. */
export const budgetSchema = z.object({
  minutes: z.number().positive().optional(),
  tokens: z.number().positive().optional(),
});
export type Budget = z.infer<typeof budgetSchema>;

export const runSchema = z.object({
  id: z.string(),
  workspace: z.string(),
  split: z.enum(splits),
  /** Milliseconds since 1970. */
  startedAt: z.number(),
  stamp: stampSchema,
  /** As they were when it started, in the order in which they are asked. */
  questions: z.array(questionSchema).readonly(),
});
export type Run = z.infer<typeof runSchema>;

export const verdicts = ['wrong', 'acceptable', 'gold is wrong'] as const;

export const resultSchema = z.object({
  status: z.enum(['answered', 'uncertain', 'refused', 'error']),
  confidence: z.number(),
  source: z.string().nullable(),
  sql: z.string().nullable(),
  reading: z.string().nullable(),
  reason: z.string().nullable(),
  right: z.boolean().nullable(),
  mistake: mistakeSchema.optional(),
  ms: z.number(),
  tokens: z.number(),
  hearing: hearingSchema.optional(),
  calls: z.object({ made: z.number(), failed: z.number() }).optional(),
  /** Whether a call to the model failed or ran out of time. The built-in planner then answers alone. */
  modelFailed: z.boolean().optional(),
  /** A model's triage of a mismatch. No figure depends on it. */
  judgement: z.object({ verdict: z.enum(verdicts), why: z.string(), model: z.string() }).optional(),
  override: z.enum(['right', 'wrong']).optional(),
});
export type Result = z.infer<typeof resultSchema>;

/** `results[n]` answers `run.questions[n]`; a run that has not finished has fewer. */
export interface RunRecord {
  readonly run: Run;
  readonly results: readonly Result[];
  /** In words, what has changed in its split since it started. */
  readonly edited?: readonly string[];
}

export function isFinished({ run, results }: RunRecord): boolean {
  return results.length >= run.questions.length;
}

export function plannerName({ model, builtin }: Pick<Stamp, 'model' | 'builtin'>): string {
  if (!model) return builtin ? 'Built-in planner' : 'No planner';
  return `${builtin ? 'Built-in planner and ' : ''}${model.name} (${model.effort})`;
}

/** To the model. A result that did not count its calls stands for one. */
export function callsIn({ results }: RunRecord): { made: number; failed: number } {
  const calls = results.map(
    ({ calls, modelFailed = false, tokens }) =>
      calls ?? { made: Number(modelFailed || tokens > 0), failed: Number(modelFailed) },
  );
  return { made: sum(calls, ({ made }) => made), failed: sum(calls, ({ failed }) => failed) };
}

/** The planners that took part: a model whose every call failed is not among them. */
export function answeredBy(record: RunRecord): Pick<Stamp, 'model' | 'builtin'> {
  const { made, failed } = callsIn(record);
  const { model, builtin } = record.run.stamp;
  return { model: made > 0 && failed === made ? null : model, builtin };
}
