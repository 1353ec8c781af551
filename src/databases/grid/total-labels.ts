/** The words that label a total. They only add to the arithmetic: "Total" may as well be a name. */
import { isTyped, meansMissing } from './column-tally.ts';
import type { GridCell, GridRow } from './grid.ts';
import words from './words.json' with { type: 'json' };

export const totalWords = [...words.totals, ...words.subtotals];
const totalLabels = new Set(totalWords);
const aroundTotal = new RegExp(`^(?:${totalWords.join('|')})[ :]| (?:${totalWords.join('|')}):?$`, 'i');
const longestLabel = 60;

/** "Total" in any cell, or "East Total" and "Total sales" in a row's first. */
export function mayLabelTotal(cell: GridCell, isFirst: boolean): boolean {
  if (typeof cell !== 'string' || cell.length > longestLabel) return false;
  return (isFirst && aroundTotal.test(cell)) || (cell.length <= 20 && totalLabels.has(cell.toLowerCase()));
}

export function mayBeTotal(row: GridRow): boolean {
  const first = row.findIndex((cell) => cell !== null);
  return row.some((cell, column) => mayLabelTotal(cell, column === first));
}

/** A label such as "Total", and beside it nothing but numbers. */
export function isTotal(row: GridRow): boolean {
  const at = row.findIndex((cell) => cell !== null);
  const label = row[at];
  if (
    typeof label !== 'string' ||
    label.length > 20 ||
    !totalLabels.has(label.toLowerCase().replace(/\s*:$/, ''))
  )
    return false;
  return row.every(
    (cell, column) => column <= at || cell === null || isTyped(cell) || meansMissing(cell, 'typed'),
  );
}

/** Whether a label is built on a word for totals or on its column's heading, as "All regions" is. */
export function soundsLikeTotal(cell: GridCell | undefined, heading: string): boolean {
  const label = typeof cell === 'string' ? cell.toLowerCase() : '';
  return [heading.toLowerCase().replace(/y$/, ''), ...totalWords].some(
    (word) => word.length > 3 && label.includes(word),
  );
}
