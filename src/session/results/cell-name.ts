import type { Cell } from '../../engine/ports.ts';
import type { ResultColumn } from './columns.ts';

/** What a number stands for, where it is the code of a name or the start of a range. */
export function codeName({ names, step }: ResultColumn, cell: Cell | undefined): string | undefined {
  if (step && typeof cell === 'number') return `${cell} to under ${Number((cell + step).toFixed(9))}`;
  return typeof cell === 'number' || typeof cell === 'boolean' ? names?.[Number(cell)] : undefined;
}

/** The name of the group whose rows have no value. */
export const blank = '(blank)';

export function nameIn(column: ResultColumn, cell: Cell | undefined): string {
  return codeName(column, cell) ?? (cell === '' ? '(empty text)' : String(cell ?? blank));
}
