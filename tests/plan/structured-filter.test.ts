import { afterAll, beforeAll, expect, test } from 'vitest';
import { bind } from '../../src/engine/sql/plan/bind.ts';
import { compile } from '../../src/engine/sql/compile.ts';
import { liftJson } from '../../src/engine/sql/lift-json.ts';
import { createTables, type Engine, openSqlite } from '../sql/engines.ts';
import { club, clubTables, mustLift, NOW } from './club.ts';

let engine: Engine;
beforeAll(async () => {
  engine = await openSqlite();
  await createTables(engine, clubTables);
});
afterAll(() => engine.close());

/** The rows, or the error's message. */
async function run(json) {
  const lifted = await liftJson(typeof json === 'string' ? json : JSON.stringify(json), club);
  const result = lifted.ok ? bind(lifted.plan, club) : lifted;
  return result.ok
    ? engine.run(compile(result.bound, 'sqlite', { now: NOW }).displaySql)
    : result.errors[0].message;
}

const entities = [{ entity_id: 'entity:Player', entity_name: 'Player' }];
const ids = (filters, more = {}) => ({
  concept_map: { entities, fields: [{ field_id: 'field:Player:id' }], filters },
  ...more,
});

test('joins, groups, orders and limits', async () => {
  const filter = {
    concept_map: {
      entities,
      dimensions: [{ field_id: 'field:team:city', field_name: 'city', entity_id: 'entity:team' }],
      metrics: [
        { metric_name: 'points', field_id: 'field:Player:score', aggregation_type: 'SUM' },
        { metric_name: 'names', field_id: 'field:Player:Name', aggregation_type: 'COUNT_DISTINCT' },
        { metric_name: 'players', field_id: '', aggregation_type: 'COUNT' },
      ],
      filters: [{ field_id: 'field:team:city', operator: 'IS_NOT_NULL', value: null }],
    },
    join_path: ['entity:Player', 'entity:team'],
    grain_context: { aggregation_required: true, grouping_fields: ['city'] },
    policy_context: { resolved_predicates: [] },
    order_by: [{ metric_name: 'points', direction: 'ASC' }],
    limit: 1,
    dialect: 'redshift',
  };
  expect(await run(filter)).toEqual([['Oslo', 6, 2, 3]]);
});

test('truncates dates, and puts texts together', async () => {
  const seen = 'field:Player:seen';
  const monthly = {
    concept_map: {
      entities,
      dimensions: [{ field_id: seen }],
      metrics: [{ metric_name: 'n', aggregation_type: 'COUNT' }],
    },
    grain_context: {
      aggregation_required: true,
      grouping_fields: [seen],
      date_trunc_field: seen,
      date_trunc_unit: 'month',
    },
    order_by: [{ field_id: seen, direction: 'DESC' }],
    limit: 2,
  };
  expect(await run(monthly)).toEqual([
    ['2024-04', 1],
    ['2024-03', 2],
  ]);
  const fields = [{ field_id: 'field:Player:Name' }, { field_id: 'field:team:name' }];
  const expressions = [{ name: 'who', expression_type: 'concatenation', fields, separator: ' of ' }];
  expect(
    await run({ concept_map: { entities, expressions }, order_by: [{ field_id: 'id' }], limit: 1 }),
  ).toEqual([['Ann of Reds']]);
});

test.each([
  ['score', '>=', 7, [1, 4, 6]],
  ['Name', 'NOT IN', ['Ann', 'bob'], [3, 4, 6]],
  ['Name', 'LIKE', 'a%', [4]],
  ['Name', 'ILIKE', 'a%', [1, 4, 7]],
  ['seen', 'between', { start: '2024-03-01', end: '2024-03-31' }, [1, 3]],
  ['seen', 'equals', '2024-02-29', [2]],
  ['seen', 'on_or_before', '2023-01-01', [4, 6]],
  ['seen', 'trailing_interval', { value: 1, unit: 'month' }, [1, 2, 3]],
  ['seen', 'leading_interval', { value: 1, unit: 'day' }, [3, 7]],
])('%s %s %j', async (name, operator, value, expected) => {
  expect((await run(ids([{ field_id: `field:Player:${name}`, operator, value }]))).flat()).toEqual(expected);
});

test('a policy is lifted as a condition, and as nothing more', async () => {
  const withPolicy = (sql) => ids([], { policy_context: { resolved_predicates: [sql] } });
  expect(await run(withPolicy('score > 7'))).toEqual([[6]]);
  expect(await run(withPolicy('1 = 1 UNION SELECT 2'))).toContain('more than a condition');
  expect(await run(withPolicy('1 = 1; DELETE FROM team'))).toContain('one statement');
});

test.each([
  ['{"concept_map": ', 'could not be read'],
  [{ concept_map: {} }, 'at least one table'],
  [ids([], { having: [] }), 'having'],
  [ids([], { limit: -1 }), 'limit'],
  [ids([{ field_id: 'field:Player:scor', operator: '=', value: 1 }]), 'the nearest is "score"'],
  [ids([{ field_id: 'field:Player:seen', operator: 'between', value: '2024' }]), '"between" needs'],
  [ids([{ field_id: 'field:Player:id', operator: '~', value: 1 }]), 'no operator "~"'],
  [`{"kind": ${'['.repeat(5000)}${']'.repeat(5000)}}`, 'levels deep'],
])('bad input %# names its fault', async (json, words) => {
  expect(await run(json)).toContain(words);
});

test('a plan is read back from its own JSON', async () => {
  expect(await run((await mustLift('SELECT max(minute) FROM goal')).plan)).toEqual([[90]]);
});
