/** The shapes of a project's YAML files. sqbyl's hold only its own fields; what it has no field for is in asktab.yaml. */
import { z } from 'zod';
import { fileSettings } from '../databases/settings.ts';
import { roles } from '../engine/catalog/catalog.ts';
import { termSchema } from '../engine/knowledge/knowledge.ts';
import { querySchema } from '../engine/query/schema.ts';
import { dialectNames } from '../engine/sql/plan/functions/entry.ts';
import { exprSchema, planSchema } from '../engine/sql/plan/schema.ts';

export const PROJECT_FORMAT = 1;

/** YAML reads an unquoted 2024 as a number. */
const text = z.preprocess(
  (value) => (typeof value === 'number' ? String(value) : value),
  z.string().regex(/\S/, 'This is empty'),
);
const prose = z
  .preprocess((value) => value ?? '', z.string())
  .transform((value) => value.trim() || undefined);
const dialect = z.enum(dialectNames);

function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z.preprocess((value) => value ?? [], z.array(item));
}

/** Profiles and sample values are accepted and dropped: they are measured from the open data. */
const ignored = z.unknown().optional();
const formula = z.strictObject({ name: text, description: prose, sql: text });

export const manifestFile = z.object({ database: z.object({ dialect: text }).optional() });

export const semanticsFile = z.strictObject({
  table: text,
  description: prose,
  synonyms: listOf(text),
  profile: ignored,
  columns: listOf(
    z.strictObject({
      name: text,
      type: ignored,
      description: prose,
      synonyms: listOf(text),
      profile: ignored,
      sample_values: ignored,
    }),
  ),
  joins: listOf(
    z.strictObject({
      to: text,
      type: z.enum(['one_to_one', 'one_to_many', 'many_to_one', 'many_to_many']).optional(),
      on: text,
      confidence: z.number().nullish(),
    }),
  ),
  measures: listOf(formula),
  filters: listOf(formula),
});

export const examplesFile = listOf(z.strictObject({ question: text, sql: text, tags: listOf(text) }));

/** An entry counts only while its `sql` is the example's, so editing an example by hand is safe. */
export const plansFile = listOf(
  z.strictObject({
    question: text,
    sql: text,
    dialect,
    now: z.iso.datetime({ local: true }).optional(),
    query: querySchema.optional(),
    plan: planSchema.optional(),
    meanings: z.array(exprSchema).optional(),
  }),
);

export const extrasFile = z.strictObject({
  format: z.literal(PROJECT_FORMAT, { error: `This AskTab reads format ${PROJECT_FORMAT} only` }),
  read: fileSettings.optional(),
  hidden: listOf(z.strictObject({ table: text, column: text.optional() })),
  primary_keys: listOf(z.strictObject({ table: text, columns: z.array(text) })),
  columns: listOf(
    z.strictObject({
      table: text,
      column: text,
      role: z.enum(roles).optional(),
      per: text.nullable().optional(),
    }),
  ),
  rejected_joins: listOf(z.strictObject({ from: text, to: text, on: text })),
  formulas: listOf(
    z.strictObject({ table: text, name: text, synonyms: listOf(text), dialect: dialect.optional() }),
  ),
  terms: listOf(termSchema.extend({ name: text, description: text, synonyms: listOf(text) })),
});
