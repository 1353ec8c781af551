// Takes docs/screenshot.png from the built site.
import { chromium } from '@playwright/test';
import { ask, button, result } from '../tests/browser/support/page.ts';
import { chromiumPath, serveSite } from '../tests/browser/support/site.ts';

const site = await serveSite();
const browser = await chromium.launch({ executablePath: chromiumPath() });
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 760 }, deviceScaleFactor: 1.5 });
  page.setDefaultTimeout(120_000);
  await page.goto(site.url);
  await page.getByText('Ready offline').waitFor();
  await button(page, 'How many customers are in Canada?').click();
  await result(page).waitFor();
  await ask(page, 'Which 8 countries had the highest sales in 2024?');
  await page.getByRole('img', { name: /chart/ }).locator('svg').waitFor();
  await page.screenshot({ path: 'docs/screenshot.png', caret: 'hide' });
} finally {
  await browser.close();
  await site.stop();
}
