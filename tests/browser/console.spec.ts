import {
  ask,
  button,
  cells,
  chinook,
  clipboard,
  download,
  expect,
  expectAccessible,
  goTo,
  result,
  runSql,
  start,
  test,
  textFile,
} from './support/page.ts';
import { edit, reading } from './support/thread.ts';

const endless = 'SELECT COUNT(*) FROM Track a, Track b, Track c WHERE a.Bytes + b.Bytes > c.Bytes';
const fanOut = 'SELECT SUM(i.Total) FROM Invoice i JOIN InvoiceLine l ON l.InvoiceId = i.InvoiceId';

test('the console completes, checks, reads back and cancels', async ({ page }) => {
  await start(page, chinook);
  await goTo(page, 'SQL');
  const editor = page.getByRole('textbox', { name: 'SQL editor' });

  await test.step('names are completed', async () => {
    await editor.pressSequentially('SELECT COUNT(*) FROM Genr');
    await page.getByRole('option', { name: /^Genre\s*table/ }).click();
    await editor.press('ControlOrMeta+Enter');
    await expect(cells(page)).toHaveText(['25']);
    await expect(reading(page)).toContainText(/genre/i);
    await expectAccessible(page);
  });

  await test.step('a write is refused', async () => {
    await runSql(page, 'DELETE FROM Genre');
    await expect(result(page)).toHaveCount(0);
    await expect(page.getByRole('region', { name: 'Answer' })).toContainText(/read/i);
  });

  await test.step('a runaway query is cancelled, and the data stays open', async () => {
    await editor.fill(endless);
    await button(page, 'Run').click();
    await button(page, 'Cancel').click();
    await expect(page.getByText('Cancelled.')).toBeVisible();
    await runSql(page, 'SELECT COUNT(*) FROM Genre');
    await expect(cells(page)).toHaveText(['25']);
  });

  await test.step('a finding is fixed with one click', async () => {
    await runSql(page, fanOut);
    await expect(cells(page)).toHaveText(['20848.62']);
    await expect(reading(page).getByRole('button')).toHaveCount(0);
    await page.getByRole('list', { name: 'Findings' }).getByRole('button').click();
    await expect(cells(page)).toHaveText([/^2328\.60?$/]);
  });

  await test.step('each kind of part in the reading is a control', async () => {
    await runSql(
      page,
      `SELECT BillingCountry, SUM(Total) FROM Invoice WHERE BillingCountry = 'Brazil'
       GROUP BY 1 ORDER BY 2 DESC LIMIT 1`,
    );
    await edit(page, 'sum of', 'highest');
    await expect(cells(page)).toHaveText(['Brazil', '13.86']);
    await edit(page, 'is', 'is not');
    await expect(cells(page)).toHaveText(['Czech Republic', '25.86']);
    await edit(page, 'is not', 'Remove');
    await edit(page, 'billing country', 'billing city');
    await expect(cells(page)).toHaveText(['Prague', '25.86']);
    await edit(page, '1', '=2');
    await expect(cells(page)).toHaveText(['Prague', '25.86', 'Fort Worth', '23.86']);
    await edit(page, 'highest', 'lowest');
    await expect(cells(page).nth(1)).toHaveText('13.86');
    await expect(editor).toContainText('MAX(');

    await runSql(
      page,
      "SELECT COUNT(*) FROM Artist a JOIN Album b ON b.ArtistId = a.ArtistId WHERE a.Name = 'Queen'",
    );
    await expect(cells(page)).toHaveText(['3']);
    await button(reading(page), '“Queen”').click();
    await page.getByRole('dialog').getByRole('textbox').fill('youss');
    await button(page.getByRole('dialog'), "Youssou N'Dour").click();
    await expect(cells(page)).toHaveText(['0']);
  });

  await test.step('a StructuredFilter runs', async () => {
    const filter = {
      concept_map: {
        entities: [{ entity_name: 'Genre' }],
        metrics: [{ field_name: 'GenreId', metric_name: 'genres', aggregation_type: 'COUNT' }],
      },
    };
    await runSql(page, JSON.stringify(filter));
    await expect(cells(page)).toHaveText(['25']);
  });

  await test.step('the plan is copied in another dialect', async () => {
    await runSql(page, "SELECT strftime('%Y', InvoiceDate), COUNT(*) FROM Invoice GROUP BY 1");
    await page.getByRole('tab', { name: 'SQL' }).click();
    await button(page, 'Copy as…').click();
    await expect(page.getByRole('dialog').getByRole('button')).toHaveCount(5);
    await button(page, 'BigQuery').click();
    await expect.poll(() => clipboard(page)).toContain('FORMAT_DATETIME(');
  });

  await test.step('a chart is chosen, switched and saved', async () => {
    await page.getByRole('tab', { name: 'Answer' }).click();
    await expect(page.getByRole('img', { name: /^Line chart/ }).locator('circle')).toHaveCount(5);
    await cells(page).nth(1).getByText('83').click();
    await expect(page.getByRole('dialog')).toContainText('83 rows');
    await page.keyboard.press('Escape');
    await button(page, 'Bar chart').click();
    await expect(page.getByRole('img', { name: /^Bar chart/ }).locator('rect')).toHaveCount(5);
    await expectAccessible(page);
    const svg = await download(page, () => button(page, 'Save SVG').click());
    expect(svg.bytes.toString()).toMatch(/^<svg.*2023/s);
    const png = await download(page, () => button(page, 'Save PNG').click());
    expect(png.bytes.subarray(1, 4).toString()).toBe('PNG');
    await runSql(page, 'SELECT Milliseconds, Bytes FROM Track WHERE AlbumId = 1');
    await expect(page.getByRole('img', { name: /^Scatter plot/ }).locator('circle')).toHaveCount(10);
  });

  await test.step('a query is recalled after a reload', async () => {
    await page.reload();
    await button(page, 'Recent').click();
    await button(page, 'SELECT COUNT(*) FROM Genre').click();
    await page.keyboard.press('ControlOrMeta+Enter');
    await expect(cells(page)).toHaveText(['25']);
  });
});

