import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { contextOptions } from '../../src/cli/options.ts';
import { CHINOOK, SHOP, temporaryFolder } from '../support/datasets.ts';

afterEach(() => vi.restoreAllMocks());

/** Runs a command in this process, and gives its standard output. */
async function run(name, ...args) {
  const log = vi
    .spyOn(console, 'log')
    .mockClear()
    .mockImplementation(() => {});
  vi.spyOn(console, 'error').mockImplementation(() => {});
  await (await import(`../../src/cli/commands/${name}.ts`)).command.run(args);
  return log.mock.calls.join('\n');
}

test('unusable input exits 1 with one line', () => {
  const args = ['scripts/cli.js', 'schema', '--db', 'absent.sqlite', '--json'];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/^[^\n]*absent\.sqlite[^\n]*\n$/);
}, 60_000);

test('sql prints one JSON value, or a table with its findings', async () => {
  const sql = `SELECT COUNT(*) AS n FROM orders WHERE status = 'SHIPPED'`;
  expect(JSON.parse(await run('sql', '--db', SHOP, '--json', sql))).toMatchObject({
    columns: ['n'],
    rows: [[4]],
  });
  expect(await run('sql', '--db', SHOP, sql)).toMatch(/n\n-\n4\n\(1 row\)\n\n! null-trap/);
  expect(JSON.parse(await run('sql', '--db', SHOP, '-- a note\nSELECT 1', '--json')).rows).toEqual([[1]]);
  expect(JSON.parse(await run('sql', '--db', SHOP, '--json', 'DROP TABLE orders'))).toMatchObject({
    status: 'refused',
    rows: null,
  });
});

test('ask splits a change, into lines that add up to it', async () => {
  const args = ['--db', CHINOOK, 'why did the number of invoices change in 2025?'];
  const { rows, splits } = JSON.parse(await run('ask', '--json', ...args));
  expect([rows, splits.length > 1]).toEqual([[[83, 80, -3]], true]);
  for (const { lines } of splits) expect(lines.reduce((sum, { change }) => sum + change, 0)).toBe(-3);
  expect(await run('ask', ...args)).toMatch(/Where the change came from.*\n.*before +after +change/);
}, 60_000);

test('schema lists tables and joins', async () => {
  const { tables, joins, findings } = JSON.parse(await run('schema', '--db', SHOP, '--json'));
  expect(tables[0]).toMatchObject({ name: 'addresses', columns: [{ name: 'id', type: 'integer' }, {}, {}] });
  expect([joins.length, findings]).toEqual([7, []]);
  expect(await run('schema', '--db', SHOP)).toMatch(/payments\.order_id → orders\.id +many-to-one, inferred/);
});

test.each([
  [['sql', 'SELECT 1'], '--db FILE is required'],
  [['sql', '--db', SHOP], 'SQL is missing'],
  [['sql', '--db', SHOP, '--jsno', 'SELECT 1'], '--jsno'],
  [['ask', '--db', SHOP, '--now', '2024-02-30', 'orders'], '--now takes'],
  [['ask', '--db', SHOP, '--effort', 'most', 'orders'], 'fast, balanced, thorough'],
  [['ask', '--db', SHOP, '--planners', 'model', 'orders'], 'needs --model-url'],
])('%j is rejected', async (args, message) => {
  await expect(run(...args)).rejects.toThrow(message);
});

test.each([
  ['2024-06-15', '2024-06-15T00:00:00'],
  ['2024-06-15 12:30', '2024-06-15T12:30:00'],
  ['2024-06-15T12:30:05.250+02:00', '2024-06-15T12:30:05'],
])('--now %s is read as written', (now, expected) => {
  expect(contextOptions({ now, 'no-fixes': false }).now).toBe(expected);
});

describe('predict', () => {
  const folder = temporaryFolder();
  const [questions, out, sqlOut] = ['questions.json', 'out.jsonl', 'out.sql'].map((name) =>
    join(folder, name),
  );
  const asked = { db_id: 'shop', question: 'How many orders are there?' };
  writeFileSync(
    questions,
    JSON.stringify([{ ...asked, query: 'GOLD' }, { ...asked, db_id: 'absent' }, 7, asked]),
  );
  const args = ['--questions', questions, '--databases', 'tests/fixtures/cases', '--out', out];
  const lines = () => readFileSync(out, 'utf8').trimEnd().split('\n');

  test('goes past bad questions, and resumes after a line that was cut short', async () => {
    await run('predict', ...args, '--limit', '1');
    const [first] = lines();
    expect(first).not.toContain('GOLD');
    writeFileSync(out, `${first}\n{"status":"ans`);

    await run('predict', ...args, '--sql-out', sqlOut);
    expect(lines()[0]).toBe(first);
    expect(lines().map((line) => JSON.parse(line).status === 'error')).toEqual([false, true, true, false]);
    expect(readFileSync(sqlOut, 'utf8').split('\n').slice(1, 3)).toEqual(['-- error', '-- error']);
    await expect(run('predict', ...args, '--no-fixes')).rejects.toThrow('other options');
  }, 60_000);

  test('never writes over a file that holds something else', async () => {
    const before = readFileSync(questions, 'utf8');
    const notes = join(folder, 'notes.txt');
    writeFileSync(notes, 'Keep this.');
    await expect(run('predict', ...args.slice(0, -1), notes)).rejects.toThrow('does not hold predictions');
    await expect(run('predict', ...args, '--sql-out', questions)).rejects.toThrow('written over');
    await expect(run('recompile', ...args.slice(0, -1), questions)).rejects.toThrow('written over');
    await expect(run('recompile', ...args.slice(0, -1), folder)).rejects.toThrow('is a folder');
    expect(readFileSync(questions, 'utf8')).toBe(before);
  }, 60_000);
});

test('ask follows up, and query runs what it gives', async () => {
  const answer = JSON.parse(
    await run('ask', '--db', SHOP, '--json', '--before', 'how many customers', 'only Germany'),
  );
  expect(answer).toMatchObject({ followsUp: true, rows: [[2]] });
  expect(JSON.parse(await run('query', '--db', SHOP, '--json', answer.query))).toMatchObject({
    status: 'answered',
    rows: [[2]],
  });
  await expect(run('query', '--db', SHOP, 'customers; show nothing')).rejects.toThrow(/nothing/);
});

test('predict asks the questions of "before" first, and gives no query for why a figure changed', async () => {
  const [questions, out] = ['in.json', 'out.jsonl'].map((name) => join(temporaryFolder(), name));
  writeFileSync(
    questions,
    JSON.stringify([
      { db_id: 'shop', before: ['how many customers'], question: 'only Germany' },
      { db_id: 'shop', question: 'what drove the fall in orders in March 2024?' },
      { db_id: 'shop', before: ['number of orders by month'], question: 'why?' },
    ]),
  );
  await run('predict', '--questions', questions, '--databases', 'tests/fixtures/cases', '--out', out);
  const [narrowed, ...whys] = readFileSync(out, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(narrowed.sql).toMatch(/COUNT[^]*'Germany'/);
  const refusal = { status: 'refused', sql: null, reason: expect.stringContaining('no single query') };
  expect(whys).toMatchObject([refusal, refusal]);
});
