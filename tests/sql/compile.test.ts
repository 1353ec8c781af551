import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { aggregate, call, column, compare, literal, select } from '../../src/engine/sql/plan/build.ts';
import { planFunctions } from '../../src/engine/sql/plan/functions.ts';
import { timeUnits } from '../../src/engine/sql/plan/schema.ts';
import { compile } from '../../src/engine/sql/compile.ts';
import { resolveTime } from '../../src/engine/sql/moments.ts';
import { loadParser } from '../../src/engine/sql/parser.ts';
import { club, clubTables, mustBind, mustLift, NOW } from '../plan/club.ts';
import { catalogOf, comparable, createTables, type Engine, openEngines } from './engines.ts';

const player = (name) => column('Player', name);
const write = (bound, dialect) => compile(bound, dialect, { now: NOW });

let engines: Engine[];
beforeAll(async () => {
  engines = await openEngines();
  for (const engine of engines) await createTables(engine, clubTables);
});
afterAll(() => Promise.all(engines.map((engine) => engine.close())));

async function rowsOn(engine: Engine, plan, catalog = club) {
  const { sql, params } = write(mustBind(plan, catalog), engine.dialect);
  return comparable(await engine.run(sql, params));
}

async function expectEverywhere(plan, rows) {
  for (const engine of engines) expect(await rowsOn(engine, plan), engine.dialect).toEqual(rows);
}

const ofPlayer = (id, ...exprs) => select(exprs, { where: compare(player('id'), '=', literal(id)) });

describe('every engine gives', () => {
  test('buckets, with a week named by its Monday', () => {
    const buckets = ['year', 'quarter', 'month', 'week', 'day'].map((unit) => ({
      kind: 'bucket',
      unit,
      operand: player('born'),
    }));
    return expectEverywhere(ofPlayer(6, ...buckets, call('weekday', player('born'))), [
      ['2021', '2021-Q1', '2021-01', '2020-12-28', '2021-01-03', 0],
    ]);
  });

  test.each(timeUnits)('the same groups by %s for a large table as for a small one', async (unit) => {
    const large = { ...club, tables: club.tables.map((table) => ({ ...table, rowCount: 1e6 })) };
    for (const name of ['born', 'seen']) {
      const period = { kind: 'bucket', unit, operand: player(name) };
      const plan = select([period, call('length', period), aggregate('count'), aggregate('max', period)], {
        groupBy: [period],
        orderBy: [{ expr: period }],
      });
      for (const each of [plan, { ...plan, having: compare(period, '>', literal('2')) }]) {
        expect(write(mustBind(each, large), 'duckdb').displaySql).toMatch(
          /GROUP BY (EXTRACT|CASE .* DATE_TRUNC)/,
        );
        const expected = await rowsOn(engines[0], each);
        expect(expected.length).toBeGreaterThan(0);
        for (const engine of engines)
          expect(await rowsOn(engine, each, large), engine.dialect).toEqual(expected);
      }
    }
  });

  test('no period for a missing date', () =>
    expectEverywhere(select([aggregate('count', call('date_trunc', literal('month'), player('seen')))]), [
      [6],
    ]));

  test('whole numbers for integer division, and NULL for division by zero', () => {
    const divide = (left, right) => ({ kind: 'binary', op: '/', left, right });
    const score = player('score');
    const exprs = [divide(score, literal(2)), divide(score, literal(2, 'real')), divide(score, literal(0))];
    return expectEverywhere(ofPlayer(2, ...exprs), [[-1, -1.5, null]]);
  });

  test('medians of odd and even groups', () =>
    expectEverywhere(
      select([player('team_id'), aggregate('median', player('score'))], { groupBy: [player('team_id')] }),
      [
        [1, 2],
        [2, 3.5],
        [3, 12],
        [null, null],
      ],
    ));
});

test('SQLite finds the median of distinct values', async () => {
  const plan = select([
    { ...aggregate('median', player('score')), distinct: true },
    aggregate('median', player('score')),
  ]);
  expect(await rowsOn(engines[0], plan)).toEqual([[2, 4.5]]);
});

test('on SQLite, a date bound is right however the column spells its dates', async () => {
  const days = ['2024-02-29', '2024-03-01', '2024-03-02'];
  const rows = days.flatMap((day) => [[day], [`${day} 00:00:00`], [`${day}T00:00:00`]]);
  const stored = { name: 'mixed', columns: [['at', 'timestamp']], rows };
  await createTables(engines[0], [stored]);
  for (const bound of [
    literal('2024-03-01', 'date'),
    { kind: 'relativeTime', unit: 'month', offset: 0, start: true },
  ]) {
    for (const [op, count] of Object.entries({ '=': 3, '<>': 6, '<': 3, '<=': 6, '>': 3, '>=': 6 })) {
      for (const where of [
        compare(column('mixed', 'at'), op, bound),
        compare(bound, op, column('mixed', 'at')),
      ]) {
        expect(
          await rowsOn(engines[0], select([aggregate('count')], { where }), catalogOf([stored])),
          op,
        ).toEqual([[count]]);
      }
    }
  }
});

