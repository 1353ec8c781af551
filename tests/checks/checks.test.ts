import { describe, expect, test } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { createDataset } from '../../src/engine/dataset.ts';
import { examine } from '../../src/engine/examine.ts';
import { column, select } from '../../src/engine/sql/plan/build.ts';
import { QueryError } from '../../src/engine/ports.ts';
import { CHINOOK, NORTHWIND, openFixture, openScript, SHOP } from '../support/datasets.ts';
import { examined, kinds, rowsOf, sorted } from '../support/examined.ts';

const clinic = await openScript(`
  CREATE TABLE wards (id INTEGER PRIMARY KEY, name TEXT, budget REAL, site TEXT);
  CREATE TABLE patients (id INTEGER PRIMARY KEY, name TEXT, age INTEGER, ward_id INTEGER REFERENCES wards,
    town TEXT, born DATE, height TEXT, pulse INTEGER, fee NUMERIC);
  CREATE TABLE drugs (id INTEGER PRIMARY KEY, name TEXT, price REAL);
  CREATE TABLE doses (patient_id INTEGER REFERENCES patients, drug_id INTEGER REFERENCES drugs, mg INTEGER);
  CREATE TABLE bills (patient_id INTEGER REFERENCES patients, amount REAL);
  CREATE TABLE calls (patient_id INTEGER, note TEXT);
  INSERT INTO wards VALUES (1,'North',100,'A'),(2,'South',100,'A'),(3,'East',50,NULL),(4,'West',70,'B');
  INSERT INTO patients VALUES
    (1,'Ada',30,1,'Leeds','1994-03-01','170',60,5),(2,'Bo',40,1,'Leeds ','1984-12-31','99',80,7),
    (3,'Cy',80,2,'York','1944-01-01','N/A','',9),(4,'Di',NULL,3,'YORK','2004-06-01','181',70,3),
    (5,'Ed',40,NULL,'Hull','2005-01-01','165',90,1);
  INSERT INTO drugs VALUES (1,'Salve',2),(2,'Tonic',5);
  INSERT INTO doses VALUES (1,1,10),(1,1,10),(1,2,5),(2,1,20),(3,2,5),(4,1,1),(4,2,1);
  INSERT INTO bills VALUES (1,10),(1,10),(2,30),(4,5);
  INSERT INTO calls VALUES (1,'a_b'),(2,'axb'),(77,'c'),(78,'d'),(79,'e');`);
const chinook = await openFixture(CHINOOK);

const DOSED = 'patients p JOIN doses d ON d.patient_id = p.id';

