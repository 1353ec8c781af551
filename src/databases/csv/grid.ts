/** Finds how delimited text is separated and quoted, and reads it as a grid. */
import Papa from 'papaparse';
import { isTyped } from '../grid/column-tally.ts';
import { gridOf, headRows, trimmedCell, type Grid, type GridRow } from '../grid/grid.ts';
import type { DecimalMark } from '../grid/numbers.ts';
import { FileError, type Input } from '../source.ts';

export interface Dialect {
  readonly delimiter: string;
  readonly quote: '"' | "'" | 'none';
  /** What stands before a quote inside a quoted value, if not a second quote. */
  readonly escape?: string;
}

/** The text is not quoted as the dialect says. */
export class QuoteError extends FileError {}

/** The rarer a separator is in ordinary text, the earlier it stands. */
const delimiters = ['\t', ';', '|', ','];
const headCharacters = 200_000;
/** A larger text is parsed again for each pass, because its rows would take ten times its memory. */
const mostCharactersHeld = 5_000_000;
const rowsInBlock = 256;
const mostBlocksHeld = 4;

function configOf({ delimiter, quote, escape }: Dialect): Papa.ParseConfig<string[]> {
  return { delimiter, newline: '\n', quoteChar: quote === 'none' ? '\0' : quote, escapeChar: escape };
}

export function toCell(text: string): string | null {
  // Exports write ="007" so that Excel keeps the zeros.
  return trimmedCell(text.startsWith('="') && text.endsWith('"') ? text.slice(2, -1) : text);
}

export function parseRows(text: string, dialect: Dialect, preview = 0): GridRow[] {
  return Papa.parse<string[]>(text, { ...configOf(dialect), preview }).data.map((row) => row.map(toCell));
}

/** How well a separator splits the first rows into the same number of cells, from 0 to 2. */
function evenness(start: string, delimiter: string): number {
  const rows = parseRows(start, { delimiter, quote: '"' }, headRows).filter(
    (row) => row.length > 1 || row[0] !== null,
  );
  const split = rows.filter((row) => row.length > 1);
  const counts = new Map<number, number>();
  for (const { length } of split) counts.set(length, (counts.get(length) ?? 0) + 1);
  if (split.length === 0) return 0;
  if (rows[0]!.length === 1) {
    // One column of values that hold this separator, such as 1,5 or a sentence, under a heading that does not.
    const holdsNumbers = split.every((row) => isTyped(row.join(delimiter)));
    if (holdsNumbers || (delimiter === ',' && split.length < rows.length / 2 && rows.at(-1)!.length === 1))
      return 0;
  }
  return (split.length + Math.max(...counts.values())) / rows.length;
}

/** Two apostrophes, as in 'Round Midnight and Free Fallin', are no quotes if they would swallow cells or rows. */
function isSingleQuoted(start: string, delimiter: string): boolean {
  const has = (text: string): boolean => start.includes(text);
  if (!has(`${delimiter}'`) || !has(`'${delimiter}`) || has(`${delimiter}"`)) return false;
  const widthsBy = (quote: Dialect['quote']): number[] =>
    parseRows(start, { delimiter, quote }).map(({ length }) => length);
  const [single, double] = [widthsBy("'"), widthsBy('"')];
  const split = single.filter((width) => width > 1).sort((a, b) => a - b);
  const isUsual = (width: number): boolean => width === split[split.length >> 1];
  return single.filter(isUsual).length >= double.filter(isUsual).length;
}

/** Where the comma is the decimal mark, spreadsheets separate with semicolons. A tab says nothing either way. */
export function likelyDecimalFor({ delimiter }: Dialect): DecimalMark | undefined {
  if (delimiter.startsWith(';')) return ',';
  return delimiter.startsWith(',') ? '.' : undefined;
}

export function evenLineEnds(text: string): string {
  return text.includes('\r') ? text.replace(/\r*\n|\r/g, '\n') : text;
}

/** Evens out line ends, and takes off the line by which Excel is told the separator. */
export function prepareText(raw: string): { text: string; declared?: string } {
  const text = evenLineEnds(raw);
  const line = /^"?sep=(.)"?\1*\n/i.exec(text);
  return { text: line ? text.slice(line[0].length) : text, declared: line?.[1] };
}

