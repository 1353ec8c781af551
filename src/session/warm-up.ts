/** A browser compiles the planner's and the profiler's code as it is first called. This calls it on a made-up schema, before a real question comes. */
import { ask } from '../engine/ask.ts';
import type { Table } from '../engine/catalog/catalog.ts';
import { profileColumn, tally } from '../engine/catalog/profile.ts';
import { createContext } from '../engine/context.ts';
import { limits } from '../engine/limits.ts';
import type { Network } from '../engine/ports.ts';
import { datasetWithoutRows } from '../importers/alone.ts';

const parcels: Table = {
  name: 'parcels',
  kind: 'table',
  primaryKey: [],
  columns: [
    { name: 'sender', type: 'text', declaredType: 'VARCHAR', nullable: true },
    { name: 'weight', type: 'real', declaredType: 'DOUBLE', nullable: true },
  ],
};

export async function warmUp(network: Network): Promise<void> {
  const rows = Array.from({ length: limits.sampleRows }, (_, row) => [`s${row % 999}`, row / 4]);
  for (const [index, { type }] of parcels.columns.entries()) profileColumn(type, tally(rows, index));
  const context = createContext(datasetWithoutRows([parcels], 'duckdb'));
  await ask('Which sender has the highest average weight?', context, { network });
}
