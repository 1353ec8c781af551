import { beforeAll, describe, expect, it } from 'vitest';
import { applyEdit } from '../../src/engine/edit/apply.ts';
import { partsOf } from '../../src/engine/edit/parts.ts';
import { columnsWithRows, rowsBehind } from '../../src/engine/edit/rows-behind.ts';
import { openScript } from '../support/datasets.ts';
import { comparable, expectedRows, planOf, rowsOf } from '../support/plans.ts';

let dataset;
beforeAll(async () => {
  dataset = await openScript(`
    CREATE TABLE ports (id INTEGER PRIMARY KEY, name TEXT, coast TEXT);
    INSERT INTO ports VALUES (1, 'Newport', 'east'), (2, 'Newport', 'west'), (3, 'Hull', 'east'), (4, 'Idle', NULL);
    CREATE TABLE trips (id INTEGER PRIMARY KEY, origin INTEGER REFERENCES ports, goal INTEGER REFERENCES ports,
      cargo TEXT, weight REAL, sailed DATE);
    INSERT INTO trips VALUES (1, 1, 2, 'salt', 10.1, '2023-05-01'), (2, 1, 3, '5% tin', 20.2, '2024-01-15'),
      (3, 2, 3, 'salt', 5, '2024-02-01'), (4, 3, 1, NULL, NULL, '2024-02-20'), (5, NULL, 1, 'tin', 7, '2024-03-01');
    CREATE TABLE crates (id INTEGER PRIMARY KEY, trip_id INTEGER REFERENCES trips, size INTEGER);
    INSERT INTO crates VALUES (1, 1, 2), (2, 1, 3), (3, 2, 4), (4, NULL, NULL);`);
});

const byCargo = 'SELECT cargo, SUM(weight) FROM trips GROUP BY cargo';
const byPort =
  'SELECT p.name, SUM(t.weight) FROM trips t JOIN ports p ON t.origin = p.id GROUP BY p.id, p.name';
const heavy = 'SELECT id FROM trips WHERE weight > 6';
const in2024 = "SELECT id FROM trips WHERE sailed >= '2024-01-01' AND id < 5 AND sailed < '2025-01-01'";
const saltShare = "SELECT 100.0 * COUNT(*) FILTER (WHERE cargo = 'salt') / COUNT(*) AS percentage FROM trips";
const withCrates =
  'SELECT id FROM trips WHERE EXISTS (SELECT 1 FROM crates WHERE trip_id = trips.id AND size > 3)';
const bestOfEach = `SELECT cargo, weight FROM (SELECT cargo, weight, ROW_NUMBER() OVER (PARTITION BY cargo ORDER BY weight DESC) AS place FROM trips) WHERE place <= 1`;

function controlsOf(plan) {
  const { parts, additions } = partsOf(plan, dataset.catalog);
  return [...parts.flatMap((part) => part.controls), ...additions];
}

/** Picks a choice of the control with that label, or else types into it. */
async function edited(sql, label, wanted) {
  const plan = await planOf(sql, dataset);
  const control = controlsOf(plan).find((each) => each.label === label);
  const edit = control.choices?.find((choice) => choice.label === wanted)?.edit ?? control.input.edit;
  return applyEdit(plan, structuredClone(edit), dataset.catalog, wanted);
}

it('reads a plan as parts', async () => {
  const plan = await planOf(
    `SELECT cargo, SUM(weight) FROM trips WHERE sailed >= '2024-01-01' GROUP BY 1 ORDER BY 1 DESC LIMIT 2`,
    dataset,
  );
  const lines = partsOf(plan, dataset.catalog).parts.map((part) =>
    [part.lead, ...part.controls.map(({ label }) => label)].join('/'),
  );
  expect(lines).toEqual([
    'Show/total/weight',
    'for each/cargo',
    'where/sailed/is on or after/2024-01-01',
    'sorted by/cargo/descending',
    'the first/2',
  ]);
});

