/** The whole pipeline as one tool. */
import { z } from 'zod';
import { withoutRows, type Answer } from '../answer.ts';
import type { Context } from '../context.ts';
import { examine } from '../examine.ts';
import { limits } from '../limits.ts';
import { withQuery } from '../raised.ts';
import { answerOf } from '../status.ts';
import { bind } from '../sql/plan/bind.ts';
import { visibleCatalog } from '../planners/llm/schema-text.ts';
import { liftJson } from '../sql/lift-json.ts';
import { answerWritten, askAfter, writtenQueries } from '../written-query.ts';
import type { HostsAnswer, ToolHost } from './host.ts';
import { defineTool, failed, firstRows, shortened, succeeded, type Tool } from './tool.ts';
import { explanation } from '../sql/plan/fault.ts';

const nextSteps: Record<Answer['status'], string> = {
  answered: 'Give the answer together with its reading.',
  uncertain:
    'Do not give this as sure. Show the reading and the reason, put its clarification to the user, or ask again with the query of an alternative.',
  refused: 'Tell the user why. get_schema shows what the data holds, and store_definition teaches a word.',
  error: 'Correct the request, or call check_health.',
};

const onSplits = ' The splits come most striking first. They say where the change came from: claim no cause.';

/** An agent's plan is checked and repaired as a model's is, and cannot reach what is hidden. */
async function answerPlan(written: object, context: Context): Promise<Answer> {
  const catalog = visibleCatalog(context.dataset.catalog);
  const lifted = await liftJson(JSON.stringify(written), catalog);
  const checked = lifted.ok ? bind(lifted.plan, catalog) : lifted;
  const examined = checked.ok ? await examine(checked.bound.plan, context, { repair: true }) : checked;
  if (!examined.ok) return withoutRows('error', explanation(examined), []);
  return answerOf(await withQuery(examined.outcome, context), { source: 'person' });
}

export function askTool(host: ToolHost): Tool {
  return defineTool({
    name: 'ask',
    description:
      'Answers a question in plain words, a Query, a plan or a StructuredFilter, and checks the result against the data. Give exactly one of the four. A question on why a figure changed also gives splits: what each segment contributed.',
    input: z.object({
      question: z.string().max(limits.questionLength).optional(),
      after: z
        .object({
          query: z.string().nullable(),
          status: z.enum(['answered', 'uncertain', 'refused', 'error']),
        })
        .optional()
        .describe('From an earlier reply, which the question may follow up'),
      query: z
        .string()
        .optional()
        .describe('A Query from an earlier reply, such as an option of its clarification'),
      plan: z
        .looseObject({ kind: z.string() })
        .optional()
        .describe('A plan from an earlier reply, changed or not'),
      filter: z.looseObject({}).optional().describe("A StructuredFilter in Boyce's format"),
      rows: z.int().min(1).max(1000).default(50).describe('How many rows to give'),
    }),
    async run({ question, after, query, plan, filter, rows: most }, context) {
      if ([question, query, plan, filter].filter((each) => each !== undefined).length !== 1) {
        return failed(
          [{ kind: 'input', message: 'Give exactly one of question, query, plan and filter.' }],
          'Call again.',
        );
      }
      const answer: HostsAnswer = await (question !== undefined
        ? askAfter(after, context, async (last) =>
            host.ask(question, context, { ...(await host.planners()), last }),
          )
        : query !== undefined
          ? answerWritten(query, context)
          : answerPlan(plan ?? filter!, context));
      const written = writtenQueries(answer, context.dataset.catalog);
      const { status, reason, reading, columns, rows, truncated, alternatives, findings, splits } = answer;
      if (status === 'error') return failed([{ kind: 'error', message: reason ?? '' }], nextSteps.error);
      const result = {
        status,
        // Confidence is of a reading of words, and a plan has none.
        confidence: question === undefined ? null : answer.confidence,
        reason,
        reading,
        columns,
        rows: rows && firstRows(rows, most),
        rowCount: rows?.length ?? null,
        truncated: truncated || (rows?.length ?? 0) > most,
        sql: answer.displaySql,
        plan: answer.proposed ?? answer.plan,
        ...written,
        alternatives: alternatives.map((other, at) => ({ ...other, ...written.alternatives[at]! })),
        ...(splits && {
          splits: splits.map((split) => ({
            ...split,
            lines: split.lines.map((line) => ({ ...line, label: shortened(line.label) })),
          })),
        }),
      };
      return succeeded(result, nextSteps[status] + (splits?.length ? onSplits : ''), findings);
    },
  });
}
