/**
 * The quick way for a large, regular CSV file: its bytes are read once, into the types that its first rows show.
 * Any surprise in a later row gives up on this way, and the file is read row by row.
 */
import type { Imported, Workspace } from '../duckdb/workspace.ts';
import { countFooter, longestFooter } from '../grid/footer.ts';
import { gridOf, wholeOf } from '../grid/grid.ts';
import { opensWithTotal } from '../grid/leading-totals.ts';
import { addGrid } from '../grid/load.ts';
import { planGrid, type GridPlan } from '../grid/plan.ts';
import { findTables } from '../grid/tables.ts';
import { decodeText } from '../readers/text.ts';
import { FileError, stemOf, type Input } from '../source.ts';
import { Cells } from './cells.ts';
import { dialectsOf, firstLinesOf, likelyDecimalFor, parseRows, prepareText } from './grid.ts';
import { NumberColumn } from './number-column.ts';
import { addColumns, type ScannedColumn } from './store.ts';
import { spellings, TextColumn } from './text-column.ts';
import { mayHoldTotals } from './totals.ts';

interface Scanned extends Omit<Imported, 'tables'> {
  readonly plan: GridPlan;
  readonly columns: readonly ScannedColumn[];
  readonly rowCount: number;
}

type Report = (share: number) => void;

const edgeBytes = 64 * 1024;
const smallestBytes = 8 * edgeBytes;
const newline = 10;
const rowsThatMaySumUp = 5;
const blocksBetweenReports = 200;

function isNumeric(type: string): boolean {
  return type === 'BIGINT' || type === 'DOUBLE';
}

/** Whether the first rows leave no doubt that later rows could settle, and need no more than a cast. */
function isRegular({ columns, header, findings, used }: GridPlan): boolean {
  return (
    header.skipRows === 0 &&
    header.headerRows === 1 &&
    (used.decimal === '.' || columns.every(({ type }) => type !== 'DOUBLE')) &&
    columns.length > 1 &&
    columns.length === header.names.length &&
    findings.every(
      ({ kind, message, onlyIf }) => onlyIf || (kind === 'read-as' && !message.includes('left out')),
    ) &&
    columns.every(({ type }) => type === 'VARCHAR' || isNumeric(type) || type in spellings)
  );
}

function scanBody(cells: Cells, plan: GridPlan, report: Report): ScannedColumn[] | undefined {
  const mostRows = cells.mostRows();
  const columns = plan.columns.map((column, at) =>
    isNumeric(column.type)
      ? new NumberColumn(column, mostRows)
      : new TextColumn(column, mostRows, at === 0 ? plan.header.labels[0] : undefined),
  );
  for (let blocks = 1; cells.advance() && cells.rowsBefore + cells.rows <= mostRows; blocks++) {
    if (cells.rows === 0) return columns;
    if (!columns.every((column, at) => column.add(cells, at))) break;
    if (blocks % blocksBetweenReports === 0) report(Math.min(cells.shareDone, 0.99));
  }
  return undefined;
}

function attempt(bytes: Uint8Array, input: Input, report: Report): Scanned | undefined {
  const start = decodeText(bytes.subarray(0, bytes.lastIndexOf(newline, edgeBytes) + 1), input);
  const { text, declared } = prepareText(start.text);
  const [dialect] = dialectsOf(text, input);
  if (start.encoding !== 'utf-8' || declared || dialect.quote !== '"' || !/^[\t -~]$/.test(dialect.delimiter))
    return undefined;
  // The last row of this part may be cut inside a quoted value.
  const rows = parseRows(text, dialect).slice(0, -2);
  const settings = { ...input.settings, footerRows: 0 };
  const likelyDecimal = likelyDecimalFor(dialect);
  const grid = gridOf(rows);
  const plan = planGrid({ grid, likelyDecimal }, wholeOf(grid), settings, input.name);
  const isFilled = Object.values(settings.columns ?? {}).some(({ fillDown }) => fillDown);
  if (isFilled || findTables(grid).length > 1 || opensWithTotal(grid, plan.header.labels)) return undefined;
  const firstLine = text.slice(0, text.indexOf('\n'));
  const isSeen = (at: number): boolean =>
    rows.slice(1).some((row) => plan.columns[at]!.read(row[at] ?? null) !== null);
  if (!isRegular(plan) || firstLine.split('"').length % 2 === 0 || ![...plan.columns.keys()].every(isSeen))
    return undefined;

  const end = decodeText(bytes.subarray(bytes.indexOf(newline, bytes.length - edgeBytes / 4) + 1), input);
  const tail = parseRows(prepareText(end.text).text.trimEnd(), dialect).slice(-longestFooter);
  if (input.settings.footerRows || countFooter(tail, plan.header) > 0) return undefined;

  const cells = new Cells(bytes.subarray(bytes.indexOf(newline) + 1), dialect.delimiter, plan.columns.length);
  const columns = scanBody(cells, plan, report);
  if (!columns) return undefined;
  const types = columns.map(({ type }) => type);
  // The point in a late 1.250 may separate thousands, unless the first rows or the separator say that it does not.
  const pointIsDecimal =
    plan.used.decimal === '.' &&
    (likelyDecimal === '.' || plan.columns.some(({ type }) => type === 'DOUBLE'));
  if (types.includes(undefined) || (types.includes('DOUBLE') && !pointIsDecimal)) return undefined;
  if (mayHoldTotals(columns, cells.rowsBefore, tail.slice(-rowsThatMaySumUp))) return undefined;
  return {
    plan: { ...plan, columns: plan.columns.map((column, at) => ({ ...column, type: types[at]! })) },
    columns,
    rowCount: cells.rowsBefore,
    used: { encoding: start.encoding, delimiter: dialect.delimiter, quote: dialect.quote },
    firstLines: firstLinesOf(text),
  };
}

/** A function of its own, so that what it gives does not hold on to the file's bytes. */
function loadOf(
  { plan, columns, rowCount, ...rest }: Scanned,
  input: Input,
): (workspace: Workspace) => Imported {
  return (workspace) => {
    const table = addGrid(workspace, { input, name: stemOf(input.name) }, plan, (name, shown) =>
      addColumns(workspace, name, shown, columns, rowCount),
    );
    return { ...rest, tables: [table] };
  };
}

export function planDirectLoad(
  bytes: Uint8Array,
  input: Input,
  report: Report = () => {},
): ReturnType<typeof loadOf> | undefined {
  if (bytes.length < smallestBytes) return undefined;
  try {
    const scanned = attempt(bytes, input, report);
    return scanned && loadOf(scanned, input);
  } catch (error) {
    // The whole file gives a truer message than its first part, or none.
    if (error instanceof FileError) return undefined;
    throw error;
  }
}
