/**
 * Installs the package outside the checkout, and uses it as others would: the command, the API under Node, its types,
 * and a Vite app in a browser. With --git, it installs the last commit by its git URL, and not from `npm pack`.
 */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import { build, createServer, preview } from 'vite';
import { chromiumPath } from '../browser/support/site.ts';
import { release } from './release.ts';

const checkout = resolve(import.meta.dirname, '../..');
const app = mkdtempSync(join(tmpdir(), 'asktab-app-'));
// `npm run` tells its children about the checkout, which a real user's shell would not.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(config_local_prefix|command|package_)/.test(name)),
);

const expected = {
  release: 'Music',
  warnings: ['other-schema'],
  rows: [[[3503]], [['Jazz']], [[7]], [[5]], [[5]]],
  write: 'refused',
  closed: 'The data was closed.',
};

function run(command: string, args: string[], cwd = app): string {
  return execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

function asktab(...args: string[]) {
  return JSON.parse(run(join(app, 'node_modules/.bin/asktab'), [...args, '--json']));
}

async function step(name: string, work: () => unknown): Promise<void> {
  const started = performance.now();
  await work();
  console.log(`ok  ${name} (${Math.round((performance.now() - started) / 1000)} s)`);
}

function install(): void {
  cpSync(join(import.meta.dirname, 'app'), app, { recursive: true });
  cpSync(join(checkout, 'public/samples/chinook.sqlite'), join(app, 'public/chinook.sqlite'));
  writeFileSync(join(app, 'public/release.json'), JSON.stringify(release));
  const source = process.argv.includes('--git')
    ? `git+${pathToFileURL(checkout)}`
    : `./${run('npm', ['pack', '--silent', '--pack-destination', app], checkout).trim()}`;
  run('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', source]);
  const installed = readdirSync(join(app, 'node_modules')).filter((name) => !name.startsWith('.'));
  assert.deepEqual(
    installed,
    ['asktab'],
    'The package carries what it needs, so libraries belong in devDependencies.',
  );
}

function checkCommand(): void {
  const music = ['--db', 'public/chinook.sqlite'];
  assert.deepEqual(asktab('ask', ...music, 'how many tracks').rows, [[3503]]);
  assert.deepEqual(asktab('ask', ...music, '--release', 'public/release.json', 'house favourite').rows, [
    ['Jazz'],
  ]);
  const files = ['orders.xlsx', 'types.parquet'].flatMap((name) => [
    '--db',
    join(checkout, 'tests/fixtures/files', name),
  ]);
  assert.deepEqual(asktab('sql', ...files, 'SELECT count(*) > 0 FROM (SELECT DISTINCT * FROM types)').rows, [
    [true],
  ]);
}

function checkNode(): void {
  const script =
    "import { askAll } from './questions.js'; console.log(JSON.stringify(await askAll('public')))";
  assert.deepEqual(JSON.parse(run('node', ['--input-type=module', '--eval', script])), expected);
}

async function checkPage(server: {
  resolvedUrls: { local: string[] } | null;
  close(): Promise<void>;
}): Promise<void> {
  const browser = await chromium.launch({ executablePath: chromiumPath() });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(180_000);
    page.on('pageerror', console.error);
    await page.goto(server.resolvedUrls!.local[0]!);
    assert.deepEqual(JSON.parse(await page.locator('output:not(:empty)').innerText()), expected);
  } finally {
    await browser.close();
    await server.close();
  }
}

const vite = { root: app, configFile: false, logLevel: 'error', server: { host: '127.0.0.1' } } as const;

try {
  await step('installs', install);
  await step('the command answers', checkCommand);
  await step('the API answers under Node', checkNode);
  await step('its types check', () => run(join(checkout, 'node_modules/.bin/tsc'), ['--project', app]));
  await step('a built Vite app answers', async () => {
    await build({ ...vite, build: { reportCompressedSize: false } });
    await checkPage(await preview(vite));
  });
  await step("the same app answers on Vite's development server", async () =>
    checkPage(await (await createServer(vite)).listen()),
  );
} finally {
  rmSync(app, { recursive: true, force: true });
}
