/** Each technique of the model planner is a named setting. An effort is a set of them. */
import { z } from 'zod';
import reliabilities from './reliabilities.json' with { type: 'json' };

export const efforts = ['fast', 'balanced', 'thorough'] as const;
export type Effort = (typeof efforts)[number];

const chance = z.number().gt(0).lt(1);

/** How far a model's word is to be trusted. `choose/tally.ts` says how the numbers combine. */
export const reliabilitySchema = z.object({
  /** The chance that a plan is right when it bound as written and drew no objection. */
  clean: chance,
  /** The same, when it needed repair or came from a later turn. */
  mended: chance,
  /** The same, when an objection to it stands. */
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
  /** A few stored values beside each column that holds categories. */
  sampleValues: z.boolean(),
  /** The stored values and periods that the question mentions. */
  linkedValues: z.boolean(),
  /** Questions with their SQL, written by code about these tables, as earlier turns of the chat. */
  demonstrations: z.boolean(),
  /** How many of the nearest examples go into the prompt. */
  examples: z.int().min(0).max(8),
  /** The most that the first prompt may take. A larger schema is narrowed by retrieval. */
  promptTokens: z.int().min(200),
  /** When the model writes under the grammar: `retry` leaves its first proposal free. */
  grammar: z.enum(['never', 'retry', 'always']),
  /** Whether the model is offered a way to say that the data cannot answer. */
  decline: z.boolean(),
  /** Deterministic repair of names, joins and values. */
  repair: z.boolean(),
  /** Whether a proposal that reaches for a field or an entity that the data lacks ends in a refusal. */
  refuse: z.boolean(),
  /** Whether a plan must have the shape that the question asks for, and use its literals. */
  audit: z.boolean(),
  /** Turns in which the model is shown its error, or the objection to its plan. */
  retries: z.int().min(0).max(4),
  /** Whether a retry shows the model its own query. If not, it starts afresh with advice. */
  showErrors: z.boolean(),
  /** Further proposals, drawn until the vote is settled. */
  samples: z.int().min(0).max(16),
  /** Whether the model is asked to settle the built-in planner's close calls. */
  judge: z.boolean(),
  /** Whether a plan of the model's alone may displace the built-in planner's. A stored run that lacks it allowed that. */
  overrule: z.boolean().optional(),
  /** Tool calls that the model may make on a question that is still open. */
  agentSteps: z.int().min(0).max(12),
  /** How long one model call may take. */
  callSeconds: z.number().positive(),
  reliability: reliabilitySchema,
});
export type ModelSettings = z.infer<typeof settingsSchema>;

const EFFORTS = {
  fast: { retries: 1, samples: 0, judge: false, agentSteps: 0 },
  balanced: { retries: 2, samples: 1, judge: true, agentSteps: 0 },
  thorough: { retries: 2, samples: 5, judge: true, agentSteps: 5 },
} satisfies Record<Effort, Partial<ModelSettings>>;

/** Small general models follow few instructions at once, and their opinions are near chance. */
const FOR_WEAK_MODELS = {
  demonstrations: false,
  decline: false,
  showErrors: false,
  overrule: false,
  judge: false,
  agentSteps: 0,
} satisfies Partial<ModelSettings>;

/** A model that we know nothing about is taken to be weak, so that it cannot outvote a good built-in answer. */
export function strengthOf(modelName: string): keyof typeof reliabilities {
  const billions = Number(/(?<![\d.])(\d+(?:\.\d+)?)b(?![a-z])/i.exec(modelName)?.[1] ?? 0);
  const enough = /coder|sql|qwen3/i.test(modelName) ? 1.5 : 7;
  return billions >= enough ? 'strong' : 'weak';
}

export function settingsFor(
  modelName: string,
  effort: Effort = 'balanced',
  overrides: Partial<ModelSettings> = {},
): ModelSettings {
  const strength = strengthOf(modelName);
  return {
    sampleValues: true,
    linkedValues: true,
    demonstrations: true,
    examples: 3,
    promptTokens: 2500,
    grammar: 'retry',
    decline: true,
    repair: true,
    refuse: true,
    audit: true,
    showErrors: true,
    overrule: true,
    callSeconds: 300,
    reliability: reliabilities[strength],
    ...EFFORTS[effort],
    ...(strength === 'weak' && FOR_WEAK_MODELS),
    ...overrides,
  };
}
