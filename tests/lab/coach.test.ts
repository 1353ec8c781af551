/** What the coach proposes before any trial, which no decision of a planner can change. */
import { expect, it } from 'vitest';
import { definitionCandidates } from '../../src/lab/coach/definitions.ts';
import { lessonKey } from '../../src/lab/coach/lesson.ts';
import { study } from '../../src/lab/coach/study.ts';
import { synonymCandidates } from '../../src/lab/coach/synonyms.ts';
import { NOW, openScript } from '../support/datasets.ts';

const dataset = await openScript(`
  CREATE TABLE wards (ward_id INTEGER PRIMARY KEY, name TEXT, capacity INTEGER, tag TEXT UNIQUE);
  CREATE TABLE nurses (nurse_id INTEGER PRIMARY KEY, last_name TEXT, grade TEXT, ward_id INTEGER REFERENCES wards);
  CREATE TABLE spills (id INTEGER PRIMARY KEY, zone TEXT, litres REAL);
  INSERT INTO wards VALUES (1, 'North', 20, 'n'), (2, 'South', 30, 's');
  INSERT INTO nurses VALUES (1, 'Ito', 'G7', 1), (2, 'Berg', 'G2', 2);
  INSERT INTO spills VALUES (1, 'n', 2.5), (2, 'n', 1), (3, 'x', 4), (4, 'y', 4);
`);
const refused = { status: 'refused', confidence: 0, sql: null, right: false };

/** Likeliest first. */
async function proposals(...pairs) {
  const cases = [];
  for (const [question, sql, note] of pairs)
    cases.push(await study({ id: question, question, sql, note }, dataset, { now: NOW }, refused));
  return [...synonymCandidates(cases, dataset.catalog), ...definitionCandidates(cases, dataset)]
    .sort((a, b) => b.weight - a.weight)
    .map(({ lesson }) => lessonKey(lesson));
}

it.each([
  [
    'wards + synonym: pavilion',
    ['How many nurses has each pavilion id?', 'SELECT ward_id, COUNT(*) FROM nurses GROUP BY ward_id'],
  ],
  [
    'wards.capacity + synonym: number of cot',
    ['List the number of cots of wards', 'SELECT capacity FROM wards'],
  ],
  [
    'nurses.last_name + synonym: clan name',
    ['List the clan names of nurses', 'SELECT last_name FROM nurses'],
  ],
  [
    'nurses + synonym: night owl',
    ['How many night owls are there?', 'SELECT COUNT(*) FROM nurses'],
    ['List the grades of night owls', 'SELECT grade FROM nurses'],
    ['List the last names of night owls', 'SELECT last_name FROM nurses'],
  ],
])('puts first %s', async (lesson, ...pairs) => {
  expect((await proposals(...pairs))[0]).toBe(lesson);
});

it.each([
  [
    'spills + join: spills.zone = wards.tag',
    'Litres of spills by ward name',
    'SELECT name, litres FROM spills JOIN wards ON zone = tag',
  ],
  [
    /^nurses \+ filter: matron = .*grade.* = 'G7'$/,
    'How many nurses are matrons?',
    "SELECT COUNT(*) FROM nurses WHERE grade = 'G7'",
  ],
  [
    'Definitions + big: over 25 beds',
    'Which wards are big?',
    'SELECT name FROM wards WHERE capacity > 25',
    'big means over 25 beds',
  ],
])('proposes %s', async (lesson, ...pair) => {
  expect(await proposals(pair)).toContainEqual(
    typeof lesson === 'string' ? lesson : expect.stringMatching(lesson),
  );
});

it('proposes no synonym for a value, or for a word that comes with different things', async () => {
  const all = await proposals(
    ['What is the capacity of North?', "SELECT capacity FROM wards WHERE name = 'North'"],
    ['Count them pronto', 'SELECT COUNT(*) FROM nurses'],
    ['List the litres pronto', 'SELECT litres FROM spills'],
  );
  expect(all.join()).not.toMatch(/north|pronto/);
});
