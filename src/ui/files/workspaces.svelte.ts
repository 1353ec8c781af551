/** The open workspace and the changes to it. Files are opened first and saved afterwards, one change at a time. */
import {
  givenSettings,
  withSetting,
  type FileSettings,
  type ReadSettings,
} from '../../databases/settings.ts';
import { stemOf } from '../../databases/source.ts';
import type { ReadChoice } from '../../engine/ports.ts';
import { takeTurns } from '../../engine/turns.ts';
import * as store from '../../store/workspaces.ts';
import { messageOf, notices } from '../state/notices.svelte.ts';
import { detached } from './detached.ts';
import { freeName, isLogOf, namesFor, withAdded, without } from './file-list.ts';
import { opening, wasCancelled, type HeldFile } from './opening.svelte.ts';
import { storage } from './storage.svelte.ts';

/** Each tab returns to its own workspace. */
const tabKey = 'asktab-workspace';

function entryOf({ id, name, size, settings, edited }: store.FileEntry): store.FileEntry {
  return { id, name, size, settings, edited };
}

function hold(file: File, name: string, settings: ReadSettings = {}): HeldFile {
  return {
    id: crypto.randomUUID(),
    name,
    size: file.size,
    settings,
    file: name === file.name ? file : new File([file], name),
  };
}

class Workspaces {
  id = $state<string>(crypto.randomUUID());
  files = $state.raw<readonly HeldFile[]>([]);
  /** The ids of files that are open, but that the browser would not store. */
  unsaved = $state.raw<readonly string[]>([]);
  /** A file that did not open, but might with other settings. */
  rejected = $state.raw<(HeldFile & { readonly reason: string }) | null>(null);
  busy = $state(false);
  readonly fileNames = $derived(this.files.map(({ name }) => name));
  readonly #stored = $derived(storage.workspaces.find(({ id }) => id === this.id));
  readonly name = $derived(
    this.#stored?.name ?? (this.files[0] ? stemOf(this.files[0].name) : 'New workspace'),
  );
  readonly any = $derived(this.files.length + storage.workspaces.length + storage.unreadable.length > 0);
  readonly #queue = takeTurns();
  /** The last workspace that was open and stored. If the store then lacks it, it was forgotten. */
  #kept: string | undefined;
  readonly #onForgotten: (() => void)[] = [];

  /** For what a view holds of the open workspace in memory. */
  whenForgotten(clear: () => void): void {
    this.#onForgotten.push(clear);
  }

