// Lets `npm start` and `npm test` work on a fresh clone: installs the locked packages when they are missing.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (!existsSync('node_modules/.package-lock.json')) {
  // npm's own output goes to standard error, so that `cli --json` prints one JSON value.
  execSync('npm ci --include=dev --no-audit --no-fund', { stdio: ['ignore', 2, 2] });
}
