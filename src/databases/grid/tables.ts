/** Finds the tables that share a sheet or a file: side by side across an empty column, or under one another. */
import { filledCount, headRows, isBlank, rowsOf, wholeOf, widthOf, within } from './grid.ts';
import type { Grid, GridRow, Region } from './grid.ts';
import {
  hasCaption,
  headsTable,
  isTable,
  isText,
  kindOf,
  mayBeHeader,
  rowsUnder,
  typedColumns,
} from './shapes.ts';

export interface Part extends Region {
  /** The line of text above its header. */
  readonly title?: string;
  readonly firstHeading?: string;
  readonly headings: string;
  /** Whether it may as well go on from the part before it, or into the next. */
  readonly isDoubtful?: boolean;
}

/** The corner of a table that a workbook declares. */
export interface Corner {
  readonly row: number;
  readonly column: number;
}

const mostTitleRows = 6;
const rowsToJudge = 40;
const rowsSearchedForHeaders = 500;

function headerIn(rows: readonly GridRow[]): number {
  const typed = rows.findIndex((_, index) => headsTable(rows, index));
  return typed >= 0 ? typed : rows.findIndex((row) => filledCount(row) > 1);
}

function titleOver(rows: readonly GridRow[], header: number): string | undefined {
  const line = rows.slice(0, Math.max(header, 0)).findLast((row) => !isBlank(row));
  return line && filledCount(line) === 1 ? String(line.find((cell) => cell !== null)) : undefined;
}

function headingsOf(row: GridRow = []): string[] {
  return row.flatMap((cell) => (cell === null ? [] : String(cell).toLowerCase()));
}

function described(grid: Grid, region: Region): Part {
  const rows = rowsOf(within(grid, region), 0, rowsToJudge);
  const header = headerIn(rows);
  const heading = rows[header]?.find((cell) => cell !== null);
  return {
    ...region,
    title: titleOver(rows, header),
    firstHeading: heading?.toString(),
    headings: headingsOf(rows[header]).join(),
  };
}

/** A few figures with their captions and no header, as people keep beside a list. */
function areCaptions(rows: readonly GridRow[], beside: readonly GridRow[]): boolean {
  const filled = rows.filter((row) => !isBlank(row));
  return (
    filled.length < beside.filter((row) => !isBlank(row)).length - 1 &&
    filled.every((row) => isText(row[0]) && filledCount(row) <= 2) &&
    filled.some((row) => kindOf(row[1] ?? null) !== 'text')
  );
}

/** A table may have an empty column for looks. Then both sides have the same rows, under different headings. */
function standsApart(grid: Grid, gap: number, end: number): boolean {
  const head = rowsOf(grid, 0, headRows);
  const [left, right] = [head.map((row) => row.slice(0, gap)), head.map((row) => row.slice(gap + 1, end))];
  const [leftHeader, rightHeader] = [headerIn(left), headerIn(right)];
  if (!isTable(left) || rightHeader < 0) return false;
  if (!headsTable(right, rightHeader)) return headsTable(left, leftHeader) && areCaptions(right, left);
  const first = right[rightHeader]!.findIndex((cell) => cell !== null);
  const body = rowsUnder(right, rightHeader);
  const headings = headingsOf(right[rightHeader]);
  const repeatsFirst = headingsOf(left[leftHeader])[0] === headings[0];
  if (leftHeader !== rightHeader || repeatsFirst) return true;

  let [leftEnd, rightEnd, rightRows] = [0, 0, 0];
  for (let index = rightHeader; index < grid.length; index++) {
    const row = grid.at(index);
    if (filledCount(row.slice(0, gap)) > 1) leftEnd = index;
    if (isBlank(row.slice(gap + 1, end))) continue;
    rightEnd = index;
    rightRows++;
  }
  if (rightEnd > leftEnd + 1) return true;
  const isSolid = rightRows >= rightEnd - rightHeader;
  const hasLabels = body.every((row) => row[first] !== null && kindOf(row[first] ?? null) !== 'number');
  return leftEnd !== rightEnd && isSolid && hasLabels;
}

