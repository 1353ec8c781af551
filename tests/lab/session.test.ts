import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { openPaths } from '../../src/databases/node.ts';
import { noKnowledge } from '../../src/engine/knowledge/knowledge.ts';
import { readYamlQuestions, writeYamlQuestions } from '../../src/lab/benchmark/yaml.ts';
import { whyMemorising } from '../../src/lab/coach/memorising.ts';
import { judgeAgreement, reviewQueue } from '../../src/lab/judge/queue.ts';
import { compareRuns } from '../../src/lab/run/compare.ts';
import { caveats } from '../../src/lab/run/export.ts';
import { validationOf } from '../../src/lab/run/validation.ts';
import { summarise } from '../../src/lab/score/summary.ts';
import { loadNetwork } from '../../src/models/network-node.ts';
import { parseRelease, releaseSchema } from '../../src/runtime/release.ts';
import { auditLogOf } from '../../src/session/audit.ts';
import { createDispatch } from '../../src/session/dispatch.ts';
import { projectOf } from '../../src/session/project.ts';
import { Session } from '../../src/session/session.ts';
import { scripted, WEAK } from '../model/scripted.ts';
import { SHOP } from '../support/datasets.ts';

const session = new Session(loadNetwork);
const call = createDispatch(session);
const quietly = [new AbortController().signal, () => {}];
const alone = { budget: {}, withModel: false };
const overview = () => call('benchmark', 'overview');
const fixture = (name) => new File([readFileSync(`tests/fixtures/benchmarks/${name}`)], name);
const addDev = (question, sql) => call('benchmark', 'add', [{ question, sql, split: 'dev' }]);
const importFiles = (...files) => call('benchmark', 'import', files, ['shop.sqlite'], ...quietly);

async function run(split, budget = {}) {
  const id = await call('runs', 'create', split);
  await call('runs', 'proceed', id, budget, ...quietly);
  return { id, ...(await overview()).runs.find(({ run }) => run.id === id.id) };
}

function useModel(...replies) {
  const model = scripted(WEAK, ...replies);
  session.setPlanners({ model, effort: 'fast' });
  return model;
}

let database;
beforeAll(async () => session.open((database = await openPaths([SHOP]))));
beforeEach(() => call('knowledge', 'enter', crypto.randomUUID(), ['shop.sqlite']));
afterEach(() => {
  vi.restoreAllMocks();
  session.setPlanners({ model: undefined });
});
afterAll(async () => {
  projectOf(session).close();
  await auditLogOf(session).flush();
  await session.setDataset(null);
});

it('imports only questions whose gold runs on data that it has', async () => {
  const entries = [
    { db_id: 'shop', question: 'Good', query: 'SELECT id FROM orders' },
    { db_id: 'shop', question: 'Misnamed', query: 'SELECT nothing FROM orders' },
    { db_id: 'elsewhere', question: 'Homeless', query: 'SELECT 1' },
  ];
  const { dev, leftOut } = await importFiles(new File([`\uFEFF${JSON.stringify(entries)}`], 'set.json'));
  expect(dev).toBe(1);
  expect(leftOut).toEqual([
    { question: 'Misnamed', reason: expect.stringContaining('nothing') },
    { question: 'Homeless', reason: expect.stringContaining('elsewhere.sqlite') },
  ]);
  await expect(addDev('Wipe', 'DROP TABLE orders')).rejects.toThrow('The gold SQL does not run');
});

it('asks a conversation in order, keeps its turns on one side, and tells equal follow-ups apart', async () => {
  const turns = ['orders', 'customers'].flatMap((table) => {
    const [question, query] = [`How many ${table} are there?`, `SELECT COUNT(*) FROM ${table}`];
    return [
      { question, query, split: 'dev' },
      {
        question: 'as a table',
        before: [question],
        query: `${query} WHERE 1 AND ${table}.id`,
        split: 'test',
      },
    ];
  });
  expect(await importFiles(new File([JSON.stringify(turns)], 'talks.json'))).toMatchObject({ dev: 4 });
  expect((await run('dev')).results).toMatchObject(Array(4).fill({ right: true }));

  const { dev } = await overview();
  expect(readYamlQuestions('talks.yaml', writeYamlQuestions(dev))).toEqual(dev);
  const followUp = dev.find(({ before }) => before);
  await call('benchmark', 'add', [{ ...followUp, before: ['List the orders'], split: 'dev' }], followUp.id);
  expect((await overview()).runs[0].edited).toEqual(['the set of questions']);
});

