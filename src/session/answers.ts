/** Answers questions, and runs the plans that a person makes by editing an answer. */
import { withoutRows, type Answer } from '../engine/answer.ts';
import { ask } from '../engine/ask.ts';
import type { Context } from '../engine/context.ts';
import { rowsBehind } from '../engine/edit/rows-behind.ts';
import { examine, execute, type Examined } from '../engine/examine.ts';
import { followUp } from '../engine/follow-up/follow-up.ts';
import { link } from '../engine/link/link.ts';
import { table } from '../engine/sql/plan/build.ts';
import type { Plan } from '../engine/sql/plan/schema.ts';
import { SURE } from '../engine/planners/network/propose.ts';
import { isVouchedFor } from '../engine/planners/saved/answer.ts';
import type { Cell, Network } from '../engine/ports.ts';
import type { ThreadEntry } from '../store/thread.ts';
import { expectColumns } from './expected-columns.ts';
import { projectOf } from './project.ts';
import { replyTo, type Reply } from './results/reply.ts';
import type { Session } from './session.ts';

export interface Question {
  readonly text: string;
  readonly fixes: boolean;
  /** The answer that a follow-up would change. */
  readonly previous: { readonly plan: Plan; readonly sure: boolean } | null;
}

type Saved = Pick<ThreadEntry, 'question' | 'follows' | 'answer'>;

export interface AnswersService {
  ask(question: Question, signal?: AbortSignal, onProvisional?: (reply: Reply) => void): Promise<Reply>;
  runPlan(plan: Plan, fixes: boolean, signal?: AbortSignal): Promise<Reply>;
  /** A table's first rows. */
  preview(table: string, signal?: AbortSignal): Promise<Reply>;
  /** Runs and checks a saved answer's plan on the data as it is now. */
  reopen(entry: Saved, fixes: boolean, signal?: AbortSignal): Promise<Reply>;
  rowsBehind(resultId: number, row: readonly Cell[], column: number, signal?: AbortSignal): Promise<Reply>;
}

const previewRows = 100;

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
    async ask({ text, fixes, previous }, signal, onProvisional) {
      expectColumns(session, text);
      await projectOf(session).settled();
      if (previous && !(await isVouchedFor(text, session.context({ signal })))) {
        const context = session.context({ fixes, signal });
        const answer = await followUp(text, previous.plan, context);
        if (answer) {
          const inherited = previous.sure ? [] : ['It builds on a reading that was uncertain.'];
          return { ...reply(doubted(answer, inherited), context), followsUp: true };
        }
      }
      const loaded = await network();
      const context = session.context({ fixes, signal });
      const answer = await ask(text, context, {
        ...session.planners,
        network: loaded,
        onProvisional: (early) => onProvisional?.(reply(early, context)),
      });
      return reply(answer, context);
    },

    async runPlan(plan, fixes, signal) {
      const context = session.context({ fixes, signal });
      return reply(personsAnswer(await examine(plan, context, { repair: fixes }), context), context);
    },

    async reopen({ question, follows, answer: saved }, fixes, signal) {
      const plan = saved.proposed ?? saved.plan;
      if (!plan) return { answer: saved, result: null };
      const context = session.context({ fixes, signal });
      // The checks read the question too, and must repair the plan as they did when it was asked.
      const links = follows || saved.source === 'person' ? undefined : await link(question, context);
      const examined = await examine(plan, context, { repair: fixes, links });
      if (!examined.ok) return reply(personsAnswer(examined, context), context);
      const { outcome } = examined;
      const doubts = doubtsOf(outcome);
      return reply(
        doubted({ ...withoutSettled(saved, doubts), proposed: undefined, ...outcome }, doubts),
        context,
      );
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
      const { proposed, plan } = session.results.get(resultId).answer;
      const behind = plan && rowsBehind(proposed ?? plan, row, column, context.dataset.catalog);
      if (!behind) throw new Error('The rows behind this value cannot be listed.');
      // A figure that was repaired, say for padded values, is made of the rows that the same repair finds.
      const examined = await (proposed
        ? examine(behind, context, { repair: true })
        : execute(behind, context));
      return reply(personsAnswer(examined, context), context);
    },
  };
}

function personsAnswer(examined: Examined, { trace }: Context): Answer {
  if (!examined.ok)
    return withoutRows('error', examined.errors.map(({ message }) => message).join(' '), trace.steps);
  const { outcome } = examined;
  const answer: Answer = {
    ...outcome,
    status: 'answered',
    confidence: 1,
    source: 'person',
    alternatives: [],
    reason: null,
    trace: trace.steps,
  };
  return doubted(answer, doubtsOf(outcome));
}

function doubtsOf({ findings }: Pick<Answer, 'findings'>): string[] {
  return findings.filter(({ doubt }) => doubt).map(({ message }) => message);
}

/** What the checks doubted then may be settled now, as when a person has chosen how to read the file. */
function withoutSettled(saved: Saved['answer'], doubts: readonly string[]): Saved['answer'] {
  const settled = doubtsOf(saved).filter((doubt) => !doubts.includes(doubt));
  if (saved.status !== 'uncertain' || settled.length === 0) return saved;
  const reason = settled.reduce((rest, doubt) => rest.replace(doubt, ''), saved.reason ?? '').trim();
  if (reason === '' && saved.confidence >= SURE) return { ...saved, status: 'answered', reason: null };
  return { ...saved, reason: reason || 'The data has changed since. Run it again.' };
}

function doubted(answer: Answer, doubts: readonly string[]): Answer {
  if (answer.status !== 'answered' || doubts.length === 0) return answer;
  return { ...answer, status: 'uncertain', reason: doubts.join(' ') };
}
