/** One sheet's cells, and what it says beside their values: formats, formulas, merged cells and hidden rows. */
import type { Range } from '@e965/xlsx';
import { limits } from '../../engine/limits.ts';
import { filledCount, trimmedCell, type Grid, type GridCell, type Region } from '../grid/grid.ts';
import type { DataRows, Looks } from '../grid/plan.ts';
import { unlessAccepted, type Remark } from '../grid/remark.ts';
import { isYear } from '../grid/shapes.ts';
import type { Corner } from '../grid/tables.ts';
import type { TableSettings } from '../settings.ts';
import { FileError } from '../source.ts';
import type { NumberFormat } from './formats.ts';

const excel = { rows: 2 ** 20, columns: 2 ** 14 };

/** The cells of one column that share something, from row `from` to row `to`. */
interface Run {
  readonly mark: string;
  readonly from: number;
  to: number;
}

class Runs {
  readonly #byColumn: Run[][] = [];

  add(row: number, column: number, mark = ''): void {
    const runs = (this.#byColumn[column] ??= []);
    const last = runs[runs.length - 1];
    if (last?.mark === mark && last.to === row - 1) last.to = row;
    else runs.push({ mark, from: row, to: row });
  }

  in(column: number, { top, bottom, isLeftOut }: DataRows): Run[] {
    return (this.#byColumn[column] ?? []).filter(({ from, to }) => {
      for (let row = Math.max(from, top); row <= to && row < bottom; row++) if (!isLeftOut(row)) return true;
      return false;
    });
  }
}

export class Sheet implements Looks {
  readonly name: string;
  readonly isHiddenSheet: boolean;
  readonly corners: Corner[] = [];
  readonly hiddenRows = new Set<number>();
  readonly #file: string;
  readonly #rows: GridCell[][] = [];
  readonly #units = new Runs();
  readonly #merged = new Runs();
  readonly #withoutResult = new Runs();
  readonly #withZero = new Runs();
  readonly #totals = new Map<number, number[]>();
  #hasResults: boolean;
  #width = 0;
  #cells = 0;

  /** `isCalculated` is false where the workbook asks to be calculated when it is opened. */
  constructor(file: string, name: string, isHidden: boolean, isCalculated = true) {
    this.#file = file;
    this.name = name;
    this.isHiddenSheet = isHidden;
    this.#hasResults = isCalculated;
  }

  setText(row: number, column: number, text: string): void {
    this.#set(row, column, trimmedCell(text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text));
  }

  setNumber(row: number, column: number, value: number, { read, unit }: NumberFormat): void {
    this.#set(row, column, read(value));
    if (unit !== undefined && (value !== 0 || unit)) this.#units.add(row, column, unit);
  }

