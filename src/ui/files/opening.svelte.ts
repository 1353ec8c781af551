/** Has the engine open files, and holds what the page shows meanwhile. */
import type { FileReport, Progress } from '../../databases/engine.ts';
import type { FileEntry } from '../../store/workspaces.ts';
import { engine } from '../state/engine.ts';
import { openData } from '../state/open-data.svelte.ts';

export interface HeldFile extends FileEntry {
  readonly file: File;
}

class Opening {
  /** Of files that are opening, or of columns that a question needs. */
  progress = $state.raw<Progress | null>(null);
  reports = $state.raw<readonly FileReport[]>([]);
  #controller = $state.raw<AbortController | null>(null);

  get cancellable(): boolean {
    return this.#controller !== null;
  }

  /** Call it when files are on their way. Whatever fails here is tried again, and reported, when they come. */
  expect(): void {
    engine.files.expect().catch(() => {});
    void openData.loadPlanner();
  }

  cancel(): void {
    this.#controller?.abort();
  }

  /** If it throws, what was open is still open. */
  async open(held: readonly HeldFile[]): Promise<void> {
    if (held.length === 0) return this.close();
    const controller = (this.#controller = new AbortController());
    const label = `Opening ${held.length === 1 ? held[0]!.name : `${held.length} files`}`;
    let planner: Promise<void> | undefined;
    const onProgress = (progress: Progress): void => {
      // Once the database's worker is under way, the engine's own has time for this.
      planner ??= openData.loadPlanner();
      const rest = this.#controller ? { label } : null;
      this.progress = progress.share === 1 ? rest : progress;
    };
    this.progress = { label };
    try {
      const settings = Object.fromEntries(held.map(({ name, settings }) => [name, settings]));
      const files = held.map(({ file }) => file);
      this.reports = await engine.files.open(files, settings, controller.signal, onProgress);
    } catch (error) {
      throw controller.signal.aborted ? new DOMException('Opening was cancelled.', 'AbortError') : error;
    } finally {
      this.#controller = null;
      this.progress = null;
    }
  }

  useCopies(copies: readonly HeldFile[]): Promise<void> {
    return engine.files.useCopies(copies.map(({ file }) => file));
  }

  async close(): Promise<void> {
    await engine.files.close();
    this.reports = [];
  }
}

export const opening = new Opening();

export function wasCancelled(error: unknown): boolean {
  return error instanceof Error && error.name === 'AbortError';
}
