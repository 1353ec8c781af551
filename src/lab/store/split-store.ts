/** The questions and runs of one split, by workspace. Each split has its own databases in IndexedDB. */
import { z } from 'zod';
import type { TraceStep } from '../../engine/trace.ts';
import { defineCollection } from '../../store/records.ts';
import { questionSchema, type Question, type Split } from '../benchmark/question.ts';
import { resultSchema, runSchema, type Result, type Run, type RunRecord } from '../run/run.ts';
import type { Attempt } from '../run/runner.ts';
import { editsBetween } from '../run/stamp.ts';

const traceSchema = z.array(z.looseObject({ step: z.string(), at: z.number(), ms: z.number() })).readonly();

export class SplitStore {
  readonly #questions;
  readonly #runs;
  /** One record for each answer, so that a reload loses only the question that was being asked. */
  readonly #results;
  readonly #traces;

  constructor(split: Split) {
    const collection = <Value>(name: string, schema: z.ZodType<Value>) =>
      defineCollection({ name: `lab-${split}-${name}`, version: 1, schema });
    this.#questions = collection('questions', z.array(questionSchema).readonly());
    this.#runs = collection('runs', runSchema);
    this.#results = collection('results', resultSchema);
    this.#traces = collection<readonly TraceStep[]>('traces', traceSchema);
  }

  async questions(workspace: string): Promise<readonly Question[]> {
    return (await this.#questions.get(workspace)) ?? [];
  }

  async changeQuestions(
    workspace: string,
    edit: (held: readonly Question[]) => readonly Question[],
  ): Promise<void> {
    await this.#questions.update(workspace, (held = []) => edit(held));
  }

  /** Newest first. */
  async runs(workspace: string): Promise<RunRecord[]> {
    const { records } = await this.#runs.list();
    const runs = records.map(({ value }) => value).filter((run) => run.workspace === workspace);
    const questions = await this.questions(workspace);
    runs.sort((a, b) => b.startedAt - a.startedAt);
    return Promise.all(
      runs.map(async (run) => ({
        ...(await this.#withResults(run)),
        edited: editsBetween(run.questions, questions),
      })),
    );
  }

  async run(id: string): Promise<RunRecord> {
    const run = await this.#runs.get(id);
    if (!run) throw new Error('This run has been deleted.');
    const edited = editsBetween(run.questions, await this.questions(run.workspace));
    return { ...(await this.#withResults(run)), edited };
  }

  addRun(run: Run): Promise<void> {
    return this.#runs.put(run.id, run);
  }

  async addResult(id: string, at: number, { result, trace }: Attempt): Promise<void> {
    await this.#traces.put(`${id}/${at}`, trace);
    await this.#results.put(`${id}/${at}`, result);
  }

  async annotate(id: string, at: number, said: Pick<Result, 'judgement' | 'override'>): Promise<void> {
    await this.#results.update(`${id}/${at}`, (result) => {
      if (!result) throw new Error('This run has been deleted.');
      return { ...result, ...said };
    });
  }

  traces({ run, results }: RunRecord): Promise<(readonly TraceStep[])[]> {
    return Promise.all(results.map(async (_, at) => (await this.#traces.get(`${run.id}/${at}`)) ?? []));
  }

  async removeRun({ run, results }: RunRecord): Promise<void> {
    await this.#runs.remove(run.id);
    const keys = results.map((_, at) => `${run.id}/${at}`);
    await Promise.all(keys.flatMap((key) => [this.#results.remove(key), this.#traces.remove(key)]));
  }

  async forget(workspace: string): Promise<void> {
    for (const record of await this.runs(workspace)) await this.removeRun(record);
    await this.#questions.remove(workspace);
  }

  async #withResults(run: Run): Promise<RunRecord> {
    const stored = await Promise.all(run.questions.map((_, at) => this.#results.get(`${run.id}/${at}`)));
    const gap = stored.indexOf(undefined);
    return { run, results: stored.slice(0, gap < 0 ? undefined : gap) as Result[] };
  }
}