  restore(): Promise<void> {
    store.watchWorkspaces(() => {
      void notices.attempt('Could not follow a change from another tab', () =>
        this.#inTurn(() => this.#follow()),
      );
    });
    return this.#inTurn(async () => {
      await storage.refresh();
      const id = sessionStorage.getItem(tabKey) ?? storage.workspaces[0]?.id ?? this.id;
      if (storage.workspaces.length > 0) void storage.askToKeep();
      void store.sweepContents().catch(() => {});
      await this.#enter(id, true);
    });
  }

  /** A file with the name of an open one replaces it, and is read with its settings. One that cannot be opened does not hold back the others. */
  add(files: readonly File[]): Promise<void> {
    return this.#inTurn(async () => {
      this.rejected = null;
      // A working copy with changes is never replaced by a drop, and the original's log would undo them.
      const edited = this.files.filter((file) => file.edited);
      const dropped = files.filter(({ name }) => !name.endsWith('-shm'));
      const names = namesFor(
        dropped,
        edited.map(({ name }) => name),
      );
      let added = dropped.map((file, at) => hold(file, names[at]!, this.#settingsFor(names[at]!)));
      const strayLog = added.find((file) => edited.some((copy) => isLogOf(file, copy)));
      if (strayLog) {
        throw new Error(
          `${strayLog.name} is not the log of your changed copy. Open it together with its database.`,
        );
      }
      const failures: string[] = [];
      while (added.length > 0) {
        try {
          const replaced = added.filter(({ name }) => this.fileNames.includes(name));
          await this.#put(added);
          for (const { name, settings } of replaced) {
            const kept = givenSettings({ settings }) ? ', and is read with the same settings' : '';
            notices.info(`${name} replaced the open file of that name${kept}.`);
          }
          break;
        } catch (error) {
          const reason = messageOf(error);
          const blamed = added.find(
            ({ name }) => reason.startsWith(`${name} `) || reason.startsWith(`${name}, in `),
          );
          if (!blamed) throw error;
          const mayOpen = /\bset the\b/.test(reason) || givenSettings({ settings: blamed.settings });
          if (mayOpen && !this.rejected) this.rejected = { ...blamed, reason };
          else failures.push(reason);
          added = without(added, [blamed]);
        }
      }
      if (failures.length > 0) throw new Error(failures.join(' '));
    });
  }

  /** Reads an open or rejected file again. If it cannot be read so, it stays as it was. */
  configure(name: string, settings: ReadSettings): Promise<void> {
    return this.#inTurn(async () => {
      if (this.rejected?.name === name) {
        await this.#put([hold(this.rejected.file, name, settings)]);
        this.rejected = null;
        return;
      }
      await this.#reread({ [name]: settings });
    });
  }

  /** Reads files again as a finding offered, and keeps that with their settings. */
  choose({ files, sheet, read }: ReadChoice): Promise<void> {
    return this.#inTurn(() => {
      const chosen = files.map((name) => [name, withSetting(this.#settingsFor(name) ?? {}, read, sheet)]);
      return this.#reread(Object.fromEntries(chosen));
    });
  }

  /** Takes the settings of a project or a release. Those of a file that is not open wait for it. */
  adoptSettings(settings: FileSettings): Promise<void> {
    return this.#inTurn(async () => {
      const entries = Object.entries(settings);
      const absent = entries.filter(([name]) => !this.fileNames.includes(name));
      if (absent.length > 0)
        await this.#save({ awaited: { ...this.#stored?.awaited, ...Object.fromEntries(absent) } });
      if (absent.length < entries.length) await this.#reread(settings);
    });
  }

  remove(name: string): Promise<void> {
    return this.#inTurn(async () => {
      const wasEdited = this.files.some((file) => file.name === name && file.edited);
      const files = without(this.files, [{ name }]);
      const failure = await this.#openOrClose(files);
      this.files = files;
      await this.#save({ files: (stored) => without(stored, [{ name }]) });
      // What would undo its changes holds its rows.
      if (wasEdited) await (await import('../../store/changes.ts')).changeHistories.remove(this.id);
      if (failure) throw failure;
    });
  }

  /** A database's bytes, with its write-ahead log if one is open beside it. `id` names this state of it. */
  database(name: string): { readonly id: string; readonly file: File; readonly log?: File } | undefined {
    const held = this.files.find((file) => file.name === name);
    return (
      held && { id: held.id, file: held.file, log: this.files.find((file) => isLogOf(file, held))?.file }
    );
  }

  /**
   * Stores new bytes for the file that has this `id`, all at once or not at all, and opens them. They must include
   * the file's log, which is dropped. Throws if the file has changed since, here or in another tab. Gives the new id.
   */
  replace(id: string, bytes: Blob): Promise<string> {
    return this.#inTurn(async () => {
      const stale = new Error(
        'The file has changed since, or is not saved in this browser. Nothing was replaced.',
      );
      const old = this.files.find((file) => file.id === id);
      if (!old) throw stale;
      const next = { ...hold(new File([bytes], old.name), old.name, old.settings), edited: true };
      const logsOf = (files: readonly store.FileEntry[]): string =>
        files.flatMap((file) => (isLogOf(file, old) ? file.id : [])).join();
      await store.changeWorkspace(this.id, {
        firstName: this.name,
        blobs: new Map([[next.id, next.file]]),
        files: (stored) => {
          if (!stored.some((file) => file.id === id) || logsOf(stored) !== logsOf(this.files)) throw stale;
          return withAdded(stored, [entryOf(next)]);
        },
      });
      this.files = withAdded(this.files, [next]);
      await storage.refresh();
      const failure = await this.#openOrClose(this.files, true);
      if (failure) throw failure;
      return next.id;
    });
  }

  /** With no `id`, starts an empty one. */
  switchTo(id: string = crypto.randomUUID()): Promise<void> {
    return this.#inTurn(async () => {
      await this.#enter(id, false);
      if (this.#stored) await this.#save({});
    });
  }

  rename(name: string): Promise<void> {
    return this.#inTurn(async () => void (await this.#save({ name })));
  }

  forget(id: string): Promise<void> {
    return this.#inTurn(async () => {
      if (id === this.id) await this.#leaveForGood();
      await (await import('./forget.ts')).forgetEverything(id);
      await storage.refresh();
    });
  }

  /** Tries again to store the files that did not fit. */
  saveUnsaved(): Promise<void> {
    return this.#inTurn(() => this.#saveFiles(this.files.filter(({ id }) => this.unsaved.includes(id))));
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#queue(async () => {
      this.busy = true;
      try {
        return await work();
      } finally {
        this.busy = false;
      }
    });
  }

  #settingsFor(name: string): ReadSettings | undefined {
    return this.files.find((file) => file.name === name)?.settings ?? this.#stored?.awaited?.[name];
  }

  async #reread(settings: FileSettings): Promise<void> {
    const apply = <Entry extends store.FileEntry>(files: readonly Entry[]): Entry[] =>
      files.map((file) => ({ ...file, settings: settings[file.name] ?? file.settings }));
    await opening.open(apply(this.files));
    this.files = apply(this.files);
    await this.#save({ files: apply });
  }

  async #leaveForGood(): Promise<void> {
    await this.#enter(crypto.randomUUID(), true);
    for (const clear of this.#onForgotten) clear();
  }

  async #put(added: readonly HeldFile[]): Promise<void> {
    const files = withAdded(this.files, added);
    await opening.open(files);
    this.files = files;
    sessionStorage.setItem(tabKey, this.id);
    // A large file takes a while to store, and questions need not wait for that.
    this.busy = false;
    await this.#saveFiles(added);
  }

  async #saveFiles(held: readonly HeldFile[]): Promise<void> {
    storage.saving = true;
    const copies: [string, Blob][] = [];
    for (const { id, file } of held) copies.push([id, await detached(file)]);
    const blobs = new Map(copies);
    const saved = await this.#save({ blobs, files: (stored) => withAdded(stored, held.map(entryOf)) });
    const others = this.unsaved.filter((id) => !blobs.has(id));
    this.unsaved = saved ? others : [...others, ...blobs.keys()];
    if (!saved) return;
    void storage.askToKeep();
    await this.#useStoredCopies(held);
  }

  /** A dropped file is only a reference to the disk, and cannot be read once it is saved there again. */
  async #useStoredCopies(held: readonly HeldFile[]): Promise<void> {
    const copies = await Promise.all(
      held.map(async (entry) => ({ ...entry, file: await store.readStoredFile(entry) })),
    );
    this.files = this.files.map((file) => copies.find(({ id }) => id === file.id) ?? file);
    await opening.useCopies(copies);
  }

  async #save(change: Omit<store.WorkspaceChange, 'firstName'>): Promise<boolean> {
    storage.saving = true;
    try {
      const firstName = freeName(
        this.name.replaceAll('.', ' '),
        storage.workspaces.map(({ name }) => name),
      );
      await store.changeWorkspace(this.id, { ...change, firstName });
      this.#kept = this.id;
      await storage.refresh();
      return true;
    } catch (error) {
      notices.error('Your files are open, but this change will not outlast the visit', error);
      return false;
    } finally {
      storage.saving = false;
    }
  }

  /** Old data must not stay open under a new list of files. Gives the failure. A cancel throws, unless `regardless`. */
  async #openOrClose(files: readonly HeldFile[], regardless = false): Promise<unknown> {
    try {
      return await opening.open(files);
    } catch (error) {
      if (wasCancelled(error) && !regardless) throw error;
      await opening.close();
      return error;
    }
  }

  async #enter(id: string, regardless: boolean, unsaved: readonly HeldFile[] = []): Promise<void> {
    const entries = storage.workspaces.find((workspace) => workspace.id === id)?.files ?? [];
    let failure: unknown;
    const stored = await Promise.all(
      entries.map(async (entry) => {
        const file = await store.readStoredFile(entry).catch((error: unknown) => {
          failure = error;
          // It stays listed, so that it can be removed.
          return new File([], entry.name);
        });
        return { ...entry, file };
      }),
    );
    const files = withAdded(stored, unsaved);
    if (failure) await opening.close();
    else if (files.length + this.files.length > 0) failure = await this.#openOrClose(files, regardless);
    [this.id, this.files, this.unsaved, this.rejected] = [id, files, unsaved.map((file) => file.id), null];
    if (this.#stored) this.#kept = id;
    if (files.length > 0 || storage.workspaces.length > 0) sessionStorage.setItem(tabKey, id);
    if (failure) throw failure;
  }

  /** Opens the workspace again if another tab changed its files, and leaves it if that tab forgot it. */
  async #follow(): Promise<void> {
    this.busy = false;
    await storage.refresh();
    const { id } = this;
    if (this.#kept === id && !this.#stored && !storage.unreadable.some(({ key }) => key === id)) {
      this.busy = true;
      await this.#leaveForGood();
      // This tab may have stored more of it meanwhile.
      await (await import('./forget.ts')).forgetEverything(id);
      return notices.info('This workspace was forgotten in another tab.');
    }
    const unsaved = this.files.filter(({ id }) => this.unsaved.includes(id));
    const stored = withAdded(this.#stored?.files ?? [], unsaved);
    const stateOf = (files: readonly store.FileEntry[]): string =>
      JSON.stringify(files.map(({ id, settings }) => [id, givenSettings({ settings })]));
    if (stateOf(stored) === stateOf(this.files)) return;
    this.busy = true;
    await this.#enter(this.id, true, unsaved);
  }
}

export const workspaces = new Workspaces();
