import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Page } from '@playwright/test';
import initSqlJs from 'sql.js';
import { orderLines } from '../catalog/order-lines.ts';
import {
  ask,
  button,
  cells,
  download,
  expect,
  expectAccessible,
  goTo,
  northwind,
  result,
  start,
  test,
  textFile,
} from './support/page.ts';

// WebMCP is still behind this switch.
test.use({
  launchOptions: async ({ launchOptions }, use) =>
    use({
      ...launchOptions,
      args: ['--enable-experimental-web-platform-features', '--enable-features=WebMCP,WebMCPTesting'],
    }),
});

const sources = 'tests/fixtures/sources';
const rows = readFileSync(`${sources}/rows.sql`, 'utf8');

async function define(page: Page, name: string, table: string, formula: string): Promise<void> {
  await goTo(page, 'Knowledge');
  await button(page, 'Add a measure').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Name', { exact: true }).fill(name);
  await dialog.getByLabel('Table').selectOption(table);
  await dialog.getByLabel('Formula').fill(`${formula} + nothing`);
  await expect(dialog.getByText(/has no column "nothing"/)).toBeVisible();
  await expect(button(dialog, 'Save')).toBeDisabled();
  await dialog.getByLabel('Formula').fill(formula);
  await expect(dialog.getByText('Adds up, unless')).toBeVisible();
  await page.screenshot({ path: test.info().outputPath('measure.png') });
  await button(dialog, 'Save').click();
  await expect(page.getByRole('heading', { name, exact: true })).toBeVisible();
}

test('revenue, once defined, equals the SQL, also after export and import into a cleared browser', async ({
  page,
  browser,
}) => {
  const database = new (await initSqlJs()).Database(readFileSync(northwind));
  const [{ values }] = database.exec(`
    SELECT c.CategoryName, SUM(d.UnitPrice * d.Quantity * (1 - d.Discount))
    FROM "Order Details" d JOIN Orders o USING (OrderID) JOIN Products p USING (ProductID) JOIN Categories c USING (CategoryID)
    WHERE o.OrderDate >= '2017-01-01' AND o.OrderDate < '2018-01-01' GROUP BY 1`);
  expect(values).toHaveLength(8);

  async function expectRevenue(tab: Page): Promise<void> {
    await goTo(tab, 'Ask');
    await ask(tab, 'revenue by category in 2017');
    await expect(cells(tab)).toHaveCount(8 * 3);
    const shown = await cells(tab).allInnerTexts();
    for (const [category, revenue] of values) {
      const figure = Number(shown[shown.indexOf(category) + 1].replace(/[^\d.]/g, ''));
      expect(Math.abs(figure - revenue), category).toBeLessThan(0.006);
    }
  }

  await start(page, northwind);
  await define(page, 'revenue', 'Order Details', 'UnitPrice * Quantity * (1 - Discount)');
  await expectRevenue(page);
  await page.screenshot({ path: test.info().outputPath('revenue.png') });
  await goTo(page, 'Knowledge');
  await button(page, 'Export project').click();
  const { name, bytes } = await download(page, () => button(page, 'Save the zip').click());
  await page.close();

  const cleared = await browser.newPage();
  await start(cleared, northwind);
  await goTo(cleared, 'Knowledge');
  await expect(cleared.getByText('None yet.')).toBeVisible();
  await cleared.getByLabel('Project zip').setInputFiles({ name, mimeType: 'application/zip', buffer: bytes });
  await button(cleared.getByRole('dialog'), 'Import').click();
  await expect(cleared.getByRole('heading', { name: 'revenue', exact: true })).toBeVisible();
  await expectRevenue(cleared);
  await cleared.close();
});

