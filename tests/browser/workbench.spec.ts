import { writeFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { chatReply, serve } from '../model/scripted.ts';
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
  start,
  test,
  textFile,
} from './support/page.ts';

test('the schema browser searches, profiles, previews and draws joins', async ({ page }) => {
  await start(page, chinook);
  const sidebar = page.getByRole('complementary');

  await goTo(page, 'Schema');
  await expect(page.getByRole('group', { name: 'Diagram of joins' }).getByRole('link')).toHaveCount(11);
  await page.getByText('The keys of each join').click();
  await expect(
    page.getByRole('listitem').filter({ hasText: 'Album.ArtistId → Artist.ArtistId' }),
  ).toContainText('declared');
  await expectAccessible(page);

  await page.getByLabel('Search tables and columns').fill('billing state');
  await sidebar.getByRole('link').click();
  await expect(page.getByRole('img', { name: 'Histogram of Total' })).toBeVisible();
  await expect(
    page.getByRole('main').getByRole('listitem').filter({ hasText: 'BillingState' }),
  ).toContainText('49% NULL');
  await expectAccessible(page);
  await page.getByRole('tab', { name: 'Preview' }).click();
  await expect(page.getByRole('grid', { name: 'Preview of Invoice' })).toContainText('Stuttgart');

  await test.step('a bad file leaves the data open', async () => {
    await page
      .getByLabel('Open files')
      .setInputFiles(textFile('broken.sqlite', 'SQLite format 3\0 and nothing more'));
    await expect(page.getByRole('alert')).toContainText('broken.sqlite');
    await runSql(page, 'SELECT COUNT(*) FROM Genre');
    await expect(cells(page)).toHaveText(['25']);
    await expect(page.getByRole('alert')).toHaveCount(0);
  });
});

test('dropped files with hostile names and values stay text', async ({ page, context }) => {
  const markup = '</script><img src=x onerror=document.title=1>';
  const script = `
    CREATE TABLE notes (id INTEGER PRIMARY KEY, "${markup}" TEXT, constructor INTEGER);
    INSERT INTO notes VALUES (1, '${markup}', 3), (2, '=1+1', 4);
    CREATE TABLE "${markup}" (id INTEGER PRIMARY KEY, note INTEGER REFERENCES notes (id));
    CREATE TABLE replies (id INTEGER PRIMARY KEY, note_id INTEGER);
    INSERT INTO replies VALUES (1, 1), (2, 2), (3, 2);`;
  const injected = 'img[src="x"]';

  await page.goto('./');
  await expect(button(page, 'Open the Chinook sample')).toBeVisible();
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], '<img src=x>.sql'));
    return transfer;
  }, script);
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await expect(page.getByText('<img src=x>.sql').first()).toBeVisible();

  await runSql(page, `SELECT "${markup}", SUM(constructor) FROM notes GROUP BY 1 ORDER BY 2`);
  await expect(cells(page)).toHaveText([markup, '3', '=1+1', '4']);
  await expect(page.getByRole('img', { name: /^Bar chart/ })).toContainText('</script><img');
  await expect(page.locator(injected)).toHaveCount(0);

  await goTo(page, 'Schema');
  const lines = page.getByRole('group', { name: 'Diagram of joins' }).locator('path:has(title)');
  await expect(lines.filter({ hasText: markup })).toHaveCSS('stroke-dasharray', 'none');
  await expect(lines.filter({ hasText: 'replies.note_id' })).not.toHaveCSS('stroke-dasharray', 'none');
  await page.getByRole('list', { name: 'All tables' }).getByRole('link', { name: markup }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(markup);
  await expect(page.locator(injected)).toHaveCount(0);

  await goTo(page, 'Ask');
  await page.getByLabel('Ask a question').fill('Show the notes with onerr');
  await expect(page.getByRole('option').first()).toContainText('onerror');
  await ask(page, `Show all notes ${markup}`);
  await expect(page.locator(injected)).toHaveCount(0);
  const { name, bytes } = await download(page, () => button(page, 'Save this answer as a page').click());
  await writeFile(test.info().outputPath(name), bytes);
  const replay = await context.newPage();
  await replay.goto(pathToFileURL(test.info().outputPath(name)).href);
  await expect(replay).toHaveTitle(`Show all notes ${markup}`);
  await expect(replay.locator(injected)).toHaveCount(0);
});

