import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { command } from '../../src/cli/commands/recompile.ts';

test('recompile writes a line for each entry, and a bad one spoils only its own', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'asktab-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [questions, out] = [join(folder, 'questions.json'), join(folder, 'out.jsonl')];
  const queries = [
    'select name from artist where name like "a%"',
    null,
    'select nmae from artist',
    `select "Today", date('now', 'localtime')`,
  ];
  const entries = queries.map((query) => ({ db_id: 'chinook', query }));
  writeFileSync(questions, JSON.stringify([...entries, { db_id: 'absent', query: 'select 1' }, 7]));

  await command.run([
    '--questions',
    questions,
    '--databases',
    'public/samples',
    '--out',
    out,
    '--dialect',
    'postgres',
  ]);

  const lines = readFileSync(out, 'utf8').trimEnd().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    {
      status: 'answered',
      plan: { kind: 'select' },
      sql: `SELECT "Name"\nFROM "Artist"\nWHERE "Name" ILIKE 'a%'`,
    },
    { status: 'refused', sql: null },
    { status: 'refused', reason: expect.stringContaining('the nearest is "Name"') },
    { status: 'answered', sql: expect.stringMatching(/'Today'.*TIMESTAMP '\d{4}/s) },
    { status: 'error', reason: expect.stringContaining('no database "absent"') },
    { status: 'error' },
  ]);
});
