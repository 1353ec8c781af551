/** Finds the header of a table among titles, notes and blank rows, and names its columns. */
import { distinctNames } from '../names.ts';
import type { TableSettings } from '../settings.ts';
import { isTyped } from './column-tally.ts';
import { filledCount, isBlank, widthOf, type GridCell, type GridRow } from './grid.ts';
import { countNotes, namesIndex } from './header-notes.ts';
import { namesDate } from './headings.ts';
import { hasCaption, headsTable, isData, isPeriod, isTable, isText, kindOf, typedColumns } from './shapes.ts';

export interface Header {
  readonly skipRows: number;
  readonly headerRows: number;
  /** The rows under those that are no data yet. */
  readonly noteRows: number;
  /** Empty where a column has no heading. */
  readonly labels: readonly string[];
  readonly names: readonly string[];
  /** Which columns hold numbers, dates or the like in the first rows. */
  readonly typed: readonly boolean[];
}

const longestPreamble = 40;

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
    if (row.some((cell) => isTyped(cell) && !isPeriod(cell))) break;
    const headsTypedColumn = typedColumns(head.slice(index + 1)).some(
      (typed, column) => typed && isText(row[column]),
    );
    if (headsTypedColumn || counts[index - 1] === 0) start = index;
  }
  // Unlike a title, a header with many blanks leaves its first cell empty, as for the index of a data frame.
  // A report's first section may have its heading in between.
  const isSection = filledCount(head[start - 1] ?? []) === 1 && isText(head[start - 1]![0]);
  const sparse = start - (isSection ? 2 : 1);
  const above = head[sparse];
  const isSparseHeader =
    above?.[0] === null && above.length === head[start]!.length && above.some(isText) && !above.some(isTyped);
  return isSparseHeader && isData(head[start]!, head.slice(start + 1)) ? sparse : start;
}

/** Skips lines such as "Account, 12345678", which are as wide as the table under them. */
function afterPreamble(head: readonly GridRow[], start: number): number {
  for (let index = start + 1; index < Math.min(head.length - 1, longestPreamble); index++) {
    if (!headsTable(head, index)) continue;
    const above = head.slice(start, index);
    if (isBlank(above.at(-1)!)) {
      if (!isTable(above)) return index;
      continue;
    }
    // With no gap, the row may be one of data with a stray word. Then those above it would fit under it.
    const kinds = head[index + 1]!.map(kindOf);
    const isMisfit = (row: GridRow): boolean =>
      isBlank(row) ||
      hasCaption(row) ||
      row.some((cell, at) => cell !== null && kinds[at] !== 'text' && kindOf(cell) !== kinds[at]);
    const saysValues = above.some(
      (row) => hasCaption(row) || row.some((cell) => isTyped(cell) && !isPeriod(cell)),
    );
    if (saysValues && above.every(isMisfit)) return index;
  }
  return start;
}

/** Whether `lower` tells apart the columns to which `upper` gives one heading, or none. */
function isSubheader(upper: GridRow, [lower = [], ...below]: readonly GridRow[]): boolean {
  if (!headsTable([lower, ...below], 0)) return false;
  const width = widthOf([upper, lower]);
  const named = upper.filter((cell) => cell !== null);
  const isVague =
    new Set(named).size < named.length ||
    lower.some((cell, at) => at > 0 && cell !== null && upper[at] === null);
  const typed = typedColumns(below);
  const headsAll = typed.every(
    (isTypedColumn, at) => !isTypedColumn || !isTyped(lower[at] ?? null) || isPeriod(lower[at]),
  );
  const joined = joinLabels(upper, lower, width).filter(Boolean);
  return isVague && headsAll && new Set(joined).size === joined.length;
}

/** Whether `upper` holds group headings over `lower`, as merged cells leave them. */
function headsGroups(upper: GridRow, lower: GridRow): boolean {
  if (
    filledCount(upper) < 2 ||
    isComment(upper) ||
    upper.filter(isText).some((cell) => cell.endsWith(':')) ||
    upper.some((cell) => isTyped(cell) && !isPeriod(cell))
  )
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

/** In a table of text alone, a heading is not among its column's commonest values, unless the whole header repeats. */
function recurs(row: GridRow, below: readonly GridRow[]): boolean {
  const others = below.filter((other) => other.some((cell, at) => cell !== row[at]));
  if (typedColumns(others).some(Boolean)) return false;
  const isCommon = (cell: GridCell, at: number): boolean =>
    cell !== null && others.filter((other) => other[at] === cell).length > Math.max(1, others.length / 10);
  return row.some(isCommon);
}

export function findHeader(head: readonly GridRow[], settings: TableSettings): Header {
  const start = settings.skipRows ?? afterPreamble(head, findStart(head));
  const first = head[start] ?? [];
  const hasUpper =
    settings.skipRows === undefined &&
    (settings.headerRows ?? 2) === 2 &&
    start > 0 &&
    (headsGroups(head[start - 1]!, first) || namesIndex(head[start - 1]!, first, head.slice(start + 1)));
  const isTwoRows = hasUpper || isSubheader(first, head.slice(start + 1));
  const skipRows = hasUpper ? start - 1 : start;
  const headerRows =
    settings.headerRows ??
    (isTwoRows ? 2 : isData(first, head.slice(start + 1)) || recurs(first, head.slice(start + 1)) ? 0 : 1);
  const rows = head.slice(skipRows, skipRows + headerRows);
  const body = head.slice(skipRows + headerRows);
  const width = Math.max(...(headerRows === 0 ? body : rows).map((row) => row.length), 0);
  const labels =
    headerRows === 2
      ? joinLabels(rows[0] ?? [], rows[1] ?? [], widthOf(head.slice(skipRows)))
      : Array.from({ length: width }, (_, column) => label(rows[0]?.[column]));
  const typed = typedColumns(body);
  const hasIndex = headerRows === 2 && namesIndex(rows[0] ?? [], rows[1] ?? [], body);
  const noteRows =
    headerRows === 1 && settings.headerRows === undefined ? countNotes(body, typed) : Number(hasIndex);
  const lastNote = body[noteRows - 1] ?? [];
  const isNaming = hasIndex || (noteRows > 1 && filledCount(lastNote) === 1 && namesDate(label(lastNote[0])));
  const named = isNaming ? labels.map((own, at) => label(lastNote[at]) || own) : labels;
  return { skipRows, headerRows, noteRows, labels: named, names: distinctNames(named), typed };
}

export function headerOf(labels: readonly string[]): Header {
  return { skipRows: 0, headerRows: 0, noteRows: 0, labels, names: distinctNames(labels), typed: [] };
}
