/** The main journey, in each of the three engines. */
import { writeFile } from 'node:fs/promises';
import { test } from '@playwright/test';
import { writeParquet } from '../../src/databases/parquet/write.ts';
import { chinook, expect } from '../browser/support/page.ts';
import { serveSite } from '../browser/support/site.ts';
import { engineNames, startBrowser } from './browsers.ts';
import { Tab } from './tab.ts';

async function written(name: string, content: string | Uint8Array): Promise<string> {
  const path = test.info().outputPath(name);
  await writeFile(path, content);
  return path;
}

for (const name of engineNames) {
  test(`${name} opens files, answers, exports, and does so again with the server gone`, async () => {
    test.slow();
    // More rows than a sample, so that its columns are loaded on demand.
    const parcels = {
      columns: ['city', 'weight'],
      rows: Array.from({ length: 30_000 }, (_, row) => (row % 100 ? ['Lima', 4] : ['Oslo', 3])),
    };
    const site = await serveSite();
    // So that only the offline copy can stand in for the server, and not the browser's own cache.
    site.intercept = (_, response) => void response.setHeader('Cache-Control', 'no-store');
    const { driver, stop } = await startBrowser(name);
    const tab = new Tab(driver);

    try {
      await test.step('SQLite, on the first visit', async () => {
        await driver.get(site.url);
        await tab.openFile(chinook, 'Customer');
        await tab.ask('How many customers are in Canada?', ['8']);
        await tab.ask('what about Brazil?', ['5']);
        await tab.sees('Ready offline');
        await site.stop();
      });

      await test.step('CSV and an export, in the same page with no server', async () => {
        await tab.openFile(await written('pets.csv', 'name,age\nRex,3\nTom,5\nFido,8\n'), 'pets');
        await tab.ask('What is the total age of pets?', ['16']);
        const exported = await tab.download(async () => {
          await tab.press('Export');
          await tab.press('CSV');
        });
        expect(exported.trim().split(/\r?\n/).slice(1)).toEqual(['16']);
      });

      await test.step('the kept files and Parquet, after a reload', async () => {
        await tab.reload();
        await tab.sees('Ready offline');
        await tab.sees('pets.csv');
        await tab.ask('How many albums are there?', ['347']);
        await tab.openFile(await written('parcels.parquet', await writeParquet(parcels)), 'parcels');
        await tab.ask('What is the total weight of parcels in Oslo?', ['900']);
        expect(await tab.texts('[role="alert"]')).toEqual([]);
      });
    } finally {
      await written('last.png', Buffer.from(await driver.takeScreenshot().catch(() => ''), 'base64'));
      await Promise.all([stop(), site.stop()]);
    }
  });
}
