/** Decides all about one table of a grid before it is loaded: its rows, its columns and their types. */
import { distinctNames, listNames } from '../names.ts';
import { columnSettings, type TableSettings } from '../settings.ts';
import { checkColumnCount, FileError } from '../source.ts';
import { planColumns } from './column-plan.ts';
import type { ColumnPlan } from './column-reading.ts';
import { ColumnTally } from './column-tally.ts';
import { hasDittos, withoutDittos } from './ditto.ts';
import {
  headRows,
  rowsOf,
  widthOf,
  within,
  type Grid,
  type GridCell,
  type GridRow,
  type Region,
} from './grid.ts';
import { findFilledColumns } from './groups.ts';
import { findHeader, headerOf, type Header } from './header.ts';
import type { DecimalMark } from './numbers.ts';
import type { Remark } from './remark.ts';
import { rowRemarks } from './row-remarks.ts';
import { survey, surveyRecords, type Survey } from './survey.ts';
import type { Corner } from './tables.ts';
import { findUnpivot, periodOf } from './unpivot.ts';

/** A table's rows of data in its sheet. */
export interface DataRows extends Region {
  isLeftOut(row: number): boolean;
}

/** What a sheet says beside its values. Rows and columns are the sheet's own, from 0. */
export interface Looks {
  readonly corners: readonly Corner[];
  isHidden(row: number): boolean;
  isFormulaTotal(row: number, region: Region): boolean;
  /** The one currency or percent sign that a column's number formats show. */
  signOf(at: number, rows: DataRows): string | undefined;
  remarksOn(
    column: { readonly at: number; readonly name: string },
    rows: DataRows,
    settings: TableSettings,
  ): Remark[];
}

export interface TableSource {
  readonly grid: Grid;
  /** The keys of JSON records. With them, every row is data. */
  readonly keys?: readonly string[];
  readonly likelyDecimal?: DecimalMark;
  readonly looks?: Looks;
}

export interface GridPlan {
  readonly header: Header;
  /** Each with its place in a row. */
  readonly columns: readonly (ColumnPlan & { readonly at: number })[];
  readonly used: TableSettings;
  readonly findings: readonly Remark[];
  /** The rows of data, each with its number in the file. */
  rows(): Iterable<readonly [GridRow, number]>;
}

/** A few rows that are too long are left out. More than this share means that the file was misunderstood. */
const mostLongRows = 0.01;
const rowsThatShowGroups = 2_000;

export function firstOf<Item>(items: Iterable<Item>, count: number): Item[] {
  const first: Item[] = [];
  for (const item of items) if (first.push(item) === count) break;
  return first;
}

function headerRemarks(header: Header, kept: readonly number[], guessed: boolean): Remark[] {
  if (guessed && header.headerRows === 0) {
    const message = 'the first row looks like data, so the columns are numbered.';
    return [{ kind: 'no-header', message, choices: { 'It is the header': 'headerRows=1' } }];
  }
  const renamed = kept.filter((at) => header.names[at] !== header.labels[at]).map((at) => header.names[at]!);
  const said = [
    guessed && header.headerRows === 2 && 'the header is read from two rows.',
    header.labels.some(Boolean) &&
      renamed.length > 0 &&
      `blank or repeated headings are named ${listNames(renamed)}.`,
  ];
  return said.filter((message) => message !== false).map((message) => ({ kind: 'read-as', message }));
}

/** A group's heading becomes one more cell of its rows, after the header's. */
function* dataRows(grid: Grid, surveyed: Survey, top: number): Iterable<readonly [GridRow, number]> {
  const { from, to, skipped, headings, tallies } = surveyed;
  const continued = new Set(surveyed.odd.get('continued'));
  let heading = headings?.labels.get(from - 1) ?? null;
  for (let index = from; index < to; index++) {
    heading = headings?.labels.get(index) ?? heading;
    if (skipped.has(index)) continue;
    let row = grid.at(index);
    for (let next = index + 1; continued.has(next); next++) {
      const more = grid.at(next);
      row = row.map((cell, at) => (more[at] ? `${cell} ${more[at]}` : cell));
    }
    yield [headings ? [...tallies.map((_, at) => row[at] ?? null), heading] : row, top + index + 1];
  }
}

