/** The first pass over a grid: which rows are data, and what each column holds. */
import type { Finding } from '../../engine/ports.ts';
import type { TableSettings } from '../settings.ts';
import { ColumnTally, isTyped, meansMissing } from './column-tally.ts';
import {
  countFooter,
  isTotal,
  longestFooter,
  mayBeBareTotal,
  mayBeTotal,
  sumsColumns,
  sumsOf,
  type Sums,
} from './footer.ts';
import { filledCount, type Grid, type GridCell, type GridRow, type Remark } from './grid.ts';
import type { Header } from './header.ts';

export interface Survey {
  readonly tallies: readonly ColumnTally[];
  readonly rowCount: number;
  readonly footerRows: number;
  readonly findings: readonly Remark[];
  /** By a row's place in the grid, from 0. */
  isData(index: number): boolean;
}

/** The rows cannot be a table. The message follows the file's name. */
export class LayoutError extends Error {}

type Oddity = 'blank' | 'comment' | 'header' | 'long' | 'short' | 'total' | 'units';

const leftOut: readonly Oddity[] = ['blank', 'comment', 'header', 'long', 'units'];

const oddities: Record<Oddity, readonly [kind: string, what: string]> = {
  blank: ['read-as', 'left out as blank'],
  comment: ['rows-skipped', 'left out as a comment'],
  header: ['rows-skipped', 'left out as a repeat of the header'],
  long: ['rows-skipped', 'left out for having more cells than the header'],
  short: ['short-rows', 'short of cells, so the last columns are empty there'],
  total: ['total-rows', 'kept, but labelled as a total, so sums may count values twice'],
  units: ['rows-skipped', 'left out as units or notes on the header'],
};

/** A few rows that are too long are left out. More than this share means that the file was misunderstood. */
const mostLongRows = 0.01;

/** Under the header: words such as "kg" where the rows below have numbers, and no number or name at all. Or only dashes. */
function isUnits(row: GridRow, { typed }: Header): boolean {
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

function oddityOf(row: GridRow, { labels, headerRows }: Header): Oddity | undefined {
  const filled = filledCount(row);
  if (filled === 0) return 'blank';
  if (filled < labels.length && row.length !== labels.length && /^#\s/.test(String(row[0]))) return 'comment';
  if (row.length > labels.length && row.findLastIndex((cell) => cell !== null) >= labels.length)
    return 'long';
  if (headerRows === 1 && filled > 1 && labels.every((label, column) => label === String(row[column] ?? '')))
    return 'header';
  if (filled > 1 && isTotal(row)) return 'total';
  return row.length <= labels.findLastIndex(Boolean) ? 'short' : undefined;
}

function quoted(rows: readonly GridRow[]): string {
  const text = (rows.find((row) => filledCount(row) > 0) ?? []).filter((cell) => cell !== null).join(', ');
  return `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;
}

function rowsText(numbers: readonly number[]): string {
  if (numbers.length === 1) return `row ${numbers[0]} is`;
  return `${numbers.length} rows (${numbers.slice(0, 3).join(', ')}${numbers.length > 3 ? ', …' : ''}) are`;
}

export function skippedRows(rows: readonly GridRow[], place: string): Finding[] {
  const count = rows.filter((row) => filledCount(row) > 0).length;
  const message = `${count === 1 ? '1 row' : `${count} rows`} ${place} left out: ${quoted(rows)}.`;
  return count === 0 ? [] : [{ kind: 'rows-skipped', message }];
}

/** With `allData`, as for JSON records, no row is a title, a footer or a mistake. */
export function survey(grid: Grid, header: Header, settings: TableSettings, allData: boolean): Survey {
  const first = header.skipRows + header.headerRows;
  const tallies = header.names.map(() => new ColumnTally());
  const odd = new Map<Oddity, number[]>();
  const skipped = new Set<number>();
  let next = first;
  let atLastTotal: Sums = [];
  const isSubtotal = (row: GridRow): boolean => mayBeTotal(row) && sumsColumns(row, tallies, atLastTotal);
  const take = (row: GridRow): void => {
    const index = next++;
    const mayBeUnits = index === first && header.headerRows === 1 && settings.headerRows === undefined;
    const oddity = allData
      ? undefined
      : (oddityOf(row, header) ??
        (mayBeUnits && isUnits(row, header) ? 'units' : isSubtotal(row) ? 'total' : undefined));
    // An empty line is not a row, except where one empty cell is all that a row can be.
    const isRow = oddity !== 'blank' || row.length > 1 || tallies.length === 1;
    if (oddity && isRow) (odd.get(oddity) ?? odd.set(oddity, []).get(oddity)!).push(index + 1);
    if (oddity && leftOut.includes(oddity)) skipped.add(index);
    else tallies.forEach((tally, column) => tally.add(row[column] ?? null, index + 1));
    if (oddity === 'total') atLastTotal = sumsOf(tallies);
  };

  let tail: GridRow[] = [];
  let seen = 0;
  // Sheets often end in thousands of blank rows, which must not push the footer out of the tail.
  let blanks: GridRow[] = [];
  grid.forEach((row) => {
    if (seen++ < first) return;
    if (!allData && filledCount(row) === 0) return void blanks.push(row);
    if (blanks.length > 0) [tail, blanks] = [tail.concat(blanks), []];
    tail.push(row);
    if (tail.length > 2 * longestFooter) tail.splice(0, tail.length - longestFooter).forEach(take);
  });

  const findsFooter = !allData && settings.footerRows === undefined;
  let footerRows = Math.min(
    settings.footerRows ?? (findsFooter ? countFooter(tail, header) : 0),
    tail.length,
  );
  const top = tail[tail.length - footerRows];
  // "Total" may be a name, if its row is as full as the others and is not set apart from them.
  const mayBeName = findsFooter && top !== undefined && isTotal(top) && filledCount(top) === tallies.length;
  if (mayBeName) footerRows--;
  const last = tail[tail.length - footerRows - 1];
  const mayBeSum = findsFooter && last && (mayBeBareTotal(last, header) || mayBeTotal(last));
  const suspect = mayBeName || mayBeSum ? last : undefined;
  tail.slice(0, tail.length - footerRows - (suspect ? 1 : 0)).forEach(take);
  // The second row of a table may equal the first by chance.
  const isProven = suspect && (isTotal(suspect) || next - first > 1) && sumsColumns(suspect, tallies);
  if (isProven) footerRows++;
  else if (suspect) take(suspect);

  const end = next;
  const long = odd.get('long') ?? [];
  if (long.length > (end - first) * mostLongRows) {
    const wayOn = 'Quote the values that hold a separator, or set the separator and the header rows.';
    throw new LayoutError(
      `has more cells in row ${long[0]} than the ${tallies.length} in its header. ${wayOn}`,
    );
  }
  const findings = [
    ...skippedRows(grid.head.slice(0, header.skipRows), 'above the header'),
    ...skippedRows(tail.slice(tail.length - footerRows), 'of totals or notes at the end'),
    ...[...odd].map(([oddity, rows]) => ({
      kind: oddities[oddity][0],
      message: `${rowsText(rows)} ${oddities[oddity][1]}.`,
      ...(oddity === 'total' && { doubted: header.names }),
    })),
  ];
  const isData = (index: number): boolean => index >= first && index < end && !skipped.has(index);
  return { tallies, rowCount: end - first - skipped.size, footerRows, findings, isData };
}
