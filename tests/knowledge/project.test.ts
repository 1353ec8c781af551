import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { beforeAll, describe, expect, it } from 'vitest';
import { withDataset } from '../../src/cli/options.ts';
import { projectFilesAt } from '../../src/cli/project.ts';
import { taughtDataset } from '../../src/engine/knowledge/apply.ts';
import { knowledgeFingerprint } from '../../src/engine/knowledge/fingerprint.ts';
import { knowledgeSchema } from '../../src/engine/knowledge/knowledge.ts';
import { termFor } from '../../src/engine/knowledge/terms.ts';
import { parseQuery } from '../../src/engine/query/notation/parse.ts';
import { columnOf } from '../../src/engine/query/tree.ts';
import { unzipProject, zipProject } from '../../src/project/archive.ts';
import { readJoin, writeJoin } from '../../src/project/join-text.ts';
import { readProject } from '../../src/project/read.ts';
import { writeProject } from '../../src/project/write.ts';
import { NOW, openFixture, SHOP, temporaryFolder } from '../support/datasets.ts';
import { planOf } from '../support/plans.ts';
import { example, filter, knowing, measure, vouched } from './teaching.ts';

let shop;
let sqbyl;
beforeAll(async () => {
  shop = await openFixture(SHOP);
  sqbyl = await projectFilesAt('tests/fixtures/projects/shop');
});

const write = (knowledge) =>
  writeProject(knowledge, { name: 'shop', dialect: 'sqlite', catalog: shop.catalog });
const roundTrip = (knowledge) => readProject(unzipProject('p.zip', zipProject(write(knowledge)))).knowledge;
const zipOf = (files) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([path, text]) => [path, typeof text === 'string' ? strToU8(text) : text]),
    ),
  );
const end = (table, ...columns) => ({ table, columns });

describe("a project in sqbyl's layout", () => {
  it('binds whole, though it was written for a warehouse', async () => {
    const { knowledge, skipped } = readProject(sqbyl);
    const dataset = await taughtDataset(shop, knowledgeSchema.parse(knowledge));
    expect(dataset.findings.filter(({ kind }) => kind === 'knowledge')).toEqual([]);
    expect(dataset.catalog.instructions).toBe('Fees are in euros.');
    expect(dataset.catalog.joins[0]).toMatchObject({ from: end('payments', 'order_id'), origin: 'user' });
    expect(skipped).toEqual([expect.stringMatching(/^semantics\/orders.yaml, line 18: .* only a guess/)]);

    expect((await vouched('What were the fees last month?', dataset)).rows).toEqual([[15]]);
    expect((await vouched('fees in 2023', dataset)).rows).toEqual([[20]]);
    expect((await vouched('booked fees for May 2024', dataset)).rows).toEqual([[5]]);
    expect(await vouched('booked fees for 2024', dataset)).toBeUndefined();
  });

  it('keeps benchmarks, profiles and sample values out of the knowledge', () => {
    expect(JSON.stringify(readProject(sqbyl).knowledge)).not.toMatch(/sealed|PENDING|nulls/);
  });

  it('opens as people zip it: in a folder, from Windows or a Mac, beside other files', async () => {
    const saved = Object.entries(sqbyl).map(([path, text]) => [
      `my shop/${path}`,
      `\uFEFF${text.replaceAll('\n', '\r\n')}`,
    ]);
    const clutter = {
      '__MACOSX/my shop/semantics/._orders.yaml': new Uint8Array([255]),
      'my shop/.sqbyl/instructions.md': '',
      'README.md': '',
    };
    const path = join(temporaryFolder(), 'shop.zip');
    writeFileSync(path, zipOf({ ...Object.fromEntries(saved), ...clutter }));
    expect(await projectFilesAt(path)).toEqual(sqbyl);
    await withDataset({ db: [SHOP], read: [], project: path }, async (dataset) => {
      expect((await vouched('booked fees for May 2024', dataset)).rows).toEqual([[5]]);
    });
  });
});

describe('a bad file', () => {
  it.each([
    ['semantics/a.yaml', 'table: a\ncolumns:\n  - name: x\n   type: int\n', /^semantics\/a.yaml, line 4: /],
    [
      'semantics/a.yaml',
      'table: a\nmeasures:\n  - name: ok\n    sql: x\n  - name: bad\n',
      /line 5: sql: This is missing/,
    ],
    ['semantics/a.yaml', 'table: a\n\nmesures:\n  - name: m\n    sql: x\n', /line 3: .*mesures/],
    [
      'semantics/a.yaml',
      'table: a\njoins:\n  - to: b\n    on: a.x = b.x\n    type: lots\n',
      /line 5: type: /,
    ],
    [
      'semantics/a.yaml',
      'table: a\nfilters:\n  - {name: f, sql: x}\n  - {name: F, sql: y}\n',
      /line 4: .*already defined at semantics\/a.yaml, line 3/,
    ],
    ['semantics/a.yaml', 'table: a\ndescription: *nothing\n', /^semantics\/a.yaml, line 2: /],
    [
      'examples/a.yaml',
      '- question: a\n  sql: b\n- question: [c]\n  sql: d\n',
      /^examples\/a.yaml, line 3: question/,
    ],
    ['examples/a.yaml', '- question: " "\n  sql: b\n', /^examples\/a.yaml, line 1: question/],
    ['trusted/a.sql', 'SELECT 1', /^trusted\/a.sql, line 1: .*@name/],
    ['trusted/a.sql', '-- @name: a\n-- @params: x (colour)\nSELECT :x', /line 2: "colour"/],
    ['asktab.yaml', '# newer\nformat: 2\n', /^asktab.yaml, line 2: .*format 1 only/],
  ])('%s names its line: %j', (path, text, message) => {
    expect(() => readProject({ ...sqbyl, [path]: text })).toThrow(message);
  });

  it.each([
    [strToU8('not a zip'), /not a zip file/],
    [zipOf({ 'data.csv': 'a' }), /holds no project/],
    [zipOf({ 'a/instructions.md': '', 'b/instructions.md': '' }), /more than one project \(a\/, b\/\)/],
    [zipOf({ 'instructions.md': new Uint8Array([0xe9, 0x20]) }), /instructions.md is not UTF-8/],
  ])('is refused with its cause', (zip, message) => {
    expect(() => unzipProject('p.zip', zip)).toThrow(message);
  });
});

