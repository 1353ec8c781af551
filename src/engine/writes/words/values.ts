/** Turns the words for a new value into a value of its column's type. */
import type { Column, Table } from '../../catalog/catalog.ts';
import { findTable } from '../../catalog/lookup.ts';
import { yesValues } from '../../catalog/contents.ts';
import vocabulary from '../../catalog/name-words.json';
import { link } from '../../link/link.ts';
import { fold } from '../../text/spelling.ts';
import { inUnitOf, unitNamed, unitOfColumn } from '../../link/units.ts';
import {
  binary,
  call,
  column as columnOf,
  literal,
  select,
  table as tableSource,
} from '../../sql/plan/build.ts';
import { fail } from '../../sql/plan/fault.ts';
import { nounFor } from '../../text/wording.ts';
import type { Expr, Scalar } from '../../sql/plan/schema.ts';
import { isNumeric } from '../../sql/plan/types.ts';
import { holdsDates, holdsWrittenDates } from '../../catalog/contents.ts';
import { namingColumns } from '../../catalog/naming.ts';
import { pickedBy } from '../picked.ts';
import { tidyDecimals, type ChangeContext } from '../plan.ts';
import phrases from './phrases.json';
import { unquoted, type Setting } from './sentence.ts';
import { rowCalled } from './target.ts';

export interface Slot {
  readonly table: Table;
  readonly column: Column;
}

/** Words that more likely start a condition than belong to a value. */
const clause = /\s(where|when|if|unless|except|for|but|only|whose|from)\s/i;

function storedValues({ profile }: Column): Scalar[] {
  return profile?.frequent.map(({ value }) => value) ?? [];
}

async function numberIn(
  text: string,
  { name }: Column,
  context: ChangeContext,
): Promise<{ value: number; isPercent: boolean }> {
  const { numbers, words } = await link(text, context);
  const [number, other] = numbers;
  if (!number || other || number.ordinal || number.to - number.from < words.length) {
    fail('type', `${name} holds numbers, and "${text}" is not one.`);
  }
  const isPercent = /%|percent$/i.test(text);
  const unit = isPercent || /[$€£¥]/.test(text) ? undefined : unitNamed(number.unit ?? '');
  if (unit && !unitOfColumn(name, unit.name))
    fail('type', `${name} does not say its unit. Give the bare number.`);
  return { value: inUnitOf(number, name), isPercent };
}

async function numberFor(text: string, column: Column, context: ChangeContext): Promise<Expr> {
  if (/^-?\d{16,18}$/.test(text)) return literal(text, 'integer');
  const { value, isPercent } = await numberIn(text, column, context);
  if (isPercent)
    fail('type', `"${text}" could be stored as ${value} or as ${value / 100}. Give the bare number.`);
  if (column.type === 'integer' && !Number.isInteger(value)) {
    fail('type', `${column.name} holds whole numbers, and "${text}" is not one.`);
  }
  return literal(value);
}

/** In the form of the column's other values: SQLite compares dates as text. */
async function dateFor(text: string, column: Column, context: ChangeContext): Promise<Expr> {
  const { periods, words } = await link(text, context);
  const [period, other] = periods.filter(({ from, to }) => to - from === words.length);
  if (period && other) fail('type', `"${text}" could be ${period.start} or ${other.start}. Write it so.`);
  const isMoment = period && !['year', 'quarter', 'month', 'week'].includes(period.unit);
  const moment = fold(text) === 'now' ? context.now : isMoment ? period.start : undefined;
  if (!moment)
    return fail('type', `${column.name} holds dates, and "${text}" is not a day such as 2024-03-31.`);
  const sample = String(column.profile?.max ?? (column.type === 'date' ? '' : '0000-00-00 00:00:00'));
  const day = moment.slice(0, 10);
  return literal(sample.length > 10 ? `${day}${sample[10]}${moment.slice(11) || '00:00:00'}` : day);
}

function flagFor(text: string, column: Column): Expr | undefined {
  const yes = yesValues(column);
  const side = [vocabulary.yes, vocabulary.no].find((list) => list.includes(fold(text)));
  if (!yes || !side) return undefined;
  const stored = storedValues(column).find((value) => side.includes(fold(String(value))));
  if (stored !== undefined) return literal(stored);
  return column.type === 'text' ? undefined : literal(side === vocabulary.yes ? 1 : 0);
}

/** "Jazz" for a column that holds the key of a genre. */
async function keyFor(
  text: string,
  { table, column }: Slot,
  context: ChangeContext,
): Promise<Expr | undefined> {
  const { dataset, signal } = context;
  const edge = dataset.catalog.joins.find(
    ({ from }) => from.table === table.name && from.columns.join() === column.name,
  );
  const parent = edge && findTable(dataset.catalog, edge.to.table);
  if (!parent || /^\d+$/.test(text)) return undefined;
  const where = await pickedBy((await rowCalled(text, parent, context)).rows, parent, context);
  const query = select([columnOf(parent.name, edge.to.columns[0]!)], {
    from: tableSource(parent.name),
    where,
  });
  const { rows } = await dataset.run(query, { rowCap: 2, signal });
  const { one } = nounFor(parent.name);
  if (rows.length !== 1)
    fail('column', `"${text}" names ${rows.length > 1 ? 'more than one' : 'no'} ${one}. Give its key.`);
  return { kind: 'subquery', query };
}

function textFor(text: string, { table, column }: Slot): Expr {
  if (clause.test(text)) fail('shape', `If all of "${text}" is the new value, put it in quotes.`);
  // A status keeps the spelling that its column uses, where a name may be meant to get another.
  const isCategory = column.profile?.repeats && !namingColumns(table).includes(column);
  const stored = isCategory
    ? storedValues(column).find((value) => fold(String(value)) === fold(text))
    : undefined;
  return literal(stored ?? text);
}

export async function valueFor(text: string, slot: Slot, context: ChangeContext): Promise<Expr> {
  const { column } = slot;
  const exact = unquoted(text);
  if (exact === undefined && phrases.nothing.includes(fold(text))) return literal(null);
  const key = await keyFor(text, slot, context);
  if (key) return key;
  if (holdsDates(column) && !holdsWrittenDates(column)) return dateFor(exact ?? text, column, context);
  if (exact !== undefined && column.type === 'text') return literal(exact);
  const flag = flagFor(exact ?? text, column);
  if (flag) return flag;
  if (isNumeric(column.type)) return numberFor(exact ?? text, column, context);
  if (column.type === 'text' || column.type === 'time') return textFor(exact ?? text, slot);
  return fail('type', `"${text}" is no value for ${column.name}. Type the change as SQL.`);
}

/** "by 5", "by 10%". */
export async function adjusted(
  { how, value: text }: Setting,
  { table, column }: Slot,
  context: ChangeContext,
): Promise<Expr> {
  if (!isNumeric(column.type)) fail('type', `${column.name} does not hold numbers.`);
  const { value, isPercent } = await numberIn(text, column, context);
  const left = columnOf(table.name, column.name);
  const isWhole = column.type === 'integer';
  if (isWhole && !isPercent && !Number.isInteger(value)) fail('type', `${column.name} holds whole numbers.`);
  const factor = Number((1 + (how === 'raise' ? value : -value) / 100).toPrecision(15));
  const result = isPercent
    ? binary(left, '*', literal(factor))
    : binary(left, how === 'raise' ? '+' : '-', literal(value));
  if (!isWhole) return call('round', result, literal(tidyDecimals));
  return isPercent ? call('round', result) : result;
}
