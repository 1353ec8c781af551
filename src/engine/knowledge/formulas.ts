/** Turns a measure or filter, as a person wrote it, into a typed expression. */
import type { Catalog, Column, Formula, Table } from '../catalog/catalog.ts';
import { findColumn } from '../catalog/lookup.ts';
import { keyColumns } from '../catalog/naming.ts';
import type { BoundPlan } from '../sql/plan/bound.ts';
import { column, select, table } from '../sql/plan/build.ts';
import { fail } from '../sql/plan/fault.ts';
import type { Expr, Plan } from '../sql/plan/schema.ts';
import { valuesOf } from '../sql/plan/select-parts.ts';
import { isNumeric } from '../sql/plan/types.ts';
import { collect, compact, isPlan, map, mapChildren, same, type PlanNode } from '../sql/plan/walk.ts';
import { mustLift } from './checked.ts';
import type { WrittenFormula } from './knowledge.ts';
import { nameKey } from './merge.ts';
import { requireTable } from './names.ts';
import { quotedName } from './references.ts';
import { mustBind } from '../sql/plan/bind.ts';
import { bareColumns } from '../sql/plan/columns.ts';
import { requireColumn } from '../query/fields.ts';

export interface BoundFormula {
  readonly formula: Formula;
  /** Selects the formula from its table. */
  readonly bound: BoundPlan;
}

function onlyValue(plan: Plan, home: Table): Expr {
  const { kind, outputs, from, ...clauses } =
    plan.kind === 'select' ? compact(plan) : { ...plan, outputs: [], from: undefined };
  const [output, ...more] = outputs;
  const isBare = Object.keys(clauses).length === 0 && same(from, table(home.name));
  if (output?.kind !== 'value' || more.length > 0 || !isBare) {
    fail('shape', 'Write one expression, with no SELECT, FROM or WHERE around it.');
  }
  return output.expr;
}

/** A misspelt name that was taken for text would make a filter quietly match nothing. */
function unquoteNames(expr: Expr, sql: string): Expr {
  return map(expr, (node) => {
    const name = quotedName(node, sql);
    return name === undefined ? node : { kind: 'column', name };
  });
}

/** Inside a formula on another table, `COUNT(*)` must still count the rows of its own. */
function atHome({ name, table: home, expr }: Formula, catalog: Catalog): Expr {
  const stored = requireTable(catalog, home);
  const isFull = ({ nullable, profile }: Column): boolean =>
    !nullable || (profile?.nullShare === 0 && !profile.sampled);
  const [full] = [...keyColumns(catalog, stored), ...stored.columns.filter(isFull)];
  function counted(node: PlanNode): PlanNode {
    if (node.kind !== 'aggregate') return isPlan(node) ? node : mapChildren(node, counted);
    if (node.args.length > 0) return node;
    if (!full)
      fail('shape', `"${name}" counts the rows of ${home}, which has no key to count them by from here.`);
    return { ...node, args: [column(home, full.name)] };
  }
  return counted(expr) as Expr;
}

function checkShape({ kind }: WrittenFormula, expr: Expr, bound: BoundPlan): void {
  const type = bound.typeOf(expr);
  const aggregates = collect(expr, 'aggregate').length > 0;
  if (collect(expr, 'window').length > 0) fail('shape', `A ${kind} cannot hold a window function.`);
  if (kind === 'filter') {
    if (aggregates) fail('shape', 'A filter tests one row at a time. Put a total or a count in a subquery.');
    if (type !== 'boolean') fail('type', 'A filter is a condition, such as a comparison. This is a value.');
  } else if (aggregates && bareColumns(expr).length > 0) {
    fail('shape', 'This mixes an aggregate with a value of one row. Put every column inside an aggregate.');
  } else if (!aggregates && !isNumeric(type) && type !== 'other') {
    fail(
      'type',
      type === 'boolean'
        ? 'This is a condition: make it a filter.'
        : `A measure is a number. This is ${type}.`,
    );
  }
}

/** `others` are formulas that it may name, as in `revenue - cost`. A column wins over one of the same name. */
export async function bindFormula(
  written: WrittenFormula,
  catalog: Catalog,
  others: readonly WrittenFormula[],
  within: readonly WrittenFormula[] = [],
): Promise<BoundFormula> {
  const { kind, name, description, synonyms, sql, dialect } = written;
  if (within.includes(written)) fail('shape', `"${name}" is defined in terms of itself.`);
  const home = requireTable(catalog, written.table);
  const quote = dialect === 'bigquery' ? '`' : '"';
  const from = quote + home.name.replaceAll(quote, quote + quote) + quote;
  const lifted = await mustLift(`SELECT ${sql}\nFROM ${from}`, catalog, dialect);
  const typed = unquoteNames(onlyValue(lifted, home), sql);

  const inner = new Map<Expr, Expr>();
  for (const used of collect(typed, 'column')) {
    if (used.source !== undefined || findColumn(home, used.name)) continue;
    const namesakes = others.filter((other) => nameKey(other.name) === nameKey(used.name));
    const other = namesakes.find((each) => each.table === written.table) ?? namesakes[0];
    if (!other) requireColumn(home, used.name);
    const { formula } = await bindFormula(other!, catalog, others, [...within, written]);
    inner.set(used, formula.table === home.name ? formula.expr : atHome(formula, catalog));
  }
  const whole = map(typed, (node) => (isPlan(node) ? node : (inner.get(node) ?? node)));

  const bound = mustBind(select([whole], { from: table(home.name) }), catalog);
  const expr = valuesOf(bound.plan)[0]!.expr;
  checkShape(written, expr, bound);
  return {
    formula: compact({ kind, name, description, synonyms, table: home.name, expr, origin: 'user' }),
    bound,
  };
}
