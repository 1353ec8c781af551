/** The WebLLM adapter against a stand-in for its worker. tests/browser/model.spec.ts runs the real one. */
import { afterEach, describe, expect, test, vi } from 'vitest';
import { menuFor, probeGpu } from '../../src/models/offers.ts';
import { loadWebLlm } from '../../src/models/webllm.ts';
import { chatReply } from './scripted.ts';

const request = { messages: [{ role: 'user' as const, content: 'Hello' }], maxTokens: 5 };
const never = () => new Promise(() => {});

function thread(host = {}) {
  const sound = { load: async () => {}, complete: vi.fn(async () => chatReply('SELECT 1;')) };
  return {
    host: { ...sound, interrupt: vi.fn(), deleteLibrary: vi.fn(), ...host },
    onCrash() {},
    terminate: vi.fn(),
  };
}

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

describe('the menu', () => {
  const limits = {
    maxBufferSize: 2 ** 31,
    maxStorageBufferBindingSize: 2 ** 31,
    maxComputeWorkgroupStorageSize: 2 ** 15,
    maxStorageBuffersPerShaderStage: 10,
  };
  const good = { limits, features: new Set(['shader-f16']), info: { isFallbackAdapter: false } };
  const menuOn = async (adapter) => menuFor(await probeGpu({ gpu: { requestAdapter: async () => adapter } }));

  test.each([
    ['a good adapter', good, 'Qwen2.5-Coder-1.5B-Instruct-q4f16_1-MLC', /^$/],
    ['no f16', { ...good, features: new Set() }, 'Qwen2.5-Coder-1.5B-Instruct-q4f32_1-MLC', /shader-f16/],
    [
      'small buffers',
      { ...good, limits: { ...limits, maxStorageBufferBindingSize: 2 ** 27 } },
      '0.5B-Instruct-q4f16',
      /^$/,
    ],
    ['an emulated one', { ...good, info: { isFallbackAdapter: true } }, 'q4_k_m', /emulated/],
    [
      'a limited one',
      { ...good, limits: { ...limits, maxStorageBuffersPerShaderStage: 8 } },
      'q4_k_m',
      /too limited/,
    ],
    ['no adapter', null, 'q4_k_m', /no graphics adapter.*processor/],
  ])('with %s', async (_, adapter, recommended, remark) => {
    const menu = await menuOn(adapter);
    expect(menu.recommended).toContain(recommended);
    expect(menu.remark ?? '').toMatch(remark);
  });

  test('offers only the processor without WebGPU', async () => {
    const { offers } = menuFor(await probeGpu({}));
    expect(new Set(offers.map(({ url }) => Boolean(url)))).toEqual(new Set([true]));
  });

  test("names only models that WebLLM has, with WebLLM's own memory figures", async () => {
    const { prebuiltAppConfig } = await import('@mlc-ai/web-llm');
    const menus = [await menuOn(good), await menuOn({ ...good, features: new Set() })];
    const onGpu = menus.flatMap(({ offers }) => offers).filter(({ url }) => !url);
    expect(onGpu).not.toEqual([]);
    for (const offer of onGpu) {
      const record = prebuiltAppConfig.model_list.find(({ model_id }) => model_id === offer.id);
      expect(Math.abs(offer.memoryMb - (record?.vram_required_MB ?? 0)), offer.id).toBeLessThan(15);
    }
  });
});

test('passes the grammar, and turns thinking off only where there is some', async () => {
  const worker = thread();
  const coder = await loadWebLlm('Qwen2.5-Coder', {}, worker);
  expect((await coder.complete({ ...request, grammar: 'root ::= "a"' })).text).toBe('SELECT 1;');
  await (await loadWebLlm('Qwen3-4B', {}, worker)).complete(request);

  const [[first], [second]] = worker.host.complete.mock.calls;
  expect(first.response_format).toEqual({ type: 'grammar', grammar: 'root ::= "a"' });
  expect([first.extra_body, second.extra_body]).toEqual([undefined, { enable_thinking: false }]);
});

test.each([
  ['TypeError: Failed to fetch', /could not be downloaded/],
  ['QuotaExceededError: Quota exceeded.', /storage is full/],
  ['DeviceLostError: The WebGPU device was lost', /GPU stopped/],
  ['ShaderF16SupportError: needs shader-f16', /runs on the processor/],
])('explains %j', async (said, message) => {
  const worker = thread({ load: () => Promise.reject(said) });
  await expect(loadWebLlm('id', {}, worker)).rejects.toThrow(message);
  expect(worker.terminate).toHaveBeenCalled();
});

test('leaves out the empty thought that WebLLM puts before a reply', async () => {
  const worker = thread({ complete: async () => chatReply('<think>\n\n</think>\n\nlist_tables') });
  expect((await (await loadWebLlm('Qwen3-4B', {}, worker)).complete(request)).text).toBe('list_tables');
});

test.each([
  ['RangeError: Array buffer allocation failed', /does not fit in the memory/],
  ['RangeError: WebAssembly.Memory.grow(): Maximum memory size exceeded', /does not fit in the memory/],
  ['RangeError: Out of memory', /lack of memory/],
  ['RangeError: Invalid typed array length: 4294967296', /The model failed/],
])('keeps the download after %j', async (said, message) => {
  const worker = thread({ load: () => Promise.reject(said) });
  await expect(loadWebLlm('id', {}, worker)).rejects.toThrow(message);
  expect(worker.host.deleteLibrary).not.toHaveBeenCalled();
});

test('cancels a download by ending the worker', async () => {
  const [worker, controller] = [thread({ load: never }), new AbortController()];
  const loading = loadWebLlm('id', { signal: controller.signal }, worker);
  controller.abort();
  await expect(loading).rejects.toMatchObject({ name: 'AbortError' });
  expect(worker.terminate).toHaveBeenCalled();
});

test('reports a lost device once', async () => {
  const onLost = vi.fn();
  const model = await loadWebLlm(
    'id',
    { onLost },
    thread({ complete: () => Promise.reject('ModelNotLoadedError') }),
  );
  await expect(model.complete(request)).rejects.toThrow(/GPU stopped/);
  await expect(model.complete(request)).rejects.toThrow(/GPU stopped/);
  expect(onLost).toHaveBeenCalledTimes(1);
});

test('unloads a model that ignores an interrupt', async () => {
  vi.useFakeTimers();
  const [worker, onLost, controller] = [thread({ complete: never }), vi.fn(), new AbortController()];
  const model = await loadWebLlm('id', { onLost }, worker);
  const stopped = expect(model.complete(request, controller.signal)).rejects.toThrow();
  controller.abort();
  expect(worker.host.interrupt).toHaveBeenCalled();
  await vi.runAllTimersAsync();
  await stopped;
  expect(onLost.mock.calls[0][0].message).toMatch(/stopped responding/);
});
