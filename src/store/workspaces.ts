/**
 * The workspaces that are kept across visits. A file's bytes are saved first, under a new id, and one small
 * transaction then points the workspace at them. So a crash, a full disk or another tab leaves the old state or the new.
 */
import { z } from 'zod';
import { fileSettings, readSettings, type FileSettings } from '../databases/settings.ts';
import { storedBlob, writeBlob } from './blobs.ts';
import { defineCollection, StoreError } from './records.ts';

const fileEntry = z.object({
  /** Of its bytes, so it changes when they do. */
  id: z.string(),
  name: z.string(),
  size: z.number(),
  settings: readSettings,
  /** Whether it holds changes made here, which exist nowhere else. */
  edited: z.boolean().optional(),
});

const workspace = z.object({
  name: z.string(),
  usedAt: z.number(),
  files: z.array(fileEntry),
  /** What a project or a release said of files that were not open then. */
  awaited: fileSettings.optional(),
});

export type FileEntry = z.infer<typeof fileEntry>;
export type StoredWorkspace = z.infer<typeof workspace> & { readonly id: string };

const workspaces = defineCollection({ name: 'workspaces', version: 1, schema: workspace });
const contents = defineCollection({
  name: 'file-contents',
  version: 1,
  schema: z.object({ savedAt: z.number(), blob: storedBlob }),
});

/** No tab takes this long between saving a file's bytes and pointing at them. */
const abandonedAfterMs = 6 * 60 * 60 * 1000;

export interface WorkspaceChange {
  /** The name for a new workspace. */
  readonly firstName: string;
  readonly name?: string;
  readonly awaited?: FileSettings;
  /** New bytes, by the id that the files will give them. */
  readonly blobs?: ReadonlyMap<string, Blob>;
  /** Given the files as they are stored now, which another tab may have changed. It may throw, to change nothing. */
  readonly files?: (stored: readonly FileEntry[]) => readonly FileEntry[];
}

export const watchWorkspaces = workspaces.watch;

/** The most recently used comes first. */
export async function listWorkspaces(): Promise<{
  stored: StoredWorkspace[];
  unreadable: readonly { readonly key: string; readonly reason: string }[];
}> {
  const { records, unreadable } = await workspaces.list();
  const stored = records.map(({ key, value }) => ({ id: key, ...value }));
  return { stored: stored.sort((a, b) => b.usedAt - a.usedAt), unreadable };
}

export async function readStoredFile({ id, name }: FileEntry): Promise<File> {
  const content = await contents.get(id);
  if (content) return new File([content.blob], name);
  throw new StoreError(
    'unreadable',
    `${name} is no longer in the browser's storage. Remove it, and open it again.`,
  );
}

async function removeContents(ids: Iterable<string>): Promise<void> {
  await Promise.allSettled([...ids].map((id) => contents.remove(id)));
}

export async function changeWorkspace(id: string, change: WorkspaceChange): Promise<void> {
  const { firstName, name, blobs = new Map<string, Blob>(), files = (stored) => stored } = change;
  let before: readonly FileEntry[] = [];
  let after: readonly FileEntry[];
  try {
    for (const [key, blob] of blobs)
      await writeBlob(blob, (stored) => contents.put(key, { savedAt: Date.now(), blob: stored }));
    const changed = await workspaces.update(id, (current) => {
      before = current?.files ?? [];
      return {
        name: name ?? current?.name ?? firstName,
        usedAt: Date.now(),
        files: [...files(before)],
        awaited: change.awaited ?? current?.awaited,
      };
    });
    after = changed.files;
  } catch (error) {
    await removeContents(blobs.keys());
    throw error;
  }
  await removeContents(before.map((file) => file.id).filter((key) => !after.some((file) => file.id === key)));
}

export async function forgetWorkspace(id: string): Promise<void> {
  const forgotten = await workspaces.get(id).catch(() => undefined);
  await workspaces.remove(id);
  await removeContents(forgotten?.files.map((file) => file.id) ?? []);
}

/** Frees the bytes that a tab left behind when it closed in the middle of a change. */
export async function sweepContents(): Promise<void> {
  const { stored, unreadable } = await listWorkspaces();
  // There is no telling which bytes an unreadable workspace points at.
  if (unreadable.length > 0) return;
  const used = new Set(stored.flatMap(({ files }) => files.map((file) => file.id)));
  const { records } = await contents.list();
  const abandoned = records.filter(
    ({ key, value }) => !used.has(key) && Date.now() - value.savedAt > abandonedAfterMs,
  );
  await removeContents(abandoned.map(({ key }) => key));
}
