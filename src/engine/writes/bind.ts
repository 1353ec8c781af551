/** Checks a change plan against the catalog, by binding the selects that stand for its parts. */
import type { Catalog, Table } from '../catalog/catalog.ts';
import { mustBind } from '../sql/plan/bind.ts';
import type { BoundPlan } from '../sql/plan/bound.ts';
import { literal, select, table as tableSource } from '../sql/plan/build.ts';
import { fail, failUnknown } from '../sql/plan/fault.ts';
import { sameName, tableNamed } from '../sql/plan/names.ts';
import type { Plan, Select } from '../sql/plan/schema.ts';
import { isGrouped } from '../sql/plan/select-parts.ts';
import type { ChangePlan, Delete, Insert, Update } from './plan.ts';

export interface BoundChange {
  readonly plan: ChangePlan;
  readonly table: Table;
  /** The columns that get values, spelt as in the catalog. */
  readonly columns: readonly string[];
  /**
   * For an update or a delete, one select: the new values, of the rows that it picks.
   * For an insert, one for each list of values, or its query.
   */
  readonly selects: readonly BoundPlan[];
}

export function bindOrFail(plan: Plan, catalog: Catalog): BoundPlan {
  const bound = mustBind(plan, catalog);
  const [other] = bound.otherJoins;
  if (other) fail('join', `The tables can be joined in more than one way. ${other.message}`);
  return bound;
}

function storedTable(name: string, catalog: Catalog): Table {
  const table = tableNamed(catalog, name);
  const names = catalog.tables.map((each) => each.name);
  if (!table) return failUnknown('table', `There is no table "${name}"`, name, names);
  if (table.kind === 'view') fail('table', `"${table.name}" is a view. Change the tables that it reads.`);
  return table;
}

function storedColumns(given: readonly string[], table: Table): string[] {
  const names = table.columns.map(({ name }) => name);
  const columns = given.map(
    (name) =>
      names.find((stored) => sameName(stored, name)) ??
      failUnknown('column', `"${table.name}" has no column "${name}"`, name, names),
  );
  const repeated = columns.find((name, at) => columns.indexOf(name) < at);
  if (repeated) fail('column', `"${repeated}" is given two values.`);
  return columns;
}

function bindInsert(plan: Insert, table: Table, catalog: Catalog): BoundChange {
  const columns = storedColumns(plan.columns ?? table.columns.map(({ name }) => name), table);
  const queries = 'kind' in plan.rows ? [plan.rows] : plan.rows.map((row) => select(row, { oneRow: true }));
  const selects = columns.length === 0 ? [] : queries.map((query) => bindOrFail(query, catalog));
  for (const { outputs } of selects) {
    if (outputs.length === columns.length) continue;
    fail('shape', `A row has ${outputs.length} values for ${columns.length} columns: ${columns.join(', ')}.`);
  }
  return { plan, table, columns, selects };
}

function bindPicked(plan: Update | Delete, table: Table, catalog: Catalog): BoundChange {
  const set = plan.kind === 'update' ? plan.set : [];
  const columns = storedColumns(
    set.map(({ column }) => column),
    table,
  );
  const values = set.length > 0 ? set.map(({ value }) => value) : [literal(1)];
  const from = tableSource(table.name, plan.alias);
  const bound = bindOrFail(select(values, { from, where: plan.where }), catalog);
  if (isGrouped(bound.plan as Select)) fail('shape', 'A new value cannot be an aggregate; use a subquery.');
  return { plan, table, columns, selects: [bound] };
}

/** Throws a `PlanFault`. */
export function bindChange(plan: ChangePlan, catalog: Catalog): BoundChange {
  const table = storedTable(plan.table, catalog);
  return plan.kind === 'insert' ? bindInsert(plan, table, catalog) : bindPicked(plan, table, catalog);
}
