/** What a column is for, going by its name, type and profile. */
import type { Catalog, Column, Table } from '../catalog/catalog.ts';
import { isNumeric } from '../sql/plan/types.ts';
import { holdsYears } from '../planners/network/column-kinds.ts';
import { nameWords } from './names.ts';

export function isKey(table: Table, { name }: Column, catalog: Catalog): boolean {
  const pointsElsewhere = catalog.joins.some(
    ({ from }) => from.table === table.name && from.columns.includes(name),
  );
  return (
    table.primaryKey.includes(name) || pointsElsewhere || /^(id|key|uuid)$/.test(nameWords(name).at(-1) ?? '')
  );
}

/** Whether its numbers measure something, and are not keys, codes, years or flags. */
export function isQuantity(table: Table, column: Column, catalog: Catalog): boolean {
  if (!isNumeric(column.type) || isKey(table, column, catalog) || holdsYears(column)) return false;
  const isFlag = column.profile?.distinct === 2 && column.profile.min === 0 && column.profile.max === 1;
  const last = nameWords(column.name).at(-1) ?? '';
  return !isFlag && !/^(code|zip|phone|number|month|day|latitude|longitude|index)$/.test(last);
}

export function partOfName(column: string): 'first' | 'last' | undefined {
  const name = nameWords(column).join(' ');
  if (/\b(first|given|personal|fore) ?name|name first|^first$/.test(name)) return 'first';
  return /\b(last|family|sur) ?name|name last|^last$/.test(name) ? 'last' : undefined;
}
