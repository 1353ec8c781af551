/** `npm run bench -- [ROW…] [--scale 0.1] [--repeats 3] [--resume] [--site FOLDER]`: see docs/figures.md. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'vite';
import { cacheFolder } from './generate.ts';
import type { Line } from './line.ts';
import { rows } from './rows.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    scale: { type: 'string', default: '1' },
    repeats: { type: 'string', default: '3' },
    resume: { type: 'boolean', default: false },
    site: { type: 'string' },
  },
});
const unknown = positionals.find((name) => !Object.hasOwn(rows, name));
if (unknown) throw new Error(`There is no row "${unknown}". The rows are ${Object.keys(rows).join(', ')}.`);

const setup = {
  site: resolve(values.site ?? `${cacheFolder}/site`),
  baselines: resolve(`${cacheFolder}/baselines`),
  scale: Number(values.scale),
  repeats: Number(values.repeats),
};
if (!values.site) await build({ logLevel: 'error', build: { outDir: setup.site, emptyOutDir: true } });
await build({
  configFile: false,
  root: 'bench/data/baseline',
  logLevel: 'error',
  worker: { format: 'es' },
  build: { outDir: setup.baselines, emptyOutDir: true, reportCompressedSize: false },
});

mkdirSync(cacheFolder, { recursive: true });
const resultsPath = `${cacheFolder}/results-${setup.scale}.json`;
const results = (existsSync(resultsPath) ? JSON.parse(readFileSync(resultsPath, 'utf8')) : {}) as Record<
  string,
  Line & { load: number }
>;
const chosen = positionals.length > 0 ? positionals : Object.keys(rows);
for (const name of chosen) {
  if (values.resume && results[name]?.figure) continue;
  console.error(`Measuring ${name}`);
  const line = await rows[name]!(setup).catch((error: unknown): Line => {
    process.exitCode = 1;
    return {
      work: name,
      ours: 'failed',
      baseline: '',
      figure: '',
      target: '',
      met: false,
      detail: String(error),
    };
  });
  results[name] = { ...line, load: loadavg()[0]! };
  writeFileSync(resultsPath, JSON.stringify(results, null, 2));
}

console.log(`${cpus().length} × ${cpus()[0]?.model}\n`);
console.log(
  '| Work | AskTab | Baseline | Figure | Target | Met | Load | Also |\n|---|---|---|---|---|---|---|---|',
);
for (const { work, ours, baseline, figure, target, met, load, detail } of chosen.map(
  (name) => results[name]!,
)) {
  console.log(
    `| ${[work, ours, baseline, figure, target, met ? 'yes' : 'no', load.toFixed(1), detail].join(' | ')} |`,
  );
}