function columnCut(grid: Grid, declared: readonly number[]): number | undefined {
  const head = rowsOf(grid, 0, headRows);
  const isUsed = Array.from({ length: widthOf(head) }, (_, at) =>
    head.some((row) => (row[at] ?? null) !== null),
  );
  const isEmpty = (at: number): boolean => {
    for (let index = head.length; index < grid.length; index++)
      if ((grid.at(index)[at] ?? null) !== null) return false;
    return true;
  };
  for (let at = isUsed.indexOf(true) + 2; at < isUsed.length - 1; at++) {
    if (declared.includes(at) && declared.some((other) => other < at)) return at;
    if (isUsed[at] || !isUsed[at + 1] || !isUsed[at + 2]) continue;
    const end = isUsed.indexOf(false, at + 1);
    if (standsApart(grid, at, end < 0 ? Infinity : end) && isEmpty(at)) return at + 1;
  }
  return undefined;
}

/** A table of text alone has a header if its rows would not fit the table above. */
function headsOtherText(rows: readonly GridRow[], index: number, above: readonly GridRow[]): boolean {
  const block = [rows[index]!, ...rowsUnder(rows, index)];
  const width = widthOf(block);
  if (block.length < 3 || block.some(hasCaption) || block.some((row) => widthOf([row]) !== width))
    return false;
  return typedColumns(above).slice(0, width).some(Boolean) && !typedColumns(block).some(Boolean);
}

/** Whether the rows under a gap are another table. Nothing where they are not. */
function newTable(
  above: readonly GridRow[],
  below: readonly GridRow[],
  gap: number,
): 'sure' | 'doubtful' | undefined {
  const [upper, lower] = [headerIn(above), below.findIndex((row) => filledCount(row) > 1)];
  const [upperRows, lowerRows] = [rowsUnder(above, upper), rowsUnder(below, lower)];
  if (!(headsTable(below, lower) || headsOtherText(below, lower, upperRows)) || !isTable(above))
    return undefined;
  const title = titleOver(below, lower);
  if (headingsOf(above[upper]).join() === headingsOf(below[lower]).join()) {
    // The same header starts each page of a report. It starts each of several budgets too.
    const labelsOf = (rows: readonly GridRow[]): unknown[] => rows.map((row) => headingsOf(row)[0]);
    const labels = labelsOf(upperRows);
    const hasSameLabels =
      new Set(labels).size === labels.length && labels.join() === labelsOf(lowerRows).join();
    const isRetitled = title !== undefined && !above.slice(0, upper).some((row) => row.includes(title));
    return isRetitled || (hasSameLabels && labels.length > 1) ? 'doubtful' : undefined;
  }
  const typed = typedColumns(lowerRows);
  const words = below[lower]!.filter((cell, at) => typed[at] && cell !== null);
  // A row such as "Bob, TBD" after a blank line looks like a header.
  const mayBeData = gap === 1 && title === undefined && new Set(words).size === 1;
  return mayBeData && typedColumns(upperRows).join() === typed.join() ? 'doubtful' : 'sure';
}

function blanksIn(grid: Grid): number[] {
  const blanks = [];
  for (let index = 0; index < grid.length; index++) if (isBlank(grid.at(index))) blanks.push(index);
  return blanks;
}