function withLabelsFilled(plan: GridPlan, settings: TableSettings, hasSubtotals: boolean): GridPlan {
  const firstRows = firstOf(plan.rows(), rowsThatShowGroups).map(([row]) => row);
  const found = findFilledColumns(
    firstRows,
    plan.columns.map(({ at }) => at),
  );
  const findings = [...plan.findings];
  const filled = plan.columns.filter(({ at, name }) => {
    const guess = found.find((column) => column.at === at);
    const { fillDown } = columnSettings(settings, name);
    if (fillDown !== undefined || !guess) return fillDown;
    const leave = { 'They are empty': `fillDown.${name}=false` };
    findings.push({
      kind: 'filled-down',
      message: `the empty cells of "${name}" are read as the label above them.`,
      ...(guess.isSure || hasSubtotals
        ? { choices: leave }
        : { doubted: [name], choices: { 'They repeat the label': `fillDown.${name}=true`, ...leave } }),
    });
    return true;
  });
  if (filled.length === 0) return plan;
  function* rows(): ReturnType<GridPlan['rows']> {
    const labels = filled.map((): GridCell => null);
    for (const [row, number] of plan.rows()) {
      const copy = [...row];
      filled.forEach(({ at }, level) => (copy[at] = labels[level] = row[at] ?? labels[level]!));
      yield [copy, number];
    }
  }
  return { ...plan, findings, rows };
}

function withDittosFilled(plan: GridPlan, settings: TableSettings): GridPlan {
  const firstRows = firstOf(plan.rows(), headRows).map(([row]) => row);
  const columns = plan.columns.filter(
    ({ at, name, type }) =>
      type === 'VARCHAR' && columnSettings(settings, name).fillDown !== false && hasDittos(firstRows, at),
  );
  if (columns.length === 0) return plan;
  const findings = columns.map(({ name }) => ({
    kind: 'filled-down',
    message: `the ditto marks in "${name}" are read as the label above them.`,
    choices: { 'They are values': `fillDown.${name}=false` },
  }));
  const places = columns.map(({ at }) => at);
  return {
    ...plan,
    findings: [...plan.findings, ...findings],
    rows: () => withoutDittos(plan.rows(), places),
  };
}

function withPeriodsAsRows(plan: GridPlan): GridPlan {
  const found = findUnpivot(
    plan.columns,
    firstOf(plan.rows(), headRows).map(([row]) => row),
  );
  if (!found) return plan;
  const { labels, periods, totals, unit } = found;
  const [period = '', value = ''] = distinctNames([...labels.map(({ name }) => name), unit, 'value']).slice(
    -2,
  );
  const asRead = { missingWords: [], read: (cell: GridCell) => cell as string | null };
  const numbers = periods.map(({ type }) => type).filter((type) => type !== 'VARCHAR');
  const columns = [
    ...labels,
    { ...asRead, name: period, type: unit === 'year' ? 'BIGINT' : 'DATE' },
    { ...asRead, name: value, type: new Set(numbers).size === 1 ? numbers[0]! : 'DOUBLE' },
  ].map((column, at) => ({ ...column, at }));
  const starts = periods.map(({ name }) => periodOf(name));
  function* rows(): ReturnType<GridPlan['rows']> {
    for (const [row, number] of plan.rows()) {
      const own = labels.map(({ at }) => row[at] ?? null);
      for (const [place, { at, read }] of periods.entries())
        yield [[...own, starts[place]!, read(row[at] ?? null)], number];
    }
  }
  const names = periods.map(({ name }) => name);
  const without =
    totals.length > 0 ? ` ${listNames(totals.map(({ name }) => name))} adds them up, and is left out.` : '';
  const message = `the columns ${listNames(names)} are read as rows, in "${period}" and "${value}".${without}`;
  const findings = plan.findings.map((remark) =>
    Array.isArray(remark.doubted)
      ? { ...remark, doubted: remark.doubted.map((name: string) => (names.includes(name) ? value : name)) }
      : remark,
  );
  findings.push({ kind: 'unpivoted', message, choices: { 'Keep them as columns': 'periods=columns' } });
  return { ...plan, columns, findings, rows };
}

