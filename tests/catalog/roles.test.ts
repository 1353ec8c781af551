import { describe, expect, test } from 'vitest';
import { entitiesOf } from '../../src/engine/catalog/entities.ts';
import { findTable } from '../../src/engine/catalog/lookup.ts';
import { eventDates, roleOf } from '../../src/engine/catalog/roles.ts';
import { queried, taught } from '../knowledge/teaching.ts';
import { CHINOOK, NORTHWIND, openContents, openFixture, openScript } from '../support/datasets.ts';
import { orderLines } from './order-lines.ts';

const opened = { chinook: await openFixture(CHINOOK), northwind: await openFixture(NORTHWIND) };

function rolesIn({ catalog }, name) {
  const table = findTable(catalog, name);
  return Object.fromEntries(table.columns.map((column) => [column.name, roleOf(table, column, catalog)]));
}

function entitiesIn({ catalog }, name) {
  const entities = entitiesOf(findTable(catalog, name));
  return Object.fromEntries(entities.map(({ key, columns }) => [key.name, columns.map((each) => each.name)]));
}

describe('on the samples', () => {
  test.each([
    [
      'chinook',
      'Invoice',
      { CustomerId: 'identifier', InvoiceDate: 'date', BillingCountry: 'category', Total: 'amount' },
    ],
    ['chinook', 'Track', { Name: 'text', GenreId: 'identifier', Milliseconds: 'amount', UnitPrice: 'level' }],
    [
      'chinook',
      'Customer',
      { Phone: 'identifier', PostalCode: 'identifier', Email: 'text', Country: 'category' },
    ],
    ['northwind', 'Orders', { ShipVia: 'identifier', Freight: 'amount', ShippedDate: 'date' }],
    ['northwind', 'Order Details', { UnitPrice: 'level', Quantity: 'amount', Discount: 'level' }],
    ['northwind', 'Products', { Discontinued: 'flag', UnitsInStock: 'amount', ReorderLevel: 'level' }],
  ])('%s: the roles of %s', (data, table, roles) => {
    expect(rolesIn(opened[data], table)).toMatchObject(roles);
  });

  test.each(Object.keys(opened))('no amount of %s is taken for that of an entity', (data) => {
    const { catalog } = opened[data];
    const owned = catalog.tables
      .filter(({ kind }) => kind === 'table')
      .flatMap((table) =>
        table.columns.filter((column) => column.per && roleOf(table, column, catalog) === 'amount'),
      );
    expect(owned).toEqual([]);
  });

  test('a date of birth dates no event', () => {
    const { catalog } = opened.chinook;
    expect(eventDates(findTable(catalog, 'Employee'), catalog).map(({ name }) => name)).toEqual(['HireDate']);
  });
});

describe('on flat order lines', async () => {
  const { csv, orders } = orderLines();
  const lines = await openContents({ 'lines.csv': csv });
  const value = async (query, dataset = lines) => (await queried(query, dataset)).rows[0][0];
  const freight = orders.reduce((sum, order) => sum + order.freight, 0);

  test('each column has its role', () => {
    expect(rolesIn(lines, 'lines')).toEqual({
      order_no: 'identifier',
      placed: 'date',
      customer_id: 'identifier',
      region: 'category',
      freight: 'amount',
      product: 'category',
      quantity: 'amount',
      unit_price: 'level',
      net: 'amount',
      tax: 'amount',
      gross: 'total',
    });
  });

  test('a column belongs to the coarsest thing that fixes it', () => {
    expect(entitiesIn(lines, 'lines')).toEqual({
      order_no: ['placed', 'customer_id', 'freight'],
      customer_id: ['region'],
    });
  });

  test("an order's freight is taken once", async () => {
    expect(await value('lines; summarise distinct(order_no)')).toBe(orders.length);
    expect(await value('lines; summarise sum(freight)')).toBeCloseTo(freight);
    expect(await value('lines; summarise avg(freight)')).toBeCloseTo(freight / orders.length);
  });

  test('a person can say otherwise', async () => {
    const eachLine = orders.reduce((sum, order) => sum + order.freight * order.lines, 0);
    for (const said of [{ per: null }, { role: 'level' }]) {
      const dataset = await taught(lines, { notes: [{ table: 'lines', column: 'freight', ...said }] });
      expect(await value('lines; summarise sum(freight)', dataset)).toBeCloseTo(eachLine);
    }
  });

  test.each([
    [{ column: 'region', role: 'amount' }, 'do not suit'],
    [{ column: 'freight', per: 'parcel' }, 'no column "parcel"'],
    [{ column: 'freight', per: 'freight' }, 'its own values'],
  ])('a note of %j is not used', async (said, reason) => {
    const { findings } = await taught(lines, { notes: [{ table: 'lines', ...said }] });
    expect(findings.at(-1).message).toContain(reason);
  });
});

test('a fee that a member pays every month is taken each time, until a person says that it is not', async () => {
  const dataset = await openScript(`CREATE TABLE dues AS
    WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 59)
    SELECT i % 10 AS member_id, date('2024-01-01', '+' || (i / 10) || ' months') AS paid, 5 + i % 10 AS fee FROM n`);
  const once = await taught(dataset, { notes: [{ table: 'dues', column: 'fee', per: 'member_id' }] });
  expect((await queried('dues; summarise sum(fee)', dataset)).rows).toEqual([[570]]);
  expect((await queried('dues; summarise sum(fee)', once)).rows).toEqual([[95]]);
});
