import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { connectEndpoint } from '../../src/models/endpoint.ts';
import { chatReply, serve } from './scripted.ts';

const listing = { data: [{ id: '/models/tiny.gguf', meta: { n_ctx: 2048 } }, { id: 'other:7b' }] };
const request = { messages: [{ role: 'user' as const, content: 'Hello' }], maxTokens: 5 };

async function server(chat: Parameters<typeof serve>[0], models: unknown = listing) {
  const { url, stop } = await serve((incoming, response, body) =>
    incoming.url === '/v1/models' ? response.end(JSON.stringify(models)) : chat(incoming, response, body),
  );
  onTestFinished(stop);
  return url;
}

afterEach(() => vi.unstubAllGlobals());

test('sends the grammar, and reads text, tokens and probabilities', async () => {
  let sent: unknown;
  const top_logprobs = [
    { token: 'A', logprob: Math.log(0.5) },
    { token: 'B', logprob: null },
  ];
  const url = await server((_, response, body) => {
    sent = body;
    response.end(JSON.stringify(chatReply('A', { logprobs: { content: [{ top_logprobs }] } })));
  });
  const model = await connectEndpoint(url);
  const reply = await model.complete({ ...request, grammar: 'root ::= "A"', topTokens: 2 });

  expect(model).toMatchObject({ name: 'tiny.gguf', contextTokens: 2048 });
  expect(sent).toMatchObject({ grammar: 'root ::= "A"', temperature: 0, max_tokens: 5, top_logprobs: 2 });
  expect(reply).toMatchObject({ text: 'A', finish: 'stop', promptTokens: 7, completionTokens: 3 });
  expect(reply.topTokens?.map(({ probability }) => probability)).toEqual([0.5, 0]);
});

test('picks a model by name, and lists the others when it is not there', async () => {
  const url = await server(() => {});
  expect((await connectEndpoint(url.replace('/v1', ''), 'other:7b')).name).toBe('other:7b');
  await expect(connectEndpoint(url, 'absent')).rejects.toThrow(/no model "absent".*other:7b/);
});

test.each([
  ['https://models.example/v1', /not this machine/],
  ['http://localhost.example/v1', /not this machine/],
  ['localhost:8080', /not a server's address/],
  ['', /not a server's address/],
])('refuses %j before any request', async (url, message) => {
  const fetch = vi.fn();
  vi.stubGlobal('fetch', fetch);
  await expect(connectEndpoint(url)).rejects.toThrow(message);
  expect(fetch).not.toHaveBeenCalled();
});

test('follows no redirect', async () => {
  const paths: unknown[] = [];
  const url = await server((incoming, response) => {
    paths.push(incoming.url);
    response.writeHead(307, { location: '/elsewhere' }).end();
  });
  await expect((await connectEndpoint(url)).complete(request)).rejects.toThrow(/No model server answers/);
  expect(paths).toEqual(['/v1/chat/completions']);
});

test('names what is wrong with a server', async () => {
  await expect(connectEndpoint(await server(() => {}, '<html>'))).rejects.toThrow(/not an OpenAI-compatible/);
  await expect(connectEndpoint(await server(() => {}, { data: [] }))).rejects.toThrow(/has no model/);

  const complete = async (chat: Parameters<typeof serve>[0]) =>
    (await connectEndpoint(await server(chat))).complete(request);
  const full = JSON.stringify({ error: { message: 'the context is full' } });
  await expect(complete((_, response) => response.writeHead(400).end(full))).rejects.toThrow(
    /400: the context is full/,
  );
  await expect(complete((_, response) => response.end('{}'))).rejects.toThrow(
    /not an OpenAI chat completion/,
  );
  await expect(complete((_, response) => response.destroy())).rejects.toThrow(/Start the server/);
});
