/** The first pass over a table: which rows are data, and what each column holds. */
import type { TableSettings } from '../settings.ts';
import { balanceRows } from './balance-rows.ts';
import { ColumnTally } from './column-tally.ts';
import { Figures } from './figures.ts';
import { countFooter, longestFooter } from './footer.ts';
import { filledCount, isBlank, rowsOf, type Grid, type GridCell, type GridRow } from './grid.ts';
import { continuedRows, judgeHeadings } from './groups.ts';
import type { Header } from './header.ts';
import { leadingTotals } from './leading-totals.ts';
import { MemberTotals } from './member-totals.ts';
import type { DecimalMark } from './numbers.ts';
import { oddityOf, type Oddity } from './odd-rows.ts';
import { startsOddly } from './shapes.ts';
import { isTotal, mayBeTotal } from './total-labels.ts';
import { TotalFinder, type Body, type Verdict } from './totals.ts';

/** Rows are named by their places in the grid, from 0. */
export interface Survey {
  readonly tallies: readonly ColumnTally[];
  /** The first row under the header, and the first of the footer. */
  readonly from: number;
  readonly to: number;
  readonly footer: readonly GridRow[];
  /** The rows from `from` to `to` that are left out. */
  readonly skipped: ReadonlySet<number>;
  readonly odd: ReadonlyMap<Oddity, readonly number[]>;
  readonly totals: ReadonlyMap<number, Verdict>;
  readonly hidden: readonly number[];
  /** Rows that hold only the label of the rows under them, and whether they may as well be data. */
  readonly headings?: { readonly labels: ReadonlyMap<number, GridCell>; readonly isSure: boolean };
}

export interface SurveyOptions {
  readonly settings: TableSettings;
  readonly likelyDecimal: DecimalMark;
  /** The rows of the file above the grid. */
  readonly top: number;
  isHidden(index: number): boolean;
  isFormulaTotal(index: number): boolean;
}

const rowsThatShowFigures = 100;
/** Past so many, rows with one cell are data. */
const mostHeadings = 100_000;
const mostRecordsInReport = 1_000;

export function leavesOut(verdict: Verdict, { totals }: TableSettings): boolean {
  if (totals === undefined) return verdict !== 'possible';
  return totals === 'suspected' || (totals === 'proven' && verdict === 'proven');
}

/** A program wrote them, so only a report's few records have totals among them, and those say so. */
function totalsAmongRecords(grid: Grid, { labels }: Header): Map<number, Verdict> {
  const totals = new Map<number, Verdict>();
  if (grid.length > mostRecordsInReport) return totals;
  const figures = new Figures(rowsOf(grid, 0, rowsThatShowFigures), labels.length, '.');
  const finder = new TotalFinder({ grid, labels, figures, from: 0, to: grid.length });
  rowsOf(grid, 0, grid.length).forEach((row, index) => {
    if (finder.judge(row, figures.of(row), index, false) === 'proven')
      totals.set(index, mayBeTotal(row) ? 'proven' : 'possible');
  });
  return totals;
}

/** For JSON records, in which no row is a title, a footer or a mistake. */
export function surveyRecords(grid: Grid, header: Header, settings: TableSettings): Survey {
  const tallies = header.names.map(() => new ColumnTally());
  const totals = totalsAmongRecords(grid, header);
  const skipped = new Set(
    [...totals].flatMap(([index, verdict]) => (leavesOut(verdict, settings) ? index : [])),
  );
  for (let index = 0; index < grid.length; index++) {
    const row = grid.at(index);
    if (!skipped.has(index)) tallies.forEach((tally, column) => tally.add(row[column] ?? null, index + 1));
  }
  return { tallies, from: 0, to: grid.length, footer: [], skipped, odd: new Map(), totals, hidden: [] };
}

export function footerOf(
  grid: Grid,
  header: Header,
  settings: TableSettings,
): { to: number; footer: GridRow[] } {
  const from = Math.min(header.skipRows + header.headerRows, grid.length);
  let end = grid.length;
  while (end > from && isBlank(grid.at(end - 1))) end--;
  const tail = rowsOf(grid, Math.max(from, end - longestFooter), end);
  const count = Math.min(settings.footerRows ?? countFooter(tail, header), tail.length);
  return { to: end - count, footer: tail.slice(tail.length - count) };
}

/** For a row that the arithmetic does not explain. */
function verdictByLabel(
  row: GridRow,
  index: number,
  { grid, to }: Body,
  header: Header,
): Verdict | undefined {
  const isLast = index === to - 1;
  if (filledCount(row) < 2) return undefined;
  if (!isTotal(row)) return isLast && startsOddly(row, header.typed) ? 'possible' : undefined;
  const above = grid.at(Math.max(index - 1, 0));
  const isSetApart =
    filledCount(row) < filledCount(above) || isBlank(above) || startsOddly(row, header.typed);
  return isSetApart ? (isLast ? 'proven' : 'likely') : 'possible';
}

