/** Turns one typed INSERT, UPDATE or DELETE into a change plan. */
import type { Catalog } from '../catalog/catalog.ts';
import { fail } from '../sql/plan/fault.ts';
import { tableNamed } from '../sql/plan/names.ts';
import type { Expr } from '../sql/plan/schema.ts';
import { liftExpr } from '../sql/lift-expr.ts';
import { liftQuery } from '../sql/lift-query.ts';
import { conventions, type Lifting } from '../sql/lifting.ts';
import { loadParser } from '../sql/parser.ts';
import { expectOnly, unsupported } from '../sql/syntax.ts';
import type { ObjectName, Query, SqlExpr, TableWithJoins } from '../sql/syntax.ts';
import type { Assignment, ChangePlan, Delete, Insert, Update } from './plan.ts';

interface SqlInsert {
  readonly table: { readonly TableName?: ObjectName };
  readonly columns: readonly ObjectName[];
  readonly source?: Query;
  readonly or?: string;
  readonly on?: unknown;
}

interface SqlUpdate {
  readonly table: TableWithJoins;
  readonly assignments: readonly { target: { ColumnName?: ObjectName }; value: SqlExpr }[];
  readonly selection?: SqlExpr;
  readonly from?: unknown;
  readonly or?: string;
}

interface SqlDelete {
  readonly from: { readonly WithFromKeyword?: readonly TableWithJoins[] };
  readonly selection?: SqlExpr;
}

type SqlChange = Partial<{ Insert: SqlInsert; Update: SqlUpdate; Delete: SqlDelete; Query: Query }>;

function nameOf(name: ObjectName): string {
  return name
    .map((part) => part.Identifier.value)
    .join('.')
    .replace(/^main\./i, '');
}

function liftingOver(catalog: Catalog, table = ''): Lifting {
  const names = [tableNamed(catalog, table)?.columns ?? []];
  return { ...conventions.sqlite, catalog, queries: new Map(), names, windows: [] };
}

function liftPicked(
  [from, ...others]: readonly TableWithJoins[],
  selection: SqlExpr | undefined,
  catalog: Catalog,
): Omit<Delete, 'kind'> {
  const named = from?.relation.Table;
  if (!named || from.joins.length + others.length > 0)
    return unsupported('a change to several tables at once');
  expectOnly(named, ['name', 'alias']);
  if (!selection) fail('shape', 'There is no WHERE to say which rows. For every row, write WHERE TRUE.');
  const table = nameOf(named.name);
  return { table, alias: named.alias?.name.value, where: liftExpr(liftingOver(catalog, table), selection) };
}

function liftUpdate(node: SqlUpdate, catalog: Catalog): Update {
  if (node.from) unsupported('UPDATE … FROM; use a subquery');
  if (node.or) unsupported(`UPDATE OR ${node.or.toUpperCase()}`);
  expectOnly(node, ['table', 'assignments', 'selection']);
  const picked = liftPicked([node.table], node.selection, catalog);
  const set = node.assignments.map(({ target, value }): Assignment => ({
    column: nameOf(target.ColumnName ?? unsupported('a list of columns in SET; set each by itself')),
    value: liftExpr(liftingOver(catalog, picked.table), value),
  }));
  return { kind: 'update', ...picked, set };
}

function liftDelete(node: SqlDelete, catalog: Catalog): Delete {
  expectOnly(node, ['from', 'selection']);
  return { kind: 'delete', ...liftPicked(node.from.WithFromKeyword ?? [], node.selection, catalog) };
}

function liftRows(source: Query, lifting: Lifting): Insert['rows'] {
  const lists = source.body.Values?.rows;
  if (!lists) return liftQuery(lifting, source);
  expectOnly(source, ['body']);
  return lists.map(({ content }) => content.map((value): Expr => liftExpr(lifting, value)));
}

function liftInsert(node: SqlInsert, catalog: Catalog): Insert {
  if (node.on) unsupported('ON CONFLICT; use INSERT OR IGNORE, or an UPDATE');
  expectOnly(node, ['table', 'into', 'columns', 'source', 'or']);
  const onConflict = node.or === 'Ignore' ? 'ignore' : node.or === 'Replace' ? 'replace' : undefined;
  if (node.or && !onConflict) unsupported(`INSERT OR ${node.or.toUpperCase()}`);
  const table = nameOf(node.table.TableName ?? unsupported('an INSERT into a function'));
  if (!node.source) return { kind: 'insert', table, columns: [], rows: [[]], onConflict };
  const columns = node.columns.length > 0 ? node.columns.map(nameOf) : undefined;
  return { kind: 'insert', table, columns, rows: liftRows(node.source, liftingOver(catalog)), onConflict };
}

/** Throws a `PlanFault`. Names are checked later, as the change is compiled. */
export async function liftChange(sql: string, catalog: Catalog): Promise<ChangePlan> {
  const statements: readonly SqlChange[] = (await loadParser())(sql, 'sqlite');
  if (statements.length > 1) fail('shape', 'One change is one statement. Make them one after another.');
  const { Insert: insert, Update: update, Delete: removal, Query: query } = statements[0] ?? {};
  if (insert) return liftInsert(insert, catalog);
  if (update) return liftUpdate(update, catalog);
  if (removal) return liftDelete(removal, catalog);
  if (query?.with && !query.body.Select) unsupported('WITH before a change; put it in the subquery');
  return fail('shape', 'Only an INSERT, an UPDATE or a DELETE can run here.');
}
