/** A release: the knowledge and its scorecard, in one JSON file that holds no rows. */
import { z } from 'zod';
import { fileSettings } from '../databases/settings.ts';
import type { Catalog } from '../engine/catalog/catalog.ts';
import { fingerprint } from '../engine/catalog/fingerprint.ts';
import { knowledgeFingerprint } from '../engine/knowledge/fingerprint.ts';
import { knowledgeSchema } from '../engine/knowledge/knowledge.ts';
import { efforts, settingsSchema } from '../engine/planners/llm/settings.ts';
import type { Finding } from '../engine/ports.ts';
import { BOARD_VERSION, boardSchema } from '../report/board.ts';
import { version as appVersion } from '../../package.json';

export const RELEASE_VERSION = 1;

const count = z.int().nonnegative();
const fraction = z.number().min(0).max(1);
const sha256 = z.string().regex(/^[0-9a-f]{64}$/);

const share = z
  .object({ count, of: count, share: fraction, low: fraction, high: fraction })
  .meta({ id: 'share', description: 'A count out of a total, with the ends of its 95% Wilson interval.' });

const score = z
  .object({
    scoredAt: z.iso.datetime(),
    right: share,
    answered: share.describe('Those shown as sure.'),
    rightAmongAnswered: share,
    refused: share,
    overridden: share.optional().describe("Right, with a person's overrides."),
    generated: count.describe('How many of the questions were generated from the catalog, which flatters.'),
    vetted: count.describe('How many of the answers came from saved examples or trusted queries.'),
    answeredBy: z.string().optional().describe('The planners that took part.'),
    modelCalls: z.object({ made: count, failed: count }).optional(),
  })
  .meta({ id: 'score' });

export const sealOpening = z.object({ at: z.iso.datetime(), change: z.enum(['corrected', 'removed']) });

export const releaseSchema = z
  .object({
    format: z.literal('asktab-release'),
    version: z.literal(RELEASE_VERSION),
    name: z.string().min(1).max(200),
    createdAt: z.iso.datetime(),
    appVersion: z.string(),
    schemaFingerprint: sha256.describe("Of the data's names, declared types and keys."),
    knowledgeFingerprint: sha256.describe('Of the knowledge that was scored.'),
    model: z
      .object({ name: z.string(), effort: z.enum(efforts), settings: settingsSchema.partial() })
      .nullable()
      .describe('Null for the built-in planner alone, as when every call to the model failed.'),
    fixes: z.boolean().describe('Whether faults that the data shows are repaired.'),
    scorecard: z.object({
      test: score
        .nullable()
        .describe('The headline. Null when this knowledge was never scored on the test split.'),
      dev: score.nullable(),
      timesTestScored: count,
      sealOpened: z
        .array(sealOpening)
        .optional()
        .describe('Each time that a sealed question was corrected or removed.'),
      scoring: z.string().describe('How results were compared.'),
    }),
    readSettings: fileSettings.optional().describe('How each file is to be read, by its name.'),
    knowledge: knowledgeSchema,
    boards: z
      .array(boardSchema.extend({ format: z.literal(BOARD_VERSION) }))
      .optional()
      .describe('Their questions and layout, with no figures.'),
  })
  .meta({ title: 'AskTab release' });

export type Release = z.infer<typeof releaseSchema>;
export type Score = z.infer<typeof score>;

/** Throws an error that names what is wrong with the text. */
export function parseRelease(text: string): Release {
  let parsed: { format?: unknown; version?: unknown } | null;
  try {
    parsed = JSON.parse(text);
  } catch (cause) {
    throw new Error('This is not an AskTab release: it cannot be read as JSON.', { cause });
  }
  if (parsed?.format !== 'asktab-release') throw new Error('This is not an AskTab release.');
  if (Number(parsed.version) > RELEASE_VERSION)
    throw new Error('This release is from a newer AskTab. Update to open it.');
  const { data, error } = releaseSchema.safeParse(parsed);
  if (data) return data;
  const { path, message } = error.issues[0]!;
  throw new Error(`This release is damaged at ${path.join('.')}: ${message}.`);
}

/** Each way in which its scorecard may not hold here. `modelName` is null for the built-in planner alone. */
export async function releaseWarnings(
  release: Release,
  catalog: Catalog,
  modelName: string | null,
): Promise<Finding[]> {
  const planner = (name: string | null): string => name ?? 'the built-in planner alone';
  const scoredWith = release.model?.name ?? null;
  const warnings = {
    'other-schema':
      (await fingerprint(catalog)) !== release.schemaFingerprint &&
      'This data has another schema than the release was made for, so its score may not hold.',
    'other-model':
      modelName !== scoredWith &&
      `The release was made with ${planner(scoredWith)}, and ${planner(modelName)} answers here.`,
    'other-version':
      appVersion !== release.appVersion &&
      `The release was made by AskTab ${release.appVersion}, and this is ${appVersion}.`,
    edited:
      (await knowledgeFingerprint(release.knowledge)) !== release.knowledgeFingerprint &&
      'The knowledge was edited after the release was made, so its score is for other knowledge.',
  };
  return Object.entries(warnings).flatMap(([kind, message]) => (message ? { kind, message } : []));
}
