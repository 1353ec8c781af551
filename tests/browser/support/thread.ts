/** Works the reading's menus, and reaches the stored thread. */
import type { Locator, Page } from '@playwright/test';
import { button, expect, settled } from './page.ts';

export function reading(page: Page): Locator {
  return page.getByRole('group', { name: 'Reading' });
}

/** Clicks a part of the reading, and then an option of each menu. What starts with `=` is typed. */
export async function edit(page: Page, part: string, ...choices: string[]): Promise<void> {
  await button(reading(page), part === 'Add' ? 'Add to the reading' : part)
    .last()
    .click();
  const menu = page.getByRole('dialog');
  const title = menu.getByRole('paragraph').first();
  for (const choice of choices) {
    const before = await title.innerText();
    if (choice.startsWith('=')) {
      await menu.getByRole('textbox').fill(choice.slice(1));
      await menu.getByRole('textbox').press('Enter');
    } else await button(menu, choice).first().click();
    await expect(title.and(page.getByText(before, { exact: true }))).toHaveCount(0);
  }
  await settled(page);
}

/** Replaces the stored thread, which must have an entry, with what `change` makes of its records. Then reloads. */
export async function rewriteThread(
  page: Page,
  change: (records) => { value: { id: string } }[],
): Promise<void> {
  const exchange = (records?: { value: { id: string } }[]) =>
    new Promise((resolve) => {
      const opening = indexedDB.open('asktab-thread');
      opening.onsuccess = () => {
        const store = opening.result.transaction('records', 'readwrite').objectStore('records');
        if (records) store.clear();
        for (const record of records ?? []) store.put(record, record.value.id);
        const all = store.getAll();
        store.transaction.oncomplete = () => resolve(all.result);
      };
    });
  await page.evaluate(exchange, change(await page.evaluate(exchange, undefined)));
  await page.reload();
}
