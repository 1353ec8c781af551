/** The knowledge of a session's workspace: stored, and laid over whatever data the session opens. */
import type { Dataset } from '../engine/dataset.ts';
import { applyKnowledge, type Broken } from '../engine/knowledge/apply.ts';
import { driftBetween, outlineOf, type Drift } from '../engine/knowledge/drift.ts';
import { noKnowledge, type Knowledge } from '../engine/knowledge/knowledge.ts';
import { takeTurns } from '../engine/turns.ts';
import { storedKnowledge, storedOutlines } from '../store/projects.ts';
import type { Session } from './session.ts';

export interface ProjectView {
  readonly workspace: string | null;
  readonly knowledge: Knowledge;
  readonly broken: readonly Broken[];
  readonly drift: readonly Drift[];
  /** Why the stored knowledge could not be read. It is left as it is, and cannot be changed. */
  readonly failure: string | null;
}

const nothing: ProjectView = {
  workspace: null,
  knowledge: noKnowledge,
  broken: [],
  drift: [],
  failure: null,
};

class Project {
  readonly #session: Session;
  #view = nothing;
  #base: Dataset | null;
  #owner: string | null = null;
  #files: readonly string[] = [];
  readonly #inTurn = takeTurns();
  #stopFollowing: (() => void) | undefined;
  readonly #watchers = new Set<(view: ProjectView) => void>();

  constructor(session: Session) {
    this.#session = session;
    this.#base = session.isOpen ? session.dataset : null;
    session.watch((change) => {
      if (change !== 'dataset') return;
      this.#base = session.isOpen ? session.dataset : null;
      this.#owner = null;
      // Drift waits for `enter`: this data may belong to a workspace that the page has not named yet.
      void this.#inTurn(() => this.#apply({ drift: [] }));
    });
  }

  get view(): ProjectView {
    return this.#view;
  }

  /** The workspace that the open data belongs to. Unknown from when files open until `enter`. */
  get owner(): string | null {
    return this.#owner;
  }

  /** The open data without the knowledge, over which other knowledge can be tried. */
  get base(): Dataset {
    return this.#base ?? this.#session.dataset;
  }

  /** Resolves once the session's catalog holds every change that was asked for so far. */
  async settled(): Promise<ProjectView> {
    await this.#inTurn(async () => {});
    return this.#view;
  }

  watch(watcher: (view: ProjectView) => void): void {
    this.#watchers.add(watcher);
  }

  /** Says whose files are open. Until it is called, knowledge lives in memory only. */
  enter(workspace: string, files: readonly string[]): Promise<void> {
    this.#owner = workspace;
    this.#stopFollowing ??= storedKnowledge.watch((key) => {
      if (key === this.#view.workspace) void this.#inTurn(() => this.#load(this.#view.workspace));
    });
    return this.#inTurn(async () => {
      this.#files = files;
      await this.#load(workspace);
      // With no storage there is nothing to compare with, and `failure` already says so.
      this.#show({ drift: await this.#measureDrift(workspace).catch(() => []) });
    });
  }

  /** Stores first, so that a change which could not be kept is not in use either. */
  change(edit: (knowledge: Knowledge) => Knowledge): Promise<ProjectView> {
    return this.#inTurn(async () => {
      const { workspace, knowledge: held } = this.#view;
      const knowledge =
        workspace === null
          ? edit(held)
          : await storedKnowledge.update(workspace, (stored = noKnowledge) => edit(stored));
      await this.#apply({ knowledge, failure: null });
      return this.#view;
    });
  }

  /** Makes the open tables the ones that later files are compared with. */
  acceptDrift(): Promise<void> {
    return this.#inTurn(async () => {
      const { workspace } = this.#view;
      if (workspace !== null) await this.#keepOutline(workspace, this.base);
      this.#show({ drift: [] });
    });
  }

  close(): void {
    this.#stopFollowing?.();
  }

  async #load(workspace: string | null): Promise<void> {
    if (workspace === null) return;
    let knowledge = noKnowledge;
    let failure: string | null = null;
    try {
      knowledge = (await storedKnowledge.get(workspace)) ?? noKnowledge;
    } catch (error) {
      failure = error instanceof Error ? error.message : String(error);
    }
    // A new catalog would drop the indexes that were built for this one.
    const isSame = JSON.stringify(knowledge) === JSON.stringify(this.#view.knowledge);
    if (isSame) this.#show({ workspace, failure });
    else await this.#apply({ workspace, knowledge, failure });
  }

  async #apply(changes: Partial<ProjectView>): Promise<void> {
    const base = this.#base;
    const applied = base && (await applyKnowledge(base.catalog, changes.knowledge ?? this.#view.knowledge));
    // Data that was opened meanwhile has its own turn waiting.
    if (applied && base === this.#base && applied.catalog !== this.#session.dataset.catalog) {
      this.#session.replaceCatalog(applied.catalog);
    }
    this.#show({ ...changes, broken: applied?.broken ?? [] });
  }

  async #measureDrift(workspace: string): Promise<Drift[]> {
    const base = this.#base;
    if (!base) return [];
    const known = await storedOutlines.get(workspace);
    // A schema source and the data that it describes spell their types differently.
    const isComparable = known?.hasRows === !base.database.warehouse;
    const drift = isComparable ? driftBetween(known.outline, await outlineOf(base.catalog)) : [];
    const hasOtherFiles = known?.files.join('/') !== this.#files.join('/');
    // Whole tables that come or go with their file are no surprise, nor are the keys of a schema source.
    const isExpected = drift.every(({ part, kind }) => part !== 'column' && kind === drift[0]?.kind);
    if (isComparable && !(hasOtherFiles && isExpected)) return drift;
    await this.#keepOutline(workspace, base);
    return [];
  }

  async #keepOutline(workspace: string, { catalog, database }: Dataset): Promise<void> {
    const outline = await outlineOf(catalog);
    await storedOutlines.put(workspace, { files: this.#files, hasRows: !database.warehouse, outline });
  }

  #show(changes: Partial<ProjectView>): void {
    this.#view = { ...this.#view, ...changes };
    for (const watcher of this.#watchers) watcher(this.#view);
  }
}

const projects = new WeakMap<Session, Project>();

export function projectOf(session: Session): Project {
  const project = projects.get(session) ?? new Project(session);
  projects.set(session, project);
  return project;
}
