/**
 * The quick way for a large, regular CSV file: DuckDB reads its body, with the types that its first rows show.
 * DuckDB's casts would round 1.5 and drop the zeros of 007, so each cell is checked on the way in. Any surprise
 * gives up on this way, and the file is read row by row.
 */
import { storeSchema } from '../duckdb/connection.ts';
import type { Imported, Workspace } from '../duckdb/workspace.ts';
import type { ColumnPlan } from '../grid/column-plan.ts';
import { countFooter, longestFooter, mayBeBareTotal } from '../grid/footer.ts';
import { gridOf } from '../grid/grid.ts';
import { addGrid, planGrid, type GridPlan } from '../grid/load.ts';
import words from '../grid/words.json' with { type: 'json' };
import { FileError, stemOf, type Input } from '../source.ts';
import { quoteText } from '../sql-text.ts';
import { dialectsOf, parseRows, prepareText, type Dialect } from './csv-grid.ts';
import { decodeText } from './text.ts';

const edgeBytes = 128 * 1024;
const smallestBytes = 4 * edgeBytes;
const newline = 10;
const surprise = "error('unexpected cell')";

/** For each type, a quick test that the text `$` is spelled as the type spells it. */
const spelledPlainly: Readonly<Record<string, string>> = {
  BIGINT: 'CAST(CAST($ AS BIGINT) AS VARCHAR) = $',
  DOUBLE: "strlen($) <= 15 AND NOT contains($, '_') AND ($ >= '1' OR $ < '00') AND $ < ':'",
  DATE: "strlen($) = 10 AND $ LIKE '____-__-__'",
  TIMESTAMP: "strlen($) = 19 AND $ LIKE '____-__-_____:__:__'",
  BOOLEAN: "lower($) IN ('true', 'false')",
};

/** A double that a program printed in full has more digits, and is checked by printing it again. */
const printedDouble = 'CAST(CAST($ AS DOUBLE) AS VARCHAR) = $';

function listOf(texts: readonly string[]): string {
  return `(${texts.map(quoteText).join(', ')})`;
}

function valueOf(
  { type, missingWords }: ColumnPlan,
  cell: string,
  isFirst: boolean,
  heading: string,
): string {
  const missing = missingWords.length > 0 ? `WHEN ${cell} IN ${listOf(missingWords)} THEN NULL` : '';
  if (type === 'VARCHAR') {
    const labels = isFirst ? [heading, 'Total', 'TOTAL', 'Subtotal'] : [];
    const mayBeWord = `(${cell} < '$' OR ${cell} IN ${listOf(['NULL', '\\N', ...labels])} OR suffix(${cell}, ' ') OR prefix(${cell}, '="'))`;
    const isWord = `trim(${cell}) IN ${listOf([...words.missingInAnyColumn, ...labels])} OR prefix(${cell}, '="')`;
    return `CASE ${missing} WHEN ${mayBeWord} THEN CASE WHEN ${isWord} THEN ${surprise} ELSE nullif(trim(${cell}), '') END ELSE ${cell} END`;
  }
  const cast = `CAST(${cell} AS ${type})`;
  const tests = [spelledPlainly[type]!, ...(type === 'DOUBLE' ? [printedDouble] : [])];
  const accepted = tests.map((test) => `WHEN ${test.replaceAll('$', cell)} THEN ${cast}`).join(' ');
  return `CASE ${missing} ${accepted} WHEN ${cell} IS NOT NULL THEN ${surprise} END`;
}

function selectFrom(path: string, { columns, header }: GridPlan, { delimiter }: Dialect): string {
  const cells = header.names.map((_, at) => `r${at}`);
  const values = columns.map((column, index) => {
    return `${valueOf(column, `r${column.at}`, index === 0, header.labels[column.at]!)} AS c${index}`;
  });
  const options = [
    `columns = {${cells.map((cell) => `${cell}: 'VARCHAR'`).join(', ')}}`,
    `delim = ${quoteText(delimiter)}, quote = '"', escape = '"', header = false, auto_detect = false`,
  ];
  const isBlank = cells.map((cell) => `${cell} IS NULL`).join(' AND ');
  return `SELECT ${values.join(', ')} FROM read_csv(${quoteText(path)}, ${options.join(', ')})
    WHERE CASE WHEN ${isBlank} THEN ${surprise} ELSE true END`;
}

/** Whether the first rows leave no doubt that later rows could settle, and need no more than a cast. */
function isRegular({ columns, header, findings }: GridPlan): boolean {
  return (
    header.skipRows === 0 &&
    header.headerRows === 1 &&
    columns.length > 1 &&
    columns.length === header.names.length &&
    findings.every(({ kind, message }) => kind === 'read-as' && !message.includes('left out')) &&
    columns.every(({ type, plain }) => type === 'VARCHAR' || (type in spelledPlainly && plain))
  );
}

function attempt(bytes: Uint8Array, input: Input, workspace: Workspace): Imported | undefined {
  const start = decodeText(bytes.subarray(0, bytes.lastIndexOf(newline, edgeBytes) + 1), input);
  const { text, declared } = prepareText(start.text);
  const [dialect] = dialectsOf(text, input);
  if (start.encoding !== 'utf-8' || declared || dialect.quote !== '"' || dialect.delimiter.length > 1)
    return undefined;
  // The last row of this part may be cut inside a quoted value.
  const rows = parseRows(text, dialect).slice(0, -2);
  const settings = { ...input.settings, footerRows: 0 };
  const source = { input, grid: gridOf(rows), name: stemOf(input.name), likelyDecimal: '.' as const };
  const plan = planGrid({ ...source, input: { ...input, settings } });
  const firstLine = text.slice(0, text.indexOf('\n'));
  const isSeen = (at: number): boolean =>
    rows.slice(1).some((row) => plan.columns[at]!.read(row[at] ?? null) !== null);
  if (!isRegular(plan) || firstLine.split('"').length % 2 === 0 || ![...plan.columns.keys()].every(isSeen))
    return undefined;

  const end = decodeText(bytes.subarray(bytes.indexOf(newline, bytes.length - edgeBytes / 8) + 1), input);
  const tail = parseRows(prepareText(end.text).text.trimEnd(), dialect).slice(-longestFooter);
  if (
    input.settings.footerRows ||
    countFooter(tail, plan.header) > 0 ||
    mayBeBareTotal(tail.at(-1) ?? [], plan.header)
  ) {
    return undefined;
  }

  const { duck } = workspace;
  const stored = duck.newName();
  const path = duck.addFile(stored, bytes.subarray(bytes.indexOf(newline) + 1));
  try {
    duck.execute(`CREATE TABLE ${storeSchema}.${stored} AS ${selectFrom(path, plan, dialect)}`);
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    return undefined;
  } finally {
    duck.dropFile(path);
  }
  const used = { encoding: start.encoding, delimiter: dialect.delimiter, quote: dialect.quote };
  return { tables: [addGrid(workspace, source, plan, stored)], used, firstLines: firstLinesOf(text) };
}

export function firstLinesOf(text: string): string {
  return text.slice(0, 2_000).split('\n', 8).join('\n');
}

export function readDirectly(bytes: Uint8Array, input: Input, workspace: Workspace): Imported | undefined {
  if (bytes.length < smallestBytes) return undefined;
  try {
    return attempt(bytes, input, workspace);
  } catch (error) {
    // The whole file gives a truer message than its first part, or none.
    if (error instanceof FileError) return undefined;
    throw error;
  }
}
