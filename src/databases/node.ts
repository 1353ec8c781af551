/** Opens files under Node, for the CLI, the tests and the benchmarks. */
import { basename } from 'node:path';
import { Worker } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import type { Database } from '../engine/ports.ts';
import { supervise, type Thread } from './supervise.ts';

function spawn(): Thread {
  const worker = new Worker(new URL('../workers/database-node.js', import.meta.url), { execArgv: [] });
  let onCrash: (cause: string) => void = () => {};
  worker.on('error', (error) => onCrash(error.message));
  return {
    endpoint: nodeEndpoint(worker),
    onCrash: (listener) => (onCrash = listener),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
}

export async function openPaths(paths: readonly string[]): Promise<Database> {
  const sources = paths.map((path) => ({ name: basename(path), content: path }));
  return supervise(spawn, sources);
}
