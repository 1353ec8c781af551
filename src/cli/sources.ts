/** Opens what `--db` names: data, schema sources, or both. */
import { openAsBlob } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { openPaths } from '../databases/node.ts';
import type { FileSettings } from '../databases/settings.ts';
import { openDataset } from '../engine/open.ts';
import type { Dataset } from '../engine/dataset.ts';
import type { DialectName } from '../engine/sql/compile.ts';
import { packFolder } from '../importers/gather.ts';
import { isCandidate, isForeignFolder } from '../importers/kinds.ts';
import { alone, besideData, readSources } from '../importers/open.ts';

async function candidatesIn(folder: string, prefix: string): Promise<File[]> {
  const files: File[] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const [path, name] = [join(folder, entry.name), `${prefix}/${entry.name}`];
    if (entry.isDirectory() && !isForeignFolder(entry.name)) files.push(...(await candidatesIn(path, name)));
    else if (entry.isFile() && isCandidate(name)) files.push(new File([await openAsBlob(path)], name));
  }
  return files;
}

/** Nothing for a path that only the readers of data can explain. */
async function fileAt(path: string): Promise<File | undefined> {
  const name = basename(resolve(path));
  const entry = await stat(path).catch(() => undefined);
  if (entry?.isDirectory()) return packFolder(name, await candidatesIn(path, name));
  try {
    return new File([await openAsBlob(path)], name);
  } catch {
    return undefined;
  }
}

/** The caller closes the dataset's database. `dialect` is for schema sources that come without data. */
export async function openData(
  paths: readonly string[],
  read: readonly string[],
  dialect?: DialectName,
  settings?: FileSettings,
): Promise<Dataset> {
  const files = await Promise.all(paths.map(fileAt));
  const { data, sources } = await readSources(files.filter((file) => file !== undefined));
  const dataPaths = paths.filter((_, at) => !files[at] || data.includes(files[at]));
  if (dataPaths.length === 0) return (await alone(sources, dialect)).dataset;
  if (dialect) throw new Error('--dialect is for a schema source that is opened without data.');
  const database = await openPaths(dataPaths, { read, settings });
  try {
    return (await besideData(await openDataset(database), sources)).dataset;
  } catch (error) {
    await database.close();
    throw error;
  }
}
