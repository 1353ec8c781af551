/** A dropped file's own bytes, for storing. */
import { engineAtRest } from '../state/engine.ts';

/** Some browsers make the copy in memory, which the open data needs too. */
const mostBytesCopied = 2 ** 28;
/** Copying more takes a core for long enough to slow an answer down, so it gives way, for so long in all. */
const fewestBytesToWait = 2 ** 24;
const longestWaitMs = 4_000;

/** In a private window, Chrome would store only the reference to the disk. Storing reports a file that cannot be read. */
export async function detached(file: File): Promise<Blob> {
  if (file.size > mostBytesCopied) return file;
  const patience = AbortSignal.timeout(file.size < fewestBytesToWait ? 0 : longestWaitMs);
  const givingWay = new TransformStream<Uint8Array, Uint8Array>({
    async transform(bytes, controller) {
      await engineAtRest(patience);
      controller.enqueue(bytes);
    },
  });
  return new Response(file.stream().pipeThrough(givingWay)).blob().catch(() => file);
}
