/** Reads the XML of one sheet into its cells. */
import { utils, type Range } from '@e965/xlsx';
import type { NumberFormat } from './formats.ts';
import { isTotalFormula } from './formulas.ts';
import type { Sheet } from './sheet.ts';
import { isTrue, ownText, RichText, type Attributes, type Listener } from './xml.ts';

export interface Book {
  readonly strings: readonly string[];
  /** By a cell's style. */
  readonly formats: readonly NumberFormat[];
}

function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++)
    column = column * 26 + (reference.charCodeAt(at) & 31);
  return column - 1;
}

export function cellListener(sheet: Sheet, { strings, formats }: Book): Listener {
  const inline = new RichText();
  const merges: Range[] = [];
  /** Whether a formula that is filled across several cells is a total. */
  const shared = new Map<string | undefined, boolean>();
  let [row, column] = [-1, -1];
  let cell: Attributes = {};
  let formula: Attributes = {};
  let value: string | undefined;
  let isTotal: boolean | undefined;

  function endCell(): void {
    const { t: type = 'n', s: style = 0 } = cell;
    if (type === 'inlineStr') sheet.setText(row, column, inline.take() || (value ?? ''));
    else if (value && type === 'n')
      sheet.setNumber(row, column, Number(value), formats[Number(style)] ?? formats[0]!);
    else if (value && type === 's') sheet.setText(row, column, strings[Number(value)] ?? missingString());
    else if (value && type === 'b') sheet.setText(row, column, String(isTrue(value)));
    else if (value)
      sheet.setText(row, column, type === 'd' ? value.replace(/T00:00:00(\.0+)?Z?$/, '') : ownText(value));
    if (isTotal === undefined) return;
    const hasResult = Boolean(value) || (type === 'str' && value === '') || type === 'inlineStr';
    sheet.setFormula(row, column, isTotal, !hasResult ? 'none' : value === '0' ? 'zero' : 'other');
  }

  return {
    open(name, attributes) {
      if (name === 'c') {
        cell = attributes;
        column = attributes.r ? columnOf(attributes.r) : column + 1;
        value = isTotal = undefined;
      } else if (name === 'row') {
        row = attributes.r ? Number(attributes.r) - 1 : row + 1;
        column = -1;
        // A collapsed group of rows is still part of its table.
        if (isTrue(attributes.hidden) && !Number(attributes.outlineLevel)) sheet.hiddenRows.add(row);
      } else if (name === 'f') formula = attributes;
      else if (name === 'mergeCell') merges.push(utils.decode_range(attributes.ref ?? ''));
      else inline.open(name);
    },
    close(name, text) {
      if (name === 'v') value = text;
      else if (name === 'c') endCell();
      else if (name === 'f') {
        isTotal = text ? isTotalFormula(text, column) : (shared.get(formula.si) ?? false);
        if (text && formula.si) shared.set(formula.si, isTotal);
      } else if (name === 'mergeCells') sheet.merge(merges);
      else inline.close(name, text);
    },
  };
}

function missingString(): never {
  throw new Error("a cell's text is missing");
}
