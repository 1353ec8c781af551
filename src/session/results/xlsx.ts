/** Rows as an Excel workbook. */
import writeExcelFile, { type Cell as SheetCell } from 'write-excel-file/universal';
import type { Cell, Rows } from '../../engine/ports.ts';
import type { ResultColumn } from './columns.ts';

const excel = { rows: 1_048_575, characters: 32_767, digits: 1e15 };
const dateFormats: Record<number, string> = { 10: 'yyyy-mm-dd', 19: 'yyyy-mm-dd hh:mm:ss' };

export function toXlsx(columns: readonly ResultColumn[], rows: Rows['rows']): Promise<Blob> {
  if (rows.length > excel.rows) {
    throw new Error(
      `An Excel sheet holds ${excel.rows.toLocaleString('en')} rows. Export as CSV or Parquet.`,
    );
  }
  const header = columns.map(({ name }): SheetCell => ({ value: name, type: String, fontWeight: 'bold' }));
  const body = rows.map((row) => row.map((cell, index) => sheetCell(cell, columns[index])));
  return writeExcelFile([header, ...body], {
    stickyRowsCount: 1,
    columns: columns.map(({ name }) => ({ width: Math.max(name.length + 2, 20) })),
  }).toBlob();
}

/** Text is always a string cell, so that one which starts with `=` is never a formula. */
function sheetCell(cell: Cell, column: ResultColumn | undefined): SheetCell {
  // Excel keeps 15 digits, and would change the rest of a long identifier.
  if (typeof cell === 'number' && Number.isInteger(cell) && Math.abs(cell) >= excel.digits)
    return String(cell);
  if (typeof cell !== 'string') return cell;
  if (cell.length > excel.characters) {
    throw new Error(`A value in "${column?.name}" is longer than an Excel cell. Export as CSV or Parquet.`);
  }
  const isDate = column?.type === 'date' || column?.type === 'timestamp';
  return (isDate && dateCell(cell)) || { value: cell, type: String };
}

/** Only what Excel holds exactly: whole seconds, after its false leap day of 1900. */
function dateCell(text: string): SheetCell {
  const format = dateFormats[text.length];
  const iso = text.replace(' ', 'T');
  const value = new Date(text.length === 10 ? iso : `${iso}Z`);
  const exact = value.toJSON()?.startsWith(iso) && iso >= '1900-03-01';
  return format && exact ? { value, type: Date, format } : null;
}
