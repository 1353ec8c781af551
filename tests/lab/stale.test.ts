/** A score is current only while all that it was made of stays as it was. */
import 'fake-indexeddb/auto';
import { afterAll, beforeEach, expect, it } from 'vitest';
import { changedSince } from '../../src/lab/run/stamp.ts';
import { loadNetwork } from '../../src/models/network-node.ts';
import { auditLogOf } from '../../src/session/audit.ts';
import { createDispatch } from '../../src/session/dispatch.ts';
import { projectOf } from '../../src/session/project.ts';
import { Session } from '../../src/session/session.ts';
import { open } from '../files/read.ts';

const session = new Session(loadNetwork);
const call = createDispatch(session);
const pets = (rows) => ({
  'pets.sql': `CREATE TABLE pets (name TEXT, age INTEGER); INSERT INTO pets VALUES ${rows}`,
});
const first = pets("('Rex', 3), ('Tom', 4)");
const count = { question: 'How many pets are there?', sql: 'SELECT COUNT(*) FROM pets' };
const scorecard = async () => (await call('publish', 'make', 'Pets')).scorecard;
let workspace;

async function use(files, options?) {
  await session.open(await open(files, options));
  await call('knowledge', 'enter', workspace, Object.keys(files));
}

async function score(split) {
  const id = await call('runs', 'create', split);
  await call('runs', 'proceed', id, {}, new AbortController().signal, () => {});
  return id;
}

async function causes() {
  const { runs, stamp } = await call('benchmark', 'overview');
  return changedSince(runs[0], stamp);
}

beforeEach(() => {
  workspace = crypto.randomUUID();
  return use(first);
});
afterAll(async () => {
  projectOf(session).close();
  await auditLogOf(session).flush();
  await session.setDataset(null);
});

it('a score goes out of date with its gold and its questions, and not with a note', async () => {
  await call('benchmark', 'add', [{ ...count, id: 'a', split: 'dev' }]);
  const run = await score('dev');
  const edit = (changes) => call('benchmark', 'add', [{ ...count, id: 'a', split: 'dev', ...changes }], 'a');
  await edit({ note: 'Cats too' });
  expect([await causes(), (await scorecard()).dev.right.count]).toEqual([[], 1]);

  await edit({ sql: 'SELECT 99' });
  expect([await causes(), (await scorecard()).dev]).toEqual([['a gold query'], null]);
  expect(await call('runs', 'export', run, 'md')).toContain('Out of date: a gold query changed since.');

  await edit({ question: 'Count the pets' });
  expect([await causes(), (await scorecard()).dev]).toEqual([['the set of questions'], null]);
});

it('a score goes out of date with the bytes of its data, and with how they are read', async () => {
  await call('benchmark', 'add', [{ ...count, split: 'test' }]);
  await score('test');
  await use(pets("('Rex', 3), ('Tom', 5)"));
  expect([await causes(), (await scorecard()).test]).toEqual([['the data or how it is read'], null]);
  await use(first, { settings: { 'pets.sql': { encoding: 'windows-1252' } } });
  expect(await causes()).toEqual(['the data or how it is read']);
  await use(first);
  expect([await causes(), (await scorecard()).test.right.count]).toEqual([[], 1]);
});

it('a sealed question can be corrected and removed, and a release records it', async () => {
  const wrong = { ...count, id: 'a', sql: 'SELECT 99', split: 'test' };
  await call('benchmark', 'add', [
    wrong,
    { id: 'b', question: 'Who owns the moon?', sql: null, split: 'test' },
  ]);
  await score('test');
  expect((await scorecard()).sealOpened).toBeUndefined();

  await call('benchmark', 'add', [{ ...wrong, sql: count.sql }], 'a');
  await call('benchmark', 'remove', 'b');
  expect(await call('benchmark', 'sealed')).toMatchObject([count]);
  expect((await scorecard()).test).toBeNull();
  await score('test');
  expect(await scorecard()).toMatchObject({
    test: { right: { count: 1, of: 1 } },
    sealOpened: [{ change: 'corrected' }, { change: 'removed' }],
  });
});

it('gold keeps its meaning when another file changes the dialect', async () => {
  const sql = "SELECT age / 2 FROM pets WHERE name LIKE 'rex'";
  await call('benchmark', 'add', [{ question: 'Half the age of Rex', sql, split: 'dev' }]);
  await use({ ...first, 'other.csv': 'n\n1\n' });
  expect((await call('runs', 'sides', await score('dev'), 0)).gold.rows).toEqual([[1]]);
});
