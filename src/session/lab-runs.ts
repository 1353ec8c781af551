/** Starts and continues runs on either split, exports them, and takes verdicts on their mismatches. */
import { createContext } from '../engine/context.ts';
import type { Split } from '../lab/benchmark/question.ts';
import { judge } from '../lab/judge/judge.ts';
import { sidesOf, type Sides } from '../lab/judge/mismatch.ts';
import { reviewQueue } from '../lab/judge/queue.ts';
import { goldLines, markdownReport, sqlLines, stalenessText, traceLines } from '../lab/run/export.ts';
import { costText, Meter } from '../lab/run/meter.ts';
import type { Budget, Result, Run } from '../lab/run/run.ts';
import { askingOrder, attempts } from '../lab/run/runner.ts';
import { changedSince, differences } from '../lab/run/stamp.ts';
import { devSplit } from '../lab/store/dev-split.ts';
import { sealOpenings, testSplit, timesScored } from '../lab/store/test-split.ts';
import { requireUnchanged, settingOf, withDatabases, type OnProgress } from './lab-setting.ts';
import type { Session } from './session.ts';

export type RunId = Pick<Run, 'id' | 'split'>;
export type Ending = 'done' | 'budget';
export type RunFormat = 'md' | 'sql' | 'gold.sql' | 'jsonl';

interface RunsService {
  /** Stores a run with no results. One on the test split is counted now, whether or not it is finished. */
  create(split: Split): Promise<RunId>;
  /** Asks the questions that are left. A cancel pauses. */
  proceed(run: RunId, budget: Budget, signal: AbortSignal, onProgress: OnProgress): Promise<Ending>;
  remove(run: RunId): Promise<void>;
  export(run: RunId, format: RunFormat): Promise<string>;
  sides(run: RunId, at: number): Promise<Sides>;
  /** Has the model triage each mismatch that it has not seen. */
  judge(run: RunId, budget: Budget, signal: AbortSignal, onProgress: OnProgress): Promise<Ending>;
  override(run: RunId, at: number, verdict: Result['override']): Promise<void>;
}

const stores = { dev: devSplit, test: testSplit };

export function createService(session: Session): RunsService {
  return {
    async create(split) {
      const { workspace, stamp } = await settingOf(session);
      const questions = askingOrder(await stores[split].questions(workspace), stamp.seed);
      if (questions.length === 0) throw new Error(`The ${split} split has no questions.`);
      const id = crypto.randomUUID();
      if (split === 'test') await timesScored.update(workspace, (times = 0) => times + 1);
      await stores[split].addRun({ id, workspace, split, startedAt: Date.now(), stamp, questions });
      return { id, split };
    },

    async proceed({ id, split }, budget, signal, onProgress) {
      const setting = await settingOf(session);
      const { run, results } = await stores[split].run(id);
      const changed = differences(run.stamp, setting.stamp);
      if (changed.length > 0) {
        throw new Error(
          `Since this run started, ${changed.join(' and ')} changed. Change back, or start a new run.`,
        );
      }
      const planners = { ...setting.planners, network: await session.network() };
      const meter = new Meter(budget);
      const total = run.questions.length;
      let done = results.length;
      const report = (): void =>
        onProgress(`${done} of ${total} ${split} questions, in ${costText(meter)}`, done / total);
      report();
      await withDatabases(setting, async (datasetFor) => {
        const conditions = { ...run.stamp, planners, meter, signal };
        for await (const attempt of attempts(run.questions.slice(done), datasetFor, conditions)) {
          requireUnchanged(session, setting);
          await stores[split].addResult(id, done++, attempt);
          report();
        }
      });
      return done < total ? 'budget' : 'done';
    },

    async remove({ id, split }) {
      await stores[split].removeRun(await stores[split].run(id));
    },

    async export({ id, split }, format) {
      const record = await stores[split].run(id);
      const { workspace } = record.run;
      if (format === 'jsonl') return traceLines(record, await stores[split].traces(record));
      if (format !== 'md') {
        const order = await stores[split].questions(workspace);
        return format === 'sql' ? sqlLines(record, order) : goldLines(order);
      }
      const times = (await timesScored.get(workspace)) ?? 0;
      const opened = (await sealOpenings.get(workspace))?.length;
      const changed = changedSince(record, (await settingOf(session)).stamp);
      const notes = [
        changed.length > 0 && stalenessText(changed),
        split === 'test' && `Times the test split has been scored: ${times}.`,
        split === 'test' &&
          opened !== undefined &&
          `Times its seal was opened to correct or remove a question: ${opened}.`,
      ];
      return markdownReport(
        record,
        notes.filter((note) => note !== false),
      );
    },

    async sides({ id, split }, at) {
      const { run, results } = await stores[split].run(id);
      const question = run.questions[at]!;
      return withDatabases(await settingOf(session), async (datasetFor) =>
        sidesOf(
          question,
          results[at]!,
          createContext(await datasetFor(question.database), { now: run.stamp.now }),
        ),
      );
    },

    async judge({ id, split }, budget, signal, onProgress) {
      const setting = await settingOf(session);
      if (!setting.planners.model) throw new Error('The judge needs a model. Load one first.');
      const meter = new Meter(budget);
      const model = meter.watch(setting.planners.model, setting.settings.seed);
      const record = await stores[split].run(id);
      const open = reviewQueue(record.results)
        .filter((at) => !record.results[at]!.judgement)
        .sort((a, b) => a - b);
      return withDatabases(setting, async (datasetFor) => {
        for (const [done, at] of open.entries()) {
          if (meter.isSpent) return 'budget';
          onProgress(`Judged ${done} of ${open.length}, in ${costText(meter)}`, done / open.length);
          const dataset = await datasetFor(record.run.questions[at]!.database);
          const context = createContext(dataset, { now: record.run.stamp.now, signal: meter.signal(signal) });
          const judgement = await meter.inTime(judge(record, at, model, context));
          if (!judgement && meter.isSpent) return 'budget';
          await stores[split].annotate(id, at, { judgement });
        }
        return 'done';
      });
    },

    override: ({ id, split }, at, override) => stores[split].annotate(id, at, { override }),
  };
}
