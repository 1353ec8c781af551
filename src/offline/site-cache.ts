/**
 * The offline copy, which the page fills and the service worker serves. The files of several versions lie side by
 * side. The page that a visit gets is replaced last, once all of its files are there.
 */
import { download, Pieces } from './download.ts';
import { isVersioned, manifestUrl, pageUrl, type Manifest, type SiteFile } from './manifest.ts';

const hashHeader = 'X-AskTab-SHA-256';

async function sha256Of(blob: Blob): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', await blob.arrayBuffer());
  return btoa(String.fromCharCode(...new Uint8Array(digest)));
}

/** Hosts answer for a missing file with a page, and some rewrite pages and pictures. Code must be exact. */
async function isRight(blob: Blob, file: SiteFile, { entry }: Manifest): Promise<boolean> {
  if (isVersioned(file.url)) return (await sha256Of(blob)) === file.sha256;
  return file.url === pageUrl ? (await blob.text()).includes(entry) : !blob.type.startsWith('text/html');
}

function withoutHash(url: string): string {
  return url.replace(/-[\w-]{8}(?=\.\w+$)/, '');
}

export class SiteCache {
  readonly #folder: URL;
  readonly #name: string;
  readonly #piecesName: string;

  /** Sites in other folders of the host share its caches, so each name ends in the folder. */
  constructor(folder: URL) {
    this.#folder = folder;
    this.#name = `asktab/site-${folder.href}`;
    this.#piecesName = `asktab/pieces-${folder.href}`;
  }

  async match(url: string): Promise<Response | undefined> {
    return (await this.#open()).match(this.#address(url));
  }

  /** From the caches that Workbox filled for version 0.1. It keeps a revision in the query string. */
  async matchFormer(url: string): Promise<Response | undefined> {
    for (const cacheName of await this.#formerNames()) {
      const found = await caches.match(this.#address(url), { cacheName, ignoreSearch: true });
      if (found) return found;
    }
  }

  /** The page of the last version that was saved whole. */
  completePage(): Promise<Response | undefined> {
    return this.match('./');
  }

  async completeManifest(): Promise<Manifest | undefined> {
    const manifest = (await (await this.match(manifestUrl))?.json()) as Manifest | undefined;
    const saved = new Set(await this.#addressesIn(this.#name));
    const isThere = ({ url, stage }: SiteFile): boolean =>
      stage === 'on use' || saved.has(this.#address(url));
    return manifest?.files.every(isThere) ? manifest : undefined;
  }

  /** What a version needs here: with a model's runtime only if this browser has used an earlier one. */
  async needed({ files }: Manifest): Promise<SiteFile[]> {
    const names = [this.#name, ...(await this.#formerNames())];
    const saved = (await Promise.all(names.map((name) => this.#addressesIn(name)))).flat();
    const used = new Set(saved.map(withoutHash));
    return files.filter(({ url, stage }) => stage !== 'on use' || used.has(withoutHash(this.#address(url))));
  }

  async has({ url, sha256 }: SiteFile): Promise<boolean> {
    const found = await this.match(url);
    void found?.body?.cancel();
    return found?.headers.get(hashHeader) === sha256;
  }

  /** Waits for any tab or worker that is saving the same file, until `patience` ends. */
  save(
    file: SiteFile,
    manifest: Manifest,
    { onBytes = () => {}, patience }: { onBytes?: (bytes: number) => void; patience?: AbortSignal } = {},
  ): Promise<void> {
    return navigator.locks.request(this.#address(file.url), { signal: patience }, async () => {
      if (await this.has(file)) return;
      let blob = await (await this.matchFormer(file.url))?.blob();
      if (!blob || (await sha256Of(blob)) !== file.sha256) {
        const prefix = this.#address(`${encodeURIComponent(file.sha256)}/`);
        const pieces = new Pieces(await caches.open(this.#piecesName), prefix);
        const downloaded = await download(new URL(file.url, this.#folder), pieces, onBytes);
        // A piece that was read from the cache may not outlive its entry.
        blob = new Blob([await downloaded.arrayBuffer()], { type: downloaded.type });
        await pieces.clear();
        if (!(await isRight(blob, file, manifest))) throw new Error(`${file.url} is not of this version.`);
      }
      const headers = { 'Content-Length': String(blob.size), [hashHeader]: file.sha256 };
      await (await this.#open()).put(this.#address(file.url), new Response(blob, { headers }));
    });
  }

  /** Makes this the version that the next visit gets. Its files must have been saved. */
  async complete(manifest: Manifest): Promise<void> {
    const page = await this.match(pageUrl);
    if (!page || !(await page.clone().text()).includes(manifest.entry))
      throw new Error('Another version is being saved.');
    const cache = await this.#open();
    await cache.put(this.#folder, page);
    await cache.put(this.#address(manifestUrl), new Response(JSON.stringify(manifest)));
  }

  /** Deletes all but the complete version. No open tab may be of another. */
  async tidy(): Promise<void> {
    const manifest = await this.completeManifest();
    if (!manifest) return;
    const urls = ['./', manifestUrl, ...manifest.files.map(({ url }) => url)];
    const kept = new Set(urls.map((url) => this.#address(url)));
    const cache = await this.#open();
    for (const address of await this.#addressesIn(this.#name))
      if (!kept.has(address)) await cache.delete(address);
    for (const name of [this.#piecesName, ...(await this.#formerNames())]) await caches.delete(name);
  }

  #open(): Promise<Cache> {
    return caches.open(this.#name);
  }

  #address(url: string): string {
    return new URL(url, this.#folder).href;
  }

  async #addressesIn(name: string): Promise<string[]> {
    return (await (await caches.open(name)).keys()).map(({ url }) => url);
  }

  async #formerNames(): Promise<string[]> {
    const names = await caches.keys();
    return names.filter((name) => name.startsWith('workbox-') && name.endsWith(`-${this.#folder.href}`));
  }
}
