/** `ask`, which also takes “why did it change?”. */
import { withoutRows, type Answer } from '../../engine/answer.ts';
import { ask, type AskOptions } from '../../engine/ask.ts';
import type { Context } from '../../engine/context.ts';
import { PlanFault } from '../../engine/sql/plan/fault.ts';
import { orError } from '../../engine/status.ts';
import { changeIn } from './change.ts';
import { explain, type Explanation } from './explain.ts';
import { answerWhy, asksWhy } from './question.ts';

/** A change's contributions along one dimension, as the command line, the package and agents get them. */
export interface PlainSplit {
  readonly by: string;
  readonly lines: readonly {
    readonly label: string;
    readonly before: number | null;
    readonly after: number | null;
    readonly change: number;
    readonly mix?: number;
    readonly rate?: number;
  }[];
}

export type SplitAnswer = Answer & { readonly splits?: readonly PlainSplit[] };

/** The answer to “why” is the figure in both periods. The page splits it afterwards, with a progress bar. */
export async function askOrCompare(question: string, context: Context, options: AskOptions): Promise<Answer> {
  const alone = { ...options, last: undefined, onProvisional: undefined };
  const why = await answerWhy(question, options.last, context, (trend) => ask(trend, context, alone));
  return why ?? ask(question, context, options);
}

/** For whoever wants one SQL statement, as `predict` and a benchmark do. */
export function askOneQuery(question: string, context: Context, options: AskOptions): Promise<Answer> {
  const reason =
    'Why a figure changed has no single query: it takes one for each way of splitting the change. Use ask, or the page.';
  return orError(context, async () =>
    (await asksWhy(question, context))
      ? withoutRows('refused', reason, context.trace.steps)
      : ask(question, context, options),
  );
}

function plain({ splits }: Explanation): PlainSplit[] {
  return splits.map(({ name, lines }) => ({
    by: name,
    lines: lines.map(({ label, before, after, change, mix, rate }) => ({
      label,
      before,
      after,
      change,
      ...(mix !== undefined && { mix, rate }),
    })),
  }));
}

export async function askOrSplit(
  question: string,
  context: Context,
  options: AskOptions,
): Promise<SplitAnswer> {
  const answer = await askOrCompare(question, context, options);
  const { query, findings } = answer;
  if (!answer.asksWhy || !query) return answer;
  return orError(context, async () => {
    try {
      const why = await explain(await changeIn(query, [], context), context);
      const unsaid = why.warnings.filter((each) => !findings.some(({ message }) => message === each));
      const said = unsaid.map((message) => ({ kind: 'split', message }));
      return { ...answer, findings: [...findings, ...said], splits: plain(why) };
    } catch (error) {
      if (!(error instanceof PlanFault)) throw error;
      return { ...answer, findings: [...findings, { kind: 'split', message: error.message }], splits: [] };
    }
  });
}