describe('a run', () => {
  beforeEach(async () => {
    await addDev('How many orders are there?', 'SELECT COUNT(*) FROM orders');
    await addDev('How many customers are there?', 'SELECT COUNT(*) FROM addresses');
  });

  it('stops at its budget, and resumes only under the same conditions', async () => {
    const model = useModel('SELECT COUNT(*) FROM orders');
    const { id, results } = await run('dev', { tokens: 1 });
    expect(results).toMatchObject([{ tokens: 15 * model.requests.length }]);

    session.setPlanners({ model: undefined });
    await expect(call('runs', 'proceed', id, {}, ...quietly)).rejects.toThrow(
      'the model or its settings changed',
    );
    session.setPlanners({ model });
    expect(await call('runs', 'proceed', id, {}, ...quietly)).toBe('done');
    expect((await overview()).runs[0].results).toEqual([results[0], expect.anything()]);
  });

  it('keeps no result for the question at which it is paused', async () => {
    const pause = new AbortController();
    const model = useModel('');
    model.complete = () => (pause.abort(), new Promise(() => {}));
    const id = await call('runs', 'create', 'dev');
    await expect(call('runs', 'proceed', id, {}, pause.signal, () => {})).rejects.toThrow();
    expect((await overview()).runs[0].results).toEqual([]);
  });

  it('stops at its time budget though the model hangs, and keeps what it has', async () => {
    const timeUp = new AbortController();
    const timeout = vi.spyOn(AbortSignal, 'timeout').mockReturnValue(timeUp.signal);
    const model = useModel('SELECT COUNT(*) FROM orders');
    const id = await call('runs', 'create', 'dev');
    const hangAfterOne = (label) => {
      if (label.startsWith('1 of')) model.complete = () => (timeUp.abort(), new Promise(() => {}));
    };
    expect(await call('runs', 'proceed', id, { minutes: 30 }, quietly[0], hangAfterOne)).toBe('budget');
    expect(timeout).toHaveBeenCalledWith(30 * 60_000);
    expect((await overview()).runs[0].results).toMatchObject([{ calls: { failed: 0 } }]);
  });

  it('leaves the judge, the coach and synth at the time budget too', async () => {
    const { id } = await run('dev');
    const model = useModel('');
    let timeUp;
    vi.spyOn(AbortSignal, 'timeout').mockImplementation(() => (timeUp = new AbortController()).signal);
    model.complete = () => (timeUp.abort(), new Promise(() => {}));
    const job = { budget: { minutes: 30 }, withModel: true };
    expect(await call('runs', 'judge', id, job.budget, ...quietly)).toBe('budget');
    expect(await call('coach', 'advise', job, ...quietly)).toMatchObject({ ended: 'budget' });
    expect(await call('coach', 'optimize', job, ...quietly)).toMatchObject({ ended: 'budget' });
    expect(await call('coach', 'draft', 5, job, ...quietly)).toMatchObject([{ paraphrased: false }]);
  });

  it('counts the calls that failed, and its release credits only what answered', async () => {
    useModel(new Error('gone'));
    expect(caveats(await run('dev'))).toEqual([
      '2 of 2 calls to some-model failed, so it had no part in this score.',
    ]);
    expect(await call('publish', 'make', 'Shop')).toMatchObject({
      model: null,
      scorecard: { dev: { answeredBy: 'Built-in planner', modelCalls: { made: 2, failed: 2 } } },
    });

    useModel(new Error('busy'), 'SELECT COUNT(*) FROM orders');
    expect(caveats(await run('dev'))).toEqual([
      expect.stringMatching(/^1 of \d calls .* on 1 of the questions/),
    ]);
    expect(await call('publish', 'make', 'Shop')).toMatchObject({
      model: { name: WEAK },
      scorecard: { dev: { answeredBy: expect.stringContaining(WEAK), modelCalls: { failed: 1 } } },
    });
  });

  it("is exported, and moved by neither the judge nor a person's override", async () => {
    const { id, results } = await run('dev');
    expect(await call('runs', 'export', id, 'sql')).toMatch(/^SELECT.*orders.*\nSELECT.*customers.*\n$/);
    expect(await call('runs', 'export', id, 'md')).toContain('| How many customers are there? |');
    const lines = (await call('runs', 'export', id, 'jsonl')).trim().split('\n');
    expect(lines.map((line) => JSON.parse(line).trace.length > 0)).toEqual([true, true]);

    useModel('gold is wrong: It counts addresses.');
    await call('runs', 'judge', id, {}, ...quietly);
    const [at] = reviewQueue(results);
    const judged = (await overview()).runs[0].results;
    expect(judged[at].judgement).toMatchObject({ verdict: 'gold is wrong', why: 'It counts addresses.' });
    expect(summarise(judged)).toEqual(summarise(results));

    await call('runs', 'override', id, at, 'right');
    const ruled = (await overview()).runs[0].results;
    expect(summarise(ruled)).toMatchObject({ right: { count: 1 }, overridden: { count: 2 } });
    expect(judgeAgreement(ruled)).toMatchObject({ count: 1, of: 1 });
  });
});