// What goes wrong, the finding, the wrong query, and a right one written another way.
const faults = [
  ['a mean weighted by a join', 'fan-out', `SELECT AVG(age) FROM ${DOSED}`, `SELECT 50`],
  [
    'equal values of different rows',
    'fan-out',
    `SELECT SUM(budget) FROM wards w JOIN patients p ON p.ward_id = w.id`,
    `SELECT 250`,
  ],
  [
    'two grains, with NULL as a group',
    'fan-out',
    `SELECT site, SUM(budget), COUNT(*), MAX(mg) FROM wards w JOIN patients p ON p.ward_id = w.id JOIN doses d ON d.patient_id = p.id GROUP BY site`,
    `VALUES ('A', 200, 5, 20), ('B', 70, 0, NULL), (NULL, 50, 2, 1)`,
  ],
  [
    'two children with no keys and identical rows',
    'fan-out',
    `SELECT p.name, SUM(mg), SUM(amount) FROM ${DOSED} JOIN bills b ON b.patient_id = p.id GROUP BY p.id HAVING SUM(amount) < 25`,
    `VALUES ('Ada', 25, 20), ('Di', 2, 5)`,
  ],
  [
    'a sum chosen by the repeating side',
    'fan-out',
    `SELECT SUM(CASE WHEN drug_id = 1 THEN fee END), SUM(fee) FILTER (WHERE drug_id = 2) FROM ${DOSED}`,
    `SELECT 15, 17`,
  ],
  [
    'a sum inside a named query',
    'fan-out',
    `WITH t AS (SELECT SUM(fee) AS fees FROM ${DOSED} WHERE mg > 4) SELECT fees FROM t`,
    `SELECT 21`,
  ],
  [
    'a mean over a subquery that joins',
    'fan-out',
    `SELECT AVG(age) FROM (SELECT age, mg FROM ${DOSED})`,
    `SELECT 50`,
  ],
  [
    'a sum over named queries that join',
    'fan-out',
    `WITH j AS (SELECT p.*, mg FROM ${DOSED}), k AS (SELECT * FROM j WHERE mg > 1) SELECT w.name, SUM(fee), SUM(mg) FROM k JOIN wards w ON w.id = k.ward_id WHERE w.id < 3 GROUP BY w.id`,
    `VALUES ('North', 12, 45), ('South', 9, 5)`,
  ],
  [
    'no partner counted as one',
    'null-trap',
    `SELECT p.name, COUNT(*) FROM patients p LEFT JOIN doses d ON d.patient_id = p.id WHERE p.id > 3 GROUP BY p.id`,
    `VALUES ('Di', 2), ('Ed', 0)`,
  ],
  [
    'a negation of tidied text',
    'null-trap',
    `SELECT name FROM wards WHERE lower(site) <> 'a'`,
    `VALUES ('East'), ('West')`,
  ],
  [
    'neither one nor the other',
    'null-trap',
    `SELECT name FROM wards WHERE NOT (site = 'A' OR site = 'B')`,
    `SELECT 'East'`,
  ],
  [
    'a date without quotes',
    'date-affinity',
    `SELECT name FROM patients WHERE born < 1984-12-31`,
    `SELECT 'Cy'`,
  ],
  [
    'a month of one digit',
    'date-affinity',
    `SELECT name FROM patients WHERE strftime('%m', born) IN ('3', '12')`,
    `VALUES ('Ada'), ('Bo')`,
  ],
  [
    'a tie for row number 1',
    'tie',
    `SELECT name FROM (SELECT name, ROW_NUMBER() OVER (PARTITION BY site ORDER BY budget DESC) AS n FROM wards) WHERE n = 1`,
    `SELECT name FROM wards`,
  ],
  [
    'a tie beside a maximum',
    'tie',
    `SELECT name, MAX(budget) FROM wards`,
    `VALUES ('North', 100), ('South', 100)`,
  ],
  [
    'a list that repeats',
    'fan-out',
    `SELECT name FROM ${DOSED} WHERE drug_id = 1`,
    `VALUES ('Ada'), ('Bo'), ('Di')`,
  ],
  [
    'the fewest, which is none',
    'null-trap',
    `SELECT w.name FROM wards w JOIN patients p ON p.ward_id = w.id GROUP BY w.id ORDER BY COUNT(*) LIMIT 1`,
    `SELECT 'West'`,
  ],
  [
    'the youngest, who has no age',
    'null-trap',
    `SELECT name FROM patients ORDER BY age LIMIT 1`,
    `SELECT 'Ada'`,
  ],
  ['= NULL', 'null-trap', `SELECT name FROM patients WHERE age = NULL`, `SELECT 'Di'`],
  [
    'NOT IN a list',
    'null-trap',
    `SELECT name FROM wards WHERE site NOT IN ('A', 'C')`,
    `VALUES ('East'), ('West')`,
  ],
  [
    'NOT IN a grouped query',
    'null-trap',
    `SELECT name FROM wards WHERE id NOT IN (SELECT ward_id FROM patients GROUP BY 1)`,
    `SELECT 'West'`,
  ],
  [
    'a forgotten join',
    'cross-product',
    `SELECT p.name FROM patients p, wards w WHERE w.name = 'South'`,
    `SELECT 'Cy'`,
  ],
  [
    'text compared as text',
    'text-number',
    `SELECT name FROM patients WHERE height > '169'`,
    `VALUES ('Ada'), ('Di')`,
  ],
  [
    'the row of the highest text',
    'text-number',
    `SELECT name FROM patients WHERE height = (SELECT MAX(height) FROM patients)`,
    `SELECT 'Di'`,
  ],
  ['a blank among numbers', 'text-number', `SELECT MAX(pulse), AVG(pulse) FROM patients`, `SELECT 90, 75`],
  ['a NUMERIC column', 'integer-division', `SELECT fee / 2 FROM patients WHERE id = 1`, `SELECT 2.5`],
  ['padding in a filter', 'padded', `SELECT COUNT(*) FROM patients WHERE town = 'Leeds'`, `SELECT 2`],
  [
    'padding in groups',
    'padded',
    `SELECT town, COUNT(*) FROM patients WHERE id < 3 GROUP BY town`,
    `SELECT 'Leeds', 2`,
  ],
  ['two spellings', 'letter-case', `SELECT COUNT(*) FROM patients WHERE town = 'York'`, `SELECT 2`],
  ['a year beside a date', 'date-affinity', `SELECT name FROM patients WHERE born > '2004'`, `SELECT 'Ed'`],
  [
    'a year as text and as a number',
    'date-affinity',
    `SELECT name FROM patients WHERE strftime('%Y', born) = 1984`,
    `SELECT 'Bo'`,
  ],
  [
    'a time beside a date',
    'date-affinity',
    `SELECT name FROM patients WHERE born >= '2005-01-01 00:00:00'`,
    `SELECT 'Ed'`,
  ],
  ['an underscore', 'wildcard', `SELECT note FROM calls WHERE note LIKE '%a_b%'`, `SELECT 'a_b'`],
  [
    'a tie among groups',
    'tie',
    `SELECT p.name FROM patients p JOIN bills b ON b.patient_id = p.id WHERE p.id > 1 GROUP BY p.id ORDER BY COUNT(*) DESC LIMIT 1`,
    `VALUES ('Bo'), ('Di')`,
  ],
  [
    'a tie in a subquery',
    'tie',
    `SELECT name FROM patients WHERE ward_id = (SELECT id FROM wards ORDER BY budget DESC LIMIT 1)`,
    `VALUES ('Ada'), ('Bo'), ('Cy')`,
  ],
];

