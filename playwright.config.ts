import { defineConfig } from '@playwright/test';
import { chromiumPath, siteFolder, sitePort, siteUrl } from './tests/browser/support/site.ts';

const build = process.env.ASKTAB_SKIP_BUILD
  ? ''
  : `npx vite build --outDir "${siteFolder}" --emptyOutDir && `;

export default defineConfig({
  projects: [
    { name: 'engines', testDir: 'tests/engines' },
    { name: 'chromium', testDir: 'tests/browser' },
  ],
  outputDir: `test-results/${sitePort}`,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Generous, because speed is measured in bench/ and a busy machine must not fail a test.
  timeout: 180_000,
  use: {
    baseURL: siteUrl(sitePort),
    launchOptions: { executablePath: chromiumPath() },
    // Each test would otherwise fill the offline cache anew.
    serviceWorkers: 'block',
    permissions: ['clipboard-read', 'clipboard-write'],
    screenshot: 'only-on-failure',
    actionTimeout: 45_000,
  },
  webServer: {
    command: `${build}npx tsx tests/browser/support/serve.ts`,
    url: siteUrl(sitePort),
    timeout: 600_000,
  },
});
