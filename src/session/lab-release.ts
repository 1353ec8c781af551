/** Makes a release of the open workspace. */
import { makeRelease } from '../lab/release.ts';
import { devSplit } from '../lab/store/dev-split.ts';
import { testSplit, timesScored } from '../lab/store/test-split.ts';
import { releaseSchema, type Release } from '../runtime/release.ts';
import { settingOf } from './lab-setting.ts';
import type { Session } from './session.ts';

export function createService(session: Session): { make(name: string): Promise<Release> } {
  return {
    async make(name) {
      const { workspace, knowledge, stamp } = await settingOf(session);
      const runs = [...(await devSplit.runs(workspace)), ...(await testSplit.runs(workspace))];
      const times = (await timesScored.get(workspace)) ?? 0;
      return releaseSchema.parse(makeRelease(name, knowledge, stamp, { runs, timesScored: times }));
    },
  };
}
