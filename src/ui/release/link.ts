/** The address of an ask-only page, `?release=…&db=…`, and the files that it names. */
import { parseRelease, type Release } from '../../runtime/release.ts';

const MOST_RELEASE_MEGABYTES = 50;

export function releaseLink(release: string, databases: readonly string[]): string {
  const url = new URL(location.pathname, location.href);
  url.searchParams.set('release', encodeURIComponent(release));
  for (const name of databases) url.searchParams.append('db', encodeURIComponent(name));
  return url.href;
}

export async function readRelease(file: File): Promise<Release> {
  if (file.size > MOST_RELEASE_MEGABYTES * 1024 * 1024)
    throw new Error(`${file.name} is over ${MOST_RELEASE_MEGABYTES} MB, which is too large for a release.`);
  return parseRelease(await file.text());
}

/** Only from this site: a link must not pass off a stranger's files as ours. */
async function fetchFile(address: string): Promise<File> {
  const url = new URL(address, location.href);
  if (url.origin !== location.origin)
    throw new Error(`${address} is on another site. The link may only name files on this one.`);
  // The mode also refuses a redirect to another site.
  const response = await fetch(url, { mode: 'same-origin', cache: 'no-cache' }).catch((cause: unknown) => {
    throw new Error(`${address} could not be fetched. Check the connection, and reload.`, { cause });
  });
  // Many hosts answer for a missing file with the site's own page.
  if (response.status === 404 || response.headers.get('content-type')?.startsWith('text/html'))
    throw new Error(`${address} is not on this site.`);
  if (!response.ok) throw new Error(`The site answered ${response.status} for ${address}.`);
  return new File([await response.blob()], decodeURIComponent(url.pathname.split('/').at(-1)!));
}

export async function fetchRelease(): Promise<Release> {
  return readRelease(await fetchFile(new URLSearchParams(location.search).get('release') ?? ''));
}

/** None when the link leaves it to each colleague to open their own copy. */
export function fetchData(): Promise<File[]> {
  return Promise.all(new URLSearchParams(location.search).getAll('db').map(fetchFile));
}
