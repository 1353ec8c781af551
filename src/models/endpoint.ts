/** A model behind an OpenAI-compatible server on this machine, such as llama-server or Ollama. */
import { z } from 'zod';
import type { CompletionRequest, Model } from '../engine/ports.ts';
import { chatRequest, readChatReply } from './chat.ts';

const LOOPBACK_HOSTS = ['127.0.0.1', 'localhost', '[::1]'];
/** Chrome holds a page's first request to this machine until the user allows it. */
const CONNECT_MS = 120_000;
/** What llama-server and Ollama are usually started with. */
const USUAL_CONTEXT_TOKENS = 4096;

const modelList = z.object({
  data: z.array(z.object({ id: z.string(), meta: z.object({ n_ctx: z.number().optional() }).nullish() })),
});
type Served = z.infer<typeof modelList>['data'][number];
const ollamaTags = z.object({
  models: z.array(z.object({ name: z.string(), remote_host: z.string().optional() })),
});
const serverError = z.object({ error: z.union([z.string(), z.object({ message: z.string() })]) });

/** The server answered, with a status that is no success. */
class Rejection extends Error {}

/** Takes the first model that runs on this machine, unless `name` picks another. */
export async function connectEndpoint(url: string, name?: string, cancel?: AbortSignal): Promise<Model> {
  const base = loopbackBase(url);
  const signal = AbortSignal.any([AbortSignal.timeout(CONNECT_MS), ...(cancel ? [cancel] : [])]);
  const served = await chooseModel(base, name, signal);

  // Ollama's way to turn thinking off. Some servers know the field, and reject this value.
  let effort: 'none' | undefined = 'none';
  function chat(request: CompletionRequest, signal?: AbortSignal): Promise<unknown> {
    const body = JSON.stringify({
      model: served.id,
      ...chatRequest(request),
      grammar: request.grammar,
      reasoning_effort: effort,
      chat_template_kwargs: { enable_thinking: false },
    });
    const headers = { 'content-type': 'application/json' };
    return exchange(base, 'chat/completions', { method: 'POST', headers, body, signal });
  }
  return {
    // llama-server names a model by the path of its file.
    name: served.id.replace(/^.*[\\/](?=[^\\/]*\.gguf$)/, ''),
    contextTokens: served.meta?.n_ctx ?? USUAL_CONTEXT_TOKENS,
    async complete(request, signal) {
      const reply = await chat(request, signal).catch((error: unknown) => {
        if (!effort || !(error instanceof Rejection) || !/reasoning|think/i.test(error.message)) throw error;
        effort = undefined;
        return chat(request, signal);
      });
      return readChatReply(reply);
    },
  };
}

async function chooseModel(base: string, name: string | undefined, signal: AbortSignal): Promise<Served> {
  const listed = modelList.safeParse(await exchange(base, 'models', { signal }));
  if (!listed.success)
    throw new Error(`${base} is not an OpenAI-compatible API. Its address usually ends in /v1.`);

  const models = listed.data.data;
  // Ollama writes every name with a tag.
  const forwarded = models.some(({ id }) => id.includes(':')) ? await forwardedModels(base, signal) : [];
  const isRemote = (id: string): boolean => /[-:]cloud$/i.test(id) || forwarded.includes(id);
  const local = models.filter(({ id }) => !isRemote(id));
  const served = name ? local.find(({ id }) => id === name) : local[0];
  if (served) return served;

  const remote = name || models[0]?.id;
  const ids = local.map(({ id }) => id).join(', ');
  if (remote && isRemote(remote)) {
    const wayOn = ids ? `These run here: ${ids}.` : 'Load a model that runs here first.';
    throw new Error(`"${remote}" runs on a remote host, and your data may not leave this machine. ${wayOn}`);
  }
  throw new Error(
    ids
      ? `The server has no model "${name}". It has: ${ids}.`
      : 'The server has no model. Load one there first.',
  );
}

/** A copy of one of Ollama's cloud models can have any name. Only Ollama's own API says where it runs. */
async function forwardedModels(base: string, signal: AbortSignal): Promise<string[]> {
  const tags = await exchange(base.replace(/\/v1$/, ''), 'api/tags', { signal }).catch((error: unknown) => {
    if (!(error instanceof Rejection)) throw error;
  });
  const models = ollamaTags.safeParse(tags).data?.models ?? [];
  return models.filter((model) => model.remote_host).map((model) => model.name);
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
    // A browser does not tell a page whether the server is absent, refused its origin, or was not allowed.
    const advice =
      "Start the server, and check its port. For a page, allow local network access if the browser asks, and let the server accept the page's origin (CORS): for Ollama, name it in OLLAMA_ORIGINS.";
    throw new Error(`No model server answers at ${base}. ${advice}`, { cause });
  });
  const body: unknown = await response.json().catch(() => undefined);
  if (response.ok) return body;
  const error = serverError.safeParse(body).data?.error;
  const detail = typeof error === 'object' ? error.message : (error ?? response.statusText);
  throw new Rejection(`The model server at ${base} replied ${response.status}: ${detail}`);
}