test('what is taught answers first, outlasts a newer file where it can, and is on record', async ({
  page,
}) => {
  const shoot = (name: string) => page.screenshot({ path: test.info().outputPath(`${name}.png`) });
  await start(page, textFile('hire.sql', rows));

  await test.step('an answer that is right becomes an example, and answers its variants', async () => {
    await ask(page, 'how many rides were there in May 2024?');
    await expect(cells(page)).toHaveText(['2']);
    await button(page, 'This is right').click();
    await expect(page.getByText('Saved as an example.')).toBeVisible();
    await ask(page, 'how many rides were there in 2024?');
    await expect(cells(page)).toHaveText(['4']);
    await expect(page.getByText(/This follows the example/)).toBeVisible();
    await expect(page.getByText('Trusted query', { exact: true })).toBeVisible();
    await shoot('taught');
  });

  await test.step('a trusted query takes its value from the question', async () => {
    await goTo(page, 'Knowledge');
    await page.getByRole('tab', { name: 'Trusted queries' }).click();
    await button(page, 'Add a trusted query').click();
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('Name', { exact: true }).fill('head count');
    await dialog.getByLabel('SQL').fill('SELECT COUNT(*) * 10 AS heads FROM riders WHERE plan = :plan');
    await expect(dialog.getByRole('status')).toContainText('{plan}');
    await shoot('trusted');
    await button(dialog, 'Save').click();
    await expect(dialog).toBeHidden();
    await goTo(page, 'Ask');
    await ask(page, 'head count for annual');
    await expect(cells(page)).toHaveText(['10']);
  });

  await test.step('a near miss is offered the trusted query, and told the difference', async () => {
    await page.getByRole('article').getByRole('button', { name: 'Delete this question' }).click();
    await ask(page, 'rough head count for annual');
    await expect(page.getByRole('article').first()).toContainText(/trusted query "head count".*adds “rough”/);
    await shoot('near-miss');
  });

  await test.step('notes are kept, and the export lists the values that it quotes', async () => {
    await goTo(page, 'Knowledge');
    await page.getByRole('tab', { name: 'Tables' }).click();
    await page.getByLabel('Description of plan').fill('Is annual for most.');
    await page.getByLabel('Hide name').check();
    await page.getByRole('tab', { name: 'Joins' }).click();
    await shoot('joins');
    await page.getByRole('tab', { name: 'Tables' }).click();
    await expect(page.getByLabel('Hide name')).toBeChecked();
    await expectAccessible(page);
    await shoot('notes');
    await button(page, 'Export project').click();
    await expect(page.getByRole('list', { name: 'Values in the export' })).toContainText('annual');
    await shoot('export');
    await button(page.getByRole('dialog'), 'Cancel').click();
    await page.getByRole('tab', { name: 'Measures' }).click();
  });

  await test.step('a hidden column is refused by name', async () => {
    await goTo(page, 'Ask');
    await ask(page, 'list the name of each rider');
    await expect(page.getByRole('article').first()).toContainText('“name” is a hidden column');
    await expect(result(page)).toHaveCount(0);
  });

  await test.step('a newer file shows its drift, and what broke is refused', async () => {
    await define(page, 'takings', 'rides', 'fare');
    await goTo(page, 'Ask');
    await page
      .getByLabel('Open files')
      .setInputFiles(textFile('hire.sql', rows.replace('fare REAL', 'price REAL')));
    const drift = page.getByRole('region', { name: 'Drift' });
    await expect(drift).toContainText('The column rides.fare is gone.');
    await expect(drift).toContainText('The measure "takings"');
    await ask(page, 'how many rides were there in June 2024?');
    await expect(cells(page)).toHaveText(['2']);
    await ask(page, 'total takings');
    await expect(page.getByText(/does not fit this data/)).toBeVisible();
    await shoot('drift');
  });

  await test.step('the health panel lists each check, and saves the audit log', async () => {
    await button(page, 'Health: needs a look').click();
    const panel = page.getByRole('dialog', { name: 'Health' });
    await expect(panel.getByRole('list', { name: 'Checks' }).getByRole('heading')).toHaveText([
      'WebGPU',
      'Model cache',
      'Storage',
      'Offline use',
      'Drift',
    ]);
    const { bytes } = await download(page, () => button(panel, 'Save as JSONL').click());
    const entries = String(bytes)
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(entries).toContainEqual(
      expect.objectContaining({ kind: 'question', input: 'total takings', status: 'refused' }),
    );
    await expectAccessible(page);
    await shoot('health');
    await button(panel, 'Accept the changes').click();
    await button(panel, 'Open Knowledge').click();
    await button(page, 'Delete: The measure "takings"').click();
    await expect(button(page, 'Health')).toBeVisible();
  });
});

