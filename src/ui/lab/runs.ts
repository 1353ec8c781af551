/** Starts, resumes and names runs. */
import type { Split } from '../../lab/benchmark/question.ts';
import { scaled } from '../../lab/run/meter.ts';
import type { Run, RunRecord } from '../../lab/run/run.ts';
import type { Overview } from '../../session/lab-benchmark.ts';
import { counted } from '../grid/format.ts';
import { engine } from '../state/engine.ts';
import { lab, type Task } from './lab.svelte.ts';

export const splitNames = { dev: 'Dev', test: 'Test' } as const;

/** "Dev run 2": its place among the runs of its split. */
export function runName({ id, split }: Run, { runs }: Overview): string {
  const own = runs.filter(({ run }) => run.split === split);
  return `${splitNames[split]} run ${own.length - own.findIndex(({ run }) => run.id === id)}`;
}

export function timeText(time: number | string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

export function runSplit(split: Split): Task['work'] {
  return async (budget, signal, onProgress) => {
    const run = await engine.runs.create(split);
    void lab.refresh();
    return engine.runs.proceed(run, budget, signal, onProgress);
  };
}

export function proposeRun(split: Split, { dev, testCount, timesScored, stamp, estimate }: Overview): void {
  const isTest = split === 'test';
  const scored = timesScored === 0 ? 'never been scored' : `been scored ${counted(timesScored, 'time')}`;
  lab.propose({
    title: isTest ? 'Score the test split' : 'Run the dev split',
    estimate: isTest || stamp.model ? scaled(estimate, isTest ? testCount : dev.length) : undefined,
    note: isTest
      ? `It has ${scored}. Each score is counted, as a figure that was picked from many tries says less.`
      : undefined,
    pauses: true,
    work: runSplit(split),
  });
}

export function proposeResume({ run, results }: RunRecord, overview: Overview): void {
  const left = run.questions.length - results.length;
  lab.propose({
    title: `Resume ${runName(run, overview).toLowerCase()}`,
    estimate: run.stamp.model ? scaled(overview.estimate, left) : undefined,
    pauses: true,
    work: (...job) => engine.runs.proceed({ id: run.id, split: run.split }, ...job),
  });
}
