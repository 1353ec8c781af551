/** The page's copy of the open workspace's Lab, and the one long job that it may be doing. */
import type { Optimized } from '../../lab/coach/optimize.ts';
import type { Estimate } from '../../lab/run/meter.ts';
import type { Budget, Result, Run } from '../../lab/run/run.ts';
import type { Draft } from '../../lab/synth/synth.ts';
import type { LeftOut, Overview } from '../../session/lab-benchmark.ts';
import type { Advised } from '../../session/lab-coach.ts';
import type { OnProgress } from '../../session/lab-setting.ts';
import { engine } from '../state/engine.ts';
import { messageOf, notices } from '../state/notices.svelte.ts';

export interface Task {
  readonly title: string;
  /** With an estimate, a person first sees it and sets a budget. */
  readonly estimate?: Estimate;
  /** What they should know before they start it. */
  readonly note?: string;
  /** Whether it keeps its work when it is stopped. */
  readonly pauses?: boolean;
  work(budget: Budget, signal: AbortSignal, onProgress: OnProgress): Promise<unknown>;
}

interface Job {
  readonly task: Task;
  readonly controller: AbortController;
  readonly label?: string;
  readonly share?: number;
}

/** What a person is in the middle of. It outlasts a change of tab, but not of workspace. */
class Desk {
  drafts = $state.raw<readonly Draft[]>([]);
  advised = $state.raw<Advised>();
  optimized = $state.raw<Optimized>();
  brokenGold = $state.raw<{ readonly title: string; readonly questions: readonly LeftOut[] }>();
  /** Whether they chose to see the questions of test runs. */
  unsealed = $state(false);
}

class Lab {
  overview = $state.raw<Overview>();
  failure = $state<string>();
  desk = $state.raw(new Desk());
  /** Waits for a person to start it. */
  proposed = $state.raw<Task>();
  job = $state.raw<Job>();
  #workspace: string | undefined;
  #refreshes = 0;

  async enter(workspace: string): Promise<void> {
    if (workspace !== this.#workspace) {
      this.stop();
      [this.#workspace, this.overview, this.desk] = [workspace, undefined, new Desk()];
    }
    await this.refresh();
  }

  async refresh(): Promise<void> {
    const turn = ++this.#refreshes;
    try {
      const overview = await engine.benchmark.overview();
      if (turn === this.#refreshes) [this.overview, this.failure] = [overview, undefined];
    } catch (error) {
      if (turn === this.#refreshes) this.failure = messageOf(error);
    }
  }

  /** A quick change. Its failure is shown under `title`. */
  async change(title: string, action: () => Promise<unknown>): Promise<void> {
    await notices.attempt(title, action);
    await this.refresh();
  }

  propose(task: Task): void {
    if (task.estimate) this.proposed = task;
    else void this.start(task);
  }

  async start(task: Task, budget: Budget = {}): Promise<void> {
    if (this.job) return;
    const controller = new AbortController();
    this.job = { task, controller };
    const onProgress: OnProgress = (label, share) => {
      if (this.job?.controller === controller) this.job = { task, controller, label, share };
    };
    await this.change(`${task.title}: it did not finish`, async () => {
      try {
        if ((await task.work(budget, controller.signal, onProgress)) === 'budget')
          notices.info('Stopped at your budget.');
      } catch (error) {
        if (!controller.signal.aborted) throw error;
      }
    });
    this.job = undefined;
  }

  stop(): void {
    this.job?.controller.abort();
  }

  /** Shown at once, as a person rules on mismatches faster than all runs can be read again. */
  async override({ id, split }: Run, at: number, override: Result['override']): Promise<void> {
    if (!this.overview) return;
    const runs = this.overview.runs.map(({ run, results }) => ({
      run,
      results: run.id === id ? results.with(at, { ...results[at]!, override }) : results,
    }));
    this.overview = { ...this.overview, runs };
    try {
      await engine.runs.override({ id, split }, at, override);
    } catch (error) {
      notices.error('Your verdict was not saved', error);
      await this.refresh();
    }
  }
}

export const lab = new Lab();
