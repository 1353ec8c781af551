/** The pipeline with a scripted model. */
import 'fake-indexeddb/auto';
import { describe, expect, test, vi } from 'vitest';
import { ask } from '../../src/engine/ask.ts';
import { createContext } from '../../src/engine/context.ts';
import { link } from '../../src/engine/link/link.ts';
import { consult } from '../../src/engine/planners/llm/consult.ts';
import { runTypedSql } from '../../src/engine/typed-sql.ts';
import { loadNetwork } from '../../src/models/network-node.ts';
import { createDispatch } from '../../src/session/dispatch.ts';
import { projectOf } from '../../src/session/project.ts';
import { Session } from '../../src/session/session.ts';
import { NOW, openFixture, SHOP } from '../support/datasets.ts';
import { scripted, STRONG, WEAK } from './scripted.ts';

const dataset = await openFixture(SHOP);
const context = (options = {}) => createContext(dataset, { now: NOW, ...options });
const COUNT = 'How many products are there?';
const RIGHT = 'SELECT COUNT(*) FROM products';
const lastMessage = (request) => request.messages.at(-1).content;

test.each(['', ' ?! ', 'why '.repeat(1000)])('an unusable question is refused at once', async (question) => {
  const model = scripted(WEAK, RIGHT);
  expect((await ask(question, context(), { model })).status).toBe('refused');
  expect(model.requests).toEqual([]);
});

describe('the model alone', () => {
  test('proposes, and its text never reaches the database', async () => {
    const query = vi.spyOn(dataset.database, 'query');
    const model = scripted(WEAK, "SELECT count(*) /* mine */ FROM customers WHERE country = 'Germany'");
    const answer = await ask('How many customers are in Germany?', context(), { model });

    expect(answer).toMatchObject({ status: 'uncertain', source: 'model', rows: [[2]], params: ['Germany'] });
    expect(model.requests).toHaveLength(1);
    expect(query.mock.calls.map(([{ sql }]) => sql).join()).not.toContain('mine');
    expect(answer.trace.find(({ tokens }) => tokens)).toMatchObject({
      tokens: { prompt: 10, completion: 5 },
    });
    query.mockRestore();
  });

  test.each([
    'DELETE FROM products',
    'PRAGMA query_only = 0',
    'I like trains',
    { text: RIGHT, finish: 'length' },
  ])('gets no rows from %j', async (reply) => {
    expect(await ask(COUNT, context(), { model: scripted(WEAK, reply) })).toMatchObject({
      status: 'refused',
      rows: null,
    });
  });

  test.each([
    ['its error', 'SELECT COUNT(sku) FROM products', 'no column "sku"'],
    ['the words that it left out', 'SELECT COUNT(*) FROM orders', '“products”'],
  ])('is shown %s, and tries again', async (_, first, told) => {
    const model = scripted(WEAK, first, RIGHT);
    expect((await ask(COUNT, context(), { model })).rows).toEqual([[6]]);
    expect(lastMessage(model.requests[1])).toContain(told);
  });

  test.each(['products; summarise count(products)', RIGHT])(
    'asked for notation, may reply %s',
    async (reply) => {
      const model = scripted(WEAK, reply);
      expect((await ask(COUNT, context(), { model, settings: { language: 'query' } })).rows).toEqual([[6]]);
      expect(model.requests[0].grammar).toContain('"summarise "');
    },
  );

  test.each([
    [WEAK, false],
    [STRONG, true],
  ])('%s is offered a way to decline: %s', async (name, isOffered) => {
    const model = scripted(name, RIGHT);
    await ask(COUNT, context(), { model });
    const [request] = model.requests;
    const offers = [lastMessage(request), request.grammar].map((text) => text.includes('CANNOT ANSWER'));
    expect(offers).toEqual([isOffered, isOffered]);
  });

  test('may decline, and is then asked no more', async () => {
    const model = scripted(STRONG, 'CANNOT ANSWER: no table holds reviews.');
    const answer = await ask('How many reviews are there?', context(), { model, effort: 'thorough' });
    expect(answer).toMatchObject({
      status: 'refused',
      reason: expect.stringContaining('no table holds reviews'),
    });
    expect(model.requests).toHaveLength(1);
  });

  test('samples stop once the vote is settled', async () => {
    const model = scripted(STRONG, RIGHT);
    const answer = await ask(COUNT, context(), { model, settings: { samples: 12 } });
    expect(answer.status).toBe('answered');
    expect(model.requests.length).toBeLessThan(8);
    expect(new Set(model.requests.map(({ seed }) => seed)).size).toBe(model.requests.length);
  });
});

