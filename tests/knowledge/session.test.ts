import 'fake-indexeddb/auto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it } from 'vitest';
import { projectFilesAt } from '../../src/cli/project.ts';
import { openPaths } from '../../src/databases/node.ts';
import { columnAt } from '../../src/engine/catalog/lookup.ts';
import { printQuery } from '../../src/engine/query/notation/print.ts';
import { columnOf } from '../../src/engine/query/tree.ts';
import { answerOf } from '../../src/engine/status.ts';
import { unzipProject, zipProject } from '../../src/project/archive.ts';
import { auditLogOf } from '../../src/session/audit.ts';
import { createDispatch } from '../../src/session/dispatch.ts';
import { projectOf } from '../../src/session/project.ts';
import { Session } from '../../src/session/session.ts';
import { readLog } from '../../src/store/audit-log.ts';
import { forgetProject, storedKnowledge } from '../../src/store/projects.ts';
import { threadEntries } from '../../src/store/thread.ts';
import { scripted } from '../model/scripted.ts';
import { SHOP, temporaryFolder } from '../support/datasets.ts';
import { example, measure, queried } from './teaching.ts';

const sessions = [];
afterEach(async () => {
  for (const session of sessions.splice(0)) {
    projectOf(session).close();
    await auditLogOf(session).flush();
    await session.setDataset(null);
  }
});

/** A tab with the shop open in a workspace. Its model always writes the same query. */
async function tab(workspace = crypto.randomUUID()) {
  const session = new Session(() => Promise.reject(new Error('no weights')));
  sessions.push(session);
  session.setPlanners({ model: scripted('scripted-model', 'SELECT COUNT(*) FROM orders'), effort: 'fast' });
  const call = createDispatch(session);
  async function open(path, id = workspace, files = ['shop']) {
    await session.open(await openPaths([path]));
    await call('knowledge', 'enter', id, files);
  }
  await open(SHOP);
  return {
    workspace,
    session,
    call,
    open,
    view: () => projectOf(session).settled(),
    add: (add) => call('knowledge', 'change', { add }),
    ask: (text, last) => call('answers', 'ask', { text, fixes: true, last }),
  };
}

function dump(script) {
  const path = join(temporaryFolder(), 'shop.sql');
  writeFileSync(path, script);
  return path;
}

const zipFile = (files) => new File([zipProject(files)], 'project.zip');
const names = ({ knowledge }) => knowledge.formulas.map(({ name }) => name).sort();

it('answers from an example that was made of an answer, also in the next visit and after another question', async () => {
  const first = await tab();
  const { answer } = await first.call(
    'sql',
    'run',
    "SELECT COUNT(*) FROM customers WHERE country = 'Germany'",
  );
  await first.add({ examples: [await first.call('knowledge', 'exampleOf', 'and in Germany?', answer.plan)] });
  const last = { query: answer.query, sure: true };
  const reply = await (await tab(first.workspace)).ask('and in Brazil?', last);
  expect(reply).toMatchObject({ answer: { source: 'trusted' }, result: { firstRows: [[1]] } });
});

it('sets an example aside when a measure in its question gets another meaning', async () => {
  const { add, call, ask } = await tab();
  await add({ formulas: [measure('postage', 'orders', 'shipping_fee')] });
  const { answer } = await call('sql', 'run', 'SELECT SUM(shipping_fee) FROM orders');
  await add({ examples: [await call('knowledge', 'exampleOf', 'total postage', answer.plan)] });
  expect((await ask('total postage')).answer.source).toBe('trusted');
  const { broken } = await add({ formulas: [measure('postage', 'orders', 'shipping_fee * 2')] });
  expect(broken).toMatchObject([{ section: 'examples', reason: expect.stringContaining('"postage"') }]);
  expect((await ask('total postage')).answer.source).not.toBe('trusted');
});

it("keeps each workspace's knowledge apart, and loses neither of two tabs' changes", async () => {
  const one = await tab();
  const two = await tab(one.workspace);
  await Promise.all([
    one.add({ formulas: [measure('a', 'orders', '1')] }),
    two.add({ formulas: [measure('b', 'orders', '2')] }),
  ]);
  await expect.poll(async () => names(await one.view())).toEqual(['a', 'b']);
  await one.open(SHOP, 'other');
  expect(names(await one.view())).toEqual([]);
});

it('shows the drift of a newer file until it is accepted, and mends itself when the old one is back', async () => {
  const { open, add, view, call } = await tab();
  const [old, newer] = ['fee REAL', 'charge REAL, note TEXT'].map((more, at) =>
    dump(`CREATE TABLE t (id ${at ? 'TEXT' : 'INT'}, ${more}); CREATE TABLE u${at} (x INT);`),
  );
  await open(old, 'drifting');
  await add({ formulas: [measure('fees', 't', 'fee'), measure('rows', 't', 'count(*)')] });
  await open(newer, 'drifting');
  expect((await view()).drift.map(({ message }) => message)).toEqual([
    'The table u0 is gone.',
    'The table u1 is new.',
    'The column t.fee is gone.',
    'The column t.charge is new.',
    'The column t.note is new.',
    'The column t.id was INT, and is now TEXT.',
  ]);
  await call('health', 'acceptDrift');
  await open(newer, 'drifting');
  expect(await view()).toMatchObject({ drift: [], broken: [{ label: 'The measure "fees"' }] });
  await open(old, 'drifting');
  expect((await view()).broken).toEqual([]);
});

