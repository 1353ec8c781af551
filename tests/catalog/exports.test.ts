/** Databases as they come from a data portal: no declared keys, and conventions of their own. */
import { describe, expect, test } from 'vitest';
import { keyName } from '../../src/engine/catalog/lookup.ts';
import { createContext } from '../../src/engine/context.ts';
import { examineQuery } from '../../src/engine/examine.ts';
import { link } from '../../src/engine/link/link.ts';
import { onLabels } from '../../src/engine/planners/network/decide/labels.ts';
import { testMeant } from '../../src/engine/planners/network/decide/unnamed.ts';
import { nodesFor } from '../../src/engine/planners/network/encoding.ts';
import { parseQuery } from '../../src/engine/query/notation/parse.ts';
import { NOW, openScript } from '../support/datasets.ts';
import { rowsOf } from '../support/examined.ts';

const rows = (count, values) =>
  `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count}) SELECT ${values} FROM n`;
const joinsOf = ({ catalog }) =>
  catalog.joins.map(({ from, to }) => `${keyName(from)} ${keyName(to)}`).sort();
const doubts = ({ findings }) => findings.filter(({ doubt }) => doubt).map(({ kind }) => kind);

async function run(dataset, text, question = 'figures') {
  const context = createContext(dataset, { now: NOW });
  const options = { repair: true, complete: true, links: await link(question, context) };
  return (await examineQuery(parseQuery(text, dataset.catalog), context, options)).outcome;
}

const testOf = ({ catalog }, table, text) =>
  parseQuery(`${table}; keep ${text}; show ${table}`, catalog).stages[0].test;

async function meant(dataset, question, table, text) {
  const links = await link(question, createContext(dataset, { now: NOW }));
  return testMeant(nodesFor(dataset.catalog, links, NOW), testOf(dataset, table, text), true);
}

describe('a shop whose tables share a prefix', async () => {
  const shop = await openScript(`
    CREATE TABLE xy_staff AS ${rows(20, "i AS badge_no, 'Name ' || i AS name, nullif(i % 3, 0) AS reports_to")};
    CREATE TABLE xy_wares AS ${rows(3, "i AS stock_item_id, 'Ware ' || i AS name, i * 10.0 AS price_eur, i * 4.0 AS cost_eur")};
    CREATE TABLE xy_orders AS ${rows(6, "i AS id, i % 2 + 7 AS cashier_id, '2023-12-2' || i AS day, (8 + i % 2 * 9) || ':30' AS clock")};
    CREATE TABLE xy_order_lines AS ${rows(12, "i % 6 + 1 AS order_id, i % 3 + 1 AS item_id, '2024-01-0' || (i % 5 + 1) AS pack_deadline")}`);

  test('has its keys found', () => {
    expect(joinsOf(shop)).toEqual([
      'xy_order_lines.item_id xy_wares.stock_item_id',
      'xy_order_lines.order_id xy_orders.id',
      'xy_orders.cashier_id xy_staff.badge_no',
      'xy_staff.reports_to xy_staff.badge_no',
    ]);
  });

  test('takes a price and a cost once for each line', async () => {
    const text =
      'xy_order_lines; summarise sum(revenue), sum([cost of goods sold]), sum(profit), [profit margin]';
    expect((await run(shop, text)).rows).toEqual([[240, 96, 144, 60]]);
  });

  test('names the groups of a key, unless the key is asked for', async () => {
    const text = 'xy_orders; summarise min(day) by cashier_id';
    expect((await run(shop, text)).rows[0]).toEqual([7, 'Name 7', '2023-12-22']);
    expect((await run(shop, text, 'by cashier id')).rows[0]).toEqual([7, '2023-12-22']);
  });

  test('finds the hour beside a date, and doubts it where there is none', async () => {
    const hours = await run(shop, 'xy_orders; summarise count(xy_orders) by cycle(hour, day)');
    expect(hours.rows).toEqual([
      [8, 3],
      [17, 3],
    ]);
    const none = await run(
      shop,
      'xy_order_lines; summarise count(xy_order_lines) by cycle(hour, pack_deadline)',
    );
    expect(doubts(none)).toEqual(['date-affinity']);
  });

  test('goes by a deadline only where it is named', async () => {
    const tested = async (question) =>
      (await meant(shop, question, 'xy_order_lines', 'pack_deadline in @2024')).left.column;
    expect([await tested('revenue in 2024'), await tested('to be packed in 2024')]).toEqual([
      'day',
      'pack_deadline',
    ]);
  });
});

test('a quantity that is kept as text is not taken for one each', async () => {
  const { catalog } = await openScript(`
    CREATE TABLE orders AS ${rows(3, 'i AS id')};
    CREATE TABLE order_items AS ${rows(6, "i % 3 + 1 AS order_id, i || '' AS quantity, 2.5 AS price")}`);
  expect(catalog.definitions).toEqual([]);
});