test('the grid draws few of many rows, and sorts, copies and exports them all', async ({ page }) => {
  await start(page, chinook);
  const exported = (format: string) =>
    download(page, async () => {
      await button(page, 'Export').click();
      await button(page, new RegExp(`^${format}`)).click();
    });

  await runSql(
    page,
    'SELECT t.TrackId, g.GenreId FROM Track t, Genre g, (SELECT 1 UNION SELECT 2) n ORDER BY 1, 2',
  );
  await expect(page.getByText('The first 100,000 rows; there are more.')).toBeVisible();
  expect(await result(page).getByRole('row').count()).toBeLessThan(100);
  await result(page).press('ControlOrMeta+End');
  await expect(result(page).locator('[aria-rowindex="100001"]').getByRole('gridcell')).toHaveText([
    '2000',
    '25',
  ]);
  expect((await exported('CSV')).bytes.toString().trim().split('\n')).toHaveLength(3503 * 25 * 2 + 1);

  await runSql(page, "SELECT 2 AS n, NULL AS note UNION ALL SELECT 10, '' UNION ALL SELECT 1, '=1+1'");
  await expect(cells(page)).toHaveText(['2', 'NULL', '10', '', '1', '=1+1']);
  const header = result(page).getByRole('columnheader', { name: 'n', exact: true });
  const { x, y, width } = (await header.boundingBox())!;
  await page.mouse.move(x + width - 3, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + width + 97, y + 10);
  await page.mouse.up();
  await page.keyboard.press('+');
  await expect(header).toHaveCSS('width', `${width + 100 + 60}px`);
  await expect(header).not.toHaveAttribute('aria-sort');

  await header.click();
  await expect(cells(page)).toHaveText(['1', '=1+1', '2', 'NULL', '10', '']);
  for (const key of ['ArrowDown', 'Shift+ArrowRight', 'ControlOrMeta+c']) await page.keyboard.press(key);
  await expect.poll(() => clipboard(page)).toBe("1\t'=1+1");

  expect(JSON.parse((await exported('JSON')).bytes.toString())[0]).toEqual({ n: 1, note: '=1+1' });
  expect((await exported('Markdown')).bytes.toString()).toContain('| 2 | *NULL* |');
  expect((await exported('Excel')).bytes.subarray(0, 2).toString()).toBe('PK');
  expect((await exported('Parquet')).bytes.subarray(0, 4).toString()).toBe('PAR1');
});

test('the dialect is shown, and a saved question keeps its meaning when it changes', async ({ page }) => {
  await start(page, chinook);
  await runSql(page, "SELECT COUNT(*) / 100 FROM Track WHERE Name LIKE 'the %'");
  await expect(page.getByText('SQLite dialect')).toBeVisible();
  await expect(cells(page)).toHaveText(['2']);
  await goTo(page, 'Knowledge');
  await page.getByRole('tab', { name: /^Examples/ }).click();
  await button(page, 'Add an example').click();
  await page.getByRole('dialog').getByLabel('Question').fill('house figure');
  await page
    .getByRole('dialog')
    .getByLabel('SQL')
    .fill("SELECT COUNT(*) / 100 FROM Track WHERE Name LIKE 'the %'");
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);

  await page.getByLabel('Open files').setInputFiles(textFile('other.csv', 'n\n1\n'));
  await goTo(page, 'SQL');
  await expect(page.getByText('DuckDB dialect')).toBeVisible();
  await expect(page.getByText('chinook.sqlite is open beside other files')).toBeVisible();
  await page.screenshot({ path: test.info().outputPath('dialect.png') });
  await runSql(
    page,
    `SELECT 7 / 2, '{"a":{"b":"é"}}'->'a'->>'b', current_date > DATE '2024-01-01', dayname(today()) <> ''`,
  );
  await expect(cells(page)).toHaveText(['3.5', 'é', 'true', 'true']);
  await goTo(page, 'Ask');
  await ask(page, 'house figure');
  await expect(cells(page)).toHaveText(['2']);
});

test('a chart with a control character in a label is saved', async ({ page }) => {
  await start(page, textFile('lines.csv', 'label,amount\nline\vtwo,5\nplain,7\n'));
  await runSql(page, 'SELECT label, sum(amount) FROM lines GROUP BY 1');
  const svg = await download(page, () => button(page, 'Save SVG').click());
  expect(svg.bytes.toString()).toContain('line two');
  expect(svg.bytes.includes('\v')).toBe(false);
  const png = await download(page, () => button(page, 'Save PNG').click());
  expect(png.bytes.subarray(1, 4).toString()).toBe('PNG');
});
