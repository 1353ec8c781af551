/**
 * The quick way for a large, regular CSV file: DuckDB reads its body, with the types that its first rows show.
 * Any surprise in a later row gives up on this way, and the file is read row by row.
 */
import { storeSchema } from '../duckdb/connection.ts';
import type { Imported, Workspace } from '../duckdb/workspace.ts';
import type { ColumnPlan } from '../grid/column-reading.ts';
import { countFooter, longestFooter } from '../grid/footer.ts';
import { gridOf, wholeOf } from '../grid/grid.ts';
import { opensWithTotal } from '../grid/leading-totals.ts';
import { addGrid } from '../grid/load.ts';
import { planGrid, type GridPlan } from '../grid/plan.ts';
import { findTables } from '../grid/tables.ts';
import { FileError, stemOf, type Input } from '../source.ts';
import { quoteText } from '../sql-text.ts';
import { BodyCheck, padding, spellings } from './csv-check.ts';
import { dialectsOf, firstLinesOf, likelyDecimalFor, parseRows, prepareText } from './csv-grid.ts';
import { mayHoldTotals } from './csv-totals.ts';
import { decodeText } from './text.ts';

/** Gives nothing if DuckDB refuses the file after all, as for a day that does not exist. */
type DirectLoad = (workspace: Workspace) => Imported | undefined;

const edgeBytes = 64 * 1024;
const smallestBytes = 8 * edgeBytes;
const newline = 10;
const rowsThatMaySumUp = 5;

function valueOf({ type, missingWords }: ColumnPlan, cell: string, isUntidy: boolean): string {
  const tidied = `nullif(trim(replace(${cell}, chr(13), ''), ${quoteText(padding)}), '')`;
  const value = isUntidy ? tidied : cell;
  if (missingWords.length === 0) return value;
  const folded = (text: string): string => (type === 'VARCHAR' ? text : `lower(${text})`);
  const missing = missingWords.map((word) => folded(quoteText(word))).join(', ');
  return `CASE WHEN ${folded(cell)} NOT IN (${missing}) THEN CAST(${value} AS ${type}) END`;
}

function selectFrom(
  path: string,
  { columns }: GridPlan,
  delimiter: string,
  untidy: ReadonlySet<number>,
): string {
  const values = columns.map((column, at) => `${valueOf(column, `r${at}`, untidy.has(at))} AS c${at}`);
  const types = columns.map(
    ({ type, missingWords }, at) => `r${at}: '${missingWords.length > 0 ? 'VARCHAR' : type}'`,
  );
  const dialect = `delim = ${quoteText(delimiter)}, quote = '"', escape = '"', header = false, auto_detect = false`;
  return `SELECT ${values.join(', ')} FROM read_csv(${quoteText(path)}, columns = {${types.join(', ')}}, ${dialect})`;
}

/** Whether the first rows leave no doubt that later rows could settle, and need no more than a cast. */
function isRegular({ columns, header, findings, used }: GridPlan): boolean {
  return (
    header.skipRows === 0 &&
    header.headerRows === 1 &&
    (used.decimal === '.' || columns.every(({ type }) => type !== 'DOUBLE')) &&
    columns.length > 1 &&
    columns.length === header.names.length &&
    findings.every(({ kind, message }) => kind === 'read-as' && !message.includes('left out')) &&
    columns.every(({ type }) => type === 'VARCHAR' || type in spellings)
  );
}

function attempt(bytes: Uint8Array, input: Input): DirectLoad | undefined {
  const start = decodeText(bytes.subarray(0, bytes.lastIndexOf(newline, edgeBytes) + 1), input);
  const { text, declared } = prepareText(start.text);
  const [dialect] = dialectsOf(text, input);
  if (start.encoding !== 'utf-8' || declared || dialect.quote !== '"' || dialect.delimiter.length > 1)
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

  const body = bytes.subarray(bytes.indexOf(newline) + 1);
  const check = new BodyCheck(plan.columns, dialect.delimiter, plan.header.labels[0]!);
  const types = check.typesFor(body);
  // The point in a late 1.250 may separate thousands, unless the first rows or the separator say that it does not.
  const pointIsDecimal =
    plan.used.decimal === '.' &&
    (likelyDecimal === '.' || plan.columns.some(({ type }) => type === 'DOUBLE'));
  if (!types || (types.includes('DOUBLE') && !pointIsDecimal)) return undefined;
  const typed = { ...plan, columns: plan.columns.map((column, at) => ({ ...column, type: types[at]! })) };

  return (workspace) => {
    const { duck } = workspace;
    const stored = duck.newName();
    const path = duck.addFile(stored, body);
    try {
      duck.execute(
        `CREATE TABLE ${storeSchema}.${stored} AS ${selectFrom(path, typed, dialect.delimiter, check.untidy)}`,
      );
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      return undefined;
    } finally {
      duck.dropFile(path);
    }
    if (mayHoldTotals(duck, stored, typed, tail.slice(-rowsThatMaySumUp))) {
      duck.execute(`DROP TABLE ${storeSchema}.${stored}`);
      return undefined;
    }
    const source = { input, name: stemOf(input.name) };
    const used = { encoding: start.encoding, delimiter: dialect.delimiter, quote: dialect.quote };
    return { tables: [addGrid(workspace, source, typed, stored)], used, firstLines: firstLinesOf(text) };
  };
}

export function planDirectLoad(bytes: Uint8Array, input: Input): DirectLoad | undefined {
  if (bytes.length < smallestBytes) return undefined;
  try {
    return attempt(bytes, input);
  } catch (error) {
    // The whole file gives a truer message than its first part, or none.
    if (error instanceof FileError) return undefined;
    throw error;
  }
}
