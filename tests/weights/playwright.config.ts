/** `npm run test:model`: the tests that need real weights, on the same built site as the other browser tests. */
import { defineConfig } from '@playwright/test';
import site from '../../playwright.config.ts';

if (!process.env.ASKTAB_GGUF) {
  throw new Error(
    'Set ASKTAB_GGUF to the path of a small instruction-tuned GGUF model: see docs/architecture.md.',
  );
}

export default defineConfig({
  ...site,
  projects: [{ testDir: '.' }],
  outputDir: '../../test-results/weights',
  timeout: 900_000,
  webServer: { ...site.webServer, cwd: '../..' },
});
