import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { command } from '../../src/cli/commands/eval.ts';
import { zipProject } from '../../src/project/archive.ts';
import { SHOP, temporaryFolder } from '../support/datasets.ts';

afterEach(() => vi.restoreAllMocks());

const folder = temporaryFolder();
const orders = {
  db_id: 'shop',
  question: 'How many orders are there?',
  query: 'SELECT COUNT(*) FROM orders',
};

function write(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function evaluate(...args) {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  await command.run([...args, '--json']);
  return JSON.parse(log.mock.lastCall[0]);
}

it("scores a project's dev split unless asked for test, and writes its files", async () => {
  const entry = (table) =>
    `- question: How many ${table} are there?\n  gold_sql: SELECT COUNT(*) FROM ${table}\n`;
  const files = {
    'benchmarks/dev.yaml': entry('orders') + entry('payments'),
    'benchmarks/test.yaml': entry('employees'),
  };
  const args = ['--db', SHOP, '--project', write('project.zip', zipProject(files))];
  const [report, sql] = [join(folder, 'report.md'), join(folder, 'out', 'answers.sql')];

  expect(await evaluate(...args, '--report', report, '--sql-out', sql)).toMatchObject({
    split: 'dev',
    right: { count: 2, of: 2 },
    stamp: { model: null, seed: 1 },
  });
  expect(readFileSync(report, 'utf8')).toContain('100.0% (34.2 to 100.0), 2 of 2');
  expect(readFileSync(sql, 'utf8')).toMatch(/^SELECT.*orders.*\nSELECT.*payments.*\n$/);
  expect((await evaluate(...args, '--split', 'test')).right.of).toBe(1);
});

it('scores the lines that predict wrote', async () => {
  const questions = write('set.json', JSON.stringify([orders, orders, { ...orders, query: null }]));
  const lines = [
    { status: 'answered', sql: 'SELECT COUNT(id), 1 FROM orders' },
    { status: 'uncertain', sql: 'SELECT 10' },
    { status: 'refused', sql: null },
  ].map((line) => `${JSON.stringify(line)}\n`);
  const args = ['--questions', questions, '--databases', dirname(SHOP), '--predictions'];

  const whole = write('whole.jsonl', lines.join(''));
  expect((await evaluate(...args, whole)).right.count).toBe(3);
  expect((await evaluate(...args, whole, '--scoring', 'strict')).right.count).toBe(2);
  await expect(evaluate(...args, write('short.jsonl', lines[0]))).rejects.toThrow('1 lines, for 3 questions');
  await expect(evaluate(...args, whole, '--out', whole)).rejects.toThrow('written over');
});

it.each([
  [['--questions', 'set.json'], /either --db/],
  [['--db', SHOP], /no questions/],
  [['--db', SHOP, '--questions', 'absent.json'], /absent\.json cannot be read/],
])('refuses %j', (args, message) => expect(evaluate(...args)).rejects.toThrow(message));
