import { read, utils } from '@e965/xlsx';
import type { Locator, Page } from '@playwright/test';
import { gold, salesThrough } from './support/monthly-sales.ts';
import {
  ask,
  button,
  cells,
  chinook,
  download,
  expect,
  expectAccessible,
  goTo,
  runSql,
  settled,
  start,
  test,
} from './support/page.ts';

const tile = (page: Page, name: string): Locator => page.getByRole('article', { name, exact: true });
const titles = (page: Page): Locator => page.locator('[data-tile] h2');
const numberIn = (text: string): number => Number(text.replace(/[,%+\s]|pp/g, '') || NaN);
const shoot = (page: Page, name: string) => page.screenshot({ path: test.info().outputPath(`${name}.png`) });
const month = 'substr(order_date, 1, 7)';

/** The name of each row, with its numbers. */
async function linesOf(table: Locator): Promise<Record<string, number[]>> {
  await expect(table).toBeAttached();
  const rows = await table
    .locator('tbody tr, tfoot tr')
    .evaluateAll((all) =>
      all.map((row) =>
        [...row.children].filter((cell) => !cell.ariaHidden).map((cell) => cell.textContent.trim()),
      ),
    );
  return Object.fromEntries(rows.map(([name, ...texts]) => [name, texts.map(numberIn)]));
}

/** The page rounds to two decimals. */
const near = (value: unknown) => (value === null ? NaN : expect.closeTo(Number(value), 1.99));
const expected = (sql: string) =>
  Object.fromEntries(gold(sql).map(([name, ...values]) => [name ?? '(blank)', values.map(near)]));

function splitSql(by: string, before: string, after: string, where = '1'): string {
  const [from, to] = [before, after].map((each) => `total(amount * (${month} = '${each}'))`);
  const rows = `${from}, ${to}, ${to} - ${from} FROM sales WHERE ${where} AND ${month} IN ('${before}', '${after}')`;
  return `SELECT coalesce(${by}, 'no ${by}'), ${rows} GROUP BY 1 UNION ALL SELECT 'All', ${rows}`;
}

async function expectOverview(
  page: Page,
  where: string,
  [before, after]: string[],
  filter = '1',
  groups = ['region', 'product', 'channel'],
): Promise<void> {
  const totals = {
    'Total amount': 'sum(amount)',
    Sales: 'count(*)',
    Customers: 'count(DISTINCT customer_id)',
    'Average amount': 'avg(amount)',
  };
  const rows = `FROM sales WHERE ${where} AND ${filter}`;
  const year = `${month} > substr(date('${after}-01', '-1 year'), 1, 7) AND ${month} <= '${after}'`;
  const trend = where === '1' ? rows : `FROM sales WHERE ${year} AND ${filter}`;
  for (const [name, sql] of Object.entries(totals))
    await expect
      .poll(async () => numberIn(await tile(page, name).getByRole('definition').innerText()))
      .toEqual(near(gold(`SELECT ${sql} ${rows}`)[0][0]));
  await settled(page);
  for (const [name, sql] of [['month', month], ...groups.map((group) => [group, group])])
    expect(await linesOf(tile(page, `Total amount by ${name}`).getByRole('table'))).toEqual(
      expected(`SELECT ${sql}, sum(amount) ${name === 'month' ? trend : rows} GROUP BY 1`),
    );
  const split = tile(page, 'Where the latest change came from').getByRole('table');
  const by = (await split.getAttribute('aria-label')).replace('Contributions by ', '');
  const [shown, all] = [
    await linesOf(split),
    expected(splitSql(by.replace(' ID', '_id'), before, after, filter)),
  ];
  expect(all).toMatchObject(
    Object.fromEntries(
      Object.keys(shown)
        .filter((name) => !name.endsWith('others'))
        .map((name) => [name, expect.anything()]),
    ),
  );
  for (const [name, values] of Object.entries(shown)) if (name in all) expect(values).toEqual(all[name]);
  const { All, ...parts } = shown;
  expect(Object.values(parts).reduce((sum, values) => sum + values[2], 0)).toBeCloseTo(All[2], 2);
  const [[gaps, count]] = gold(`SELECT count(*) - count(channel), count(*) ${rows}`);
  const odd = tile(page, 'What is odd in the data');
  await expect(odd).toContainText(`${count.toLocaleString('en')} rows`);
  if (gaps && groups.includes('channel'))
    await expect(odd).toContainText(new RegExp(`${gaps} rows? (has|have) no channel`));
}

