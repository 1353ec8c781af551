/** Changes to the open workspace's database: the switch, the preview, its confirmation, and undo. */
import { rehearseInWorker } from '../../databases/change/browser.ts';
import { digestOf, reverted } from '../../databases/change/patch.ts';
import type { Rehearsed } from '../../databases/change/rehearse.ts';
import { changeLimits } from '../../engine/writes/plan.ts';
import type { PreparedChange } from '../../engine/writes/prepare.ts';
import { rowCountOf } from '../../engine/writes/preview.ts';
import { changeHistories, changeSwitches, leadingTo, type MadeChange } from '../../store/changes.ts';
import { opening } from '../files/opening.svelte.ts';
import { workspaces } from '../files/workspaces.svelte.ts';
import { saveFile } from '../kit/save-file.ts';
import { engine } from '../state/engine.ts';
import { messageOf, notices } from '../state/notices.svelte.ts';
import { openData } from '../state/open-data.svelte.ts';
import { request } from './request.svelte.ts';

export interface Preview extends Rehearsed {
  readonly change: PreparedChange;
  /** The state of the database that it was made from. */
  readonly fileId: string;
  readonly madeAt: number;
}

interface Refusal {
  readonly ok: false;
  readonly reason: string;
  readonly reading?: string;
}

class Changes {
  /** Null until the workspace's switch has been read. */
  enabled = $state<boolean | null>(null);
  outcome = $state.raw<Preview | Refusal | null>(null);
  /** Those that can be undone, latest first. */
  history = $state.raw<readonly MadeChange[]>([]);
  storing = $state(false);
  #previewing = $state.raw<AbortController | null>(null);
  #expired = $state.raw<Preview | null>(null);
  #workspace: string | undefined;

  /** One that was changed stays here beside other files, as its changes exist nowhere else. */
  readonly database = $derived.by(() => {
    const alone =
      openData.dialect === 'sqlite' ? opening.reports.find(({ format }) => format === 'sqlite') : undefined;
    const name = workspaces.files.find(({ edited }) => edited)?.name ?? alone?.file;
    return name === undefined ? undefined : workspaces.database(name);
  });

  /** Why this workspace cannot be changed. */
  readonly obstacle = $derived.by(() => {
    if (!this.database || openData.dialect !== 'sqlite')
      return 'Only a SQLite database can be changed, and only when it is the one data file of its workspace.';
    const { id, file } = this.database;
    if (file.size > changeLimits.databaseBytes) {
      return `${file.name} is larger than ${changeLimits.databaseBytes / 2 ** 20} MB, which is the limit for changes.`;
    }
    return workspaces.unsaved.includes(id)
      ? `${file.name} is not saved in this browser, so a change to it could not be kept.`
      : null;
  });

  /** Why the preview on show can no longer be confirmed. */
  readonly staleness = $derived.by(() => {
    if (!this.outcome?.ok || this.storing) return null;
    if (this.outcome.fileId !== this.database?.id)
      return 'The database has changed since this preview was made.';
    return this.outcome === this.#expired
      ? `This preview is more than ${changeLimits.previewLifeMs / 60_000} minutes old.`
      : null;
  });

  /** Where no change can be made, there is no switch to turn on. */
  readonly canUndo = $derived(this.enabled === true || this.obstacle !== null);

  get previewing(): boolean {
    return this.#previewing !== null;
  }

  /** Catches up with the workspace and its database, which another tab may have changed. */
  async follow(): Promise<void> {
    const [workspace, { database }] = [workspaces.id, this];
    if (workspace !== this.#workspace) {
      this.discard();
      [this.#workspace, this.enabled, this.history] = [workspace, null, []];
    }
    const [enabled = false, stored = []] = await Promise.all([
      changeSwitches.get(workspace),
      changeHistories.get(workspace),
    ]);
    const history = database && stored.length > 0 ? leadingTo(await digestOf(database.file), stored) : [];
    if (workspace !== workspaces.id || database?.id !== this.database?.id) return;
    [this.enabled, this.history] = [enabled, history];
  }

  async turn(on: boolean): Promise<void> {
    this.discard();
    await changeSwitches.put(workspaces.id, on);
    this.enabled = on;
  }

  discard(): void {
    this.#previewing?.abort();
    [this.#previewing, this.outcome] = [null, null];
  }

  async preview(): Promise<void> {
    if (!this.enabled || this.obstacle || this.storing || request.text.trim() === '') return;
    this.discard();
    const { signal } = (this.#previewing = new AbortController());
    const outcome = await this.#rehearse(signal).catch((error: unknown): Refusal => ({
      ok: false,
      reason: `The preview failed. ${messageOf(error)}`,
    }));
    if (!signal.aborted) [this.#previewing, this.outcome] = [null, outcome];
  }

  /** Stores the very file that the preview made, so nothing can differ from what was shown. */
  async confirm(): Promise<void> {
    const preview = this.outcome;
    if (!preview?.ok || !this.enabled) return;
    if (Date.now() - preview.madeAt > changeLimits.previewLifeMs) this.#expired = preview;
    if (this.staleness) return;
    const { change, undo, file, fileId, tables } = preview;
    const made = {
      madeAt: Date.now(),
      reading: change.reading,
      sql: change.displaySql,
      rowCount: rowCountOf(tables),
      undo,
    };
    await this.#store('Could not make the change', async () => {
      await changeHistories.update(workspaces.id, (stored = []) =>
        [...stored, made].slice(-changeLimits.history),
      );
      await workspaces.replace(fileId, file);
      [this.outcome, request.text] = [null, ''];
      notices.info('The change was made.');
      await this.#log('committed', made);
    });
  }

  async undo(made: MadeChange): Promise<void> {
    const { database } = this;
    if (!database || !this.canUndo) return;
    await this.#store('Could not undo the change', async () => {
      await workspaces.replace(database.id, await reverted(database.file, made.undo));
      notices.info('The change was undone.');
      await changeHistories.update(workspaces.id, (stored = []) =>
        stored.filter(({ undo }) => undo.after !== made.undo.after),
      );
      await this.#log('undone', made);
    });
  }

  /** Until the first change, a write-ahead log is a file of its own, and holds rows too. */
  download(): void {
    for (const file of [this.database?.file, this.database?.log]) if (file) saveFile(file.name, file);
  }

  async #rehearse(signal: AbortSignal): Promise<Preview | Refusal> {
    const { id: fileId, file, log } = this.database!;
    const prepared = await engine.changes.prepare(request.text, signal);
    if (!prepared.ok) return prepared;
    const { change } = prepared;
    const [source, logSource] = [file, log].map(
      (each) => each && { name: each.name, content: each, settings: {} },
    );
    const input = { ...source!, format: 'sqlite' as const, log: logSource };
    const rehearsal = await rehearseInWorker({ input, statement: change, table: change.table }, signal);
    return rehearsal.ok
      ? { ...rehearsal, change, fileId, madeAt: Date.now() }
      : { ...rehearsal, reading: change.reading };
  }

  async #store(failure: string, work: () => Promise<void>): Promise<void> {
    if (this.storing) return;
    this.storing = true;
    await notices.attempt(failure, async () => {
      await work();
      await this.follow();
    });
    this.storing = false;
  }

  #log(status: 'committed' | 'undone', { reading, sql, rowCount }: MadeChange): Promise<void> {
    return engine.changes.log({ status, input: reading, sql, rowCount });
  }
}

export const changes = new Changes();
