import { expect, it } from 'vitest';
import { ask } from '../../src/engine/ask.ts';
import { createContext } from '../../src/engine/context.ts';
import { candidateQuestions } from '../../src/engine/suggest/candidates.ts';
import { suggestQuestions } from '../../src/engine/suggest/questions.ts';
import { loadNetwork } from '../../src/models/network-node.ts';
import { CHINOOK, openFixture, openScript } from '../support/datasets.ts';

it('words questions from names and values, and never about keys or codes', async () => {
  const { catalog } = await openScript(`
    CREATE TABLE repairs (id INTEGER PRIMARY KEY, zip_code INTEGER, x1 TEXT, fault TEXT, cost REAL, fixed DATE);
    INSERT INTO repairs VALUES (1, 10001, 'a', 'leak', 10, '2024-01-02'), (2, 10002, 'a', 'leak', 20, '2024-02-02'),
      (3, 10003, 'b', 'rust', 35, '2024-03-02'), (4, 10004, 'b', 'leak', 5, '2024-03-09');`);
  const questions = candidateQuestions(catalog).map(({ question }) => question);
  expect(questions).toEqual(
    expect.arrayContaining([
      'Total cost by month',
      'Total cost by fault',
      'How many repairs in 2024?',
      'What percentage of repairs have fault leak?',
    ]),
  );
  expect(questions.join()).not.toMatch(/zip|x1|\bid\b/);
});

it('suggests different questions, each of which is answered', async () => {
  const dataset = await openFixture(CHINOOK);
  const network = await loadNetwork();
  const questions = await suggestQuestions(createContext(dataset), { network, count: 3, withinMs: Infinity });
  expect(new Set(questions).size).toBe(3);
  for (const question of questions) {
    expect((await ask(question, createContext(dataset), { network })).status).toBe('answered');
  }
}, 120_000);