it('coaching on dev lifts the test score, and the release carries it', async () => {
  await importFiles(fixture('dev.yaml'), fixture('test.yaml'));
  const before = await run('test');
  const { kept } = await call('coach', 'optimize', alone, ...quietly);
  const gizmo = { kind: 'synonym', phrase: 'gizmo', table: 'products' };
  expect(kept.map(({ lesson }) => lesson)).toContainEqual(gizmo);

  const taught = await overview();
  expect(validationOf(taught.runs, taught.stamp)).toBeUndefined();
  expect((await call('publish', 'make', 'Shop')).scorecard.test).toBeNull();

  const after = await run('test');
  const { fixed, broken, verdict, changed } = compareRuns(before, after);
  expect(fixed.map(({ question }) => question.id)).toContain('t2');
  expect({ broken, verdict, changed }).toEqual({ broken: [], verdict: 'noise', changed: ['the knowledge'] });

  await call('runs', 'remove', before.id);
  const release = parseRelease(JSON.stringify(await call('publish', 'make', 'Shop')));
  expect(release.scorecard).toMatchObject({
    test: { right: summarise(after.results).right },
    timesTestScored: 2,
  });
  expect(await call('release', 'warnings', release)).toEqual([]);
  useModel('');
  const other = { ...release, schemaFingerprint: '0'.repeat(64), knowledge: noKnowledge };
  expect((await call('release', 'warnings', other)).join()).toMatch(
    /another schema.*some-model answers.*edited/,
  );

  for (const lesson of taught.lessons) await call('coach', 'undo', lesson);
  expect(projectOf(session).view.knowledge).toEqual(noKnowledge);
});

it('the coach proposes a measure that only the gold knows', async () => {
  await addDev('What is the total levy of payments?', 'SELECT SUM(amount * 0.2) FROM payments');
  const { advice } = await call('coach', 'advise', alone, ...quietly);
  expect(advice).toContainEqual(
    expect.objectContaining({
      lesson: {
        kind: 'formula',
        formula: expect.objectContaining({ kind: 'measure', name: 'levy', table: 'payments' }),
      },
      effect: { touched: 1, fixed: 1, broken: 0 },
    }),
  );
  expect(projectOf(session).view.knowledge).toEqual(noKnowledge);
});

it.each([
  [{ kind: 'synonym', phrase: 'best buyers', table: 'customers' }, /whole question/],
  [{ kind: 'synonym', phrase: 'top 5', table: 'customers' }, /number/],
  [{ kind: 'term', term: { name: 'whale', description: 'SELECT name FROM customers' } }, /whole query/],
  [
    { kind: 'formula', formula: { kind: 'filter', name: 'whale', table: 'customers', sql: 'id IN (1, 5)' } },
    /by their key/,
  ],
])('the coach refuses to memorise %j', (lesson, why) => {
  expect(whyMemorising(lesson, ['Best buyers?'], session.dataset.catalog)).toMatch(why);
});

