/** The files of a drop. A folder gives its schema source as one file, or else its Parquet parts. */
import { isCandidate, isForeignFolder } from '../../importers/kinds.ts';

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // Each call gives at most a hundred.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return entries;
    entries.push(...batch);
  }
}

/** Each is named by its path. */
async function filesIn(folder: FileSystemDirectoryEntry): Promise<File[]> {
  const found = (await entriesOf(folder)).map(async (entry) => {
    if (entry.isDirectory)
      return isForeignFolder(entry.name) ? [] : filesIn(entry as FileSystemDirectoryEntry);
    const path = entry.fullPath.slice(1);
    if (!isCandidate(path) && !path.endsWith('.parquet')) return [];
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [new File([file], path)];
  });
  return (await Promise.all(found)).flat();
}

export async function filesOfFolder(folder: FileSystemDirectoryEntry): Promise<File[]> {
  const { packFolder } = await import('../../importers/gather.ts');
  const files = await filesIn(folder);
  const source = await packFolder(folder.name, files);
  const parts = files
    .filter(({ name }) => name.endsWith('.parquet'))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  if (source) return [source];
  if (parts.length > 0) return parts;
  throw new Error(`${folder.name} holds no schema source and no Parquet parts. Open the files in it.`);
}
