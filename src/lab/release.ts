/** Makes a release. Only runs under its own conditions may stand in its scorecard. */
import type { Knowledge } from '../engine/knowledge/knowledge.ts';
import { RELEASE_VERSION, type Release, type Score } from '../runtime/release.ts';
import { generatedIn, scoringText, vettedIn } from './run/export.ts';
import { isFinished, type RunRecord, type Stamp } from './run/run.ts';
import { differences } from './run/stamp.ts';
import { summarise } from './score/summary.ts';

/** The newest finished run under these conditions, if any. `runs` holds the newest first. */
export function currentRun(runs: readonly RunRecord[], stamp: Stamp): RunRecord | undefined {
  return runs.find((record) => isFinished(record) && differences(record.run.stamp, stamp).length === 0);
}

function scoreOf(record: RunRecord | undefined): Score | null {
  if (!record) return null;
  const { right, answered, rightAmongAnswered, refused, overridden } = summarise(record.results);
  const flattering = { generated: generatedIn(record), vetted: vettedIn(record) };
  const scoredAt = new Date(record.run.startedAt).toISOString();
  return { scoredAt, right, answered, rightAmongAnswered, refused, overridden, ...flattering };
}

export function makeRelease(
  name: string,
  knowledge: Knowledge,
  stamp: Stamp,
  { runs, timesScored }: { readonly runs: readonly RunRecord[]; readonly timesScored: number },
): Release {
  // Questions on an attached database say nothing about this knowledge.
  const own = runs.filter(({ run }) => run.questions.every(({ database }) => database === undefined));
  const on = (split: string): Score | null =>
    scoreOf(
      currentRun(
        own.filter(({ run }) => run.split === split),
        stamp,
      ),
    );
  return {
    format: 'asktab-release',
    version: RELEASE_VERSION,
    name,
    createdAt: new Date().toISOString(),
    appVersion: stamp.appVersion,
    schemaFingerprint: stamp.schema,
    knowledgeFingerprint: stamp.knowledge,
    model: stamp.model,
    fixes: stamp.fixes,
    scorecard: {
      test: on('test'),
      dev: on('dev'),
      timesTestScored: timesScored,
      scoring: scoringText(stamp.scoring),
    },
    knowledge,
  };
}
