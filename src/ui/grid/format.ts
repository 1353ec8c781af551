/** How values and counts read on screen. Only the display rounds. */
import type { Cell } from '../../engine/ports.ts';
import type { ResultColumn } from '../../session/results/columns.ts';

const midnight = /[T ]00:00:00(\.0+)?$/;
const longestShown = 300;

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

/** Makes the function that writes a column's cells, so that its decimals line up. */
export function cellWriter(column: ResultColumn, sample: readonly Cell[]): (cell: Cell) => string {
  const fractions = sample
    .filter((cell) => typeof cell === 'number')
    .filter((cell) => !Number.isInteger(cell));
  // A stored value keeps its digits; a computed one has more than mean anything.
  const exact = fractions.map((cell) => String(cell).split('.')[1]?.length ?? Infinity);
  const longest = Math.max(0, ...exact);
  const small = fractions.every((cell) => Math.abs(cell) < 1);
  const decimals = longest <= 6 && !column.aggregated ? longest : Math.min(longest, small ? 4 : 2);

  return (cell) => {
    if (typeof cell === 'number') {
      const text = cell.toFixed(decimals);
      const misleads = (decimals === 0 && !Number.isInteger(cell)) || (Number(text) === 0 && cell !== 0);
      return misleads ? rounded(cell) : text;
    }
    const text = String(cell).slice(0, longestShown);
    return column.type === 'timestamp' ? text.replace(midnight, '').replace('T', ' ') : text;
  };
}

/** A number's digits in threes, for gaps that the style draws, so that copied text stays a plain number. */
export function digitGroups(text: string): string[] {
  const [, whole, rest = ''] = /^(-?\d{4,})(\.\d+)?$/.exec(text) ?? [];
  if (!whole) return [text];
  const groups = whole.split(/\B(?=(?:\d{3})+$)/);
  return groups.with(-1, `${groups.at(-1)}${rest}`);
}
