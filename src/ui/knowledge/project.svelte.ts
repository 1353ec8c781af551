/** The page's copy of the open workspace's knowledge. It also tells the engine which workspace that is. */
import { noKnowledge, type Knowledge, type WrittenFormula } from '../../engine/knowledge/knowledge.ts';
import type { KnowledgeChange } from '../../engine/knowledge/merge.ts';
import type { Meaning } from '../../engine/knowledge/terms.ts';
import type { ProjectView } from '../../session/project.ts';
import { workspaces } from '../files/workspaces.svelte.ts';
import { engine, whenEngineStarts } from '../state/engine.ts';
import { notices } from '../state/notices.svelte.ts';
import { noteUnsaved, takeUnsaved } from './unsaved.ts';

class Project implements ProjectView {
  workspace = $state<string | null>(null);
  knowledge = $state.raw(noKnowledge);
  broken = $state.raw<ProjectView['broken']>([]);
  drift = $state.raw<ProjectView['drift']>([]);
  failure = $state<string | null>(null);
  /** What was deleted last, until it is put back or something else changes. */
  deleted = $state.raw<{ readonly label: string; readonly part: Partial<Knowledge> } | null>(null);

  constructor() {
    whenEngineStarts(() => {
      // A worker that cannot start is reported by the call that needed it.
      engine.knowledge.watch((view) => this.#show(view)).catch(() => {});
      $effect.root(() => {
        $effect(() => {
          if (!workspaces.busy) engine.knowledge.enter(workspaces.id, workspaces.fileNames).catch(() => {});
        });
      });
    });
  }

  /** Tells whether it was saved. A failure is shown. */
  async change(change: KnowledgeChange): Promise<boolean> {
    const replied = this.workspace === null ? undefined : noteUnsaved(this.workspace, change);
    return this.#save(() => engine.knowledge.change(change)).finally(replied);
  }

  /** Replaces a measure or filter, and carries its new name to all that use it. */
  redefine(from: WrittenFormula, to: WrittenFormula): Promise<boolean> {
    return this.#save(() => engine.knowledge.redefine(from, to));
  }

  /** Keeps what the chosen option of a clarification `teaches`. */
  teach(meaning: Meaning): Promise<boolean> {
    return this.#save(() => engine.knowledge.teach($state.snapshot(meaning)));
  }

  async delete(label: string, part: Partial<Knowledge>): Promise<void> {
    if (await this.change({ remove: part })) this.deleted = { label, part };
  }

  async #save(send: () => Promise<ProjectView>): Promise<boolean> {
    let saved = false;
    await notices.attempt('The change was not saved', async () => {
      this.#show(await send());
      this.deleted = null;
      saved = true;
    });
    return saved;
  }

  #show(view: ProjectView): void {
    if (view.workspace !== this.workspace) this.deleted = null;
    Object.assign(this, view);
    for (const change of view.workspace === null ? [] : takeUnsaved(view.workspace)) void this.change(change);
  }
}

export const project = new Project();
