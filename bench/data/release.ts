/** The released version, which is the baseline of the rows that no bare engine can stand beside. */
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { cacheFolder } from './generate.ts';

const commit = '389f73c';

/** Checks it out, and runs `command` there unless `product` exists. Gives the folder. */
function releaseWith(product: string, command: string): string {
  const folder = resolve(cacheFolder, commit);
  if (!existsSync(`${folder}/package.json`)) {
    mkdirSync(folder, { recursive: true });
    execSync(`git archive ${commit} | tar -x -C "${folder}"`);
  }
  if (!existsSync(`${folder}/${product}`)) execSync(command, { cwd: folder, stdio: ['ignore', 2, 2] });
  return folder;
}

export function installedRelease(): string {
  return releaseWith('node_modules', 'npm ci');
}

export function releasedSite(): string {
  installedRelease();
  return `${releaseWith('dist/index.html', 'npx vite build')}/dist`;
}
