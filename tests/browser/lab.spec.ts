/** From an imported benchmark to a colleague's ask-only page. */
import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { chatReply, serve } from '../model/scripted.ts';
import {
  ask,
  button,
  cells,
  download,
  expect,
  expectAccessible,
  goTo,
  settled,
  shop,
  start,
  test,
  textFile,
} from './support/page.ts';

const benchmark = ['dev', 'test'].map((split) => `tests/fixtures/benchmarks/${split}.yaml`);

function tab(page: Page, name: string): Promise<void> {
  return page.getByRole('tab', { name, exact: true }).click();
}

function items(page: Page, list: string) {
  return page.getByRole('list', { name: list, exact: true }).getByRole('listitem');
}

/** Starts a job from its dialog, and waits until it ends. */
async function confirm(page: Page, name: string): Promise<void> {
  await button(page, name).click();
  await button(page.getByRole('dialog'), 'Start').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await settled(page);
}

/** A model that leaves the third question unanswered while `holds` is set, so that a run is surely in its middle. */
async function stallingModel() {
  const state = { holds: true, requests: 0 };
  const questions = [...(await readFile(benchmark[0]!, 'utf8')).matchAll(/question: (.*)/g)].map(
    ([, text]) => text!,
  );
  const asked = new Set<string | undefined>();
  const server = await serve((request, response, body) => {
    state.requests++;
    if (request.url === '/v1/models')
      return void response.end(JSON.stringify({ data: [{ id: 'scripted' }] }));
    const prompt = JSON.stringify(body);
    asked.add(questions.find((question) => prompt.includes(question)));
    if (state.holds && asked.size > 2) return;
    const isJudge = prompt.includes('An answer differs');
    response.end(JSON.stringify(chatReply(isJudge ? 'wrong: The rows differ.' : 'I do not know.')));
  });
  return { ...server, state };
}

test('a benchmark is imported, run, coached, compared, scored and released', async ({ page }) => {
  test.slow();
  const model = await stallingModel();
  const testScore = page.getByRole('region', { name: 'Test score' });
  let release: Buffer;

  try {
    await test.step('import, and save an answer as a question', async () => {
      await start(page, shop);
      await goTo(page, 'Lab');
      await button(page, 'Import questions').click();
      const broken = textFile('more.json', '[{"question": "Broken", "query": "SELECT nothing FROM orders"}]');
      const files = await Promise.all(
        benchmark.map(async (path) => textFile(path.split('/').at(-1)!, await readFile(path, 'utf8'))),
      );
      await page.getByLabel('Question files').setInputFiles([...files, broken]);
      await button(page, 'Import').click();
      await expect(page.getByText('1 question left out')).toBeVisible();
      await button(page, 'Close').click();

      await goTo(page, 'Ask');
      await ask(page, 'What is the average price of products?');
      await button(page, 'Save as a benchmark question').click();
      await expect(page.getByLabel('Gold SQL')).toHaveValue(/AVG/);
      await button(page, 'Save').click();
      await expect(page.getByRole('dialog')).toHaveCount(0);

      await goTo(page, 'Lab');
      await tab(page, 'Questions');
      await expect(items(page, 'Dev questions')).toHaveCount(7);
      await expect(page.getByText('3 sealed in test')).toBeVisible();
    });

    await test.step('a run with a model is paused, and outlasts a reload', async () => {
      await button(page, 'Add a model').click();
      await page.getByText('Use your own model').click();
      await page.getByLabel('Server on this machine').fill(model.url);
      await button(page, 'Connect').click();
      await expect(page.getByText('scripted is ready')).toBeVisible();
      await page.keyboard.press('Escape');
      await tab(page, 'Review');

      await button(page, 'Run dev').click();
      await expect(page.getByRole('dialog')).toContainText(/Expect about .* tokens/);
      await button(page, 'Start').click();
      await expect(page.getByText(/^[2-6] of 7 dev questions/)).toBeVisible();
      await button(page, 'Pause').click();
      await button(page, 'Resume').click();
      await button(page, 'Start').click();
      await expect(page.getByText(/^[2-6] of 7 dev questions/)).toBeVisible();

      await page.reload();
      await expect(page.getByText(/Dev run 1 is paused at [2-6] of 7/)).toBeVisible();
      model.state.holds = false;
      await confirm(page, 'Resume');
      await expect(page.getByText('is paused')).toHaveCount(0);
    });

    await test.step('the judge triages, and a person rules by keyboard', async () => {
      const score = page.getByText('The score is').locator('strong').first();
      const before = await score.innerText();
      await confirm(page, 'Let the model triage');
      await expect(page.getByText('The judge says: wrong')).toBeVisible();
      await expect(page.getByRole('heading', { name: 'The gold' })).toBeVisible();
      await expectAccessible(page);
      for (const key of ['w', 'k', 'u', 'r']) await page.keyboard.press(key);
      await expect(
        page.getByText(/With your overrides.*agreed with you on 0 of 1.*selection-biased/s),
      ).toBeVisible();
      await expect(score).toHaveText(before);

      await button(page, 'Model on').click();
      await button(page, 'Turn off').click();
      await page.keyboard.press('Escape');
    });

    await test.step('coach, run again and compare', async () => {
      await confirm(page, 'Score test');
      await tab(page, 'Coach');
      await button(page, 'Get advice').click();
      await expect(items(page, 'Advice').filter({ hasText: '+ synonym: gizmo' })).toContainText('products');
      await button(page, 'Accept all').click();
      await expect(page.getByText('Unvalidated', { exact: true })).toBeVisible();

      await tab(page, 'Compare');
      await button(page, 'Run dev').click();
      await expect(items(page, 'Fixed').filter({ hasText: 'How many chits are there?' })).toBeVisible();
      await settled(page);
      await expect(page.getByText(/0 broken, of 7\. This could be noise/)).toBeVisible();
      const heads = page.getByRole('table', { name: 'Figures' }).getByRole('columnheader');
      await expect(heads).toHaveText([/Wilson/, 'Before: Dev run 1', 'After: Dev run 2']);
      await page.getByRole('combobox', { name: /^After/ }).selectOption({ index: 1 });
      await expect(heads).toHaveText([/Wilson/, 'Before: Dev run 1', 'After: Dev run 2']);
    });

    await test.step('score the test split, and release', async () => {
      await tab(page, 'Score');
      await expect(testScore).toContainText('Out of date: the knowledge changed');
      await confirm(page, 'Score test');
      await expect(testScore).toContainText(/3 of 3 right.*43\.9% to 100\.0%.*scored 2 times/s);
      await expect(page.getByRole('img', { name: /Risk and coverage/ }).locator('svg')).toBeVisible();
      await expectAccessible(page);

      await tab(page, 'Runs');
      await expect(page.getByText('The test questions are sealed')).toBeVisible();
      await button(page, 'Export').click();
      const report = await download(page, () => button(page, 'Report (Markdown)').click());
      expect(report.bytes.toString()).toContain('Times the test split has been scored: 2.');

      await tab(page, 'Release');
      release = (await download(page, () => button(page, 'Save the release').click())).bytes;
      expect(JSON.parse(release.toString()).scorecard.test.right).toMatchObject({ count: 3, of: 3 });

      // An accepted draft may join the test split, whose score is then out of date.
      await tab(page, 'Generate');
      await page.getByLabel('How many').fill('2');
      await button(page, 'Generate').click();
      await button(items(page, 'Drafts').first(), 'Reject').click();
      await button(items(page, 'Drafts').first(), 'Accept').click();
      await expect(items(page, 'Drafts')).toHaveCount(0);
      await tab(page, 'Release');
    });

    await test.step('the link opens an ask-only page, with files of this site alone', async () => {
      const link = await page.getByText('?release=').innerText();
      await page.route('**/shop.release.json', (route) => route.fulfill({ body: release }));
      await page.route('**/shop.sqlite', (route) => route.fulfill({ path: shop }));
      await page.goto(link);
      await ask(page, 'How many chits are there?');
      await expect(cells(page)).toHaveText(['7']);
      await expect(testScore).toContainText('3 of 3 right');
      await expect(page.getByRole('navigation')).toHaveCount(0);
      await expectAccessible(page);

      const { requests } = model.state;
      await page.goto(`./?release=shop.release.json&db=${model.url}/other.sqlite`);
      await expect(page.getByRole('alert')).toContainText('is on another site');
      expect(model.state.requests).toBe(requests);
      await page.getByLabel('Open files').setInputFiles('public/samples/chinook.sqlite');
      await expect(page.getByText('This data has another schema')).toBeVisible();
    });
  } finally {
    model.stop();
  }
});

