/** Keeps every reply on disk under a hash of its request, so that runs resume and ablations cost little. */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Completion, CompletionRequest, Model } from '../../src/engine/ports.ts';

const FOLDER = join(process.env.ASKTAB_CACHE ?? '.cache', 'model-replies');

export interface CachedReply {
  readonly request: CompletionRequest;
  readonly completion: Completion;
  /** How long the call took when it was made. */
  readonly ms: number;
}

/** `onReply` hears of every call, whether the server or the cache answered it. */
export function cachedModel(model: Model, onReply?: (reply: CachedReply) => void): Model {
  mkdirSync(FOLDER, { recursive: true });

  async function replyTo(request: CompletionRequest, signal?: AbortSignal): Promise<CachedReply> {
    const hash = createHash('sha256')
      .update(JSON.stringify([model.name, request]))
      .digest('hex');
    const path = join(FOLDER, `${hash}.json`);
    if (existsSync(path)) return JSON.parse(readFileSync(path, 'utf8')) as CachedReply;

    const began = performance.now();
    const completion = await model.complete(request, signal);
    const reply = { request, completion, ms: Math.round(performance.now() - began) };
    const unfinished = `${path}.${process.pid}`;
    writeFileSync(unfinished, JSON.stringify(reply));
    renameSync(unfinished, path);
    return reply;
  }

  return {
    name: model.name,
    contextTokens: model.contextTokens,
    async complete(request, signal) {
      const reply = await replyTo(request, signal);
      onReply?.(reply);
      return reply.completion;
    },
  };
}