test.each([
  ['month', -1, false, '2024-02-29 12:30:00'],
  ['month', -1, true, '2024-02-01 00:00:00'],
  ['quarter', -1, true, '2023-10-01 00:00:00'],
  ['year', 1, true, '2025-01-01 00:00:00'],
  ['week', 0, true, '2024-03-25 00:00:00'],
  ['day', -31, false, '2024-02-29 12:30:00'],
  ['hour', 1, true, '2024-03-31 13:00:00'],
  ['year', -1e9, false, '0001-01-01 00:00:00'],
])('a relative time of %s %i (start: %s) is %s', (unit, offset, start, moment) => {
  expect(resolveTime({ kind: 'relativeTime', unit, offset, start }, NOW)).toBe(moment);
});

describe('every function in the table', () => {
  const samples = {
    any: player('score'),
    common: player('score'),
    number: literal(0.5),
    integer: literal(2),
    text: player('Name'),
    moment: player('seen'),
    modifier: literal('+1 day'),
    format: literal('%Y'),
    unit: literal('month'),
  };
  // These have no one right answer, or show how an engine stores values.
  const uncompared = /^(random|typeof|hex|printf|any_value|date_trunc)$/;

  test.each(planFunctions.map((entry) => [entry.name, entry]))(
    '%s runs alike wherever it is not linted',
    async (fn, { kind, takes, returns }) => {
      const node = {
        kind,
        fn,
        args: takes.map((parameter, index) => {
          if (fn.startsWith('json_')) return literal(index === 0 ? '["a", "b"]' : '$[1]');
          return parameter === 'text' && index > 0 ? literal('n') : samples[parameter];
        }),
      };
      const value = kind === 'window' ? { ...node, orderBy: [{ expr: player('id') }] } : node;
      // Drivers differ in how they hand back dates.
      const expr = ['date', 'time', 'timestamp'].includes(returns)
        ? { kind: 'cast', operand: value, to: 'text' }
        : value;
      const bound = mustBind(select([expr], { where: compare(player('id'), '<', literal(3)) }));
      const parse = await loadParser();
      // The parser does not know BigQuery's shifts.
      for (const dialect of fn.startsWith('shift_') ? ['redshift'] : ['redshift', 'bigquery']) {
        const { displaySql } = write(bound, dialect);
        expect(parse(displaySql, dialect)).toHaveLength(1);
      }
      const expected = await rowsOn(engines[0], bound.plan);
      // DuckDB's JSON functions are in an extension that its WebAssembly build lacks.
      const able = engines
        .filter(({ dialect }) => dialect !== 'duckdb' || !fn.startsWith('json_'))
        .filter(({ dialect }) => write(bound, dialect).lints.length === 0);
      expect(able).toContain(engines[0]);
      for (const engine of able) {
        const rows = await rowsOn(engine, bound.plan);
        if (uncompared.test(fn)) expect(rows).toHaveLength(expected.length);
        else expect(rows, engine.dialect).toEqual(expected);
      }
    },
  );
});

test.each([
  ["SELECT printf('%d', id) FROM team", 'postgres', 'PostgreSQL has no equivalent of printf()'],
  ["SELECT date(born, 'utc') FROM Player", 'duckdb', "date modifier 'utc'"],
  ["SELECT strftime('%W', born) FROM Player", 'postgres', '%W'],
  ['SELECT median(score) OVER () FROM Player', 'bigquery', 'median()'],
  ['SELECT median(score) OVER () FROM Player', 'sqlite', 'median()'],
  ['SELECT sum(id) OVER (ORDER BY id) FROM team', 'redshift', 'window frame'],
  ['SELECT 1 FROM team FULL JOIN goal ON team.id < goal.id', 'postgres', 'FULL JOIN'],
  ['SELECT seen - born FROM Player', 'postgres', 'Arithmetic on a date'],
  ['SELECT (SELECT max(id) FROM goal WHERE id < team.id) FROM team', 'bigquery', 'subqueries'],
])('%s is linted for %s', async (sql, dialect, words) => {
  expect(write(await mustLift(sql), dialect).lints.join(' ')).toContain(words);
});

test('the SQL has a clause to a line, and quotes only where needed', async () => {
  const bound = await mustLift(`select t.city, count(*) "order" from team t join player p on p.team_id = t.id
    where p.name <> 'it''s' and score > (select avg(score) from player) group by 1 order by 2 desc limit 3`);
  const { sql, params, displaySql } = write(bound, 'sqlite');
  expect(displaySql.split('\n')).toEqual([
    'SELECT t.city, COUNT(*) AS "order"',
    'FROM team AS t',
    'JOIN Player AS p ON p.team_id = t.id',
    "WHERE p.Name <> 'it''s'",
    '  AND p.score > (SELECT AVG(score) FROM Player)',
    'GROUP BY t.city',
    'ORDER BY "order" DESC',
    'LIMIT 3',
  ]);
  expect([sql, params]).toEqual([displaySql.replace("'it''s'", '?1'), ["it's"]]);
});
