/** The rows between a header and its data: a rule, units, a download's notes, or the name of a data frame's index. */
import { isTyped, meansMissing } from './column-tally.ts';
import { filledCount, type GridCell, type GridRow } from './grid.ts';
import { isText, kindOf, startsOddly } from './shapes.ts';

const mostNotes = 10;

function isRule(row: GridRow): boolean {
  const shape = row.length > 1 ? /^:?[-–—=+]+:?$/ : /^-+(?:\+-+)+$/;
  return row.length > 0 && row.every((cell) => cell === null || shape.test(String(cell)));
}

/** Words such as "kg" where the rows below have numbers, and no number or name at all. */
function isUnits(row: GridRow, typed: readonly boolean[]): boolean {
  const overNumbers = row.filter(
    (cell, column) => typed[column] && cell !== null && !meansMissing(cell, 'typed'),
  );
  const looksLikeUnit = (cell: GridCell, column: number): boolean =>
    cell === null || typed[column] || /^[[(].*[\])]$|^-$/.test(String(cell));
  return (
    overNumbers.length > 0 &&
    !overNumbers.some(isTyped) &&
    row.length > 1 &&
    // A row of data that lacks its numbers says so in one word, such as "TBD".
    (new Set(overNumbers).size > 1 || row.every(looksLikeUnit))
  );
}

export function countNotes(body: readonly GridRow[], typed: readonly boolean[]): number {
  const [first = []] = body;
  if (!isRule(first) && !isUnits(first, typed)) return 0;
  if (isRule(first) || filledCount(first) < 2) return 1;
  const isNote = (row: GridRow): boolean =>
    startsOddly(row, typed) && row.every((cell) => kindOf(cell) !== 'number');
  const end = body.slice(0, mostNotes + 1).findIndex((row, at) => at > 0 && !isNote(row));
  return Math.max(end, 1);
}

/** Under several rows of headings, pandas names the columns of the index on a row of their own. */
export function namesIndex(
  upper: GridRow,
  lower: GridRow,
  [row = [], ...below]: readonly GridRow[],
): boolean {
  const width = filledCount(row);
  const isIndex = (at: number): boolean =>
    isText(row[at]) &&
    (upper[at] ?? null) === null &&
    (lower[at] ?? null) === null &&
    (below[0]?.[at] ?? null) !== null;
  return (
    width > 0 &&
    Array.from({ length: width }, (_, at) => at).every(isIndex) &&
    (upper[width] ?? null) !== null &&
    (lower[width] ?? null) !== null &&
    below.every((other) => filledCount(other) !== width || filledCount(other.slice(0, width)) < width)
  );
}
