import { expect, test } from 'vitest';
import { column, compare, select } from '../../src/engine/sql/plan/build.ts';
import { readPlan } from '../../src/engine/sql/plan/reading.ts';
import { club, key, mustBind, mustLift } from './club.ts';

const joined = 'FROM Player p JOIN team t ON t.id = p.team_id';

test.each([
  ['SELECT count(*) FROM Player', 'The number of players.'],
  ['SELECT * FROM Player WHERE score >= 20000', 'All columns of players where score is at least 20,000.'],
  [`SELECT count(*) ${joined} WHERE city = 'Oslo'`, 'The number of players where team city is “Oslo”.'],
  [
    `SELECT city, avg(fee) ${joined} GROUP BY city HAVING count(*) > 1 ORDER BY 2 DESC LIMIT 5`,
    'For each team city, the average fee for players, keeping those where the number of players is more than 1, highest first, only the first 5.',
  ],
  [
    `SELECT t.name ${joined} GROUP BY t.id ORDER BY count(*) DESC LIMIT 1`,
    'The name of the team with the highest number of players.',
  ],
  [
    "SELECT DISTINCT Name FROM Player WHERE born < '2001-01-01' AND (Name LIKE 'A%' OR score NOT IN (1, 2))",
    'The name of players where born is before 2001-01-01 and (name starts with “A” or score is not 1 or 2), without repeats.',
  ],
  [
    'SELECT name FROM team WHERE NOT EXISTS (SELECT 1 FROM Player WHERE team_id = team.id)',
    'The name of teams where the team has no players.',
  ],
  [
    'SELECT name FROM team WHERE id IN (SELECT team_id FROM Player WHERE team_id IS NOT NULL AND score > 5)',
    'The name of teams where the team has players (where score is more than 5).',
  ],
  [
    'SELECT name FROM team WHERE NOT EXISTS (SELECT 1 FROM Player WHERE score = team.id)',
    'The name of teams where there are no players (where score is that team’s ID).',
  ],
  [
    'SELECT 100.0 * sum(score > 5) / count(*) FROM Player',
    'The percentage for which score is more than 5, out of all players.',
  ],
  [
    'SELECT Name FROM (SELECT Name, row_number() OVER (PARTITION BY score ORDER BY fee DESC) AS n FROM Player WHERE active) WHERE n <= 2',
    'The name of players where active is true, sorted by fee (highest first), only the first 2 for each score.',
  ],
  [
    'SELECT Name FROM Player WHERE active ORDER BY fee LIMIT 3',
    'The name of the 3 players with the lowest fee, among those where active is true.',
  ],
  [
    'SELECT sum(fee) * 100 / sum(score) FROM Player',
    'The total fee as a percentage of the total score for all players.',
  ],
  ...[
    ['2024-01-01', '2025-01-01', 'in 2024'],
    ['2024-04-01', '2024-07-01', 'in Q2 2024'],
    ['2024-02-01', '2024-03-01', 'in February 2024'],
    ['2024-02-29', '2024-03-01', 'on 2024-02-29'],
    ['2024-02-01', '2024-05-01', 'from 2024-02-01 up to and including 2024-04-30'],
  ].map(([start, end, words]) => [
    `SELECT count(*) FROM Player WHERE seen >= '${start}' AND seen < '${end}'`,
    `The number of players where seen is ${words}.`,
  ]),
  ['SELECT count(DISTINCT city) FROM team', 'The number of different cities for all teams.'],
  [
    'SELECT city, count(p.id) FROM team t LEFT JOIN Player p ON t.id = p.team_id GROUP BY city',
    'For each team city, the number of players, including teams with none.',
  ],
  [
    'SELECT t.name, count(p.team_id) FROM team t LEFT JOIN Player p ON t.id = p.team_id GROUP BY t.id, t.name',
    'For each team, the number of players, including teams with none.',
  ],
  [
    'SELECT city, count(*) FROM team t LEFT JOIN Player p ON t.id = p.team_id GROUP BY t.id, city',
    'For each team, the team city and the number of rows for players, including teams with none.',
  ],
  [
    'SELECT sum(score) / count(*) FROM Player',
    'The total score divided by the number of players (dropping the remainder) for all players.',
  ],
  [
    'SELECT max(n) FROM (SELECT count(*) AS n FROM goal GROUP BY player_id)',
    'Step 1: for each player ID, the number of goals (called n). Answer: the highest n for the rows of step 1.',
  ],
])('%s', async (sql, reading) => {
  expect(readPlan(await mustLift(sql), club)).toBe(reading);
});

test('a relative time is said as it was meant', () => {
  const since = { kind: 'relativeTime', unit: 'month', offset: -1, start: true };
  const bound = mustBind(
    select([column('Player', 'Name')], { where: compare(column('Player', 'seen'), '>=', since) }),
  );
  expect(readPlan(bound, club)).toBe(
    'The name of players where seen is on or after the start of last month.',
  );
});

test('plans that differ only in a join key read differently', () => {
  const catalog = { ...club, joins: [...club.joins, key('Player.score', 'team.id')] };
  const bound = mustBind(select([column('Player', 'Name'), column('team', 'city')]), catalog);
  expect(readPlan(bound, catalog)).toContain('(where the player’s team ID is the team’s ID)');
  expect(readPlan(mustBind(bound.otherJoins[0].plan, catalog), catalog)).toContain(
    '(where the player’s score is the team’s ID)',
  );
});

test('a table that several keys lead to is called after its key', async () => {
  const tables = club.tables.map((table) =>
    table.name === 'team'
      ? { ...table, columns: [...table.columns, { ...table.columns[0], name: 'rival_id' }] }
      : table,
  );
  const catalog = { ...club, tables, joins: [...club.joins, key('team.rival_id', 'team.id')] };
  const bound = await mustLift(
    "SELECT b.name FROM team a JOIN team b ON b.id = a.rival_id WHERE a.city = 'Oslo'",
    catalog,
  );
  expect(readPlan(bound, catalog)).toBe('The rival name for teams where city is “Oslo”.');
});

test.each([
  [
    'count(*), sum(fee), avg(score), max(score), min(born)',
    'count,total fee,average score,highest score,earliest born',
  ],
  ['count(DISTINCT city), count(DISTINCT team_id), count(fee)', 'number of cities,number of teams,fee count'],
  ['round(100.0 * sum(active) / count(*), 1), sum(fee * score)', 'percentage,total fee times score'],
  ["strftime('%Y-%m', born), p.Name, t.name, rank() OVER (ORDER BY fee)", 'month,Name,team name,rank'],
])('the columns of %s are named in plain words', async (outputs, names) => {
  expect((await mustLift(`SELECT ${outputs} ${joined}`)).outputs.map(({ name }) => name).join()).toBe(names);
});
