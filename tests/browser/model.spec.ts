/** The model panel, with the real WebLLM and wllama runtimes and stand-ins for the hosts of their downloads. */
import type { Page } from '@playwright/test';
import { chatReply, serve } from '../model/scripted.ts';
import { ask, cells, expect, expectAccessible, shop, start, test, textFile } from './support/page.ts';
import { chromiumPath } from './support/site.ts';

// WebGPU's software adapter has no shader-f16. No name resolves, so a download that is not stood in for fails here.
const args = [
  '--enable-unsafe-webgpu',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];
test.use({ launchOptions: { executablePath: chromiumPath(), args } });

const MODEL_HOSTS = /huggingface\.co|githubusercontent\.com/;
const headers = { 'access-control-allow-origin': '*' };

async function openPanel(page: Page) {
  await start(page, shop);
  await page.getByRole('button', { name: 'Add a model' }).click();
  const panel = page.getByRole('dialog', { name: 'Local model' });
  const offer = (where: string) =>
    panel
      .getByRole('listitem')
      .filter({ hasText: `on the ${where}` })
      .first();
  return { panel, alert: panel.getByRole('alert'), offer };
}

test('a WebLLM download can fail, be retried, be cancelled and be deleted', async ({ page, context }) => {
  const { panel, alert, offer } = await openPanel(page);
  await expectAccessible(page);
  const asked: string[] = [];
  let library: 'missing' | 'corrupt' | 'endless' = 'missing';
  await context.route(MODEL_HOSTS, async (route) => {
    const url = route.request().url();
    asked.push(url);
    if (url.endsWith('mlc-chat-config.json')) return route.fulfill({ headers, json: {} });
    if (library === 'missing') return route.fulfill({ headers, status: 503 });
    if (library === 'corrupt') return route.fulfill({ headers, body: 'not WebAssembly' });
  });
  const remove = offer('GPU').getByRole('button', { name: /^Delete/ });

  await offer('GPU').getByRole('button', { name: 'Download 290 MB' }).click();
  await expect(alert).toContainText('could not be downloaded');
  expect(asked[0]).toMatch(/Qwen2\.5-Coder-0\.5B-Instruct-q4f(16|32)_1-MLC/);
  await expect(remove).toBeVisible();

  library = 'corrupt';
  await panel.getByRole('button', { name: 'Try again' }).click();
  await expect(alert).toContainText('damaged, so it was deleted');
  await expect(remove).toHaveCount(0);

  library = 'endless';
  asked.length = 0;
  await panel.getByRole('button', { name: 'Try again' }).click();
  await expect(panel.getByText('0 MB of about 290 MB')).toBeVisible();
  await expect.poll(() => asked.length).toBe(2);
  await panel.getByRole('button', { name: 'Cancel' }).click();
  await expect(panel.getByRole('progressbar')).toHaveCount(0);
  await expect(alert).toHaveCount(0);

  await panel.getByRole('button', { name: 'Close' }).click();
  await page.getByRole('button', { name: 'Add a model' }).click();
  await remove.click();
  await expect(offer('GPU').getByRole('button', { name: 'Download 290 MB' })).toBeVisible();
});

test('a damaged GGUF download or file is named as such', async ({ page, context }) => {
  const { panel, alert, offer } = await openPanel(page);
  await context.route(MODEL_HOSTS, (route) =>
    route.fulfill({ headers, body: 'GGUF and then no model at all' }),
  );
  await offer('processor')
    .getByRole('button', { name: /^Download/ })
    .click();
  await expect(alert).toContainText('damaged, so it was deleted');

  await panel.getByText('Use your own model').click();
  await panel.getByLabel('GGUF file').setInputFiles(textFile('notes.gguf', 'just notes'));
  await expect(alert).toContainText('not a complete GGUF model');
});

test('a local server answers, is remembered, and may go away', async ({ page }) => {
  let working = true;
  const server = await serve((request, response) => {
    if (!working) return void response.destroy();
    const isList = request.url === '/v1/models';
    response.end(
      JSON.stringify(isList ? { data: [{ id: 'scripted' }] } : chatReply('SELECT COUNT(*) FROM products')),
    );
  });
  try {
    const { panel } = await openPanel(page);
    await panel.getByText('Use your own model').click();
    await panel.getByLabel('Server on this machine').fill(server.url);
    await panel.getByRole('button', { name: 'Connect' }).click();
    await expect(panel.getByText('scripted is ready')).toBeVisible();

    await page.reload();
    await expect(page.getByRole('button', { name: 'Model on' })).toBeVisible();
    working = false;
    await ask(page, 'How many products are there?');
    await expect(cells(page)).toHaveText(['6']);
    await expect(page.getByText(/The model failed: No model server answers/).first()).toBeVisible();
  } finally {
    server.stop();
  }
});
