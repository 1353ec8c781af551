/** Benchmarks as sqbyl keeps them: `benchmarks/dev.yaml` and `benchmarks/test.yaml`, each a list of questions. */
import { z } from 'zod';
import type { Knowledge } from '../../engine/knowledge/knowledge.ts';
import { nameKey } from '../../engine/knowledge/merge.ts';
import { compact } from '../../engine/sql/plan/walk.ts';
import { readYaml, writeYaml } from '../../project/yaml-file.ts';
import { questionSchema, splits, type Incoming, type Question } from './question.ts';

/** The SQL of the trusted query that a `gold_asset` names. */
export type TrustedSql = (name: string) => string | undefined;

export function trustedSqlIn({ trusted }: Knowledge): TrustedSql {
  return (name) =>
    trusted.find((query) => nameKey(query.name) === nameKey(name) && query.parameters.length === 0)?.sql;
}

function fileSchema(trustedSql: TrustedSql) {
  const entry = z.object({
    id: z.union([z.string(), z.number()]).transform(String).optional(),
    question: questionSchema.shape.question,
    gold_sql: questionSchema.shape.sql.optional(),
    gold_asset: z
      .string()
      .refine((name) => trustedSql(name) !== undefined, 'No trusted query without parameters has this name')
      .nullish(),
    eval_note: z.string().nullish(),
    difficulty: z.string().nullish(),
    tags: questionSchema.shape.tags,
    // The rest is ours, and is written only where it is needed.
    before: questionSchema.shape.before,
    unanswerable: z.boolean().optional(),
    alternatives: questionSchema.shape.alternatives,
    dialect: questionSchema.shape.dialect,
    database: z.string().optional(),
  });
  const hasOneGold = ({ gold_sql, gold_asset, unanswerable }: z.infer<typeof entry>): boolean =>
    [gold_sql, gold_asset, unanswerable].filter(Boolean).length === 1;
  return z
    .array(entry.refine(hasOneGold, 'Give one of gold_sql, gold_asset and "unanswerable: true"'))
    .nullish();
}

/** A file named `dev` or `test` gives its questions that split. */
export function readYamlQuestions(
  path: string,
  text: string,
  trustedSql: TrustedSql = () => undefined,
): Incoming[] {
  const split = splits.find((name) => new RegExp(`(^|[/\\\\])${name}\\.ya?ml$`, 'i').test(path));
  return (readYaml(path, text, fileSchema(trustedSql)).value ?? []).map((entry) => {
    const { id, question, before, tags, alternatives, dialect, database } = entry;
    const sql = entry.gold_sql ?? (entry.gold_asset ? trustedSql(entry.gold_asset)! : null);
    const said = { note: entry.eval_note ?? undefined, difficulty: entry.difficulty ?? undefined };
    return compact({ id, question, before, sql, ...said, tags, alternatives, dialect, database, split });
  });
}

/** `usual` is the project's dialect, which a question need not repeat. */
export function writeYamlQuestions(questions: readonly Question[], usual?: Question['dialect']): string {
  const entries = questions.map(({ id, question, sql, note, dialect, ...rest }) =>
    compact({
      id,
      question,
      gold_sql: sql ?? undefined,
      unanswerable: sql === null,
      eval_note: note,
      dialect: dialect !== usual && dialect,
      ...rest,
    }),
  );
  return writeYaml(entries);
}
