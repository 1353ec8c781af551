/** Starts an engine's own WebDriver server and a fresh browser. Playwright drives only its patched Firefox and WebKit. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { WebDriver } from 'selenium-webdriver';
import { Executor, HttpClient } from 'selenium-webdriver/http/index.js';
import { waitForServer } from 'selenium-webdriver/http/util.js';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';

const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

const engines = {
  Chromium: {
    server: ['chromedriver'],
    capabilities: { 'goog:chromeOptions': { args: ['--headless', '--disable-dev-shm-usage', ...asRoot] } },
  },
  Firefox: {
    server: ['geckodriver', '--websocket-port=0'],
    capabilities: { 'moz:firefoxOptions': { args: ['-headless'] } },
  },
  // Under automation, WebKit is always in its private mode.
  WebKit: { server: ['xvfb-run', '--auto-servernum', 'WebKitWebDriver'], capabilities: {} },
};

export const engineNames = Object.keys(engines) as (keyof typeof engines)[];

export async function startBrowser(
  name: keyof typeof engines,
): Promise<{ driver: WebDriver; stop(): Promise<void> }> {
  const { server, capabilities } = engines[name];
  const [command, ...args] = server;
  const port = await findFreePort('127.0.0.1');
  // In a group of its own, so that the display and the browser end with it.
  const child = spawn(command, [...args, `--port=${port}`], { detached: true, stdio: 'ignore' });
  await once(child, 'spawn');
  const end = () => void process.kill(-child.pid!);

  try {
    const url = `http://127.0.0.1:${port}`;
    await waitForServer(url, 60_000);
    const driver = WebDriver.createSession(new Executor(new HttpClient(url)), capabilities);
    await driver.manage().window().setRect({ width: 1200, height: 900 });
    return { driver, stop: () => driver.quit().finally(end) };
  } catch (error) {
    end();
    throw error;
  }
}
