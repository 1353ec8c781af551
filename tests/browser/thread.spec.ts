import { writeFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import {
  ask,
  button,
  cells,
  chinook,
  download,
  expect,
  expectAccessible,
  result,
  settled,
  start,
  test,
  textFile,
} from './support/page.ts';
import { edit, reading } from './support/thread.ts';

test('a question asked before the planner has arrived waits, and says so', async ({ page, context }) => {
  let letThrough = () => {};
  const held = new Promise<void>((resolve) => (letThrough = resolve));
  await context.route('**/planner/*', (route) => held.then(() => route.continue()));

  await page.goto('./');
  await button(page, 'How many customers are in Canada?').click();
  await expect(page.getByText('Your question runs as soon as it is here')).toBeVisible();
  letThrough();
  await expect(cells(page)).toHaveText(['8']);
});

test('a thread is followed up, edited, searched, kept and saved', async ({ page, context }) => {
  await start(page, chinook);

  await test.step('a suggested question runs', async () => {
    await page.getByRole('list', { name: 'Suggested questions' }).getByRole('button').first().click();
    await expect(result(page)).toBeVisible();
    await button(page, 'Delete this question').click();
    await button(page, 'Bring it back').click();
    await expect(result(page)).toBeVisible();
    await button(page, 'Delete this question').click();
  });

  await test.step('completion offers stored values, by keyboard', async () => {
    await page.keyboard.press('/');
    await page.keyboard.type('How many customers are in Cana');
    await expect(page.getByRole('option').first()).toContainText('Canada');
    await expectAccessible(page);
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await expect(cells(page)).toHaveText(['8']);
  });

  await test.step('a follow-up changes the last answer', async () => {
    await ask(page, 'what about Brazil?');
    await expect(cells(page)).toHaveText(['5']);
    await expect(page.getByText('Follows “How many customers are in Canada”')).toBeVisible();
  });

  await test.step('a part of the reading is changed, and changed back', async () => {
    await edit(page, '“Brazil”', '=USA');
    await expect(cells(page)).toHaveText(['13']);
    await button(page, 'Undo the last change').click();
    await expect(cells(page)).toHaveText(['5']);
  });

  await test.step('a total opens the rows behind it', async () => {
    await button(page, 'Rows behind it').click();
    await expect(page.getByRole('dialog').getByRole('gridcell', { name: 'Brazil' })).toHaveCount(5);
    await page.keyboard.press('Escape');
  });

  await test.step('the trace shows the links, and each decision with its odds', async () => {
    await ask(page, 'How many invoices are there?');
    await expect(cells(page)).toHaveText(['412']);
    await page.getByRole('tab', { name: 'Plan' }).click();
    await expect(page.getByRole('tabpanel')).toContainText('"kind": "select"');
    await page.keyboard.press('ArrowRight');
    const steps = page.getByRole('list', { name: 'Steps' });
    await steps.getByText('link', { exact: true }).click();
    await expect(steps.getByRole('row', { name: /^invoices table Invoice exact/ })).toBeVisible();
    await steps.getByText('decide', { exact: true }).click();
    await expect(page.getByRole('table', { name: 'Decisions' }).first()).toContainText('%');
    await expectAccessible(page);
  });

  await test.step('follow-ups group, narrow, regroup and rank', async () => {
    await ask(page, 'by year');
    await expect(page.getByRole('img', { name: /^Line chart/ }).locator('circle')).toHaveCount(5);
    await ask(page, 'only 2024');
    await expect(cells(page)).toHaveText(['2024', '83']);
    await edit(page, '2024', '2025');
    await expect(cells(page)).toHaveText(['2025', '80']);
    await ask(page, 'by month instead');
    await expect(cells(page)).toHaveCount(12 * 2);
    await ask(page, 'top 5');
    await expect(page.getByRole('img', { name: /^Bar chart/ })).toContainText('2025-');
  });

  await test.step('a follow-up can be asked on its own', async () => {
    await button(page, 'Ask on its own').click();
    await expect(page.getByText(/^Follows/)).toHaveCount(0);
    await button(page, 'Undo the last change').click();
    await expect(cells(page)).toHaveCount(5 * 2);
  });

  await test.step('a refusal says why, and what can be asked', async () => {
    await ask(page, 'Predict the sales of next year');
    await expect(page.getByText('Not answered')).toBeVisible();
    await expect(result(page)).toHaveCount(0);
    await expect(page.getByRole('list', { name: 'Suggested questions' })).toBeVisible();
    await page.getByLabel('Ask a question').press('ArrowUp');
    await expect(page.getByLabel('Ask a question')).toHaveValue('Predict the sales of next year');
  });

  await test.step('after a reload, an answer is found and run again', async () => {
    await page.reload();
    await expect(page.getByRole('article')).toHaveCount(8);
    await page.getByLabel('Search the thread').fill('brazil');
    await button(page.getByRole('article'), /what about Brazil/).click();
    await expect(cells(page)).toHaveText(['5']);
    await button(page, 'Run again').click();
    await settled(page);
    await expect(cells(page)).toHaveText(['5']);
    await page.getByLabel('Search the thread').fill('how many');
  });

  await test.step('the saved page replays the steps, and loads nothing', async () => {
    const { name, bytes } = await download(page, () => button(page, 'Save the thread').click());
    await writeFile(test.info().outputPath(name), bytes);
    const replay = await context.newPage();
    const requests: string[] = [];
    replay.on('request', (request) => requests.push(request.url()));
    await replay.goto(pathToFileURL(test.info().outputPath(name)).href);

    await expect(replay.getByRole('cell', { name: '412', exact: true })).toBeVisible();
    const first = replay.getByRole('article').first();
    await button(first, 'Next').click();
    await button(first, 'Next').click();
    await expect(first.locator('[data-step]').nth(1)).toHaveAttribute('open');
    expect(requests).toHaveLength(1);
  });
});

test('where two readings are close, it asks which', async ({ page }) => {
  const script = `CREATE TABLE trips (id INTEGER PRIMARY KEY, origin TEXT, destination TEXT);
    INSERT INTO trips VALUES (1, 'Oslo', 'Rome'), (2, 'Oslo', 'Lima'), (3, 'Rome', 'Oslo'), (4, 'Lima', 'Rome');`;
  await start(page, textFile('travel.sql', script));
  await ask(page, 'How many Oslo trips are there?');
  const open = page.getByRole('article').first();
  await expect(open).toContainText('Uncertain');
  await expectAccessible(page);

  const other = (await cells(page).innerText()) === '2' ? 'destination' : 'origin';
  await button(open.getByRole('group', { name: /\?$/ }), other).click();
  await expect(open).toContainText('As you set it');
  await expect(reading(page)).toContainText(`${other} is “Oslo”`);
  await expect(cells(page)).toHaveText([other === 'origin' ? '2' : '1']);
});
