/** How the offline copy is filled and updated. The journey with the server gone is in tests/engines. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { build } from 'vite';
import type { Manifest } from '../../src/offline/manifest.ts';
import { ask, button, cells, expect, shop, test as base, textFile } from './support/page.ts';
import { serveSite, siteFolder, type Site } from './support/site.ts';

const test = base.extend<{ site: Site }>({
  serviceWorkers: 'allow',
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  site: async ({}, use) => {
    const site = await serveSite();
    await use(site);
    await site.stop();
  },
});

const slowly = { timeout: 120_000 };

function manifestIn(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, 'offline.json'), 'utf8'));
}

async function isReady(page: Page): Promise<void> {
  await expect(page.getByText('Ready offline')).toBeVisible(slowly);
}

function cached(page: Page): Promise<string[]> {
  return page.evaluate(async () => {
    const keys = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
    return (await Promise.all(keys)).flat().map(({ url }) => url);
  });
}

test('a broken download is taken up where it stopped, and what a first answer needs comes first', async ({
  page,
  site,
}) => {
  const weights = readFileSync(join(siteFolder, 'planner/encoder.onnx'));
  const cut = 5_000_000;
  const asked: { url: string; range?: string }[] = [];
  let line: 'breaking' | 'down' | 'up' = 'breaking';
  site.intercept = ({ url = '', headers: { range } }, response) => {
    asked.push({ url, range });
    if (line === 'up' || !url.includes('encoder.onnx')) return false;
    if (line === 'down') response.destroy();
    else response.writeHead(200, { 'Content-Length': weights.length }).write(weights.subarray(0, cut));
    return true;
  };

  await page.goto(site.url);
  await expect(page.getByRole('progressbar', { name: 'Saved for offline' })).toHaveText(/^[1-9]\d?%$/);
  const { sha256 } = manifestIn(siteFolder).files.find(({ url }) => url.includes('encoder.onnx'))!;
  await expect.poll(() => cached(page)).toContain(`${site.url}${encodeURIComponent(sha256)}/0`);
  line = 'down';
  await page.reload();
  await expect(button(page, 'Retry offline copy')).toBeVisible(slowly);
  expect(asked.filter(({ url }) => /duckdb|parquet_wasm/.test(url))).toEqual([]);

  const before = await cached(page);
  asked.length = 0;
  line = 'up';
  await button(page, 'Retry offline copy').click();
  await isReady(page);
  expect(asked.filter(({ url }) => url.includes('encoder.onnx'))).toEqual([
    { url: expect.any(String), range: expect.stringMatching(/^bytes=[2-4]\d{6}-$/) },
  ]);
  expect(asked.filter(({ url }) => before.includes(site.url + url.slice(1)))).toEqual([]);
  expect(asked.filter(({ url }) => /wllama|webllm/.test(url))).toEqual([]);
});

test('a file that is not of this version is neither saved nor used', async ({ page, site }) => {
  site.intercept = ({ url }, response) => {
    if (!url?.includes('tokenizer.json')) return false;
    response.end(`${readFileSync(join(siteFolder, 'planner/tokenizer.json'), 'utf8')} `);
    return true;
  };
  await page.goto(site.url);
  await expect(button(page, 'Retry offline copy')).toBeVisible(slowly);
  await page.getByLabel('Open files').setInputFiles(shop);
  await ask(page, 'How many products are there?');
  await expect(page.getByText(/tokenizer\.json could not be fetched/)).toBeVisible();
});

test(
  'an update fetches what changed, and no tab has it before it is whole',
  { tag: '@slow' },
  async ({ page, context, site }) => {
    const next = test.info().outputPath('next');
    const mark = (code: string, id: string) =>
      id.endsWith('/ui/main.ts') ? `${code} document.title = 'Next';` : null;
    await build({
      logLevel: 'error',
      build: { outDir: next },
      plugins: [{ name: 'next', transform: mark }],
    });
    const urlsIn = (folder: string) => manifestIn(folder).files.map(({ url }) => url);
    const added = urlsIn(next).filter((url) => !urlsIn(siteFolder).includes(url));
    const outdated = manifestIn(siteFolder).entry;
    const last = added.findLast((url) => url.includes('View'))!;

    await page.goto(site.url);
    await isReady(page);
    const asked = new Set<string>();
    let isWithheld = true;
    site.folder = next;
    site.intercept = ({ url = '' }, response) => {
      asked.add(url.slice(1));
      return isWithheld && url.endsWith(last) && Boolean(response.writeHead(503).end());
    };

    await test.step('while a file is missing, a visit gets the old version', async () => {
      await page.reload();
      await expect.poll(() => asked.has(last)).toBe(true);
      await page.reload();
      await isReady(page);
      await expect(page).toHaveTitle('AskTab');
    });

    const other = await context.newPage();
    await test.step('once it is whole, a reload gets the new one', async () => {
      isWithheld = false;
      await other.goto(site.url);
      await button(other, 'Reload to update').click(slowly);
      await expect(other).toHaveTitle('Next');
      await isReady(other);
      expect([...asked].sort()).toEqual([...added, 'index.html', 'offline.json', 'service-worker.js'].sort());
    });

    await test.step('a tab of the old version goes on working, and its files go when it does', async () => {
      await page.getByLabel('Open files').setInputFiles(textFile('t.csv', 'city,weight\nOslo,3\nLima,4\n'));
      await ask(page, 'What is the total weight?');
      await expect(cells(page)).toHaveText(['7']);
      await page.close();
      await expect(async () => {
        await other.reload();
        await expect.poll(() => cached(other), { timeout: 10_000 }).not.toContain(site.url + outdated);
      }).toPass(slowly);
    });
  },
);

test(
  'the worker of version 0.1 hands over, and its copy serves until the new one is whole',
  { tag: '@slow' },
  async ({ context, site }) => {
    const formerWorker = readFileSync('tests/fixtures/site/service-worker-0.1.txt', 'utf8');
    const shared = manifestIn(siteFolder).files.find(({ url }) => url.includes('duckdb-eh'))!.url;
    const asked: string[] = [];
    let host: 'former' | 'new' | 'gone' = 'former';
    // That worker as it was built. Its files are stood in for, but for one that both versions have.
    site.intercept = ({ url = '' }, response) => {
      if (host === 'new') asked.push(url);
      if (host === 'gone') return Boolean(response.destroy());
      if (host === 'new' || url.endsWith(shared)) return false;
      const isWorker = url.endsWith('service-worker.js');
      response.writeHead(200, { 'Content-Type': isWorker ? 'text/javascript' : 'text/html' });
      return Boolean(response.end(isWorker ? formerWorker : '<h1>Version 0.1</h1>'));
    };
    const page = await context.newPage();
    const worker = (stage: 'waiting' | 'active') =>
      page.evaluate(async (key) => (await navigator.serviceWorker.ready)[key]?.state, stage);

    await page.goto(site.url);
    await page.evaluate(() => navigator.serviceWorker.register('service-worker.js'));
    await expect.poll(() => worker('active'), slowly).toBe('activated');
    host = 'new';
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect.poll(() => worker('waiting')).toBe('installed');
    // What its "Reload to update" does.
    await page.evaluate(async () => {
      (await navigator.serviceWorker.ready).waiting!.postMessage({ type: 'SKIP_WAITING' });
      await new Promise((resolve) => navigator.serviceWorker.addEventListener('controllerchange', resolve));
    });

    host = 'gone';
    await page.reload();
    await expect(page.getByRole('heading')).toHaveText('Version 0.1');
    const formerWeights = await page.evaluate(async () => (await fetch('planner/encoder.onnx')).text());
    expect(formerWeights).toContain('Version 0.1');

    host = 'new';
    await page.reload();
    await isReady(page);
    if (formerWorker.includes(shared)) expect(asked).not.toContain(`/${shared}`);
    await expect.poll(() => page.evaluate(async () => (await caches.keys()).join())).not.toContain('workbox');
  },
);
