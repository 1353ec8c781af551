/** A doubt about a file makes each answer that reads it uncertain, and any of its choices settles it. */
import { expect, test } from 'vitest';
import { withSetting } from '../../src/databases/settings.ts';
import { openDataset } from '../../src/engine/open.ts';
import { createContext } from '../../src/engine/context.ts';
import { runTypedSql } from '../../src/engine/typed-sql.ts';
import { fixture, open, readHere } from './read.ts';

const lines = (text) => text.replaceAll(' / ', '\n');
const faults = (name) => [name, fixture(`cases/faults/${name}`)];

test.each([
  ['dates.csv', lines('d,n / 01/02/2024,1 / 03/04/2024,2')],
  ['marks.csv', lines('d\tv / a\t1.250 / b\t980')],
  ['total.csv', lines('a,v / A,120 / B,250 / Celkem,370')],
  ['codes.csv', lines('a,b,v / a,4000.1,1 / b,4000.10,2')],
  ['stray.csv', lines('d,v / 2024-01-05,1 / 2024-01-06,1 / pending,2 / 2024-01-07,1')],
  ['groups.csv', lines('a,b,v / East,Pen,10 / ,Ink,21 / West,Cup,35 / ,Mug,47')],
  ['sides.csv', lines('a,v / a,10.00 CR / b,4.50 DR')],
  ['clock.csv', lines('a,v / a,3:45 / b,12:10')],
  ['below.csv', lines('a,v / a,12 / b,<5 / c,30 / d,18')],
  ['weights.csv', lines('a,v / a,12 kg / b,7.5 kg')],
  ['born.csv', lines('a,v / a,15/03/58 / b,22/07/99 / c,30/01/04 / d,14/02/41')],
  ['cut.csv', lines('a,b,v / a,x,10 / b,y,21 / c,z')],
  ['cards.csv', lines('a,card_no / a,1.23457E+15 / b,9.87654E+15')],
  ['keys.json', '{"a":{"x":1,"y":2},"b":{"x":3,"y":4}}'],
  ...['ragged_big.csv', 'swapped.xlsx', 'x_hidden.xlsx', 'x_stack_same.xlsx', 'x_uncalc.xlsx'].map(faults),
])('each choice settles the doubt in %s', async (name, content) => {
  const doubt = (await readHere(name, content)).findings.find(({ doubts }) => doubts);
  expect(doubt.choices).not.toEqual([]);
  for (const { read, sheet } of doubt.choices)
    expect((await readHere(name, content, withSetting({}, read, sheet))).doubts).toEqual([]);
});

test('hidden rows are counted or left out, as chosen', async () => {
  const counts = [];
  for (const hiddenRows of ['keep', 'leave-out'])
    counts.push((await readHere(...faults('x_hidden.xlsx'), { hiddenRows })).rows.length);
  expect(counts[1]).toBeLessThan(counts[0]);
});

test('a doubt about a column reaches only the SQL that may read it', async () => {
  const database = await open({ 't.csv': lines('d,n / 01/02/2024,1 / 03/04/2024,2'), 'other.csv': 'k\n1\n' });
  try {
    const dataset = await openDataset(database);
    const run = (sql) => runTypedSql(sql, createContext(dataset));
    const queries = ['SELECT min(d) FROM t', 'SUMMARIZE t', 'SELECT sum(n) FROM t', 'SUMMARIZE other'];
    const answers = [];
    for (const sql of queries) answers.push(await run(sql));
    expect(answers.map(({ status }) => status)).toEqual(['uncertain', 'uncertain', 'answered', 'answered']);
    expect(answers[0].findings[0].choices.map(({ label }) => label)).toEqual(['Day first', 'Month first']);
  } finally {
    await database.close();
  }
});

test('JSON past the limit on nesting is refused with that limit', async () => {
  const nested = (depth) => `[${'{"a":'.repeat(depth - 1)}1${'}'.repeat(depth - 1)}]`;
  expect((await readHere('t.json', nested(100))).rows).toHaveLength(1);
  for (const text of [nested(101), '['.repeat(1_000_000)])
    await expect(readHere('t.json', text)).rejects.toThrow(/more than 100 levels deep/);
});
