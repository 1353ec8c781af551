/** Tells a table's last rows of data from the totals and notes under them. */
import { formats, isTyped, meansMissing, type ColumnTally } from './column-tally.ts';
import { filledCount, type GridCell, type GridRow } from './grid.ts';
import type { Header } from './header.ts';
import words from './words.json' with { type: 'json' };

export const longestFooter = 100;

const noteStart = new RegExp(`^(?:[*©(]|#(?!\\w)|(?:${words.notes.join('|')})\\b)`, 'i');
/** A whole cell that says what the next one is, as in "Exported on, 2024-04-01". */
const noteLabel = new RegExp(`:$|^(?:${words.notes.join('|')})(?: (?:at|by|on))?$`, 'i');
export const totalWords = [...words.totals, ...words.subtotals];
const totalLabels = new Set(totalWords);
const aroundTotal = new RegExp(`^(?:${totalWords.join('|')})[ :]| (?:${totalWords.join('|')}):?$`, 'i');
const longestLabel = 60;

/** "Total" in any cell, or "East Total" and "Total sales" in a row's first. It may as well be a name. */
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

/** How many of these last rows are a footer. Blank rows among and before them are counted in. */
export function countFooter(tail: readonly GridRow[], { typed, labels }: Header): number {
  const width = labels.length;
  const isMisfit = (row: GridRow): boolean =>
    row.some(
      (cell, column) => typed[column] && cell !== null && !isTyped(cell) && !meansMissing(cell, 'typed'),
    );
  const isData = (row: GridRow): boolean =>
    !isMisfit(row) && row.some((cell, column) => typed[column] && isTyped(cell));
  const firstText = (row: GridRow): string => String(row.find((cell) => cell !== null));
  const isLabelled = (row: GridRow): boolean =>
    noteStart.test(firstText(row)) || firstText(row).endsWith(':');

  let start = tail.length;
  for (let index = tail.length - 1; index >= 0; index--) {
    const row = tail[index]!;
    const filled = filledCount(row);
    if (filled === 0) {
      if (start === index + 1) start = index;
      continue;
    }
    const afterBlank = index > 0 && filledCount(tail[index - 1]!) === 0;
    const mayBeNote =
      filled < width && (filled === 1 ? !isData(row) : filled === 2 && noteLabel.test(firstText(row)));
    const isNote = mayBeNote && (afterBlank || row.length < width || isMisfit(row) || isLabelled(row));
    const isLoneNote = width === 1 && isMisfit(row) && (afterBlank || isLabelled(row));
    if (isNote || isLoneNote || (isTotal(row) && filled > 1)) start = index;
    else if (!mayBeNote) break;
  }
  return tail.length - start;
}

/** A last row with only numbers, and gaps where the other rows have values: what AutoSum leaves. */
export function mayBeBareTotal(row: GridRow, { typed, labels }: Header): boolean {
  const filled = filledCount(row);
  return (
    filled > 0 &&
    filled < labels.length &&
    row.every((cell, column) => cell === null || (typed[column] && isTyped(cell)))
  );
}

const decimalMarks = ['.', ','] as const;

/** What each column adds up to so far, under each decimal mark. */
export type Sums = readonly (readonly number[])[];

export function sumsOf(tallies: readonly ColumnTally[]): Sums {
  return tallies.map((tally) => decimalMarks.map((decimal) => tally.fitOf(decimal)?.range.sum ?? 0));
}

/** Whether a row that may as well be data adds up the rows above it, which `tallies` hold, or those after `since`. */
export function sumsColumns(row: GridRow, tallies: readonly ColumnTally[], since: Sums = []): boolean {
  const sums = sumsOf(tallies);
  const isSum = (cell: GridCell, column: number, slack: (sum: number) => number): boolean =>
    decimalMarks.some((decimal, mark) => {
      const sum = (sums[column]?.[mark] ?? 0) - (since[column]?.[mark] ?? 0);
      return (
        cell !== null && sum !== 0 && Math.abs(sum - Number(formats[decimal](cell)?.value)) <= slack(sum)
      );
    });
  // With a label, one column is proof enough. Under a plain "Total", its rows may have been rounded.
  if (isTotal(row)) return row.some((cell, column) => isSum(cell, column, (sum) => Math.abs(sum) / 50));
  const isExactSum = (cell: GridCell, column: number): boolean => isSum(cell, column, () => 0.005);
  if (mayBeTotal(row)) return row.some(isExactSum);
  return row.every(
    (cell, column) => cell === null || (tallies[column]!.count > 2 && isExactSum(cell, column)),
  );
}
