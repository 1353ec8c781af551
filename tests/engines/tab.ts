/** What a person does and sees in a tab, over WebDriver and by the names that the page keeps. */
import { resolve } from 'node:path';
import { By, Key, type WebDriver } from 'selenium-webdriver';
import { expect } from '../browser/support/page.ts';

const patient = expect.configure({ timeout: 90_000 });

export class Tab {
  readonly driver: WebDriver;

  constructor(driver: WebDriver) {
    this.driver = driver;
  }

  /** The text of each element that matches. One script reads them all, so that none can go stale. */
  texts(selector: string): Promise<string[]> {
    const read = (css: string) => [...document.querySelectorAll(css)].map((each) => each.textContent.trim());
    return this.driver.executeScript(read, selector);
  }

  async sees(text: string): Promise<void> {
    await patient.poll(() => this.driver.executeScript('return document.body.innerText')).toContain(text);
  }

  /** As a person does it. Firefox's driver would make it a hard reload, which goes round the service worker. */
  async reload(): Promise<void> {
    await this.driver.executeScript('window.isStale = true; setTimeout(() => location.reload())');
    const isStale = () => this.driver.executeScript('return Boolean(window.isStale)').catch(() => true);
    await patient.poll(isStale).toBe(false);
  }

  async openFile(path: string, table: string): Promise<void> {
    await (await this.#labelled('Open files')).sendKeys(resolve(path));
    await patient.poll(() => this.texts('a')).toContainEqual(expect.stringContaining(table));
  }

  async ask(question: string, cells: readonly string[]): Promise<void> {
    await (await this.#labelled('Ask a question')).sendKeys(question, Key.ENTER);
    await patient.poll(() => this.texts('[aria-label="Result"] :is(td, [role="gridcell"])')).toEqual(cells);
    await patient.poll(() => this.texts('main [aria-busy="true"]')).toEqual([]);
  }

  async press(name: string): Promise<void> {
    const path = By.xpath(`//button[starts-with(normalize-space(), "${name}")]`);
    await patient(async () => this.driver.findElement(path).click()).toPass({ timeout: 45_000 });
  }

  /** Does `action`, and gives the text of the file that it hands to the browser's downloads. */
  async download(action: () => Promise<void>): Promise<string> {
    // WebKit's test browser would open a dialog that no driver can answer, so the click on the link ends here.
    await this.driver.executeScript(`window.downloaded = undefined;
      HTMLAnchorElement.prototype.click = async function () {
        window.downloaded = await (await fetch(this.href)).text();
      };`);
    await action();
    const read = () => this.driver.executeScript<string>('return window.downloaded');
    await patient.poll(read).toBeTruthy();
    return read();
  }

  async #labelled(name: string) {
    const find = (label: string) =>
      [...document.querySelectorAll('input, textarea')].find(
        (box) =>
          box.getAttribute('aria-label') === label ||
          [...(box as HTMLInputElement).labels!].some((each) => each.textContent.trim() === label),
      );
    return this.driver.wait(
      () => this.driver.executeScript(find, name),
      90_000,
      `Nothing is labelled ${name}`,
    );
  }
}
