import {
  ask,
  button,
  cells,
  download,
  expect,
  expectAccessible,
  settled,
  start,
  test,
} from './support/page.ts';
import { database, files } from './support/record-shop.ts';
import { edit, reading } from './support/thread.ts';

const gold = (sql: string): string[] => database.exec(sql)[0].values.flat().map(String);
const [ranges] = gold('SELECT COUNT(DISTINCT CAST(amount / 5 AS INT)) FROM order_lines');

test('a chart is drawn on request, and a click on it narrows or breaks down', async ({ page }) => {
  const chart = (kind: string) => page.getByRole('img', { name: new RegExp(`^${kind}`) });
  const menu = page.getByRole('dialog');
  const shoot = (name: string) => page.screenshot({ path: test.info().outputPath(`${name}.png`) });
  await start(page, files.SQLite);

  await test.step('a histogram, and a kind that was switched to by its button', async () => {
    await ask(page, 'How many order lines are there?');
    await edit(page, 'Add', 'Grouping', 'amount', 'ranges');
    await expect(chart('Histogram').locator('.pickable')).toHaveCount(Number(ranges));
    await expect(cells(page).first()).toHaveText('5 to under 10');
    await shoot('histogram');
    await button(page, 'Pie chart').click();
    await edit(page, 'Add', 'Filter', 'product', 'album');
    await settled(page);
    await page.setViewportSize({ width: 360, height: 740 });
    await expect(chart('Pie')).toBeVisible();
    await shoot('pie-phone');
    await page.setViewportSize({ width: 1280, height: 720 });
    await button(page, 'Delete this question').click();
  });

  await test.step('in the question, and kept through a follow-up, an edit and a reload', async () => {
    await ask(page, 'number of orders by country as a pie');
    const [largest, count] = gold('SELECT country, COUNT(*) FROM orders GROUP BY 1 ORDER BY 2 DESC');
    await expect(chart('Pie')).toContainText(`${largest}${count}${(Number(count) / 9).toFixed(1)}%`);
    await expectAccessible(page);
    await shoot('pie');
    await ask(page, 'only 2023');
    await edit(page, '2023', '2022');
    await page.reload();
    const [orders] = gold(`SELECT COUNT(*) FROM orders WHERE order_date < '2023-01-01'`);
    await expect(chart('Pie')).toBeVisible();
    const svg = String((await download(page, () => button(page, 'Save SVG').click())).bytes);
    expect(svg).toContain(`Shares are of ${orders}, the sum of these 3 rows.`);
  });

  await test.step('in a follow-up, which keeps the rows', async () => {
    const before = await cells(page).allTextContents();
    await ask(page, 'as a line chart');
    await expect(page.getByText('A line needs one figure for each of several dates')).toBeVisible();
    await ask(page, 'as a bar chart');
    await expect(cells(page)).toHaveText(before);
  });

  await test.step('a bar is broken down, and a part narrowed to by keyboard', async () => {
    await chart('Bar').locator('.pickable', { hasText: 'Spain' }).click();
    await expect(menu).toContainText('Spain');
    await shoot('bar-menu');
    await button(menu, 'Break it down').click();
    await button(menu, 'status').click();
    const spanish = `FROM orders WHERE order_date < '2023-01-01' AND country = 'Spain'`;
    await expect(cells(page)).toHaveText(gold(`SELECT status, COUNT(*) ${spanish} GROUP BY 1`));
    await button(page, 'Look closer').press('Enter');
    await expect(button(menu, 'delivered')).toBeFocused();
    await page.keyboard.press('Enter');
    await expect(button(menu, 'Narrow to it')).toBeFocused();
    await page.keyboard.press('Enter');
    await expect(cells(page)).toHaveText(gold(`SELECT status, COUNT(*) ${spanish} AND status = 'delivered'`));
    await expect(reading(page)).toBeFocused();
  });

  await test.step('a point of a line opens its rows', async () => {
    await ask(page, 'number of orders by year');
    if (await button(page, 'Ask on its own').isVisible()) await button(page, 'Ask on its own').click();
    await settled(page);
    // A forced click does not wait for the chart to take its final width.
    await expect(async () => {
      await chart('Line').locator('circle').last().click({ force: true });
      await button(menu, 'Rows behind it').click({ timeout: 3000 });
    }).toPass({ timeout: 30_000 });
    await expect(menu).toContainText(
      `${gold(`SELECT COUNT(*) FROM orders WHERE order_date >= '2023-01-01'`)} rows`,
    );
    await page.keyboard.press('Escape');
  });

  await test.step('stacked', async () => {
    await ask(page, 'stacked by country');
    await expect(chart('Stacked').locator('.pickable')).toHaveCount(2 * 3);
    await edit(page, 'year', 'month');
    await expect(chart('Stacked').locator('.pickable')).toHaveCount(24 * 3);
    await shoot('stacked');
  });
});

test('a histogram is asked for in words', async ({ page }) => {
  await start(page, files.SQLite);
  await ask(page, 'histogram of amount');
  await expect(page.getByRole('img', { name: /^Histogram/ }).locator('.pickable')).toHaveCount(
    Number(ranges),
  );
});