async function choose(page: Page, opener: Locator, ...choices: string[]): Promise<void> {
  await opener.click();
  for (const choice of choices)
    await page
      .getByRole('dialog')
      .last()
      .getByRole('button', { name: new RegExp(`^${choice}\\b`) })
      .first()
      .click();
  await settled(page);
}

test('an overview takes a period and a filter, is exported, and runs again on the next file', async ({
  page,
  context,
}) => {
  await page.setViewportSize({ width: 1360, height: 1000 });
  await start(page, salesThrough('2024-03'));
  await shoot(page, 'offer');
  await button(page, /^See an overview/).click();
  const split = tile(page, 'Where the latest change came from');

  await test.step('every number is that of SQL', async () => {
    await expectOverview(page, '1', ['2024-02', '2024-03']);
    await expect(split).toContainText('By region, South stands out');
    await expectAccessible(page);
    await shoot(page, 'overview');
  });

  await test.step('under one period and a filter', async () => {
    await choose(page, button(page, /^Period/), 'Latest month');
    await choose(page, button(page, 'Add a filter'), 'product', 'Tent');
    await button(page, 'Product is “Tent”').click();
    await button(page.getByRole('dialog'), 'Kayak').first().click();
    await expect(button(page, 'Product is “Kayak”')).toBeVisible();
    await choose(page, button(page, /^Remove the filter/));
    await choose(page, button(page, 'Add a filter'), 'channel', 'Web');
    await expect(button(page, 'Channel is “Web”')).toBeVisible();
    await settled(page);
    await shoot(page, 'filtered');
    const web = "channel = 'Web'";
    const [[now, then]] = gold(
      `SELECT total(amount * (${month} = '2024-03')), total(amount * (${month} = '2024-02')) FROM sales WHERE ${web}`,
    );
    await expect(tile(page, 'Total amount').getByRole('definition')).toHaveText(
      now.toLocaleString('en', { minimumFractionDigits: 2 }),
    );
    const growth = numberIn(await tile(page, 'Total amount').locator('strong').innerText());
    expect(growth).toBeCloseTo(100 * (now / then - 1), 0);
    await expectOverview(page, `${month} = '2024-03'`, ['2024-02', '2024-03'], web);
  });

  await test.step('as a page that loads nothing, and as a workbook', async () => {
    await choose(page, button(page, /^Remove the filter/));
    await button(page, 'Add text').click();
    await page.getByLabel('Title').fill('<img src=x> Notes');
    await page.getByRole('textbox', { name: 'Text' }).fill('=1+1 </main><script>alert(1)</script>');
    await button(page, 'Save').click();
    await settled(page);
    const html = await download(page, () => choose(page, button(page, 'Export'), 'A page'));
    const saved = await context.newPage();
    const requests: string[] = [];
    saved.on('request', (request) => requests.push(request.url()));
    await saved.setContent(String(html.bytes));
    await expectOverview(saved, `${month} = '2024-03'`, ['2024-02', '2024-03']);
    await expect(saved.getByText('Period: March 2024')).toBeVisible();
    await expect(saved.getByText('<script>alert(1)</script>')).toBeVisible();
    await expect(saved.locator('script, img, button, select')).toHaveCount(0);
    expect(requests).toEqual([]);
    await saved.screenshot({ path: test.info().outputPath('saved.png'), fullPage: true });
    await saved.pdf({ path: test.info().outputPath('saved.pdf'), format: 'A4' });
    await saved.close();

    const book = read((await download(page, () => choose(page, button(page, 'Export'), 'A workbook'))).bytes);
    expect(book.SheetNames).toHaveLength(1 + (await titles(page).count()));
    const rows = utils
      .sheet_to_json<unknown[]>(book.Sheets['Total amount by region'], { header: 1 })
      .slice(-5);
    expect(Object.fromEntries(rows.map(([name, ...values]) => [name, values]))).toEqual(
      expected(`SELECT region, sum(amount) FROM sales WHERE ${month} = '2024-03' GROUP BY 1`),
    );
  });

  await test.step('the next file moves the period on, and a tile whose column is gone has no number', async () => {
    await page.getByLabel('Open files').setInputFiles(salesThrough('2024-04', 'sales.csv', 'channel'));
    await expect(button(page, /Latest month: April 2024/)).toBeVisible();
    await expectOverview(page, `${month} = '2024-04'`, ['2024-03', '2024-04'], '1', ['region', 'product']);
    await expect(tile(page, 'Total amount by channel')).toContainText('no column "channel"');
    await expect(tile(page, 'Total amount by channel')).not.toContainText(/\d/);
    await shoot(page, 'next-file');
  });

  await test.step('so does one with another name', async () => {
    await page.getByLabel('Open files').setInputFiles(salesThrough('2024-02', 'sales-feb.csv'));
    await button(page, /^Run on sales.feb/).click();
    await expectOverview(page, `${month} = '2024-02'`, ['2024-01', '2024-02']);
    await page.reload();
    await expectOverview(page, `${month} = '2024-02'`, ['2024-01', '2024-02']);
  });
});

