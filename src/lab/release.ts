/** Makes a release. Only runs under its own conditions may stand in its scorecard. */
import type { Knowledge } from '../engine/knowledge/knowledge.ts';
import { RELEASE_VERSION, type Release, type Score } from '../runtime/release.ts';
import { generatedIn, scoringText, vettedIn } from './run/export.ts';
import { answeredBy, callsIn, isFinished, plannerName, type RunRecord, type Stamp } from './run/run.ts';
import { changedSince } from './run/stamp.ts';
import { summarise } from './score/summary.ts';

/** The newest finished run under these conditions and on today's questions, if any. `runs` holds the newest first. */
export function currentRun(runs: readonly RunRecord[], stamp: Stamp): RunRecord | undefined {
  return runs.find((record) => isFinished(record) && changedSince(record, stamp).length === 0);
}

function scoreOf(record: RunRecord | undefined): Score | null {
  if (!record) return null;
  const { right, answered, rightAmongAnswered, refused, overridden } = summarise(record.results);
  const flattering = { generated: generatedIn(record), vetted: vettedIn(record) };
  const scoredAt = new Date(record.run.startedAt).toISOString();
  const planners = {
    answeredBy: plannerName(answeredBy(record)),
    modelCalls: record.run.stamp.model ? callsIn(record) : undefined,
  };
  return { scoredAt, right, answered, rightAmongAnswered, refused, overridden, ...flattering, ...planners };
}

interface History extends Pick<Release['scorecard'], 'sealOpened'> {
  readonly runs: readonly RunRecord[];
  readonly timesScored: number;
}

export function makeRelease(
  name: string,
  knowledge: Knowledge,
  stamp: Stamp,
  { runs, timesScored, sealOpened }: History,
): Release {
  // Questions on an attached database say nothing about this knowledge.
  const own = runs.filter(({ run }) => run.questions.every(({ database }) => database === undefined));
  const [test, dev] = ['test', 'dev'].map((split) =>
    currentRun(
      own.filter(({ run }) => run.split === split),
      stamp,
    ),
  );
  const headline = test ?? dev;
  return {
    format: 'asktab-release',
    version: RELEASE_VERSION,
    name,
    createdAt: new Date().toISOString(),
    appVersion: stamp.appVersion,
    schemaFingerprint: stamp.schema,
    knowledgeFingerprint: stamp.knowledge,
    model: (headline ? answeredBy(headline) : stamp).model,
    fixes: stamp.fixes,
    scorecard: {
      test: scoreOf(test),
      dev: scoreOf(dev),
      timesTestScored: timesScored,
      sealOpened,
      scoring: scoringText(stamp.scoring),
    },
    knowledge,
  };
}
