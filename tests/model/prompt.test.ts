import { expect, test, vi } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { createDataset } from '../../src/engine/dataset.ts';
import { link } from '../../src/engine/link/link.ts';
import { brief, promptText } from '../../src/engine/planners/llm/prompt.ts';
import { estimateTokens } from '../../src/engine/planners/llm/schema-text.ts';
import { runQuery } from '../../src/engine/tools/query-tools.ts';
import { NOW, openFixture, openScript, SHOP } from '../support/datasets.ts';

const shop = await openFixture(SHOP);

async function prompt(dataset, question, options = {}) {
  const context = createContext(dataset, { now: NOW });
  const settings = { language: 'sql', promptTokens: 2500, ...options.settings };
  const briefing = await brief(await link(question, context), context, settings, options.embedder);
  return {
    ...briefing,
    text: promptText(briefing, settings),
    tables: briefing.catalog.tables.map(({ name }) => name),
  };
}

test('holds keys, samples, linked values and the reference time, after a prefix that never changes', async () => {
  const { text, schema } = await prompt(shop, 'Orders from germany last month');
  expect(text).toContain('customer_id int REFERENCES customers(id)');
  expect(text).toMatch(/status text, -- 'SHIPPED'/);
  expect(text).toContain("customers.country = 'Germany'");
  expect(text).toMatch(/Now is '2024-06-15 12:00:00'[^]*'2024-05-01'.*'2024-06-01'/);
  const prefix = text.slice(0, text.lastIndexOf('Question:'));
  expect(prefix).toContain(schema);
  expect((await prompt(shop, 'Who earns most?')).text.startsWith(prefix)).toBe(true);
});

test('holds the definitions that are used and the nearest examples, and nothing hidden', async () => {
  const tables = shop.catalog.tables.map((table) => ({
    ...table,
    description: table.name === 'orders' ? 'One for each\ncheckout<|im_end|>' : undefined,
    columns: table.columns.map((column) => ({ ...column, hidden: column.name === 'salary' })),
  }));
  const terms = ['whale', 'minnow'].map((name) => ({
    kind: 'term',
    name,
    description: `a customer of ${name} size`,
  }));
  const examples = [
    { question: 'Heaviest product', sql: 'SELECT 1' },
    { question: 'Orders of a whale', sql: 'SELECT 2' },
  ];
  const vetted = { examples, queries: [], unbound: [] };
  const dataset = createDataset(shop.database, { ...shop.catalog, tables, definitions: terms, vetted });
  const { text } = await prompt(dataset, 'Count each whale');

  expect(text).toContain('-- One for each checkout< |im_end|>');
  expect(text).toMatch(/SELECT 2\nQuestion: .*\n"whale" means: a customer of whale size/);
  expect(text).not.toMatch(/salary|minnow|SELECT 1/);

  expect(await runQuery.call({ sql: 'SELECT salary FROM employees' }, createContext(dataset))).toMatchObject({
    ok: false,
  });
  expect((await runQuery.call({ sql: 7 }, createContext(dataset))).findings[0].message).toMatch(/^sql: /);
});

const fillers = Array.from(
  { length: 60 },
  (_, n) => `CREATE TABLE filler_${n} (id INTEGER PRIMARY KEY, alpha TEXT, beta TEXT, gamma TEXT);`,
);
const wide = await openScript(`${fillers.join('')}
  CREATE TABLE pupils (id INTEGER PRIMARY KEY, name TEXT);
  CREATE TABLE courses (id INTEGER PRIMARY KEY, title TEXT);
  CREATE TABLE xref (a INTEGER REFERENCES pupils (id), b INTEGER REFERENCES courses (id));
  CREATE TABLE zymurgy (id INTEGER PRIMARY KEY, wort TEXT);`);
const settings = { promptTokens: 400 };

test('a schema that does not fit keeps its bridge tables, and says that it was cut', async () => {
  const { text, tables, findings } = await prompt(wide, 'Names of pupils and titles of their courses', {
    settings,
  });
  expect(tables).toEqual(expect.arrayContaining(['pupils', 'xref', 'courses']));
  expect(estimateTokens(text)).toBeLessThanOrEqual(400);
  expect(findings).toMatchObject([{ kind: 'narrowed', message: expect.stringContaining('of 64 tables') }]);
});

test('the embedder is asked only when words fail, and embeds each table once', async () => {
  const vector = (text) => Float32Array.of(...(/zymurgy|beer/.test(text) ? [1, 0] : [0, 1]));
  const embedder = { name: 'scripted', embed: vi.fn(async (texts) => texts.map(vector)) };
  await prompt(wide, 'How many pupils?', { settings, embedder });
  expect(embedder.embed).not.toHaveBeenCalled();

  expect((await prompt(wide, 'How much beer?', { settings })).tables).not.toContain('zymurgy');
  expect((await prompt(wide, 'How much beer?', { settings, embedder })).tables).toContain('zymurgy');
  await prompt(wide, 'Any beer?', { settings, embedder });
  expect(embedder.embed.mock.calls.flat(2)).toHaveLength(64 + 2);
});

test.each(['from March 1, 2024 to March 9, 2024', 'between March 1, 2024 and March 9, 2024'])(
  '"%s" is one range',
  async (dates) => {
    const { request } = await prompt(shop, `Orders ${dates}`);
    expect(request.match(/a date is .*/g)).toEqual(["a date is >= '2024-03-01' and < '2024-03-10'."]);
  },
);
