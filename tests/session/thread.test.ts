/** The fixture holds the records that the page of release 0.1.0 stored for Chinook, and the cells that it showed. */
import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { createStore, setMany } from 'idb-keyval';
import { beforeAll, expect, it } from 'vitest';
import { readThread, threadEntries } from '../../src/store/thread.ts';
import { CHINOOK, openFixture } from '../support/datasets.ts';
import { sessionOn } from '../support/session.ts';

const { records, shown } = JSON.parse(readFileSync('tests/fixtures/stored-0.1.0/thread.json', 'utf8'));
let chinook, entries;

beforeAll(async () => {
  chinook = await sessionOn(await openFixture(CHINOOK));
  await setMany(
    records.map((record) => [record.value.id, record]),
    createStore('asktab-thread', 'records'),
  );
  entries = await readThread(records[0].value.workspace);
});

const reopen = (entry) => chinook.call('answers', 'reopen', entry, true);
const asked = (question: string) => entries.find((entry) => entry.question === question);

it('reads every entry of a released thread whole', () => {
  for (const { value } of records) {
    const follows = value.follows && { question: value.follows.question, sure: value.follows.sure };
    expect(asked(value.question)).toEqual({ ...value, follows, earlier: [] });
  }
});

it.each(Object.entries(shown))('shows the same rows for "%s"', async (question, cells: string[]) => {
  const { answer, result } = await reopen(asked(question));
  const rounded = (cell) => (Number.isNaN(Number(cell)) ? cell : Number(cell).toFixed(2));
  expect(answer.status).toBe(asked(question).answer.status);
  expect((result?.firstRows.flat() ?? []).slice(0, cells.length || undefined).map(rounded)).toEqual(
    cells.map(rounded),
  );
});

it('raises a saved plan where it can, and runs one that it cannot with a plain reading', async () => {
  expect((await reopen(asked('what about Brazil?'))).answer.query).toEqual(
    chinook.parse('Customer; keep Country = "USA"; summarise count(Customer)'),
  );
  const { answer } = await chinook.call('sql', 'run', 'SELECT upper(Name) FROM Genre WHERE length(Name) = 3');
  const saved = asked('by year');
  const reopened = await reopen({ ...saved, answer: { ...saved.answer, plan: answer.plan } });
  expect([reopened.answer.query, reopened.result.firstRows]).toEqual([undefined, [['POP']]]);
});

it('stores an edited answer with its Query and the version before', async () => {
  const entry = asked('by year');
  const { answer } = await chinook.run('Invoice; summarise rate(count(Invoice), Total > 10)');
  await threadEntries.put(entry.id, { ...entry, edited: true, answer, earlier: [entry] });
  const stored = await threadEntries.get(entry.id);
  expect(stored.earlier[0].answer).toEqual(entry.answer);
  expect((await reopen(stored)).result.firstRows[0][0]).toBeCloseTo((100 * 64) / 412);
});
