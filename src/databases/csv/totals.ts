/**
 * Looks for signs of totals in a file that was read the quick way. A total of many rows is far larger than they are,
 * so one scan rules it out for most columns. Any sign sends the file the slow way, which weighs the evidence.
 */
import type { GridCell, GridRow } from '../grid/grid.ts';
import { mostColumns, mostLabels } from '../grid/member-totals.ts';
import { NumberColumn } from './number-column.ts';
import { TextColumn } from './text-column.ts';

/** Smaller groups end within the first rows, which were read one by one. */
const timesTheMean = 20;
const mostSuspects = 8;

interface Figures {
  readonly values: Float64Array;
  readonly sum: number;
  readonly mean: number;
  readonly min: number;
  readonly max: number;
  /** The size from which a value stands out. */
  readonly outlying: number;
}

function isNear(value: number, other: number, share: number): boolean {
  return Math.abs(value - other) <= Math.abs(other) * share;
}

function figuresOf(values: Float64Array): Figures {
  let count = 0;
  let sum = 0;
  let size = 0;
  let min = Infinity;
  let max = -Infinity;
  for (let row = 0; row < values.length; row++) {
    const value = values[row]!;
    if (Number.isNaN(value)) continue;
    count++;
    sum += value;
    size += Math.abs(value);
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return { values, sum, mean: sum / count, min, max, outlying: (timesTheMean * size) / count };
}

/** Whether one of the first outliers adds up the rows above it, or stands first. */
function hasSubtotal({ values, min, max, outlying }: Figures): boolean {
  if (Math.max(-min, max) <= outlying) return false;
  for (let row = 0, above = 0, suspects = 0; row < values.length && suspects < mostSuspects; row++) {
    const value = values[row]! || 0;
    if (Math.abs(value) > outlying) {
      if (row === 0 || isNear(value, above, 1e-3)) return true;
      suspects++;
    }
    above += value;
  }
  return false;
}

function isSummary({ sum, mean, min, max, outlying }: Figures, cell: GridCell, hasGap: boolean): boolean {
  const value = Number(cell ?? NaN);
  // With its subtotals, a grand total is a third of its column.
  const isTotal = Math.abs(value) > outlying && [2, 3, 4].some((times) => isNear(times * value, sum, 0.02));
  const digit = 10 ** -(String(cell).split('.')[1]?.length ?? 0);
  const isRare = (max - min) / digit > (hasGap ? 200 : 2_000);
  return isTotal || (isRare && Math.abs(value - mean) <= digit / 2);
}

/** Whether the rows of one label hold half of the column, as those of "World" do among countries. */
function hasMemberTotal({ values, sum, min, max }: Figures, codes: Uint16Array, labels: number): boolean {
  const sums = new Float64Array(labels);
  for (let row = 0; row < values.length; row++) sums[codes[row]!]! += values[row]! || 0;
  return min < max && sums.filter(Boolean).length > 2 && sums.some((own) => isNear(2 * own, sum, 1e-5));
}

export function mayHoldTotals(
  columns: readonly (NumberColumn | TextColumn)[],
  rowCount: number,
  lastRows: readonly GridRow[],
): boolean {
  const labelling = columns
    .filter((column) => column instanceof TextColumn)
    .slice(0, mostColumns)
    .filter(({ codes, strings }) => codes && strings.count <= mostLabels + 1);
  return columns
    .filter((column) => column instanceof NumberColumn)
    .some((column, place) => {
      const figures = figuresOf(column.values.subarray(0, rowCount));
      const at = columns.indexOf(column);
      return (
        lastRows.some((row) => isSummary(figures, row[at] ?? null, row.includes(null))) ||
        hasSubtotal(figures) ||
        (place < mostColumns &&
          labelling.some(({ codes, strings }) => hasMemberTotal(figures, codes!, strings.count)))
      );
    });
}
