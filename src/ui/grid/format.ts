/** How values and counts read on screen. Only the display rounds. */
import type { Cell } from '../../engine/ports.ts';
import { codeName, nameIn } from '../../session/results/cell-name.ts';
import type { ResultColumn } from '../../session/results/columns.ts';
import type { ResultView } from '../../session/results/reply.ts';
import type { Format } from '../../session/results/units.ts';

const midnight = /[T ]00:00:00(\.0+)?$/;
const longestShown = 300;
const mostHeadlines = 3;
/** What is left when two sums that are equal are subtracted in binary. */
const noise = 1e-10;
const suffixes = { money: '', percent: '%', points: ' pp' };

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function duration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

/** Two decimals, or three digits of a number too small for them. */
export function rounded(value: number): string {
  if (Number.isInteger(value)) return String(value);
  return Math.abs(value) < 1 ? String(Number(value.toPrecision(3))) : value.toFixed(2);
}

/** Whether a result is drawn as a few big numbers. */
export function isHeadline({ rowCount, columns }: ResultView): boolean {
  const areFigures = columns.length <= mostHeadlines && columns.every(({ aggregated }) => aggregated);
  return rowCount === 1 && (columns.length === 1 || areFigures);
}

/** A number's digits with its direction, its currency and its unit. */
export function withUnit(digits: string, { unit, currency = '', signed }: Format): string {
  const isZero = !/[1-9]/.test(digits);
  const direction = isZero ? '' : digits.startsWith('-') ? '-' : signed ? '+' : '';
  const prefix = /\p{L}$/u.test(currency) ? `${currency} ` : currency;
  return direction + prefix + digits.replace(/^-/, '') + (unit ? suffixes[unit] : '');
}

/** Makes the function that writes a column's cells, so that its decimals line up. */
export function cellWriter(column: ResultColumn, sample: readonly Cell[]): (cell: Cell) => string {
  const fractions = sample
    .filter((cell) => typeof cell === 'number')
    .filter((cell) => !Number.isInteger(cell));
  // A stored value keeps its digits; a computed one has more than mean anything.
  const exact = fractions.map((cell) => String(cell).split('.')[1]?.length ?? Infinity);
  const longest = Math.max(0, ...exact);
  const small = !column.unit && fractions.every((cell) => Math.abs(cell) < 1);
  const needed = longest <= 6 && !column.aggregated ? longest : Math.min(longest, small ? 4 : 2);
  const hasCents = column.unit === 'money' && (column.currency !== '¥' || needed > 0);
  const decimals = hasCents ? Math.max(2, needed) : needed;

  return (cell) => {
    const name = codeName(column, cell);
    if (name) return name;
    if (typeof cell === 'number') {
      const text = cell.toFixed(decimals);
      const misleads =
        (decimals === 0 && !Number.isInteger(cell)) ||
        (Number(text) === 0 && Math.abs(cell) > (column.signed ? noise : 0));
      return Number.isFinite(cell) ? withUnit(misleads ? rounded(cell) : text, column) : text;
    }
    const text = String(cell).slice(0, longestShown);
    if (column.role === 'measure' && /^-?\d+(\.\d+)?$/.test(text)) return withUnit(text, column);
    return column.type === 'timestamp' ? text.replace(midnight, '').replace('T', ' ') : text;
  };
}

/** A number's digits in threes, for commas that the style draws, so that copied text stays a plain number. */
export function digitGroups(text: string): string[] {
  const [, lead = '', whole, rest = ''] = /^([^\d.]*)(\d{4,})((?:\.\d+)?(?:%| pp)?)$/.exec(text) ?? [];
  if (!whole) return [text];
  const groups = whole.split(/\B(?=(?:\d{3})+$)/);
  return groups.map((group, at) => (at === 0 ? lead : '') + group + (at === groups.length - 1 ? rest : ''));
}

/** One cell for a sentence or a chart, with commas between its thousands. */
export function writeAlone(column: ResultColumn, cell: Cell): string {
  if (cell === null || cell === '') return column.aggregated ? '–' : nameIn(column, cell);
  const text = cellWriter(column, [cell])(cell);
  return column.role === 'measure' ? digitGroups(text).join(',') : text;
}
