/**
 * Questions with their SQL, written by code about the user's own tables. They show a small model how these tables join,
 * and how little a reply should hold. They are the same for every question, so a prefix cache reads them once.
 */
import type { Catalog, Column, Table } from '../../catalog/catalog.ts';
import { findTable } from '../../catalog/lookup.ts';
import { isKey, isQuantity } from '../../catalog/roles.ts';
import { nounFor, spoken } from '../../text/wording.ts';
import { holdsDates } from '../../catalog/contents.ts';
import { namingColumns } from '../../catalog/naming.ts';
import { sqlName } from './sql-names.ts';

export interface Example {
  readonly question: string;
  readonly sql: string;
}

export function demonstrations(catalog: Catalog): Example[] {
  const tables = catalog.tables.filter(({ kind }) => kind === 'table');
  const [first] = tables;
  if (!first) return [];
  return [
    ...ofJoin(catalog),
    ...ofCategory(tables, catalog),
    ...ofQuantity(tables, catalog),
    {
      question: `How many ${nounFor(first.name).many} are there?`,
      sql: `SELECT COUNT(*) FROM ${sqlName(first.name)};`,
    },
  ];
}

function labelOf(table: Table): Column | undefined {
  return namingColumns(table)[0] ?? table.columns[0];
}

function ofJoin(catalog: Catalog): Example[] {
  const options = catalog.joins.flatMap(({ from, to }) => {
    const parent = findTable(catalog, to.table);
    const label = parent && labelOf(parent);
    const isSimple = from.table !== to.table && from.columns.length === 1;
    return label && isSimple ? { from, to, label, isNamed: namingColumns(parent).length > 0 } : [];
  });
  const edge = options.find(({ isNamed }) => isNamed) ?? options[0];
  if (!edge) return [];
  const { from, to, label } = edge;
  const [parent, child, name] = [to.table, from.table, label.name].map(sqlName);
  const [key, pointer] = [to, from].map(({ columns }) => sqlName(columns.join()));
  const [one, many] = [nounFor(to.table).one, nounFor(from.table).many];
  const grouped = `FROM ${parent} JOIN ${child} ON ${parent}.${key} = ${child}.${pointer} GROUP BY ${parent}.${key}`;
  return [
    {
      question: `Show the ${spoken(label.name)} of each ${one} and its number of ${many}.`,
      sql: `SELECT ${parent}.${name}, COUNT(*) ${grouped};`,
    },
    {
      question: `What is the ${spoken(label.name)} of the ${one} with the most ${many}?`,
      sql: `SELECT ${parent}.${name} ${grouped} ORDER BY COUNT(*) DESC LIMIT 1;`,
    },
    {
      question: `List the ${spoken(label.name)} of every ${one} that has no ${many}.`,
      sql: `SELECT ${name} FROM ${parent} WHERE ${key} NOT IN (SELECT ${pointer} FROM ${child});`,
    },
  ];
}

function firstColumn(
  tables: readonly Table[],
  suits: (table: Table, column: Column) => boolean,
): { table: Table; column: Column } | undefined {
  for (const table of tables) {
    const column = table.columns.find((each) => each !== labelOf(table) && suits(table, each));
    if (column) return { table, column };
  }
  return undefined;
}

function ofCategory(tables: readonly Table[], catalog: Catalog): Example[] {
  const found = firstColumn(
    tables,
    (table, column) =>
      column.type === 'text' &&
      column.profile?.repeats !== false &&
      !holdsDates(column) &&
      !isKey(table, column, catalog),
  );
  if (!found) return [];
  const [table, column] = [found.table.name, found.column.name].map(sqlName);
  return [
    {
      question: `Which ${nounFor(found.column.name).many} have at least two ${nounFor(found.table.name).many}?`,
      sql: `SELECT ${column} FROM ${table} GROUP BY ${column} HAVING COUNT(*) >= 2;`,
    },
  ];
}

function ofQuantity(tables: readonly Table[], catalog: Catalog): Example[] {
  const found = firstColumn(tables, (table, column) => isQuantity(table, column, catalog));
  const label = found && labelOf(found.table);
  if (!label) return [];
  const [table, column, name] = [found.table.name, found.column.name, label.name].map(sqlName);
  const [{ one, many }, quantity] = [nounFor(found.table.name), spoken(found.column.name)];
  return [
    {
      question: `Find the ${spoken(label.name)} and ${quantity} of the ${many} whose ${quantity} is above the average.`,
      sql: `SELECT ${name}, ${column} FROM ${table} WHERE ${column} > (SELECT AVG(${column}) FROM ${table});`,
    },
    {
      question: `What is the ${spoken(label.name)} of the ${one} with the lowest ${quantity}?`,
      sql: `SELECT ${name} FROM ${table} ORDER BY ${column} ASC LIMIT 1;`,
    },
  ];
}
