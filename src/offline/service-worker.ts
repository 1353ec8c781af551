/** Keeps the site for offline use, and adds the headers that a static host cannot send. */
import { cacheNames, clientsClaim, type WorkboxPlugin } from 'workbox-core';
import {
  addPlugins,
  cleanupOutdatedCaches,
  createHandlerBoundToURL,
  precacheAndRoute,
  type PrecacheEntry,
} from 'workbox-precaching';
import { registerRoute } from 'workbox-routing';
import { CacheFirst } from 'workbox-strategies';
import { securityHeaders } from './headers.ts';

declare const self: {
  readonly __WB_MANIFEST: PrecacheEntry[];
  readonly registration: ServiceWorkerRegistration;
  skipWaiting(): Promise<void>;
} & Pick<Worker, 'addEventListener'>;

const secured: WorkboxPlugin = {
  async handlerWillRespond({ response }) {
    const headers = new Headers(response.headers);
    for (const [name, value] of Object.entries(securityHeaders)) headers.set(name, value);
    return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
  },
};

/** The page has just fetched the planner's weights: ask whether they changed, and do not download them twice. */
const revalidating: WorkboxPlugin = {
  async requestWillFetch({ request }) {
    return request.cache === 'reload' ? new Request(request, { cache: 'no-cache' }) : request;
  },
};

const scope = new URL(self.registration.scope);

addPlugins([secured, revalidating]);
precacheAndRoute(self.__WB_MANIFEST);
cleanupOutdatedCaches();

// The page itself, whatever its query string.
registerRoute(
  ({ request, url }) =>
    request.mode === 'navigate' && url.pathname.replace(/index\.html$/, '') === scope.pathname,
  createHandlerBoundToURL('index.html'),
);

// The model runtimes, which most people never load, are kept from their first use.
registerRoute(
  ({ url }) => url.href.startsWith(`${scope.href}assets/`),
  new CacheFirst({ cacheName: cacheNames.runtime, plugins: [secured] }),
);

// A new version waits until the person agrees, so that an open tab never mixes two versions.
self.addEventListener('message', (event) => {
  if (event.data?.type === 'SKIP_WAITING') void self.skipWaiting();
});
clientsClaim();
