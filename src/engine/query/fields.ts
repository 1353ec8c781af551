/** What the fields of a Query stand for in the catalog. */
import type { Catalog, Column, Formula, JoinEdge, Table } from '../catalog/catalog.ts';
import { findColumn, findTable } from '../catalog/lookup.ts';
import { keyColumns, namingColumns } from '../catalog/naming.ts';
import { isCalendar, roleOf } from '../catalog/roles.ts';
import { fail, failUnknown } from '../sql/plan/fault.ts';
import { collect, compact } from '../sql/plan/walk.ts';
import type { Expr, Field, Node, Place } from './query.ts';

export interface Name {
  readonly table: string;
  /** A column or a definition. */
  readonly column?: string;
}

export function nameOf(field: Field): Name {
  return {
    table: field.table,
    column: field.kind === 'rows' ? undefined : field.kind === 'column' ? field.column : field.name,
  };
}

export function tableAt(catalog: Pick<Catalog, 'tables'>, { table }: Place): Table {
  const names = (): string[] => catalog.tables.map(({ name }) => name);
  return findTable(catalog, table) ?? failUnknown('table', `There is no table "${table}"`, table, names());
}

export function requireColumn(table: Table, column: string): Column {
  const names = (): string[] => table.columns.map(({ name }) => name);
  const problem = `"${table.name}" has no column "${column}"`;
  return findColumn(table, column) ?? failUnknown('column', problem, column, names());
}

export function storedColumn(catalog: Catalog, field: Node<'column'>): Column {
  return requireColumn(tableAt(catalog, field), field.column);
}

/** The column of the entity for which an amount of these columns is taken once, as freight is for an order. */
export function entityOf(catalog: Catalog, fields: readonly Node<'column'>[]): string | undefined {
  const [entity, ...others] = new Set(
    fields.map((field) => {
      const column = storedColumn(catalog, field);
      return ['amount', 'total'].includes(roleOf(tableAt(catalog, field), column, catalog)) && column.per;
    }),
  );
  return (others.length === 0 && entity) || undefined;
}

export function formulasOf({ definitions }: Catalog): Formula[] {
  return definitions.filter((definition) => definition.kind !== 'term');
}

export function formulaAt(catalog: Catalog, { table, name }: Node<'named'>): Formula {
  return (
    formulasOf(catalog).find((formula) => formula.table === table && formula.name === name) ??
    fail('column', `"${name}" is no longer defined on ${table}.`)
  );
}

/** Whether a definition is a measure as it stands, and not a value of each row. */
export function isAggregated({ expr }: Formula): boolean {
  return collect(expr, 'aggregate').length > 0;
}

/** The keys to a table between which a question must choose: its own, and several from one table. */
export function rivalKeys({ joins }: Catalog, table: string): JoinEdge[] {
  const edges = joins.filter(({ from, to }) => to.table === table && from.columns.length === 1);
  const hasRival = ({ from }: JoinEdge): boolean =>
    edges.some((other) => other.from.table === from.table && other.from.columns[0] !== from.columns[0]);
  return edges.filter((edge) => edge.from.table === table || hasRival(edge));
}

/** Whether a key leads to a calendar, to which an earlier key of its table leads too: a date that must be named. */
export function isLaterDateKey(catalog: Catalog, edge: JoinEdge): boolean {
  const place = ({ from }: JoinEdge): number =>
    tableAt(catalog, from).columns.findIndex(({ name }) => name === from.columns[0]);
  return (
    isCalendar(tableAt(catalog, edge.to)) &&
    catalog.joins.some(
      (other) =>
        other.from.table === edge.from.table &&
        other.to.table === edge.to.table &&
        place(other) < place(edge),
    )
  );
}

export function keyEdge({ joins }: Catalog, { table, via }: Place): JoinEdge | undefined {
  if (!via) return undefined;
  const edges = joins.filter(({ from }) => from.table === via.table && from.columns[0] === via.column);
  return (
    edges.find(({ to }) => to.table === table) ??
    edges.find(({ from }) => from.table === table) ??
    fail('join', `${via.table}.${via.column} is no key to ${table}.`)
  );
}

export function columnIn({ table, via }: Place, column: string): Node<'column'> {
  return compact({ kind: 'column', table, column, via });
}

/**
 * The columns that stand for a value. A table's rows are known by their key and their name. Where they have no name,
 * a list shows all their columns, and a group their key alone.
 */
export function spread(catalog: Catalog, expr: Expr, as: 'list' | 'group'): Expr[] {
  if (expr.kind !== 'rows') return [expr];
  const table = tableAt(catalog, expr);
  const [key, naming] = [keyColumns(catalog, table), namingColumns(table)];
  const isWhole = expr.whole || (naming.length === 0 && (as === 'list' || key.length === 0));
  const columns = isWhole ? table.columns : [...new Set([...key, ...naming])];
  const isShown = (column: Column): boolean => !column.hidden || (as === 'group' && key.includes(column));
  return columns.filter(isShown).map(({ name }) => columnIn(expr, name));
}
