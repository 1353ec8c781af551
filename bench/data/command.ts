/** What one run of the command line costs. */
import { spawnSync } from 'node:child_process';
import type { Cost } from './app.ts';

const sayPeak = `process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS))`;

/** The processor time is that of npm and all that it starts, and the memory that of the largest process. */
export function runCommand(folder: string, words: readonly string[]): Cost & { readonly output: string } {
  const began = performance.now();
  const { stdout, stderr, status } = spawnSync(
    'bash',
    ['-c', 'npm run -s cli -- "$@" && times >&2', 'bash', ...words],
    {
      cwd: folder,
      encoding: 'utf8',
      env: { ...process.env, NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(sayPeak)}` },
    },
  );
  if (status !== 0) throw new Error(stderr);
  const times = [...stderr.matchAll(/(\d+)m([\d.]+)s/g)].map(([, m, s]) => 60 * Number(m) + Number(s));
  const peaks = [...stderr.matchAll(/^peak (\d+)/gm)].map(([, kilobytes]) => Number(kilobytes) * 1024);
  return {
    output: stdout,
    ms: performance.now() - began,
    cpuMs: 1000 * times.reduce((sum, seconds) => sum + seconds, 0),
    megabytes: Math.max(...peaks) / 1e6,
  };
}