/** The same rows under a catalog that calls them many, so that the checks take their cheap ways. */
function asLarge(dataset) {
  const tables = dataset.catalog.tables.map((table) => ({
    ...table,
    rowCount: 10_000_000,
    columns: table.columns.map((each) => ({ ...each, profile: { ...each.profile, sampled: true } })),
  }));
  const sent = [];
  const { database } = dataset;
  const counting = {
    dialect: database.dialect,
    explain: (statement) => database.explain(statement),
    query: (statement, options) => (sent.push(statement.sql), database.query(statement, options)),
  };
  return { sent, large: createDataset(counting, { ...dataset.catalog, tables }) };
}

describe.each([
  ['small data', clinic],
  ['large data', asLarge(clinic).large],
])('repairs on %s', (_, dataset) => {
  test.each(faults)('%s', async (_name, kind, wrong, right) => {
    const expected = sorted(await rowsOf(clinic, right));
    expect(sorted(await rowsOf(clinic, wrong))).not.toEqual(expected);
    const outcome = await examined(dataset, wrong);
    expect(sorted(outcome.rows)).toEqual(expected);
    expect(outcome.findings).toContainEqual(expect.objectContaining({ kind, repaired: true }));
    expect(kinds(outcome)).not.toContain('unchecked');
  });
});

