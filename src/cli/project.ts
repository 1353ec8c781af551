/** Reads the project that `--project` names: a zip, or a folder in the same layout. */
import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { FileSettings } from '../databases/settings.ts';
import { noKnowledge, type Knowledge } from '../engine/knowledge/knowledge.ts';
import {
  belongsToProject,
  checkZipSize,
  projectAmong,
  unzipProject,
  type ProjectFiles,
} from '../project/archive.ts';
import { readProject } from '../project/read.ts';

async function filesInFolder(folder: string): Promise<ProjectFiles> {
  const paths = await readdir(folder);
  for (const name of ['semantics', 'examples', 'trusted', 'benchmarks'].filter((each) =>
    paths.includes(each),
  )) {
    paths.push(...(await readdir(join(folder, name))).map((file) => `${name}/${file}`));
  }
  const found = paths
    .filter(belongsToProject)
    .map(async (path) => [path, await readFile(join(folder, path))]);
  return projectAmong(folder, Object.fromEntries(await Promise.all(found)));
}

export async function projectFilesAt(path: string): Promise<ProjectFiles> {
  const entry = await stat(path).catch(() => undefined);
  if (!entry) throw new Error(`--project names ${path}, which does not exist.`);
  if (entry.isDirectory()) return filesInFolder(path);
  checkZipSize(path, entry.size);
  return unzipProject(path, await readFile(path));
}

export async function knowledgeAt(path: string | undefined): Promise<Knowledge> {
  if (path === undefined) return noKnowledge;
  const { knowledge, skipped } = readProject(await projectFilesAt(path));
  for (const sentence of skipped) console.error(sentence);
  return knowledge;
}

export async function readSettingsAt(path: string | undefined): Promise<FileSettings | undefined> {
  return path === undefined ? undefined : readProject(await projectFilesAt(path)).readSettings;
}
