/** What a column is for, going by its name, type, values and keys. */
import { isNumeric } from '../sql/plan/types.ts';
import { nameWords } from '../text/name-words.ts';
import type { Catalog, Column, Role, Table } from './catalog.ts';
import { holdsDates, holdsYears, mayHoldNumbers, yesValues } from './contents.ts';
import { unitCostOf } from './derived-measures.ts';
import vocabulary from './name-words.json' with { type: 'json' };
import { singularWords } from './names.ts';

type Keys = Pick<Catalog, 'joins'>;

/** More different texts than this, in over half of the rows, are names or prose. */
const mostCategories = 20;
/** An order has a few lines, where a person has many. */
const leastRowsOfOwner = 5;
const inferred = new WeakMap<Column, Role>();

export function isKey(table: Table, { name }: Column, { joins }: Keys): boolean {
  const pointsElsewhere = joins.some(({ from }) => from.table === table.name && from.columns.includes(name));
  return pointsElsewhere || (table.primaryKey.length === 1 && table.primaryKey[0] === name);
}

export function roleOf(table: Table, column: Column, keys: Keys): Role {
  if (column.role) return column.role;
  const role = inferred.get(column) ?? infer(table, column);
  inferred.set(column, role);
  const isPointedAt = keys.joins.some(
    ({ to }) => to.table === table.name && to.columns.includes(column.name),
  );
  const isNumbering = isPointedAt && (role === 'amount' || role === 'level');
  return isNumbering || (role !== 'date' && isKey(table, column, keys)) ? 'identifier' : role;
}

/** The roles that its values allow. */
export function possibleRoles(column: Column): Role[] {
  if (holdsDates(column)) return ['date', 'category'];
  const flag: Role[] = yesValues(column) ? ['flag'] : [];
  const quantities: Role[] = mayHoldNumbers(column) ? ['amount', 'level', 'total'] : [];
  return [...flag, ...quantities, 'category', 'identifier', 'text'];
}

/** Whether its numbers measure something, and are not keys, codes, years or flags. */
export function isQuantity(table: Table, column: Column, keys: Keys): boolean {
  return ['amount', 'level', 'total'].includes(roleOf(table, column, keys));
}

/** Whether an amount is a length of time, whose average is asked for more often than its sum. */
export function isSpan({ name }: Column): boolean {
  return nameWords(name).some((word) => vocabulary.spans.includes(word));
}

/** Whether a date says when something should happen, and not when it did. */
export function isDeadline(column: Column): boolean {
  return (
    !column.role &&
    holdsDates(column) &&
    nameWords(column.name).some((word) => vocabulary.deadline.includes(word))
  );
}

/** Whether a table has one row for each day, as a star schema's calendar does. */
export function isCalendar(table: Table): boolean {
  const isDay = (column: Column): boolean => holdsDates(column) && column.profile?.repeats === false;
  return (
    /\b(date|calendar|day|time)$/.test(
      singularWords(table.name)
        .filter((word) => !vocabulary.tableNoise.includes(word))
        .join(' '),
    ) && table.columns.some(isDay)
  );
}

/**
 * The dates that say when a row happened, in the table's order. A date of birth or of the last edit does not, and the
 * dates of a person who repeats in the table come last, as deadlines do.
 */
export function eventDates(table: Table, keys: Keys): Column[] {
  const isIncidental = ({ name, role }: Column): boolean =>
    !role && nameWords(name).some((word) => vocabulary.incidental.includes(word));
  const isOfOwner = ({ per }: Column): boolean =>
    table.columns.some(
      ({ name, profile }) =>
        name === per &&
        (profile?.distinct ?? 0) * leastRowsOfOwner <= (table.rowCount ?? 0) &&
        !nameWords(name).some((word) => vocabulary.events.includes(word)),
    );
  return table.columns
    .filter((column) => roleOf(table, column, keys) === 'date' && !isIncidental(column))
    .sort((a, b) => Number(isOfOwner(a) || isDeadline(a)) - Number(isOfOwner(b) || isDeadline(b)));
}

function infer(table: Table, column: Column): Role {
  if (holdsDates(column)) return 'date';
  if (yesValues(column)) return 'flag';
  const { type, profile } = column;
  const words = singularWords(nameWords(column.name).join(' '));
  const last = words.at(-1) ?? '';
  const isFew = profile !== undefined && profile.distinct <= mostCategories;
  const isCoded =
    vocabulary.key.includes(last) ||
    vocabulary.code.includes(last) ||
    /code$|^line( item)?$|\bzip\b/.test(words.join(' '));
  if (!isNumeric(type) && profile?.textHolds !== 'number') {
    if (isCoded && (!isFew || last === 'id')) return 'identifier';
    const values = profile?.frequent.map(({ value }) => String(value)) ?? [];
    if (!isFew && values.length > 0 && values.every((value) => /^\S*\d\d\S*$/.test(value)))
      return 'identifier';
    return profile && !isFew && profile.distinct * 2 > (table.rowCount ?? 0) ? 'text' : 'category';
  }
  const isWhole = type !== 'real' || Boolean(profile?.frequent.every(({ value }) => Number.isInteger(value)));
  const [least, most] = [Number(profile?.min ?? NaN), Number(profile?.max ?? NaN)];
  const isThing = words.length === 1 && vocabulary.thing.includes(last) && least > 99;
  if (isWhole && (isCoded || isThing)) return 'identifier';
  // "Hours" adds up, where "hour" is a time of day.
  const isPartOfDate = words.length === 1 && vocabulary.calendar.includes(nameWords(column.name)[0]!);
  if (isWhole && (holdsYears(column) || isPartOfDate)) return 'category';
  // So many whole numbers that lead a table and never repeat are its rows' own.
  const isSerial = column === table.columns[0] && type === 'integer' && !isFew && profile?.repeats === false;
  if (isSerial) return 'identifier';
  const isClock = last === 'time' && !isFew && most > 1200 && most <= 2400;
  if (isWhole && isClock && profile!.frequent.every(({ value }) => Number(value) % 100 < 60))
    return 'category';
  const isFraction = !isWhole && least >= 0 && most <= 1 && vocabulary.discount.includes(last);
  const isPercentage = column.sign === '%' || profile?.marks?.includes('%');
  return isFraction ||
    isPercentage ||
    column === unitCostOf(table) ||
    words.some((word) => vocabulary.level.includes(word))
    ? 'level'
    : 'amount';
}