describe('values that are stored in another form', async () => {
  const ledger = await openScript(`
    CREATE TABLE ledger (id INTEGER PRIMARY KEY, price TEXT, cost REAL, us TEXT, de TEXT, jp TEXT, unsure TEXT, named TEXT,
      stamp INTEGER, millis INTEGER, day INTEGER, mixed TEXT);
    INSERT INTO ledger VALUES
      (1,'$1,200.50',5,'12/5/2023','05.12.2023','2023/12/05','01/02/2024','5 Dec 2023',1701734400,1701734400000,20231205,'$5'),
      (2,'$95',  '1,000','3/15/2024','15.03.2024','2024/03/15','02/01/2024','15 Mar 2024',1710460800,1710460800000,20240315,'€4'),
      (3,'N/A',20,'10/1/2022','31.10.2022','2022/10/01','03/01/2024','1 Oct 2022',1664582400,1664582400000,20221001,'$1');`);

  test.each([
    [`SELECT SUM(price), AVG(price), MAX(price) FROM ledger`, [[1295.5, 647.75, 1200.5]]],
    [`SELECT id FROM ledger WHERE price > 100 OR price = 95`, [[1], [2]]],
    [`SELECT SUM(cost) FROM ledger`, [[1025]]],
    [`SELECT id FROM ledger ORDER BY de LIMIT 2`, [[3], [1]]],
    [`SELECT id FROM ledger WHERE de = (SELECT MAX(de) FROM ledger)`, [[2]]],
    [`SELECT id FROM ledger JOIN (SELECT MAX(price) AS top FROM ledger) ON price = top`, [[1]]],
    [`SELECT MAX(de) FROM ledger`, [['2024-03-15']]],
    [`SELECT id FROM ledger WHERE strftime('%Y', jp) = '2023'`, [[1]]],
    [`SELECT id FROM ledger WHERE us BETWEEN '2024-01-01' AND '2024-03-15'`, [[2]]],
    [`SELECT id FROM ledger WHERE stamp >= '2024-01-01'`, [[2]]],
    [`SELECT date(millis), date(day) FROM ledger WHERE id = 1`, [['2023-12-05', '2023-12-05']]],
  ])('%s is repaired', async (sql, rows) => {
    const outcome = await examined(ledger, sql);
    expect(outcome.rows).toEqual(rows);
    expect(outcome.findings.length).toBeGreaterThan(0);
    expect(outcome.findings.filter(({ repaired }) => !repaired)).toEqual([]);
  });

  test.each([
    `SELECT MAX(unsure) FROM ledger`,
    `SELECT id FROM ledger ORDER BY named`,
    `SELECT SUM(mixed) FROM ledger`,
  ])('%s cannot be repaired, and is in doubt', async (sql) =>
    expect((await examined(ledger, sql)).findings).toMatchObject([{ doubt: true }]),
  );

  test.each([
    `SELECT us, price FROM ledger WHERE us LIKE '%2024' AND price = '$95'`,
    `SELECT MAX(stamp), date(stamp, 'unixepoch') FROM ledger WHERE day > 20230101`,
  ])('%s is left alone', async (sql) => expect((await examined(ledger, sql)).findings).toEqual([]));
});

test.each([
  `SELECT p.name, SUM(mg) FROM ${DOSED} WHERE mg > 1 GROUP BY p.id`,
  `SELECT p.name, COUNT(p.id) FROM ${DOSED} GROUP BY p.id ORDER BY 2 DESC LIMIT 1`,
  `SELECT SUM(price * mg) FROM doses d JOIN drugs g ON g.id = d.drug_id`,
  `SELECT name, fee - (SELECT AVG(fee) FROM patients) FROM patients`,
  `SELECT p.name FROM patients p, (SELECT MAX(fee) AS top FROM patients) m WHERE p.fee > 8`,
  `SELECT age / 10 * 10, COUNT(*) FROM patients GROUP BY 1`,
  `SELECT budget FROM wards ORDER BY budget DESC LIMIT 1`,
  `SELECT name FROM wards WHERE site <> ''`,
  `SELECT AVG(budget) FROM (SELECT budget, ROW_NUMBER() OVER (ORDER BY budget) AS n, COUNT(*) OVER () AS size FROM wards) WHERE n IN ((size + 1) / 2, (size + 2) / 2)`,
  `SELECT budget FROM wards ORDER BY budget LIMIT 1 OFFSET (SELECT (COUNT(*) - 1) / 2 FROM wards)`,
  `SELECT age / 12, age % 12, age / 7 % 2 FROM patients`,
  `SELECT COUNT(*) FROM (SELECT name FROM ${DOSED})`,
  `SELECT SUM(mg) FROM (SELECT name, mg FROM ${DOSED})`,
  `SELECT p.name, COUNT(*) FROM patients p LEFT JOIN doses d ON d.patient_id = p.id WHERE d.mg IS NULL GROUP BY p.id`,
  `SELECT name, MIN(budget) FROM wards`,
  `SELECT name FROM patients WHERE name LIKE '_d%'`,
  `SELECT name FROM patients WHERE born <= '1984-12-31'`,
  `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT i FROM n`,
])('stays silent on %s', async (sql) => {
  const outcome = await examined(clinic, sql);
  expect(outcome.findings).toEqual([]);
  expect(outcome.rows).toEqual(await rowsOf(clinic, sql));
});

