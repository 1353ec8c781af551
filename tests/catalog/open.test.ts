import { describe, expect, test } from 'vitest';
import { fingerprint } from '../../src/engine/catalog/fingerprint.ts';
import { columnAt, findTable, isUnique, keyName } from '../../src/engine/catalog/lookup.ts';
import { namingColumns } from '../../src/engine/catalog/naming.ts';
import { roleOf } from '../../src/engine/catalog/roles.ts';
import { CHINOOK, NORTHWIND, openFixture, openScript, SHOP } from '../support/datasets.ts';

const shop = await openFixture(SHOP);

function joins({ catalog }, origin = 'inferred') {
  const edges = catalog.joins.filter((edge) => edge.origin === origin);
  return edges.map(({ from, to, cardinality }) => `${keyName(from)} ${cardinality} ${keyName(to)}`);
}

function profile({ catalog }, table, column) {
  return columnAt(catalog, { table, column }).profile;
}

describe('profiles', () => {
  test('of a small table are exact', () => {
    expect(profile(shop, 'ORDERS', 'Status')).toMatchObject({ sampled: false, nullShare: 0.3, distinct: 3 });
    expect(profile(shop, 'orders', 'status').frequent[0]).toEqual({ value: 'SHIPPED', count: 4 });
    expect(profile(shop, 'orders', 'ordered_at').textHolds).toBe('timestamp');
    expect(profile(shop, 'products', 'weight')).toMatchObject({
      textHolds: 'number',
      min: '90',
      max: '21000',
    });
  });

  test('do not take codes for numbers', async () => {
    const dataset = await openScript(`CREATE TABLE t (zip TEXT); INSERT INTO t VALUES ('01234'), ('98765')`);
    expect(profile(dataset, 't', 'zip').textHolds).toBeUndefined();
  });

  test('of a large table come from a sample, and claim no key', async () => {
    const dataset = await openScript(`CREATE TABLE t AS
      WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 40000) SELECT i, i % 4 AS part FROM n`);
    expect(profile(dataset, 't', 'i')).toMatchObject({ sampled: true, distinct: 40_000 });
    expect(profile(dataset, 't', 'part')).toMatchObject({ sampled: true, distinct: 4 });
    const table = findTable(dataset.catalog, 't');
    expect([isUnique(table, ['i']), isUnique(table, ['part'])]).toEqual([undefined, false]);
  });
});

describe('joins', () => {
  test('sloppy foreign keys are mended or left out', async () => {
    const dataset = await openScript(`
      CREATE TABLE Team (Id INTEGER PRIMARY KEY);
      CREATE TABLE player (a REFERENCES TEAM (ID), b REFERENCES team, c REFERENCES gone (id))`);
    expect(joins(dataset, 'foreign-key').sort()).toEqual([
      'player.a many-to-one Team.Id',
      'player.b many-to-one Team.Id',
    ]);
  });

  test('an undeclared key is inferred, and nothing else', async () => {
    expect(joins(shop)).toEqual(['payments.order_id many-to-one orders.id']);
    expect(joins(await openFixture(CHINOOK))).toEqual([]);
  });

  test('names and values must agree', async () => {
    const dataset = await openScript(`
      CREATE TABLE dim_ports (code TEXT, name TEXT);
      CREATE TABLE crews (id INTEGER, manager_id INTEGER, name TEXT);
      CREATE TABLE ships (id INTEGER, name TEXT);
      CREATE TABLE trips (id INTEGER, origin TEXT, ReliefCrewID INTEGER, ship_id INTEGER, days INTEGER);
      INSERT INTO dim_ports VALUES ('AAR','a'),('BRE','b'),('CAD','c'),('DOV','d');
      INSERT INTO crews VALUES (1,NULL,'a'),(2,1,'b'),(3,1,'c');
      INSERT INTO ships VALUES (1,'a'),(2,'b');
      INSERT INTO trips VALUES (1,'AAR',1,70,1),(2,'BRE',2,71,2),(3,'CAD',2,72,1),(4,'DOV',3,72,2),(5,'DOV',3,72,2)`);
    expect(joins(dataset)).toEqual([
      'crews.manager_id many-to-one crews.id',
      'trips.origin many-to-one dim_ports.code',
      'trips.ReliefCrewID many-to-one crews.id',
    ]);
  });

  test('a unique first column is a key, whatever it is called, and no count or mark points at it', async () => {
    const rows = (count, values) =>
      `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count}) SELECT ${values} FROM n`;
    const dataset = await openScript(`
      CREATE TABLE depots AS ${rows(6, "i AS dn, 'Depot ' || i AS name")};
      CREATE TABLE drivers AS ${rows(30, 'i + 500 AS badge, i % 6 + 1 AS main_depot, i % 5 + 1 AS depots')};
      CREATE TABLE lorries AS ${rows(12, "'LX' || (i + 10) AS plate, i % 3 AS axles")};
      CREATE TABLE licences AS ${rows(20, 'i * 7 + 9000 AS serial, i % 2 AS class')};
      CREATE TABLE ratings AS ${rows(40, 'i AS line, i % 4 AS stars')};
      CREATE TABLE lu_outcome AS ${rows(3, "i * 2 AS out_cd, 'Outcome ' || i AS long_desc")};
      CREATE TABLE runs AS ${rows(
        90,
        `i AS line, i % 30 + 501 AS badge, 'LX' || (i % 12 + 11) AS unit, i % 20 * 7 + 9007 AS cover,
         i % 5 + 1 AS rating, i % 3 * 2 + 2 AS outcome`,
      )}`);
    expect(joins(dataset).sort()).toEqual([
      'drivers.main_depot many-to-one depots.dn',
      'runs.badge many-to-one drivers.badge',
      'runs.cover many-to-one licences.serial',
      'runs.outcome many-to-one lu_outcome.out_cd',
      'runs.unit many-to-one lorries.plate',
    ]);
    const { catalog } = dataset;
    const firstRole = (table) => roleOf(table, table.columns[0], catalog);
    expect(catalog.tables.map(firstRole)).not.toContain('amount');
    expect(namingColumns(findTable(catalog, 'lu_outcome'))).toMatchObject([{ name: 'long_desc' }]);
  });

  test('tables that share a key with no table of its own join many to many', async () => {
    const dataset = await openScript(`
      CREATE TABLE visits (user_id); CREATE TABLE tickets (user_id);
      INSERT INTO visits VALUES (1),(1),(2); INSERT INTO tickets VALUES (1),(2),(2)`);
    expect(joins(dataset)).toEqual(['tickets.user_id many-to-many visits.user_id']);
  });
});

test('revenue is derived where rows have a quantity, a price and no total', async () => {
  const measures = ({ catalog }) => catalog.definitions.map(({ table, description }) => [table, description]);
  expect(measures(shop)).toEqual([['order_items', 'price × quantity']]);
  expect(measures(await openFixture(NORTHWIND))).toEqual([['Order Details', 'UnitPrice × Quantity']]);
  const others = await openScript(`
    CREATE TABLE lines (qty INTEGER, price REAL, line_total REAL); CREATE TABLE inventory (quantity INTEGER, price REAL)`);
  expect(measures(others)).toEqual([]);
});

test('the fingerprint follows the schema, not the rows', async () => {
  const of = async (script) => fingerprint((await openScript(script)).catalog);
  const first = await of('CREATE TABLE t (a INTEGER)');
  expect(first).toMatch(/^[\da-f]{64}$/);
  expect(await of('CREATE TABLE t (a INTEGER); INSERT INTO t VALUES (1)')).toBe(first);
  expect(await of('CREATE TABLE t (b INTEGER)')).not.toBe(first);
});
