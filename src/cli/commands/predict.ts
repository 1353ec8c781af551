import { appendFileSync, existsSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { withoutRows, type Answer } from '../../engine/answer.ts';
import { lastOf } from '../../engine/ask.ts';
import { createContext, type Context } from '../../engine/context.ts';
import { knowledgeFingerprint } from '../../engine/knowledge/fingerprint.ts';
import { askOneQuery, askOrCompare } from '../../report/why/ask.ts';
import { defineCommand } from '../command.ts';
import { contextFlags, contextOptions, projectFlags } from '../options.ts';
import { loadPlanners, plannerFlags } from '../planners.ts';
import { knowledgeAt } from '../project.ts';
import { DatabaseFolder, prepareOutputs, questionSetFlags, readQuestions } from '../question-set.ts';

const PROGRESS_EVERY = 50;

/** Parsing strips every other field, so the gold `query` never gets further. */
const questionSchema = z.object({
  db_id: z.string(),
  question: z.string(),
  before: z.array(z.string()).optional(),
});
type Question = z.infer<typeof questionSchema>;

const lineSchema = z.object({
  status: z.string(),
  sql: z.string().nullish(),
  question: z.string().optional(),
  settings: z.unknown().optional(),
});
type Line = z.infer<typeof lineSchema>;

/** The lines of an earlier run. One that an interruption cut short is removed from the file. */
function resume(path: string, questions: readonly (Question | undefined)[], settings: object): Line[] {
  if (!existsSync(path)) return [];
  const bytes = readFileSync(path);
  const wholeLines = bytes.subarray(0, bytes.lastIndexOf('\n') + 1);
  const refusal = (why: string): Error => new Error(`${path} ${why}. Delete it, or choose another --out.`);
  let lines: Line[];
  try {
    lines = wholeLines
      .toString()
      .split('\n')
      .slice(0, -1)
      .map((line) => lineSchema.parse(JSON.parse(line)));
  } catch {
    throw refusal('does not hold predictions');
  }
  if (!/^(\{|$)/.test(bytes.subarray(wholeLines.length).toString()))
    throw refusal('does not hold predictions');
  for (const [index, line] of lines.slice(0, questions.length).entries()) {
    if (line.question && line.question !== questions[index]?.question)
      throw refusal('answers other questions');
    if (line.settings && !isDeepStrictEqual(line.settings, settings))
      throw refusal('was made with other options');
  }
  truncateSync(path, wholeLines.length);
  return lines;
}

function sqlLine({ sql, status }: Line): string {
  return `${sql?.replace(/\s*\n\s*/g, ' ') ?? `-- ${status}`}\n`;
}

export const command = defineCommand({
  flags: {
    ...questionSetFlags,
    'sql-out': { value: 'F.sql', help: 'Also gets the SQL alone, one line for each question' },
    ...projectFlags,
    ...contextFlags,
    ...plannerFlags,
  },
  async run(values) {
    const options = contextOptions(values);
    const questions = readQuestions(values).map((entry) => questionSchema.safeParse(entry).data);
    const knowledge = await knowledgeAt(values.project);
    const folder = new DatabaseFolder(values.databases, knowledge);
    prepareOutputs(values.questions, values.out, values['sql-out']);
    const planners = await loadPlanners(values);
    const settings = {
      now: values.now ?? null,
      fixes: options.fixes,
      builtin: planners.network !== undefined,
      model: planners.model ? `${planners.model.name}, ${planners.effort}` : null,
      ...(values.project !== undefined && { knowledge: await knowledgeFingerprint(knowledge) }),
    };
    const lines = resume(values.out, questions, settings);
    if (lines.length > 0) console.error(`Resuming after ${lines.length} of ${questions.length} questions.`);
    appendFileSync(values.out, '');

    async function answer(entry: Question | undefined): Promise<Answer & { ms: number }> {
      try {
        if (!entry)
          throw new Error('The entry needs "db_id" and "question", both text. "before" is a list of texts.');
        const dataset = await folder.dataset(entry.db_id);
        const context = (): Context => createContext(dataset, options);
        const last = await lastOf(entry.before ?? [], context, planners, askOrCompare);
        const started = performance.now();
        return {
          ...(await askOneQuery(entry.question, context(), { ...planners, last })),
          ms: Math.round(performance.now() - started),
        };
      } catch (error) {
        const { message } = error as Error;
        console.error(`Question ${lines.length + 1}: ${message}`);
        return { ...withoutRows('error', message, []), ms: 0 };
      }
    }

    for (const entry of questions.slice(lines.length)) {
      const {
        status,
        confidence,
        displaySql: sql,
        ms,
        source,
        reason,
        findings,
        trace,
      } = await answer(entry);
      const kinds = findings.map(({ kind }) => kind);
      const line = {
        ...entry,
        status,
        confidence,
        sql,
        ms,
        source,
        reason,
        findings: kinds,
        settings,
        trace,
      };
      appendFileSync(values.out, `${JSON.stringify(line)}\n`);
      lines.push({ status, sql });
      if (lines.length % PROGRESS_EVERY === 0) console.error(`${lines.length} of ${questions.length}`);
    }
    await folder.close();
    if (values['sql-out']) writeFileSync(values['sql-out'], lines.map(sqlLine).join(''));
  },
});
