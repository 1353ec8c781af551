/** What becomes of a file once it is open: on the disk, in a colleague's hands, and in another tab. */
import { mkdir, writeFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { writeParquet } from '../../src/databases/parquet/write.ts';
import { ask, button, cells, download, expect, goTo, runSql, start, test, textFile } from './support/page.ts';

const files = (page: Page) => page.getByRole('list', { name: 'Files' });
const add = (page: Page, chosen) => page.getByLabel('Open files').setInputFiles(chosen);
const saved = (page: Page) => expect(page.getByTitle('Storage')).toContainText('stored');

async function expectCells(page: Page, sql: string, expected: string[]): Promise<void> {
  await runSql(page, sql);
  await expect(cells(page)).toHaveText(expected);
}

test('files that are saved again on the disk are read from their stored copies', async ({ page }) => {
  await mkdir(test.info().outputDir, { recursive: true });
  const [small, large] = [test.info().outputPath('small.csv'), test.info().outputPath('large.parquet')];
  const rows = Array.from({ length: 60_000 }, (_, id) => [id, 2]);
  await writeFile(small, 'n\n1\n');
  await writeFile(large, await writeParquet({ columns: ['id', 'n'], rows }, ['integer', 'integer']));
  await start(page, [small, large]);
  await saved(page);
  await writeFile(small, 'n\n1000\n');
  await writeFile(large, 'no longer Parquet');

  // This column stays in its file until it is asked for.
  await expectCells(page, 'SELECT sum(id) FROM large', ['1799970000']);
  await add(page, textFile('other.csv', 'n\n2\n'));
  await expect(files(page).getByRole('listitem')).toHaveCount(3);
  await expectCells(page, 'SELECT small.n + other.n FROM small, other', ['3']);
});

test(
  'read settings outlast a new version, and reach a colleague in a project and a release',
  { tag: '@slow' },
  async ({ page }) => {
    const visits = (spent: number) =>
      textFile('visits.csv', `day,spent\n01/02/2024,${spent}\n03/04/2024,2\n`);
    const firstDay = 'SELECT min(day), sum(spent) FROM visits';
    await start(page, visits(1));
    await button(files(page), /"day".*ambiguous/).click();
    const dialog = page.getByRole('dialog', { name: 'How visits.csv was read' });
    await dialog.getByLabel('Date order').selectOption('day-first');
    await expect(dialog).not.toContainText('ambiguous');
    await button(dialog, 'Close').click();

    await add(page, visits(5));
    await expect(page.getByText('is read with the same settings')).toBeVisible();
    await expectCells(page, firstDay, ['2024-02-01', '7']);

    await goTo(page, 'Knowledge');
    await button(page, 'Export project').click();
    const project = await download(page, () => button(page, 'Save the zip').click());
    await goTo(page, 'Lab');
    await page.getByRole('tab', { name: 'Release' }).click();
    const release = await download(page, () => button(page, 'Save the release').click());

    async function startAnew(file): Promise<void> {
      await button(page, /^Workspace:/).click();
      await button(page.getByRole('dialog', { name: 'Workspaces' }), /^New workspace/).click();
      await expect(page.getByText('No files yet')).toBeVisible();
      await add(page, file);
      await expect(files(page)).toContainText(file.name);
    }

    await test.step('a project’s settings wait for their file', async () => {
      await startAnew(textFile('other.csv', 'n\n2\n'));
      await goTo(page, 'Knowledge');
      await page
        .getByLabel('Project zip')
        .setInputFiles({ ...textFile(project.name, ''), buffer: project.bytes });
      await button(page, 'Import').click();
      await expect(page.getByText('is imported')).toBeVisible();
      await add(page, visits(1));
      await expect(files(page)).toContainText('visits.csv');
      await expectCells(page, firstDay, ['2024-02-01', '3']);
    });

    await test.step('a release’s settings read the open file again', async () => {
      await startAnew(visits(1));
      await expectCells(page, firstDay, ['2024-01-02', '3']);
      await goTo(page, 'Lab');
      await page.getByRole('tab', { name: 'Release' }).click();
      await page.getByLabel('Release file').setInputFiles(textFile(release.name, release.bytes.toString()));
      await button(page, 'Use its knowledge').click();
      await expect(page.getByText('The knowledge is now that of')).toBeVisible();
      await expectCells(page, firstDay, ['2024-02-01', '3']);
    });

    await test.step('the ask-only page reads by them', async () => {
      await page.route('**/visits.release.json', (route) => route.fulfill({ body: release.bytes }));
      await page.goto('./?release=visits.release.json');
      await add(page, visits(1));
      await ask(page, 'Show all visits');
      await expect(cells(page).first()).toHaveText('2024-02-01');
    });
  },
);

test(
  'a workspace that is forgotten in one tab leaves the other',
  { tag: '@slow' },
  async ({ page, context }) => {
    await start(page, textFile('secrets.csv', 'n\n1\n'));
    await ask(page, 'How many secrets are there?');
    await expectCells(page, 'SELECT n FROM secrets', ['1']);
    const id = await page.evaluate(() => sessionStorage.getItem('asktab-workspace'));

    const other = await context.newPage();
    await other.goto('./');
    await other.getByTitle('Storage').click();
    await button(other, 'Forget secrets').click();
    await button(other, 'Forget for good').click();

    await expect(page.getByText('forgotten in another tab')).toBeVisible();
    await expect(page.locator('body')).not.toContainText('secrets');
    await add(page, textFile('next.csv', 'n\n1\n'));
    await expect(page.getByRole('textbox', { name: 'SQL editor' })).toBeVisible();
    await expect(page.locator('body')).not.toContainText('secrets');
    await goTo(page, 'Ask');
    await expect(page.getByLabel('Ask a question')).toBeVisible();
    await expect(page.locator('body')).not.toContainText('secrets');
    expect(await page.evaluate(() => sessionStorage.getItem('asktab-workspace'))).not.toBe(id);
  },
);

test('a doubt about a file is settled by one click in the answer, and stays settled', async ({ page }) => {
  const answer = page.getByRole('article').first();
  await start(page, textFile('sales.csv', 'region,amount\nEast,120\nWest,250\nCelkem,370\n'));
  await ask(page, 'total amount');
  await expect(answer).toContainText('Uncertain');
  await expect(answer).toContainText('may be a total of other rows');
  await expect(cells(page)).toHaveText(['740']);

  await button(answer, 'It is a total').click();
  await expect(cells(page)).toHaveText(['370']);
  await expect(answer).toContainText('Answered');
  await saved(page);
  await page.reload();
  await expect(cells(page)).toHaveText(['370']);
  await expect(answer).toContainText('Answered');

  await button(files(page), 'sales.csv').click();
  const dialog = page.getByRole('dialog', { name: 'How sales.csv was read' });
  await button(dialog, 'Forget my choices').click();
  await expect(button(dialog, 'It is data')).toBeVisible();
  await button(dialog, 'Close').click();

  await runSql(page, 'SELECT count(*) FROM sales');
  await button(page.getByRole('region', { name: 'Answer' }), 'It is a total').click();
  await expect(cells(page)).toHaveText(['2']);
});
