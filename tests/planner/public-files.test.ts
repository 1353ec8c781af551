/** What published files ask of the planner: lists in a cell, placeholders, yearly figures, hours and units. */
import { expect, test } from 'vitest';
import { listFormOf } from '../../src/engine/catalog/lists.ts';
import { completed } from '../../src/engine/checks/complete-query.ts';
import { createContext } from '../../src/engine/context.ts';
import { examineQuery } from '../../src/engine/examine.ts';
import { asMeant } from '../../src/engine/link/as-meant.ts';
import { link } from '../../src/engine/link/link.ts';
import { coverageOf, doubtsOf } from '../../src/engine/planners/coverage/coverage.ts';
import { oddities } from '../../src/engine/planners/network/oddities.ts';
import { lower } from '../../src/engine/query/lower/lower.ts';
import { parseQuery } from '../../src/engine/query/notation/parse.ts';
import { sortOf } from '../../src/engine/query/sorts.ts';
import { columnOf } from '../../src/engine/query/tree.ts';
import { NOW, openScript } from '../support/datasets.ts';

const dataset = await openScript(`
CREATE TABLE tours (id INTEGER PRIMARY KEY, themes TEXT, fee TEXT, guide_id INTEGER, guide_name TEXT, began TIMESTAMP,
  walk_sec INTEGER, depth REAL, ages TEXT, origin TEXT, destination TEXT, harbour TEXT, mist_level INTEGER, mdcn INTEGER, boxes INTEGER);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 48)
INSERT INTO tours SELECT i, '["Art", "Food, Art", "Martial arts, Food", "Food, Art, Wine"]' ->> (i % 4), '$' || (i * 7) || '.50',
  i % 4, IIF(i % 2, 'Ann', 'Max'), DATETIME('2022-01-01 00:30', i || ' hours'), 120, IIF(i > 45, -999, i),
  '["18-24", "25-34", "35-44", "45+"]' ->> (i % 4), IIF(i % 2, 'Oslo', 'Bergen'), IIF(i % 3, 'Oslo', 'Bergen'), 'Quay', i, i, i FROM n;
CREATE TABLE herds (farm TEXT, year INTEGER, cows INTEGER);
WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 11)
INSERT INTO herds SELECT '["Elm", "Oak", "Ash"]' ->> (i % 3), 2019 + i / 3, 50 + i FROM n;`);
const { catalog } = dataset;
const context = () => createContext(dataset, { now: NOW });
const askedOf = async (question) => ({ links: await link(question, context()), catalog, now: NOW });
const counted = (test) => `tours; keep ${test}; summarise count(tours)`;

async function read(question, text, before?) {
  const asked = { ...(await askedOf(question)), last: before && parseQuery(before, catalog) };
  const { said, query } = asMeant(parseQuery(text, catalog), asked);
  const { outcome } = await examineQuery(query, context(), {});
  const doubts = doubtsOf(coverageOf(said, lower(query, catalog).edges, asked), asked.links);
  return {
    rows: outcome.rows,
    doubts: [...doubts, ...outcome.findings.filter(({ doubt }) => doubt).map(({ kind }) => kind)].join(' '),
  };
}

test.each([
  [
    ['a, b', 'b', 'b, c, a'],
    ['a', 'b', 'c'],
  ],
  [
    ["['a', 'b']", '[]', "['c']"],
    ["'a'", "'b'", "'c'"],
  ],
  [
    ['{a,"b c"}', '{"b c"}'],
    ['a', '"b c"'],
  ],
  [['Lee, Ann', 'Roy, Max', 'Cher'], undefined],
  [['Leeds, England', 'York, England', '1 Elm St, Hull, England'], undefined],
  [['1,200', '200', '3,200'], undefined],
  [['{"a":1,"b":2}', '{"b":2}'], undefined],
])('the items of %j are %j', (cells, items) => {
  expect(listFormOf(cells)?.items).toEqual(items);
});

test.each([
  ['how many food tours', counted('themes = "Food"'), 36],
  ['how many art tours', counted('themes = "Art"'), 36],
  ['how many tours without wine', counted('themes <> "Wine"'), 36],
  ['how many tours have both food and art', counted('themes in ("Food", "Art")'), 24],
  ['how many tours between 10pm and 2am', counted('cycle(hour, began) >= 22 or cycle(hour, began) <= 2'), 8],
  ['how many tours between 10pm and 2am', counted('boxes between 2 and 22'), 8],
  ['how many tours between 9am and 5pm', counted('cycle(hour, began) between 9 and 17'), 16],
  ['how many tours after 10pm', counted('cycle(hour, began) > 22'), 4],
  ['how many tours with ages over 34', counted('ages in ("35-44", "45+")'), 24],
  ['how many tours with ages under 35', counted('ages in ("25-34", "18-24")'), 24],
  ['average walk in minutes', 'tours; summarise avg(walk_sec)', 2],
  ['highest depth', 'tours; summarise max(depth)', 45],
  ['cows in 2019', 'herds; keep year = 2019; summarise sum(cows)', 153],
])('"%s" as %s is %d, with no doubt', async (question, text, figure) => {
  expect(await read(question, text)).toEqual({ rows: [[figure]], doubts: '' });
});

test.each([
  ['tours by theme', 'tours; summarise count(tours) by themes', 'each combination'],
  ['how many tours have food and art', counted('themes in ("Food", "Art")'), 'any of these'],
  ['how many tours with ages over 35', counted('ages in ("25-34", "18-24")'), '35'],
  ['average depth', 'tours; summarise avg(depth)', 'placeholder'],
  ['tour with the lowest depth', 'tours; top 1 depth up; show tours', 'placeholder'],
  ['cows by farm', 'herds; summarise sum(cows) by farm', 'all years'],
  ['since 2020', 'herds; keep year >= 2020; show herds', 'follow-up'],
  ['without wine', counted('themes <> "Wine"'), 'drops the earlier', counted('themes contains "Food"')],
])('"%s" as %s is doubted', async (question, text, doubt, before?) => {
  expect((await read(question, text, before)).doubts).toContain(doubt);
});

test.each([
  ['harbor', 'harbour'],
  ['mistiest', 'mist_level'],
  ['drug', 'mdcn'],
])('"%s" names %s', async (word, column) => {
  expect((await askedOf(`tours by ${word}`)).links.names.map((name) => name.column)).toContain(column);
});

test('amounts that start with a currency sign are numbers', () => {
  expect(sortOf(catalog, columnOf('tours', 'fee'))).toBe('number');
});

test('two guides of one name stay two', () => {
  const by = (groups) => parseQuery(`tours; summarise count(tours) by ${groups}`, catalog);
  expect(completed(by('guide_name'), catalog, 'tours per guide')).toEqual(by('guide_name, guide_id'));
  expect(completed(by('guide_name'), catalog, 'tours per guide name')).toEqual(by('guide_name'));
});

test.each([
  ['origin', 0],
  ['destination', 1],
])('"from" a place, sought in %s', async (column, upsideDown) => {
  const query = parseQuery(counted(`${column} = "Oslo"`), catalog);
  expect(oddities(query, await askedOf('how many tours from Oslo'))).toMatchObject({ upsideDown });
});