it.each([
  [
    `${byCargo} ORDER BY 2 DESC LIMIT 1`,
    'total',
    'average',
    `${byCargo.replace('SUM', 'AVG')} ORDER BY 2 DESC LIMIT 1`,
  ],
  [
    byCargo,
    'cargo',
    'month of sailed',
    "SELECT strftime('%Y-%m', sailed), SUM(weight) FROM trips GROUP BY 1 ORDER BY 1",
  ],
  [byPort, 'port', 'cargo', byCargo],
  [byPort, 'by t.origin', 'by t.goal', byPort.replace('origin', 'goal')],
  [byPort, 'matched rows only', 'keeping unmatched rows', byPort.replace('JOIN', 'LEFT JOIN')],
  [heavy, 'is more than', 'is at most', 'SELECT id FROM trips WHERE weight <= 6'],
  [heavy, '6', '10.5', 'SELECT 2'],
  [heavy, 'Limit', '1', 'SELECT 1'],
  [heavy, 'Column', 'cargo', 'SELECT id, cargo FROM trips WHERE weight > 6'],
  [
    'SELECT id FROM crates',
    'Column',
    'cargo',
    'SELECT c.id, cargo FROM crates c LEFT JOIN trips t ON trip_id = t.id',
  ],
  [heavy, 'Group', 'cargo', 'SELECT cargo, COUNT(*) FROM trips WHERE weight > 6 GROUP BY 1'],
  ["SELECT id FROM trips WHERE cargo = 'salt'", '“salt”', 'tin', 'SELECT 5'],
  ["SELECT id FROM trips WHERE cargo LIKE '%salt%'", '“salt”', '%', 'SELECT 2'],
  [in2024, '2024', '2023', 'SELECT 1'],
  [in2024, '2024', '2024-02', 'VALUES (3), (4)'],
  [in2024, '2024', '2023 q2', 'SELECT 1'],
  [in2024, '2024', '2024-01-15', 'SELECT 2'],
  [in2024, 'is in', 'is before', 'SELECT 1'],
  [saltShare, '“salt”', 'tin', 'SELECT 20'],
  [withCrates, '3', '1', 'VALUES (1), (2)'],
  [withCrates, 'it has some', 'it has no', 'VALUES (1), (3), (4), (5)'],
  [
    'SELECT SUM(size) FROM trips t JOIN crates c ON trip_id = t.id',
    'size',
    'weight',
    'SELECT SUM(weight) FROM trips',
  ],
])('in %s, changes "%s" to "%s"', async (before, label, wanted, after) => {
  const { plan } = await edited(before, label, wanted);
  expect(comparable(await rowsOf(plan, dataset), after)).toEqual(await expectedRows(after, dataset));
});

it.each([
  [heavy, '6', 'six', '"six" is not a number.'],
  [in2024, '2024', '2024-13', '"2024-13" is not a period such as 2024, 2024-Q1, 2024-03 or 2024-03-31.'],
  [heavy, 'Limit', '-1', '"-1" is not a number of rows.'],
  [
    "SELECT id FROM trips WHERE sailed < '2024-01-01'",
    '2024-01-01',
    '2024-02-30',
    '"2024-02-30" is not a date such as 2024-03-31.',
  ],
])('says what is wrong with typed text', async (sql, label, typed, message) => {
  expect(await edited(sql, label, typed)).toMatchObject({ ok: false, errors: [{ message }] });
});

it.each([
  `${byPort} HAVING COUNT(*) > 0 ORDER BY 2 DESC LIMIT 2`,
  "SELECT DISTINCT cargo, sailed FROM trips WHERE (cargo IN ('salt', 'tin') OR weight BETWEEN 1 AND 9) AND goal IS NOT NULL",
  in2024,
  saltShare,
  withCrates,
  bestOfEach,
  'SELECT name FROM ports UNION SELECT cargo FROM trips',
])('offers only changes that run, for %s', async (sql) => {
  const plan = await planOf(sql, dataset);
  const removals = partsOf(plan, dataset.catalog).parts.flatMap(({ remove }) => remove ?? []);
  const edits = [
    ...controlsOf(plan).flatMap(({ choices = [] }) => choices.map(({ edit }) => edit)),
    ...removals,
  ];
  expect(edits.length).toBeGreaterThan(5);
  for (const edit of edits) {
    const result = applyEdit(plan, structuredClone(edit), dataset.catalog);
    expect(result.errors, JSON.stringify(edit)).toBeUndefined();
    await rowsOf(result.plan, dataset);
  }
});

describe('the rows behind a cell', () => {
  async function idsBehind(sql) {
    const plan = await planOf(sql, dataset);
    const [column] = columnsWithRows(plan, dataset.catalog);
    const ids = [];
    for (const row of await rowsOf(plan, dataset)) {
      const rows = await rowsOf(rowsBehind(plan, row, column, dataset.catalog), dataset);
      ids.push(rows.map(([id]) => id).sort());
    }
    return ids;
  }

  it.each([
    ['SELECT cargo, COUNT(*) FROM trips GROUP BY 1 ORDER BY 1', [[4], [2], [1, 3], [5]]],
    [
      "SELECT strftime('%Y', sailed), AVG(weight) FROM trips WHERE id < 5 GROUP BY 1 ORDER BY 1",
      [[1], [2, 3]],
    ],
    [`${byPort} ORDER BY p.id`, [[1, 2], [3], []]],
    [
      'SELECT p.id, COUNT(t.id) FROM ports p LEFT JOIN trips t ON origin = p.id GROUP BY 1 ORDER BY 1',
      [[1, 2], [3], [4], []],
    ],
    ["SELECT COUNT(*) FILTER (WHERE cargo = 'salt') FROM trips", [[1, 3]]],
    ['SELECT COUNT(*) FROM trips t JOIN crates ON trip_id = t.id WHERE t.id = 2', [[3]]],
  ])('of %s', async (sql, expected) => {
    expect(await idsBehind(sql)).toEqual(expected);
  });

  it('are none for a cell that sums up nothing', async () => {
    expect(rowsBehind(await planOf(byCargo, dataset), ['salt', 15.1], 0, dataset.catalog)).toBeUndefined();
  });
});