describe('export', () => {
  const whole = async () =>
    knowing({
      instructions: 'Be brief.\n\nFees: euros.',
      notes: [
        { table: 'customers', column: 'card_number', hidden: true, description: 'Secret' },
        { table: 'orders', synonyms: ['no', '2024'], primaryKey: ['id'] },
        { table: 'order_items', column: 'quantity', role: 'level', per: 'order_id' },
        { table: 'orders', column: 'shipping_fee', per: null },
        { table: 'gone', column: 'x', description: 'It no longer binds.' },
      ],
      joins: [
        { from: end('payments', 'order_id'), to: end('orders', 'id'), verdict: 'rejected' },
        {
          from: end('employees', 'manager_id'),
          to: end('employees', 'id'),
          verdict: 'confirmed',
          cardinality: 'many-to-one',
        },
        { from: end('orders', 'id'), to: end('addresses', 'id'), verdict: 'confirmed' },
      ],
      formulas: [
        measure('fee', 'orders', 'shipping_fee / 2', { synonyms: ['postage'], dialect: 'duckdb' }),
        filter('late', 'orders', 'id > 3'),
      ],
      terms: [
        { name: 'FY', description: 'From April.' },
        termFor({ words: 'porto', field: { kind: 'named', table: 'orders', name: 'fee' } }),
        termFor({ words: 'free', field: columnOf('orders', 'shipping_fee'), value: 0 }),
      ],
      examples: [
        example('everyone', 'SELECT COUNT(*) FROM customers', {
          query: parseQuery('customers; summarise count(customers)', shop.catalog),
        }),
        example('all ids', 'SELECT id FROM orders', {
          plan: await planOf('SELECT id FROM orders', shop),
          now: NOW,
          tags: ['a'],
        }),
      ],
      trusted: [
        {
          name: 'a/b',
          description: 'Two\nlines',
          questions: ['fees of {id}'],
          parameters: [{ name: 'id', type: 'number' }],
          sql: '-- why\nSELECT :id',
          dialect: 'duckdb',
        },
        { name: 'a b', parameters: [], sql: 'SELECT 1', dialect: 'sqlite' },
      ],
    });

  it('loses nothing, and holds no value from the data', async () => {
    const knowledge = await whole();
    expect(await knowledgeFingerprint(knowledgeSchema.parse(roundTrip(knowledge)))).toBe(
      await knowledgeFingerprint(knowledge),
    );
    expect(JSON.stringify(write(knowledge))).not.toMatch(/Germany|SHIPPED|Alex/);
  });

  it('follows an example that was edited by hand, and not its old plan', async () => {
    const files = write(await whole());
    const edited = {
      ...files,
      'examples/examples.yaml': files['examples/examples.yaml'].replace('SELECT id', 'SELECT status'),
    };
    expect(readProject(edited).knowledge.examples[1]).toEqual(
      example('all ids', 'SELECT status FROM orders', { tags: ['a'] }),
    );
  });

  const text = fc
    .oneof(
      fc.string({ unit: 'grapheme', minLength: 1 }),
      fc.constantFrom('a: b', '# c', 'null', 'on', '- x', 'a.b', 'x AND y', '"', 'é\nü'),
    )
    .map((each) => each.trim())
    .filter(Boolean);

  it('keeps any names and any words', async () => {
    const property = fc.asyncProperty(text, text, text, async (table, name, words) => {
      const knowledge = knowing({
        notes: [{ table, column: name, description: words, synonyms: [words] }],
        formulas: [measure(name, table, words, { synonyms: [words] })],
        terms: [{ name, description: words }],
        examples: [example(name, words, { now: NOW })],
      });
      expect(await knowledgeFingerprint(roundTrip(knowledge))).toBe(await knowledgeFingerprint(knowledge));
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('keeps the keys of any join', () => {
    const property = fc.property(
      text,
      text,
      fc.array(fc.tuple(text, text), { minLength: 1, maxLength: 3 }),
      (own, other, pairs) => {
        const keys = { from: end(own, ...pairs.map(([a]) => a)), to: end(other, ...pairs.map(([, b]) => b)) };
        expect(readJoin(writeJoin(keys), own, other)).toEqual(keys);
      },
    );
    fc.assert(property, { seed: 1 });
    expect(readJoin('s.b.y = s.a.x', 's.a', 's.b')).toEqual({ from: end('s.a', 'x'), to: end('s.b', 'y') });
    expect(readJoin('a.x = b.y AND b.kind > 1', 'a', 'b')).toBeUndefined();
    expect(readJoin('a.x = b.y AND b.kind = 1', 'a', 'b')).toBeUndefined();
  });
});
