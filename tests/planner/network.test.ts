import { readFileSync } from 'node:fs';
import { InferenceSession } from 'onnxruntime-web/wasm';
import { expect, test, vi } from 'vitest';
import { ask } from '../../src/engine/ask.ts';
import { createContext } from '../../src/engine/context.ts';
import { loadNetwork } from '../../src/models/network-node.ts';
import { NOW, openScript } from '../support/datasets.ts';

const script = `
CREATE TABLE boats (id INTEGER PRIMARY KEY, name TEXT, length INTEGER);
INSERT INTO boats VALUES (1, 'Tern', 9), (2, 'Skua', 14), (3, 'Auk', 7);`;

test('questions asked at once are each answered, and the runtime does one run at a time', async () => {
  const dataset = await openScript(script);
  const network = await loadNetwork();
  const { run } = InferenceSession.prototype;
  let [running, most] = [0, 0];
  vi.spyOn(InferenceSession.prototype, 'run').mockImplementation(function (...args) {
    most = Math.max(most, ++running);
    return run.apply(this, args).finally(() => running--);
  });

  const questions = ['How many boats are there?', 'What is the total length of the boats?'];
  const answers = await Promise.all(
    questions.map((question) => ask(question, createContext(dataset, { now: NOW }), { network })),
  );
  expect(answers.map(({ rows }) => rows)).toEqual([[[3]], [[30]]]);
  expect(most).toBe(1);
});

test('a run that fails does not stop the next', async () => {
  const network = await loadNetwork();
  await expect(network.encode({})).rejects.toThrow(/missing/);
  const context = createContext(await openScript(script), { now: NOW });
  expect((await ask('How many boats are there?', context, { network })).rows).toEqual([[3]]);
});

test('the weights were trained with the vocabulary of the source', () => {
  const read = (path) => JSON.parse(readFileSync(path, 'utf8'));
  expect(read('public/planner/manifest.json').vocabulary).toEqual(
    read('src/engine/planners/network/vocabulary.json'),
  );
});
