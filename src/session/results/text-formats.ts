/** Rows as CSV, pasteable cells, JSON and Markdown. */
import { csvFormatRow, tsvFormatRow } from 'd3-dsv';
import type { Cell, Rows } from '../../engine/ports.ts';

type Table = Pick<Rows, 'columns' | 'rows'>;

const startsFormula = /^\s*[=+\-@]|^[\t\r]/;
const plainNumber = /^-\d+(\.\d+)?$/;

/** A spreadsheet runs text that starts like a formula, quoted or not; a leading apostrophe keeps it text. */
function inert(cell: Cell): string {
  const text = String(cell ?? '');
  return typeof cell === 'string' && startsFormula.test(text) && !plainNumber.test(text) ? `'${text}` : text;
}

/** NULL is an empty field, and empty text is `""`. The byte-order mark tells Excel that the file is UTF-8. */
export function toCsv({ columns, rows }: Table): string[] {
  const line = (row: readonly Cell[]): string =>
    `${row.map((cell) => (cell === '' ? '""' : csvFormatRow([inert(cell)]))).join(',')}\r\n`;
  return ['\uFEFF', line(columns), ...rows.map(line)];
}

export function toPasteable(rows: Rows['rows']): string {
  return rows.map((row) => tsvFormatRow(row.map(inert))).join('\n');
}

export function toJson({ columns, rows }: Table): string[] {
  // Written by hand, because an object would move names such as "2024" to the front.
  const keys = uniqueNames(columns).map((name) => JSON.stringify(name));
  const lines = rows.map((row, index) => {
    const fields = row.map((cell, column) => `${keys[column]}: ${JSON.stringify(cell)}`);
    return `  {${fields.join(', ')}}${index < rows.length - 1 ? ',' : ''}\n`;
  });
  return ['[\n', ...lines, ']\n'];
}

export function toMarkdown({ columns, rows }: Table): string[] {
  const text = (cell: Cell): string =>
    cell === null
      ? '*NULL*'
      : String(cell)
          .replace(/[\\`*_[\]<>|~&$]/g, '\\$&')
          .replace(/\r\n?|\n/g, '<br>');
  const line = (row: readonly Cell[]): string => `| ${row.map(text).join(' | ')} |\n`;
  return [line(columns), line(columns.map(() => '---')), ...rows.map(line)];
}

/** A result may repeat a name; JSON and Parquet may not. */
export function uniqueNames(names: readonly string[]): string[] {
  const taken = new Set(names);
  return names.map((name, index) => {
    if (names.indexOf(name) === index) return name;
    let copy = 2;
    while (taken.has(`${name}_${copy}`)) copy++;
    taken.add(`${name}_${copy}`);
    return `${name}_${copy}`;
  });
}
