import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { knowledgeAt } from '../../src/cli/project.ts';
import { SHOP, temporaryFolder } from '../support/datasets.ts';

const folder = temporaryFolder();
const definitions = join(folder, 'definitions.zip');
const client = new Client({ name: 'test', version: '1' });

beforeAll(async () => {
  const project = join(folder, 'project');
  mkdirSync(project);
  writeFileSync(
    join(project, 'asktab.yaml'),
    'format: 1\nhidden:\n  - { table: customers, column: card_number }\n  - { table: gone }\n',
  );
  const args = [
    '--import',
    'tsx',
    'src/cli/main.ts',
    'mcp',
    '--db',
    SHOP,
    '--project',
    project,
    '--definitions',
    definitions,
  ];
  await client.connect(new StdioClientTransport({ command: process.execPath, args }), { timeout: 120_000 });
});
afterAll(() => client.close());

async function call(name, input = {}) {
  const {
    content,
    structuredContent: reply,
    isError,
  } = await client.callTool({ name, arguments: input }, { timeout: 120_000 });
  expect(JSON.parse(content[0].text)).toEqual(reply);
  expect(reply).toMatchObject({
    ok: !isError,
    findings: expect.any(Array),
    next: expect.stringMatching(/\.$/),
  });
  return reply;
}

it('lists every tool with its input, and says which one writes', async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name).join(' ')).toBe(
    'get_schema ask list_tables describe_table search_values check_sql run_query profile_column store_definition check_health',
  );
  expect(tools.filter(({ annotations }) => !annotations.readOnlyHint)).toMatchObject([
    { name: 'store_definition', inputSchema: { required: ['kind', 'name'] } },
  ]);
});

it('answers a question, its plan and a StructuredFilter with the rows of the SQL', async () => {
  const { rows } = (await call('run_query', { sql: 'SELECT COUNT(*) FROM orders' })).result;
  const asked = (await call('ask', { question: 'how many orders are there?' })).result;
  const filter = {
    concept_map: {
      entities: ['orders'],
      metrics: [{ field_id: 'field:orders:id', aggregation_type: 'COUNT' }],
    },
  };
  expect(rows[0][0]).toBeGreaterThan(0);
  expect(asked.rows).toEqual(rows);
  for (const input of [{ plan: asked.plan }, { filter }]) {
    expect((await call('ask', input)).result).toMatchObject({ status: 'answered', rows });
  }
});

it('follows an answer up, and runs the Query that it gave', async () => {
  const { query, status } = (await call('ask', { query: 'customers; summarise count(customers)' })).result;
  const narrower = (await call('ask', { question: 'only Germany', after: { query, status } })).result;
  expect(narrower.rows).toEqual([[2]]);
  expect((await call('ask', { query: narrower.query })).result).toMatchObject({
    status: 'answered',
    rows: [[2]],
  });
  expect((await call('ask', { query: 'customers; show card_number' })).ok).toBe(false);
});

it('splits the change of an earlier answer, into lines that add up to it', async () => {
  const sides = ['2024-04', '2024-05'].map((month) => `count(orders) where ordered_at in @${month}`);
  const after = (await call('ask', { query: `orders; summarise ${sides.join(', ')}` })).result;
  const { result, next } = await call('ask', { question: 'why did it change?', after });
  const [before, later] = after.rows[0];
  expect(result.rows).toEqual([[before, later, later - before]]);
  expect(result.splits.length).toBeGreaterThan(0);
  for (const { lines } of result.splits)
    expect(lines.reduce((sum, { change }) => sum + change, 0)).toBe(later - before);
  expect(next).toMatch(/claim no cause/);
});

it('cuts a long value short', async () => {
  const { result } = await call('run_query', { sql: `SELECT '${'a'.repeat(600)}' AS long` });
  expect(result.rows).toEqual([[`${'a'.repeat(500)}… (600 characters)`]]);
});

it('tells what the data holds, and what does not fit it', async () => {
  expect((await call('get_schema')).result.joins).toContainEqual(
    expect.objectContaining({ from: 'payments.order_id', to: 'orders.id' }),
  );
  expect((await call('search_values', { text: 'shipped' })).result[0]).toMatchObject({
    column: 'status',
    values: ['SHIPPED'],
  });
  expect((await call('profile_column', { table: 'orders', column: 'status' })).findings).toMatchObject([
    { kind: 'null-trap' },
  ]);
  const health = await call('check_health');
  expect(health.result).toMatchObject({ healthy: false, hasRows: true, builtInPlanner: true });
  expect(health.findings[0].message).toMatch(/The note on gone is not used/);
});

it('stores a definition that binds, in a file of its own, and replaces none unasked', async () => {
  const postage = { kind: 'measure', name: 'postage', table: 'orders', sql: 'shipping_fee * 2' };
  expect((await call('store_definition', { ...postage, sql: 'shiping_fee' })).findings[0].message).toMatch(
    /shipping_fee/,
  );
  expect((await call('store_definition', postage)).ok).toBe(true);
  expect((await call('store_definition', { kind: 'term', name: 'Postage', description: 'Stamps.' })).ok).toBe(
    false,
  );
  expect((await call('get_schema')).result.definitions[0]).toMatchObject({
    name: 'postage',
    sql: expect.stringContaining('* 2'),
  });
  expect(await knowledgeAt(definitions)).toMatchObject({ formulas: [postage], notes: [] });
});

it('reaches no hidden column, runs no write, and explains a bad input', async () => {
  const plan = {
    kind: 'select',
    outputs: [{ kind: 'value', expr: { kind: 'column', name: 'card_number' } }],
    from: { kind: 'table', table: 'customers' },
  };
  for (const [name, input, message] of [
    ['run_query', { sql: 'SELECT card_number FROM customers' }, /card_number/],
    ['ask', { plan }, /card_number/],
    ['profile_column', { table: 'customers', column: 'card_number' }, /has no column/],
    [
      'store_definition',
      { kind: 'filter', name: 'visa', table: 'customers', sql: "card_number LIKE '4%'" },
      /has no column/,
    ],
    ['run_query', { sql: 'DELETE FROM orders' }, /read-only/],
    ['run_query', { sql: 'SELECT 1; DELETE FROM orders' }, /one statement/],
    // SQLite would run these, but they have no plan.
    ['run_query', { sql: 'SELECT sql FROM sqlite_master' }, /no table/],
    ['run_query', { sql: 'SELECT sqlite_version()' }, /no function/],
    ['run_query', { sql: 7 }, /^sql: /],
    ['ask', {}, /exactly one/],
  ]) {
    expect(await call(name, input)).toMatchObject({
      ok: false,
      findings: [{ message: expect.stringMatching(message) }],
    });
  }
  expect((await call('run_query', { sql: 'SELECT * FROM customers' })).result.columns).not.toContain(
    'card_number',
  );
  expect(JSON.stringify(await call('get_schema'))).not.toContain('card_number');
});
