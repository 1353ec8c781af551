// Builds lib/: the API for Node and for browsers, the command, their workers and their WebAssembly.
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'rolldown';
import { licensesOf } from './licenses.js';
import { relocate } from './relocate.js';

rmSync('lib', { recursive: true, force: true });
mkdirSync('lib/assets', { recursive: true });
const assets = new Set();

async function bundle(platform, input, output = {}) {
  const built = await build({
    input,
    platform,
    plugins: [relocate('lib/assets', assets)],
    // Optional parts of a socket library, in a part of DuckDB that never runs.
    external: ['bufferutil', 'utf-8-validate'],
    makeAbsoluteExternalsRelative: false,
    checks: { eval: false, pluginTimings: false, ineffectiveDynamicImport: false },
    output: { dir: `lib/${platform}`, format: 'es', comments: { annotation: true, jsdoc: false }, ...output },
  });
  return built.output.flatMap(({ moduleIds = [] }) => moduleIds);
}

const modules = await Promise.all([
  bundle(
    'node',
    {
      index: 'src/runtime/node.ts',
      cli: 'src/cli/main.ts',
      'database-node': 'src/workers/database-node-main.ts',
    },
    { banner: ({ name }) => (name === 'cli' ? '#!/usr/bin/env node' : '') },
  ),
  bundle('browser', { index: 'src/runtime/browser.ts' }),
  // One file, because an app's bundler may not split a worker.
  bundle('browser', { database: 'src/workers/database.ts' }, { codeSplitting: false }),
]);

copyFileSync('src/runtime/api.ts', 'lib/index.d.ts');
writeFileSync('lib/LICENSES.md', licensesOf([...modules.flat(), ...assets]));
