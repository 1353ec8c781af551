/** How the figures of a report read: with commas between thousands, and the same decimals down a column. */
import type { Cell } from '../../engine/ports.ts';
import type { ResultColumn } from '../../session/results/columns.ts';
import { cellWriter, digitGroups, writeAlone } from '../grid/format.ts';

export function writerFor(
  column: ResultColumn,
  sample: readonly (Cell | undefined)[],
): (cell: Cell | undefined) => string {
  const write = cellWriter(
    column,
    sample.map((cell) => cell ?? null),
  );
  return (cell) => {
    if (cell === null || cell === undefined) return writeAlone(column, null);
    return column.role === 'measure' ? digitGroups(write(cell)).join(',') : write(cell);
  };
}

export function percent(share: number): string {
  const size = Math.abs(100 * share);
  return `${size.toLocaleString('en', { maximumFractionDigits: size < 10 ? 1 : 0 })}%`;
}

/** Empty where a percentage would mean nothing: from zero, across zero, or of a percentage. */
export function relativeChange(before: number, after: number, { unit }: ResultColumn): string {
  if (before <= 0 || after < 0 || before === after || unit === 'points') return '';
  return `${after < before ? '-' : '+'}${percent(after / before - 1)}`;
}
