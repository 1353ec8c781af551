// Takes docs/screenshot.png from the built site.
import { chromium } from '@playwright/test';
import { button, chinook, settled, start } from '../tests/browser/support/page.ts';
import { chromiumPath, serveSite } from '../tests/browser/support/site.ts';

const site = await serveSite();
const browser = await chromium.launch({ executablePath: chromiumPath() });
try {
  const page = await browser.newPage({
    baseURL: site.url,
    viewport: { width: 1360, height: 860 },
    deviceScaleFactor: 1.5,
  });
  page.setDefaultTimeout(120_000);
  await start(page, chinook);
  await page.getByText('Ready offline').waitFor();
  await button(page, /^See an overview/).click();
  await button(page, /^Period/).click();
  await button(page, '2024').click();
  await page.getByText('on 2023').first().waitFor();
  await settled(page);
  await page.mouse.move(0, 0);
  await page.screenshot({ path: 'docs/screenshot.png', caret: 'hide' });
} finally {
  await browser.close();
  await site.stop();
}