test('a sealed gold is corrected, and scores go out of date with the gold and the data', async ({ page }) => {
  const pets = (rows: string) =>
    textFile('pets.sql', `CREATE TABLE pets (name TEXT); INSERT INTO pets VALUES ${rows}`);
  const testScore = page.getByRole('region', { name: 'Test score' });
  await start(page, pets("('Rex')"));
  await goTo(page, 'Lab');
  await button(page, 'Import questions').click();
  const questions = '- { question: How many pets are there?, gold_sql: SELECT 99 }';
  await page.getByLabel('Question files').setInputFiles(textFile('test.yaml', questions));
  await button(page, 'Import').click();
  await confirm(page, 'Score test');
  await expect(testScore).toContainText('0 of 1 right');

  await tab(page, 'Questions');
  await expect(items(page, 'Test questions')).toHaveCount(0);
  await button(page, 'Show them anyway').click();
  await button(items(page, 'Test questions'), /^Edit/).click();
  await page.getByLabel('Gold SQL').fill('SELECT COUNT(*) FROM pets');
  await button(page, 'Save').click();
  await expect(items(page, 'Test questions')).toContainText(['COUNT(*)']);
  await expectAccessible(page);
  await page.screenshot({ path: test.info().outputPath('sealed.png') });
  await tab(page, 'Score');
  await expect(testScore).toContainText('Out of date: a gold query changed');

  await confirm(page, 'Score test');
  await tab(page, 'Release');
  await expect(testScore).toContainText(/1 of 1 right.*seal was opened: 1 correction/s);
  await page.screenshot({ path: test.info().outputPath('release.png') });
  await page.getByLabel('Open files').setInputFiles(pets("('Tom')"));
  await expect(page.getByText('No held-out score')).toBeVisible();
  await tab(page, 'Score');
  await expect(testScore).toContainText('Out of date: the data');
});
