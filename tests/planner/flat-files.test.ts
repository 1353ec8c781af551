/** What the headings and labels of a downloaded file ask of the linker, and of the doubts. */
import { expect, test } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { link } from '../../src/engine/link/link.ts';
import { readingAt } from '../../src/engine/link/readings.ts';
import { scaleOf } from '../../src/engine/link/units.ts';
import { coverageOf, doubtsOf } from '../../src/engine/planners/coverage/coverage.ts';
import { oddities } from '../../src/engine/planners/network/oddities.ts';
import { outOfReach } from '../../src/engine/planners/out-of-reach.ts';
import { lower } from '../../src/engine/query/lower/lower.ts';
import { parseQuery } from '../../src/engine/query/notation/parse.ts';
import { sortOf } from '../../src/engine/query/sorts.ts';
import { columnOf } from '../../src/engine/query/tree.ts';
import { NOW, openScript } from '../support/datasets.ts';

const dataset = await openScript(`
CREATE TABLE gym_v2 (MemberID INTEGER, member_name TEXT, team TEXT, street TEXT, term TEXT, pass TEXT, join_year INTEGER,
  join_month TEXT, day TEXT, "Income (k$)" INTEGER, debt INTEGER, AutoRenew TEXT, body_mass_index REAL, age INTEGER,
  exit_reason TEXT, due DATE, paid DATE, price REAL, towel_cost REAL, towels INTEGER, home_st TEXT, origin TEXT);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 72),
  pick(i, three) AS (SELECT i, '$[' || (i % 3) || ']' FROM n)
INSERT INTO gym_v2 SELECT i + 5000, IIF(i % 2, 'Ann Lee', 'Max Roy'), '["Health & Safety", "IT/Ops", "VP"]' ->> three,
  '["ELM AVE", "ELM ST", "St. Anne Rd"]' ->> three, '[" 6 months", "12 months", "24 months"]' ->> three,
  '["Pay as you go", "Two year", "Week to week"]' ->> three, 2021 + i / 37,
  SUBSTR('JanFebMarAprMayJunJulAugSepOctNovDec', i % 12 * 3 + 1, 3), SUBSTR('SunMonTueWedThuFriSat', i % 7 * 3 + 1, 3),
  20 + i, i * 300, IIF(i % 2, 'Yes', 'No'), 18 + i / 7.0, 18 + i, '["Ice", "Illness", "COD"]' ->> three,
  DATE('2022-01-01', i || ' days'), DATE('2022-01-03', (i * 2) || ' days'), i + 0.5, i / 9.0, i % 4,
  IIF(i % 2, 'TX', 'OH'), IIF(i % 2, 'Portugal', 'Fiber works') FROM pick;`);
const { catalog } = dataset;
const context = () => createContext(dataset, { now: NOW });
const askedOf = async (question) => ({ links: await link(question, context()), catalog, now: NOW });
const counted = (test) => `gym_v2; keep ${test}; summarise count(gym_v2)`;

async function doubts(question, text, before?) {
  const asked = { ...(await askedOf(question)), last: before && parseQuery(before, catalog) };
  const query = parseQuery(text, catalog);
  return doubtsOf(coverageOf(query, lower(query, catalog).edges, asked), asked.links).join(' ');
}

test.each([
  ['in H&S', 'team', ['Health & Safety']],
  ['in IT', 'team', ['IT/Ops']],
  ['the VPs', 'team', ['VP']],
  ['on Elm Avenue', 'street', ['ELM AVE']],
  ['on Saint Anne Road', 'street', ['St. Anne Rd']],
  ['for 6 months', 'term', [' 6 months']],
  ['a 2 year pass', 'pass', ['Two year']],
  ['on week to week', 'pass', ['Week to week']],
  ['by cash on delivery', 'exit_reason', ['COD']],
  ['too icy', 'exit_reason', ['Ice']],
  ['the Portugese', 'origin', ['Portugal']],
  ['from fibre', 'origin', ['Fiber works']],
  ['on weekends', 'day', ['Sat', 'Sun']],
  ['in Q3 2021', 'join_month', ['Aug', 'Jul', 'Sep']],
  ['in August 2021', 'join_year', [2021]],
  ['over $50,000', 'Income (k$)', [50]],
  ['over 50', 'Income (k$)', [50]],
  ['between 10 and 20k', 'debt', [10_000]],
  ['between 500 and 20k', 'debt', [500]],
  ['their 30s', 'age', [30, 31, 32, 33, 34, 35, 36, 37, 38, 39]],
])('"%s" beside %s', async (words, column, expected) => {
  const field = columnOf('gym_v2', column);
  const { values } = readingAt(await askedOf(words), 1, field, sortOf(catalog, field));
  expect(values.map(({ value }) => value).sort()).toEqual(expected);
});

