import type { Endpoint } from 'comlink';
import { browserPlatform } from '../databases/browser-platform.ts';
import { serve, type Notice } from '../databases/serve.ts';
import { messageOf } from '../databases/source.ts';

// DuckDB neither resolves nor rejects when its module cannot be fetched.
self.addEventListener('unhandledrejection', (event) => {
  self.postMessage({ crash: messageOf(event.reason) } satisfies Notice);
});

serve(browserPlatform, self as Endpoint);
