import { expect, test } from 'vitest';
import { readPlan } from '../../src/engine/sql/plan/reading.ts';
import { mustLift } from './club.ts';

test.each([
  [
    'SELECT count(DISTINCT Name) FROM Player WHERE score >= 20000',
    'The number of different name values from players where score is at least 20,000.',
  ],
  [
    `SELECT city, avg(fee) FROM Player p JOIN team t ON t.id = p.team_id
      GROUP BY city HAVING count(*) > 1 ORDER BY 2 DESC LIMIT 5`,
    'Team city and the average fee from players joined with teams, for each team city, keeping those where the number of rows is more than 1, sorted by the average fee (descending), keeping the first 5.',
  ],
  [
    "SELECT upper(Name) FROM Player WHERE fee IS NULL AND (Name LIKE 'A%' OR score NOT IN (1, 2))",
    'Name in upper case from players where fee is missing and (name is like “A%” or score is not 1 or 2).',
  ],
  [
    'SELECT Name, rank() OVER (PARTITION BY team_id ORDER BY score DESC) FROM Player',
    'Name and the rank in each team ID along score (descending) from players.',
  ],
  [
    'SELECT name FROM team UNION ALL SELECT Name FROM Player',
    '(name from teams) followed by (name from players).',
  ],
])('%s', async (sql, reading) => {
  expect(readPlan(await mustLift(sql))).toBe(reading);
});
