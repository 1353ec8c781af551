/** A model on the GPU, through WebLLM in a worker. Ending the worker is the one way to stop it that always works. */
import type { ChatCompletionRequestNonStreaming } from '@mlc-ai/web-llm';
import { proxy, wrap, type Remote } from 'comlink';
import type { CompletionRequest } from '../engine/ports.ts';
import { chatRequest, readChatReply } from './chat.ts';
import { CONTEXT_TOKENS, describe, ModelError, type LoadOptions, type LocalModel } from './local-model.ts';
import { deleteStored } from './stored-files.ts';
import type { WebLlmHost } from './webllm-host.ts';

/** An interrupt acts only between tokens, so a long prompt is read to its end first. */
const INTERRUPT_GRACE_MS = 30_000;

/** Errors cross the worker as text. The first pattern that matches names the cause. */
const CAUSES: readonly (readonly [RegExp, ModelError['kind']])[] = [
  [/quota/i, 'storage'],
  [/DeviceLost|ModelNotLoaded|device (was |is )?lost|disposed|out of memory/i, 'device-lost'],
  [/allocat|\bOOM\b|memory size|grow.*memory/i, 'memory'],
  // A RangeError may as well be a lack of memory, so only reading past the end of a file counts as damage.
  [
    /SyntaxError|CompileError|LinkError|RangeError.*(bounds|multiple of)|Integrity|not valid JSON|magic/i,
    'corrupt',
  ],
  [/fetch|network|load failed|on 'Cache'|request failed/i, 'download'],
  [/WebGPU|compatible GPU|shader-?f16|exceeds limit/i, 'no-gpu'],
];

export interface WebLlmThread {
  readonly host: Pick<Remote<WebLlmHost>, 'load' | 'complete' | 'interrupt' | 'deleteLibrary'>;
  onCrash(listener: (cause: string) => void): void;
  terminate(): void;
}

function spawn(): WebLlmThread {
  const worker = new Worker(new URL('../workers/webllm.ts', import.meta.url), { type: 'module' });
  return {
    host: wrap<WebLlmHost>(worker),
    onCrash: (listener) =>
      worker.addEventListener('error', (event) => listener(event.message ?? 'failed to fetch WebLLM')),
    terminate: () => worker.terminate(),
  };
}

export async function loadWebLlm(id: string, options: LoadOptions, thread = spawn()): Promise<LocalModel> {
  const ending = new AbortController();
  const ended = new Promise<never>((_, reject) => {
    ending.signal.addEventListener('abort', () => reject(ending.signal.reason));
  });
  const end = (reason: unknown): void => {
    thread.terminate();
    ending.abort(reason);
  };
  let loaded = false;
  const lose = (error: ModelError): void => {
    if (loaded && !ending.signal.aborted) options.onLost?.(error);
    end(error);
  };
  thread.onCrash((cause) => lose(explain(cause)));

  const cancel = (): void => end(options.signal?.reason);
  options.signal?.addEventListener('abort', cancel);
  try {
    if (options.signal?.aborted) cancel();
    await Promise.race([
      ended,
      thread.host.load(
        id,
        proxy((progress) => options.onProgress?.(progress)),
      ),
    ]);
    loaded = true;
  } catch (cause) {
    options.signal?.throwIfAborted();
    const error = explain(cause);
    // Left in the cache, a damaged file would fail every retry.
    if (error.kind === 'corrupt')
      await Promise.all([deleteStored(id), Promise.race([ended, thread.host.deleteLibrary(id)])]);
    end(error);
    throw error;
  } finally {
    options.signal?.removeEventListener('abort', cancel);
  }

  return {
    name: id,
    contextTokens: CONTEXT_TOKENS,
    unload: async () => end(new Error('The model was unloaded.')),
    async complete(request, signal) {
      signal?.throwIfAborted();
      let patience: ReturnType<typeof setTimeout> | undefined;
      const interrupt = (): void => {
        void thread.host.interrupt();
        patience = setTimeout(() => lose(new ModelError('stuck')), INTERRUPT_GRACE_MS);
      };
      signal?.addEventListener('abort', interrupt);
      try {
        const reply = await Promise.race([ended, thread.host.complete(webLlmRequest(id, request))]);
        signal?.throwIfAborted();
        return readChatReply(reply);
      } catch (cause) {
        signal?.throwIfAborted();
        const error = explain(cause);
        if (error.kind !== 'device-lost') throw cause;
        lose(error);
        throw error;
      } finally {
        clearTimeout(patience);
        signal?.removeEventListener('abort', interrupt);
      }
    },
  };
}

function webLlmRequest(id: string, request: CompletionRequest): ChatCompletionRequestNonStreaming {
  return {
    ...chatRequest(request),
    // Qwen's own default punishes repeats, and SQL repeats its names.
    repetition_penalty: 1,
    ...(request.grammar && { response_format: { type: 'grammar', grammar: request.grammar } }),
    ...(id.startsWith('Qwen3') && { extra_body: { enable_thinking: false } }),
  };
}

function explain(cause: unknown): ModelError {
  if (cause instanceof ModelError) return cause;
  const said = describe(cause);
  return new ModelError(CAUSES.find(([pattern]) => pattern.test(said))?.[1] ?? 'failed', cause);
}
