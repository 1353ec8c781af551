/** What a change can be split by: the categories of the measured rows, and of the things that they belong to. */
import type { Catalog, Column, Table } from '../../engine/catalog/catalog.ts';
import { namingColumns } from '../../engine/catalog/naming.ts';
import { isKey, roleOf } from '../../engine/catalog/roles.ts';
import { tableAt } from '../../engine/query/fields.ts';
import { membership } from '../../engine/query/normal.ts';
import type { Expr, Field } from '../../engine/query/query.ts';
import { collect, columnOf, ownFields, rowsOf } from '../../engine/query/tree.ts';
import { same } from '../../engine/sql/plan/walk.ts';
import { isClock } from '../clock.ts';
import { homesOf, tablesAbove } from '../reach.ts';
import type { Change } from './change.ts';

const mostValues = 5000;

function isTelling(table: Table, column: Column, catalog: Catalog): boolean {
  const { distinct = 2, nullShare = 0, repeats } = column.profile ?? {};
  const role = roleOf(table, column, catalog);
  // In a flat table, a customer's or a shop's code is all that there is of them.
  const isEntity =
    role === 'identifier' && !isKey(table, column, catalog) && 5 * distinct <= (table.rowCount ?? 0);
  const varies = distinct + Number(nullShare > 0) > 1 && distinct <= mostValues && repeats !== false;
  // An employee's phone number is only another name for the employee.
  const isShared = !column.profile || distinct < 0.8 * (table.rowCount ?? Infinity);
  return (
    !column.hidden &&
    column.type !== 'blob' &&
    isShared &&
    varies &&
    (role === 'category' || role === 'flag' || isEntity)
  );
}

/** Those of the nearest tables first and, in each, those with the fewest values. */
export function dimensionsOf({ table, kept, measure, before, after }: Change, catalog: Catalog): Field[] {
  const [home = table, ...others] = homesOf(measure, catalog);
  const tables = tablesAbove(home, catalog)
    .filter((name) => others.every((other) => tablesAbove(other, catalog).includes(name)))
    .map((name) => tableAt(catalog, { table: name }))
    .filter(({ hidden }) => !hidden);
  // That cancellations are concentrated in cancelled orders is no news.
  const settled: Expr[] = [
    ...[before, after, ...collect(measure, 'where', 'rate').map(({ test }) => test)].flatMap(ownFields),
    ...kept.flatMap((test) => (membership(test)?.values.length === 1 ? ownFields(test) : [])),
  ];
  return tables
    .flatMap((each): Field[] => {
      const naming = each.name === home ? [] : namingColumns(each);
      const columns = each.columns
        .filter((column) => !naming.includes(column) && isTelling(each, column, catalog))
        .sort((a, b) => (a.profile?.distinct ?? 0) - (b.profile?.distinct ?? 0))
        .map(({ name }) => columnOf(each.name, name));
      const isThing = naming.length > 0 && (each.rowCount ?? 0) <= mostValues;
      return [...(isThing ? [rowsOf(each.name)] : []), ...columns];
    })
    .filter((field) => !isClock(field, catalog) && !settled.some((other) => same(other, field)));
}
