import { partOfName } from '../../engine/catalog/naming.ts';
import type { Cell } from '../../engine/ports.ts';
import type { ResultColumn } from './columns.ts';

/** What a number stands for, where it is the code of a name or the start of a range. */
export function codeName({ names, step }: ResultColumn, cell: Cell | undefined): string | undefined {
  if (step && typeof cell === 'number') return `${cell} to under ${Number((cell + step).toFixed(9))}`;
  return typeof cell === 'number' || typeof cell === 'boolean' ? names?.[Number(cell)] : undefined;
}

/** The name of the group whose rows have no value. */
export const blank = '(blank)';

/** The texts of the columns that together name a row. A first and a last name are one name. */
export function joinedNames(
  places: readonly number[],
  columns: readonly ResultColumn[],
  textAt: (place: number) => string,
): string {
  const parts = places.map((place) => partOfName(columns[place]!.name));
  const gap = (at: number): string => (parts[at - 1] === 'first' && parts[at] === 'last' ? ' ' : ' · ');
  return places.map((place, at) => (at > 0 ? gap(at) : '') + textAt(place)).join('');
}

export function nameIn(column: ResultColumn, cell: Cell | undefined): string {
  return codeName(column, cell) ?? (cell === '' ? '(empty text)' : String(cell ?? blank));
}
