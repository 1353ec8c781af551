/** A model that says what a test tells it to, and a loopback server that does the same. */
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Completion, CompletionRequest, Model } from '../../src/engine/ports.ts';

type Reply = string | Partial<Completion> | Error;

/** Repeats its last reply when the script runs out. */
export function scripted(name: string, ...replies: Reply[]): Model & { requests: CompletionRequest[] } {
  const requests: CompletionRequest[] = [];
  return {
    name,
    contextTokens: 4096,
    requests,
    async complete(request) {
      const reply = replies[Math.min(requests.push(request), replies.length) - 1];
      if (reply instanceof Error) throw reply;
      const given = typeof reply === 'string' ? { text: reply } : reply;
      return { text: '', finish: 'stop', promptTokens: 10, completionTokens: 5, ...given };
    },
  };
}

export const WEAK = 'some-model';
export const STRONG = 'some-coder-7b';

export async function serve(
  handle: (request: IncomingMessage, response: ServerResponse, body: unknown) => void,
) {
  const server = createServer(async (request, response) => {
    response.setHeader('access-control-allow-origin', '*').setHeader('access-control-allow-headers', '*');
    if (request.method === 'OPTIONS') return void response.end();
    handle(request, response, request.method === 'POST' ? await json(request) : undefined);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}

export function chatReply(content: string, extras = {}) {
  const usage = { prompt_tokens: 7, completion_tokens: 3 };
  return { choices: [{ message: { content }, finish_reason: 'stop', ...extras }], usage };
}
