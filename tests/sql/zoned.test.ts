/** BigQuery's DATETIME and TIMESTAMP, from a schema source to the literal. */
import { expect, test } from 'vitest';
import { compile } from '../../src/engine/sql/compile.ts';
import { column, compare, select } from '../../src/engine/sql/plan/build.ts';
import { alone, readSources } from '../../src/importers/open.ts';
import { mustBind, mustLift, NOW } from '../plan/club.ts';

const catalogOf = async (name, source) =>
  (await alone((await readSources([new File([source], name)])).sources)).dataset.catalog;
const write = (bound) => compile(bound, 'bigquery', { now: NOW }).displaySql;
const written = async (name, source, sql) => write(await mustLift(sql, await catalogOf(name, source)));

const ddl = 'CREATE TABLE rides (id INT64, began TIMESTAMP, ended TIMESTAMP, due DATETIME, paid DATE);';

test.each([
  ["began >= '2024-01-01'", "began >= TIMESTAMP '2024-01-01 00:00:00'"],
  ["due >= '2024-01-01'", "due >= DATETIME '2024-01-01 00:00:00'"],
  ["began BETWEEN '2024-01-01' AND ended", "began BETWEEN TIMESTAMP '2024-01-01 00:00:00' AND ended"],
  ['began < due', 'CAST(began AS DATETIME) < due'],
  ['datetime(began) < due', 'CAST(began AS DATETIME) < due'],
  ['began < paid', 'CAST(began AS DATETIME) < CAST(paid AS DATETIME)'],
  [
    "date_trunc('month', began) = '2024-01-01'",
    "DATETIME_TRUNC(CAST(began AS DATETIME), MONTH) = DATETIME '2024-01-01 00:00:00'",
  ],
  ["date_diff('day', began, due) > 1", 'DATETIME_DIFF(due, CAST(began AS DATETIME), DAY) > 1'],
  ['coalesce(began, due) IS NULL', 'COALESCE(CAST(began AS DATETIME), due) IS NULL'],
  ['due IN (SELECT began FROM rides)', 'due IN (SELECT CAST(began AS DATETIME) FROM rides)'],
  ['due < (SELECT max(began) FROM rides)', 'due < CAST((SELECT MAX(began) FROM rides) AS DATETIME)'],
])('%s', async (condition, expected) => {
  const sql = await written('a.sql', ddl, `SELECT id FROM rides WHERE ${condition}`);
  expect(sql).toBe(`SELECT id\nFROM rides\nWHERE ${expected}`);
});

test('a relative time takes the type of its column', async () => {
  const thisYear = { kind: 'relativeTime', unit: 'year', offset: 0, start: true };
  const plan = select([column('rides', 'id')], { where: compare(column('rides', 'began'), '>=', thisYear) });
  expect(write(mustBind(plan, await catalogOf('a.sql', ddl)))).toContain(
    "WHERE began >= TIMESTAMP '2024-01-01 00:00:00'",
  );
});

const dbt = (said) => `models:\n  - name: rides\n    columns: [{ name: began, ${said} }]`;
const lookml = (said) =>
  `view: rides { dimension_group: began { type: time ${said} sql: \${TABLE}.began ;; } }`;

test.each([
  ['a.yml', dbt('data_type: timestamp'), "TIMESTAMP '2024-01-01 00:00:00'"],
  ['a.yml', dbt('data_type: datetime, dimension: time'), "DATETIME '2024-01-01 00:00:00'"],
  ['a.yml', dbt('dimension: time'), "'2024-01-01'"],
  ['a.view.lkml', lookml('datatype: datetime'), "DATETIME '2024-01-01 00:00:00'"],
  ['a.view.lkml', lookml(''), "'2024-01-01'"],
  ['a.sql', 'CREATE TABLE rides (id serial, began timestamp);', "'2024-01-01'"],
])('a literal has a type only where the source gives one: %s %s', async (name, source, literal) => {
  expect(await written(name, source, "SELECT 1 FROM rides WHERE began >= '2024-01-01'")).toContain(
    `WHERE began >= ${literal}`,
  );
});
