import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { compile } from '../../src/engine/sql/compile.ts';
import { lift } from '../../src/engine/sql/lift.ts';
import { club, clubTables, errorOf, mustBind, mustLift, NOW } from '../plan/club.ts';
import { comparable, createTables, type Engine, openEngines } from './engines.ts';
import duckdbQueries from './queries/duckdb.json';
import portableQueries from './queries/portable.json';
import sqliteQueries from './queries/sqlite.json';

let engines: Engine[];
beforeAll(async () => {
  engines = await openEngines();
  for (const engine of engines) await createTables(engine, clubTables);
});
afterAll(() => Promise.all(engines.map((engine) => engine.close())));

async function expectSameRows(typed: string, typedFor: Engine, runOn: Engine[]) {
  const bound = await mustLift(typed, club, typedFor.dialect);
  const ordered = bound.plan.orderBy !== undefined;
  const expected = comparable(await typedFor.run(typed), ordered);
  for (const engine of runOn) {
    const { sql, params, displaySql } = compile(bound, engine.dialect, { now: NOW });
    expect(comparable(await engine.run(sql, params), ordered), `${engine.dialect}: ${displaySql}`).toEqual(
      expected,
    );
  }
}

describe('SQL keeps its meaning', () => {
  test.each(sqliteQueries)('on SQLite: %s', (sql) => expectSameRows(sql, engines[0], [engines[0]]));
  test.each(portableQueries)('from SQLite on every engine: %s', (sql) =>
    expectSameRows(sql, engines[0], engines),
  );
  test.each(duckdbQueries)('from DuckDB on every engine: %s', (sql) =>
    expectSameRows(sql, engines[1], engines),
  );

  test('a run of operators without parentheses is grouped as SQLite groups it, or refused', () => {
    const words = (list: string) => fc.constantFrom(...list.split(','));
    const spaced = (...parts: fc.Arbitrary<string>[]) => fc.tuple(...parts).map((all) => all.join(' '));
    const value = spaced(words(',,,,,-,+,~,NOT'), words("id,score,Name,active,0,1,2,'1%',NULL,TRUE"));
    const step = fc.oneof(
      spaced(
        words('+,-,*,/,%,||,&,<<,=,<>,<,>=,AND,OR,IS,IS NOT,IS DISTINCT FROM,LIKE,NOT LIKE,GLOB'),
        value,
      ),
      spaced(words('+,*,||,=,<,AND,OR'), value),
      spaced(words('BETWEEN,NOT BETWEEN'), value, words('AND'), value),
      words('IS NULL,NOTNULL,NOT NULL,IN (1),NOT IN (0),IS TRUE,IS NOT FALSE,COLLATE NOCASE'),
    );
    const runs = fc.tuple(value, fc.array(step, { minLength: 1, maxLength: 3 }));
    return fc.assert(
      fc.asyncProperty(runs, async ([first, steps]) => {
        const sql = `SELECT ${first} ${steps.join(' ')} FROM Player`;
        fc.pre((await errorOf(sql)) === undefined);
        await expectSameRows(sql, engines[0], [engines[0]]);
      }),
      {
        seed: Number(process.env.ASKTAB_SEED ?? 20240615),
        numRuns: 5 * Number(process.env.ASKTAB_RUNS ?? 120),
      },
    );
  });

  test('with its own clock, SQLite keeps "now" and every modifier', async () => {
    const lifted = await lift("SELECT date('now', 'localtime'), current_date", club, 'sqlite', {
      ownClock: true,
    });
    expect(compile(mustBind(lifted.plan), 'sqlite', { now: NOW }).displaySql).toMatch(
      /DATE\('now', 'localtime'\).*DATE\('now'\)/,
    );
  });

  test('"now" is the reference time', async () => {
    const bound = await mustLift(
      "SELECT date('now', '-1 day'), current_timestamp, strftime('%Y'), date('now', 'localtime')",
    );
    const { sql, params } = compile(bound, 'sqlite', { now: NOW });
    expect(await engines[0].run(sql, params)).toEqual([
      ['2024-03-30', '2024-03-31 12:30:00', '2024', '2024-03-31'],
    ]);
  });
});

