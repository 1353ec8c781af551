/** A fresh Chromium for each measurement, and what it costs in processor time and memory. */
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Browser, type Page } from '@playwright/test';
import sirv from 'sirv';
import { chromiumPath } from '../../tests/browser/support/site.ts';

export interface Tab {
  readonly page: Page;
  readonly browser: Browser;
  /** The paths of the files that it has asked for. */
  readonly fetched: ReadonlySet<string>;
  /** Of all the browser's processes so far. */
  cpuMs(): Promise<number>;
  /** The most that the tab's process, with its workers, has held in memory. NaN except on Linux. */
  peakMegabytes(): Promise<number>;
}

function peakOf(pid: number): number {
  if (process.platform !== 'linux') return NaN;
  return (Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) * 1024) / 1e6;
}

/** Serves `folder`, and visits it with a profile on disk: a private window would keep its storage in memory. */
export async function inTab<Result>(
  folder: string,
  work: (tab: Tab) => Promise<Result>,
  serviceWorkers: 'allow' | 'block' = 'block',
): Promise<Result> {
  const server = createServer(sirv(folder, { dev: true }));
  const fetched = new Set<string>();
  server.prependListener('request', ({ url = '' }) =>
    fetched.add(url.replace(/\?.*/, '').replace(/\/$/, '/index.html')),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const profile = mkdtempSync(join(tmpdir(), 'asktab-bench-'));
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: chromiumPath(),
    serviceWorkers,
  });
  try {
    const browser = context.browser()!;
    const session = await browser.newBrowserCDPSession();
    const processes = async (): Promise<{ type: string; id: number; cpuTime: number }[]> =>
      (await session.send('SystemInfo.getProcessInfo')).processInfo;
    const page = context.pages()[0]!;
    page.setDefaultTimeout(400_000);
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    return await work({
      page,
      browser,
      fetched,
      cpuMs: async () => 1000 * (await processes()).reduce((sum, { cpuTime }) => sum + cpuTime, 0),
      peakMegabytes: async () =>
        Math.max(
          ...(await processes()).filter(({ type }) => type === 'renderer').map(({ id }) => peakOf(id)),
        ),
    });
  } finally {
    await context.close();
    server.close();
    rmSync(profile, { recursive: true, force: true });
  }
}

/** Waits until the browser has gone quiet, as it has by the time a person has found their file. */
export async function rest({ page, cpuMs }: Tab): Promise<void> {
  for (let before = -Infinity, now = await cpuMs(); now - before > 40; [before, now] = [now, await cpuMs()]) {
    await page.waitForTimeout(1_000);
  }
}
