/** Each kind of analytic question, from its words, then narrowed in words, changed by a click, and reopened. */
import type { Page } from '@playwright/test';
import { ask, button, clipboard, expect, result, settled, start, test } from './support/page.ts';
import { database, files } from './support/record-shop.ts';
import { edit, reading } from './support/thread.ts';

const month = 'substr(order_date, 1, 7)';
const sold = 'kept JOIN order_lines USING (order_id)';
const inYear = (year: number): string => `SUM(amount) FILTER (WHERE order_date LIKE '${year}%')`;
const byCountry = { table: 'orders', column: 'country', values: ['Germany', 'France'] };

/** In the SQL, `kept` holds the rows of `table` that the follow-up or the click leaves. */
const questions = [
  {
    question: 'cancellation rate by month',
    sql: `SELECT ${month}, 100 * AVG(status = 'cancelled') FROM kept GROUP BY 1`,
  },
  {
    question: 'revenue per customer by country',
    sql: `SELECT country, SUM(amount) / COUNT(DISTINCT customer) FROM ${sold} GROUP BY 1`,
  },
  {
    question: 'sales in 2023 vs 2022',
    sql: `SELECT ${inYear(2023)}, ${inYear(2022)}, ${inYear(2023)} - ${inYear(2022)} FROM ${sold}`,
  },
  {
    question: 'monthly sales growth on last year',
    sql: `SELECT ${month}, 100 * (SUM(amount) / LAG(SUM(amount), 12) OVER (ORDER BY ${month}) - 1) FROM ${sold} GROUP BY 1`,
  },
  {
    question: '2 longest tracks in each media type',
    sql: 'SELECT name FROM (SELECT name, RANK() OVER (PARTITION BY media_type ORDER BY milliseconds DESC) n FROM kept) WHERE n <= 2',
    narrowed: { table: 'tracks', column: 'genre', values: ['Rock', 'Jazz'] },
  },
  {
    question: 'orders by days to ship, in fives',
    sql: 'SELECT COUNT(*) FROM kept WHERE shipped_date NOT NULL GROUP BY CAST((julianday(shipped_date) - julianday(order_date)) / 5 AS INT)',
  },
  {
    question: 'average order value',
    sql: `SELECT SUM(amount) / COUNT(DISTINCT order_id) FROM ${sold}`,
  },
  {
    question: 'new customers per month',
    sql: `SELECT first, COUNT(*) FROM (SELECT MIN(${month}) first FROM kept GROUP BY customer) GROUP BY 1`,
  },
];

function goldRows({ sql, narrowed = byCountry }: (typeof questions)[number], value?: string): unknown[][] {
  const where = value ? `WHERE ${narrowed.column} = '${value}'` : '';
  return database.exec(`WITH kept AS (SELECT * FROM ${narrowed.table} ${where}) ${sql}`)[0].values;
}

/** The result has as many rows as the gold, and each gold row's cells in one of them. It may have more columns. */
async function shows(page: Page, gold: unknown[][]): Promise<boolean> {
  if ((await result(page).count()) === 0) return false;
  await page.evaluate(() => navigator.clipboard.writeText(''));
  await button(page, 'Copy rows').click();
  await expect.poll(() => clipboard(page)).not.toBe('');
  const [, ...rows] = (await clipboard(page)).split(/\r?\n/).filter(Boolean);
  const isShown = (cell: unknown, text: string): boolean =>
    typeof cell === 'number' ? text !== '' && Math.abs(Number(text) - cell) < 1e-6 : text === (cell ?? '');
  const holds = (row: string, cells: unknown[]): boolean =>
    cells.every((cell) => row.split('\t').some((text) => isShown(cell, text)));
  return rows.length === gold.length && gold.every((cells) => rows.some((row) => holds(row, cells)));
}

/** Soft, so that one run names every question that is misread. */
async function check(page: Page, gold: unknown[][]): Promise<boolean> {
  await settled(page);
  await expect(page.getByRole('tabpanel').or(page.getByText('Not answered').first()).first()).toBeVisible();
  const isRight = await shows(page, gold);
  const said = await page.locator('article.open').locator('h2').or(reading(page)).allTextContents();
  expect.soft(isRight, said.join(' → ')).toBe(true);
  return isRight;
}

for (const [format, opened] of Object.entries(files))
  test(
    `analytic questions on ${format} are answered, followed up, edited and kept`,
    { tag: format === 'SQLite' ? [] : '@slow' },
    async ({ page }) => {
      await start(page, opened);
      const entries = page.getByRole('article');
      const edited: { place: number; gold: unknown[][] }[] = [];

      for (const each of questions)
        await test.step(each.question, async () => {
          const [said, clicked] = (each.narrowed ?? byCountry).values;
          await ask(page, each.question);
          if (!(await check(page, goldRows(each)))) return;
          await ask(page, `only ${said}`);
          if (!(await check(page, goldRows(each, said)))) return;
          await edit(page, `“${said}”`, clicked);
          await expect(button(reading(page), `“${clicked}”`)).toBeVisible();
          await check(page, goldRows(each, clicked));
          edited.push({ place: await entries.count(), gold: goldRows(each, clicked) });
        });

      await test.step('after a reload', async () => {
        const count = await entries.count();
        await page.reload();
        await entries.getByRole('heading').getByRole('button', { expanded: true }).click();
        for (const { place, gold } of edited) {
          await entries
            .nth(count - place)
            .getByRole('heading')
            .getByRole('button')
            .click();
          await check(page, gold);
        }
      });
    },
  );
