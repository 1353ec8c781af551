/** Tells a table's last rows of data from the notes under them. */
import { isTyped } from './column-tally.ts';
import { filledCount, isBlank, type GridRow } from './grid.ts';
import type { Header } from './header.ts';
import { isText, startsOddly } from './shapes.ts';
import { isTotal } from './total-labels.ts';
import words from './words.json' with { type: 'json' };

export const longestFooter = 100;

/** A sign for a note, a caption before its text, or a word such as "Exported" with a date or a count. */
const noteText = new RegExp(
  `^[*©†]|^#(?!\\w)|^[^:]{2,20}:(?: |$)|^(?:${words.notes.join('|')})\\b.*\\d|^\\(.*\\d.*\\)$|\\btotals? \\(\\d+ \\w+\\)$`,
  'i',
);
/** A whole cell that says what the next one is, as in "Exported on, 2024-04-01". */
const noteLabel = new RegExp(`:$|^(?:${words.notes.join('|')})(?: (?:at|by|on))?$`, 'i');
const shortestSentence = 24;

/** How many of these last rows are notes. Blank rows among and before them are counted in. */
export function countFooter(tail: readonly GridRow[], header: Header): number {
  const { typed, labels } = header;
  const width = labels.length;
  const isMisfit = (row: GridRow): boolean => row.some((cell, column) => typed[column] && isText(cell));
  const isData = (row: GridRow): boolean =>
    !isMisfit(row) && row.some((cell, column) => typed[column] && isTyped(cell));
  const firstText = (row: GridRow): string => String(row.find((cell) => cell !== null));
  const full = tail.filter((row) => filledCount(row) > 1 && isData(row));
  const longest = Math.max(...full.map((row) => firstText(row).length), 0);
  const isLabelled = (row: GridRow): boolean => {
    const text = firstText(row);
    const isProse = full.length > 0 && text.length > Math.max(2 * longest, shortestSentence);
    return (
      noteLabel.test(text) ||
      isProse ||
      (noteText.test(text) && !full.some((other) => noteText.test(firstText(other))))
    );
  };
  const blanks = tail.filter(isBlank).length;
  const isDoubleSpaced = blanks > 1 && 2 * blanks >= tail.length - 1 && full.length >= blanks - 1;

  let start = tail.length;
  for (let index = tail.length - 1; index >= 0; index--) {
    const row = tail[index]!;
    const filled = filledCount(row);
    if (filled === 0) {
      if (start === index + 1) start = index;
      continue;
    }
    if (filled > 1 && isTotal(row)) break;
    const afterBlank = !isDoubleSpaced && index > 0 && isBlank(tail[index - 1]!);
    const isOdd = filled > 1 && startsOddly(row, typed);
    const isPair = filled === 2 && filled < width;
    const mayBeNote =
      isOdd ||
      (filled === 1 && width > 1 && !isData(row)) ||
      (isPair && (noteLabel.test(firstText(row)) || !isData(row)));
    const isNote =
      filled === 1
        ? afterBlank || row.length < width || isMisfit(row) || isLabelled(row)
        : (afterBlank && typed.some(Boolean)) ||
          (filled < width && (isOdd || noteLabel.test(firstText(row))));
    const isLoneNote = width === 1 && isMisfit(row) && (afterBlank || isLabelled(row));
    if ((mayBeNote && isNote) || isLoneNote) start = index;
    else if (!mayBeNote) break;
  }
  return tail.length - start;
}
