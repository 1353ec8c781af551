/** Generated sales as a CSV file that grows by a month, and the same rows in SQLite, to check the page against. */
import { csvFormat } from 'd3-dsv';
import { randomInt, randomLcg } from 'd3-random';
import initSqlJs from 'sql.js';
import { textFile } from './page.ts';

const between = randomInt.source(randomLcg(11));
const upTo = (end: number): number => between(end)();
const dayAt = (after: number): string => new Date(Date.UTC(2023, 0, 1 + after)).toISOString().slice(0, 10);
const regions = ['North', 'South', 'East', 'West', 'Islands'];
const products = ['Tent', 'Stove', 'Lantern', 'Backpack', 'Compass', 'Kayak'];
const joined = new Map<number, string>();

/** From January 2023 through April 2024. In March 2024, the South sells little. */
const sales = Array.from({ length: 486 * 12 }, (_, at) => {
  const [day, customer, product] = [dayAt(Math.floor(at / 12)), upTo(40 + Math.floor(at / 8)), upTo(6)];
  joined.set(customer, joined.get(customer) ?? day);
  return {
    order_date: day,
    first_order: joined.get(customer),
    customer_id: 1000 + customer,
    region: regions[Math.min(upTo(5), upTo(6))],
    product: products[product],
    channel: upTo(150) === 0 ? null : ['Web', 'Shop', 'Phone'][upTo(3)],
    amount: (2000 + upTo(4000) + 1500 * product + at) / 100,
  };
}).filter(
  ({ order_date, region }, at) => !(order_date.startsWith('2024-03') && region === 'South' && at % 5 > 0),
);

const database = new (await initSqlJs()).Database();
database.run(`CREATE TABLE everything (${Object.keys(sales[0])})`);
for (const row of sales)
  database.run('INSERT INTO everything VALUES (?, ?, ?, ?, ?, ?, ?)', Object.values(row));

/** The file as it was at the end of a month. From then on, `gold` knows the same rows as `sales`. */
export function salesThrough(
  month: string,
  name = 'sales.csv',
  without?: string,
): ReturnType<typeof textFile> {
  database.run(
    `DROP VIEW IF EXISTS sales; CREATE VIEW sales AS SELECT * FROM everything WHERE order_date < '${month}-32'`,
  );
  const columns = Object.keys(sales[0]).filter((column) => column !== without);
  return textFile(
    name,
    csvFormat(
      sales.filter(({ order_date }) => order_date < `${month}-32`),
      columns,
    ),
  );
}

export function gold(sql: string): (string | number | null)[][] {
  return database.exec(sql)[0]?.values ?? [];
}
