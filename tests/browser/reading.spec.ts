import { readFileSync } from 'node:fs';
import {
  ask,
  button,
  cells,
  chinook,
  download,
  expect,
  expectAccessible,
  goTo,
  result,
  settled,
  start,
  test,
  textFile,
} from './support/page.ts';
import { edit, reading, rewriteThread } from './support/thread.ts';

const invoices = 'How many invoices are there?';

test('an answer is built by clicking, and is there after a reload', async ({ page }) => {
  await start(page, chinook);
  await ask(page, invoices);
  const chart = page.getByRole('img', { name: /chart/ });
  const card = page.getByRole('article');

  await test.step('the reading is one sentence, shown once', async () => {
    await expect(reading(page)).toHaveText('The number of invoices.');
    await expect(page.getByText('number of', { exact: false })).toHaveCount(1);
  });

  await test.step('a rate is added and dropped', async () => {
    await edit(page, 'Add', 'Rate', 'total', 'is over', '=10');
    await expect(reading(page)).toHaveText(
      'The number of invoices and the percentage of invoices where total is over 10.',
    );
    await expect(cells(page)).toHaveText(['412', '15.53%']);
    await edit(page, 'percentage', 'Remove');
    await expect(cells(page)).toHaveText(['412']);
  });

  await test.step('a total shows what its rows add up to', async () => {
    await edit(page, 'number of', 'another figure', 'total', 'total');
    await expect(cells(page)).toHaveText(['2328.60']);
    await button(page, 'Rows behind it').click();
    await expect(page.getByRole('dialog')).toContainText('In these 412 rows, Total adds up to 2,328.60.');
    await page.keyboard.press('Escape');
  });

  await test.step("bars are the largest, follow the grid's sort, and are saved with what they leave out", async () => {
    await edit(page, 'Add', 'Grouping', 'billing country');
    await expect(chart.locator('g').first()).toContainText(/^USACanadaFrance/);
    const caption = /The largest 12 of 24 rows\. The other 12 come to 4\d\d\.\d\d\./;
    await expect(card).toContainText(caption);
    await expect(chart).toBeInViewport({ ratio: 0.9 });
    const svg = String((await download(page, () => button(page, 'Save SVG').click())).bytes);
    expect(svg).toContain('The sum of invoice total for each billing country.');
    expect(svg).not.toContain(invoices);
    expect(svg).toMatch(caption);
    await result(page).getByRole('columnheader').first().click();
    await expect(chart.locator('g').first()).toContainText(/^ArgentinaAustralia/);
  });

  await test.step('a line shows the months with no sales', async () => {
    await edit(page, 'billing country', 'invoice date', 'month');
    await expect(card).toContainText('2025-12 is partial: its data ends on 2025-12-22.');
    await edit(page, 'Add', 'Filter', 'billing country', '=germany');
    await expect(card).toContainText('Periods with no rows are drawn as zero.');
    await expect(chart.locator('circle')).toHaveCount(60);
  });

  await test.step("a filter's column changes, and its value stays", async () => {
    await edit(page, 'billing country', 'country');
    await expect(reading(page)).toContainText('customer country is “Germany”');
    await edit(page, '“Germany”', 'Remove');
  });

  await test.step('a comparison with last year is added by keyboard, and the focus stays', async () => {
    await edit(page, 'month', 'year');
    await expect(button(reading(page), 'year')).toBeFocused();
    await page.keyboard.press('Tab');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await expect(button(page.getByRole('dialog'), 'Filter')).toBeFocused();
    for (let step = 0; step < 4; step++) await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await expect(button(page.getByRole('dialog'), 'percentage change')).toBeFocused();
    await expectAccessible(page);
    await page.keyboard.press('Enter');
    await expect(cells(page).nth(5)).toHaveText('+7.12%');
    await expect(button(reading(page), 'Add to the reading')).toBeFocused();
  });

  await test.step('the edit and its Undo outlast folding and a reload', async () => {
    await button(card, invoices).click();
    await page.reload();
    await expect(cells(page).nth(5)).toHaveText('+7.12%');
    await button(page, 'Undo the last change').click();
    await expect(cells(page)).toHaveCount(5 * 2);
  });

  await test.step('a wrong value is refused in its menu, and leaves no message behind', async () => {
    await edit(page, 'Add', 'Top');
    await page.getByRole('dialog').getByRole('textbox').fill('few');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('alert')).toHaveText('"few" is no number.');
    await page.keyboard.press('Escape');
    await expect(page.getByRole('alert')).toHaveCount(0);
  });
});

