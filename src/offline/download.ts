/** Downloads one file of the site. A large one is kept in pieces as it arrives, so that the next try takes up there. */

/** Tells the service worker to let the request pass. */
export const savingHeader = 'X-AskTab-Saving';

const pieceBytes = 2 * 2 ** 20;
const longestSilenceMs = 60_000;

/** The pieces that have arrived of one file, each under the offset at which it starts. */
export class Pieces {
  readonly #cache: Cache;
  readonly #prefix: string;

  constructor(cache: Cache, prefix: string) {
    this.#cache = cache;
    this.#prefix = prefix;
  }

  async read(): Promise<Blob> {
    let start = new Blob();
    for (let piece; (piece = await this.#cache.match(this.#prefix + start.size));)
      start = new Blob([start, await piece.blob()]);
    return start;
  }

  add(offset: number, piece: Blob): Promise<void> {
    return this.#cache.put(this.#prefix + offset, new Response(piece));
  }

  async clear(): Promise<void> {
    const own = (await this.#cache.keys()).filter(({ url }) => url.startsWith(this.#prefix));
    await Promise.all(own.map((request) => this.#cache.delete(request)));
  }
}

export async function download(url: URL, pieces: Pieces, onBytes: (bytes: number) => void): Promise<Blob> {
  let received = await pieces.read();
  const silence = new AbortController();
  const watch = (): ReturnType<typeof setTimeout> => setTimeout(() => silence.abort(), longestSilenceMs);
  let timer = watch();
  try {
    const response = await fetch(url, {
      // The page may just have fetched the file, and then the host need not send it twice.
      cache: received.size > 0 ? 'no-store' : 'no-cache',
      headers: { [savingHeader]: '1', ...(received.size > 0 && { Range: `bytes=${received.size}-` }) },
      signal: silence.signal,
    });
    if (received.size > 0 && response.status !== 206 && response.status < 500) {
      await pieces.clear();
      received = new Blob();
    }
    if (!response.ok || !response.body) throw new Error(`The site answered ${response.status} for ${url}.`);
    // A range comes uncompressed, which for WebAssembly is more than the whole file compressed.
    const isWorthResuming = !(url.pathname.endsWith('.wasm') && response.headers.has('content-encoding'));

    const reader = response.body.getReader();
    let chunks: Uint8Array<ArrayBuffer>[] = [];
    let size = received.size;
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      clearTimeout(timer);
      timer = watch();
      // Only on seeing more, so that the pieces never hold the whole file and there is a range left to ask for.
      if (size - received.size >= pieceBytes) {
        const piece = new Blob(chunks);
        if (isWorthResuming) await pieces.add(received.size, piece);
        [received, chunks] = [new Blob([received, piece]), []];
      }
      chunks.push(next.value);
      onBytes((size += next.value.length));
    }
    return new Blob([received, ...chunks], { type: response.headers.get('content-type') ?? '' });
  } finally {
    clearTimeout(timer);
    silence.abort();
  }
}
