/** A Vite plugin. It lists the built site's files in the order that they are needed, and builds the service worker. */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, posix, relative, sep } from 'node:path';
import { build } from 'rolldown';
import type { Plugin } from 'vite';
import { manifestUrl, pageUrl, plannerUrl, type Manifest, type SiteFile } from './manifest.ts';

const workerUrl = 'service-worker.js';

/** The first match decides. What matches none may be needed for a first answer on SQLite. */
const laterStages: readonly (readonly [RegExp, SiteFile['stage']])[] = [
  [/web-?llm|wllama|\.png$|\.schema\.json$/, 'on use'],
  [/\/(duckdb|parquet|text-|workbook-|csv-)/, 'other formats'],
  [/sqlparser|\.txt$/, 'the rest'],
];

function sha256Of(content: Buffer): string {
  return createHash('sha256').update(content).digest('base64');
}

function pathsIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .sort();
}

function manifestOf(folder: string, paths: readonly string[], entry: string): Manifest {
  const page = readFileSync(join(folder, pageUrl), 'utf8');
  const files = paths.map((path): SiteFile => {
    const content = readFileSync(join(folder, path));
    const sha256 = sha256Of(content);
    const later = laterStages.find(([pattern]) => pattern.test(path))?.[1];
    return {
      url: path.startsWith('planner/') ? plannerUrl(posix.basename(path), sha256) : encodeURI(path),
      bytes: content.length,
      sha256,
      stage: later ?? (path === pageUrl || page.includes(`"./${path}"`) ? 'shell' : 'first answer'),
    };
  });
  return { entry, files };
}

export function offlineCopy(): Plugin {
  return {
    name: 'offline-copy',
    config() {
      const folder = 'public/planner';
      const hashes = pathsIn(folder).map((name) => [name, sha256Of(readFileSync(join(folder, name)))]);
      return { define: { PLANNER_HASHES: JSON.stringify(Object.fromEntries(hashes)) } };
    },
    async writeBundle({ dir }, bundle) {
      const folder = dir!;
      const entry = Object.values(bundle).find((chunk) => chunk.type === 'chunk' && chunk.isEntry)!;
      // Hosts seldom serve a file whose name starts with a dot.
      const paths = pathsIn(folder).filter(
        (path) => ![manifestUrl, workerUrl].includes(path) && !posix.basename(path).startsWith('.'),
      );
      const manifest = JSON.stringify(manifestOf(folder, paths, entry.fileName));
      writeFileSync(join(folder, manifestUrl), manifest);
      await build({
        input: 'src/offline/service-worker.ts',
        transform: { define: { MANIFEST: manifest } },
        // Firefox runs module service workers only in its newest versions.
        output: { file: join(folder, workerUrl), format: 'iife', minify: true },
      });
    },
  };
}