test('a change is split from a question and from a point, and two groupings make a pivot', async ({
  page,
}) => {
  await start(page, salesThrough('2024-03'));
  const contributions = page.getByRole('table', { name: /^Contributions/ });

  await test.step('in words, and a line opens as an answer', async () => {
    await ask(page, 'Why did the total amount fall in March 2024?');
    await expect(contributions).toHaveAccessibleName('Contributions by region');
    expect(await linesOf(contributions)).toEqual(expected(splitSql('region', '2024-02', '2024-03')));
    await expectAccessible(page);
    await shoot(page, 'why');
    const picker = page.getByLabel('Split by');
    await picker.selectOption('product');
    expect(await linesOf(contributions)).toEqual(expected(splitSql('product', '2024-02', '2024-03')));
    await button(contributions, 'Tent').click();
    await expect(page.getByRole('heading', { name: /Total amount: Tent/ }).first()).toBeVisible();
    await expect
      .poll(async () => (await cells(page).allTextContents()).map(numberIn))
      .toEqual(expected(splitSql('product', '2024-02', '2024-03')).Tent);
  });

  await test.step('a false premise is said above the figures', async () => {
    await ask(page, 'Why did the total amount rise in March 2024?');
    await expect(page.getByText('It did not rise between these periods: it fell.')).toBeInViewport();
  });

  await test.step('a pivot on request', async () => {
    await ask(page, 'total amount by region and product as a pivot');
    await expect(page.getByRole('table', { name: 'Pivot' })).toBeVisible();
  });

  await test.step('from a point of an average, in mix and rate', async () => {
    await runSql(page, "SELECT strftime(order_date, '%Y-%m'), avg(amount) FROM sales GROUP BY 1 ORDER BY 1");
    await choose(page, button(page, 'Look closer'), '2023-06', 'Why did it change');
    await page.getByLabel('Split by').selectOption('product');
    const side = (
      name: string,
    ) => `SELECT product, avg(amount) AS r, count(*) * 1.0 / sum(count(*)) OVER () AS w,
      sum(sum(amount)) OVER () / sum(count(*)) OVER () AS whole FROM sales WHERE ${month} = '${name}' GROUP BY 1`;
    const sql = `WITH parts AS (SELECT product, a.r AS was, b.r AS now, a.whole AS old, b.whole AS new,
        (b.w - a.w) * (a.r + b.r - a.whole - b.whole) / 2 AS mix, (b.r - a.r) * (a.w + b.w) / 2 AS rate
        FROM (${side('2023-05')}) a JOIN (${side('2023-06')}) b USING (product))
      SELECT product, was, now, mix, rate, mix + rate FROM parts
      UNION ALL SELECT 'All', old, new, sum(mix), sum(rate), new - old FROM parts`;
    expect(await linesOf(contributions)).toEqual(expected(sql));
    await expectAccessible(page);
    await shoot(page, 'mix');
    await page.keyboard.press('Escape');
  });

  await test.step('a pivot of averages has true totals', async () => {
    await runSql(page, 'SELECT product, region, avg(amount) FROM sales GROUP BY 1, 2');
    await button(page, 'Pivot').click();
    const pivot = page.getByRole('table', { name: 'Pivot' });
    const shown = await linesOf(pivot);
    const regions = (await pivot.getByRole('columnheader').allTextContents()).slice(1, -1);
    const figures = [
      ...regions.map((region) => `avg(amount) FILTER (WHERE region = '${region}')`),
      'avg(amount)',
    ];
    expect(regions).toHaveLength(5);
    expect(shown).toEqual(
      expected(
        `SELECT product, ${figures} FROM sales GROUP BY 1 UNION ALL SELECT 'All', ${figures} FROM sales`,
      ),
    );
    await expectAccessible(page);
    await shoot(page, 'pivot');
    await choose(page, button(page, 'Pin'), 'New board');
  });

  await test.step('cohorts make a triangle', async () => {
    await runSql(
      page,
      "SELECT strftime(first_order, '%Y-%m'), strftime(order_date, '%Y-%m'), count(DISTINCT customer_id) FROM sales GROUP BY 1, 2",
    );
    const later = (age: number) => `substr(date(substr(first_order, 1, 7) || '-01', '+${age} months'), 1, 7)`;
    const ages = Array.from(
      { length: 15 },
      (_, age) =>
        `iif(${later(age)} > '2024-03', NULL, count(DISTINCT customer_id) FILTER (WHERE ${month} = ${later(age)}))`,
    );
    const triangle = expected(
      `SELECT substr(first_order, 1, 7), ${ages}, count(DISTINCT customer_id) FROM sales GROUP BY 1`,
    );
    expect(await linesOf(page.getByRole('table', { name: 'Cohorts' }))).toEqual(triangle);
    await button(page, 'As a share of the first month').click();
    await page.emulateMedia({ colorScheme: 'dark' });
    await expectAccessible(page);
    await shoot(page, 'cohorts');
    await choose(page, button(page, 'Pin'), 'Board');
    await goTo(page, 'Boards');
    expect(await linesOf(page.locator('[data-tile]').getByRole('table', { name: 'Cohorts' }))).toEqual(
      triangle,
    );
    await shoot(page, 'pinned-pivots');
  });

  await test.step('a wide pivot is printed whole, in tables that fit the page', async () => {
    await runSql(page, "SELECT product, strftime(order_date, '%Y-%m'), sum(amount) FROM sales GROUP BY 1, 2");
    await button(page, 'Pivot').click();
    await choose(page, button(page, 'Pin'), 'Board');
    await goTo(page, 'Boards');
    const html = await download(page, () => choose(page, button(page, 'Export'), 'A page'));
    await page.goto('about:blank');
    await page.setContent(String(html.bytes));
    await page.emulateMedia({ media: 'print', colorScheme: 'dark' });
    await expect(page.locator('[data-tile]').last()).toHaveCSS('background-color', 'rgb(255, 255, 255)');
    const wide = page.locator('[data-tile]').last();
    await expect(wide.getByRole('columnheader', { name: /^\d{4}-/ })).toHaveCount(15);
    const hidden = await page
      .getByRole('group')
      .evaluateAll((all) =>
        all.map((each) => each.scrollWidth - each.clientWidth + each.scrollHeight - each.clientHeight),
      );
    expect(Math.max(...hidden)).toBe(0);
  });
});

