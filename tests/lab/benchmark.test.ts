import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { readQuestionFile } from '../../src/lab/benchmark/read-file.ts';
import { place } from '../../src/lab/benchmark/split.ts';
import { twinGroups } from '../../src/lab/benchmark/twins.ts';
import { writeYamlQuestions } from '../../src/lab/benchmark/yaml.ts';
import { goldsOf } from '../../src/lab/score/grade.ts';
import { CHINOOK, openFixture } from '../support/datasets.ts';

const none = { dev: [], test: [] };
const half = { seed: 1, testShare: 0.5 };
const sample = readQuestionFile('sample.json', readFileSync('public/samples/chinook-benchmark.json', 'utf8'));

describe('reading files', () => {
  const read = (entry) => readQuestionFile('set.json', JSON.stringify([entry]))[0];

  it('takes the layouts of Spider, BIRD and EHRSQL', () => {
    const asked = { db_id: 'db', question: 'Why?' };
    expect(read({ ...asked, query: 'SELECT 1' })).toEqual({
      database: 'db',
      question: 'Why?',
      sql: 'SELECT 1',
    });
    expect(read({ ...asked, question_id: 7, SQL: 'SELECT 2', evidence: 'a hint' })).toMatchObject({
      id: '7',
      sql: 'SELECT 2',
      note: 'a hint',
    });
    for (const unanswerable of [{ query: null }, { query: 'null' }, { query: 'nan', is_impossible: true }])
      expect(read({ ...asked, ...unanswerable }).sql).toBeNull();
  });

  it('reads back the YAML that it writes, and takes the split from the name', () => {
    const questions = [
      {
        id: 'a',
        question: 'Is "x": y?',
        sql: 'SELECT 1\nFROM t',
        alternatives: ['SELECT 2'],
        note: 'n',
        tags: ['t'],
      },
      { id: 'b', question: 'Why?', sql: null },
    ];
    const text = writeYamlQuestions(questions).replaceAll('\n', '\r\n');
    expect(readQuestionFile('Test.YAML', text)).toEqual(
      questions.map((each) => ({ ...each, split: 'test' })),
    );
  });

  it.each([
    ['set.json', '{', /cannot be read as JSON/],
    ['set.json', '{}', /must hold an array/],
    ['set.json', '[{"question": "a", "query": "b"}, {"question": "c"}]', /question 2: It needs a "query"/],
    ['dev.yaml', '- question: a', /dev\.yaml.*gold_sql/],
    ['dev.yaml', '- question: a\n  gold_asset: absent', /No trusted query/],
  ])('names what is wrong with %s holding %s', (name, text, message) => {
    expect(() => readQuestionFile(name, text)).toThrow(message);
  });
});

describe('splitting', () => {
  it('is seeded, and gives each stratum its share', () => {
    const { dev, test } = place(none, sample, half);
    expect(place(none, sample, half).test).toEqual(test);
    expect(place(none, sample, { ...half, seed: 2 }).test).not.toEqual(test);
    for (const difficulty of ['simple', 'moderate', 'challenging', undefined]) {
      const [a, b] = [dev, test].map((side) => side.filter((each) => each.difficulty === difficulty).length);
      expect(Math.abs(a - b)).toBeLessThanOrEqual(2);
    }
  });

  it('keeps the share when questions come one at a time', () => {
    const { dev, test } = sample.slice(0, 10).reduce((held, question) => place(held, [question], half), none);
    expect([dev.length, test.length]).toEqual([5, 5]);
  });

  it('finds twins by their query, values and aliases aside, and by their words', () => {
    const questions = [
      {
        question: 'Who sings in France?',
        sql: `SELECT T1.name FROM singer AS T1 WHERE T1.country = "France"`,
      },
      { question: 'Name the vocalists of Peru', sql: "select name from singer where country='Peru';" },
      { question: 'How many concerts were there in 2014?', sql: 'SELECT 1 FROM a' },
      { question: 'how many concerts in 2015', sql: 'SELECT 1 FROM b' },
      { question: 'Who sings in France?', sql: 'SELECT 1 FROM a', database: 'other' },
    ];
    expect(twinGroups(questions)).toEqual([questions.slice(0, 2), questions.slice(2, 4), [questions[4]]]);
  });

  it('never seals a twin of a dev question, and skips repeats', () => {
    const ask = (question, year, split) => ({ question, sql: `SELECT x FROM t WHERE y = ${year}`, split });
    const held = place(none, [ask('Sales then', 2020, 'test')], half);
    const placed = place(held, [ask('Takings now', 2021, 'dev'), ask('sales then?', 2020)], half);
    expect(placed).toMatchObject({ dev: { length: 2 }, test: [], moved: 1, repeats: 1 });
  });
});

it("the gold of the sample's benchmark runs, and returns rows", async () => {
  const context = createContext(await openFixture(CHINOOK));
  const answerable = sample.filter(({ sql }) => sql);
  expect(answerable).not.toEqual([]);
  for (const question of answerable) {
    const [gold] = await goldsOf(question, context);
    expect(gold.rows[0][0], question.question).not.toBeNull();
  }
});
