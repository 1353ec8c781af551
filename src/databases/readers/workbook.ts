/** Reads a workbook, with a table for each sheet that holds anything. */
import { read as readWorkbook, SSF, type CellObject, type WorkBook, type WorkSheet } from '@e965/xlsx';
import type { Reader } from '../duckdb/workspace.ts';
import { bytesOf } from '../engine.ts';
import { fromSerial } from '../grid/dates.ts';
import { filledCount, gridOf, trimmedCell, type GridCell } from '../grid/grid.ts';
import { loadGrid, type PlacedRemark } from '../grid/load.ts';
import { FileError, messageOf, stemOf } from '../source.ts';
import { currenciesOf, fillMerged, mixedCurrencies } from './sheet-marks.ts';

const daysFrom1900To1904 = 1462;

function numberCell(value: number, format: string, daysAhead: number): GridCell {
  // A code such as 00501 is stored as a number, and shown with its zeros.
  if (/^0[-0\\ ]+$/.test(format)) return SSF.format(format, value);
  if (!SSF.is_date(format)) return value;
  const tokens = format.replace(/"[^"]*"|\\.|\[[^\]hms][^\]]*\]|AM\/PM/gi, '');
  if (/\[[hms]+\]/i.test(tokens)) return SSF.format('[hh]:mm:ss', value);
  if (/[dy]/i.test(tokens) || !/[hs]/i.test(tokens) || value >= 1)
    return fromSerial(value + daysAhead) ?? value;
  return fromSerial(value)?.slice('1899-12-31 '.length) || '00:00:00';
}

function toCell(cell: CellObject | undefined, daysAhead: number): GridCell {
  switch (cell?.t) {
    case 'n':
      return cell.v === undefined ? null : numberCell(cell.v as number, String(cell.z ?? ''), daysAhead);
    case 'd':
      return (cell.v as Date).toISOString().slice(0, -1);
    case 'e':
      return cell.w ?? '#N/A';
    case 's':
    case 'b':
      return trimmedCell(String(cell.v ?? '').replace(/\r\n?/g, '\n'));
    default:
      return null;
  }
}

function readSheet(
  sheet: WorkSheet,
  daysAhead: number,
): { rows: GridCell[][]; uncalculated: number; remarks: PlacedRemark[]; signs: (string | undefined)[] } {
  let uncalculated = 0;
  const rows = Array.from(sheet['!data'] ?? [], (cells) =>
    Array.from(cells ?? [], (cell) => {
      if (cell?.f && (cell.t === 'z' || cell.v === undefined)) uncalculated++;
      return toCell(cell, daysAhead);
    }),
  );
  const width = rows.reduce(
    (widest, row) => Math.max(widest, row.findLastIndex((cell) => cell !== null) + 1),
    0,
  );
  const even = rows.map((row) => Array.from({ length: width }, (_, column) => row[column] ?? null));
  const currencies = currenciesOf(sheet);
  const signs = currencies.map((used) => (used.length === 1 ? used[0] : undefined));
  return {
    rows: even,
    uncalculated,
    remarks: [...fillMerged(sheet, even), ...mixedCurrencies(currencies)],
    signs,
  };
}

function parse(bytes: Uint8Array, file: string): WorkBook {
  try {
    return readWorkbook(bytes, { dense: true, cellNF: true, cellHTML: false, sheetStubs: true, nodim: true });
  } catch (error) {
    if (!/password|encrypt/i.test(messageOf(error))) throw error;
    throw new FileError(`${file} is encrypted with a password. Save a copy without one.`);
  }
}

export const read: Reader = async (input, workspace) => {
  const workbook = parse(await bytesOf(workspace.host, input), input.name);
  const daysAhead = workbook.Workbook?.WBProps?.date1904 ? daysFrom1900To1904 : 0;
  const filled = workbook.SheetNames.map((name, index) => ({
    name,
    hidden: Boolean(workbook.Workbook?.Sheets?.[index]?.Hidden),
    ...readSheet(workbook.Sheets[name] ?? {}, daysAhead),
  })).filter(({ rows }) => rows.some((row) => filledCount(row) > 0));
  if (filled.length === 0) throw new FileError(`${input.name} is empty: none of its sheets has a value.`);
  const covers = filled.filter(({ rows }) => rows.reduce((sum, row) => sum + filledCount(row), 0) === 1);
  const sheets = covers.length < filled.length ? filled.filter((sheet) => !covers.includes(sheet)) : filled;
  for (const { name } of filled.filter((sheet) => !sheets.includes(sheet)))
    workspace.note(input, 'read-as', `the sheet "${name}" has only one cell, and is left out.`);

  const tables = sheets.map(({ name, rows, hidden, uncalculated, remarks, signs }) => {
    if (hidden)
      workspace.note(input, 'read-as', `the sheet "${name}" is hidden in the workbook, and is read too.`);
    if (uncalculated > 0) {
      const message = `in "${name}", ${uncalculated} formulas have no saved result, and are read as empty. Open and save it in a spreadsheet.`;
      workspace.note(input, 'cells-emptied', message);
    }
    const sheet = sheets.length > 1 ? name : undefined;
    return loadGrid(workspace, {
      input,
      grid: gridOf(rows),
      name: sheet ?? stemOf(input.name),
      sheet,
      remarks,
      signs,
    });
  });
  return { tables };
};