test.each([
  ['Sales ($000s)', 1e3],
  ['budget_k', 1e3],
  ['Gross ($M)', 1e6],
  ['GDP (bn)', 1e9],
  ['Height (m)', 1],
  ['Cases per 1000', 1],
  ['Births per thousand', 1],
  ['Pop 2000', 1],
  ['Vitamin K', 1],
])('%s counts in %d', (name, scale) => {
  expect(scaleOf(name)).toBe(scale);
});

test.each([
  ['members', undefined],
  ['people', undefined],
  ['autorenew', 'AutoRenew'],
  ['BMI', 'body_mass_index'],
  ['by state', 'home_st'],
])('"%s" names %s', async (words, column) => {
  expect((await askedOf(words)).links.names.map((name) => name.column)).toContain(column);
});

test('"why" is refused, unless a column holds the reasons', async () => {
  expect(outOfReach(await link('why do members exit', context()), context())).toBeUndefined();
  expect(outOfReach(await link('why is debt so high', context()), context())).toContain('not why');
});

test.each([
  ['how many people were on autorenew', 'yes(AutoRenew)'],
  ['how many members joined in August 2021', 'join_year = 2021 and join_month = "Aug"'],
  ['how many members have a 6 month term', 'term = " 6 months"'],
  ['how many members are aged over 50', 'age > 50'],
])('"%s" is rightly %s', async (question, test) => {
  expect(await doubts(question, counted(test))).toBe('');
});

test.each([
  ['how many joined in August 2021', counted('join_month = "Aug"'), 'August 2021'],
  ['how many joined since August 2021', counted('join_year >= 2021 and join_month = "Aug"'), 'August 2021'],
  ['how many members in 2021', counted('debt = 2021'), '“2021”'],
  ['how many members have a 6 month term', counted('term = 6'), 'not among the values'],
  ['how many have a term of 12 months or more', counted('term >= "12 months"'), 'alphabetical'],
  ['how many members are aged over 50', counted('age < 50'), 'other side of “50”'],
  ['debt to income', 'gym_v2; summarise sum(debt) / sum([Income (k$)])', 'different scales'],
  ['total revenue', 'gym_v2; summarise sum(price * towel_cost)', 'no price times a quantity'],
])('"%s" is doubted as %s', async (question, text, doubt) => {
  expect(await doubts(question, text)).toContain(doubt);
});

test('a denial turns a bound round', async () => {
  expect(await doubts('how many members are not over 50', counted('age <= 50'))).not.toContain('other side');
});

test('"the same day" keeps the day', async () => {
  const [question, before] = ['same day in 2022', counted('join_year = 2021 and day = "Mon"')];
  expect(await doubts(question, counted('join_year = 2022'), before)).toContain('same “day”');
  expect(await doubts(question, counted('join_year = 2022 and day = "Mon"'), before)).toBe('');
});

test.each([
  ['members who paid late', counted('due > paid'), { upsideDown: 1 }],
  ['members who paid late', counted('paid > due'), { upsideDown: 0 }],
  ['members who paid early', counted('paid < due'), { upsideDown: 0 }],
  ['overdue members', counted('due < now'), { upsideDown: 0 }],
  ['average days late', 'gym_v2; summarise avg(duration(day, paid, due))', { upsideDown: 1 }],
  ['how many members', 'gym_v2; summarise distinct(member_name)', { addedCodes: 1 }],
  ['how many member names', 'gym_v2; summarise distinct(member_name)', { addedCodes: 0 }],
])('the oddities of "%s" as %s', async (question, text, expected) => {
  expect(oddities(parseQuery(text, catalog), await askedOf(question))).toMatchObject(expected);
});
