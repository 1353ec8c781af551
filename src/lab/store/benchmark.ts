/** Changes to a workspace's benchmark that touch both splits. */
import type { Incoming } from '../benchmark/question.ts';
import { place } from '../benchmark/split.ts';
import { devSplit, settingsOf, storedDatabases, storedLessons, storedSettings } from './dev-split.ts';
import { testSplit, timesScored } from './test-split.ts';

export interface Added {
  /** How many more questions each split has. */
  readonly dev: number;
  readonly test: number;
  readonly repeats: number;
  readonly moved: number;
}

/** `replaces` is the id of a dev question that leaves as these come. */
export async function addQuestions(
  workspace: string,
  incoming: readonly Incoming[],
  replaces?: string,
): Promise<Added> {
  const work = async (): Promise<Added> => {
    const held = { dev: await devSplit.questions(workspace), test: await testSplit.questions(workspace) };
    const staying = { ...held, dev: held.dev.filter(({ id }) => id !== replaces) };
    const { dev, test, repeats, moved } = place(staying, incoming, await settingsOf(workspace));
    if (replaces !== undefined && repeats > 0) throw new Error('The benchmark has that question already.');
    // Dev first: if the tab closes between the two, a moved question is kept twice, and not lost.
    await devSplit.changeQuestions(workspace, () => dev);
    await testSplit.changeQuestions(workspace, () => test);
    return { dev: dev.length - held.dev.length, test: test.length - held.test.length, repeats, moved };
  };
  // The splits are two databases, so only a lock keeps two tabs apart. Node has no tabs, and no locks.
  return globalThis.navigator?.locks?.request(`asktab-benchmark-${workspace}`, work) ?? work();
}

export async function forgetBenchmark(workspace: string): Promise<void> {
  await Promise.all([devSplit.forget(workspace), testSplit.forget(workspace)]);
  await Promise.all(
    [storedSettings, storedLessons, storedDatabases, timesScored].map((kept) => kept.remove(workspace)),
  );
}
