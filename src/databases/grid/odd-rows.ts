/** Rows under a header that are no data, or not whole. */
import { filledCount, type GridRow } from './grid.ts';
import type { Header } from './header.ts';

export type Oddity = 'blank' | 'comment' | 'continued' | 'header' | 'long' | 'short' | 'title' | 'units';

export const oddities: Record<Oddity, readonly [kind: string, what: string]> = {
  blank: ['read-as', 'left out as blank'],
  comment: ['rows-skipped', 'left out as a comment'],
  continued: ['read-as', 'read as more text of the row above'],
  header: ['rows-skipped', 'left out as a repeat of the header'],
  long: ['rows-skipped', 'left out for having more cells than the header'],
  short: ['short-rows', 'short of cells, so the last columns are empty there'],
  title: ['rows-skipped', 'left out as a repeat of the title'],
  units: ['rows-skipped', 'left out as units or notes on the header'],
};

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
