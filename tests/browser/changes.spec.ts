import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import initSqlJs from 'sql.js';
import {
  ask,
  button,
  cells,
  download,
  expect,
  expectAccessible,
  goTo,
  runSql,
  settled,
  start,
  test,
  textFile,
} from './support/page.ts';

const sqlite = await initSqlJs();
const original = Buffer.from(
  new sqlite.Database()
    .run(await readFile('tests/fixtures/cases/shop.sql', 'utf8'))
    .run(
      `CREATE TABLE reviews (id INTEGER PRIMARY KEY, product_id INTEGER REFERENCES products ON DELETE CASCADE, body TEXT);
       INSERT INTO reviews VALUES (1, 6, '<img src=x onerror=alert(1)>'), (2, 6, ''), (3, 4, NULL);
       CREATE TABLE price_history (product TEXT, old_price REAL);
       CREATE TRIGGER keep AFTER UPDATE OF price ON products BEGIN INSERT INTO price_history VALUES (old.name, old.price); END`,
    )
    .export(),
);
const shop = { name: 'shop.sqlite', mimeType: 'application/octet-stream', buffer: original };

const previewOf = (page: Page) => page.getByRole('region', { name: 'Preview' });
const made = (page: Page) => page.getByRole('region', { name: 'Changes made' }).getByRole('listitem');
const downloaded = async (page: Page) =>
  (await download(page, () => button(page, 'Download database').click())).bytes;

async function preview(page: Page, request: string) {
  await page.getByLabel('Describe a change').fill(request);
  await page.keyboard.press('Enter');
  await expect(previewOf(page)).toHaveAttribute('aria-busy', 'false');
}

async function confirm(page: Page, rows: string) {
  await button(page, `Confirm: change ${rows}`).click();
  await expect(previewOf(page)).toHaveCount(0);
}

