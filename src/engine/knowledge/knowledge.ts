/** What people know about the data, as they wrote it. It names tables and columns, and is checked when it is applied. */
import { z } from 'zod';
import { roles } from '../catalog/catalog.ts';
import { fieldSchema, querySchema } from '../query/schema.ts';
import { dialectNames } from '../sql/plan/functions/entry.ts';
import { exprSchema, planSchema } from '../sql/plan/schema.ts';

const KNOWLEDGE_VERSION = 1;

const name = z.string().min(1);
const synonyms = z.array(name).readonly().optional();
const description = z.string().optional();
/** `dialect` is the engine that the SQL was written for, so that it keeps its meaning on another. */
const writtenSql = { sql: z.string().min(1), dialect: z.enum(dialectNames) };
const keyEnd = z.strictObject({ table: name, columns: z.array(name).min(1).readonly() });

/** About a column, or with no `column` about the table. */
const note = z.strictObject({
  table: name,
  column: name.optional(),
  description,
  synonyms,
  hidden: z.boolean().optional(),
  /** For a table whose file declares none. */
  primaryKey: z.array(name).readonly().optional(),
  role: z.enum(roles).optional(),
  /** The column of the entity that it describes. Null says that it describes the row itself. */
  per: name.nullable().optional(),
});

/** `from` holds the key that points at `to`. */
const joinVerdict = z.strictObject({
  from: keyEnd,
  to: keyEnd,
  verdict: z.enum(['confirmed', 'rejected']),
  cardinality: z.enum(['many-to-one', 'one-to-one', 'many-to-many']).optional(),
});

/** `sql` is one expression over `table`: a number for a measure, a condition for a filter. */
const formula = z.strictObject({
  kind: z.enum(['measure', 'filter']),
  name,
  table: name,
  ...writtenSql,
  description,
  synonyms,
});

export const termSchema = z.strictObject({
  name,
  description: z.string().min(1),
  synonyms,
  /** The column, table or definition that it stands for. With `value`, the rows whose column holds that. */
  means: fieldSchema.optional(),
  value: z.union([z.string(), z.number(), z.boolean(), z.null()]).optional(),
});

const example = z.strictObject({
  question: name,
  ...writtenSql,
  /** What `sql` was written from. It names its definitions, and so follows them. */
  query: querySchema.optional(),
  /** For an answer with no Query. Unlike the SQL, it still knows that a date was "last month". */
  plan: planSchema.optional(),
  /** What the measures and filters in the question stood for when the example was made. */
  meanings: z.array(exprSchema).readonly().optional(),
  /** The reference time at which it was right, as local ISO text. */
  now: z.iso.datetime({ local: true }).optional(),
  tags: z.array(z.string()).readonly().optional(),
});

export const parameterTypes = ['text', 'number', 'date', 'period'] as const;

/** `sql` names a parameter as `:name`, and a period as `:name_start` and `:name_end`. */
const trustedQuery = z.strictObject({
  name,
  description,
  /** Ways to ask for it besides its name, with `{parameter}` where a value goes. */
  questions: z.array(name).readonly().optional(),
  parameters: z.array(z.strictObject({ name, type: z.enum(parameterTypes) })).readonly(),
  ...writtenSql,
});

export const knowledgeSchema = z.strictObject({
  version: z.literal(KNOWLEDGE_VERSION),
  instructions: z.string(),
  notes: z.array(note).readonly(),
  joins: z.array(joinVerdict).readonly(),
  formulas: z.array(formula).readonly(),
  terms: z.array(termSchema).readonly(),
  examples: z.array(example).readonly(),
  trusted: z.array(trustedQuery).readonly(),
});

export type Knowledge = Readonly<z.infer<typeof knowledgeSchema>>;
export type Note = z.infer<typeof note>;
export type JoinVerdict = z.infer<typeof joinVerdict>;
export type WrittenFormula = z.infer<typeof formula>;
export type Term = z.infer<typeof termSchema>;
export type Example = z.infer<typeof example>;
export type TrustedQuery = z.infer<typeof trustedQuery>;
export type Parameter = TrustedQuery['parameters'][number];

export const sections = ['notes', 'joins', 'formulas', 'terms', 'examples', 'trusted'] as const;
export type Section = (typeof sections)[number];
export type Item<Of extends Section = Section> = Knowledge[Of][number];

export const noKnowledge: Knowledge = {
  version: KNOWLEDGE_VERSION,
  instructions: '',
  notes: [],
  joins: [],
  formulas: [],
  terms: [],
  examples: [],
  trusted: [],
};

export function isEmpty(knowledge: Knowledge): boolean {
  return knowledge.instructions === '' && sections.every((section) => knowledge[section].length === 0);
}
