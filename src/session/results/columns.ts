/** What each column of a result is for. The grid and the chart both follow it. */
import type { Catalog } from '../../engine/catalog/catalog.ts';
import { holdsYears } from '../../engine/catalog/contents.ts';
import { columnAt } from '../../engine/catalog/lookup.ts';
import { isQuantity } from '../../engine/catalog/roles.ts';
import { cycleName } from '../../engine/query/describe/phrases.ts';
import { storedColumn, tableAt } from '../../engine/query/fields.ts';
import { binWidth } from '../../engine/query/lower/bins.ts';
import type { Expr as Figure } from '../../engine/query/query.ts';
import { addsUp, sortOf } from '../../engine/query/sorts.ts';
import { collect as partsIn, is } from '../../engine/query/tree.ts';
import { bind } from '../../engine/sql/plan/bind.ts';
import type { BoundPlan } from '../../engine/sql/plan/bound.ts';
import type { Expr, Plan, ValueType } from '../../engine/sql/plan/schema.ts';
import { selectsOf, valuesOf } from '../../engine/sql/plan/select-parts.ts';
import { isNumeric } from '../../engine/sql/plan/types.ts';
import { collect, same } from '../../engine/sql/plan/walk.ts';
import type { Cell, Rows } from '../../engine/ports.ts';
import { partitions } from '../../report/reach.ts';
import type { Meaning } from './meanings.ts';
import { formatOf, sqlFormat, type Format } from './units.ts';

export interface ResultColumn extends Format {
  readonly name: string;
  readonly type: ValueType;
  /** A `code` is a number that names something, such as a key: it is never summed, plotted or grouped in threes. */
  readonly role: 'measure' | 'time' | 'category' | 'code';
  /** Whether a cell sums up other rows. */
  readonly aggregated: boolean;
  /** Whether it is a sum or a count, so that no rows make 0. */
  readonly isTotal?: boolean;
  /** The columns in several of whose groups one thing may be counted, as a customer is in several months. */
  readonly overlaps?: readonly number[];
  /** For the starts of ranges: how wide each is. */
  readonly step?: number;
  /** What each number stands for, as 1 does for Monday. */
  readonly names?: readonly (string | undefined)[];
}

type Typed = Pick<ResultColumn, 'name' | 'type'>;

const isoPeriod = /^\d{4}(-Q[1-4]|-\d\d(-\d\d([T ]\d\d(:\d\d){0,2}(\.\d+)?)?)?)?$/;
const yearName = /year/i;
const rowsToJudgeBy = 200;

export function describeColumns(
  result: Rows,
  plan: Plan | null,
  meanings: readonly Meaning[] | undefined,
  catalog: Catalog,
): ResultColumn[] {
  const checked = plan && bind(plan, catalog);
  const bound = checked?.ok ? checked.bound : undefined;
  const isSummary = meanings?.some(({ figure }) => figure !== undefined) ?? false;
  return result.columns.map((name, index) => {
    const values = result.rows.slice(0, rowsToJudgeBy).flatMap((row) => row[index] ?? []);
    const column = { name, type: typeOf(values, bound?.outputs[index]?.type) };
    const meaning = meanings?.[index];
    if (!meaning) return fromSql(column, values, index, bound, catalog);
    const described = fromQuery(column, meaning, isSummary, catalog);
    if (!described.isTotal) return described;
    const overlaps = meanings.flatMap(({ written, figure }, at) =>
      figure !== undefined || isRegrouped(meaning.written) || partitions(written, meaning.written, catalog)
        ? []
        : at,
    );
    return { ...described, overlaps };
  });
}

function isTotal(figure: Figure): boolean {
  if (is(figure, 'where')) return isTotal(figure.of);
  return addsUp(figure) || is(figure, 'share') || (is(figure, 'aggregate') && figure.fn === 'distinct');
}

/** A sum of an earlier summary's figures takes each of that summary's rows once. */
function isRegrouped(figure: Figure): boolean {
  return (
    is(figure, 'aggregate') && figure.fn === 'sum' && partsIn(figure.of, 'aggregate', 'count').length > 0
  );
}

function fromQuery(
  typed: Typed,
  { written, figure }: Meaning,
  isSummary: boolean,
  catalog: Catalog,
): ResultColumn {
  const column = { ...typed, aggregated: figure !== undefined };
  const sort = sortOf(catalog, written);
  const stored = written.kind === 'column' && {
    table: tableAt(catalog, written),
    column: storedColumn(catalog, written),
  };
  const isYear =
    stored &&
    holdsYears(stored.column) &&
    !isQuantity(stored.table, stored.column, catalog) &&
    yearName.test(typed.name);
  if (sort === 'date' || written.kind === 'period' || isYear) return { ...column, role: 'time' };
  if (sort === 'test') return { ...column, role: 'category', names: ['no', 'yes'] };
  if (written.kind === 'cycle')
    return {
      ...column,
      role: 'category',
      names: Array.from({ length: 13 }, (_, at) => cycleName(written, at)),
    };
  if (!isNumeric(typed.type)) return { ...column, role: 'category' };
  if (is(written, 'bins')) return { ...column, role: 'code', step: binWidth(written, catalog) };
  const isAmount = stored ? isQuantity(stored.table, stored.column, catalog) : !is(written, 'rank');
  const role = isAmount && (column.aggregated || !isSummary) ? 'measure' : 'code';
  return {
    ...column,
    role,
    isTotal: isTotal(written),
    ...(isAmount && formatOf(written, catalog)),
  };
}

/** With no Query, the plan's shape and the values must tell. */
function fromSql(
  typed: Typed,
  values: readonly Cell[],
  index: number,
  bound: BoundPlan | undefined,
  catalog: Catalog,
): ResultColumn {
  const expr = bound && valuesOf(bound.plan)[index]?.expr;
  const column = { ...typed, aggregated: expr !== undefined && collect(expr, 'aggregate').length > 0 };
  if (isTime(column, values, expr)) return { ...column, role: 'time' };
  if (!isNumeric(typed.type)) return { ...column, role: 'category' };
  const isGroup = bound && selectsOf(bound.plan)[0]?.groupBy?.some((key) => same(key, expr));
  if (!column.aggregated && (isGroup || isCode(typed, expr, bound, catalog)))
    return { ...column, role: 'code' };
  const format =
    expr &&
    sqlFormat(expr, (named) => {
      const origin = bound.originOf(named);
      return origin && columnAt(catalog, origin);
    });
  const adds = expr?.kind === 'aggregate' && !expr.distinct && ['sum', 'total', 'count'].includes(expr.fn);
  return { ...column, role: 'measure', isTotal: adds, ...format };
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

/** A column that the SQL makes has the role that its name would give a stored one. */
function isCode(
  typed: Typed,
  expr: Expr | undefined,
  bound: BoundPlan | undefined,
  catalog: Catalog,
): boolean {
  const origin = expr?.kind === 'column' ? bound?.originOf(expr) : undefined;
  const stored = origin && columnAt(catalog, origin);
  if (stored) return !isQuantity(tableAt(catalog, origin), stored, catalog);
  const made = { ...typed, declaredType: '', nullable: true };
  return !isQuantity({ name: '', kind: 'view', columns: [made], primaryKey: [] }, made, catalog);
}
