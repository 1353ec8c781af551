/** The made-up sales that every generated file holds, and the questions asked of them. */

export const regions = ['North', 'South', 'East', 'West', 'Central', 'Coast', 'Islands', 'Highlands'];
const statuses = ['shipped', 'pending', 'returned', 'cancelled'];
const products = Array.from(
  { length: 2_000 },
  (_, index) => `Item ${(index + 1_296).toString(36).toUpperCase()}`,
);
const firstDay = Date.UTC(2021, 0, 1);
const msInDay = 86_400_000;

export interface Sale {
  readonly id: number;
  /** At midnight, in milliseconds. */
  readonly order_date: number;
  readonly customer_id: number;
  readonly region: string;
  readonly product: string;
  readonly status: string;
  readonly quantity: number;
  readonly amount: number;
}

/** A whole number below `bound`, the same for the same row and column. */
export function draw(row: number, column: number, bound: number): number {
  let bits = Math.imul(row + 1, 0x9e3779b1) ^ Math.imul(column + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return ((bits ^ (bits >>> 16)) >>> 0) % bound;
}

export function sale(row: number): Sale {
  return {
    id: row + 1,
    order_date: firstDay + draw(row, 1, 1_095) * msInDay,
    customer_id: 1 + draw(row, 2, 200_000),
    region: regions[draw(row, 3, regions.length)]!,
    product: products[draw(row, 4, products.length)]!,
    status: statuses[draw(row, 5, statuses.length)]!,
    quantity: 1 + draw(row, 6, 20),
    amount: (100 + draw(row, 7, 99_900)) / 100,
  };
}

export interface Question {
  readonly text: string;
  readonly sql: string;
}

export const firstQuestion: Question = {
  text: 'What is the total amount for each region?',
  sql: 'SELECT region, sum(amount) FROM sales GROUP BY region',
};

export const laterQuestions: readonly Question[] = [
  {
    text: 'How many sales have the status returned?',
    sql: "SELECT count(*) FROM sales WHERE status = 'returned'",
  },
  {
    text: 'What is the total quantity for each region?',
    sql: 'SELECT region, sum(quantity) FROM sales GROUP BY region',
  },
  {
    text: 'What is the total amount by month?',
    sql: "SELECT strftime(order_date, '%Y-%m'), sum(amount) FROM sales GROUP BY 1 ORDER BY 1",
  },
  {
    text: 'Which 10 products have the highest total amount?',
    sql: 'SELECT product, sum(amount) FROM sales GROUP BY product ORDER BY 2 DESC LIMIT 10',
  },
  { text: 'How many distinct customer ids are there?', sql: 'SELECT count(DISTINCT customer_id) FROM sales' },
];
