// The notices of the libraries that the package carries.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder, { withFileTypes: true }).filter(
    (entry) => entry.isFile() && /^(licen[cs]e|notice|copying|copyright)/i.test(entry.name),
  );
  const texts = files.map((file) => readFileSync(join(folder, file.name), 'utf8').trim());
  return [`## ${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** `paths` are those of the bundled files. */
export function licensesOf(paths) {
  const packageOf = /^[^\0]*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
  const folders = new Set(paths.flatMap((path) => packageOf.exec(path)?.[0] ?? []));
  return ['# Libraries in this package', ...[...folders].sort().map(noticeOf)].join('\n\n') + '\n';
}
