/** A GGUF model on llama.cpp compiled to WebAssembly, which runs in a worker of its own. */
import compatWorker from '@wllama/wllama-compat/wasm/wllama.js?raw';
import compatWasm from '@wllama/wllama-compat/wasm/wllama.wasm?url';
import { Wllama, WllamaRuntimeError, type CacheManager } from '@wllama/wllama';
import wasm from '@wllama/wllama/esm/wasm/wllama.wasm?url';
import { chatRequest, readChatReply } from './chat.ts';
import { CONTEXT_TOKENS, describe, ModelError, type LoadOptions, type LocalModel } from './local-model.ts';
import { deleteStored, fetchStored } from './stored-files.ts';

const LARGEST_FILE = 2 ** 31;
/** A cancel takes effect between batches, and a processor reads only a few tokens a second. */
const BATCH_TOKENS = 32;

export async function downloadGguf(url: string, name: string, options: LoadOptions): Promise<LocalModel> {
  const blob = await fetchStored(url, {
    signal: options.signal,
    onBytes: (bytes, total) => options.onProgress?.({ phase: 'downloading', share: total && bytes / total }),
  });
  try {
    return await loadGguf(blob, name, options);
  } catch (error) {
    if (!(error instanceof ModelError) || error.kind !== 'not-a-model') throw error;
    await deleteStored(url);
    throw new ModelError('corrupt', error.cause);
  }
}

export async function loadGguf(file: Blob, name: string, options: LoadOptions): Promise<LocalModel> {
  if (file.size >= LARGEST_FILE) throw new ModelError('memory', 'the limit for a file is 2 GB');
  if ((await file.slice(0, 4).text()) !== 'GGUF')
    throw new ModelError('not-a-model', 'it does not start with GGUF');
  options.signal?.throwIfAborted();
  options.onProgress?.({ phase: 'starting' });

  // When llama.cpp cannot load a model, only its log says why.
  const logged: string[] = [];
  const ignore = (): void => {};
  const error = (...parts: unknown[]): void => void logged.push(parts.join(' '));
  // We hand it the file. Its own store, which it would open all the same, cannot be had in a private window.
  const cacheManager = {} as CacheManager;
  const wllama = new Wllama(
    { default: wasm },
    { cacheManager, logger: { debug: ignore, log: ignore, warn: ignore, error } },
  );
  // Safari needs this build, and wllama would fetch it from a CDN.
  wllama.setCompat({ wasm: compatWasm, worker: { code: compatWorker } });
  const unload = (): Promise<void> => wllama.exit();
  options.signal?.addEventListener('abort', unload);
  try {
    const batches = { n_batch: BATCH_TOKENS, n_ubatch: BATCH_TOKENS };
    await wllama.loadModel([file], {
      n_ctx: CONTEXT_TOKENS,
      n_parallel: 1,
      n_gpu_layers: 0,
      warmup: false,
      ...batches,
    });
    options.signal?.throwIfAborted();
    if (!wllama.getLoadedContextInfo().n_vocab) throw new Error(logged[0] ?? 'llama.cpp could not load it');
  } catch (error) {
    await unload();
    options.signal?.throwIfAborted();
    throw new ModelError(whyNotLoaded([describe(error), ...logged].join('\n')), error);
  } finally {
    options.signal?.removeEventListener('abort', unload);
  }

  return {
    name,
    contextTokens: Math.min(CONTEXT_TOKENS, wllama.getLoadedContextInfo().n_ctx_train),
    unload,
    async complete(request, abortSignal) {
      try {
        const extras = {
          grammar: request.grammar,
          chat_template_kwargs: { enable_thinking: false },
          abortSignal,
        };
        return readChatReply(await wllama.createChatCompletion({ ...chatRequest(request), ...extras }));
      } catch (error) {
        if (!(error instanceof WllamaRuntimeError)) throw error;
        // The WebAssembly instance has trapped, and cannot be used again.
        const lost = new ModelError(/memory|alloc/i.test(error.message) ? 'memory' : 'failed', error);
        await unload();
        options.onLost?.(lost);
        throw lost;
      }
    },
  };
}

/** A download is deleted only when llama.cpp found fault with the file itself. */
function whyNotLoaded(said: string): ModelError['kind'] {
  if (/out of memory|alloc|\bOOM\b|enlarge memory/i.test(said)) return 'memory';
  if (/gguf_init|corrupt|error loading model/i.test(said)) return 'not-a-model';
  // The runtime itself is fetched on first use.
  return /fetch|network/i.test(said) ? 'download' : 'failed';
}
