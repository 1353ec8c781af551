/** Opens a release over the session's data. The ask-only page uses it, so it imports nothing of the Lab. */
import { applyKnowledge } from '../engine/knowledge/apply.ts';
import { releaseWarnings, type Release } from '../runtime/release.ts';
import { addBoards } from '../store/boards.ts';
import { projectOf } from './project.ts';
import type { Session } from './session.ts';

interface ReleaseService {
  /** Why its scorecard may not hold here, and what of its knowledge does not fit this data. */
  warnings(release: Release): Promise<string[]>;
  /** Its knowledge takes the place of the workspace's, and its boards are added. */
  adopt(release: Release): Promise<void>;
}

export function createService(session: Session): ReleaseService {
  return {
    async warnings(release) {
      const { catalog } = projectOf(session).base;
      const warnings = await releaseWarnings(release, catalog, session.view.modelName);
      const { broken } = await applyKnowledge(catalog, release.knowledge);
      return [
        ...warnings.map(({ message }) => message),
        ...broken.map(({ label, reason }) => `${label} is not used. ${reason}`),
      ];
    },
    async adopt({ knowledge, boards = [] }) {
      const { workspace } = await projectOf(session).change(() => knowledge);
      if (workspace !== null) await addBoards(workspace, boards);
    },
  };
}
