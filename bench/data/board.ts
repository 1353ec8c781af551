/** A board of twelve tiles on the generated sales, each beside the SQL that an analyst would write for it. */
import type { Page } from '@playwright/test';
import type { Expr, PeriodUnit, Stage } from '../../src/engine/query/query.ts';
import { columnOf, figure, literal, rowsOf } from '../../src/engine/query/tree.ts';
import { BOARD_VERSION, newBoard, type Tile } from '../../src/report/board.ts';
import type { Timed } from './baseline/main.ts';

const column = (name: string): Expr => columnOf('sales', name);
const taken = (fn: 'sum' | 'avg' | 'distinct', name: string): Expr => ({
  kind: 'aggregate',
  fn,
  of: column(name),
});
const per = (unit: PeriodUnit): Expr => ({ kind: 'period', unit, of: column('order_date') });
const count: Expr = { kind: 'count', of: rowsOf('sales') };
const returns: Expr = {
  kind: 'rate',
  of: count,
  test: { kind: 'compare', op: '=', left: column('status'), right: literal('returned') },
};
const topTen: Stage = { kind: 'top', count: 10, order: [{ of: figure(1), down: true }], within: [] };

function tile(sql: string, measure: Expr, by?: Expr, ...later: Stage[]): { sql: string; tile: Tile } {
  const stages: Stage[] = [{ kind: 'summarise', measures: [measure], by: by ? [by] : [] }, ...later];
  const query = { kind: 'pipeline', table: 'sales', stages } as const;
  return { sql, tile: { id: sql, kind: 'answer', title: sql, width: by ? 6 : 3, query } };
}

export const boardTiles = [
  tile('SELECT sum(amount) FROM sales', taken('sum', 'amount')),
  tile("SELECT 100.0 * count(*) FILTER (status = 'returned') / count(*) FROM sales", returns),
  tile('SELECT avg(amount) FROM sales', taken('avg', 'amount')),
  tile('SELECT count(DISTINCT customer_id) FROM sales', taken('distinct', 'customer_id')),
  tile(
    "SELECT date_trunc('month', order_date), sum(amount) FROM sales GROUP BY 1 ORDER BY 1",
    taken('sum', 'amount'),
    per('month'),
  ),
  tile(
    "SELECT date_trunc('quarter', order_date), count(*) FROM sales GROUP BY 1 ORDER BY 1",
    count,
    per('quarter'),
  ),
  tile('SELECT region, sum(amount) FROM sales GROUP BY 1', taken('sum', 'amount'), column('region')),
  tile('SELECT status, count(*) FROM sales GROUP BY 1', count, column('status')),
  tile(
    'SELECT product, sum(amount) FROM sales GROUP BY 1 ORDER BY 2 DESC LIMIT 10',
    taken('sum', 'amount'),
    column('product'),
    topTen,
  ),
  tile(
    'SELECT customer_id, sum(amount) FROM sales GROUP BY 1 ORDER BY 2 DESC LIMIT 10',
    taken('sum', 'amount'),
    column('customer_id'),
    topTen,
  ),
  tile(
    "SELECT region, 100.0 * count(*) FILTER (status = 'returned') / count(*) FROM sales GROUP BY 1",
    returns,
    column('region'),
  ),
  tile('SELECT status, avg(quantity) FROM sales GROUP BY 1', taken('avg', 'quantity'), column('status')),
];

/** Writes the board into the open workspace, as pinning its tiles would. */
export async function storeBoard(page: Page): Promise<void> {
  const board = newBoard(
    'Sales',
    boardTiles.map((each) => each.tile),
  );
  const record = { version: BOARD_VERSION, value: { createdAt: 0, board } };
  await page.evaluate(`new Promise((resolve) => {
    const opening = indexedDB.open('asktab-boards');
    opening.onupgradeneeded = () => opening.result.createObjectStore('records');
    opening.onsuccess = () => {
      const store = opening.result.transaction('records', 'readwrite').objectStore('records');
      store.put(${JSON.stringify(record)}, sessionStorage.getItem('asktab-workspace') + '/${board.id}').onsuccess = () => resolve();
    };
  })`);
}

/** These run in the page. A tile is drawn once it holds its number or its chart. */
const steps = `
  const until = (isSo) => new Promise((resolve) => {
    const look = () => { if (isSo()) { observer.disconnect(); resolve(performance.now()); } };
    const observer = new MutationObserver(look);
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    look();
  });
  const drawn = () => document.querySelectorAll('[data-tile]:has(dd, [role=img] svg, .failed)').length;
  const control = (text) => [...document.querySelectorAll('button, nav a')].find((each) => each.textContent.trim() === text);
  const start = () => ((control('Run again') ?? control('Boards')).click(), until(() => drawn() === 0));`;

/** Opens the board, or runs it again. Gives the milliseconds from that click to each tile. */
export function runBoard(page: Page): Promise<number[]> {
  return page.evaluate(`(async () => { ${steps}
    const [from, times] = [performance.now(), []];
    await start();
    while (times.length < ${boardTiles.length}) times.push((await until(() => drawn() > times.length)) - from);
    await until(() => control('Run again'));
    return times;
  })()`);
}

export function cancelBoard(page: Page): Promise<{ ms: number; left: number }> {
  return page.evaluate(`(async () => { ${steps}
    await start();
    const from = await until(() => drawn() >= 3);
    control('Cancel').click();
    const ms = (await until(() => control('Run the rest'))) - from;
    await new Promise((resolve) => setTimeout(resolve, 3000));
    return { ms, left: ${boardTiles.length} - drawn() };
  })()`);
}

/** A quick wrong board must not earn a figure. */
export async function checkBoard(page: Page, bare: readonly Timed[]): Promise<void> {
  for (const [at, { values }] of bare.entries()) {
    const texts = await page.locator('[data-tile]').nth(at).locator('dd, td').allTextContents();
    const shown = texts.map((text) => Number(text.replace(/[,%\s]/g, '')));
    if (values.every((value) => shown.some((cell) => Math.abs(cell - value) < 0.01 + value * 1e-9))) continue;
    throw new Error(
      `"${boardTiles[at]!.sql}" gave ${texts.slice(0, 3).join(' | ')}, and the baseline ${values.slice(0, 3).join(' | ')}.`,
    );
  }
}
