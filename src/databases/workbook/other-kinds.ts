/** Reads the workbooks that are not .xlsx, such as .xls and .ods, whole, through SheetJS. */
import { read, type WorkBook } from '@e965/xlsx';
import { FileError, messageOf } from '../source.ts';
import { numberFormat, type NumberFormat } from './formats.ts';
import { isTotalFormula } from './formulas.ts';
import { Sheet } from './sheet.ts';

function parse(bytes: Uint8Array, file: string): WorkBook {
  try {
    // Hidden rows are read only along with the styles.
    return read(bytes, { dense: true, cellNF: true, cellHTML: false, cellStyles: true, nodim: true });
  } catch (error) {
    if (!/password|encrypt/i.test(messageOf(error))) throw error;
    throw new FileError(`${file} is encrypted with a password. Save a copy without one.`);
  }
}

export function readOtherKind(bytes: Uint8Array, file: string): Sheet[] {
  const { SheetNames, Sheets, Workbook } = parse(bytes, file);
  const formats = new Map<string, NumberFormat>();
  const formatOf = (code: string): NumberFormat =>
    formats.get(code) ??
    formats.set(code, numberFormat(code, Boolean(Workbook?.WBProps?.date1904))).get(code)!;
  return SheetNames.map((name, index) => {
    const read = Sheets[name];
    if (!read) throw new Error(`the sheet "${name}" is too large, or missing`);
    const sheet = new Sheet(file, name, Boolean(Workbook?.Sheets?.[index]?.Hidden));
    read['!data']?.forEach((cells, row) =>
      cells?.forEach(({ t: type, v: value, w: shown, z: format, f: formula }, column) => {
        if (typeof value === 'number' && type === 'n')
          sheet.setNumber(row, column, value, formatOf(String(format ?? '')));
        else if (value instanceof Date) sheet.setText(row, column, value.toISOString().slice(0, -1));
        else sheet.setText(row, column, type === 'e' ? (shown ?? '#N/A') : String(value ?? ''));
        if (formula)
          sheet.setFormula(
            row,
            column,
            isTotalFormula(formula, column),
            value === undefined ? 'none' : 'other',
          );
      }),
    );
    read['!rows']?.forEach((looks, row) => looks?.hidden && !looks.level && sheet.hiddenRows.add(row));
    sheet.merge(read['!merges'] ?? []);
    return sheet;
  });
}
