import { gzipSync } from 'node:zlib';
import type { Request } from '@playwright/test';
import { writeParquet } from '../../src/databases/parquet/write.ts';
import { savingHeader } from '../../src/offline/download.ts';
import { ask, button, cells, expect, expectAccessible, test } from './support/page.ts';
import { serveSite } from './support/site.ts';

test('the first screen loads at most 150 KB of gzipped script', async ({ page, context }) => {
  const sizes: Promise<number>[] = [];
  context.on('response', (response) => {
    if (/\.(m?js|wasm)$/.test(response.url()))
      sizes.push(response.body().then((body) => gzipSync(body).length));
  });
  await page.goto('./', { waitUntil: 'networkidle' });
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Ask your data in plain words');

  const total = (await Promise.all(sizes)).reduce((sum, size) => sum + size, 0);
  console.log(`The first screen loads ${Math.round(total / 1000)} KB of gzipped script.`);
  expect(total).toBeGreaterThan(0);
  expect(total).toBeLessThanOrEqual(150_000);
  await expectAccessible(page);
});

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  test('after one visit it works with no server, and no request leaves the origin', async ({
    page,
    context,
  }) => {
    const site = await serveSite();
    const requested: string[] = [];
    context.on('request', (request) => requested.push(request.url()));

    try {
      await page.goto(site.url);
      await button(page, 'Open the Chinook sample').click();
      await expect(page.getByText('chinook.sqlite').first()).toBeVisible();
      await ask(page, 'How many tracks are there?');
      await expect(cells(page)).toHaveText(['3503']);
      await expect(page.getByText('Ready offline')).toBeVisible({ timeout: 120_000 });
    } finally {
      await site.stop();
    }

    // Without the browser's own cache, only the service worker can serve the site.
    const devtools = await context.newCDPSession(page);
    await devtools.send('Network.clearBrowserCache');
    const workerScript = context.waitForEvent('response', (response) =>
      /assets\/engine-[\w-]+\.js$/.test(response.url()),
    );
    await page.reload();
    await expect(page.getByText('Ready offline')).toBeVisible();
    await expect(cells(page)).toHaveText(['3503']);

    const rows = [
      ['Oslo', 3],
      ['Lima', 4],
      ['Oslo', 5],
    ];
    const parquet = await writeParquet({ columns: ['city', 'weight'], rows, truncated: false });
    const buffer = Buffer.from(parquet);
    await page.getByLabel('Open files').setInputFiles({ name: 'parcels.parquet', mimeType: '', buffer });
    await expect(page.getByRole('link', { name: 'parcels' })).toBeVisible();
    await ask(page, 'What is the total weight of parcels?');
    await expect(cells(page)).toHaveText(['12']);

    const { origin } = new URL(site.url);
    expect(requested.filter((url) => !url.startsWith('data:') && new URL(url).origin !== origin)).toEqual([]);
    expect((await workerScript).headers()['content-security-policy']).toContain("default-src 'self'");
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
    expect((await devtools.send('Page.getAppManifest')).errors).toEqual([]);
  });

  test('the first screen starts an engine, and a file that comes meanwhile opens in it', async ({ page }) => {
    const startsEngine = (request: Request) =>
      /duckdb-eh/.test(request.url()) && !(savingHeader.toLowerCase() in request.headers());
    const engines: string[] = [];
    const warming = page.waitForEvent('request', { predicate: startsEngine, timeout: 120_000 });
    page.on('request', (request) => startsEngine(request) && engines.push(request.url()));
    await page.goto('./');
    await warming;

    const buffer = Buffer.from('city,weight\nOslo,3\nLima,4\n');
    await page.getByLabel('Open files').setInputFiles({ name: 't.csv', mimeType: '', buffer });
    await ask(page, 'What is the total weight?');
    await expect(cells(page)).toHaveText(['7']);
    expect(engines).toHaveLength(1);
  });
});

test('the page carries a policy that admits only its origin, the model hosts and loopback', async ({
  page,
}) => {
  await page.goto('./');
  const policy = await page.locator('meta[http-equiv="Content-Security-Policy"]').getAttribute('content');
  expect(policy).toContain("script-src 'self' 'wasm-unsafe-eval';");
  expect(policy?.match(/\w+:\/\/[^ ;]+/g)).toEqual([
    'https://huggingface.co',
    'https://*.huggingface.co',
    'https://*.hf.co',
    'https://raw.githubusercontent.com',
    'http://127.0.0.1:*',
    'http://localhost:*',
    'https://127.0.0.1:*',
    'https://localhost:*',
  ]);
});
