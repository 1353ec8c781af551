// Small random databases with NULLs, ties, empty months, childless and parentless rows, a table with no key, and an entity.
import fc from 'fast-check';
import type { Catalog } from '../../src/engine/catalog/catalog.ts';
import type { Scalar } from '../../src/engine/sql/plan/schema.ts';
import { key } from '../plan/club.ts';
import { catalogOf, type TestTable } from '../sql/engines.ts';

const oneOf = (...values: Scalar[]) => fc.constantFrom(...values);
const days = ['2023-02-28', '2023-03-15', '2023-12-31', '2024-01-01', '2024-01-07', '2024-01-08'];
const day = oneOf(...days, '2024-02-29', '2024-03-01', '2024-03-31', '2024-05-20', '2024-06-15', null);
const moment = fc
  .tuple(day, oneOf('00:00:00', '09:30:00', '23:59:59'))
  .map(([date, time]) => date && `${date} ${time}`);
const real = oneOf(-1.5, 0, 0.5, 2, 2, 3.25, 10, null);
const whole = oneOf(0, 1, 1, 2, 3, 7, null);
const shop = oneOf(1, 1, 2, 3, 4, null);
const ticket = oneOf('T1', 'T2', 'T3', 'T4', null);

const shapes = {
  shops: {
    name: ['text', oneOf('Ash', 'Elm', 'Oak', 'Yew')],
    zone: ['text', oneOf('North', 'South', null)],
    size: ['integer', whole],
    owner_id: ['integer', shop],
  },
  orders: {
    shop_id: ['integer', shop],
    placed: ['timestamp', moment],
    due: ['date', day],
    status: ['text', oneOf('open', 'open', 'sent', '50%', null)],
    fee: ['real', real],
    paid: ['text', oneOf('Y', 'N', 'Y', 'N', null)],
  },
  visits: { shop_id: ['integer', shop], seen: ['date', day], guests: ['integer', whole] },
  lines: {
    item: ['text', oneOf('nut', 'bolt', null)],
    order_id: ['integer', oneOf(1, 1, 2, 3, 5, 8, 9, null)],
    qty: ['integer', whole],
    cost: ['real', real],
  },
  slips: {
    ticket: ['text', ticket],
    toll: ['real', real],
    amount: ['real', real],
    year: ['integer', oneOf(2021, 2023, 2023, 2024, 2024, null)],
    month: ['integer', oneOf(1, 2, 11, 12)],
  },
} as const;
const sizes = { shops: 6, orders: 18, visits: 10, lines: 18, slips: 16 };
const keyless = ['lines', 'slips'];

function randomTable(name: string, seed: number): TestTable {
  const shape = Object.entries(shapes[name]) as [string, [never, fc.Arbitrary<Scalar>]][];
  const row = fc.noBias(fc.tuple(...shape.map(([, [, values]]) => values)));
  const rows = fc.sample(row, { seed, numRuns: sizes[name] });
  const columns = shape.map(([column, [type]]): TestTable['columns'][number] => [column, type]);
  // Each line of a ticket repeats that ticket's toll.
  if (name === 'slips')
    for (const each of rows) if (each[0]) each[1] = rows.find(([other]) => other === each[0])![1];
  if (keyless.includes(name)) return { name, columns, rows };
  return { name, columns: [['id', 'integer'], ...columns], rows: rows.map((each, at) => [at + 1, ...each]) };
}

function profileOf(cells: Scalar[]) {
  const present = cells.filter((cell) => cell !== null).sort((a, b) => (a < b ? -1 : 1));
  const values = [...new Set(present)];
  return {
    sampled: false,
    nullShare: 1 - present.length / cells.length,
    distinct: values.length,
    repeats: values.length < present.length,
    min: present[0],
    max: present.at(-1)!,
    frequent: values.map((value) => ({ value, count: present.filter((cell) => cell === value).length })),
  };
}

export function randomData(seed: number): { tables: TestTable[]; catalog: Catalog } {
  const tables = Object.keys(shapes).map((name, at) => randomTable(name, seed * 10 + at));
  const joins = [
    key('shops.owner_id', 'shops.id'),
    key('orders.shop_id', 'shops.id'),
    key('visits.shop_id', 'shops.id'),
    key('lines.order_id', 'orders.id'),
  ];
  const known = { ticket: { role: 'identifier' }, toll: { role: 'amount', per: 'ticket' } };
  const bare = catalogOf(tables, joins);
  const described = bare.tables.map((table, at) => ({
    ...table,
    primaryKey: keyless.includes(table.name) ? [] : ['id'],
    rowCount: tables[at].rows.length,
    columns: table.columns.map((column, place) => ({
      ...column,
      ...known[column.name],
      profile: profileOf(tables[at].rows.map((row) => row[place])),
    })),
  }));
  return { tables, catalog: { ...bare, tables: described } };
}
