/** Changes to a workspace's benchmark that touch both splits. */
import type { Incoming, Question } from '../benchmark/question.ts';
import { place } from '../benchmark/split.ts';
import { devSplit, settingsOf, storedDatabases, storedLessons, storedSettings } from './dev-split.ts';
import { sealOpenings, testSplit, timesScored } from './test-split.ts';

export interface Added {
  /** How many more questions each split has. */
  readonly dev: number;
  readonly test: number;
  readonly repeats: number;
  readonly moved: number;
}

/** Recorded before the change, so that none can go unrecorded. */
async function openSeal(workspace: string, change: 'corrected' | 'removed'): Promise<void> {
  await sealOpenings.update(workspace, (held = []) => [...held, { at: new Date().toISOString(), change }]);
}

/** The splits are two databases, so only a lock keeps two tabs apart. Node has no tabs, and no locks. */
function inTurn<Value>(workspace: string, work: () => Promise<Value>): Promise<Value> {
  return globalThis.navigator?.locks?.request(`asktab-benchmark-${workspace}`, work) ?? work();
}

/** `replaces` is the id of a question that leaves as these come. */
export async function addQuestions(
  workspace: string,
  incoming: readonly Incoming[],
  replaces?: string,
): Promise<Added> {
  return inTurn(workspace, async () => {
    const held = { dev: await devSplit.questions(workspace), test: await testSplit.questions(workspace) };
    const stays = ({ id }: Question): boolean => id !== replaces;
    const staying = { dev: held.dev.filter(stays), test: held.test.filter(stays) };
    const { dev, test, repeats, moved } = place(staying, incoming, await settingsOf(workspace));
    if (replaces !== undefined && repeats > 0) throw new Error('The benchmark has that question already.');
    if (staying.test.length < held.test.length) await openSeal(workspace, 'corrected');
    // Dev first: if the tab closes between the two, a moved question is kept twice, and not lost.
    await devSplit.changeQuestions(workspace, () => dev);
    await testSplit.changeQuestions(workspace, () => test);
    return { dev: dev.length - held.dev.length, test: test.length - held.test.length, repeats, moved };
  });
}

export function removeQuestion(workspace: string, id: string): Promise<void> {
  return inTurn(workspace, async () => {
    const isSealed = (await testSplit.questions(workspace)).some((question) => question.id === id);
    if (isSealed) await openSeal(workspace, 'removed');
    await (isSealed ? testSplit : devSplit).changeQuestions(workspace, (held) =>
      held.filter((question) => question.id !== id),
    );
  });
}

export async function forgetBenchmark(workspace: string): Promise<void> {
  await Promise.all([devSplit.forget(workspace), testSplit.forget(workspace)]);
  await Promise.all(
    [storedSettings, storedLessons, storedDatabases, timesScored, sealOpenings].map((kept) =>
      kept.remove(workspace),
    ),
  );
}
