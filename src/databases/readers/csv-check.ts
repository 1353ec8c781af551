/**
 * Checks that DuckDB would read every cell of a CSV body as we would. Its casts round 1.5 and drop the zeros of 007,
 * and regular expressions find such cells in a fraction of the time that tests in SQL take.
 */
import type { ColumnPlan } from '../grid/column-reading.ts';
import { meansMissing } from '../grid/column-tally.ts';
import { mayLabelTotal, totalWords } from '../grid/total-labels.ts';
import { NumberRange } from '../grid/numbers.ts';
import words from '../grid/words.json' with { type: 'json' };

/** A string this short is made in the young heap, whose memory is used again. */
const chunkBytes = 48 * 1024;
const longestRow = 4 * 2 ** 20;
const newline = 10;
/** The pattern for a whole row is several times quicker than one for each cell, until it is too large to compile. */
const mostColumnsInPattern = 100;

const day = String.raw`\d{4}-\d\d-\d\d`;
const plainDecimal = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;

/** In each, no text matches two alternatives, or a row that fails would be tried in every combination of them. */
export const spellings: Readonly<Record<string, string>> = {
  BIGINT: String.raw`-?(?:0|[1-9]\d{0,11})(?:\.0)?`,
  DOUBLE: String.raw`-?(?:(?:0|[1-9]\d{0,8})(?:\.\d{1,6})?|\d(?:\.\d+)?e[-+]\d\d)`,
  DATE: day,
  TIMESTAMP: String.raw`${day}(?:[ T](?:[01]\d|2[0-3]):\d\d:\d\d(?:\.\d{1,6})?Z?)?`,
  BOOLEAN: 'true|false',
};

/** What the loader's SQL trims from an untidy column. */
export const padding = ' \t\n\u00a0';
const padded = new RegExp(`^[${padding}]+|(?<![${padding}])[${padding}]+$`, 'g');

function anyOf(texts: readonly string[]): string {
  return texts.map((text) => text.replace(/[^\w ]/g, '\\$&')).join('|');
}

/** A cell that starts or ends in a word for totals is left to a closer look, and so is one of `labels`. */
function cellPattern(
  { type, missingWords }: ColumnPlan,
  separator: string,
  labels: readonly string[],
): string {
  const missing =
    missingWords.length > 0 ? `|${anyOf([...new Set(missingWords.map((word) => word.toLowerCase()))])}` : '';
  if (type !== 'VARCHAR') return `(?:${spellings[type]}${missing}|"(?:${spellings[type]}${missing})?")?`;
  const odd = anyOf([...words.missingInAnyColumn, ...labels]);
  const total = anyOf(totalWords);
  const end = String.raw`(?<![\s:]| (?:${total}))`;
  const bare = String.raw`(?![\s"=]|${total}|(?:${odd})[${separator}\r\n])[^${separator}\r\n\0]+${end}`;
  const quoted = String.raw`"(?![\s=]|${total}|(?:${odd})")[^"\r\0]*(?:""[^"\r\0]*)*${end}"`;
  return `(?:${bare}|${quoted}${missing})?`;
}

function isNumeric(type: string): boolean {
  return type === 'BIGINT' || type === 'DOUBLE';
}

export class BodyCheck {
  /** The text columns in which some cell is padded, or holds a Windows line break. */
  readonly untidy = new Set<number>();
  readonly #columns: readonly ColumnPlan[];
  /** Of each column's numbers that are too long for its pattern, or have a fraction that its first rows lack. */
  readonly #ranges: readonly NumberRange[];
  readonly #labels: readonly string[];
  readonly #plainRows: RegExp | undefined;
  readonly #plainCells: readonly RegExp[];
  readonly #anyCells: readonly RegExp[];
  readonly #blankRow: RegExp;

