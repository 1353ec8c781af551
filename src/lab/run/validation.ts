/** What the test split says of today's knowledge. */
import { currentRun } from '../release.ts';
import type { Share } from '../score/statistics.ts';
import { summarise } from '../score/summary.ts';
import { compareRuns, type Comparison } from './compare.ts';
import { isFinished, type RunRecord, type Stamp } from './run.ts';
import { differences } from './stamp.ts';

export interface Validation {
  readonly right: Share;
  /** With the last test run that differed in its knowledge alone. */
  readonly comparison?: Comparison;
}

/** Nothing until the test split has been scored under `stamp`. `runs` holds the newest first. */
export function validationOf(runs: readonly RunRecord[], stamp: Stamp): Validation | undefined {
  const tests = runs.filter((record) => record.run.split === 'test' && isFinished(record));
  const current = currentRun(tests, stamp);
  if (!current) return undefined;
  const baseline = tests.find(
    ({ run }) =>
      run.stamp.knowledge !== stamp.knowledge &&
      differences({ ...run.stamp, knowledge: stamp.knowledge }, stamp).length === 0,
  );
  return { right: summarise(current.results).right, comparison: baseline && compareRuns(baseline, current) };
}
