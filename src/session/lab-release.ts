/** Makes a release of the open workspace. */
import { storedValuesIn } from '../project/quoted-values.ts';
import { valuesInBoard } from '../project/board-files.ts';
import { makeRelease } from '../lab/release.ts';
import { devSplit } from '../lab/store/dev-split.ts';
import { sealOpenings, testSplit, timesScored } from '../lab/store/test-split.ts';
import { BOARD_VERSION } from '../report/board.ts';
import { releaseSchema, type Release } from '../runtime/release.ts';
import { readBoards } from '../store/boards.ts';
import { settingOf } from './lab-setting.ts';
import type { Session } from './session.ts';

interface PublishService {
  make(name: string, withBoards?: boolean): Promise<Release>;
  /** The values from the data that the knowledge and the boards quote, and that a release would therefore hold. */
  quotedValues(withBoards?: boolean): Promise<string[]>;
}

export function createService(session: Session): PublishService {
  return {
    async quotedValues(withBoards) {
      const { workspace, knowledge, base } = await settingOf(session);
      const quoted = (await storedValuesIn(knowledge, base)).flatMap(({ values }) => values);
      for (const board of withBoards ? (await readBoards(workspace)).boards : [])
        quoted.push(...(await valuesInBoard(board, base)));
      return [...new Set(quoted)];
    },

    async make(name, withBoards) {
      const { workspace, knowledge, stamp } = await settingOf(session);
      const runs = [...(await devSplit.runs(workspace)), ...(await testSplit.runs(workspace))];
      const times = (await timesScored.get(workspace)) ?? 0;
      const sealOpened = await sealOpenings.get(workspace);
      const release = makeRelease(name, knowledge, stamp, { runs, timesScored: times, sealOpened });
      const own = withBoards ? (await readBoards(workspace)).boards : [];
      const boards = own.length > 0 ? own.map((board) => ({ format: BOARD_VERSION, ...board })) : undefined;
      return releaseSchema.parse({ ...release, readSettings: session.files?.settings, boards });
    },
  };
}