  constructor(columns: readonly ColumnPlan[], delimiter: string, firstHeading: string) {
    const separator = anyOf([delimiter]);
    const endOf = (index: number): string => (index < columns.length - 1 ? separator : '\\r?\\n');
    const blankRow = String.raw`[\s"${separator}]*?\n`;
    this.#columns = columns;
    this.#ranges = columns.map(({ type }) => {
      const range = new NumberRange();
      if (type === 'DOUBLE') range.add('0.5');
      return range;
    });
    this.#labels = [firstHeading.toLowerCase()];
    const cells = columns.map(
      (column, index) => cellPattern(column, separator, index === 0 ? this.#labels : []) + endOf(index),
    );
    if (columns.length <= mostColumnsInPattern)
      this.#plainRows = new RegExp(`(?:(?!${blankRow})${cells.join('')}){1,100}`, 'iy');
    this.#plainCells = cells.map((cell) => new RegExp(cell, 'iy'));
    const anyCell = String.raw`(?:"([^"]*(?:""[^"]*)*)"|(?! *")([^${separator}\r\n]*))`;
    this.#anyCells = columns.map((_, index) => new RegExp(anyCell + endOf(index), 'y'));
    this.#blankRow = new RegExp(blankRow, 'y');
  }

  /** The type that each column needs, or nothing if it cannot be left to DuckDB. */
  typesFor(body: Uint8Array): string[] | undefined {
    if (!this.#passes(body)) return undefined;
    const types = this.#columns.map(({ type }, at) =>
      isNumeric(type) ? (this.#ranges[at]!.sqlType ?? '') : type,
    );
    return types.every((type) => type === 'VARCHAR' || type in spellings) ? types : undefined;
  }

  #passes(body: Uint8Array): boolean {
    const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
    let rest = '';
    for (let start = 0, end; start < body.length && rest.length < longestRow; start = end) {
      // The chunk grows with a row that is not finished, so that the row is not scanned over and over.
      end = body.indexOf(newline, start + chunkBytes + rest.length) + 1 || body.length;
      if (end - start > 2 * longestRow) return false;
      const text = rest + decoder.decode(body.subarray(start, end));
      rest = text.slice(this.#endOfGoodRows(text));
    }
    // The last row may have no line break.
    return rest.length < longestRow && this.#endOfGoodRows(`${rest}\n`) > rest.length;
  }

  #endOfGoodRows(text: string): number {
    for (let at = 0; ;) {
      const end = matchEnd(this.#plainRows, text, at) ?? this.#endOfRow(text, at);
      if (end === undefined) return at;
      at = end;
    }
  }

  #endOfRow(text: string, start: number): number | undefined {
    const blankEnd = matchEnd(this.#blankRow, text, start);
    // An empty line is no row. One of empty cells is left out, which has to be announced.
    if (blankEnd !== undefined) return /^\r?\n$/.test(text.slice(start, blankEnd)) ? blankEnd : undefined;
    let at: number | undefined = start;
    for (let index = 0; at !== undefined && index < this.#columns.length; index++) {
      at = matchEnd(this.#plainCells[index], text, at) ?? this.#endOfUnusualCell(text, at, index, start);
    }
    return at;
  }

  #endOfUnusualCell(text: string, start: number, index: number, rowStart: number): number | undefined {
    const pattern = this.#anyCells[index]!;
    pattern.lastIndex = start;
    const [found, quoted, cell = quoted ?? ''] = pattern.exec(text) ?? [];
    const { type, missingWords } = this.#columns[index]!;
    if (found === undefined) return undefined;
    if (type !== 'VARCHAR') {
      if (!isNumeric(type) || !plainDecimal.test(cell)) return undefined;
      this.#ranges[index]!.add(cell);
      return pattern.lastIndex;
    }

    const tidy = cell.replaceAll('\r\n', '\n').replace(padded, '');
    const isWord = tidy !== '' && meansMissing(tidy, 'text') && !missingWords.includes(cell);
    const isFirst = !/[\p{L}\p{N}]/u.test(text.slice(rowStart, start));
    const isLabel =
      (index === 0 && this.#labels.includes(tidy.toLowerCase())) || mayLabelTotal(tidy, isFirst);
    if (isWord || isLabel || tidy !== tidy.trim() || /^="|[\r\0]/.test(tidy)) return undefined;
    if (tidy !== cell) this.untidy.add(index);
    return pattern.lastIndex;
  }
}

function matchEnd(pattern: RegExp | undefined, text: string, at: number): number | undefined {
  if (!pattern) return undefined;
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}
