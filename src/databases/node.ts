/** Opens files under Node, for the CLI, the tests and the benchmarks. */
import { access, constants, readdir, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { nodePlatform } from './node-platform.ts';
import { openSources, type OpenDatabase, type OpenOptions } from './open.ts';
import { mergeSettings, parseSettings } from './settings.ts';
import { FileError } from './source.ts';
import type { Thread } from './worker-link.ts';

/** Starting a worker and its engine takes far longer than opening a small file, so an idle one is kept. */
let spare: Thread | undefined;

function startThread(): Thread {
  const worker = new Worker(new URL('../workers/database-node.js', import.meta.url), {
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 12 },
  });
  let onCrash: (cause: string) => void = () => {};
  worker.on('error', (error) => onCrash(error.message));
  const thread: Thread = {
    endpoint: nodeEndpoint(worker),
    onCrash: (listener) => (onCrash = listener),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
    recycle() {
      spare?.terminate();
      spare = thread;
      // This keeps the last link alive too. Were its wrapper collected, comlink would tell the worker to stop listening.
      const tellLink = onCrash;
      onCrash = (cause) => {
        tellLink(cause);
        if (spare === thread) spare = undefined;
      };
      // comlink leaves a listener behind for each wrapper, and none is in use now.
      worker.removeAllListeners('message');
      worker.unref();
    },
  };
  return thread;
}

function spawn(): Thread {
  const thread = spare ?? startThread();
  spare = undefined;
  return thread;
}

async function fileAt(path: string, name: string): Promise<{ name: string; content: string }> {
  // The size of a Blob wraps round at 2^32 here, and the rest of the file would go unseen.
  if ((await stat(path)).size < 2 ** 32) return { name, content: path };
  throw new FileError(`${name} is 4 GB or more, which is the limit outside a browser. Split it into parts.`);
}

/** A database's newest rows may be in a log beside it, which SQLite and DuckDB would read without being told. */
async function logsBeside(path: string, name: string): Promise<{ name: string; content: string }[]> {
  for (const suffix of ['-wal', '.wal']) {
    const log = await stat(path + suffix).catch(() => undefined);
    if (log?.size) return [await fileAt(path + suffix, name + suffix)];
  }
  return [];
}

/** A folder stands for the Parquet parts in it. */
async function filesAt(path: string | File): Promise<{ name: string; content: string | Blob }[]> {
  if (path instanceof File) return [{ name: path.name, content: new Blob([await path.arrayBuffer()]) }];
  await access(path, constants.R_OK).catch(() => {
    throw new FileError(`${path} does not exist, or may not be read. Check the path.`);
  });
  const name = basename(resolve(path));
  if (!(await stat(path)).isDirectory()) return [await fileAt(path, name), ...(await logsBeside(path, name))];
  const parts = (await readdir(path, { recursive: true })).filter((part) => part.endsWith('.parquet')).sort();
  if (parts.length === 0)
    throw new FileError(`${path} is a folder with no Parquet parts. Name a file in it.`);
  return Promise.all(parts.map((part) => fileAt(join(path, part), `${name}/${part.replaceAll('\\', '/')}`)));
}

/** `read` holds `KEY=VALUE` settings for every file, which win over a file's own. */
export async function openPaths(
  paths: readonly (string | File)[],
  options: OpenOptions & { readonly read?: readonly string[] } = {},
): Promise<OpenDatabase> {
  const shared = parseSettings(options.read ?? []);
  const found = (await Promise.all(paths.map(filesAt))).flat();
  const files = found.filter(
    ({ name, content }, at) =>
      !/[-.]wal$/.test(name) || found.findIndex((file) => file.content === content) === at,
  );
  const sources = files.map((file) => ({
    ...file,
    settings: mergeSettings(options.settings?.[file.name] ?? {}, shared),
  }));
  return openSources(sources, { spawn, toBlob: nodePlatform.toBlob }, options);
}
