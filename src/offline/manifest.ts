/** The list of one version's files. The build writes it, and the page and the service worker save what it names. */

export const manifestUrl = 'offline.json';
export const pageUrl = 'index.html';

/** In the order of their download. A file `on use` is saved only once this browser has asked for it. */
export const stages = ['shell', 'first answer', 'other formats', 'the rest', 'on use'] as const;

export interface SiteFile {
  /** Relative to the site's folder. */
  readonly url: string;
  readonly bytes: number;
  readonly sha256: string;
  readonly stage: (typeof stages)[number];
}

export interface Manifest {
  /** The page's first script. Its name changes whenever any code or weight does, so it stands for the version. */
  readonly entry: string;
  readonly files: readonly SiteFile[];
}

/** Code and weights have their hash in their address, so a page can only ever get those of its own version. */
export function isVersioned(url: string): boolean {
  return /^(assets|planner)\//.test(url);
}

/** The planner's files keep their names, because the package ships them too. */
export function plannerUrl(name: string, sha256: string): string {
  return `planner/${name}?v=${sha256.replace(/\W/g, '').slice(0, 12)}`;
}
