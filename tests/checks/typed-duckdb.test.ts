/** Typed SQL on flat files, where DuckDB runs it. */
import { expect, test } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { runTypedSql } from '../../src/engine/typed-sql.ts';
import { fixture } from '../files/read.ts';
import { NOW, openContents } from '../support/datasets.ts';

const data = await openContents({
  'plain.csv': 'label,amount\nplain,5\nother,7\n',
  'events.csv': 'city,amount,day\nRome,5,2024-01-02\nOslo,7,2024-06-15\n',
  'wiki.sqlite': fixture('cases/files/wiki.sqlite'),
});

const typed = (sql, options = {}) => runTypedSql(sql, createContext(data, { now: NOW, ...options }));

test.each([
  [`select '{"a":1}'->>'a'`, [['1']]],
  [`select '{"a":{"b":"x"}}'->'a'->>'b', '{"a": ["x", 2]}'->'$.a'`, [['x', '["x",2]']]],
  [`select '[1,2,3]'->>1, '[1,2,3]'->>'$[#-1]', '{"a":[4]}'::json->>'/a/0'`, [['2', '3', '4']]],
  [
    `select '{"a":null}'->>'a', '{}'->>'constructor', '{"a":""}'->>'a', null::text->>'a'`,
    [[null, null, '', null]],
  ],
  [
    `select json_extract('{"a":"é"}', '$.a'), json_extract_string('{"a b":9007199254740993}', '$."a b"')`,
    [['"é"', '9007199254740993']],
  ],
  [`select json_array_length('[1,2]'), json_valid('{'), json_valid('[]')`, [[2, false, true]]],
  [`select sum((('{"n":' || amount || '}')->>'n')::int) from plain`, [[12]]],
  ['select count(*) from plain where dayname(current_date) is not null', [[2]]],
  [
    'select dayname(today()), monthname(now() - interval 1 month), localtime',
    [['Saturday', 'May', '12:00:00']],
  ],
  ['select city from events where day = current_date', [['Oslo']]],
  ['pivot plain on label using sum(amount)', [[7, 5]]],
  [`from (pivot plain on label using string_agg('é;' || amount, ';'))`, [['é;7', 'é;5']]],
  ['select value from (unpivot plain on amount) order by 1', [[5], [7]]],
  ['select count(*) from (describe plain)', [[2]]],
  ['show tables', [['events'], ['notes'], ['pages'], ['plain']]],
  ['select count(*) from notes', [[3]]],
])('%s', async (sql, rows) => {
  expect(await typed(sql)).toMatchObject({ status: 'answered', rows, reason: null });
});

test.each([
  ['describe plain', 'column_name'],
  ['SUMMARIZE plain;', 'approx_unique'],
  ['explain select * from plain', 'explain_value'],
  ['explain analyze select 1', 'explain_value'],
])('%s runs', async (sql, column) => {
  expect((await typed(sql)).columns).toContain(column);
});

test('a PIVOT keeps to the row cap', async () => {
  expect(await typed('pivot events on city using sum(amount) order by day', { rowCap: 1 })).toMatchObject({
    rows: [['2024-01-02', null, 5]],
    truncated: true,
  });
});

test('JSON stays right while the memory grows', async () => {
  const parts = `select '{"a":"' || repeat('x', 4000) || i || '"}'->>'a' as part, i from range(12000) t(i)`;
  const sql = `with parts as materialized (${parts}) select count(*) from parts where part = repeat('x', 4000) || i`;
  expect((await typed(sql, { deadlineMs: 120_000 })).rows).toEqual([[12000]]);
});

test.each([
  ['select city, sum(amount) from events', /"city" must be in GROUP BY/],
  ['select city, sum(amount) from events where day < current_date', /"city" must be in GROUP BY/],
  ['select city, max(amount) from events', /GROUP BY/],
  ['selct * from plain', /"selct" starts no statement; the nearest is SELECT/],
  ['select * form plain', /could not be read|syntax error/],
  [`select '{"a":[1]}'->'$.a[*]'`, /JSON path/],
  [`select 'nonsense'->>'a'`, /JSON/],
])('%s is an error', async (sql, reason) => {
  expect(await typed(sql)).toMatchObject({
    status: 'error',
    rows: null,
    reason: expect.stringMatching(reason),
  });
});

test.each([
  'drop view plain',
  'explain analyze drop view plain',
  'set variable now = 1',
  'pivot plain on label using sum(amount); drop view plain',
  `select $$'$$; commit; drop view plain; --'`,
])('refuses %s', async (sql) => {
  expect((await typed(sql)).status).toBe('refused');
  expect((await typed('select count(*) from plain')).rows).toEqual([[2]]);
});