describe('faults that are only reported', () => {
  test('whoever asks for two gets two, and is offered the tied third', async () => {
    const { rows, findings } = await examined(clinic, `SELECT name FROM patients ORDER BY age DESC LIMIT 2`);
    expect(rows).toHaveLength(2);
    expect(findings).toEqual([
      { kind: 'tie', message: expect.stringContaining('2 rows tie for place 2'), fix: expect.anything() },
    ]);
    expect(sorted((await clinic.run(findings[0].fix.plan)).rows)).toEqual([['Bo'], ['Cy'], ['Ed']]);
  });

  test('a price summed once for each sale may be meant, so it is left in doubt', async () => {
    const { rows, findings } = await examined(
      clinic,
      `SELECT SUM(price) FROM doses d JOIN drugs g ON g.id = d.drug_id`,
    );
    expect(rows).toEqual([[23]]);
    expect(findings).toMatchObject([
      { kind: 'fan-out', doubt: true, message: expect.stringContaining('2 rows of drugs into 7') },
    ]);
  });

  test('the cost of an event is paid once, however many items it has', async () => {
    const freight = await openScript(`
      CREATE TABLE trips (id INTEGER PRIMARY KEY, fuel_cost REAL);
      CREATE TABLE stops (trip_id INTEGER REFERENCES trips, town TEXT);
      INSERT INTO trips VALUES (1, 10), (2, 30);
      INSERT INTO stops VALUES (1, 'Hull'), (1, 'Hull'), (2, 'York');`);
    const sql = `SELECT SUM(fuel_cost) FROM trips JOIN stops ON trip_id = id WHERE town = 'Hull'`;
    expect(await examined(freight, sql)).toMatchObject({ rows: [[10]], findings: [{ repaired: true }] });
  });

  test('the mean of a looked-up value may be meant, unless the question names its table', async () => {
    const sql = `SELECT AVG(price) FROM doses d JOIN drugs g ON g.id = d.drug_id`;
    const ofDoses = await examined(clinic, sql, { question: 'average price of a dose' });
    expect(ofDoses).toMatchObject({ rows: [[23 / 7]], findings: [{ kind: 'fan-out', doubt: true }] });
    expect((await examined(clinic, sql, { question: 'average price of the drugs given' })).rows).toEqual([
      [3.5],
    ]);
  });

  test('a question about those who have some gets no zero counts', async () => {
    const sql = `SELECT p.name, COUNT(*) FROM ${DOSED} GROUP BY p.id`;
    expect((await examined(clinic, sql, { question: 'doses per patient' })).rows).toContainEqual(['Ed', 0]);
    expect(
      (await examined(clinic, sql, { question: 'doses of each patient who had any' })).rows,
    ).toHaveLength(4);
  });

  test.each([
    ['null-trap', `SELECT SUM(fee) FROM patients p JOIN wards w ON w.id = p.ward_id`, `SELECT 25`],
    [
      'null-trap',
      `SELECT p.name, COUNT(mg) FROM patients p LEFT JOIN doses d ON d.patient_id = p.id WHERE mg > 5 AND p.id < 4 GROUP BY p.id`,
      `VALUES ('Ada', 2), ('Bo', 1), ('Cy', 0)`,
    ],
    [
      'date-affinity',
      `SELECT a.born - b.born FROM patients a JOIN patients b ON a.id = b.id + 1 WHERE a.id = 5`,
      `SELECT 214`,
    ],
  ])('%s is offered a fix: %s', async (kind, sql, right) => {
    const { rows, findings } = await examined(clinic, sql);
    expect(rows).toEqual(await rowsOf(clinic, sql));
    expect(kinds({ findings })).toEqual([kind]);
    expect(sorted((await clinic.run(findings[0].fix.plan)).rows)).toEqual(await rowsOf(clinic, right));
  });

  test('several exclusions of one column keep its empty rows, in one fix', async () => {
    const sql = `SELECT name FROM patients WHERE age <> 35 AND age <> 45`;
    const { findings } = await examined(clinic, sql, { fixes: false });
    expect(kinds({ findings })).toEqual(['null-trap']);
    expect(sorted((await clinic.run(findings[0].fix.plan)).rows)).toEqual(
      await rowsOf(clinic, `${sql} OR age IS NULL`),
    );
  });

  test('with fixes off, the spaces that a planner took from the data are reported, and not applied', async () => {
    const codes = await openScript(
      `CREATE TABLE gates (code TEXT); INSERT INTO gates VALUES (' A1'), (' B2');`,
    );
    const ask = (question, fixes) =>
      examined(codes, `SELECT COUNT(*) FROM gates WHERE code = ' A1'`, { question, fixes });
    const reported = await ask('how many gates are A1', false);
    expect(reported.rows).toEqual([[0]]);
    expect(kinds(reported)).toContain('padded');
    expect((await ask('how many gates are A1', true)).rows).toEqual([[1]]);
    expect((await ask('how many gates are " A1"', false)).rows).toEqual([[1]]);
  });

  test('a negated range says how many rows have no value', async () => {
    const { findings } = await examined(clinic, `SELECT name FROM patients WHERE age NOT BETWEEN 35 AND 45`);
    expect(findings).toEqual([{ kind: 'null-trap', message: expect.stringContaining('1 of 5 rows') }]);
  });

  test('a key that is declared to several tables leaves doubt', async () => {
    const forum = await openScript(`
      CREATE TABLE posts (id INTEGER PRIMARY KEY, title TEXT); INSERT INTO posts VALUES (1, 'Hello');
      CREATE TABLE photos (id INTEGER PRIMARY KEY); INSERT INTO photos VALUES (1);
      CREATE TABLE likes (kind TEXT, item_id INTEGER REFERENCES posts(id) REFERENCES photos(id));
      INSERT INTO likes VALUES ('post', 1), ('photo', 1);`);
    const { findings } = await examined(forum, 'SELECT kind FROM likes JOIN posts ON posts.id = item_id');
    expect(findings).toMatchObject([
      { kind: 'weak-join', doubt: true, message: expect.stringContaining('photos') },
    ]);
  });

  test('rows with no key are dropped by a look-up', async () => {
    const { findings } = await examined(
      clinic,
      `SELECT p.name, w.name FROM patients p JOIN wards w ON w.id = p.ward_id`,
    );
    expect(findings).toMatchObject([
      { kind: 'null-trap', message: expect.stringContaining('1 with no patients.ward_id') },
    ]);
    expect((await clinic.run(findings[0].fix.plan)).rows).toContainEqual(['Ed', null]);
  });

  test.each([
    [
      'weak-join',
      `SELECT name FROM calls c JOIN patients p ON p.id = c.patient_id`,
      'only 40% of the 5 rows',
    ],
    ['weak-join', `SELECT p.name FROM patients p JOIN wards w ON w.id = p.id`, 'is patients.ward_id'],
    ['cross-product', `SELECT w.name, g.name FROM wards w, drugs g`, '8 pairs'],
    ['unknown-value', `SELECT name FROM wards WHERE name <> 'Nort'`, `Nearest stored: 'North'`],
  ])('%s leaves doubt: %s', async (kind, sql, figures) => {
    const { findings } = await examined(clinic, sql);
    expect(findings).toMatchObject([{ kind, doubt: true, message: expect.stringContaining(figures) }]);
  });

  test.each([
    [
      `SELECT name FROM patients WHERE id > 0 AND fee > 50`,
      /None of the 5 rows meets "fee.*50".*from 1 to 9/,
    ],
    [
      `SELECT COUNT(*) FROM patients WHERE fee > 6 AND name = 'Ada'`,
      /Ada.*holds for 1 row, but for none of the 2/,
    ],
    [`SELECT mg FROM ${DOSED} WHERE name = 'Ed'`, /holds for 1 row of patients, with no match in doses/],
    [`WITH rich AS (SELECT * FROM patients WHERE fee > 50) SELECT COUNT(*) FROM rich`, /meets "fee.*50"/],
    [
      `SELECT name FROM patients WHERE id IN (SELECT patient_id FROM bills WHERE amount > 99)`,
      /from 5 to 30/,
    ],
    [`SELECT id FROM drugs WHERE name LIKE '%Tonik%'`, /Nearest stored: 'Tonic'/],
    [`SELECT drug_id FROM doses GROUP BY 1 HAVING COUNT(*) > 9`, /no group meets/],
    [`SELECT name FROM wards INTERSECT SELECT name FROM drugs`, /no row is in both/],
  ])('an empty result names its cause: %s', async (sql, message) => {
    expect((await examined(clinic, sql)).findings).toEqual([
      { kind: 'empty', message: expect.stringMatching(message) },
    ]);
  });

  test('the row cap says how many rows there are', async () => {
    const { findings } = await examined(chinook, 'SELECT Name FROM Track', { rowCap: 10 });
    expect(findings).toEqual([{ kind: 'row-cap', message: expect.stringContaining('10 rows of 3,503') }]);
  });

  test('two keys to one table are an ambiguity', async () => {
    const plan = select([column('orders', 'id'), column('addresses', 'city')]);
    const { outcome } = await examine(plan, createContext(await openFixture(SHOP)), { repair: true });
    expect(outcome.findings).toMatchObject([
      { kind: 'join-path', doubt: true, fix: { label: 'Use the other join' } },
    ]);
  });

  test('derived revenue says that it leaves the discount out', async () => {
    const northwind = await openFixture(NORTHWIND);
    const { findings } = await examined(northwind, 'SELECT SUM(UnitPrice * Quantity) FROM "Order Details"');
    expect(findings).toMatchObject([
      { kind: 'discount', message: expect.stringContaining('with it: 1265793') },
    ]);
  });
});

