/** What the model benchmarks share: their flags, and a way through the questions with everything loaded. */
import { parseArgs } from 'node:util';
import { openPaths } from '../../src/databases/node.ts';
import type { Answer } from '../../src/engine/answer.ts';
import { ask, type AskOptions } from '../../src/engine/ask.ts';
import { openDataset } from '../../src/engine/open.ts';
import { createContext, type Context } from '../../src/engine/context.ts';
import type { Dataset } from '../../src/engine/dataset.ts';
import { efforts, settingsSchema } from '../../src/engine/planners/llm/settings.ts';
import type { Rows } from '../../src/engine/ports.ts';
import { goldsOf, matchesGold } from '../../src/lab/score/grade.ts';
import { scorings } from '../../src/lab/score/same-result.ts';
import { connectEndpoint } from '../../src/models/endpoint.ts';
import { cachedModel } from './cached-model.ts';
import { byDatabase, databasePath, readQuestions, type Question } from './questions.ts';

const text = { type: 'string', default: '' } as const;
export const { values: flags } = parseArgs({
  options: {
    questions: text,
    databases: text,
    'model-url': text,
    out: text,
    every: text,
    lanes: text,
    now: text,
    effort: text,
    planners: text,
    /** JSON, with any of the model planner's settings. */
    settings: text,
    /** Names of ablations, with commas between. */
    only: text,
    fixes: { type: 'boolean', default: false },
    lenient: { type: 'boolean', default: false },
  },
});

export const questions = readQuestions(flags.questions, Number(flags.every || 1));

const planners = (['model', 'builtin'] as const).find((which) => which === flags.planners) ?? 'both';
export const options: AskOptions = {
  planners,
  effort: efforts.find((effort) => effort === flags.effort),
  // A benchmark waits its turn at a busy server, and must not be cut short by it.
  settings: { callSeconds: 3600, ...settingsSchema.partial().parse(JSON.parse(flags.settings || '{}')) },
  model: planners === 'builtin' ? undefined : cachedModel(await connectEndpoint(flags['model-url'])),
  network:
    planners === 'model' ? undefined : await (await import('../../src/models/network-node.ts')).loadNetwork(),
};

const datasets = new Map<string, Promise<Dataset>>();

export function eachQuestion<Result>(
  work: (question: Question, context: Context) => Promise<Result>,
): Promise<Result[]> {
  return byDatabase(questions, Number(flags.lanes || 1), async (id) => {
    const opening = datasets.get(id) ?? openPaths([databasePath(flags.databases, id)]).then(openDataset);
    datasets.set(id, opening);
    const dataset = await opening;
    return (question) =>
      work(question, createContext(dataset, { fixes: flags.fixes, now: flags.now || undefined }));
  });
}

/** For fitting and for counting what an ablation fixed and broke. Published scores come from a separate scorer. */
export async function isRight(
  rows: Rows['rows'] | null,
  { query, alternatives }: Question,
  context: Context,
): Promise<boolean> {
  if (!query || !rows) return !query && !rows;
  const golds = await goldsOf({ sql: query, alternatives }, context);
  return Array.isArray(golds) && matchesGold(rows, golds, flags.lenient ? scorings.lenient : scorings.strict);
}

export interface Prediction extends Pick<Answer, 'status' | 'confidence' | 'source' | 'reason' | 'trace'> {
  readonly sql: string | null;
  readonly right: boolean;
  readonly calls: number;
  readonly tokens: { readonly prompt: number; readonly completion: number };
}

export function predict(changes: Partial<AskOptions> = {}): Promise<Prediction[]> {
  return eachQuestion(async (question, context) => {
    const settings = { ...options.settings, ...changes.settings };
    const answer = await ask(question.question, context, { ...options, ...changes, settings });
    const failure = answer.findings.find(({ kind }) => kind === 'model-failed');
    // A figure from a run in which the server failed would mean nothing.
    if (failure) throw new Error(failure.message);
    if (answer.status === 'error') console.error(question.question, answer.reason);
    const spent = answer.trace.flatMap(({ tokens }) => tokens ?? []);
    const { status, confidence, source, reason, trace } = answer;
    return {
      status,
      confidence,
      source,
      reason,
      sql: answer.displaySql,
      right: await isRight(answer.rows, question, context),
      calls: spent.length,
      tokens: {
        prompt: sum(spent, (each) => each.prompt),
        completion: sum(spent, (each) => each.completion),
      },
      trace,
    };
  });
}

export function sum<Item>(items: readonly Item[], value: (item: Item) => number | boolean): number {
  return items.reduce((total, item) => total + Number(value(item)), 0);
}

export function summarise(predictions: readonly Prediction[]): Record<string, number> {
  const mean = (value: (prediction: Prediction) => number): number =>
    Number((sum(predictions, value) / predictions.length).toFixed(2));
  const answered = predictions.filter(({ status }) => status === 'answered');
  return {
    n: predictions.length,
    right: sum(predictions, ({ right }) => right),
    answered: answered.length,
    'answered right': sum(answered, ({ right }) => right),
    calls: mean(({ calls }) => calls),
    read: Math.round(mean(({ tokens }) => tokens.prompt)),
    written: Math.round(mean(({ tokens }) => tokens.completion)),
  };
}