test('a calendar is joined by the first of its keys, and its months are periods', async () => {
  const star = await openScript(`
    CREATE TABLE dim_date AS ${rows(14, "i AS date_key, date('2022-12-01', i || ' months') AS day, (i - 1) % 12 + 1 AS month")};
    CREATE TABLE loads AS ${rows(26, 'i % 13 + 1 AS booked_date_key, i % 13 + 2 AS paid_date_key')}`);
  const monthly = await run(star, 'loads; summarise count(loads) by dim_date.month');
  expect([monthly.rows.length, monthly.rows[0], doubts(monthly)]).toEqual([13, ['2023-01', 2], []]);
});

describe('games', async () => {
  const league = await openScript(`
    CREATE TABLE teams AS ${rows(5, "i AS id, 'Team ' || i AS name, 'T' || char(64 + i) AS abbr")};
    CREATE TABLE coaches AS ${rows(12, "'T' || char(65 + i % 6) AS side")};
    CREATE TABLE games AS ${rows(20, 'i % 5 + 1 AS home, (i + 1) % 5 + 1 AS away')}`);
  const atHome = 'home->teams.name = "Team 1"';

  test('join by a role, and by a second code with orphans', () => {
    expect(joinsOf(league)).toEqual([
      'coaches.side teams.abbr',
      'games.away teams.id',
      'games.home teams.id',
    ]);
  });

  test('are those of either side, unless one is named', async () => {
    expect(await meant(league, 'games of Team 1', 'games', atHome)).toEqual(
      testOf(league, 'games', `${atHome} or ${atHome.replace('home', 'away')}`),
    );
    expect(await meant(league, 'home games of Team 1', 'games', atHome)).toEqual(
      testOf(league, 'games', atHome),
    );
    const text = `games; keep ${atHome}; summarise count(games)`;
    expect(doubts(await run(league, text, 'games that Team 1 won'))).toEqual(['join-path']);
    expect(doubts(await run(league, text, 'home games of Team 1'))).toEqual([]);
  });
});

test.each([
  ['left out where the others add up to them', "('World', 6)", 6, []],
  ['doubted where they do not', "('World', 6), ('Asia', 5)", 17, ['total-rows']],
  ['no category that only sounds like them', "('All terrain', 2)", 8, []],
])('rows of totals are %s', async (_, more, sum, doubted) => {
  const data = await openScript(`CREATE TABLE t (area TEXT, tonnes INTEGER);
    INSERT INTO t VALUES ('Peru', 1), ('Laos', 2), ('Oman', 3), ${more}`);
  const outcome = await run(data, 't; summarise sum(tonnes)');
  expect([outcome.rows, doubts(outcome)]).toEqual([[[sum]], doubted]);
  expect((await run(data, 't; keep area = "Laos"; summarise sum(tonnes)')).rows).toEqual([[2]]);
});

test.each([
  [
    ['3/15/2024', '12/1/2023'],
    ['2023-12-01', '2024-03-15'],
  ],
  [
    ['15.03.2024 9:05', '01.12.2023 23:59'],
    ['2023-12-01 23:59:00', '2024-03-15 09:05:00'],
  ],
  [
    ['03/15/2024 12:05:01 AM', '12/01/2023 12:30:00 PM'],
    ['2023-12-01 12:30:00', '2024-03-15 00:05:01'],
  ],
  [
    ['3/15/2024 1:05 PM', '12/1/2023 11:30 AM'],
    ['2023-12-01 11:30:00', '2024-03-15 13:05:00'],
  ],
])('%j are dates', async ([a, b], ends) => {
  const data = await openScript(`CREATE TABLE t (seen TEXT); INSERT INTO t VALUES ('${a}'), ('${b}'), ('')`);
  expect((await run(data, 't; summarise min(seen), max(seen)')).rows).toEqual([ends]);
});

test('dates whose day and month cannot be told apart are doubted', async () => {
  const data = await openScript(
    `CREATE TABLE t (seen TEXT); INSERT INTO t VALUES ('3/5/2024'), ('2/1/2024')`,
  );
  expect(doubts(await run(data, 't; summarise count(t) by period(month, seen)'))).toContain('date-affinity');
});

test('labels are ordered by their numbers, and a flag may be unknown', async () => {
  const data = await openScript(`CREATE TABLE t (band TEXT, insured TEXT);
    INSERT INTO t VALUES ('< 2', 'Y'), ('2-9', 'N'), ('10-19', 'U'), ('20+', 'Y')`);
  const ordered = (text) => onLabels(testOf(data, 't', text), data.catalog);
  expect(
    ordered('band >= 10')
      .values.map(({ value }) => value)
      .sort(),
  ).toEqual(['10-19', '20+']);
  expect(ordered('band >= 15').kind).toBe('compare');
  expect((await run(data, 't; keep yes(insured); summarise count(t)')).rows).toEqual(
    await rowsOf(data, "SELECT count(*) FROM t WHERE insured = 'Y'"),
  );
});

test.each(['Net Amt', 'Line Gross (USD)', 'Total'])(
  'no revenue is derived beside a stored %s',
  async (name) => {
    const { catalog } = await openScript(`CREATE TABLE sold (Qty INTEGER, "Price (USD)" REAL, "${name}" REAL);
    INSERT INTO sold VALUES (2, 5, 9), (3, 4, 11)`);
    expect(catalog.definitions).toEqual([]);
  },
);
