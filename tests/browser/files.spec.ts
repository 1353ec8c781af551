import type { Page } from '@playwright/test';
import {
  ask,
  button,
  cells,
  expect,
  expectAccessible,
  runSql,
  shop,
  start,
  test,
  textFile,
} from './support/page.ts';

const cases = 'tests/fixtures/cases/files';

const files = (page: Page) => page.getByRole('list', { name: 'Files' });
const add = (page: Page, chosen) => page.getByLabel('Open files').setInputFiles(chosen);
const storage = (page: Page) => page.getByTitle('Storage');
const saved = (page: Page) => expect(storage(page)).toContainText('stored');

async function expectCells(page: Page, sql: string, expected: string[]): Promise<void> {
  await runSql(page, sql);
  await expect(cells(page)).toHaveText(expected);
}

async function switchTo(page: Page, name: RegExp): Promise<void> {
  await button(page, /^Workspace:/).click();
  await button(page.getByRole('dialog', { name: 'Workspaces' }), name).click();
}

/** Keys in every store that is kept by workspace. */
function storedKeys(page: Page): Promise<string[]> {
  return page.evaluate(async () => {
    const result = <Result>(request: IDBRequest<Result>) =>
      new Promise<Result>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const keys: string[] = [];
    for (const { name } of await indexedDB.databases()) {
      const database = await result(indexedDB.open(name!));
      for (const store of database.objectStoreNames) {
        const found = await result(database.transaction(store).objectStore(store).getAllKeys());
        keys.push(...found.map((key) => `${name} ${key}`));
      }
      database.close();
    }
    return keys;
  });
}

test('a file is previewed, read another way, joined to others, and kept', async ({ page }) => {
  const visits = 'Visits report\nday;customer_id;spent\n01/02/2024;1;1,5\n03/04/2024;2;2,25\n';
  await start(page, textFile('visits.csv', visits));

  await test.step('the ambiguous dates are announced, and their order is changed', async () => {
    await button(files(page), /dates in "day" are ambiguous/).click();
    const dialog = page.getByRole('dialog', { name: 'How visits.csv was read' });
    const preview = dialog.getByRole('table', { name: 'Preview of visits' });
    await expect(dialog).toContainText('1 row above the header left out: "Visits report"');
    await expect(preview.getByRole('cell')).toHaveText(['2024-02-01', '1', '1.5', '2024-04-03', '2', '2.25']);
    await expectAccessible(page);
    await page.screenshot({ path: test.info().outputPath('preview.png') });
    await dialog.getByLabel('Date order').selectOption('month-first');
    await expect(preview.getByRole('cell').first()).toHaveText('2024-01-02');
    await expect(dialog).not.toContainText('ambiguous');
    await button(dialog, 'Close').click();
  });

  await test.step('a join is inferred between it and a database', async () => {
    // With the chooser open, the files go to an engine that started ahead of them.
    const choosing = page.waitForEvent('filechooser');
    await page.getByText('Open files', { exact: true }).first().click();
    await (await choosing).setFiles(shop);
    await expect(files(page)).toContainText('shop.sqlite');
    await page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name: 'Schema' }).click();
    await page.getByText('The keys of each join').click();
    await expect(page.getByRole('main')).toContainText('visits.customer_id → customers.id');
  });

  await test.step('pasted cells whose name is taken get another', async () => {
    await button(page, 'Paste cells').click();
    await page.getByLabel('Cells, with their header row').fill('code\tshare\n007\t12%\n');
    await page.getByLabel('Table name').fill('orders');
    await button(page, 'Add table').click();
    await expect(files(page)).toContainText(
      'already has a table "orders", so this one is named "orders_tsv"',
    );
    await page.screenshot({ path: test.info().outputPath('files.png') });
  });

  await test.step('files and settings outlast a reload', async () => {
    await saved(page);
    await page.reload();
    await expectCells(page, 'SELECT min(day), min(code) FROM visits, orders_tsv', ['2024-01-02', '007']);
  });
});

test(
  'workspaces are apart, two tabs keep each other’s files, and forgetting leaves nothing',
  { tag: '@slow' },
  async ({ page, context }) => {
    await start(page, `${cases}/live.sqlite`);

    await test.step('a WAL-mode database warns until its log comes', async () => {
      await expect(files(page)).toContainText('recent rows may be missing');
      await add(page, `${cases}/live.sqlite-wal`);
      await expect(files(page).getByRole('listitem')).toHaveCount(2);
      await expect(files(page)).not.toContainText('may be missing');
      await ask(page, 'How many notes are there?');
      await expect(cells(page)).toHaveText(['5']);
    });
    const first = await page.evaluate(() => sessionStorage.getItem('asktab-workspace'));

    await switchTo(page, /^New workspace/);
    await expect(page.getByText('No files yet')).toBeVisible();
    await add(page, textFile('a.sql', 'CREATE TABLE a (n); INSERT INTO a VALUES (1)'));
    await expect(files(page)).toContainText('a.sql');
    await saved(page);

    await test.step('two tabs add at once', async () => {
      const other = await context.newPage();
      await other.goto('./');
      await expect(files(other)).toContainText('a.sql');
      await Promise.all([add(page, textFile('b.csv', 'n\n2')), add(other, textFile('c.csv', 'n\n4'))]);
      for (const tab of [page, other]) await expect(files(tab).getByRole('listitem')).toHaveCount(3);
      await expectCells(page, 'SELECT a.n + b.n + c.n FROM a, b, c', ['7']);
      await other.close();
    });

    await button(page, 'Remove b.csv').click();
    await expect(files(page).getByRole('listitem')).toHaveCount(2);
    await switchTo(page, /^live/);
    await expect(files(page)).toContainText('live.sqlite');
    await expectCells(page, 'SELECT count(*) FROM notes', ['5']);

    await storage(page).click();
    const dialog = page.getByRole('dialog', { name: 'Storage' });
    await expect(dialog).toContainText('The browser declined persistent storage');
    await button(dialog, 'Forget live').click();
    await page.screenshot({ path: test.info().outputPath('storage.png') });
    await button(dialog, 'Forget for good').click();
    await expect(dialog.getByRole('listitem')).toHaveCount(1);
    const keys = await storedKeys(page);
    expect(keys.filter((key) => key.includes(first!))).toEqual([]);
    expect(keys.filter((key) => key.startsWith('asktab-file-contents'))).toHaveLength(2);
  },
);

test('a full quota says so, and loses nothing', { tag: '@slow' }, async ({ page, context, baseURL }) => {
  const devtools = await context.newCDPSession(page);
  const { origin } = new URL(baseURL!);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 4e6 });
  await start(page, textFile('notes.sql', 'CREATE TABLE small (n); INSERT INTO small VALUES (1)'));
  await saved(page);

  await add(
    page,
    textFile('notes.sql', `CREATE TABLE large (n); INSERT INTO large VALUES (2); -- ${'x'.repeat(8e6)}`),
  );
  await expect(page.getByRole('alert')).toContainText("The browser's storage is full");
  await expect(files(page)).toContainText('Not saved');
  await page.screenshot({ path: test.info().outputPath('quota.png') });
  await expectCells(page, 'SELECT n FROM large', ['2']);

  await page.reload();
  await expectCells(page, 'SELECT n FROM small', ['1']);
});
