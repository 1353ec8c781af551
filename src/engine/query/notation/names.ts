/** What a name in the notation stands for. */
import type { Catalog, Table } from '../../catalog/catalog.ts';
import { findColumn, findTable } from '../../catalog/lookup.ts';
import { fail, failUnknown } from '../../sql/plan/fault.ts';
import { sameName } from '../../sql/plan/names.ts';
import { formulasOf, tableAt } from '../fields.ts';
import type { Field } from '../query.ts';
import { columnOf, rowsOf } from '../tree.ts';

/** A column wins over a definition of the same name. */
function membersOf(catalog: Catalog, table: Table, name: string): Field[] {
  const column = findColumn(table, name);
  const formula = formulasOf(catalog).find((each) => each.table === table.name && sameName(each.name, name));
  return [
    ...(column ? [columnOf(table.name, column.name)] : []),
    ...(formula ? [{ kind: 'named' as const, table: table.name, name: formula.name }] : []),
  ];
}

function unknown(name: string, tables: readonly Table[]): never {
  const names = tables.flatMap((table) => [table.name, ...table.columns.map((column) => column.name)]);
  return failUnknown('column', `Nothing is named "${name}"`, name, names);
}

export function qualifiedField(catalog: Catalog, owner: string, name: string): Field {
  const table = tableAt(catalog, { table: owner });
  return membersOf(catalog, table, name)[0] ?? unknown(name, [table]);
}

/** A bare name is a member of the nearest of `homes`, or else a table, or else the member of one other table. */
export function bareField(catalog: Catalog, homes: readonly string[], name: string): Field {
  const [own] = homes.flatMap((table) => membersOf(catalog, tableAt(catalog, { table }), name));
  const table = findTable(catalog, name);
  if (own ?? table) return own ?? rowsOf(table!.name);
  const [only, ...more] = catalog.tables.flatMap((each) => membersOf(catalog, each, name).slice(0, 1));
  if (more.length > 0) fail('column', `"${name}" is in ${only!.table} and in ${more[0]!.table}: say which.`);
  return only ?? unknown(name, catalog.tables);
}