/** With no blank row before it, a header may be data with stray words, unless the rows under it have another shape. */
function abuttingStarts(grid: Grid): number[] {
  const rows = rowsOf(grid, 0, rowsSearchedForHeaders);
  const shapeOf = (block: readonly GridRow[]): string => typedColumns(block).join();
  const starts: number[] = [];
  for (let index = 3; index < rows.length - 2; index++) {
    const start = filledCount(rows[index - 1]!) === 1 ? index - 1 : index;
    const above = rows.slice(start - 2, start);
    if (!above.every((row) => filledCount(row) > 1 && !mayBeHeader(row)) || !headsTable(rows, index))
      continue;
    const below = rowsUnder(rows, index).slice(0, 2);
    const shapes = [above, below].map((block) => new Set(block.map((row) => shapeOf([row]))));
    const isWhole =
      filledCount(rows[index]!) === widthOf(below) && widthOf([rows[index]!]) === widthOf(below);
    const isEven = below.length === 2 && shapes.every(({ size }) => size === 1);
    if (isWhole && isEven && (start < index || shapeOf(above) !== shapeOf(below))) starts.push(start);
  }
  return starts;
}

/** The rows at which another table starts, and whether each is in doubt. */
function rowCuts(grid: Grid, declared: readonly number[]): Map<number, boolean> {
  const blanks = new Set(grid.blanks ?? blanksIn(grid));
  const cuts = new Map<number, boolean>();
  const starts = [
    ...new Set([...Array.from(blanks, (at) => at + 1), ...abuttingStarts(grid), ...declared]),
  ].sort((a, b) => a - b);
  let top = 0;
  let above: GridRow[] = [];
  for (const start of starts) {
    if (blanks.has(start) || start >= grid.length || start <= top) continue;
    let header = start;
    while (header < Math.min(start + mostTitleRows, grid.length - 1) && filledCount(grid.at(header)) < 2)
      header++;
    const isDeclared = declared.includes(header) && declared.some((other) => other >= top && other < start);
    if (!isDeclared && !mayBeHeader(grid.at(header))) continue;
    if (above.length < 2 * rowsToJudge) above = rowsOf(grid, top, Math.min(start, top + 2 * rowsToJudge));
    const gap = blanks.has(start - 2) ? 2 : 1;
    const verdict = isDeclared ? 'sure' : newTable(above, rowsOf(grid, start, header + rowsToJudge), gap);
    if (!verdict) continue;
    cuts.set(start, verdict === 'doubtful');
    [top, above] = [start, []];
  }
  return cuts;
}

function split(whole: Grid, region: Region, corners: readonly Corner[], mayCutRows: boolean): Part[] {
  const { top, bottom, left, right } = region;
  const grid =
    left === 0 && right === Infinity && bottom - top === whole.length ? whole : within(whole, region);
  const inside = corners
    .filter(({ row, column }) => row >= top && row < bottom && column >= left && column < right)
    .map(({ row, column }) => ({ row: row - top, column: column - left }));
  const firstRow = Math.min(...inside.map(({ row }) => row));
  const column = columnCut(
    grid,
    inside.flatMap(({ row, column }) => (row === firstRow ? column : [])),
  );
  if (column !== undefined) {
    const sides = [
      { ...region, right: left + column },
      { ...region, left: left + column },
    ];
    const parts = sides.flatMap((side) => split(whole, side, corners, true));
    const hasTwin = (part: Part): boolean =>
      parts.some((other) => other.left !== part.left && other.headings === part.headings);
    return parts.map((part) => (hasTwin(part) ? { ...part, isDoubtful: true } : part));
  }
  const cuts = mayCutRows
    ? rowCuts(
        grid,
        inside.map(({ row }) => row),
      )
    : new Map<number, boolean>();
  if (cuts.size === 0) return [described(whole, region)];
  const edges = [0, ...cuts.keys(), bottom - top];
  return edges.slice(1).flatMap((end, at) => {
    const start = edges[at]!;
    const parts = split(whole, { ...region, top: top + start, bottom: top + end }, corners, false);
    return cuts.get(start) || cuts.get(end) ? parts.map((part) => ({ ...part, isDoubtful: true })) : parts;
  });
}

export function findTables(grid: Grid, corners: readonly Corner[] = []): Part[] {
  return split(grid, wholeOf(grid), corners, true);
}
