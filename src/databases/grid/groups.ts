/** Labels that are written once for a group: in its first row, or as a heading on a row of their own. */
import { filledCount, isBlank, type Grid, type GridCell, type GridRow } from './grid.ts';
import { isText, isYear, kindOf } from './shapes.ts';

const mostLevels = 4;
/** With fewer empty cells than this, they are taken as missing values. */
const leastBlankShare = 0.25;

export interface FilledColumn {
  readonly at: number;
  readonly isSure: boolean;
}

/** Whether each group lists the same things, and none twice, as the rows of a summary do. */
function repeatItems(groups: readonly (readonly GridCell[])[]): boolean {
  if (groups.length < 2 || groups.some((items) => new Set(items).size < items.length)) return false;
  const items = groups.flat();
  return items.every((item) => kindOf(item) !== 'number') && new Set(items).size <= 0.6 * items.length;
}

function grouped(rows: readonly GridRow[], at: number): GridRow[][] {
  const groups: GridRow[][] = [];
  for (const row of rows) {
    if ((row[at] ?? null) === null) groups.at(-1)?.push(row);
    else groups.push([row]);
  }
  return groups;
}

/** Amounts are not labels, but years and order numbers are. */
function areLabels(labels: readonly GridCell[]): boolean {
  if (labels.every((label) => kindOf(label) !== 'number')) return true;
  const numbers = labels.map(Number);
  return (
    (labels.length > 2 || labels.every(isYear)) &&
    numbers.every((value, at) => Number.isInteger(value) && (at === 0 || value > numbers[at - 1]!))
  );
}

/** The leading columns whose empty cells stand for the label above them. A column of missing values repeats its labels. */
export function findFilledColumns(rows: readonly GridRow[], places: readonly number[]): FilledColumn[] {
  // After a column that numbers the rows, a column with gaps is more often just that.
  if (
    rows.length > 0 &&
    rows.every((row, at) => Number(row[places[0]!] ?? NaN) === Number(rows[0]![places[0]!]) + at)
  )
    return findFilledColumns(rows, places.slice(1)).flatMap(({ at, isSure }) =>
      isSure ? { at, isSure: false } : [],
    );
  const found: FilledColumn[] = [];
  let parents = [rows];
  for (const [level, at] of places.slice(0, Math.min(places.length - 1, mostLevels)).entries()) {
    const children = parents.map((parent) => grouped(parent, at));
    const groups = children.flat();
    const isOnce = (siblings: readonly GridRow[][], parent: number): boolean => {
      const labels = siblings.map(([first]) => first![at]!);
      const repeats = labels.some((label, place) => label === labels[place - 1]);
      const startsParent = siblings[0]?.[0] === parents[parent]![0];
      return startsParent && !repeats && new Set(labels).size >= 0.8 * labels.length && areLabels(labels);
    };
    if (groups.length === 0 || groups.length > (1 - leastBlankShare) * rows.length || !children.every(isOnce))
      break;
    const next = places[level + 1]!;
    const items = groups.map((group) => group.flatMap((row) => row[next] ?? []));
    found.push({ at, isSure: repeatItems(items) });
    parents = groups;
  }
  return found;
}

/** Among rows that each have a date or a number first, those with one cell that go on with the text above them. */
export function continuedRows(grid: Grid, lone: readonly number[], skipped: ReadonlySet<number>): number[] {
  const rows = lone.filter((index) => {
    const at = grid.at(index).findIndex((cell) => cell !== null);
    return (
      at > 0 &&
      index > 1 &&
      !skipped.has(index - 1) &&
      isText(grid.at(index)[at]) &&
      isText(grid.at(index - 1)[at])
    );
  });
  return rows.length > 1 && rows.length === lone.length ? rows : [];
}

/**
 * Whether rows with one cell head the rows under them. They may as well be data whose other values are missing.
 * `from` is the first row under the header.
 */
export function judgeHeadings(
  grid: Grid,
  lone: readonly number[],
  { from, to, width }: { readonly from: number; readonly to: number; readonly width: number },
  isSetApart: (index: number) => boolean,
): 'sure' | 'doubtful' | undefined {
  let first = from;
  while (first < to && isBlank(grid.at(first))) first++;
  if (lone.length < 2 || lone[0] !== first || lone.at(-1) === to - 1) return undefined;
  if (lone.some((index, at) => lone[at + 1] === index + 1)) return undefined;
  const place = grid.at(first).findIndex((cell) => cell !== null);
  const groups = lone.slice(0, 50).map((index, at) => {
    const end = Math.min(lone[at + 1] ?? to, index + 200);
    const rows = Array.from({ length: end - index - 1 }, (_, offset) => grid.at(index + 1 + offset));
    return rows.filter((row) => filledCount(row) > 1);
  });
  if (lone.some((index) => grid.at(index)[place] === null) || groups.some((rows) => rows.length === 0))
    return undefined;
  const items = groups.map((rows) => rows.flatMap((row) => row[place] ?? []));
  const areOtherKind = items.flat().every((item) => kindOf(item) !== kindOf(grid.at(first)[place]!));
  if (areOtherKind || lone.slice(1).every(isSetApart) || repeatItems(items)) return 'sure';
  return width > 2 && groups.flat().every((row) => filledCount(row) === width) ? 'doubtful' : undefined;
}