  /** Some programs that write workbooks save no result for a formula, and others save 0. */
  setFormula(row: number, column: number, isTotal: boolean, result: 'none' | 'zero' | 'other'): void {
    if (result === 'other') this.#hasResults = true;
    if (isTotal) this.#totals.set(row, [...(this.#totals.get(row) ?? []), column]);
    else if (result !== 'other') (result === 'none' ? this.#withoutResult : this.#withZero).add(row, column);
  }

  /** A label that is merged down its column belongs to each of those rows. A merged amount would be counted twice. */
  merge(ranges: readonly Range[]): void {
    const holdsYears = new Map<number, boolean>();
    for (const { s: start, e: end } of ranges) {
      const cell = this.#rows[start.r]?.[start.c] ?? null;
      if (start.c !== end.c || start.r === end.r || cell === null) continue;
      if (typeof cell === 'number') {
        if (!holdsYears.has(start.c))
          holdsYears.set(
            start.c,
            this.#rows.every((row) => typeof row[start.c] !== 'number' || isYear(row[start.c])),
          );
        this.#merged.add(start.r, start.c, holdsYears.get(start.c) ? 'year' : 'amount');
        if (!holdsYears.get(start.c)) continue;
      }
      for (let row = start.r + 1; row <= Math.min(end.r, this.#rows.length - 1); row++)
        this.#set(row, start.c, cell);
    }
  }

  /** Every row is as wide as the widest. */
  get grid(): Grid {
    const [rows, width] = [this.#rows, this.#width];
    const blanks = [];
    for (let index = 0; index < rows.length; index++) if (!rows[index]) blanks.push(index);
    const at = (index: number): GridCell[] => {
      const row = rows[index] ?? [];
      return row.length === width ? row : row.concat(Array<GridCell>(width - row.length).fill(null));
    };
    return { length: rows.length, at, blanks };
  }

  /** Counts to two at most. */
  get valueCount(): number {
    let count = 0;
    this.#rows.some((row) => (count += filledCount(row)) > 1);
    return Math.min(count, 2);
  }

  isHidden(row: number): boolean {
    return this.hiddenRows.has(row);
  }

  isFormulaTotal(row: number, { left, right }: Region): boolean {
    return this.#totals.get(row)?.some((column) => column >= left && column < right) ?? false;
  }

  signOf(at: number, rows: DataRows): string | undefined {
    const [sign, other] = new Set(this.#units.in(at, rows).flatMap(({ mark }) => mark || []));
    return other ? undefined : sign;
  }

  remarksOn(
    { at, name }: { at: number; name: string },
    rows: DataRows,
    { accept, columns }: TableSettings,
  ): Remark[] {
    const remarks: Remark[] = [];
    const doubt = (
      kind: string,
      key: string,
      message: string,
      label: string,
      choices?: Remark['choices'],
    ): unknown =>
      remarks.push(
        unlessAccepted({ kind, message, doubted: [name], choices }, `${key}:${name}`, label, accept),
      );
    const marksIn = (runs: Runs): string[] => [...new Set(runs.in(at, rows).map(({ mark }) => mark))];

    const units = marksIn(this.#units);
    const signs = units.filter((unit) => unit !== '' && unit !== '%');
    if (signs.length > 1) {
      const message = `the numbers in "${name}" are shown in several currencies (${signs.join(', ')}), and read without them.`;
      doubt('mixed-types', 'currencies', message, 'They are all in one currency');
    } else if (units.includes('%') && units.length > 1) {
      const message = `only some numbers in "${name}" are shown as percentages. Each is read as it is shown: 12.5% as 12.5.`;
      doubt('mixed-types', 'percentages', message, 'Read them as shown');
    } else if (units.includes('%'))
      remarks.push({ kind: 'read-as', message: `"${name}" is read as numbers, without the % sign.` });

    const merged = marksIn(this.#merged);
    if (merged.includes('year')) {
      const message = `the merged numbers in "${name}" are read as years, and repeated in each of their rows.`;
      remarks.push({ kind: 'merged-cells', message });
    } else if (merged.length > 0 && columns?.[name]?.fillDown === undefined) {
      const choices = {
        'Count it once': `fillDown.${name}=false`,
        'Repeat it in each row': `fillDown.${name}=true`,
      };
      const message = `each merged number in "${name}" is read in its first row only.`;
      remarks.push({ kind: 'merged-cells', message, doubted: [name], choices });
    }

    const stale = [
      ...this.#withoutResult.in(at, rows),
      ...(this.#hasResults ? [] : this.#withZero.in(at, rows)),
    ];
    const count = stale.reduce((sum, { from, to }) => sum + to - from + 1, 0);
    if (count > 0) {
      const message = `in "${name}", ${count === 1 ? '1 formula has' : `${count} formulas have`} no saved result. Open and save the file in a spreadsheet.`;
      doubt('cells-emptied', `formulas:${count}`, message, 'Go on without them');
    }
    return remarks;
  }

  #set(row: number, column: number, cell: GridCell): void {
    if (cell === null) return;
    if (!(row < excel.rows && column < excel.columns)) throw new Error('a cell lies outside its sheet');
    // Rows are mostly alike, and one that is made at its full width takes a third less memory than one that grew.
    const cells = (this.#rows[row] ??= this.#newRow(row));
    const grown = column + 1 - cells.length;
    for (let added = 0; added < grown; added++) cells.push(null);
    cells[column] = cell;
    if (grown > 0) this.#count(grown);
    if (column >= this.#width) this.#width = column + 1;
  }

  #newRow(row: number): GridCell[] {
    const width = (this.#rows[row - 1]?.findLastIndex((cell) => cell !== null) ?? -1) + 1;
    this.#count(width);
    return Array<GridCell>(width).fill(null);
  }

  #count(cells: number): void {
    if ((this.#cells += cells) <= limits.sheetCells) return;
    const limit = limits.sheetCells.toLocaleString('en');
    throw new FileError(
      `${this.#file} has over ${limit} cells in "${this.name}", which is the limit. Save it as CSV or Parquet.`,
    );
  }
}
