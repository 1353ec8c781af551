/** Lays what a person said of a table or column over the catalog. */
import type { Catalog, Column, Table } from '../catalog/catalog.ts';
import { isUnique } from '../catalog/lookup.ts';
import { possibleRoles, roleOf } from '../catalog/roles.ts';
import { fail } from '../sql/plan/fault.ts';
import { compact } from '../sql/plan/walk.ts';
import type { Note } from './knowledge.ts';
import { distinctNames } from './merge.ts';
import { requireTable } from './names.ts';
import { requireColumn } from '../query/fields.ts';

function annotated<Target extends Table | Column>(target: Target, note: Note): Target {
  const synonyms = distinctNames([...(target.synonyms ?? []), ...(note.synonyms ?? [])]);
  return { ...target, ...compact({ description: note.description, synonyms, hidden: note.hidden }) };
}

function notedColumn(table: Table, column: Column, note: Note): Column {
  // That a price is the same throughout a genre does not make it the genre's, to be added once.
  const isRecast =
    (note.role === 'amount' || note.role === 'total') && roleOf(table, column, { joins: [] }) === 'level';
  const { role = column.role, per = isRecast ? undefined : column.per } = note;
  if (note.role && !possibleRoles(column).includes(note.role))
    fail('type', `The values of ${column.name} do not suit the role "${note.role}".`);
  const key = per ? requireColumn(table, per) : undefined;
  if (key === column) fail('column', `${column.name} cannot be taken once for each of its own values.`);
  return { ...annotated(column, note), role, per: key?.name };
}

function notedTable(table: Table, note: Note): Table {
  if (note.column !== undefined) {
    const target = requireColumn(table, note.column);
    return {
      ...table,
      columns: table.columns.with(table.columns.indexOf(target), notedColumn(table, target, note)),
    };
  }
  const key = note.primaryKey?.map((name) => requireColumn(table, name).name);
  const isKey = key && table.primaryKey.length === 0 && isUnique(table, key) !== false;
  return { ...annotated(table, note), primaryKey: isKey ? key : table.primaryKey };
}

/** The other tables keep their identity, and with it what was cached about them. */
export function withNote(catalog: Catalog, note: Note): Catalog {
  const table = requireTable(catalog, note.table);
  return { ...catalog, tables: catalog.tables.with(catalog.tables.indexOf(table), notedTable(table, note)) };
}
