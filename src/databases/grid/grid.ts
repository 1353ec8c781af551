/** Rows of cells, as a CSV file, a sheet or a list of JSON records gives them. */

/** A number is one that the file itself typed as such. An empty cell is null. */
export type GridCell = string | number | null;
export type GridRow = readonly GridCell[];

/** A large file is not held as rows, so they are best read in order. */
export interface Grid {
  readonly length: number;
  at(index: number): GridRow;
  /** The places of its blank rows, if they are known without reading it. */
  readonly blanks?: readonly number[];
}

/** A part of a grid. `bottom` and `right` are the first row and column outside it. */
export interface Region {
  readonly top: number;
  readonly bottom: number;
  readonly left: number;
  readonly right: number;
}

/** A cell in the one spelling that SQL casts exactly, with whatever it said beside its value. */
export interface Reading {
  readonly value: string;
  readonly mark?: string;
  /** An amount that is marked as a credit or a debit has no sign. */
  readonly side?: 'CR' | 'DR';
}

/** Enough rows to find a header in. */
export const headRows = 200;

export function gridOf(rows: readonly GridRow[]): Grid {
  return { length: rows.length, at: (index) => rows[index]! };
}

export function wholeOf({ length }: Grid): Region {
  return { top: 0, bottom: length, left: 0, right: Infinity };
}

export function within(grid: Grid, { top, bottom, left, right }: Region): Grid {
  const isNarrowed = left > 0 || right < Infinity;
  return {
    length: bottom - top,
    at: (index) => (isNarrowed ? grid.at(top + index).slice(left, right) : grid.at(top + index)),
  };
}

export function rowsOf(grid: Grid, from: number, to: number): GridRow[] {
  const start = Math.max(from, 0);
  return Array.from({ length: Math.min(to, grid.length) - start }, (_, at) => grid.at(start + at));
}

export function filledCount(row: GridRow): number {
  let count = 0;
  for (const cell of row) if (cell !== null) count++;
  return count;
}

export function isBlank(row: GridRow): boolean {
  return row.every((cell) => cell === null);
}

export function widthOf(rows: readonly GridRow[]): number {
  return Math.max(0, ...rows.map((row) => row.findLastIndex((cell) => cell !== null) + 1));
}

export function trimmedCell(text: string): string | null {
  // Fixed-width exports pad with NULs.
  return (text.endsWith('\0') ? text.replaceAll('\0', '') : text).trim() || null;
}
