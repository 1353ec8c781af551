/** Answers questions, and runs the readings that a person chooses or makes. */
import { withChartOf, type Answer, type Last } from '../engine/answer.ts';
import type { Context } from '../engine/context.ts';
import { examine, examineQuery, execute, type Examined, type ExamineOptions } from '../engine/examine.ts';
import { link } from '../engine/link/link.ts';
import type { Query } from '../engine/query/query.ts';
import { withQuery } from '../engine/raised.ts';
import { table } from '../engine/sql/plan/build.ts';
import type { Plan } from '../engine/sql/plan/schema.ts';
import { compact } from '../engine/sql/plan/walk.ts';
import type { Cell, Network } from '../engine/ports.ts';
import { answerOf, personsAnswer, statusAgain } from '../engine/status.ts';
import { askOrCompare } from '../report/why/ask.ts';
import type { ThreadEntry } from '../store/thread.ts';
import { expectColumns } from './expected-columns.ts';
import { projectOf } from './project.ts';
import { listRowsBehind } from './results/list-rows.ts';
import { replyTo, type Reply } from './results/reply.ts';
import type { Session } from './session.ts';

export interface Question {
  readonly text: string;
  readonly fixes: boolean;
  /** The answer that a follow-up would change. */
  readonly last?: Last;
}

/** An edited reading, an alternative or a fix. */
export type Reading = Pick<Answer, 'chart' | 'asksWhy'> & {
  /** Why the answer that it comes from was unsure. */
  readonly doubt?: string;
} & ({ readonly query: Query } | { readonly query?: undefined; readonly plan: Plan });

type Saved = Pick<ThreadEntry, 'question' | 'follows' | 'answer'>;

export interface AnswersService {
  ask(question: Question, signal?: AbortSignal, onProvisional?: (reply: Reply) => void): Promise<Reply>;
  run(reading: Reading, fixes: boolean, signal?: AbortSignal): Promise<Reply>;
  /** A table's first rows. */
  preview(table: string, signal?: AbortSignal): Promise<Reply>;
  /** Runs and checks a saved answer on the data as it is now. */
  reopen(entry: Saved, fixes: boolean, signal?: AbortSignal): Promise<Reply>;
  rowsBehind(resultId: number, row: readonly Cell[], column: number, signal?: AbortSignal): Promise<Reply>;
}

const previewRows = 100;

async function examinePlan(plan: Plan, context: Context, options: ExamineOptions): Promise<Examined> {
  const examined = await examine(plan, context, options);
  return examined.ok ? { ok: true, outcome: await withQuery(examined.outcome, context) } : examined;
}

export function createService(session: Session): AnswersService {
  const reply = (answer: Answer, context: Context): Reply => replyTo(answer, context, session.results);

  /** A model can answer alone when the weights cannot be had. */
  async function network(): Promise<Network | undefined> {
    try {
      return await session.network();
    } catch (cause) {
      if (session.planners.model) return undefined;
      const wayOn = 'Check the connection and ask again, or use the SQL console.';
      throw new Error(`The built-in planner did not load (${String(cause)}). ${wayOn}`, { cause });
    }
  }

  return {
    async ask({ text, fixes, last }, signal, onProvisional) {
      expectColumns(session, text);
      await projectOf(session).settled();
      const loaded = await network();
      const context = session.context({ fixes, signal });
      const answer = await askOrCompare(text, context, {
        ...session.planners,
        network: loaded,
        last,
        onProvisional: (early) => onProvisional?.(reply(early, context)),
      });
      return reply(answer, context);
    },

    async run(reading, fixes, signal) {
      const context = session.context({ fixes, signal });
      const examined = await (reading.query
        ? examineQuery(reading.query, context, { repair: fixes })
        : examinePlan(reading.plan, context, { repair: fixes }));
      const { asksWhy, doubt } = reading;
      const found =
        doubt && examined.ok
          ? answerOf(examined.outcome, { source: 'person', doubts: [doubt], trace: context.trace.steps })
          : personsAnswer(examined, context);
      const answer = withChartOf(reading, found);
      return reply({ ...answer, ...compact({ asksWhy }) }, context);
    },

    async reopen({ question, follows, answer: saved }, fixes, signal) {
      const { query, proposed, ...rest } = saved;
      const plan = proposed ?? saved.plan;
      if (!plan) return { answer: saved, result: null };
      await projectOf(session).settled();
      const context = session.context({ fixes, signal });
      // The checks read the question too, and must repair the plan as they did when it was asked.
      const links = follows || saved.source === 'person' ? undefined : await link(question, context);
      const options = { repair: fixes, links };
      // A Query that was raised from someone's SQL gave the same rows then, and might not now.
      const isOwn = saved.source === 'builtin' || saved.source === 'person';
      const lowered = query && isOwn ? await examineQuery(query, context, options) : undefined;
      const examined = lowered?.ok ? lowered : await examinePlan(plan, context, options);
      if (!examined.ok) return reply(personsAnswer(examined, context), context);
      return reply({ ...rest, ...examined.outcome, ...statusAgain(saved, examined.outcome) }, context);
    },

    async preview(name, signal) {
      const context = session.context({ signal });
      const plan: Plan = {
        kind: 'select',
        outputs: [{ kind: 'all' }],
        from: table(name),
        limit: previewRows,
      };
      return reply(personsAnswer(await execute(plan, context), context), context);
    },

    async rowsBehind(resultId, row, column, signal) {
      const context = session.context({ signal });
      const { examined, sum } = await listRowsBehind(session.results.get(resultId), row, column, context);
      const listed = reply(personsAnswer(examined, context), context);
      return { ...listed, result: listed.result && { ...listed.result, sum } };
    },
  };
}
