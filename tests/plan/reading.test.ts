import { expect, test } from 'vitest';
import { column, compare, select } from '../../src/engine/plan/build.ts';
import { readParts, readPlan } from '../../src/engine/plan/reading.ts';
import { partAt } from '../../src/engine/plan/walk.ts';
import { club, key, mustBind, mustLift } from './club.ts';

const joined = 'FROM Player p JOIN team t ON t.id = p.team_id';

test.each([
  ['SELECT count(*) FROM Player', 'The number of players.'],
  ['SELECT * FROM Player WHERE score >= 20000', 'All columns of players where score is at least 20,000.'],
  [`SELECT count(*) ${joined} WHERE city = 'Oslo'`, 'The number of players where team city is “Oslo”.'],
  [
    `SELECT city, avg(fee) ${joined} GROUP BY city HAVING count(*) > 1 ORDER BY 2 DESC LIMIT 5`,
    'For each team city, the average fee for players, keeping those where the number of players is more than 1, sorted by the average fee (highest first), only the first 5.',
  ],
  [
    `SELECT t.name ${joined} GROUP BY t.id ORDER BY count(*) DESC LIMIT 1`,
    'The team name for each team among players, sorted by the number of players (highest first), only the first one.',
  ],
  [
    "SELECT DISTINCT Name FROM Player WHERE born < '2001-01-01' AND (Name LIKE 'A%' OR score NOT IN (1, 2))",
    'The name of players where born is before 2001-01-01 and (name starts with “A” or score is not 1 or 2), without repeats.',
  ],
  [
    'SELECT name FROM team WHERE NOT EXISTS (SELECT 1 FROM Player WHERE team_id = team.id)',
    'The name of teams where there are no players (where team ID is that team’s ID).',
  ],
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

test('each part leads to what it says', async () => {
  const bound = await mustLift("SELECT max(fee) FROM Player WHERE Name <> 'Ann' LIMIT 2");
  const parts = readParts(bound, club).filter(({ role }) => role);
  expect(parts.map(({ role, text, path }) => [role, text, partAt(bound.plan, path)])).toMatchObject([
    ['function', 'The highest', { fn: 'max' }],
    ['column', 'fee', { name: 'fee' }],
    ['table', 'players', { table: 'Player' }],
    ['column', 'name', { name: 'Name' }],
    ['comparison', 'is not', { op: '<>' }],
    ['value', '“Ann”', { value: 'Ann' }],
    ['limit', '2', 2],
  ]);
});
