import { describe, expect, test } from 'vitest';
import { bind } from '../../src/engine/sql/plan/bind.ts';
import { aggregate, call, column, compare, literal, select, table } from '../../src/engine/sql/plan/build.ts';
import { collect, map, partAt, replaceAt, walk } from '../../src/engine/sql/plan/walk.ts';
import { compile } from '../../src/engine/sql/compile.ts';
import { club, errorOf, key, mustBind, mustLift, NOW } from './club.ts';

const sqlOf = (plan, catalog = club) =>
  compile(mustBind(plan, catalog), 'sqlite', { now: NOW }).displaySql.replace(/\s+/g, ' ');

describe('errors name the part, and the nearest valid name', () => {
  test.each([
    ['SELECT id FROM playres', { kind: 'table', name: 'playres', nearest: 'Player' }, 'no table "playres"'],
    ['SELECT id FROM Player WHERE scor > 1', { kind: 'column', nearest: 'score' }, 'the filter'],
    ['SELECT city FROM Player', { kind: 'column', name: 'city' }, 'there is one in "team"'],
    ['SELECT t2.id FROM team t1', { kind: 'table', nearest: 't1' }, '"t2"'],
    ['SELECT id FROM team JOIN goal ON 1', { kind: 'column' }, '"team.id" or "goal.id"'],
    ['SELECT lenght(name) FROM team', { kind: 'function', nearest: 'length' }, '"lenght"'],
    ['SELECT constructor(name) FROM team', { kind: 'function' }, '"constructor"'],
    ['SELECT round() FROM team', { kind: 'function' }, 'takes 1 to 2 values, not 0'],
    ['SELECT rank() FROM team', { kind: 'function' }, 'needs a window'],
    ['SELECT id FROM team WHERE count(*) > 1', { kind: 'shape' }, 'the filter'],
    ['SELECT count(*) AS n FROM team WHERE n > 1', { kind: 'shape' }, 'the filter'],
    ['SELECT sum(max(id)) FROM team', { kind: 'shape' }, 'in "sum"'],
    ['SELECT id FROM team WHERE id IN (SELECT * FROM goal)', { kind: 'shape' }, '3 columns'],
    ['SELECT id FROM team UNION SELECT 1, 2', { kind: 'shape' }, '1 and 2 columns'],
    ['SELECT id FROM team ORDER BY 2', { kind: 'shape' }, 'no output 2'],
    ["SELECT sum(x'00') FROM team", { kind: 'type' }, 'binary data'],
    ["SELECT date_trunc('fortnight', born) FROM Player", { kind: 'type' }, 'needs a unit'],
  ])('%s', async (sql, fields, words) => {
    const error = await errorOf(sql);
    expect(error).toMatchObject(fields);
    expect(error.message).toContain(words);
  });

  test.each([
    literal('1; DROP TABLE team', 'integer'),
    literal("0x') --", 'blob'),
    literal(1.5, 'integer'),
    literal(NaN),
  ])('a literal must be of its type: $value', (value) =>
    expect(bind(select([value]), club)).toMatchObject({ ok: false, errors: [{ kind: 'type' }] }),
  );

  test('a plan may be only so deep', () => {
    let expr = literal(1);
    for (let level = 0; level < 20_000; level++) expr = call('abs', expr);
    expect(bind(select([expr]), club).errors[0].message).toContain('200 levels');
  });
});

test('a bound plan has types, origins, reads and edges', async () => {
  const bound = await mustLift(
    'SELECT x.NAME, sum(score), avg(score) FROM (SELECT t.name, score FROM TEAM t, player WHERE team_id = t.id) x GROUP BY 1',
  );
  expect(bound.outputs).toEqual([
    { name: 'name', type: 'text' },
    { name: 'total score', type: 'integer' },
    { name: 'average score', type: 'real' },
  ]);
  expect(bound.originOf(bound.plan.groupBy[0])).toEqual({ table: 'team', column: 'name' });
  expect(bound.reads.map(({ column }) => column).sort()).toEqual(['id', 'name', 'score', 'team_id']);
  expect(bound.edges).toEqual([club.joins[0]]);
  expect(bound.plan.from.query).toMatchObject({ joins: [{ type: 'inner' }] });
});