describe('import and export', () => {
  it('changes nothing when any file is bad, a benchmark included', async () => {
    const { call, view } = await tab();
    const files = {
      ...(await projectFilesAt('tests/fixtures/projects/shop')),
      'benchmarks/test.yaml': '- question: [\n',
    };
    await expect(call('projectFiles', 'import', zipFile(files), 'merge')).rejects.toThrow(
      /benchmarks\/test.yaml, line \d/,
    );
    expect(names(await view())).toEqual([]);
  });

  it('merges or replaces, carries the benchmarks, and leaves out what was unticked', async () => {
    const { call, add, view } = await tab();
    const files = await projectFilesAt('tests/fixtures/projects/shop');
    const zip = zipFile({
      ...files,
      'examples/more.yaml': '- question: q\n  sql: SELECT nothing FROM orders\n',
    });
    await add({ formulas: [measure('mine', 'orders', '1')] });
    expect(await call('projectFiles', 'reviewImport', zip)).toMatchObject({
      counts: { formulas: 2, benchmarks: 2 },
      unfit: [expect.stringMatching(/^examples\/more.yaml, line 2: /)],
    });
    await call('projectFiles', 'import', zip, 'merge');
    expect(names(await view())).toEqual(['earned_fees', 'mine', 'recent']);
    await call('projectFiles', 'import', zip, 'replace');
    expect(names(await view())).toEqual(['earned_fees', 'recent']);

    const { quotings } = await call('projectFiles', 'reviewExport');
    const saved = await call(
      'projectFiles',
      'export',
      'shop',
      quotings.map(({ part }) => part),
      true,
    );
    const exported = unzipProject('shop.zip', new Uint8Array(await saved.arrayBuffer()));
    expect(exported['benchmarks/test.yaml']).toContain('sealed away');
    expect(JSON.stringify(exported)).not.toContain('SHIPPED');
  });
});

describe('the audit log', () => {
  it('holds what ran and what was refused, in order and with no rows', async () => {
    const { call, add, ask, open, workspace } = await tab();
    await add({ examples: [example('staff', 'SELECT name FROM employees')] });
    await ask('staff');
    await call('sql', 'run', 'DELETE FROM orders');
    const text = await (await call('health', 'auditLog')).text();
    const entries = text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(entries.filter(({ kind }) => kind !== 'statement')).toMatchObject([
      { kind: 'knowledge', input: 'The example "staff" was set.' },
      { kind: 'question', input: 'staff', status: 'answered', source: 'trusted', rowCount: 4 },
      { kind: 'typed-sql', input: 'DELETE FROM orders', status: 'refused' },
    ]);
    expect(entries[0].kind).toBe('statement');
    expect(text).not.toContain('Odile');

    await open(dump('CREATE TABLE elsewhere (x INT); INSERT INTO elsewhere VALUES (1);'), 'next');
    expect(await (await call('health', 'auditLog')).text()).toContain('elsewhere');
    expect(await readLog(workspace)).toHaveLength(entries.length);
    await forgetProject(workspace);
    expect([await readLog(workspace), await storedKnowledge.get(workspace)]).toEqual([[], undefined]);
  });

  it('gives traces by the GenAI conventions, with content only when asked', async () => {
    const { call, ask } = await tab();
    await ask('how many orders are there');
    const [plain, full] = await Promise.all(
      [false, true].map(async (content) => (await call('health', 'traces', content)).text()),
    );
    const [root, ...steps] = JSON.parse(plain).resourceSpans[0].scopeSpans[0].spans;
    const chat = steps.find(({ name }) => name === 'chat scripted-model');
    expect(root).toMatchObject({
      name: 'invoke_agent AskTab',
      traceId: expect.stringMatching(/^[0-9a-f]{32}$/),
      spanId: expect.stringMatching(/^[0-9a-f]{16}$/),
    });
    expect(chat).toMatchObject({ traceId: root.traceId, parentSpanId: root.spanId });
    expect(chat.attributes).toContainEqual({ key: 'gen_ai.usage.input_tokens', value: { intValue: '10' } });
    expect(BigInt(chat.startTimeUnixNano)).toBeGreaterThanOrEqual(BigInt(root.startTimeUnixNano));
    expect([plain, full].map((text) => text.includes('how many orders'))).toEqual([false, true]);
  });
});

describe('a definition', () => {
  const postage = measure('postage', 'orders', 'shipping_fee');

  it('takes no name that one on another table has', async () => {
    const { add, view } = await tab();
    await add({ formulas: [postage] });
    await expect(add({ formulas: [measure('Postage', 'products', 'price')] })).rejects.toThrow(
      'exists already, on orders',
    );
    expect(names(await view())).toEqual(['postage']);
  });

  it('carries its new name to a stored answer', async () => {
    const { add, call, workspace, session } = await tab();
    await add({ formulas: [postage] });
    const outcome = await queried('orders; summarise sum(postage)', session.dataset);
    const answer = answerOf(outcome, { source: 'builtin' });
    const entry = {
      id: workspace,
      workspace,
      askedAt: 0,
      question: 'postage',
      edited: false,
      follows: null,
      earlier: [],
    };
    await threadEntries.put(workspace, { ...entry, answer });
    await call('knowledge', 'redefine', postage, { ...postage, name: 'carriage' });
    const { query } = (await threadEntries.get(workspace)).answer;
    expect(printQuery(query, session.dataset.catalog)).toBe('orders; summarise sum(carriage)');
  });
});

it("keeps a clarification's choice in one call", async () => {
  const { call, session } = await tab();
  await call('knowledge', 'teach', { words: 'porto', field: columnOf('orders', 'shipping_fee') });
  expect(columnAt(session.dataset.catalog, { table: 'orders', column: 'shipping_fee' }).synonyms).toEqual([
    'porto',
  ]);
});
