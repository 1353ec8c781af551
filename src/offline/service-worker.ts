/** Serves the offline copy to pages of any version, and adds the headers that a static host cannot send. */
import { savingHeader } from './download.ts';
import { securityHeaders } from './headers.ts';
import { isVersioned, pageUrl, type Manifest } from './manifest.ts';
import { SiteCache } from './site-cache.ts';

/** `SKIP_WAITING` is also what a page of version 0.1 sends. */
export interface WorkerMessage {
  readonly type: 'SKIP_WAITING' | 'stay' | 'tidy';
}

interface Extendable {
  waitUntil(work: Promise<unknown>): void;
}

interface Events {
  install: Extendable;
  activate: Extendable;
  message: Extendable & { readonly data?: WorkerMessage };
  fetch: { readonly request: Request; respondWith(response: Promise<Response>): void };
}

// TypeScript's library for workers cannot be loaded beside that for pages.
declare const self: {
  readonly registration: ServiceWorkerRegistration;
  readonly clients: {
    claim(): Promise<void>;
    matchAll(options: { includeUncontrolled: boolean }): Promise<{ readonly url: string }[]>;
  };
  skipWaiting(): Promise<void>;
  addEventListener<Type extends keyof Events>(type: Type, listener: (event: Events[Type]) => void): void;
};
/** Written in by the build. */
declare const MANIFEST: Manifest;

const pageWaitMs = 10_000;
/** The tab that is saving a file may be suspended, and Chromium gives a request five minutes. */
const fileWaitMs = 240_000;

const manifest = MANIFEST;
const files = new Map(manifest.files.map((file) => [file.url, file]));
const folder = new URL(self.registration.scope);
const cache = new SiteCache(folder);

function secured(response: Response): Response {
  if (response.type === 'opaqueredirect') return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(securityHeaders)) headers.set(name, value);
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}

/** With no complete copy the host goes first, as it may no longer have the files that a saved shell lacks. */
async function page(request: Request): Promise<Response> {
  const complete = await cache.completePage().catch(() => undefined);
  if (complete) return complete;
  const fromHost = fetch(request.url, { cache: 'no-cache', redirect: 'manual' });
  const waited = new Promise<undefined>((resolve) => setTimeout(resolve, pageWaitMs));
  const answer = await Promise.race([fromHost.catch(() => undefined), waited]);
  if (answer && answer.status < 400) return answer;
  return (await cache.matchFormer(pageUrl)) ?? (await cache.match(pageUrl)) ?? fromHost;
}

async function saved(url: string): Promise<Response | undefined> {
  const found = await cache.match(url);
  if (found) return found;
  const file = files.get(url);
  if (!file) return url.includes('?') ? undefined : cache.matchFormer(url);
  await cache.save(file, manifest, { patience: AbortSignal.timeout(fileWaitMs) });
  return cache.match(url);
}

async function tidy(): Promise<void> {
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  if (pages.filter(({ url }) => url.startsWith(folder.href)).length === 1) await cache.tidy();
}

// Only the shell: Firefox ends a worker whose install takes a minute.
self.addEventListener('install', (event) => {
  const shell = manifest.files.filter(({ stage }) => stage === 'shell');
  event.waitUntil(Promise.all(shell.map((file) => cache.save(file, manifest))));
});

self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));

self.addEventListener('message', (event) => {
  const type = event.data?.type;
  if (type === 'SKIP_WAITING') void self.skipWaiting();
  // A hard reload goes round the worker, and this takes the page back.
  if (type === 'stay' && !self.registration.installing) event.waitUntil(self.clients.claim());
  if (type === 'tidy') event.waitUntil(tidy());
});

self.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method !== 'GET' || request.headers.has(savingHeader) || !request.url.startsWith(folder.href))
    return;
  const url = request.url.slice(folder.href.length).replace(/#.*/, '');
  if (request.mode === 'navigate' && ['', pageUrl].includes(url.replace(/\?.*/, ''))) {
    event.respondWith(page(request).then(secured));
  } else if (isVersioned(url) || files.has(url)) {
    // With its storage full, the site still works online.
    const response = saved(url).catch(() => undefined);
    event.respondWith(response.then((found) => found ?? fetch(request)).then(secured));
  }
});
