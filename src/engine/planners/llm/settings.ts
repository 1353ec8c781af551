/** What can be set of the model planner. An effort is a set of these. */
import { z } from 'zod';
import reliabilities from './reliabilities.json' with { type: 'json' };

export const efforts = ['fast', 'balanced', 'thorough'] as const;
export type Effort = (typeof efforts)[number];

const chance = z.number().gt(0).lt(1);

/** How far a model's word is to be trusted. `choose/tally.ts` says how the numbers combine. */
export const reliabilitySchema = z.object({
  /** The chance that a plan is right when it bound as written, and fits the question as well as any other. */
  clean: chance,
  /** The same, when it needed repair or came from a later turn. */
  mended: chance,
  /** The same, when it fits the question worse. */
  faulty: chance,
  /** How much more often the model agrees with a right built-in plan than chance would have it. */
  agreement: z.number().nonnegative(),
  /** What each further witness of the same model multiplies the odds by. */
  repeat: z.number().min(1),
  /** What the odds are multiplied by on a question that the built-in planner gets wrong. */
  rescue: z.number().positive(),
  /** The power to which the model's probabilities are raised when it judges. */
  judge: z.number().nonnegative(),
});
export type Reliability = z.infer<typeof reliabilitySchema>;

export const settingsSchema = z.object({
  /** What the model is asked to write: SQL, or Query's notation. A reply in SQL is accepted either way. */
  language: z.enum(['sql', 'query']),
  /** Whether it is asked what an unknown word means, for the built-in planner to go on from. */
  define: z.boolean(),
  /** Whether it is asked to settle the built-in planner's close calls. */
  judge: z.boolean(),
  /** Turns in which it is shown its error, or the words that its plan leaves out. */
  retries: z.int().min(0).max(4),
  /** Further proposals, drawn until the vote is settled. */
  samples: z.int().min(0).max(16),
  /** The most that the first prompt may take. A larger schema is narrowed by retrieval. */
  promptTokens: z.int().min(200),
  /** How long one call may take. */
  callSeconds: z.number().positive(),
  reliability: reliabilitySchema,
});
export type ModelSettings = z.infer<typeof settingsSchema>;

const EFFORTS = {
  fast: { retries: 0, samples: 0, define: false, judge: false },
  balanced: { retries: 1, samples: 0, define: true, judge: false },
  thorough: { retries: 2, samples: 4, define: true, judge: true },
} satisfies Record<Effort, Partial<ModelSettings>>;

/** A model that we know nothing about is taken to be weak, so that it cannot outvote a good built-in answer. */
export function strengthOf(modelName: string): keyof typeof reliabilities {
  const billions = Number(/(?<![\d.])(\d+(?:\.\d+)?)b(?![a-z])/i.exec(modelName)?.[1] ?? 0);
  const enough = /coder|sql|qwen3/i.test(modelName) ? 4 : 14;
  return billions >= enough ? 'strong' : 'weak';
}

export function settingsFor(
  modelName: string,
  effort: Effort = 'balanced',
  overrides: Partial<ModelSettings> = {},
): ModelSettings {
  return {
    language: 'sql',
    promptTokens: 2500,
    callSeconds: 300,
    reliability: reliabilities[strengthOf(modelName)],
    ...EFFORTS[effort],
    ...overrides,
  };
}