test('a change is previewed, confirmed, kept, downloaded and undone', async ({ page, context }) => {
  await start(page, shop);

  await test.step('it is off at first, and a question never writes', async () => {
    await ask(page, 'increase the price of drinks by 10%');
    await button(page, 'Open in Changes').click();
    await expect(page.getByRole('heading', { name: 'Changes are off' })).toBeVisible();
    await page.getByRole('switch', { name: 'Allow changes' }).check();
    await expect(page.getByLabel('Describe a change')).toHaveValue('increase the price of drinks by 10%');
  });

  await test.step('the preview shows rows before and after, and what a trigger adds', async () => {
    await button(page, 'Preview').click();
    const products = page.getByRole('table', { name: 'Changes to products' });
    await expect(products.getByRole('deletion')).toHaveText(['3', '4.5']);
    await expect(products.getByRole('insertion')).toHaveText(['3.3', '4.95']);
    await expect(page.getByRole('table', { name: 'Changes to price_history' })).toContainText('Spiced Tea');
    await expectAccessible(page);
    expect((await downloaded(page)).equals(original)).toBe(true);
    await confirm(page, '4 rows');
    await expect(made(page)).toHaveCount(1);
  });

  await test.step('refusals name their cause', async () => {
    await preview(page, 'delete the customer Alex Reed');
    await expect(previewOf(page).getByRole('alert')).toContainText('2 customers match');
    await preview(page, 'INSERT INTO price_history SELECT 1, 1 FROM orders, order_items');
    await expect(previewOf(page).getByRole('alert')).toContainText('at most 100 rows');
    await preview(page, 'delete Stool');
    await expect(previewOf(page).getByRole('alert')).toContainText(
      '3 rows of order_items would point at no row of products',
    );
  });

  await test.step('a change in another tab makes a preview stale', async () => {
    await preview(page, "DELETE FROM products WHERE name = 'Lamp'");
    await expect(page.getByRole('table', { name: 'Changes to reviews' })).toContainText(
      '<img src=x onerror=alert(1)>',
    );
    const other = await context.newPage();
    await other.goto('./#/changes');
    await preview(other, 'add a product called Mug with price 7');
    await confirm(other, '1 row');
    await other.close();
    await expect(previewOf(page).getByRole('alert')).toContainText('The database has changed since');
    await expect(button(page, /^Confirm/)).toHaveCount(0);
    await expect(made(page)).toHaveCount(2);
    await button(page, 'Preview again').click();
    await expect(button(page, 'Confirm: change 3 rows')).toBeVisible();
    await page.emulateMedia({ colorScheme: 'dark' });
    await page.setViewportSize({ width: 390, height: 844 });
    await expectAccessible(page);
    await page.setViewportSize({ width: 1280, height: 720 });
  });

  await test.step('a crash between storing the bytes and pointing at them leaves the old state', async () => {
    await page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (...args) {
        if (this.transaction.db.name !== 'asktab-workspaces') return put.apply(this, args);
        location.reload();
        this.transaction.abort();
        return put.apply(this, args);
      };
    });
    await Promise.all([page.waitForEvent('load'), button(page, 'Confirm: change 3 rows').click()]);
    await expect(made(page)).toHaveCount(2);
    await runSql(page, 'SELECT (SELECT count(*) FROM products), (SELECT count(*) FROM reviews)');
    await expect(cells(page)).toHaveText(['7', '3']);
  });

  await test.step('the console reads the change, and still cannot write', async () => {
    await goTo(page, 'Changes');
    await preview(page, 'delete the product Lamp');
    await confirm(page, '3 rows');
    await runSql(page, 'SELECT (SELECT count(*) FROM products), (SELECT count(*) FROM reviews)');
    await expect(cells(page)).toHaveText(['6', '1']);
    await runSql(page, 'DELETE FROM reviews WHERE id = 3');
    await button(page, 'Open in Changes').click();
  });

  await test.step('the download holds the changes, and undo gives back the very first bytes', async () => {
    const copy = new sqlite.Database(await downloaded(page));
    expect(copy.exec('SELECT price FROM products WHERE id IN (1, 7)')[0].values).toEqual([[3.3], [7]]);
    expect(copy.exec('PRAGMA integrity_check')[0].values).toEqual([['ok']]);
    for (const left of [2, 1, 0]) {
      await button(page, 'Undo').click();
      await expect(made(page)).toHaveCount(left);
    }
    await settled(page);
    expect((await downloaded(page)).equals(original)).toBe(true);
  });

  await test.step('an old preview cannot be confirmed', async () => {
    await preview(page, 'delete the product Lamp');
    await page.clock.setFixedTime(Date.now() + 16 * 60_000);
    await button(page, /^Confirm/).click();
    await expect(previewOf(page).getByRole('alert')).toContainText('more than 15 minutes old');
  });
});

test(
  'a change deep in a long cell is shown, and can be undone beside another file',
  { tag: '@slow' },
  async ({ page }) => {
    const text = `${'Lorem ipsum. '.repeat(60)}OLD${' Dolor sit.'.repeat(60)}`;
    const buffer = Buffer.from(
      new sqlite.Database()
        .run(`CREATE TABLE notes (id, body); INSERT INTO notes VALUES (1, '${text}')`)
        .export(),
    );
    await start(page, { ...shop, name: 'notes.sqlite', buffer });
    await goTo(page, 'Changes');
    await page.getByRole('switch', { name: 'Allow changes' }).check();
    await preview(page, "UPDATE notes SET body = replace(body, 'OLD', 'NEW') WHERE id = 1");
    await expect(page.getByRole('deletion')).toContainText(/^….{40}OLD.{40}…/);
    await expect(page.getByRole('insertion')).toContainText(/^….{40}NEW.{40}…/);
    await page.screenshot({ path: test.info().outputPath('long-cell.png') });
    await button(page.getByRole('deletion'), /^Show all/).click();
    await expect(page.getByRole('deletion')).toHaveText(text);
    await confirm(page, '1 row');

    await page.getByLabel('Open files').setInputFiles(textFile('other.csv', 'n\n1\n'));
    await expect(page.getByText('This data cannot be changed')).toBeVisible();
    expect((await downloaded(page)).includes('NEW')).toBe(true);
    await button(page, 'Undo').click();
    await expect(made(page)).toHaveCount(0);
    expect((await downloaded(page)).equals(buffer)).toBe(true);
  },
);
