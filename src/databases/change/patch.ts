/** What it takes to turn a changed database back, byte for byte: the blocks that differ, as they were. */

export interface Patch {
  /** SHA-256 of the file before the change, and after it. */
  readonly before: string;
  readonly after: string;
  /** Of the file before the change. */
  readonly size: number;
  readonly blocks: readonly { readonly at: number; readonly bytes: Uint8Array<ArrayBuffer> }[];
}

const blockBytes = 4096;

export async function digestOf(content: Blob | Uint8Array): Promise<string> {
  const bytes = content instanceof Blob ? await content.arrayBuffer() : (content as Uint8Array<ArrayBuffer>);
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

function differs(before: Uint8Array, after: Uint8Array, start: number): boolean {
  const end = Math.min(start + blockBytes, before.length);
  for (let at = start; at < end; at++) if (before[at] !== after[at]) return true;
  return false;
}

export async function patchBetween(before: Uint8Array, after: Uint8Array): Promise<Patch> {
  const blocks: Patch['blocks'][number][] = [];
  for (let at = 0; at < before.length; at += blockBytes) {
    if (differs(before, after, at))
      blocks.push({ at, bytes: new Uint8Array(before.subarray(at, at + blockBytes)) });
  }
  return { before: await digestOf(before), after: await digestOf(after), size: before.length, blocks };
}

/** The file as it was. Throws unless `file` is exactly what the change left, and the result exactly what it found. */
export async function reverted(file: Blob, patch: Patch): Promise<Blob> {
  const current = new Uint8Array(await file.arrayBuffer());
  if ((await digestOf(current)) !== patch.after) {
    throw new Error('The database has changed since, so this change cannot be undone.');
  }
  const bytes = new Uint8Array(patch.size);
  bytes.set(current.subarray(0, patch.size));
  for (const block of patch.blocks) bytes.set(block.bytes, block.at);
  if ((await digestOf(bytes)) !== patch.before)
    throw new Error('The record of this change is damaged. Nothing was undone.');
  return new Blob([bytes]);
}
