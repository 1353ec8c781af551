/** Files in records. WebKit's private windows keep IndexedDB in memory, and take bytes there but no Blob. */
import { z } from 'zod';
import { StoreError } from './records.ts';

export const storedBlob = z.union([z.instanceof(Blob), z.instanceof(ArrayBuffer)]);

/** More would take from the memory that the open data needs. */
const mostMegabytes = 200;

export async function writeBlob(
  blob: Blob,
  write: (stored: z.infer<typeof storedBlob>) => Promise<unknown>,
): Promise<void> {
  try {
    await write(blob);
  } catch (error) {
    if (!(error instanceof StoreError) || error.kind !== 'unavailable') throw error;
    if (blob.size > mostMegabytes * 1e6) {
      const limit = `In a private window, a file over ${mostMegabytes} MB is not kept.`;
      throw new StoreError('unavailable', `${error.message} ${limit}`);
    }
    await write(await blob.arrayBuffer());
  }
}
