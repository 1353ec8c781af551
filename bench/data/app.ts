/** Uses the built site as a person would, and times it by the page's own clock. */
import { setTimeout } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { inTab, rest, type Tab } from './browser.ts';
import type { Question } from './sales.ts';

export interface Asked {
  /** On the page's clock. */
  readonly from: number;
  readonly to: number;
  readonly cells: readonly string[];
}

export interface Cost {
  readonly ms: number;
  readonly cpuMs: number;
  readonly megabytes: number;
}

/** Asks as soon as there is a box to ask in, and waits for the final answer's rows. It runs in the page. */
const askInPage = `async (text) => {
  const until = (find) => new Promise((resolve) => {
    const look = () => { const found = find(); if (found) { observer.disconnect(); resolve(found); } };
    const observer = new MutationObserver(look);
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    look();
  });
  const busy = () => document.querySelector('main [aria-busy="true"]');
  const box = await until(() => document.getElementById('question') ?? document.querySelector('[role=alert]'));
  if (box.id !== 'question') throw new Error(box.textContent);
  if (box.value !== text) {
    box.value = text;
    box.dispatchEvent(new Event('input', { bubbles: true }));
  }
  await Promise.resolve();
  const from = performance.now();
  box.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true, cancelable: true }));
  box.form?.requestSubmit();
  await until(busy);
  await until(() => !busy());
  await Promise.race([until(() => document.querySelector('[role=gridcell]')), new Promise((done) => setTimeout(done, 5000))]);
  const to = performance.now();
  const cells = [...document.querySelectorAll('[role=gridcell]')].map((cell) => cell.textContent);
  if (cells.length === 0) throw new Error('No answer: ' + document.querySelector('main').innerText.slice(0, 600));
  return { from, to, cells };
}`;

export function ask(page: Page, { text }: Question): Promise<Asked> {
  return page.evaluate(`(${askInPage})(${JSON.stringify(text)})`);
}

export async function typeAndAsk(page: Page, question: Question, keysInSecond: number): Promise<Asked> {
  await page.getByLabel('Ask a question').focus();
  const began = performance.now();
  for (const [index, key] of [...question.text].entries()) {
    await page.keyboard.type(key);
    await setTimeout(Math.max(0, began + ((index + 1) * 1000) / keysInSecond - performance.now()));
  }
  return ask(page, question);
}

/** A quick wrong answer must not earn a figure. The grid rounds, and draws only its first rows. */
export function checkAnswer({ text }: Question, { cells }: Asked, expected: readonly number[]): void {
  const shown = cells.map((cell) => Number(cell.replace(/[,\s]/g, '')));
  const found = expected.filter((value) =>
    shown.some((cell) => Math.abs(cell - value) < 0.01 + value * 1e-9),
  );
  if (found.length >= Math.min(expected.length, 5)) return;
  throw new Error(
    `"${text}" gave ${cells.slice(0, 6).join(' | ')}, and the baseline ${expected.slice(0, 3).join(' | ')}.`,
  );
}

/** Drops a file on the first screen. Gives the time of the drop on the page's clock. */
export async function drop(page: Page, path: string): Promise<number> {
  await page.evaluate(
    "addEventListener('change', () => performance.mark('drop'), { capture: true, once: true })",
  );
  await page.getByLabel('Open files').setInputFiles(path);
  return page.evaluate("performance.getEntriesByName('drop')[0].startTime");
}

/**
 * What has happened before the drop. On a `cold` page, nothing. A `settled` one has said "Ready offline", and has
 * started its planner and DuckDB, as the first screen does by itself.
 */
export type Visit = 'cold' | 'settled';

export function inApp<Result>(
  site: string,
  visit: Visit,
  work: (tab: Tab) => Promise<Result>,
): Promise<Result> {
  const atRest = async (tab: Tab): Promise<Result> => {
    const { page } = tab;
    if (visit !== 'cold') await page.getByText('Ready offline').first().waitFor({ state: 'attached' });
    await rest(tab);
    return work(tab);
  };
  return inTab(site, atRest, visit === 'cold' ? 'block' : 'allow');
}

export function dropToAnswer(
  site: string,
  path: string,
  question: Question,
  visit: Visit = 'settled',
): Promise<Cost & { asked: Asked }> {
  return inApp(site, visit, async (tab) => {
    const cpuBefore = await tab.cpuMs();
    const dropped = await drop(tab.page, path);
    const asked = await ask(tab.page, question);
    return {
      asked,
      ms: asked.to - dropped,
      cpuMs: (await tab.cpuMs()) - cpuBefore,
      megabytes: await tab.peakMegabytes(),
    };
  });
}