describe('what a plan cannot say is refused, never dropped', () => {
  test.each([
    ['SELECT * FROM json_each(1)', 'sqlite'],
    ["SELECT name REGEXP 'a' FROM team", 'sqlite'],
    ['SELECT DISTINCT city FROM team LIMIT (SELECT 1)', 'sqlite'],
    ['SELECT ?', 'sqlite'],
    ['SELECT 1 FROM goal, team RIGHT JOIN Player ON team_id = team.id', 'duckdb'],
    ['SELECT city IS NULL + 1 FROM team', 'sqlite'],
    ['SELECT NOT EXISTS (SELECT 1) IS NULL', 'sqlite'],
    ['SELECT ~id * 2 FROM team', 'sqlite'],
    ["SELECT born 'Day', date 'x' FROM (SELECT born, born AS date FROM Player)", 'sqlite'],
    ['SELECT 1 FROM team JOIN (Player JOIN goal USING (id)) ON team.id = team_id', 'sqlite'],
    ['WITH a AS (SELECT * FROM goal), goal AS (SELECT 1) SELECT * FROM a', 'sqlite'],
    ['WITH team AS (SELECT 1) SELECT count(*) FROM main.team', 'sqlite'],
    ['SELECT count(*) AS n FROM Player GROUP BY team_id ORDER BY (SELECT n)', 'sqlite'],
    ['SELECT id + 2 AS k FROM team t WHERE EXISTS (SELECT 1 FROM goal t WHERE id = k)', 'sqlite'],
    ["SELECT name LIKE 'r%' = 0 FROM team", 'sqlite'],
    [
      'SELECT 1 FROM team LEFT JOIN (Player JOIN goal ON player_id = Player.id) ON team_id = team.id',
      'sqlite',
    ],
    ['SELECT sum(id) OVER (ORDER BY id ROWS 1 PRECEDING EXCLUDE CURRENT ROW) FROM team', 'sqlite'],
    ['SELECT id FROM team QUALIFY rank() OVER (ORDER BY id) = 1', 'duckdb'],
    ['SELECT * EXCLUDE (id) FROM team', 'duckdb'],
    ['SELECT DISTINCT ON (city) id FROM team', 'duckdb'],
    ['SELECT city, count(*) FROM team GROUP BY ROLLUP (city)', 'duckdb'],
    ['SELECT id FROM team TABLESAMPLE (2 ROWS)', 'duckdb'],
    ['SELECT id FROM team EXCEPT ALL SELECT id FROM goal', 'duckdb'],
    ['SELECT id FROM team SEMI JOIN goal USING (id)', 'duckdb'],
    ['SELECT id FROM team POSITIONAL JOIN goal', 'duckdb'],
    ['SELECT lag(city IGNORE NULLS) OVER (ORDER BY id) FROM team', 'duckdb'],
    ['SELECT id INTO copy FROM team', 'duckdb'],
  ])('%s', async (sql, dialect) => {
    expect(['unsupported', 'syntax']).toContain((await errorOf(sql, dialect))?.kind);
  });

  test.each([
    'DELETE FROM team',
    'SELECT 1; SELECT 2',
    'PRAGMA query_only',
    '',
    'WITH t AS (SELECT 1) DELETE FROM team',
  ])('not one query: %s', async (sql) => expect((await errorOf(sql))?.kind).toBe('not-a-query'));

  test('a misspelt name in double quotes is not taken as text', async () => {
    expect(await errorOf('SELECT "nmae" FROM team')).toMatchObject({ kind: 'column', nearest: 'name' });
    expect(await errorOf(`SELECT id FROM team WHERE "ctiy" = 'Oslo'`)).toMatchObject({ nearest: 'city' });
  });

  test.each([
    ['parentheses', `SELECT ${'('.repeat(5000)}1${')'.repeat(5000)}`],
    ['a run of operators', `SELECT 1${'+1'.repeat(30_000)}`],
    ['subqueries', `SELECT ${'(SELECT '.repeat(20)}1${'+1'.repeat(230)}${')'.repeat(20)}`],
    ['runs in parentheses', `SELECT ${'('.repeat(9)}1${`${'+1'.repeat(300)})`.repeat(9)}`],
    ['a run of unions', `SELECT 1${' UNION SELECT 1'.repeat(6000)}`],
    ['rows of values', `VALUES (1)${',(1)'.repeat(20_000)}`],
    [
      'functions that repeat their argument',
      `SELECT ${'greatest(1, '.repeat(40)}id${')'.repeat(40)} FROM team`,
    ],
    [
      'simple CASEs',
      `SELECT ${'CASE '.repeat(20)}id${' WHEN 1 THEN 1 WHEN 2 THEN 2 WHEN 3 THEN 3 END'.repeat(20)} FROM team`,
    ],
  ])('too many nested %s, after which the parser still works', async (_, sql) => {
    expect(['shape', 'syntax']).toContain((await errorOf(sql))?.kind);
    expect(await errorOf('SELECT 1')).toBeUndefined();
  });

  test('a long list of conditions is not deep', async () => {
    const sql = `SELECT id FROM team WHERE ${Array.from({ length: 300 }, (_, id) => `id = ${id * 2}`).join(' OR ')}`;
    await expectSameRows(sql, engines[0], [engines[0]]);
  });
});
