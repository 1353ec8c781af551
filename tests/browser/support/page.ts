/** What every journey does, by the labels that a person sees. */
import { readFile } from 'node:fs/promises';
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect as baseExpect, type Locator, type Page } from '@playwright/test';

/** Patient also outside the test runner, where scripts use these steps. */
export const expect = baseExpect.configure({ timeout: 45_000 });

/** Fails a test in which the page threw an uncaught error. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
    await use(page);
    expect(errors).toEqual([]);
  },
});

export const chinook = 'public/samples/chinook.sqlite';
export const northwind = 'tests/fixtures/samples/northwind.sqlite';
export const shop = 'tests/fixtures/cases/shop.sqlite';

type Files = Parameters<Locator['setInputFiles']>[0];

export function textFile(name: string, text: string): { name: string; mimeType: string; buffer: Buffer } {
  return { name, mimeType: 'application/octet-stream', buffer: Buffer.from(text) };
}

/** Visits the site and opens its first files. */
export async function start(page: Page, files: Files): Promise<void> {
  await page.goto('./');
  await page.getByLabel('Open files').setInputFiles(files);
  await expect(page.getByLabel('Ask a question')).toBeVisible();
}

export async function goTo(page: Page, view: string): Promise<void> {
  await page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name: view }).click();
}

/** Waits until no answer is being worked out. */
export async function settled(page: Page): Promise<void> {
  await expect(page.locator('main [aria-busy="true"]')).toHaveCount(0);
}

export async function ask(page: Page, question: string): Promise<void> {
  const box = page.getByLabel('Ask a question');
  await box.fill(question);
  await box.press('Enter');
  await expect(box).toHaveValue('');
  await settled(page);
}

export async function runSql(page: Page, sql: string): Promise<void> {
  await goTo(page, 'SQL');
  const editor = page.getByRole('textbox', { name: 'SQL editor' });
  // Text that is filled in over a keyword would keep its colour.
  await editor.press('ControlOrMeta+a');
  await editor.press('Backspace');
  await editor.fill(sql);
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await settled(page);
}

export function result(page: Page): Locator {
  return page.getByRole('grid', { name: 'Result' });
}

/** The cells that are drawn, row by row. */
export function cells(page: Page): Locator {
  return result(page).getByRole('gridcell');
}

export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(' | ')}`)).toEqual([]);
}

/** Does `action`, and gives the file that it downloads. */
export async function download(
  page: Page,
  action: () => Promise<unknown>,
): Promise<{ name: string; bytes: Buffer }> {
  const [file] = await Promise.all([page.waitForEvent('download'), action()]);
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}

export function button(scope: Page | Locator, name: string | RegExp): Locator {
  return scope.getByRole('button', { name, exact: true });
}

export async function clipboard(page: Page): Promise<string> {
  return page.evaluate(() => navigator.clipboard.readText());
}