export function survey(grid: Grid, header: Header, options: SurveyOptions): Survey {
  const { settings, top } = options;
  const { labels } = header;
  const from = Math.min(header.skipRows + header.headerRows, grid.length);
  const { to, footer } = footerOf(grid, header, settings);
  const firstRows = rowsOf(grid, from, Math.min(to, from + rowsThatShowFigures));
  const figures = new Figures(firstRows, labels.length, settings.decimal ?? options.likelyDecimal);
  const body = { grid, labels, figures, from: from + header.noteRows, to };
  const totals = new Map([...leadingTotals(body), ...balanceRows(body)]);
  const finder = new TotalFinder(body);
  const members = new MemberTotals(figures);
  const tallies = labels.map(() => new ColumnTally());
  const odd = new Map<Oddity, number[]>();
  const skipped = new Set<number>();
  const hidden: number[] = [];
  const lone: number[] = [];
  const width = figures.places.length + figures.textPlaces.length;
  const titles = rowsOf(grid, 0, header.skipRows).flatMap((row) =>
    filledCount(row) === 1 ? row.filter((cell) => cell !== null) : [],
  );

  // Each page of a report repeats its title, with another number or time beside it.
  const pageTitles = rowsOf(grid, 0, header.skipRows).flatMap(
    (row) => row.find((cell) => cell !== null) ?? [],
  );
  const startsPage = (row: GridRow, index: number): boolean =>
    pageTitles.includes(row.find((cell) => cell !== null)!) &&
    rowsOf(grid, index + 1, index + 1 + header.skipRows).some(
      (other) => oddityOf(other, header) === 'header',
    );

  const note = (oddity: Oddity, index: number): unknown =>
    odd.get(oddity)?.push(index) ?? odd.set(oddity, [index]);
  const take = (row: GridRow, index: number): void => {
    if (options.isHidden(index)) hidden.push(index);
    if (settings.hiddenRows === 'leave-out' && options.isHidden(index)) return void skipped.add(index);
    if (oddityOf(row, header) === 'short') note('short', index);
    for (let at = 0; at < tallies.length; at++) tallies[at]!.add(row[at] ?? null, top + index + 1);
  };
  for (let index = from; index < to; index++) {
    const row = grid.at(index);
    const values = figures.of(row);
    const isLone = width > 1 && filledCount(row) === 1 && values.every(Number.isNaN);
    const isTitle = isLone
      ? row.some((cell) => cell !== null && titles.includes(cell))
      : pageTitles.length > 0 && startsPage(row, index);
    const oddity = index < body.from ? 'units' : isTitle ? 'title' : oddityOf(row, header);
    if (oddity && oddity !== 'short') {
      // An empty line is not a row, except where one empty cell is all that a row can be.
      if (oddity !== 'blank' || row.length > 1 || tallies.length === 1) note(oddity, index);
      skipped.add(index);
      finder.pause();
      continue;
    }
    if (isLone && lone.length < mostHeadings && !totals.has(index) && !options.isFormulaTotal(index)) {
      lone.push(index);
      finder.pause();
      continue;
    }
    // A person who sets the rows to leave out at the end has said where the data ends.
    const isExempt = settings.footerRows !== undefined && index === to - 1;
    const found = totals.get(index) ?? finder.judge(row, values, index, options.isFormulaTotal(index));
    const verdict = found === 'proven' ? found : (verdictByLabel(row, index, body, header) ?? found);
    if (verdict && !isExempt) totals.set(index, verdict);
    if (verdict && !isExempt && leavesOut(verdict, settings)) skipped.add(index);
    else take(row, index);
    if (verdict === undefined || verdict === 'possible') members.add(row, values);
  }
  for (const { at, label, verdict } of members.found()) {
    for (let index = body.from; index < to; index++) {
      if (skipped.has(index) || (grid.at(index)[at] ?? null) !== label) continue;
      totals.set(index, verdict);
      if (leavesOut(verdict, settings)) skipped.add(index);
    }
  }

  const repeats = new Set(odd.get('header'));
  const headsRepeat = (index: number): boolean => repeats.has(index + 1) || repeats.has(index + 2);
  const isTitled = lone.length > 0 && lone.every(headsRepeat);
  const verdict = isTitled
    ? 'sure'
    : judgeHeadings(grid, lone, { ...body, width }, (index) => skipped.has(index - 1));
  const surveyed = { tallies, from, to, footer, skipped, odd, totals, hidden };
  if (!verdict || settings.headingRows === 'data') {
    const isKeyed = header.typed[0] && tallies[0]!.count === Math.max(...tallies.map(({ count }) => count));
    const continued = new Set(
      isKeyed && settings.headingRows !== 'data' ? continuedRows(grid, lone, skipped) : [],
    );
    if (continued.size > 0) odd.set('continued', [...continued]);
    for (const index of lone) {
      if (continued.has(index)) skipped.add(index);
      else take(grid.at(index), index);
    }
    return surveyed;
  }
  const headings = new Map<number, GridCell>(
    lone.map((index) => [index, grid.at(index).find((cell) => cell !== null)!]),
  );
  // The title above the header is the first group's.
  if (isTitled) headings.set(from - 1, titles.at(-1) ?? null);
  for (const index of lone) skipped.add(index);
  return { ...surveyed, headings: { labels: headings, isSure: verdict === 'sure' } };
}
