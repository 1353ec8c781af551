/** Readings that use every word and are wrong, beside their right twins. */
import { expect, test } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { link } from '../../src/engine/link/link.ts';
import { readingAt } from '../../src/engine/link/readings.ts';
import { coverageOf, doubtsOf } from '../../src/engine/planners/coverage/coverage.ts';
import { oddities } from '../../src/engine/planners/network/oddities.ts';
import { lower } from '../../src/engine/query/lower/lower.ts';
import { parseQuery } from '../../src/engine/query/notation/parse.ts';
import { columnOf } from '../../src/engine/query/tree.ts';
import { NOW, openScript } from '../support/datasets.ts';

const dataset = await openScript(`
CREATE TABLE yards (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO yards VALUES (1, 'Quay'), (2, 'Mill');
CREATE TABLE loads (id INTEGER PRIMARY KEY, yard INTEGER REFERENCES yards, cargo TEXT, region TEXT, buyer TEXT, driver TEXT,
  mass_kg REAL, cover INTEGER, inbound_delay INTEGER, outbound_delay INTEGER, bay INTEGER, sealed TEXT, crop TEXT,
  fiscal_year INTEGER, loaded TIMESTAMP, slot TEXT);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 60)
INSERT INTO loads SELECT i + 700, i % 2 + 1, IIF(i % 3, 'Barley, loose in bulk', 'Add-on'), IIF(i % 2, 'West Virginia', 'Ohio'),
  IIF(i % 2, 'Dept of Roads', 'Hobbs'), IIF(i % 2, 'LEE, ANN', 'ROY, MAX'), i * 9.5, i * 900000, i % 30, i % 29, i % 20,
  IIF(i % 2, 'True', 'False'), IIF(i % 2, '2021-22', '2022-23'), 2022 + i % 2,
  DATETIME('2022-01-01', (i * 199) || ' hours'), IIF(i % 2, '08:30', '22:15') FROM n;`);
const { catalog } = dataset;

const askedOf = async (question) => ({
  links: await link(question, createContext(dataset, { now: NOW })),
  catalog,
  now: NOW,
});

async function doubts(question, text) {
  const [asked, query] = [await askedOf(question), parseQuery(text, catalog)];
  return doubtsOf(coverageOf(query, lower(query, catalog).edges, asked), asked.links).join(' ');
}

const counted = (test) => `loads; keep ${test}; summarise count(loads)`;

test.each([
  ['how many barley loads', 'cargo = "Barley, loose in bulk"'],
  ['how many loads in FY23', 'fiscal_year = 2023'],
  ['how many loads in FY 2023', 'fiscal_year = 2023'],
  ['how many loads of the 2022-23 crop', 'crop = "2022-23"'],
  ['how many loads where sealed is false', 'not yes(sealed)'],
  ['how many loads after 10pm', 'cycle(hour, loaded) >= 22'],
  ['how many loads in bays 10-15', 'bay between 10 and 15'],
  ['how many loads outside Ohio or West Virginia', 'not region in ("Ohio", "West Virginia")'],
  ['how many loads with an inbound delay over 5', 'inbound_delay > 5'],
])('"%s" is rightly %s', async (question, test) => {
  expect(await doubts(question, counted(test))).toBe('');
});

test.each([
  ['how many loads in Virginia', counted('region = "West Virginia"'), 'only part of “West Virginia”'],
  ['how many loads in FY23', counted('loaded in @2023'), 'no use of “FY23”'],
  ['how many loads where sealed is false', counted('yes(sealed)'), '“false”'],
  ['how many loads after 10pm', counted('cycle(hour, loaded) > 22'), '10pm'],
  ['how many loads after 10pm', counted('mass_kg >= 22'), '10pm'],
  ['how many loads in bays 10-15', counted('bay in (10, 15)'), '10-15'],
  ['how many loads in bays 10-15', counted('bay > 15'), '10-15'],
  ['how many loads over 65', counted('id > 65'), 'identifier'],
  ['how many loads with cover over 30', counted('cover > 30'), 'Every cover is over 30'],
  ['how many loads in bay 1h30', counted('bay = "1h30"'), 'holds numbers'],
  ['average delay', 'loads; summarise avg(inbound_delay)', 'outbound delay'],
  ['total mass in tonnes', 'loads; summarise sum(mass_kg)', 'by the kilogram'],
  ['only Ohio', 'loads; keep region = "Ohio"; show loads', 'follow-up'],
])('"%s" is doubted as %s', async (question, text, doubt) => {
  expect(await doubts(question, text)).toContain(doubt);
});

test.each([
  ['Ann Lee', 'driver', 'text', ['LEE, ANN']],
  ['add-ons', 'cargo', 'text', ['Add-on']],
  ['department of roads', 'buyer', 'text', ['Dept of Roads']],
  ['2022-2023', 'crop', 'number', ['2022-23']],
  ['30m', 'cover', 'number', [30_000_000]],
  ['30m', 'bay', 'number', [30]],
  ['3-6', 'bay', 'number', [3, 4, 5, 6]],
  ['10pm', 'slot', 'text', ['22:00']],
])('"%s" beside %s', async (words, column, sort, expected) => {
  const { values } = readingAt(await askedOf(words), 0, columnOf('loads', column), sort);
  expect(values.map(({ value }) => value)).toEqual(expected);
});

test.each([
  ['loads at the Mill', counted('yard = 1 and yards.name = "Mill"'), { repeats: 1 }],
  ['loads by yard', 'loads; summarise count(loads) by yard', { fineGroups: 1 }],
  ['loads by yard id', 'loads; summarise count(loads) by yard', { fineGroups: 0 }],
])('the oddities of "%s" as %s', async (question, text, expected) => {
  expect(oddities(parseQuery(text, catalog), await askedOf(question))).toMatchObject(expected);
});
