/** What each column of a result is for, read from the plan's shape. The grid and the chart both follow it. */
import type { Catalog } from '../../engine/catalog/catalog.ts';
import { bind } from '../../engine/sql/plan/bind.ts';
import type { BoundPlan } from '../../engine/sql/plan/bound.ts';
import type { Expr, Plan, Select, ValueType } from '../../engine/sql/plan/schema.ts';
import { collect, same } from '../../engine/sql/plan/walk.ts';
import type { Cell, Rows } from '../../engine/ports.ts';

export interface ResultColumn {
  readonly name: string;
  readonly type: ValueType;
  /** A `code` is a number that names something, such as a key: it is never summed, plotted or grouped in threes. */
  readonly role: 'measure' | 'time' | 'category' | 'code';
  /** Whether a cell sums up other rows. */
  readonly aggregated: boolean;
}

const isoPeriod = /^\d{4}(-Q[1-4]|-\d\d(-\d\d([T ]\d\d(:\d\d){0,2}(\.\d+)?)?)?)?$/;
const codeName = /(^|[_\s])(id|code|zip|key|no)$|[a-z](Id|ID|Code|Key)$|^(ID|Id)$/;
const yearName = /year/i;
const rowsToJudgeBy = 200;

export function describeColumns(result: Rows, plan: Plan | null, catalog: Catalog): ResultColumn[] {
  const checked = plan && bind(plan, catalog);
  const bound = checked?.ok ? checked.bound : undefined;
  const select = bound && firstSelect(bound.plan);

  return result.columns.map((name, index) => {
    const values = result.rows
      .slice(0, rowsToJudgeBy)
      .map((row) => row[index] ?? null)
      .filter((value) => value !== null);
    const output = select?.outputs[index];
    const expr = output?.kind === 'value' ? output.expr : undefined;
    const type = typeOf(values, bound?.outputs[index]?.type);
    const aggregated = expr !== undefined && collect(expr, 'aggregate').length > 0;
    const column = { name, type, aggregated };

    if (isTime(column, values, expr)) return { ...column, role: 'time' };
    if (type !== 'integer' && type !== 'real') return { ...column, role: 'category' };
    if (aggregated) return { ...column, role: 'measure' };
    if (codeName.test(name) || (bound && expr && isKey(expr, bound, catalog)))
      return { ...column, role: 'code' };
    return { ...column, role: select && expr && isGrouping(expr, select) ? 'code' : 'measure' };
  });
}

function firstSelect(plan: Plan): Select {
  return plan.kind === 'select' ? plan : firstSelect(plan.left);
}

/** The binder's type where it knows one, and otherwise the values'. */
function typeOf(values: readonly Cell[], bound: ValueType | undefined): ValueType {
  if (bound && bound !== 'other') return bound;
  if (values.length === 0) return 'other';
  if (values.every(Number.isInteger)) return 'integer';
  if (values.every((value) => typeof value === 'number')) return 'real';
  return values.every((value) => typeof value === 'boolean') ? 'boolean' : 'text';
}

function isTime(
  column: Omit<ResultColumn, 'role'>,
  values: readonly Cell[],
  expr: Expr | undefined,
): boolean {
  if (column.type === 'date' || column.type === 'timestamp' || expr?.kind === 'bucket') return true;
  if (values.length === 0 || !values.every((value) => isoPeriod.test(String(value)))) return false;
  if (values.some((value) => String(value).includes('-'))) return true;
  // Four digits alone could be a count or a postcode.
  return (
    !column.aggregated && (yearName.test(column.name) || (expr?.kind === 'call' && column.type === 'text'))
  );
}

function isKey(expr: Expr, bound: BoundPlan, catalog: Catalog): boolean {
  const origin = expr.kind === 'column' ? bound.originOf(expr) : undefined;
  if (!origin) return false;
  const keys = [
    ...catalog.tables.map(({ name, primaryKey }) => ({ table: name, columns: primaryKey })),
    ...catalog.joins.map(({ from }) => from),
  ];
  return keys.some(({ table, columns }) => table === origin.table && columns.includes(origin.column));
}

function isGrouping(expr: Expr, select: Select): boolean {
  return (select.groupBy ?? []).some((key) => same(key, expr));
}
