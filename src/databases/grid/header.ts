/** Finds the header of a table among titles, notes and blank rows, and names its columns. */
import { distinctNames } from '../names.ts';
import type { TableSettings } from '../settings.ts';
import { isTyped, meansMissing } from './column-tally.ts';
import { filledCount, type GridCell, type GridRow } from './grid.ts';

export interface Header {
  readonly skipRows: number;
  readonly headerRows: number;
  /** Empty where a column has no heading. */
  readonly labels: readonly string[];
  readonly names: readonly string[];
  /** Which columns hold numbers, dates or the like in the first rows. */
  readonly typed: readonly boolean[];
}

const longestPreamble = 30;

function isText(cell: GridCell | undefined): cell is string {
  return typeof cell === 'string' && !isTyped(cell) && !meansMissing(cell, 'typed');
}

function isYear(cell: GridCell | undefined): boolean {
  return /^(19|20)\d\d$/.test(String(cell));
}

function widthOf(rows: readonly GridRow[]): number {
  return Math.max(0, ...rows.map((row) => row.findLastIndex((cell) => cell !== null) + 1));
}

function typedColumns(rows: readonly GridRow[]): boolean[] {
  const looked = rows.slice(0, 30);
  return Array.from({ length: widthOf(looked) }, (_, column) => {
    const cells = looked.map((row) => row[column] ?? null);
    return cells.filter(isTyped).length > cells.filter(isText).length;
  });
}

function isComment(row: GridRow): boolean {
  return /^(#|\/\/)\s/.test(String(row[0]));
}

/** The first row that is about as full as the table's rows, unless a fuller row of labels follows it. */
function findStart(head: readonly GridRow[]): number {
  const counts = head.map(filledCount);
  const ranked = counts.filter((count) => count > 0).sort((a, b) => b - a);
  // One overlong row must not set the standard.
  const full = ranked[Math.floor(ranked.length / 10)] ?? 0;
  const commonLength = head[counts.lastIndexOf(full)]?.length;
  let start = head.findIndex(
    (row, index) => counts[index]! > full / 2 && !(isComment(row) && row.length !== commonLength),
  );
  if (start < 0) return 0;
  for (let index = start + 1; index < Math.min(head.length - 1, longestPreamble); index++) {
    const row = head[index]!;
    if (counts[index]! <= Math.max(...counts.slice(start, index))) continue;
    if (row.some((cell) => isTyped(cell) && !isYear(cell))) break;
    const headsTypedColumn = typedColumns(head.slice(index + 1)).some(
      (typed, column) => typed && isText(row[column]),
    );
    if (headsTypedColumn || counts[index - 1] === 0) start = index;
  }
  // Unlike a title, a header with many blanks leaves its first cell empty, as for the index of a data frame.
  const above = head[start - 1];
  const isSparseHeader =
    above?.[0] === null && above.length === head[start]!.length && above.some(isText) && !above.some(isTyped);
  return isSparseHeader && isData(head[start]!, head.slice(start + 1)) ? start - 1 : start;
}

/** A row of data has no text over a typed column. But years or dates over other numbers are headings. */
function isData(row: GridRow, below: readonly GridRow[]): boolean {
  const typed = typedColumns(below);
  if (below.every((other) => filledCount(other) === 0)) return false;
  const columns = [...typed.keys()].filter((column) => typed[column] && (row[column] ?? null) !== null);
  if (columns.length === 0 || columns.some((column) => isText(row[column]))) return false;
  const shape = (cell: GridCell | undefined): string =>
    isYear(cell) ? 'year' : /\d[-/.]\d+[-/.]\d/.test(String(cell)) ? 'date' : 'other';
  const headsOthers = (column: number): boolean =>
    shape(row[column]) !== 'other' &&
    below.filter((other) => shape(other[column]) === shape(row[column])).length <= below.length / 4;
  return !columns.some(headsOthers);
}

/** Whether `upper` holds group headings over `lower`, as merged cells leave them. */
function headsGroups(upper: GridRow, lower: GridRow): boolean {
  if (filledCount(upper) < 2 || isComment(upper) || upper.some((cell) => isTyped(cell) && !isYear(cell)))
    return false;
  const labelsGap = upper.some(
    (cell, column) => cell !== null && column < lower.length && lower[column] === null,
  );
  const repeats = new Set(lower.filter(isText)).size < lower.filter(isText).length;
  return labelsGap || (repeats && widthOf([upper]) > filledCount(upper));
}

function label(cell: GridCell | undefined): string {
  return String(cell ?? '')
    .replace(/[\s\0]+/g, ' ')
    .trim();
}

function joinLabels(upper: GridRow, lower: GridRow, width: number): string[] {
  const standsAlone = (column: number): boolean =>
    label(upper[column]) !== '' && (column === width - 1 || label(upper[column + 1]) !== '');
  let group = '';
  return Array.from({ length: width }, (_, column) => {
    group = label(upper[column]) || group;
    const own = label(lower[column]);
    // A word that stands under many lone headings, such as "Response", adds nothing to them.
    const isFiller = standsAlone(column) && lower.filter((cell) => label(cell) === own).length > 2;
    return isFiller || own === group ? group : `${group} ${own}`.trim();
  });
}

export function findHeader(head: readonly GridRow[], settings: TableSettings): Header {
  const start = settings.skipRows ?? findStart(head);
  const first = head[start] ?? [];
  const isTwoRows =
    settings.skipRows === undefined &&
    (settings.headerRows ?? 2) === 2 &&
    start > 0 &&
    headsGroups(head[start - 1]!, first);
  const skipRows = isTwoRows ? start - 1 : start;
  const headerRows = settings.headerRows ?? (isTwoRows ? 2 : isData(first, head.slice(start + 1)) ? 0 : 1);
  const rows = head.slice(skipRows, skipRows + headerRows);
  const body = head.slice(skipRows + headerRows);
  const width = Math.max(...(headerRows === 0 ? body : rows).map((row) => row.length), 0);
  const labels =
    headerRows === 2
      ? joinLabels(rows[0] ?? [], rows[1] ?? [], widthOf(head.slice(skipRows)))
      : Array.from({ length: width }, (_, column) => label(rows[0]?.[column]));
  return { skipRows, headerRows, labels, names: distinctNames(labels), typed: typedColumns(body) };
}

export function headerOf(labels: readonly string[]): Header {
  return { skipRows: 0, headerRows: 0, labels, names: distinctNames(labels), typed: [] };
}
