/** What a few rows look like: a header, data, a table, or captions with their values. */
import { formats, isTyped, meansMissing } from './column-tally.ts';
import { filledCount, isBlank, widthOf, type GridCell, type GridRow } from './grid.ts';

const rowsLookedAt = 30;

export function isText(cell: GridCell | undefined): cell is string {
  return typeof cell === 'string' && !isTyped(cell) && !meansMissing(cell, 'typed');
}

export function isYear(cell: GridCell | undefined): boolean {
  return /^(19|20)\d\d$/.test(String(cell));
}

/** A year, a quarter or a month, which may head a column as well as fill one. */
export function isPeriod(cell: GridCell | undefined): boolean {
  return (
    isYear(cell) ||
    (typeof cell === 'string' && (formats.period(cell) !== undefined || /^\d{4}-\d\d-01$/.test(cell)))
  );
}

export function kindOf(cell: GridCell): 'number' | 'other' | 'text' {
  if (cell === null || !isTyped(cell)) return 'text';
  return formats['.'](cell) || formats[','](cell) ? 'number' : 'other';
}

/** As in "Account:, 123". */
export function hasCaption(row: GridRow): boolean {
  return row.some((cell) => typeof cell === 'string' && cell.endsWith(':'));
}

/** Words where the table's first column has dates or numbers, as in "Closing balance". */
export function startsOddly(row: GridRow, typed: readonly boolean[]): boolean {
  const first = row.findIndex((cell) => cell !== null);
  return first === typed.indexOf(true) && isText(row[first]) && !/\d/.test(row[first]);
}

/** Which columns hold numbers, dates or the like. */
export function typedColumns(rows: readonly GridRow[]): boolean[] {
  const looked = rows.slice(0, rowsLookedAt);
  return Array.from({ length: widthOf(looked) }, (_, column) => {
    const cells = looked.map((row) => row[column] ?? null);
    return cells.filter(isTyped).length > cells.filter(isText).length;
  });
}

/** A row of data has no text over a typed column. But periods or dates over other numbers are headings. */
export function isData(row: GridRow, below: readonly GridRow[]): boolean {
  const typed = typedColumns(below);
  if (below.every(isBlank)) return false;
  const columns = [...typed.keys()].filter((column) => typed[column] && (row[column] ?? null) !== null);
  if (columns.length === 0 || columns.some((column) => isText(row[column]))) return false;
  const shape = (cell: GridCell = null): string =>
    isYear(cell) ? 'year' : kindOf(cell) === 'other' ? 'date' : 'other';
  const headsOthers = (column: number): boolean =>
    shape(row[column]) !== 'other' &&
    below.filter((other) => shape(other[column]) === shape(row[column])).length <=
      below.filter((other) => (other[column] ?? null) !== null).length / 4;
  return !columns.some(headsOthers);
}

export function mayBeHeader(row: GridRow): boolean {
  return filledCount(row) > 1 && row.every((cell) => cell === null || isText(cell) || isPeriod(cell));
}

/** The rows under one, as far as the next blank row. */
export function rowsUnder(rows: readonly GridRow[], index: number): GridRow[] {
  const below = rows.slice(index + 1, index + 1 + rowsLookedAt);
  const end = below.findIndex(isBlank);
  return end < 0 ? below : below.slice(0, end);
}

/** Whether a row has words, or several periods, over the numbers or dates right under it. */
export function headsTable(rows: readonly GridRow[], index: number): boolean {
  const row = rows[index]!;
  if (!mayBeHeader(row)) return false;
  const below = rowsUnder(rows, index);
  const over = typedColumns(below).flatMap((typed, at) => (typed ? (row[at] ?? []) : []));
  return over.some(isText) || (over.length > 1 && !isData(row, below));
}

/** Whether rows are a table of their own, and not a title or a few captions with their values. */
export function isTable(block: readonly GridRow[]): boolean {
  const rows = block.filter((row) => filledCount(row) > 1);
  if (rows.length > rowsLookedAt) return true;
  if (rows.length < 2 || 2 * rows.filter(hasCaption).length > rows.length) return false;
  const isHeaded = mayBeHeader(rows[0]!);
  const body = isHeaded ? rows.slice(1) : rows;
  const isMixed = (at: number): boolean => {
    const kinds = body.flatMap((row) => (row[at] && !meansMissing(row[at], 'typed') ? kindOf(row[at]) : []));
    return (
      kinds.length > 0 &&
      kinds.every((kind) => kinds.filter((other) => other === kind).length < 0.7 * kinds.length)
    );
  };
  const isNarrow = rows.every((row) => filledCount(row) === 2);
  if ((isNarrow || !isHeaded) && [...Array(widthOf(rows)).keys()].some(isMixed)) return false;
  return rows.length > 2 || headsTable(block, block.indexOf(rows[0]!));
}
