/** A browser compiles the engines' code as it is first called. This calls it on made-up files, before real ones come. */
import { limits } from '../../engine/limits.ts';
import type { Cell } from '../../engine/ports.ts';
import type { Platform } from '../engine.ts';
import { writeParquet } from '../parquet/write.ts';
import type { Input } from '../source.ts';
import { openEngine } from './engine.ts';

const columns = ['id', 'day', 'kind', 'value', 'note'];
/** Enough to take the ways that large files take. */
const rowCount = 2 * limits.sampleRows;
/** Only code that has run for a while is optimised. */
const partCount = 40;

const selects = [
  { sql: 'SELECT * FROM t', sample: true },
  { sql: 'SELECT kind, sum(value) FROM t GROUP BY 1 ORDER BY 2', sample: false },
  // Unlike the others, this column is decoded by parquet-wasm, as every sample is.
  { sql: 'SELECT count(note) FROM t', sample: false },
];

/** Stops at its next step once `signal` says that real files have come. */
export async function warmUp(platform: Platform, signal: AbortSignal): Promise<void> {
  await platform.loadDuckDb();
  if (signal.aborted) return;
  const rows = Array.from({ length: rowCount }, (_, id): Cell[] => [
    id,
    '2000-01-01',
    `k${id % 9}`,
    (id % 99) / 4,
    `n${id}`,
  ]);
  const files = {
    parquet: () => writeParquet({ columns, rows }, ['integer', 'date', 'text', 'real', 'text']),
    csv: () => [columns, ...rows].join('\n'),
  };
  for (const format of ['parquet', 'csv'] as const) {
    if (signal.aborted) return;
    const content = new Blob([await files[format]()]);
    const names = format === 'csv' ? ['t'] : Array.from({ length: partCount }, (_, part) => `t-${part}`);
    const inputs = names.map((name): Input => ({ name: `${name}.${format}`, format, content, settings: {} }));
    const engine = await openEngine(inputs, { ...platform, readViews: true, report() {} });
    try {
      for (const { sql, sample } of selects) {
        if (signal.aborted) return;
        await engine.run({ statement: { sql, params: [] }, rowCap: limits.sampleRows, sample }, signal);
      }
    } finally {
      engine.close();
    }
  }
}
