// Bundles the command into the folder given, which appears whole or not at all: other runs may be doing the same.
import { existsSync, readdirSync, renameSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { bundleForNode } from './bundle.js';

/** An older bundle may still be running. */
const keptMs = 24 * 60 * 60 * 1000;
const [folder] = process.argv.slice(2);
const [cache, draft] = [dirname(folder), `${folder}-${process.pid}`];

function create(path, make) {
  try {
    make();
  } catch (error) {
    if (!existsSync(path)) throw error;
  }
}

await bundleForNode(draft);
// The bundle looks for the planner two folders up.
create(join(cache, 'public'), () => symlinkSync(resolve('public'), join(cache, 'public'), 'junction'));
create(folder, () => renameSync(draft, folder));
for (const path of readdirSync(cache)
  .filter((name) => name !== 'public')
  .map((name) => join(cache, name))) {
  const age = Date.now() - statSync(path, { throwIfNoEntry: false })?.mtimeMs;
  if (path === join(draft) || age > keptMs) rmSync(path, { recursive: true, force: true });
}
