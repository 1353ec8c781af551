/** Grounds what an update sets: each column, and its new value. */
import type { Table } from '../../catalog/catalog.ts';
import { findColumn } from '../../catalog/lookup.ts';
import { link } from '../../link/link.ts';
import { literal } from '../../sql/plan/build.ts';
import { fail } from '../../sql/plan/fault.ts';
import { nounFor } from '../../text/wording.ts';
import { namingColumns } from '../../catalog/naming.ts';
import type { Assignment, ChangeContext } from '../plan.ts';
import { columnCalled } from './names.ts';
import { unquoted, type Setting } from './sentence.ts';
import { adjusted, valueFor } from './values.ts';

/** A name goes into one column, or its two words into a first and a last name. */
export async function nameAssignments(
  text: string,
  table: Table,
  context: ChangeContext,
): Promise<Assignment[]> {
  const columns = namingColumns(table);
  const parts = columns.length > 1 ? (unquoted(text) ?? text).split(' ') : [text];
  if (columns.length !== parts.length) {
    const choice = columns.map(({ name }) => name).join(' and ') || 'columns';
    fail(
      'column',
      `It is not clear where "${text}" goes in a ${nounFor(table.name).one}. Name the ${choice}.`,
    );
  }
  const values = await Promise.all(
    columns.map((column, at) => valueFor(parts[at]!, { table, column }, context)),
  );
  return columns.map(({ name }, at) => ({ column: name, value: values[at]! }));
}

/** "as shipped", "as discontinued", "as not active". */
async function stateAssignment(text: string, table: Table, context: ChangeContext): Promise<Assignment> {
  const state = text.replace(/^not /i, '');
  const { values, words } = await link(state, context);
  const [found, other] = values.filter(
    ({ table: owner, match, from, to }) =>
      owner === table.name &&
      (match === 'exact' || match === 'flag') &&
      to - from >= words.length - (unquoted(state) ? 2 : 0),
  );
  if (!found || other || (state !== text && found.match !== 'flag')) {
    const known = other ? 'More than one column' : 'No column';
    return fail('column', `${known} of ${table.name} knows "${text}". Say "set the … of … to ${text}".`);
  }
  const slot = { table, column: findColumn(table, found.column)! };
  return {
    column: found.column,
    value: state === text ? literal(found.values[0]!) : await valueFor('no', slot, context),
  };
}

export async function assignmentsOf(
  setting: Setting,
  table: Table,
  context: ChangeContext,
): Promise<Assignment[]> {
  if (setting.column === 'name') return nameAssignments(setting.value, table, context);
  if (setting.column === 'state') return [await stateAssignment(setting.value, table, context)];
  const slot = { table, column: await columnCalled(setting.column.words, table, context) };
  const value = await (setting.how === 'to'
    ? valueFor(setting.value, slot, context)
    : adjusted(setting, slot, context));
  return [{ column: slot.column.name, value }];
}
