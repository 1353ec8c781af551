/** Asks a benchmark's questions and grades the answers. The page and `cli eval` both come through here. */
import { lastOf, type AskOptions } from '../../engine/ask.ts';
import { createContext } from '../../engine/context.ts';
import type { Dataset } from '../../engine/dataset.ts';
import type { Testimony } from '../../engine/planners/llm/testimony.ts';
import type { Proposal } from '../../engine/planners/proposal.ts';
import type { TraceStep } from '../../engine/trace.ts';
import { askOneQuery, askOrCompare } from '../../report/why/ask.ts';
import type { BenchmarkSettings, Question } from '../benchmark/question.ts';
import { goldsOf, grade, matchesGold } from '../score/grade.ts';
import { shuffled } from '../seeded.ts';
import type { Meter } from './meter.ts';
import { hearingOf } from './reliability.ts';
import type { Result } from './run.ts';

export interface Conditions extends Pick<BenchmarkSettings, 'now' | 'fixes' | 'scoring' | 'seed'> {
  readonly planners: AskOptions;
  readonly meter: Meter;
  readonly signal?: AbortSignal;
}

export interface Attempt {
  readonly result: Result;
  readonly trace: readonly TraceStep[];
}

/** Shuffled, so that a run which stops early is a fair sample of a database's questions. */
export function askingOrder(questions: readonly Question[], seed: number): Question[] {
  const databases = [...new Set(questions.map(({ database }) => database))];
  const place = ({ database }: Question): number => databases.indexOf(database);
  return shuffled(questions, seed).sort((a, b) => place(a) - place(b));
}

/** The planners get the conversation's words and nothing else of it. Only a cancel or the end of the time throws. */
export async function attempt(
  question: Question,
  dataset: Dataset,
  conditions: Conditions,
): Promise<Attempt> {
  const { now, fixes, scoring, seed, planners, meter, signal } = conditions;
  const context = createContext(dataset, { now, fixes, signal });
  const timed = { ...context, signal: meter.signal(signal) };
  const before = { ms: meter.ms, tokens: meter.tokens, calls: meter.calls, replies: meter.replies };
  let heard: [Proposal, Testimony] | undefined;
  const watched = { ...planners, model: planners.model && meter.watch(planners.model, seed) };
  const newContext = () => createContext(dataset, { now, fixes, signal: timed.signal });
  const answer = await askOneQuery(question.question, timed, {
    ...watched,
    last: await lastOf(question.before ?? [], newContext, watched, askOrCompare),
    onHeard: (...both) => (heard = both),
  });
  timed.signal.throwIfAborted();
  const made = meter.calls - before.calls;
  const calls = made > 0 ? { made, failed: made - (meter.replies - before.replies) } : undefined;
  const cost = { ms: meter.ms - before.ms, tokens: meter.tokens - before.tokens };

  const golds = await goldsOf(question, context);
  const hearing =
    heard && Array.isArray(golds)
      ? hearingOf(...heard, ({ rows }) => matchesGold(rows, golds, scoring))
      : undefined;
  const { status, confidence, source, displaySql: sql, reading, reason, trace } = answer;
  const graded = grade(answer, golds, context, scoring);
  const modelFailed = Boolean(calls?.failed) || undefined;
  const said = { status, confidence, source, sql, reading, reason };
  return { result: { ...said, ...graded, ...cost, hearing, calls, modelFailed }, trace };
}

/** Yields an attempt at each question in turn, and ends early when the budget is spent. One that is cut short is left out. */
export async function* attempts(
  questions: readonly Question[],
  datasetFor: (database: string | undefined) => Promise<Dataset>,
  conditions: Conditions,
): AsyncGenerator<Attempt> {
  for (const question of questions) {
    if (conditions.meter.isSpent) return;
    const made = await conditions.meter.inTime(
      attempt(question, await datasetFor(question.database), conditions),
    );
    if (!made) return;
    yield made;
  }
}