it('synth drafts varied questions with rows, and keeps its wording when the model loses a value', async () => {
  useModel('Tell me something about this shop');
  const drafts = await call('coach', 'draft', 8, { budget: {}, withModel: true }, ...quietly);
  expect(new Set(drafts.map(({ shape }) => shape)).size).toBeGreaterThanOrEqual(6);
  for (const { sql, rowCount } of drafts) {
    expect(rowCount).toBeGreaterThan(0);
    expect((await database.query({ sql, params: [] })).rows).toHaveLength(rowCount);
  }
  const withValues = drafts.filter(({ sql }) => /= '|LIMIT (?!1$)|HAVING/.test(sql));
  expect(new Set(withValues.map(({ paraphrased }) => paraphrased))).toEqual(new Set([false]));
  expect(drafts.some(({ paraphrased }) => paraphrased)).toBe(true);
});

it('a marker planted in the test split reaches nothing that learns', async () => {
  const marker = 'zqxplanted';
  const sealed = {
    question: `How many orders ${marker}?`,
    sql: `SELECT '${marker}'`,
    note: `${marker} means x`,
  };
  await call('benchmark', 'add', [{ ...sealed, split: 'test' }]);
  await addDev('How many chits are there?', 'SELECT COUNT(*) FROM payments');
  await addDev('How many customers are there?', 'SELECT COUNT(*) FROM addresses');

  const model = useModel('wrong: It differs.');
  const queries = vi.spyOn(database, 'query');
  const transactions = vi.spyOn(IDBDatabase.prototype, 'transaction');
  const seen = (...outputs) => JSON.stringify([model.requests, queries.mock.calls, outputs]);
  const readsSealed = () => transactions.mock.contexts.some(({ name }) => name.includes('lab-test'));

  // First, that these spies would see it.
  const test = await run('test');
  await call('runs', 'judge', test.id, {}, ...quietly);
  await call('runs', 'override', test.id, 0, 'right');
  expect([JSON.stringify(model.requests), JSON.stringify(queries.mock.calls)]).toEqual(
    Array(2).fill(expect.stringContaining(marker)),
  );
  expect(readsSealed()).toBe(true);

  model.requests.length = 0;
  queries.mockClear();
  transactions.mockClear();
  const job = { budget: {}, withModel: true };
  const dev = await call('runs', 'create', 'dev');
  const outputs = [
    await call('runs', 'proceed', dev, {}, ...quietly),
    await call('runs', 'judge', dev, {}, ...quietly),
    await call('coach', 'draft', 1, job, ...quietly),
    await call('coach', 'advise', job, ...quietly),
    await call('coach', 'optimize', job, ...quietly),
    await call('answers', 'ask', { text: 'How many orders?', fixes: true }),
  ];
  expect(readsSealed()).toBe(false);
  expect(JSON.stringify(model.requests)).toContain('An answer differs');
  const shared = [await call('publish', 'make', 'Shop'), await call('runs', 'export', test.id, 'md')];
  expect(seen(outputs, shared)).not.toContain(marker);
});

describe('a release file', () => {
  it('has a published JSON Schema, which `npx tsx scripts/release-schema.ts` writes', () => {
    const published = JSON.parse(readFileSync('public/release.schema.json', 'utf8'));
    expect(published).toEqual(z.toJSONSchema(releaseSchema, { io: 'input' }));
  });

  it.each([
    ['<html>', /cannot be read as JSON/],
    ['null', /not an AskTab release/],
    ['{"format": "asktab-release", "version": 99}', /newer AskTab/],
    ['{"format": "asktab-release", "version": 1}', /damaged at name/],
  ])('is refused when it holds %s', (text, message) => {
    expect(() => parseRelease(text)).toThrow(message);
  });
});
