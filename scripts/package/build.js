// Builds lib/: the API for Node and for browsers, the command, their workers and their WebAssembly.
import { copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { assets, bundle, bundleForNode } from './bundle.js';
import { licensesOf } from './licenses.js';

rmSync('lib', { recursive: true, force: true });

const modules = await Promise.all([
  bundleForNode('lib'),
  bundle('lib', 'browser', { index: 'src/runtime/browser.ts' }),
  // One file, because an app's bundler may not split a worker.
  bundle('lib', 'browser', { database: 'src/workers/database.ts' }, { codeSplitting: false }),
]);

copyFileSync('src/runtime/api.ts', 'lib/index.d.ts');
writeFileSync('lib/LICENSES.md', licensesOf([...modules.flat(), ...assets]));
