// `npm run cli`: runs the command as the package has it, and bundles it again once the source has changed.
// Compiling TypeScript on each run would take longer than the answer.
import './ensure-installed.js';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const inputs = ['src', 'scripts/package']
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path}`))
  .concat('package.json', 'node_modules/.package-lock.json');
const state = inputs.sort().map((path) => `${path} ${statSync(path).ctimeMs}`);
const folder = `.cache/cli/${createHash('sha256').update(state.join()).digest('hex').slice(0, 16)}`;

// In a process of its own, whose memory is given back.
if (!existsSync(folder))
  execFileSync(process.execPath, ['scripts/package/build-cli.js', folder], { stdio: ['ignore', 2, 2] });
await import(pathToFileURL(resolve(folder, 'node/cli.js')).href);
