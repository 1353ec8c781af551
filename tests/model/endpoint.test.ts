import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { connectEndpoint } from '../../src/models/endpoint.ts';
import { chatReply, serve } from './scripted.ts';

const listing = { data: [{ id: '/models/tiny.gguf', meta: { n_ctx: 2048 } }, { id: 'other:7b' }] };
const request = { messages: [{ role: 'user' as const, content: 'Hello' }], maxTokens: 5 };

async function server(chat: Parameters<typeof serve>[0], models: unknown = listing, tags?: unknown) {
  const { url, stop } = await serve((incoming, response, body) => {
    if (incoming.url === '/v1/models') return response.end(JSON.stringify(models));
    if (incoming.url === '/api/tags') return response.writeHead(tags ? 200 : 404).end(JSON.stringify(tags));
    return chat(incoming, response, body);
  });
  onTestFinished(stop);
  return url;
}

const named = (...ids: string[]) => ({ data: ids.map((id) => ({ id })) });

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
  await expect(complete((_, response) => response.destroy())).rejects.toThrow(
    /Start the server.*OLLAMA_ORIGINS/,
  );
});

test('never picks a model that runs on a remote host, and refuses one that is named', async () => {
  const chat = vi.fn();
  const tags = {
    models: [{ name: 'copy:latest', remote_host: 'https://models.example' }, { name: 'here:3b' }],
  };
  const url = await server(chat, named('big:120b-cloud', 'other:cloud', 'copy:latest', 'here:3b'), tags);

  expect((await connectEndpoint(url)).name).toBe('here:3b');
  for (const name of ['big:120b-cloud', 'other:cloud', 'copy:latest', 'unlisted:cloud'])
    await expect(connectEndpoint(url, name)).rejects.toThrow(
      /runs on a remote host.*These run here: here:3b\./,
    );
  await expect(connectEndpoint(await server(chat, named('big:120b-cloud')))).rejects.toThrow(/remote host/);
  expect(chat).not.toHaveBeenCalled();
});

test('turns thinking off, and does without the field that a server rejects', async () => {
  const sent = [];
  const url = await server((_, response, body) => {
    sent.push(body);
    if (body.reasoning_effort)
      response.writeHead(400).end('{"error": "reasoning_effort must be low or high"}');
    else response.end(JSON.stringify(chatReply('A')));
  });
  const model = await connectEndpoint(url);
  expect([(await model.complete(request)).text, (await model.complete(request)).text]).toEqual(['A', 'A']);
  expect(sent.map((body) => body.reasoning_effort)).toEqual(['none', undefined, undefined]);
  expect(sent.map((body) => body.chat_template_kwargs.enable_thinking)).toEqual([false, false, false]);
});

test.each([
  [{ content: '' }, /reply was empty\.$/],
  [{ content: '', reasoning: 'Let me see' }, /spent its tokens on thinking/],
  [{ content: null, reasoning_content: 'Let me see' }, /spent its tokens on thinking/],
  [{ content: '<think>SELECT 1, or maybe' }, /spent its tokens on thinking/],
])('reports the empty reply %j', async (message, reported) => {
  const reply = chatReply('', { message, finish_reason: 'length' });
  const model = await connectEndpoint(await server((_, response) => response.end(JSON.stringify(reply))));
  await expect(model.complete(request)).rejects.toThrow(reported);
});
