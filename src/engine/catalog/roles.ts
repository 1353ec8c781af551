/** What a column is for, going by its name, type, values and keys. */
import { isNumeric } from '../sql/plan/types.ts';
import { nameWords } from '../text/name-words.ts';
import type { Catalog, Column, Role, Table } from './catalog.ts';
import { holdsDates, holdsYears, yesValues } from './contents.ts';
import vocabulary from './name-words.json' with { type: 'json' };
import { singularWords } from './names.ts';

type Keys = Pick<Catalog, 'joins'>;

/** More different texts than this, in over half of the rows, are names or prose. */
const mostCategories = 20;
const inferred = new WeakMap<Column, Role>();

export function isKey(table: Table, { name }: Column, { joins }: Keys): boolean {
  const pointsElsewhere = joins.some(({ from }) => from.table === table.name && from.columns.includes(name));
  return pointsElsewhere || (table.primaryKey.length === 1 && table.primaryKey[0] === name);
}

export function roleOf(table: Table, column: Column, keys: Keys): Role {
  if (column.role) return column.role;
  const role = inferred.get(column) ?? infer(table, column);
  inferred.set(column, role);
  return role !== 'date' && isKey(table, column, keys) ? 'identifier' : role;
}

/** Whether its numbers measure something, and are not keys, codes, years or flags. */
export function isQuantity(table: Table, column: Column, keys: Keys): boolean {
  return ['amount', 'level', 'total'].includes(roleOf(table, column, keys));
}

function infer(table: Table, column: Column): Role {
  if (holdsDates(column)) return 'date';
  if (yesValues(column)) return 'flag';
  const { type, profile } = column;
  const words = singularWords(nameWords(column.name).join(' '));
  const last = words.at(-1) ?? '';
  const isFew = profile !== undefined && profile.distinct <= mostCategories;
  const isCoded = vocabulary.key.includes(last) || vocabulary.code.includes(last);
  if (!isNumeric(type) && profile?.textHolds !== 'number') {
    if (isCoded && (!isFew || last === 'id')) return 'identifier';
    const values = profile?.frequent.map(({ value }) => String(value)) ?? [];
    if (!isFew && values.length > 0 && values.every((value) => /^\S*\d\d\S*$/.test(value)))
      return 'identifier';
    return profile && !isFew && profile.distinct * 2 > (table.rowCount ?? 0) ? 'text' : 'category';
  }
  const isWhole = type !== 'real' || Boolean(profile?.frequent.every(({ value }) => Number.isInteger(value)));
  if (
    isWhole &&
    (isCoded || (words.length === 1 && vocabulary.thing.includes(last) && Number(profile?.min) > 99))
  )
    return 'identifier';
  // "Hours" adds up, where "hour" is a time of day.
  const isCalendar = words.length === 1 && vocabulary.calendar.includes(nameWords(column.name)[0]!);
  if (isWhole && (holdsYears(column) || isCalendar)) return 'category';
  return words.some((word) => vocabulary.level.includes(word)) ? 'level' : 'amount';
}
