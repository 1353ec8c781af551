/** Rows under a header that are no data, or not whole. */
import { isTyped, meansMissing } from './column-tally.ts';
import { filledCount, type GridCell, type GridRow } from './grid.ts';
import type { Header } from './header.ts';

export type Oddity = 'blank' | 'comment' | 'header' | 'long' | 'short' | 'title' | 'units';

export const oddities: Record<Oddity, readonly [kind: string, what: string]> = {
  blank: ['read-as', 'left out as blank'],
  comment: ['rows-skipped', 'left out as a comment'],
  header: ['rows-skipped', 'left out as a repeat of the header'],
  long: ['rows-skipped', 'left out for having more cells than the header'],
  short: ['short-rows', 'short of cells, so the last columns are empty there'],
  title: ['rows-skipped', 'left out as a repeat of the title'],
  units: ['rows-skipped', 'left out as units or notes on the header'],
};

/** Under the header: words such as "kg" where the rows below have numbers, and no number or name at all. Or only dashes. */
export function isUnits(row: GridRow, { typed }: Header): boolean {
  if (row.length > 1 && row.every((cell) => cell === null || /^[-–—=]+$/.test(String(cell)))) return true;
  const isLabel = (cell: GridCell): boolean => !isTyped(cell);
  const overNumbers = row.filter(
    (cell, column) => typed[column] && cell !== null && !meansMissing(cell, 'typed'),
  );
  const looksLikeUnit = (cell: GridCell, column: number): boolean =>
    cell === null || typed[column] || /^[[(].*[\])]$|^-$/.test(String(cell));
  return (
    overNumbers.length > 0 &&
    overNumbers.every(isLabel) &&
    row.length > 1 &&
    // A row of data that lacks its numbers says so in one word, such as "TBD".
    (new Set(overNumbers).size > 1 || row.every(looksLikeUnit))
  );
}

export function oddityOf(row: GridRow, { labels, headerRows }: Header): Oddity | undefined {
  const filled = filledCount(row);
  if (filled === 0) return 'blank';
  if (filled < labels.length && row.length !== labels.length && /^#\s/.test(String(row[0]))) return 'comment';
  if (row.length > labels.length && row.findLastIndex((cell) => cell !== null) >= labels.length)
    return 'long';
  if (headerRows === 1 && filled > 1 && labels.every((label, column) => label === String(row[column] ?? '')))
    return 'header';
  return row.length <= labels.findLastIndex(Boolean) ? 'short' : undefined;
}