describe('bad ends', () => {
  const endless = { ...scripted(WEAK), complete: () => new Promise(() => {}) };

  test('a model that never finishes meets its deadline', async () => {
    const answer = await ask(COUNT, context(), { model: endless, settings: { callSeconds: 0.01 } });
    expect(answer).toMatchObject({
      status: 'error',
      reason: expect.stringMatching(/did not finish.*smaller model/),
    });
  });

  test('a cancel ends the question even if the model ignores it', async () => {
    const controller = new AbortController();
    const model = { ...endless, complete: () => (controller.abort(), endless.complete()) };
    const answer = await ask(COUNT, context({ signal: controller.signal }), { model });
    expect(answer).toMatchObject({ status: 'error', reason: 'The question was cancelled.' });
  });
});

describe('both planners', async () => {
  const network = await loadNetwork();

  test('agree after one call, with the built-in answer shown meanwhile', async () => {
    const [model, onProvisional] = [scripted(WEAK, RIGHT), vi.fn()];
    const answer = await ask(COUNT, context(), { network, model, onProvisional, effort: 'thorough' });
    expect(answer).toMatchObject({ status: 'answered', source: 'both', rows: [[6]] });
    expect(model.requests).toHaveLength(1);
    expect(onProvisional.mock.calls).toMatchObject([[{ source: 'builtin', rows: [[6]] }]]);
  });

  test('a failing model leaves the built-in answer standing', async () => {
    const answer = await ask(COUNT, context(), {
      network,
      model: scripted(WEAK, new Error('The GPU stopped.')),
    });
    expect(answer).toMatchObject({
      rows: [[6]],
      findings: [{ message: 'The model failed: The GPU stopped.' }],
    });
  });

  test.each([
    ['orders.shipping_fee', 'SELECT SUM(shipping_fee) FROM orders', /“zorkage” to mean shipping fee/],
    [
      'products.price * order_items.quantity',
      'SELECT SUM(price * quantity) FROM order_items JOIN products ON products.id = product_id',
      /“zorkage” to mean price × quantity/,
    ],
  ])('a word is read as %s, and holds with no model once it is kept', async (meaning, sql, offered) => {
    const [question, { rows }] = ['total zorkage', await runTypedSql(sql, context())];
    const model = scripted(STRONG, 'nonsense', meaning);
    const answer = await ask(question, context(), { network, model, settings: { retries: 0 } });
    expect(answer).toMatchObject({ rows, clarification: { question: expect.stringMatching(offered) } });

    const session = new Session(loadNetwork);
    await session.setDataset(dataset);
    const call = createDispatch(session);
    await call('knowledge', 'enter', crypto.randomUUID(), ['shop.sqlite']);
    await call('knowledge', 'teach', answer.clarification.options[0].teaches);
    expect((await ask(question, session.context(), { network })).rows).toEqual(rows);
    projectOf(session).close();
  });

  test('a final refusal never goes to the model', async () => {
    const model = scripted(STRONG, RIGHT);
    expect((await ask('Predict the number of orders next year', context(), { network, model })).status).toBe(
      'refused',
    );
    expect(model.requests).toEqual([]);
  });
});

test("the judge's probabilities come back in the candidates' order", async () => {
  const candidate = async (sql, confidence) => ({
    outcome: await runTypedSql(sql, context()),
    confidence,
    doubts: [],
  });
  const candidates = [await candidate('SELECT COUNT(*) FROM orders', 0.4), await candidate(RIGHT, 0.3)];
  const topTokens = [
    { token: 'A', probability: 0.6 },
    { token: 'The', probability: 0.2 },
    { token: 'B', probability: 0.2 },
  ];
  const model = scripted(STRONG, 'nonsense', { topTokens });
  const settings = { retries: 0, judge: true };
  const links = await link(COUNT, context());
  const question = { model, links, reworded: links, builtin: { candidates }, context: context() };
  const { judged } = await consult(question, { settings });

  expect(lastMessage(model.requests[1])).toMatch(/A: .*products.*\nB: .*orders/);
  expect(judged?.map((probability) => probability.toFixed(2))).toEqual(['0.25', '0.75']);
});
