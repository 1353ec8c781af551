/** The questions asked of each workspace. Rows are not kept: a saved plan runs again when its answer is opened. */
import { z } from 'zod';
import type { Answer } from '../engine/answer.ts';
import { planSchema, type Plan } from '../engine/sql/plan/schema.ts';
import { defineCollection } from './records.ts';

export interface ThreadEntry {
  readonly id: string;
  readonly workspace: string;
  /** Milliseconds since 1970. */
  readonly askedAt: number;
  readonly question: string;
  /** Whether a person changed the reading, so that it no longer follows from the question. */
  readonly edited: boolean;
  /** The question that this one follows up. */
  readonly follows: { readonly question: string; readonly plan: Plan; readonly sure: boolean } | null;
  readonly answer: Omit<Answer, 'rows' | 'columns' | 'truncated'>;
}

const answer = z.object({
  status: z.enum(['answered', 'uncertain', 'refused', 'error']),
  confidence: z.number(),
  source: z.enum(['trusted', 'builtin', 'model', 'both', 'person']).nullable(),
  reading: z.string().nullable(),
  plan: planSchema.nullable(),
  proposed: planSchema.optional(),
  sql: z.string().nullable(),
  params: z.array(z.union([z.string(), z.number(), z.boolean(), z.null()])).nullable(),
  displaySql: z.string().nullable(),
  findings: z.array(
    z.object({
      kind: z.string(),
      message: z.string(),
      repaired: z.boolean().optional(),
      doubt: z.boolean().optional(),
      fix: z.object({ label: z.string(), plan: planSchema }).optional(),
    }),
  ),
  alternatives: z.array(
    z.object({ reading: z.string(), plan: planSchema, confidence: z.number().optional() }),
  ),
  reason: z.string().nullable(),
  trace: z.array(
    z.object({
      step: z.string(),
      at: z.number(),
      ms: z.number(),
      input: z.unknown().optional(),
      output: z.unknown().optional(),
      tokens: z.object({ prompt: z.number(), completion: z.number() }).optional(),
    }),
  ),
});

/** One record for each entry, keyed by its id, so that two tabs never write over each other's questions. */
export const threadEntries = defineCollection<ThreadEntry>({
  name: 'thread',
  version: 1,
  schema: z.object({
    id: z.string(),
    workspace: z.string(),
    askedAt: z.number(),
    question: z.string(),
    edited: z.boolean(),
    follows: z.object({ question: z.string(), plan: planSchema, sure: z.boolean() }).nullable(),
    answer,
  }),
});

/** Newest first. An unreadable entry stays in the store, and is left out. */
export async function readThread(workspace: string): Promise<ThreadEntry[]> {
  const { records } = await threadEntries.list();
  return records
    .map(({ value }) => value)
    .filter((entry) => entry.workspace === workspace)
    .sort((a, b) => b.askedAt - a.askedAt);
}

export async function forgetThread(workspace: string): Promise<void> {
  for (const { id } of await readThread(workspace)) await threadEntries.remove(id);
}
