/** Tells whether two sets of files hold the same data. */
import { sha256 } from '../engine/catalog/fingerprint.ts';
import type { Platform } from './engine.ts';
import { givenSettings } from './settings.ts';
import type { Source } from './source.ts';

/** A digest takes all its bytes at once, so a large file goes in pieces. */
const pieceBytes = 2 ** 24;

/** Of names, bytes and read settings. The order of the files does not count. */
export async function digestOfSources(
  sources: readonly Source[],
  toBlob: Platform['toBlob'],
): Promise<string> {
  const lines: string[] = [];
  for (const { name, content, settings } of sources) {
    const blob = await toBlob(content);
    const pieces: string[] = [];
    for (let at = 0; at < blob.size; at += pieceBytes) {
      const digest = await crypto.subtle.digest(
        'SHA-256',
        await blob.slice(at, at + pieceBytes).arrayBuffer(),
      );
      pieces.push(new Uint8Array(digest).join());
    }
    lines.push(JSON.stringify([name, pieces, givenSettings({ [name]: settings })]));
  }
  return sha256(lines.sort().join('\n'));
}
