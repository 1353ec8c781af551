/** A model with real weights, run by wllama in the page. */
import { basename } from 'node:path';
import { expect, result, start, test, textFile } from '../browser/support/page.ts';

const gguf = process.env.ASKTAB_GGUF ?? '';
const pets = textFile('pets.csv', 'name,kind,age\nRex,dog,3\nTom,cat,5\nFido,dog,8\n');
const patient = expect.configure({ timeout: 600_000 });

test('a GGUF model answers under our grammar, and nothing leaves the origin', async ({
  page,
  context,
  baseURL,
}) => {
  const elsewhere: string[] = [];
  context.on('request', (request) => {
    if (new URL(request.url()).origin !== new URL(baseURL ?? '').origin) elsewhere.push(request.url());
  });
  await start(page, pets);

  await page.getByRole('button', { name: 'Add a model' }).click();
  const panel = page.getByRole('dialog', { name: 'Local model' });
  await panel.getByText('Use your own model').click();
  await panel.getByLabel('GGUF file').setInputFiles(gguf);
  await patient(panel.getByText(`${basename(gguf)} is ready`)).toBeVisible();
  await panel.getByRole('radio', { name: /^Fast/ }).check();
  await panel.getByRole('button', { name: 'Close' }).click();

  await page.getByLabel('Ask a question').fill('How many pets are there?');
  await page.keyboard.press('Enter');
  await patient(page.getByText('Checking this first answer with the model')).toBeVisible();
  await patient(page.locator('main [aria-busy="true"]')).toHaveCount(0);
  await expect(result(page).getByRole('gridcell')).toHaveText(['3']);

  await page.getByRole('tab', { name: 'Trace' }).click();
  await expect(page.getByText('Planned by both the built-in planner and the model')).toBeVisible();
  const proposal = page.locator('[data-step]').filter({ hasText: 'model proposal' });
  await proposal.locator('summary').first().click();
  await expect(proposal).toContainText(/underGrammar\s*true/);
  // Left free, a model of this size wraps its query in a fence and talks about it.
  await expect(proposal).toContainText(/Gave\s*(```sql\s)?SELECT [^`;]*FROM pets[^`;]*(;|```)?\s*$/);
  expect(elsewhere).toEqual([]);
});
