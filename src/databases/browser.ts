/** Opens files in a browser. */
import { openSources, type OpenDatabase, type OpenOptions } from './open.ts';
import type { Source } from './source.ts';
import type { Thread } from './worker-link.ts';

function spawn(): Thread {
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

export function openFiles(files: readonly File[], options: OpenOptions = {}): Promise<OpenDatabase> {
  const sources = files.map((file): Source => ({
    name: file.name,
    content: file,
    settings: options.settings?.[file.name] ?? {},
  }));
  return openSources(sources, { spawn, toBlob: async (content) => content as Blob }, options);
}
