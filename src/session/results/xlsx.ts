/** Rows as an Excel workbook. */
import { utils, write, type CellObject, type WorkSheet } from '@e965/xlsx';
import type { Cell, Rows } from '../../engine/ports.ts';
import type { ResultColumn } from './columns.ts';

const excel = { rows: 1_048_575, characters: 32_767, digits: 1e15, serialOf1970: 25_569 };
const dateFormats: Record<number, string> = { 10: 'yyyy-mm-dd', 19: 'yyyy-mm-dd hh:mm:ss' };
const msInDay = 86_400_000;

type Column = Pick<ResultColumn, 'name' | 'type' | 'unit' | 'currency' | 'signed'>;

export interface Sheet {
  readonly name: string;
  /** Sentences that stand above the rows. */
  readonly lines?: readonly string[];
  readonly columns: readonly Column[];
  readonly rows: Rows['rows'];
}

export async function toXlsx(columns: readonly Column[], rows: Rows['rows']): Promise<Blob> {
  return toWorkbook([{ name: 'Sheet1', columns, rows }]);
}

export function toWorkbook(sheets: readonly Sheet[]): Blob {
  const book = utils.book_new();
  for (const sheet of sheets)
    utils.book_append_sheet(book, worksheetOf(sheet), sheetName(sheet.name, book.SheetNames));
  const options = { type: 'array', bookSST: true, compression: true } as const;
  return new Blob([write(book, options) as ArrayBuffer], {
    type: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  });
}

/** Excel takes 31 characters, none of some marks, and no name twice. "History" is its own. */
function sheetName(wanted: string, taken: readonly string[]): string {
  const plain = wanted.replace(/[\p{C}\s:\\/?*[\]]+/gu, ' ');
  const cut = (length: number): string =>
    plain.slice(0, length).replace(/^[' ]+|[' \p{Cs}]+$/gu, '') || 'Sheet';
  const isTaken = (name: string): boolean =>
    [...taken, 'History'].some((other) => other.toLowerCase() === name.toLowerCase());
  let name = cut(31);
  for (let n = 2; isTaken(name); n++) name = `${cut(27)} ${n}`;
  return name;
}

function worksheetOf({ lines = [], columns, rows }: Sheet): WorkSheet {
  const above = lines.length > 0 ? [...lines.map((line) => [sheetCell(line, undefined)]), []] : [];
  if (above.length + rows.length > excel.rows) {
    throw new Error(
      `An Excel sheet holds ${excel.rows.toLocaleString('en')} rows. Export as CSV or Parquet.`,
    );
  }
  const header = columns.map(({ name }) => textCell(name));
  const body = rows.map((row) => row.map((cell, index) => sheetCell(cell, columns[index])));
  const end = { r: above.length + rows.length, c: Math.max(0, columns.length - 1) };
  return {
    '!data': [...above, header, ...body] as CellObject[][],
    '!ref': utils.encode_range({ r: 0, c: 0 }, end),
    ...(columns.length > 0 && { '!autofilter': { ref: utils.encode_range({ r: above.length, c: 0 }, end) } }),
    '!cols': columns.map(({ name }) => ({ wch: Math.max(name.length + 2, 20) })),
  };
}

/** Always a string cell, so that text which starts with `=` is never a formula. */
function textCell(text: string): CellObject {
  // Excel would read _x0041_ as the letter A.
  return { t: 's', v: text.replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_') };
}

/** The cell keeps every digit. A percentage runs from 0 to 100, so its sign is plain text. */
function numberFormat({ unit, currency = '', signed }: Column): string | undefined {
  if (!unit) return undefined;
  const sign = currency && `"${currency.replaceAll('"', '')}"`;
  const shape = { money: `${sign}#,##0.00`, percent: '0.00"%"', points: '0.00" pp"' }[unit];
  return signed ? `+${shape};-${shape};${shape}` : shape;
}

function sheetCell(cell: Cell, column: Column | undefined): CellObject | undefined {
  if (cell === null) return undefined;
  if (typeof cell === 'boolean') return { t: 'b', v: cell };
  // Excel keeps 15 digits, and would change the rest of a long identifier.
  if (typeof cell === 'number')
    return Number.isInteger(cell) && Math.abs(cell) >= excel.digits
      ? textCell(String(cell))
      : { t: 'n', v: cell, z: column && numberFormat(column) };
  if (cell.length > excel.characters) {
    throw new Error(
      `A value in "${column?.name ?? 'the text'}" is longer than an Excel cell. Export as CSV or Parquet.`,
    );
  }
  const isDate = column?.type === 'date' || column?.type === 'timestamp';
  return (isDate && dateCell(cell)) || textCell(cell);
}

/** Only what Excel holds exactly: whole seconds, after its false leap day of 1900. */
function dateCell(text: string): CellObject | undefined {
  const format = dateFormats[text.length];
  const iso = text.replace(' ', 'T');
  const value = new Date(text.length === 10 ? iso : `${iso}Z`);
  const exact = value.toJSON()?.startsWith(iso) && iso >= '1900-03-01';
  return format && exact
    ? { t: 'n', v: value.getTime() / msInDay + excel.serialOf1970, z: format }
    : undefined;
}
