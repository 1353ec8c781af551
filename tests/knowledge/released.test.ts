/** The fixtures are what release 0.1.0 wrote for the shop, and the rows that it then answered with. */
import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { createStore, setMany } from 'idb-keyval';
import { afterAll, expect, it } from 'vitest';
import { openPaths } from '../../src/databases/node.ts';
import { taughtDataset } from '../../src/engine/knowledge/apply.ts';
import { knowledgeFingerprint } from '../../src/engine/knowledge/fingerprint.ts';
import { currentRun } from '../../src/lab/release.ts';
import { parseRelease, releaseWarnings } from '../../src/runtime/release.ts';
import { auditLogOf } from '../../src/session/audit.ts';
import { createDispatch } from '../../src/session/dispatch.ts';
import { projectOf } from '../../src/session/project.ts';
import { Session } from '../../src/session/session.ts';
import { SHOP } from '../support/datasets.ts';
import { vouched } from './teaching.ts';

const stored = (name) => readFileSync(`tests/fixtures/stored-0.1.0/${name}`);
const json = (name) => JSON.parse(String(stored(name)));
const release = parseRelease(String(stored('release.json')));

const session = new Session(() => Promise.reject(new Error('no weights')));
const call = createDispatch(session);
await session.open(await openPaths([SHOP]));
afterAll(async () => {
  projectOf(session).close();
  await auditLogOf(session).flush();
  await session.setDataset(null);
});

async function expectAnswers(dataset) {
  for (const [question, rows] of Object.entries(json('answers.json')))
    expect(await vouched(question, dataset), question).toMatchObject({ status: 'answered', rows });
}

async function expectWorkspace() {
  const { knowledge, ...view } = await projectOf(session).settled();
  expect(view).toMatchObject({ broken: [], drift: [], failure: null });
  expect(await knowledgeFingerprint(knowledge)).toBe(release.knowledgeFingerprint);
  await expectAnswers(session.dataset);
}

it('opens its knowledge, benchmark and runs', async () => {
  for (const [name, records] of Object.entries(json('records.json')))
    await setMany(Object.entries(records), createStore(name, 'records'));
  await call('knowledge', 'enter', 'shop', ['shop.sqlite']);
  await expectWorkspace();
  const { dev, runs, stamp } = await call('benchmark', 'overview');
  expect(dev.map(({ question }) => question)).toContain('How many chits are there?');
  expect(runs.map(({ run, results }) => [run.split, results.length]).sort()).toEqual([
    ['dev', 2],
    ['test', 1],
  ]);
  // They do not say which rows they were scored on, so no release may carry them.
  expect(currentRun(runs, { ...runs[0].run.stamp, data: stamp.data })).toBeUndefined();
});

it('imports its project, with the benchmark', async () => {
  const zip = new File([stored('project.zip')], 'project.zip');
  await call('knowledge', 'enter', 'imported', ['shop.sqlite']);
  expect(await call('projectFiles', 'reviewImport', zip)).toMatchObject({
    counts: { benchmarks: 3 },
    unfit: [],
    skipped: [],
  });
  await call('projectFiles', 'import', zip, 'replace');
  await expectWorkspace();
});

it('answers from its release, and gives a saved plan a Query where one can say it', async () => {
  const { base } = projectOf(session);
  const warnings = await releaseWarnings(release, base.catalog, null);
  expect(warnings.filter(({ kind }) => kind !== 'other-version')).toEqual([]);
  const dataset = await taughtDataset(base, release.knowledge);
  await expectAnswers(dataset);
  expect((await vouched('how many customers are in Brazil', dataset)).query).toBeDefined();
  expect((await vouched('fees of the order before', dataset)).query).toBeUndefined();
});
