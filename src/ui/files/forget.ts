import { forgetBenchmark } from '../../lab/store/benchmark.ts';
import { forgetBoards } from '../../store/boards.ts';
import { forgetChanges } from '../../store/changes.ts';
import { forgetProject } from '../../store/projects.ts';
import { forgetQueries } from '../../store/queries.ts';
import { forgetThread } from '../../store/thread.ts';
import { forgetWorkspace } from '../../store/workspaces.ts';

/** Questions, logs and benchmarks quote the data too. The workspace goes last, so that a failure can be tried again. */
export async function forgetEverything(workspace: string): Promise<void> {
  await Promise.all(
    [forgetThread, forgetQueries, forgetProject, forgetBenchmark, forgetChanges, forgetBoards].map((forget) =>
      forget(workspace),
    ),
  );
  await forgetWorkspace(workspace);
}
