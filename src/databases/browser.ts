/** Opens files in a browser. */
import type { Database } from '../engine/ports.ts';
import { openSources, type OpenDatabase, type OpenOptions } from './open.ts';
import type { Source } from './source.ts';
import { WorkerLink, type Thread } from './worker-link.ts';

/** A worker in which DuckDB is starting, for files that are yet to come. */
let spare: WorkerLink | undefined;

function startThread(): Thread {
  const worker = new Worker(new URL('../workers/database.ts', import.meta.url), { type: 'module' });
  return {
    endpoint: worker,
    onCrash(listener) {
      worker.onerror = (event) => {
        event.preventDefault();
        listener(event.message || 'its script could not be loaded');
      };
    },
    setBusy() {},
    terminate: () => worker.terminate(),
  };
}

export function expectFiles(): void {
  if (spare?.alive) return;
  const link = (spare = new WorkerLink(startThread()));
  void link.server.warmUp().then(({ ok }) => !ok && spare === link && link.terminate());
}

function spawn(dialect: Database['dialect']): Thread {
  const link = spare;
  spare = undefined;
  if (link?.alive && dialect === 'duckdb') return link.release();
  link?.terminate();
  return startThread();
}

export function openFiles(files: readonly File[], options: OpenOptions = {}): Promise<OpenDatabase> {
  const sources = files.map((file): Source => ({
    name: file.name,
    content: file,
    settings: options.settings?.[file.name] ?? {},
  }));
  return openSources(sources, { spawn, toBlob: async (content) => content as Blob }, options);
}
