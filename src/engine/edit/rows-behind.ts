/** The rows that one aggregate cell was computed from. */
import type { Catalog } from '../catalog/catalog.ts';
import { bind } from '../sql/plan/bind.ts';
import type { BoundPlan } from '../sql/plan/bound.ts';
import { and, compare, literal, output, select as selectOf } from '../sql/plan/build.ts';
import type { AggregateExpr, Expr, Plan, Select } from '../sql/plan/schema.ts';
import { isNumeric, isTemporal } from '../sql/plan/types.ts';
import { collect, same } from '../sql/plan/walk.ts';
import type { Cell } from '../ports.ts';
import { columnsAt, hasAggregate, looksUp, outputsOf, tablesOf, type Place } from './sources.ts';
import { formulaName } from './wording.ts';

/** The indexes of the columns whose cells have rows behind them. */
export function columnsWithRows(plan: Plan, catalog: Catalog): number[] {
  const checked = bind(plan, catalog);
  const select = checked.ok && checked.bound.plan;
  if (!select || select.kind !== 'select' || tablesOf(select, catalog).length === 0) return [];
  return outputsOf(select).flatMap((expr, index) => (hasAggregate(expr) ? index : []));
}

/** `row` is a row of the plan's result. */
export function rowsBehind(
  plan: Plan,
  row: readonly Cell[],
  index: number,
  catalog: Catalog,
): Plan | undefined {
  const checked = bind(plan, catalog);
  if (!checked.ok || checked.bound.plan.kind !== 'select') return undefined;
  const { bound } = checked;
  const select = checked.bound.plan;
  const cell = outputsOf(select)[index];
  const aggregates = cell ? collect(cell, 'aggregate') : [];
  const place = summedTable(aggregates, select, catalog);
  if (aggregates.length === 0 || !place) return undefined;

  // A ratio is made of all the group's rows; one aggregate, of those that it takes in.
  const [only] = aggregates.every((other) => same(other, aggregates[0])) ? aggregates : [];
  const [value] = only?.args ?? [];
  const takenIn = and(only?.filter, value && { kind: 'isNull', operand: value, negated: true });
  const columns: Expr[] = columnsAt(place).map(({ expr }) => expr);
  const computed = value && value.kind !== 'literal' && !columns.some((other) => same(other, value));
  const rows: Select = {
    kind: 'select',
    with: select.with,
    outputs: [
      ...columns.map((expr) => output(expr)),
      ...(computed ? [output(value, formulaName(value, catalog))] : []),
    ],
    distinct: isRepeated(place, select, catalog) && place.table.primaryKey.length > 0 && !computed,
    from: select.from,
    joins: select.joins,
    where: and(select.where, ...sameGroup(select, row, bound), takenIn, matched(place, select)),
  };
  const result = bind(rows, catalog);
  return result.ok ? result.bound.plan : undefined;
}

function isRepeated({ source }: Place, select: Select, catalog: Catalog): boolean {
  return (select.joins ?? []).some((join) => looksUp(join, source, select, catalog));
}

/** Of the tables that the aggregates read, the one with the finest rows. */
function summedTable(
  aggregates: readonly AggregateExpr[],
  select: Select,
  catalog: Catalog,
): Place | undefined {
  const read = aggregates.flatMap(({ args }) => args.flatMap((arg) => collect(arg, 'column')));
  const all = tablesOf(select, catalog);
  const named = all.filter(({ source }) => read.some((column) => column.source === source));
  const places = named.length > 0 ? named : all;
  return places.find((place) => !isRepeated(place, select, catalog)) ?? places[0];
}

/** A left join's row of NULLs is no row of its table. */
function matched({ source }: Place, select: Select): Expr | undefined {
  const join = select.joins?.find(
    (other) => other.source.kind === 'table' && (other.source.alias ?? other.source.table) === source,
  );
  return join?.type === 'left' ? join.on : undefined;
}

function sameGroup(select: Select, row: readonly Cell[], bound: BoundPlan): Expr[] {
  const keys = select.groupBy ?? [];
  const cells = outputsOf(select).map((expr, index) => ({ expr, cell: row[index] ?? null }));
  const plain = cells.filter(({ expr }) => collect(expr, 'window').length === 0);
  const labels = keys.length > 0 ? plain.filter(({ expr }) => !hasAggregate(expr)) : [];
  const labelled = labels.map(({ expr, cell }) => equals(expr, cell, bound));

  // Groups that share a label, such as two people of one name, are told apart by their figures.
  const figures = plain
    .filter(({ expr }) => hasAggregate(expr))
    .map(({ expr, cell }) => nearly(expr, cell, bound));
  const unseen = keys.filter((key) => !labels.some(({ expr }) => same(expr, key)));
  return [
    ...labelled,
    ...unseen.map((key): Expr => {
      const { from, joins, groupBy } = select;
      const where = and(select.where, ...labelled);
      return {
        kind: 'inQuery',
        operand: key,
        query: selectOf([key], { from, joins, where, groupBy, having: and(...figures) }),
      };
    }),
  ];
}

function equals(expr: Expr, cell: Cell, bound: BoundPlan): Expr {
  if (cell === null) return { kind: 'isNull', operand: expr };
  const type = bound.typeOf(expr);
  const isSpeltOut =
    typeof cell === 'string' && (isTemporal(type) || (isNumeric(type) && /^-?[\d.]+$/.test(cell)));
  return compare(expr, '=', literal(cell, isSpeltOut ? type : undefined));
}

function nearly(expr: Expr, cell: Cell, bound: BoundPlan): Expr {
  if (typeof cell !== 'number' || bound.typeOf(expr) === 'integer') return equals(expr, cell, bound);
  const slack = Math.abs(cell) * 1e-9;
  return { kind: 'between', operand: expr, low: literal(cell - slack), high: literal(cell + slack) };
}