function headingRemarks({ headings }: Survey, name: string, settings: TableSettings): Remark[] {
  if (!headings) return [];
  const labels = [...new Set([...headings.labels.values()].flatMap((label) => label?.toString() ?? []))];
  const message = `${listNames(labels)} are read as headings of the rows under them, in the column "${name}".`;
  const asData = { 'They are rows of data': 'headingRows=data' };
  if (headings.isSure || settings.headingRows) return [{ kind: 'filled-down', message, choices: asData }];
  const choices = { 'They are headings': 'headingRows=labels', ...asData };
  return [{ kind: 'filled-down', message, doubted: 'table', choices }];
}

/** `place` names the table in a refusal. */
export function planGrid(
  source: TableSource,
  region: Region,
  settings: TableSettings,
  place: string,
): GridPlan {
  const { keys, likelyDecimal, looks } = source;
  const { top, left } = region;
  const grid = within(source.grid, region);
  const head = rowsOf(grid, 0, headRows + (settings.skipRows ?? 0));
  checkColumnCount(place, keys?.length ?? widthOf(head));
  const header = keys ? headerOf(keys) : findHeader(head, settings);
  // A formula in the margin beside a table makes no row of it a total.
  const margin = header.labels.indexOf('', header.labels.findIndex(Boolean) + 1);
  const headed = margin > 0 && header.headerRows > 0 ? { ...region, right: left + margin } : region;
  const surveyed = keys
    ? surveyRecords(grid, header, settings)
    : survey(grid, header, {
        settings,
        top,
        likelyDecimal: likelyDecimal ?? '.',
        isHidden: (index) => looks?.isHidden(top + index) ?? false,
        isFormulaTotal: (index) => looks?.isFormulaTotal(top + index, headed) ?? false,
      });
  const { tallies, from, to, headings } = surveyed;
  const long = surveyed.odd.get('long') ?? [];
  if (long.length > (to - from) * mostLongRows) {
    const wayOn = 'Quote the values that hold a separator, or set the separator and the header rows.';
    throw new FileError(
      `${place} has more cells in row ${top + long[0]! + 1} than the ${tallies.length} in its header. ${wayOn}`,
    );
  }

  const holdsValues = (at: number): boolean => tallies[at]!.count + tallies[at]!.missingWords.size > 0;
  const kept = [...tallies.keys()].filter((at) => header.labels[at] || holdsValues(at));
  if (kept.length === 0) throw new FileError(`${place} is empty: it has no header and no rows.`);
  const found = kept.map((at) => ({ at, name: header.names[at]!, tally: tallies[at]! }));
  if (headings) {
    const tally = new ColumnTally();
    for (const [index, label] of headings.labels) tally.add(label, top + index + 1);
    // Where the first column holds nothing else, the headings are its values.
    const name = holdsValues(kept[0]!)
      ? distinctNames([...header.names, 'section']).at(-1)!
      : found.shift()!.name;
    found.unshift({ at: tallies.length, name, tally });
  }
  const { plans, conventions, findings } = planColumns(found, {
    settings,
    likelyDecimal,
    exactText: keys !== undefined,
    isSheet: looks !== undefined,
  });
  const body = {
    ...region,
    top: top + from,
    bottom: top + to,
    isLeftOut: (row: number) => surveyed.skipped.has(row - top),
  };
  const plan: GridPlan = {
    header,
    columns: plans.map((column, index) => {
      const { at } = found[index]!;
      return { ...column, at, sign: column.sign ?? looks?.signOf(left + at, body) };
    }),
    used: {
      ...conventions,
      ...(!keys && {
        skipRows: header.skipRows,
        headerRows: header.headerRows,
        footerRows: surveyed.footer.length,
      }),
    },
    findings: [
      ...headerRemarks(header, kept, !keys && settings.headerRows === undefined),
      ...rowRemarks(surveyed, { grid, header, settings, top }),
      ...headingRemarks(surveyed, found[0]!.name, settings),
      ...findings,
      ...found.flatMap(({ at, name }) => looks?.remarksOn({ at: left + at, name }, body, settings) ?? []),
    ],
    rows: () => dataRows(grid, surveyed, top),
  };
  if (keys) return plan;
  const hasSubtotals = [...surveyed.totals.values()].filter((verdict) => verdict === 'proven').length > 1;
  const filled = withLabelsFilled(withDittosFilled(plan, settings), settings, hasSubtotals);
  return settings.periods === 'columns' ? filled : withPeriodsAsRows(filled);
}
