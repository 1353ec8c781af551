/** The questions asked of each workspace. Rows are not kept: a saved answer runs again when it is opened. */
import { z } from 'zod';
import { chartRequestSchema, type Answer, type Last } from '../engine/answer.ts';
import { fieldSchema, querySchema } from '../engine/query/schema.ts';
import { planSchema } from '../engine/sql/plan/schema.ts';
import { defineCollection } from './records.ts';

/** One reading of a question. */
export interface Version {
  /** Whether a person changed the reading, so that it no longer follows from the question. */
  readonly edited: boolean;
  /** The question that this one follows up. Without its `query`, the follow-up cannot be planned again. */
  readonly follows: ({ readonly question: string; readonly sure: boolean } & Partial<Last>) | null;
  readonly answer: Omit<Answer, 'rows' | 'columns' | 'truncated'>;
}

export interface ThreadEntry extends Version {
  readonly id: string;
  readonly workspace: string;
  /** Milliseconds since 1970. */
  readonly askedAt: number;
  readonly question: string;
  /** What Undo steps back through, oldest first. */
  readonly earlier: readonly Version[];
}

const scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const chart = chartRequestSchema.optional();
const answer = z.object({
  status: z.enum(['answered', 'uncertain', 'refused', 'error']),
  confidence: z.number(),
  source: z.enum(['trusted', 'builtin', 'model', 'both', 'person']).nullable(),
  reading: z.string().nullable(),
  query: querySchema.optional(),
  plan: planSchema.nullable(),
  proposed: planSchema.optional(),
  sql: z.string().nullable(),
  params: z.array(scalar).nullable(),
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
    z.object({
      reading: z.string(),
      query: querySchema.optional(),
      plan: planSchema,
      confidence: z.number().optional(),
    }),
  ),
  clarification: z
    .object({
      question: z.string(),
      options: z.array(
        z.object({
          label: z.string(),
          query: querySchema,
          teaches: z
            .object({
              words: z.string(),
              field: fieldSchema,
              value: scalar.optional(),
              sql: z.string().optional(),
            })
            .optional(),
        }),
      ),
    })
    .optional(),
  followsUp: z.boolean().optional(),
  chart,
  asksWhy: z.boolean().optional(),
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

const version = z.object({
  edited: z.boolean(),
  follows: z
    .object({ question: z.string(), query: querySchema.optional(), sure: z.boolean(), chart })
    .nullable(),
  answer,
});

/** One record for each entry, keyed by its id, so that two tabs never write over each other's questions. */
export const threadEntries = defineCollection<ThreadEntry>({
  name: 'thread',
  version: 2,
  schema: version.extend({
    id: z.string(),
    workspace: z.string(),
    askedAt: z.number(),
    question: z.string(),
    earlier: z.array(version),
  }),
  // Version 1 has plans and no Query. Only the catalog can raise one, so that waits until the answer is opened.
  migrations: { 1: (old) => ({ ...(old as object), earlier: [] }) },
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
