// Bundles the source into FOLDER/PLATFORM, with its WebAssembly in FOLDER/assets.
import { mkdirSync } from 'node:fs';
import { build } from 'rolldown';
import { relocate } from './relocate.js';

/** The paths of the files that were copied. */
export const assets = new Set();

/** Gives the paths of the bundled modules. */
export async function bundle(folder, platform, input, output = {}) {
  mkdirSync(`${folder}/assets`, { recursive: true });
  const built = await build({
    input,
    platform,
    plugins: [relocate(`${folder}/assets`, assets)],
    // Optional parts of a socket library, in a part of DuckDB that never runs.
    external: ['bufferutil', 'utf-8-validate'],
    makeAbsoluteExternalsRelative: false,
    checks: { eval: false, pluginTimings: false, ineffectiveDynamicImport: false },
    output: {
      dir: `${folder}/${platform}`,
      format: 'es',
      comments: { annotation: true, jsdoc: false },
      ...output,
    },
  });
  return built.output.flatMap(({ moduleIds = [] }) => moduleIds);
}

export function bundleForNode(folder) {
  const input = {
    index: 'src/runtime/node.ts',
    cli: 'src/cli/main.ts',
    'database-node': 'src/workers/database-node-main.ts',
  };
  return bundle(folder, 'node', input, {
    banner: ({ name }) => (name === 'cli' ? '#!/usr/bin/env node' : ''),
  });
}