describe('joins that a plan leaves out', () => {
  const [city, minute] = [column('team', 'city'), column('goal', 'minute')];

  test('are found through tables that nothing names', () => {
    const expected =
      'SELECT team.city, goal.minute FROM team JOIN Player ON Player.team_id = team.id JOIN goal ON goal.player_id = Player.id';
    expect(sqlOf(select([city, minute]))).toBe(expected);
    expect(sqlOf(select([column(undefined, 'city'), column(undefined, 'minute')]))).toBe(expected);
    const joins = ['goal', 'Player'].map((name) => ({ type: 'inner', source: table(name) }));
    expect(sqlOf(select([city, minute], { from: table('team'), joins }))).toBe(expected);
  });

  test('keep the rows that a left join keeps', () => {
    const leftTo = (name) => ({ from: table('team'), joins: [{ type: 'left', source: table(name) }] });
    expect(sqlOf(select([city], leftTo('goal')))).toMatch(/LEFT JOIN Player .* LEFT JOIN goal/);
    expect(sqlOf(select([minute], leftTo('Player')))).toMatch(/LEFT JOIN Player .* LEFT JOIN goal/);
  });

  test('a subquery reads its own copy of a table that it outputs, and the outer row otherwise', () => {
    const score = column('Player', 'score');
    const average = { kind: 'subquery', query: select([aggregate('avg', score)]) };
    expect(sqlOf(select([score], { where: compare(score, '>', average) }))).toContain(
      '(SELECT AVG(score) FROM Player)',
    );
    const query = select([minute], {
      where: compare(column('goal', 'player_id'), '=', column('Player', 'id')),
    });
    expect(sqlOf(select([score], { where: { kind: 'exists', query } }))).toContain(
      'FROM goal WHERE player_id = Player.id)',
    );
  });

  test('two keys to one table are an ambiguity to show', () => {
    const catalog = { ...club, joins: [...club.joins, key('Player.score', 'team.id')] };
    const { otherJoins, edges } = mustBind(select([column('Player', 'Name'), city]), catalog);
    expect(edges).toEqual([club.joins[0]]);
    expect(otherJoins.map(({ message }) => message)).toEqual([
      'This joins Player.team_id to team; joining Player.score to team fits as well.',
    ]);
    expect(sqlOf(otherJoins[0].plan, catalog)).toContain('ON Player.score = team.id');
  });

  test('a second copy of a table is its parent', () => {
    const catalog = { ...club, joins: [key('Player.team_id', 'Player.id')] };
    const joins = [{ type: 'left', source: table('Player', 'captain') }];
    expect(sqlOf(select([column('captain', 'Name')], { from: table('Player'), joins }), catalog)).toContain(
      'ON Player.team_id = captain.id',
    );
  });

  test('tables that no key connects are an error', () => {
    const { errors } = bind(select([city, minute]), { ...club, joins: [] });
    expect(errors).toEqual([{ kind: 'join', message: 'No known key leads from "team" to "goal".' }]);
  });

  test('a misspelt table is named, not reported as unconnected', () => {
    expect(bind(select([city], { from: table('plyer') }), club).errors[0].nearest).toBe('Player');
    const joins = [{ type: 'inner', source: table('gaol') }];
    expect(bind(select([city], { from: table('team'), joins }), club).errors[0].nearest).toBe('goal');
  });
});

test('walk, map and paths agree', async () => {
  const { plan } = await mustLift(
    'SELECT id + 1 FROM team WHERE id IN (SELECT player_id FROM goal WHERE minute > 2)',
  );
  walk(plan, (node, path) => void expect(partAt(plan, path)).toBe(node));
  expect(collect(plan, 'literal')).toEqual([literal(1)]);
  const zeroed = map(plan, (node) => (node.kind === 'literal' ? literal(0) : node));
  expect(collect(zeroed, 'literal', { nested: true })).toEqual([literal(0), literal(0)]);
  expect(map(plan, (node) => node)).toBe(plan);
  expect(sqlOf(replaceAt(plan, ['where'], undefined))).toBe('SELECT id + 1 AS value FROM team');
});