test(
  'answers are pinned and arranged by keyboard, and a board works on a phone and in a release',
  { tag: '@slow' },
  async ({ page }) => {
    await start(page, chinook);
    const [customers, invoices] = ['How many customers are there?', 'Number of invoices by billing country'];
    await ask(page, customers);
    await choose(page, button(page, 'Pin'), 'New board');
    await ask(page, invoices);
    await choose(page, button(page, 'Pin'), 'Board');
    await goTo(page, 'Boards');
    await expect(titles(page)).toHaveText([customers, invoices]);

    await test.step('order, title and size outlast a reload, and a removal can be taken back', async () => {
      await button(page, /^Move How many/).focus();
      await page.keyboard.press('ArrowRight');
      await expect(titles(page)).toHaveText([invoices, customers]);
      await page.keyboard.press('Tab');
      await page.keyboard.press('Enter');
      await button(page, 'Half width').press('Enter');
      await shoot(page, 'tile-menu');
      await expectAccessible(page);
      await button(page, 'Rename').press('Enter');
      await expect(page.getByLabel('Title')).toBeFocused();
      await page.getByLabel('Title').fill('Customers');
      await page.keyboard.press('Enter');
      await expect(button(page, 'Options for Customers')).toBeFocused();
      await choose(page, button(page, 'Options for Customers'), 'Remove');
      await expect(button(page, 'Bring it back')).toBeFocused();
      await page.keyboard.press('Enter');
      await button(page, /^Move Customers/).dragTo(tile(page, invoices));
      await expect(titles(page)).toHaveText(['Customers', invoices]);
      await page.reload();
      await expect(titles(page)).toHaveText(['Customers', invoices]);
      expect((await tile(page, 'Customers').boundingBox()).width).toBeCloseTo(
        (await tile(page, invoices).boundingBox()).width,
        0,
      );
    });

    await test.step('a tile says when the period does not fit it', async () => {
      await choose(page, button(page, /^Period/), '2023');
      await expect(tile(page, 'Customers')).toContainText(
        'The period does not apply: customers have no date.',
      );
      await expect(tile(page, 'Customers').getByRole('definition')).toHaveText('59');
      await expect(tile(page, invoices)).toContainText('USA');
      await expect(tile(page, invoices)).not.toContainText('does not apply');
    });

    await test.step('a run can be cancelled, and taken up again', async () => {
      await button(page, 'Run again').evaluate((control: HTMLElement) => (control.click(), control.click()));
      await expect(page.getByText('Not run')).toHaveCount(2);
      await expect(button(page, 'Export')).toBeDisabled();
      await button(page, 'Run the rest').click();
      await expect(tile(page, 'Customers').getByRole('definition')).toHaveText('59');
    });

    await test.step('on a phone, in the dark', async () => {
      await page.setViewportSize({ width: 375, height: 760 });
      await page.emulateMedia({ colorScheme: 'dark' });
      await choose(page, button(page, 'All boards'), 'New overview');
      await expect(tile(page, 'What is odd in the data')).toContainText(/\d rows/);
      await expectAccessible(page);
      await shoot(page, 'phone');
      await tile(page, 'Where the latest change came from').scrollIntoViewIfNeeded();
      await shoot(page, 'phone-split');
      for (const part of ['main', 'nav'])
        expect(
          await page
            .locator(part)
            .first()
            .evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth),
        ).toBe(0);
      await page.setViewportSize({ width: 1280, height: 900 });
      await shoot(page, 'dark');
    });

    await test.step('a release shows its boards on the ask-only page', async () => {
      await goTo(page, 'Lab');
      await page.getByRole('tab', { name: 'Release' }).click();
      await expect(page.getByLabel('Include 2 boards')).toBeChecked();
      const { name, bytes } = await download(page, () => button(page, 'Save the release').click());
      await page.route(`**/${name}`, (route) => route.fulfill({ body: bytes }));
      await page.goto(`./?release=${name}&db=samples/chinook.sqlite`);
      await expect(tile(page, 'Customers').getByRole('definition')).toHaveText('59');
      await shoot(page, 'release');
      await choose(page, button(page, 'Options for Customers'), 'Open as an answer');
      await expect(cells(page)).toHaveText(['59']);
      await expectAccessible(page);
    });
  },
);