test('a question asked while another runs waits its turn, and follows that one', async ({
  page,
  context,
}) => {
  let letThrough = () => {};
  const held = new Promise<void>((resolve) => (letThrough = resolve));
  await context.route('**/planner/*', (route) => held.then(() => route.continue()));
  await start(page, chinook);
  for (const question of ['How many customers are in Canada?', 'what about Brazil?']) {
    await page.getByLabel('Ask a question').fill(question);
    await page.keyboard.press('Enter');
  }
  await expect(page.getByRole('article').first()).toContainText('Waiting');
  letThrough();
  await expect(cells(page)).toHaveText(['5']);
  await expect(page.getByText('Follows “How many customers are in Canada?”')).toBeVisible();
  await button(page.getByRole('article').last(), /^How many customers/).click();
  await expect(cells(page)).toHaveText(['8']);
});

test("a question back shows the chosen option's answer, and keeps its meaning", async ({ page }) => {
  await start(page, textFile('shop.csv', 'day,gross,net\n2024-01-05,£10,£8\n2024-01-06,£20,£15.50\n'));
  await ask(page, 'total gross');
  await expect(cells(page)).toHaveText(['£30.00']);
  await rewriteThread(page, ([{ version, value }]) => {
    const options = ['gross', 'net'].map((column) => ({
      label: column,
      query: JSON.parse(JSON.stringify(value.answer.query).replace('gross', column)),
      teaches: { words: 'haul', field: { kind: 'column', table: 'shop', column } },
    }));
    const clarification = { question: 'What does “haul” mean here?', options };
    const answer = { ...value.answer, status: 'uncertain', reason: 'Check the reading.', clarification };
    return [{ version, value: { ...value, question: 'total haul', answer } }];
  });

  const question = page.getByRole('group', { name: 'What does “haul” mean here?' });
  await expect(cells(page)).toHaveText(['£30.00']);
  await expect(button(question, 'gross')).toHaveAttribute('aria-current', 'true');
  await expectAccessible(page);
  await button(question, 'net').click();
  await expect(cells(page)).toHaveText(['£23.50']);
  await expect(question).toHaveCount(0);
  await expect(reading(page)).toBeFocused();

  await ask(page, 'average haul');
  await expect(cells(page)).toHaveText(['£11.75']);
  await expect(question).toHaveCount(0);
  await goTo(page, 'Knowledge');
  await page.getByRole('tab', { name: /Terms/ }).click();
  await expect(page.getByRole('tabpanel')).toContainText(/haul.*shop\.net/s);
});

test('a thread that release 0.1.0 stored opens, and can be edited', async ({ page }) => {
  const { records, shown } = JSON.parse(readFileSync('tests/fixtures/stored-0.1.0/thread.json', 'utf8'));
  await start(page, chinook);
  await ask(page, invoices);
  await rewriteThread(page, ([own]) =>
    records.map((record) => ({ ...record, value: { ...record.value, workspace: own.value.workspace } })),
  );
  await expect(page.getByRole('article')).toHaveCount(records.length);
  await button(page.getByRole('article'), /^by year/).click();
  await expect(cells(page)).toHaveText(shown['by year']);
  await button(page.getByRole('article'), /^what about Brazil/).click();
  await expect(cells(page)).toHaveText(['13']);
  await edit(page, '“USA”', 'France');
  await page.reload();
  await button(page.getByRole('article'), /^what about Brazil.*France/).click();
  await expect(cells(page)).toHaveText(['5']);
});

test.describe(() => {
  test.use({ viewport: { width: 360, height: 740 }, colorScheme: 'dark', hasTouch: true, isMobile: true });

  test('on a phone the answer is in view, buttons fit a finger, and menus fit the screen', async ({
    page,
  }) => {
    await start(page, chinook);
    await ask(page, 'How many tracks are there?');
    await ask(page, invoices);
    await expect(cells(page)).toBeInViewport({ ratio: 1 });
    await expect(page.getByLabel('Ask a question')).not.toBeFocused();
    await edit(page, 'Add', 'Grouping', 'invoice date', 'year');
    await settled(page);
    await expect(page.getByRole('img', { name: /^Line chart/ }).locator('svg')).toBeInViewport({
      ratio: 0.75,
    });
    await expect(reading(page)).toBeInViewport({ ratio: 1 });
    const heights = await page
      .getByRole('main')
      .getByRole('button')
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().height));
    expect(Math.min(...heights)).toBeGreaterThanOrEqual(44);
    await expectAccessible(page);

    await button(page, 'Copy rows').tap();
    const notice = await page.locator('.notices .raised').boundingBox();
    const views = await page.getByRole('navigation', { name: 'Views' }).boundingBox();
    expect(notice.y + notice.height).toBeLessThanOrEqual(views.y);

    await page.setViewportSize({ width: 640, height: 300 });
    await button(reading(page), 'year').tap();
    await expect(button(page.getByRole('dialog'), 'quarter')).toBeVisible();
    await expect(page.getByRole('dialog')).toBeInViewport({ ratio: 1 });
  });
});
