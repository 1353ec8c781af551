import type { ResultColumn } from './columns.ts';

/** Whether a figure's cells make a whole, over all of its groupings or over those in the columns `along`. */
export function addsUp(column: ResultColumn | undefined, along?: readonly number[]): boolean {
  return Boolean(column?.isTotal) && !column?.overlaps?.some((at) => !along || along.includes(at));
}
