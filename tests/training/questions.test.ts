import initSqlJs from 'sql.js';
import { beforeAll, expect, test } from 'vitest';
import { readDomains } from '../../training/questions/domain.ts';
import { writeQuestions } from '../../training/questions/question.ts';
import { Random } from '../../training/questions/random.ts';
import { renderSchema } from '../../training/questions/schema.ts';
import { sqliteBytes } from '../../training/questions/sqlite.ts';

function generate(seed, count) {
  const random = new Random(seed);
  const schemas = readDomains().map((domain, index) => renderSchema(random, domain, index));
  return { random, schemas, questions: writeQuestions(random, schemas, count) };
}

/** Every object in a sketch, however deep. */
function nodesOf(value) {
  if (typeof value !== 'object') return [];
  return [value, ...Object.values(value).flatMap(nodesOf)];
}

const { random, schemas, questions } = generate(7, 2000);
/** By database, table and column: the stored values, in lower case. */
const stored = {};

beforeAll(async () => {
  const sqlite = await initSqlJs();
  for (const schema of schemas) {
    const database = new sqlite.Database(sqliteBytes(sqlite, random, schema));
    stored[schema.id] = {};
    for (const [table] of database.exec("SELECT name FROM sqlite_master WHERE type = 'table'")[0].values) {
      const [{ columns, values }] = database.exec(`SELECT * FROM "${table}"`);
      stored[schema.id][table] = Object.fromEntries(
        columns.map((column, index) => [column, values.map((row) => String(row[index]).toLowerCase())]),
      );
    }
    database.close();
  }
});

test('every sketch names tables and columns that its database has', () => {
  for (const { db_id, question, sketch } of questions) {
    for (const { table, column, subject } of nodesOf(sketch)) {
      if (table ?? subject) expect(stored[db_id][table ?? subject], question).toBeDefined();
      if (column && column !== 'revenue') expect(stored[db_id][table][column], question).toBeDefined();
    }
  }
});

test('a text column is compared with words that it stores', () => {
  let checked = 0;
  for (const { db_id, question, sketch } of questions) {
    for (const { op, term, operands } of nodesOf(sketch)) {
      if ((op !== '=' && op !== '<>') || operands[0].kind !== 'word') continue;
      const values = stored[db_id][term.target.table][term.target.column];
      if (!values?.every((value) => /^\D/.test(value)) || term.aggregate) continue;
      const typed = question.slice(operands[0].at).toLowerCase();
      const words = values.flatMap((value) => value.split(' '));
      expect(
        words.some((word) => typed.startsWith(word)),
        question,
      ).toBe(true);
      checked++;
    }
  }
  expect(checked).toBeGreaterThan(500);
});

test('offsets stand at the start of a word, in the order of the question, and limits at a number', () => {
  for (const { question, sketch } of questions) {
    const offsets = nodesOf(sketch).flatMap(({ at }) => (typeof at === 'number' ? at : []));
    expect(offsets, question).toEqual(offsets.toSorted((left, right) => left - right));
    for (const at of offsets) expect(` ${question}`.slice(at, at + 2), question).toMatch(/^\W[^\s'"]/);
    const limit = sketch.block?.limit;
    if (typeof limit === 'number') {
      expect(question.slice(limit), question).toMatch(
        /^(\d|two|three|four|five|seven|ten|second|third|fourth|fifth)/i,
      );
    }
  }
});

test('no notation is left in a question', () => {
  for (const { question } of questions) {
    expect(question).not.toMatch(/[{}|^\ue000-\uf8ff]|<[a-z]|\$[a-z]|undefined| _| {2}/);
  }
});

test('about one question in eight asks for something missing', () => {
  const missing = questions.filter(({ sketch }) => sketch.kind === 'missing');
  expect(missing.length / questions.length).toBeCloseTo(0.13, 1);
});

test('one seed gives the same questions', () => {
  expect(generate(3, 50).questions).toEqual(generate(3, 50).questions);
});
