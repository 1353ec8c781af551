/** A ditto mark stands for the label above it. */
import type { GridCell, GridRow } from './grid.ts';

const dittoMark = /^(?:["”„〃]|''|-"-|ditto)$/i;

function isDitto(cell: GridCell | undefined): boolean {
  return typeof cell === 'string' && dittoMark.test(cell);
}

/** A lone one may be a value, as in a list of characters. */
export function hasDittos(rows: readonly GridRow[], at: number): boolean {
  return !isDitto(rows[0]?.[at]) && rows.filter((row) => isDitto(row[at])).length > 1;
}

export function* withoutDittos(
  rows: Iterable<readonly [GridRow, number]>,
  places: readonly number[],
): Iterable<readonly [GridRow, number]> {
  let above: GridRow = [];
  for (const [row, number] of rows) {
    above = row.map((cell, at) => (places.includes(at) && isDitto(cell) ? (above[at] ?? null) : cell));
    yield [above, number];
  }
}
