/** Brings questions into the benchmark, and says where they went. */
import { scaled } from '../../lab/run/meter.ts';
import type { Added } from '../../lab/store/benchmark.ts';
import type { Overview } from '../../session/lab-benchmark.ts';
import { workspaces } from '../files/workspaces.svelte.ts';
import { counted } from '../grid/format.ts';
import { fetchSample } from '../shell/sample.ts';
import { engine } from '../state/engine.ts';
import { notices } from '../state/notices.svelte.ts';
import { lab, type Task } from './lab.svelte.ts';
import { runSplit } from './runs.ts';

export function addedText({ dev, test, repeats, moved }: Added): string {
  const sentences = [
    dev + test > 0 &&
      `Added ${counted(dev + test, 'question')}: ${dev - moved} to dev, ${test + moved} to test.`,
    repeats > 0 && `The benchmark had ${counted(repeats, 'question')} already.`,
    moved > 0 && `${counted(moved, 'test question')} went to dev, to join a near-duplicate.`,
  ];
  return sentences.filter(Boolean).join(' ') || 'No question was added.';
}

export function importFiles(files: readonly File[]): Task['work'] {
  return async (_budget, signal, onProgress) => {
    const { leftOut, ...added } = await engine.benchmark.import(
      files,
      workspaces.fileNames,
      signal,
      onProgress,
    );
    const title = `${counted(leftOut.length, 'question')} left out`;
    lab.desk.brokenGold = leftOut.length > 0 ? { title, questions: leftOut } : undefined;
    notices.info(addedText(added));
  };
}

export function checkGold(): void {
  lab.propose({
    title: 'Check the gold SQL',
    async work(_budget, signal, onProgress) {
      const questions = await engine.benchmark.check(signal, onProgress);
      const title = `The gold of ${counted(questions.length, 'question')} does not run`;
      lab.desk.brokenGold = questions.length > 0 ? { title, questions } : undefined;
      if (questions.length === 0) notices.info('Every gold query runs.');
    },
  });
}

/** Imports the sample's benchmark, and runs both of its splits. */
export function measureSample({ stamp, estimate }: Overview): Promise<void> {
  return notices.attempt('The benchmark did not load', async () => {
    const file = await fetchSample('chinook-benchmark.json');
    const questions: unknown[] = JSON.parse(await file.text());
    lab.propose({
      title: 'Measure on the sample',
      estimate: stamp.model ? scaled(estimate, questions.length) : undefined,
      note: 'The budget holds for each of the two splits.',
      pauses: true,
      async work(...job) {
        await importFiles([file])(...job);
        return (await runSplit('dev')(...job)) === 'budget' ? 'budget' : runSplit('test')(...job);
      },
    });
  });
}
