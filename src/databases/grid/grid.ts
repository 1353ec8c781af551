/** Rows of cells, as a CSV file, a sheet or a list of JSON records gives them. */
import type { Finding } from '../../engine/ports.ts';

/** A number is one that the file itself typed as such. An empty cell is null. */
export type GridCell = string | number | null;
export type GridRow = readonly GridCell[];

export interface Grid {
  /** The first rows: enough to find the header in. */
  readonly head: readonly GridRow[];
  /** Visits every row from the first. It can be called again, so a large file need not be held as rows. */
  forEach(visit: (row: GridRow, shareDone: number) => void): void;
}

/** A cell in the one spelling that SQL casts exactly, with whatever it said beside its value. */
export interface Reading {
  readonly value: string;
  readonly mark?: string;
}

/** A finding about a grid, whose table has no name yet. */
export interface Remark extends Finding {
  /** The columns that no answer can be sure of while it stands. */
  readonly doubted?: readonly string[];
}

export const headRows = 200;

export function gridOf(rows: readonly GridRow[]): Grid {
  return {
    head: rows.slice(0, headRows),
    forEach: (visit) => rows.forEach((row, index) => visit(row, index / rows.length)),
  };
}

export function filledCount(row: GridRow): number {
  let count = 0;
  for (const cell of row) if (cell !== null) count++;
  return count;
}

export function trimmedCell(text: string): string | null {
  // Fixed-width exports pad with NULs.
  return (text.endsWith('\0') ? text.replaceAll('\0', '') : text).trim() || null;
}
