/** A model behind an OpenAI-compatible server on this machine, such as llama-server or Ollama. */
import { z } from 'zod';
import type { Model } from '../engine/ports.ts';
import { chatRequest, readChatReply } from './chat.ts';

const LOOPBACK_HOSTS = ['127.0.0.1', 'localhost', '[::1]'];
const CONNECT_MS = 10_000;
/** What llama-server and Ollama are usually started with. */
const USUAL_CONTEXT_TOKENS = 4096;

const modelList = z.object({
  data: z.array(z.object({ id: z.string(), meta: z.object({ n_ctx: z.number().optional() }).nullish() })),
});
const serverError = z.object({ error: z.union([z.string(), z.object({ message: z.string() })]) });

/** Takes the first model that the server lists, unless `name` picks another. */
export async function connectEndpoint(url: string, name?: string, cancel?: AbortSignal): Promise<Model> {
  const base = loopbackBase(url);
  const signal = AbortSignal.any([AbortSignal.timeout(CONNECT_MS), ...(cancel ? [cancel] : [])]);
  const listed = modelList.safeParse(await exchange(base, 'models', { signal }));
  if (!listed.success)
    throw new Error(`${base} is not an OpenAI-compatible API. Its address usually ends in /v1.`);

  const models = listed.data.data;
  const served = name ? models.find(({ id }) => id === name) : models[0];
  if (!served) {
    const ids = models.map(({ id }) => id).join(', ');
    throw new Error(
      ids
        ? `The server has no model "${name}". It has: ${ids}.`
        : 'The server has no model. Load one there first.',
    );
  }
  return {
    // llama-server names a model by the path of its file.
    name: served.id.replace(/^.*[\\/](?=[^\\/]*\.gguf$)/, ''),
    contextTokens: served.meta?.n_ctx ?? USUAL_CONTEXT_TOKENS,
    async complete(request, signal) {
      const body = JSON.stringify({ model: served.id, ...chatRequest(request), grammar: request.grammar });
      const headers = { 'content-type': 'application/json' };
      return readChatReply(
        await exchange(base, 'chat/completions', { method: 'POST', headers, body, signal }),
      );
    },
  };
}

/** Prompts hold names and values of the user's data, so they may go to this machine only. */
function loopbackBase(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw new Error(`"${text}" is not a server's address. Write it like http://127.0.0.1:8080/v1.`);
  }
  if (!LOOPBACK_HOSTS.includes(url.hostname)) {
    throw new Error(
      `${url.hostname} is not this machine, and your data may not leave it. Use 127.0.0.1 or localhost.`,
    );
  }
  return url.origin + (url.pathname.replace(/\/+$/, '') || '/v1');
}

async function exchange(base: string, path: string, init: RequestInit): Promise<unknown> {
  // A redirect could carry the prompt off this machine.
  const response = await fetch(`${base}/${path}`, { ...init, redirect: 'error' }).catch((cause: unknown) => {
    const advice = 'Start the server, check its port, and let it accept requests from this page (CORS).';
    throw new Error(`No model server answers at ${base}. ${advice}`, { cause });
  });
  const body: unknown = await response.json().catch(() => undefined);
  if (response.ok) return body;
  const error = serverError.safeParse(body).data?.error;
  const detail = typeof error === 'object' ? error.message : (error ?? response.statusText);
  throw new Error(`The model server at ${base} replied ${response.status}: ${detail}`);
}
