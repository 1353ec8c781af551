/** The pipeline with a scripted model. */
import { describe, expect, test, vi } from 'vitest';
import { ask } from '../../src/engine/ask.ts';
import { createContext } from '../../src/engine/context.ts';
import { link } from '../../src/engine/link/link.ts';
import { consult } from '../../src/engine/planners/llm/consult.ts';
import { runTypedSql } from '../../src/engine/typed-sql.ts';
import { loadNetwork } from '../../src/models/network-node.ts';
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
  test('proposes freely first, and its text never reaches the database', async () => {
    const query = vi.spyOn(dataset.database, 'query');
    const model = scripted(WEAK, "SELECT count(*) /* mine */ FROM customers WHERE country = 'Germany'");
    const answer = await ask('How many customers are in Germany?', context(), { model });

    expect(answer).toMatchObject({ status: 'uncertain', source: 'model', rows: [[2]], params: ['Germany'] });
    expect(model.requests.map(({ grammar }) => grammar)).toEqual([undefined]);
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

  test('a strong model is shown its exact error, and retries under the grammar', async () => {
    const model = scripted(STRONG, 'SELECT COUNT(sku) FROM products', RIGHT);
    expect((await ask(COUNT, context(), { model, effort: 'fast' })).rows).toEqual([[6]]);
    expect(lastMessage(model.requests[1])).toContain('no column "sku"');
    expect(model.requests[1].grammar).toContain('"products"');
  });

  test('a weak model starts afresh, with advice from the audit', async () => {
    const model = scripted(WEAK, 'SELECT name FROM products', RIGHT);
    expect((await ask(COUNT, context(), { model })).rows).toEqual([[6]]);
    const [first, second] = model.requests;
    expect(second.messages.slice(0, -1)).toEqual(first.messages.slice(0, -1));
    expect(lastMessage(model.requests[1])).toMatch(/Use COUNT\.$/);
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
  const settings = { retries: 0, samples: 0 };
  const { judged } = await consult(model, await link(COUNT, context()), { candidates }, context(), {
    settings,
  });

  expect(lastMessage(model.requests[1])).toMatch(/A: .*products.*\nB: .*orders/);
  expect(judged?.map((probability) => probability.toFixed(2))).toEqual(['0.25', '0.75']);
});

describe('the agent', () => {
  const settings = { retries: 0, samples: 0, agentSteps: 3 };
  const steps = (answer) =>
    answer.trace.map(({ step }) => step).filter((step) => /^(tool|model) /.test(step));

  test('uses tools, answers and checks itself, all in the trace', async () => {
    const sql = (value) => `SELECT COUNT(*) FROM addresses WHERE city ${value};`;
    const replies = [
      'search_values: koln',
      'run_query: DROP TABLE addresses',
      `answer: ${sql("<> 'Köln'")}`,
      `answer: ${sql("= 'Köln'")}`,
    ];
    const model = scripted(STRONG, 'nonsense', ...replies);
    const answer = await ask('How many addresses are in Koln?', context(), { model, settings });

    expect(answer.rows).toEqual([[1]]);
    expect(lastMessage(model.requests[2])).toContain('"column":"city","values":["Köln"]');
    expect(answer.trace.find(({ step }) => step === 'tool run_query')?.output).toMatchObject({ ok: false });
    expect(steps(answer).join()).toBe(
      'model proposal,model agent,tool search_values,model agent,tool run_query,model agent,model self-check',
    );
  });

  test('does not vote with a query that was cut off', async () => {
    const cutOff = { text: 'answer: SELECT COUNT(*) FROM addresses', finish: 'length' };
    const answer = await ask(COUNT, context(), { model: scripted(STRONG, cutOff), settings });
    expect(answer.status).toBe('refused');
  });

  test('is stopped at its budget', async () => {
    const answer = await ask(COUNT, context(), { model: scripted(STRONG, 'list_tables'), settings });
    expect(steps(answer).filter((step) => step.startsWith('tool'))).toHaveLength(3);
    expect(answer.status).toBe('refused');
  });
});
