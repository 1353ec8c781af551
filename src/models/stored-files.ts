/** Downloaded models, in the browser's Cache Storage. WebLLM fills its own caches, and we fill ours. */
import { ModelError } from './local-model.ts';

const OUR_CACHE = 'asktab/models';
const CACHES = [OUR_CACHE, 'webllm/model', 'webllm/config', 'webllm/wasm'];

/** From the cache if it is there. A download that breaks off or is cancelled stores nothing. */
export async function fetchStored(
  url: string,
  options: { readonly signal?: AbortSignal; readonly onBytes?: (bytes: number, total?: number) => void } = {},
): Promise<Blob> {
  const cache = await caches.open(OUR_CACHE);
  try {
    if (!(await cache.match(url))) await cache.put(url, await download(url, options.signal, options.onBytes));
    const stored = await cache.match(url);
    if (!stored) throw new DOMException('The browser did not keep the file.', 'QuotaExceededError');
    return await stored.blob();
  } catch (error) {
    options.signal?.throwIfAborted();
    const full = error instanceof DOMException && error.name === 'QuotaExceededError';
    throw new ModelError(full ? 'storage' : 'download', error);
  }
}

async function download(
  url: string,
  signal?: AbortSignal,
  onBytes?: (bytes: number, total?: number) => void,
): Promise<Response> {
  const response = await fetch(url, { signal, referrerPolicy: 'no-referrer' });
  if (!response.ok || !response.body) throw new Error(`${new URL(url).host} replied ${response.status}`);
  const total = Number(response.headers.get('content-length')) || undefined;
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      onBytes?.((bytes += chunk.length), total);
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter));
}

/** Whether any file of the model is stored, even if its download never finished. */
export async function isStored(id: string): Promise<boolean> {
  return (await filesOf(id)).length > 0;
}

/** WebLLM's own way to delete a model first fetches its list of files, which fails offline. */
export async function deleteStored(id: string): Promise<void> {
  for (const { cache, request } of await filesOf(id)) await cache.delete(request);
}

async function filesOf(id: string): Promise<{ cache: Cache; request: Request }[]> {
  const files = [];
  for (const name of CACHES) {
    const cache = await caches.open(name);
    const requests = (await cache.keys()).filter((request) => request.url.includes(id));
    files.push(...requests.map((request) => ({ cache, request })));
  }
  return files;
}