test('a dropped folder is a schema source, alone and beside data, and an agent can ask of it', async ({
  page,
  context,
}) => {
  const shoot = (name: string) => page.screenshot({ path: test.info().outputPath(`${name}.png`) });
  await page.goto('./');
  await expect(page.getByRole('heading').first()).toBeVisible();

  await test.step('alone, a question gives SQL that did not run', async () => {
    const browser = await context.newCDPSession(page);
    const data = { items: [], files: [resolve(sources, 'dbt')], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await browser.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
    await expect(button(page, 'dbt.zip')).toBeVisible();
    await ask(page, 'how many riders are there?');
    await expect(page.getByText('Not run', { exact: true })).toBeVisible();
    await expect(page.getByRole('tabpanel')).toContainText('FROM riders');
    await expect(result(page)).toHaveCount(0);
    await shoot('alone');
    await button(page, 'dbt.zip').click();
    await expect(page.getByRole('dialog')).toContainText('The metric takings_so_far is left out');
    await shoot('report');
    await page.keyboard.press('Escape');
  });

  await test.step('beside data, its measures answer', async () => {
    await page.getByLabel('Open files').setInputFiles(`${sources}/rows.sql`);
    await expect(button(page, 'rows.sql')).toBeVisible();
    await ask(page, 'what are the total takings?');
    await expect(cells(page)).toHaveText([/^17/]);
    await goTo(page, 'Knowledge');
    await expect(page.getByRole('list', { name: 'From schema sources' })).toContainText('dear_share');
    await expect(page.getByRole('region', { name: 'Drift' })).toHaveCount(0);
    await shoot('beside');
  });

  await test.step('the tools are there only while the user allows them', async () => {
    await page.getByRole('tab', { name: 'Agents' }).click();
    expect(await page.evaluate(() => 'modelContext' in document), 'Chromium has WebMCP').toBe(true);
    const count = () => page.evaluate(async () => (await document.modelContext.getTools()).length);
    const allow = page.getByLabel("Let the browser's agents use this workspace");
    expect(await count()).toBe(0);
    await allow.check();
    await expect.poll(count).toBe(10);
    const reply = await page.evaluate(async () => {
      const tool = (await document.modelContext.getTools()).find(({ name }) => name === 'run_query');
      const input = { sql: 'SELECT SUM(fare) FROM rides' };
      // Some versions take the input as JSON text.
      return document.modelContext
        .executeTool(tool, input)
        .catch(() => document.modelContext.executeTool(tool, JSON.stringify(input)));
    });
    expect(JSON.parse(reply)).toMatchObject({ ok: true, result: { rows: [[17]] } });
    await expect(page.getByRole('list', { name: 'Latest calls' })).toContainText('run_query');
    await page.emulateMedia({ colorScheme: 'dark' });
    await page.setViewportSize({ width: 390, height: 800 });
    await shoot('agents');
    await allow.uncheck();
    await expect.poll(count).toBe(0);
  });
});

test(
  'a role, a synonym and a new name are kept, however soon the page is reloaded',
  { tag: '@slow' },
  async ({ page }) => {
    const shoot = (name: string) => page.screenshot({ path: test.info().outputPath(`${name}.png`) });
    await start(page, textFile('lines.csv', orderLines().csv));

    await test.step('the Schema view shows roles and entities, and changes them', async () => {
      await goTo(page, 'Schema');
      const entities = page.getByRole('region', { name: 'Entities' });
      await expect(entities).toContainText('Each order_no has one placed, customer_id and freight.');
      await page.getByLabel('Role of quantity').selectOption('level');
      await page.getByLabel('One freight for').selectOption('');
      await page.reload();
      await expect(page.getByLabel('Role of quantity')).toHaveValue('level');
      await expect(entities).toContainText('Each order_no has one placed and customer_id.');
      await button(page, 'Reset freight').click();
      await expect(page.getByLabel('One freight for')).toHaveValue('order_no');
      await expectAccessible(page);
      await shoot('roles');
    });

    await test.step('a synonym outlasts a reload, and leaves the role as it is', async () => {
      await goTo(page, 'Knowledge');
      await page.getByRole('tab', { name: 'Tables' }).click();
      await page.getByLabel('Other words for quantity').fill('pieces');
      await page.getByLabel('Other words for quantity').press('Tab');
      await page.getByLabel('Other words for freight').fill('carriage');
      await page.reload();
      await expect(page.getByLabel('Other words for quantity')).toHaveValue('pieces');
      await expect(page.getByLabel('Other words for freight')).toHaveValue('carriage');
      await page.getByLabel('Description of tax').fill('A quarter of net.');
      await page.getByLabel('Description of tax').press('Enter');
      await expect(page.getByText('Saved', { exact: true })).toBeVisible();
      await goTo(page, 'Schema');
      await expect(page.getByLabel('Role of quantity')).toHaveValue('level');
      await page.emulateMedia({ colorScheme: 'dark' });
      await page.setViewportSize({ width: 390, height: 800 });
      await shoot('roles-phone');
      await page.setViewportSize({ width: 1280, height: 800 });
    });

    await test.step('a new name carries to the measure that uses it, and a taken one is refused', async () => {
      await define(page, 'kept', 'lines', 'net - tax');
      await define(page, 'twice', 'lines', '2 * kept');
      await button(page, 'Edit kept').click();
      const dialog = page.getByRole('dialog');
      await dialog.getByLabel('Name', { exact: true }).fill('Twice');
      await expect(dialog.getByText('The measure "twice" exists already.')).toBeVisible();
      await dialog.getByLabel('Name', { exact: true }).fill('left over');
      await button(dialog, 'Save').click();
      await expect(page.getByText('2 * "left over"')).toBeVisible();
      await expect(page.getByRole('list', { name: 'What broke' })).toHaveCount(0);
    });
  },
);
