/** Makes a release of the open workspace. */
import { storedValuesIn } from '../project/quoted-values.ts';
import { makeRelease } from '../lab/release.ts';
import { devSplit } from '../lab/store/dev-split.ts';
import { sealOpenings, testSplit, timesScored } from '../lab/store/test-split.ts';
import { releaseSchema, type Release } from '../runtime/release.ts';
import { settingOf } from './lab-setting.ts';
import type { Session } from './session.ts';

interface PublishService {
  make(name: string): Promise<Release>;
  /** The values from the data that the knowledge quotes, and that a release would therefore hold. */
  quotedValues(): Promise<string[]>;
}

export function createService(session: Session): PublishService {
  return {
    async quotedValues() {
      const { knowledge, base } = await settingOf(session);
      return [...new Set((await storedValuesIn(knowledge, base)).flatMap(({ values }) => values))];
    },

    async make(name) {
      const { workspace, knowledge, stamp } = await settingOf(session);
      const runs = [...(await devSplit.runs(workspace)), ...(await testSplit.runs(workspace))];
      const times = (await timesScored.get(workspace)) ?? 0;
      const sealOpened = await sealOpenings.get(workspace);
      const release = makeRelease(name, knowledge, stamp, { runs, timesScored: times, sealOpened });
      return releaseSchema.parse({ ...release, readSettings: session.files?.settings });
    },
  };
}