test('with fixes off a tie is only reported, and its fix is one click away', async ({ page }) => {
  const script = `CREATE TABLE players (name TEXT, score INTEGER);
    INSERT INTO players VALUES ('Ann', 9), ('Bo', 9), ('Cy', 4);`;
  const question = 'What is the name of the player with the highest score?';
  const names = cells(page).filter({ hasText: /Ann|Bo/ });
  const findings = page.getByRole('list', { name: 'Findings' });
  await start(page, textFile('league.sql', script));

  await ask(page, question);
  await expect(names).toHaveCount(2);
  await expect(findings).toContainText('Fixed.');

  await button(page, 'Settings').click();
  await page.getByLabel('Fix faults that the data shows').uncheck();
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(names).toHaveCount(1);
  await findings.getByRole('button').click();
  await expect(names).toHaveCount(2);
});

test("a model's prompts and replies are traced, and its sentence is kept only with true numbers", async ({
  page,
}) => {
  let says = 'SELECT COUNT(DISTINCT Name) FROM Track';
  const server = await serve((request, response) => {
    response.end(
      JSON.stringify(request.url === '/v1/models' ? { data: [{ id: 'scripted' }] } : chatReply(says)),
    );
  });
  try {
    await start(page, chinook);
    await button(page, 'Add a model').click();
    await page.getByText('Use your own model').click();
    await page.getByLabel('Server on this machine').fill(server.url);
    await button(page, 'Connect').click();
    await expect(button(page, 'Model on')).toBeAttached();
    await page.keyboard.press('Escape');

    await ask(page, 'How many tracks are there?');
    await page.getByRole('tab', { name: 'Trace' }).click();
    const trace = page.getByRole('tabpanel');
    await expect(trace).toContainText(/The model read \d+ tokens/);
    for (const shown of ['CREATE TABLE', says, 'model votes']) await expect(trace).toContainText(shown);

    await runSql(page, 'SELECT COUNT(*) FROM Genre');
    says = 'There are 52 genres.';
    await button(page, 'Sum up').click();
    await expect(page.getByText('sentence was dropped')).toBeVisible();
    await expect(page.getByText(says)).toHaveCount(0);

    says = 'There are 25 genres.';
    await button(page, 'Sum up').click();
    await button(page, 'Sum up').click();
    await expect(page.getByText(says)).toBeVisible();
  } finally {
    server.stop();
  }
});

test.describe(() => {
  test.use({ viewport: { width: 360, height: 740 }, colorScheme: 'dark', hasTouch: true });

  test('every view fits a phone, in the dark', async ({ page }) => {
    const expectToFit = async () => {
      const overflow = await page.evaluate(() =>
        [...document.querySelectorAll('html, header, main')].map(
          (part) => part.scrollWidth - part.clientWidth,
        ),
      );
      expect(Math.max(...overflow)).toBe(0);
      await expectAccessible(page);
    };

    await page.goto('./');
    await expect(button(page, 'Open the Chinook sample')).toBeVisible();
    await expectToFit();
    await button(page, 'Open the Chinook sample').click();
    await ask(page, 'How many invoices are there?');
    await ask(page, 'by year');
    await expect(page.getByRole('img', { name: /^Line chart/ })).toBeVisible();
    await expectToFit();
    await runSql(page, 'SELECT * FROM Genre, MediaType WHERE GenreId = 1');
    await expectToFit();
    await button(page, 'chinook.sqlite').click();
    await page.getByRole('link', { name: /^Track/ }).click();
    await expect(page.getByRole('img', { name: 'Histogram of Bytes' })).toBeVisible();
    await expectToFit();
  });
});