describe('cost', () => {
  test.each([
    `SELECT COUNT(*) FROM Invoice WHERE BillingCountry = 'USA'`,
    `SELECT BillingCountry, SUM(Total) FROM Invoice GROUP BY 1`,
    `SELECT strftime('%Y-%m', InvoiceDate), SUM(Total) FROM Invoice GROUP BY 1 ORDER BY 1`,
    `SELECT Name FROM Track ORDER BY Milliseconds DESC LIMIT 10`,
    `SELECT COUNT(DISTINCT BillingCity) FROM Invoice`,
  ])('on large data, %s takes one query, and one scan that is remembered', async (sql) => {
    const { large, sent } = asLarge(chinook);
    expect((await examined(large, sql)).rows).toEqual(await rowsOf(chinook, sql));
    expect(sent.splice(0).length).toBeLessThanOrEqual(2);
    await examined(large, sql);
    expect(sent).toHaveLength(1);
  });

  test('a large cross product is announced before it runs, and runs once', async () => {
    const { large, sent } = asLarge(clinic);
    const sentBefore = [];
    await examined(large, 'SELECT COUNT(*) FROM wards, drugs', {
      onWarning: () => sentBefore.push(sent.length),
    });
    expect([sentBefore, sent.length]).toEqual([[0], 1]);
  });

  test('a probe that runs out of time is owned up to, and the answer still comes', async () => {
    const slow = { ...clinic, run: () => Promise.reject(new QueryError('deadline', 'Too slow.')) };
    const outcome = await examined(slow, `SELECT AVG(age) FROM ${DOSED}`);
    expect(outcome.rows).toHaveLength(1);
    expect(outcome.findings).toMatchObject([{ kind: 'unchecked', doubt: true }]);
  });
});
