/** What the Lab's services share: the workspace, the planners and the data as they are now. It reads no test question. */
import type { AskOptions } from '../engine/ask.ts';
import { openDataset } from '../engine/open.ts';
import type { Dataset } from '../engine/dataset.ts';
import type { Knowledge } from '../engine/knowledge/knowledge.ts';
import type { BenchmarkSettings } from '../lab/benchmark/question.ts';
import type { Stamp } from '../lab/run/run.ts';
import { stampOf } from '../lab/run/stamp.ts';
import { settingsOf, storedDatabases } from '../lab/store/dev-split.ts';
import { projectOf } from './project.ts';
import type { Session } from './session.ts';

export interface Setting {
  readonly workspace: string;
  readonly settings: BenchmarkSettings;
  readonly knowledge: Knowledge;
  /** The open data with the knowledge, and without. */
  readonly dataset: Dataset;
  readonly base: Dataset;
  readonly planners: AskOptions;
  readonly stamp: Stamp;
}

/** Reports a long job: what it is at, and how far along from 0 to 1 when that is known. */
export type OnProgress = (label: string, share?: number) => void;

export async function workspaceOf(session: Session): Promise<string> {
  const { workspace } = await projectOf(session).settled();
  if (workspace === null) throw new Error('No workspace is open. Open a file first.');
  return workspace;
}

export async function settingOf(session: Session): Promise<Setting> {
  const workspace = await workspaceOf(session);
  const { base, view } = projectOf(session);
  const { dataset, planners } = session;
  const settings = await settingsOf(workspace);
  const data = await session.files?.digest();
  const stamp = await stampOf({ ...settings, data }, base.catalog, view.knowledge, planners);
  return { workspace, settings, knowledge: view.knowledge, dataset, base, planners, stamp };
}

/** Work that outlives its data or its model would take their loss for wrong answers. */
export function requireUnchanged(session: Session, { base, planners }: Setting): void {
  if (!session.isOpen || session.dataset.database !== base.database)
    throw new Error('Other data was opened meanwhile.');
  if (session.planners.model !== planners.model) throw new Error('The model was changed or lost meanwhile.');
}

/** Lends the data that a question names: the open data, or a database that came with the benchmark, one at a time. */
export async function withDatabases<Value>(
  { workspace, dataset }: Setting,
  use: (datasetFor: (name: string | undefined) => Promise<Dataset>) => Promise<Value>,
): Promise<Value> {
  let held: { readonly name: string; readonly dataset: Dataset } | undefined;
  async function datasetFor(name: string | undefined): Promise<Dataset> {
    if (name === undefined) return dataset;
    if (held?.name === name) return held.dataset;
    await held?.dataset.database.close();
    held = undefined;
    const stored = (await storedDatabases.get(workspace))?.find((each) => each.name === name);
    if (!stored)
      throw new Error(`The database "${name}" is not in this browser. Import its file with the questions.`);
    const { openFiles } = await import('../databases/browser.ts');
    held = {
      name,
      dataset: await openDataset(await openFiles([new File([stored.bytes], `${name}.sqlite`)])),
    };
    return held.dataset;
  }
  try {
    return await use(datasetFor);
  } finally {
    await held?.dataset.database.close();
  }
}
