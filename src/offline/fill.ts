/** Saves a version from the page, which a browser lets run for as long as a slow line takes. */
import { manifestUrl, stages, type Manifest, type SiteFile } from './manifest.ts';
import type { SiteCache } from './site-cache.ts';

const downloadsAtOnce = 6;
const pausesMs = [500, 2_000, 5_000];
/** A try that gets this much further than any before it is no failure. */
const headwayBytes = 2 ** 20;

export async function fetchManifest(): Promise<Manifest> {
  const response = await fetch(manifestUrl, { cache: 'no-cache', signal: AbortSignal.timeout(60_000) });
  if (!response.ok) throw new Error(`The site answered ${response.status} for ${manifestUrl}.`);
  return (await response.json()) as Manifest;
}

/** `onShare` gets the share of the bytes that is saved, from 0 to 1. */
export async function fill(
  cache: SiteCache,
  manifest: Manifest,
  onShare: (share: number) => void,
): Promise<void> {
  const needed = await cache.needed(manifest);
  const present = await Promise.all(needed.map((file) => cache.has(file)));
  const missing = needed.filter((_, index) => !present[index]);
  const bytesOf = (files: readonly SiteFile[]): number => files.reduce((sum, { bytes }) => sum + bytes, 0);
  const total = bytesOf(needed);
  let done = total - bytesOf(missing);

  async function save(file: SiteFile): Promise<void> {
    let counted = 0;
    const onBytes = (bytes: number): void => {
      done += bytes - counted;
      counted = bytes;
      onShare(done / total);
    };
    for (let failures = 0, furthest = 0; ; failures++) {
      try {
        await cache.save(file, manifest, { onBytes });
        return onBytes(file.bytes);
      } catch (error) {
        if (counted > furthest + headwayBytes) [failures, furthest] = [0, counted];
        // A file that arrived whole was wrong, or did not fit. It would be so again.
        if (failures === pausesMs.length || counted >= file.bytes) throw error;
        await new Promise((resolve) => setTimeout(resolve, pausesMs[failures]));
      }
    }
  }

  for (const stage of stages) {
    // The lanes share one iterator, so each takes the next file.
    const queue = missing.filter((file) => file.stage === stage).values();
    const lanes = Array.from({ length: downloadsAtOnce }, async () => {
      for (const file of queue) await save(file);
    });
    for (const lane of await Promise.allSettled(lanes)) if (lane.status === 'rejected') throw lane.reason;
  }
  await cache.complete(manifest);
}