/** The dialects to try, likeliest first. */
export function dialectsOf(text: string, { settings }: Input, declared?: string): [Dialect, ...Dialect[]] {
  const start = text.slice(0, headCharacters);
  const scores = delimiters.map((delimiter) => evenness(start, delimiter));
  const best = Math.max(...scores);
  // With one column, any separator that is not in the text will do.
  const found =
    best > 0 ? delimiters[scores.indexOf(best)] : delimiters.findLast((each) => !start.includes(each));
  let delimiter = settings.delimiter ?? declared ?? found ?? '\t';
  const firstLine = start.slice(0, start.indexOf('\n'));
  const spaced = `${delimiter} `;
  if (
    start.includes(`${spaced}"`) &&
    firstLine.includes(spaced) &&
    !firstLine.replaceAll(spaced, '').includes(delimiter)
  ) {
    delimiter = spaced;
  }
  if (settings.quote) return [{ delimiter, quote: settings.quote }];
  const others: Dialect[] = [{ delimiter, quote: '"', escape: '\\' }];
  // Tab-separated files often have no quoting at all.
  if (delimiter === '\t' || delimiter === '|') others.push({ delimiter, quote: 'none' });
  const usual: Dialect = { delimiter, quote: '"' };
  return isSingleQuoted(start, delimiter)
    ? [{ delimiter, quote: "'" }, usual, ...others]
    : [usual, ...others];
}

/** R writes each row's name before its cells, and no heading for it. This gives the header an empty cell there. */
export function withRowNames(text: string, dialect: Dialect): string {
  const start = text.slice(0, headCharacters);
  const [header = [], ...rows] = parseRows(start, dialect, headRows).slice(0, -1);
  const isShort = header.length > 1 && rows.every((row) => row.length === header.length + 1);
  if (!isShort || rows.every((row) => row.at(-1) === null) || header.some(isTyped)) return text;
  // An unquoted separator in every row looks the same, but R quotes its text unless tabs make that needless.
  const isQuoted = start.startsWith('"') && start.includes(`"\n"${rows[0]![0]}"`);
  const areNames = new Set(rows.map(([name]) => name)).size === rows.length;
  return areNames && (isQuoted || dialect.delimiter === '\t') ? dialect.delimiter + text : text;
}

/** Throws a `QuoteError` where the text does not fit the dialect. */
export function csvGrid(text: string, dialect: Dialect, file: string): Grid {
  const isHeld = text.length <= mostCharactersHeld;
  const rows: GridRow[] = [];
  const blockStarts: number[] = [];
  const blanks: number[] = [];
  let [length, start] = [0, 0];
  Papa.parse<string[]>(text, {
    ...configOf(dialect),
    step({ data, errors, meta }) {
      if (errors.length > 0) {
        const line = text.slice(0, start).split('\n').length;
        const wayOn = 'Close it, double any quote inside a value, or set the quote to none.';
        throw new QuoteError(`${file} has a quote in line ${line} that is not closed properly. ${wayOn}`);
      }
      if (isHeld) rows.push(data.map(toCell));
      else if (length % rowsInBlock === 0) blockStarts.push(start);
      if (data.every((cell) => toCell(cell) === null)) blanks.push(length);
      start = meta.cursor;
      length++;
    },
    // Without it, Papa splits the whole text into lines first.
    fastMode: false,
  });
  if (isHeld) return { ...gridOf(rows), blanks };

  const blocks = new Map<number, GridRow[]>();
  function at(index: number): GridRow {
    const block = Math.floor(index / rowsInBlock);
    if (!blocks.has(block)) {
      if (blocks.size === mostBlocksHeld) blocks.delete(blocks.keys().next().value!);
      blocks.set(block, parseRows(text.slice(blockStarts[block], blockStarts[block + 1]), dialect));
    }
    return blocks.get(block)![index % rowsInBlock] ?? [null];
  }
  return { length, at, blanks };
}

export function firstLinesOf(text: string): string {
  return text.slice(0, 2_000).split('\n', 8).join('\n');
}
