/**
 * For a plan that no Query can say: those of its parts that a Query can, gathered in one pipeline. It tells which
 * fields, values and calculations the plan uses. It does not mean the plan, and never runs.
 */
import type { Catalog } from '../../catalog/catalog.ts';
import type { BoundPlan } from '../../sql/plan/bound.ts';
import { orFailure } from '../../sql/plan/fault.ts';
import type { Select, Expr as Sql } from '../../sql/plan/schema.ts';
import { isGrouped, sourcesOf, valuesOf } from '../../sql/plan/select-parts.ts';
import { collect, isPlan, mapChildren } from '../../sql/plan/walk.ts';
import type { Expr, Order, Pipeline, Stage } from '../query.ts';
import { columnOf, figure, keeping, rowsOf } from '../tree.ts';
import type { Reader } from './reader.ts';
import { raiseValue } from './values.ts';

/** A value that only the plan can say. */
const unknown = figure(0);

/** What a window does, whatever it runs over. */
function calculationOf(sql: Sql, of: Expr): Expr {
  if (sql.kind !== 'window') return of;
  if (sql.fn === 'lag' || sql.fn === 'lead') return { kind: 'change', of, as: 'previous' };
  if (sql.args.length === 0 || sql.fn === 'ntile') return { kind: 'rank', of, within: [] };
  const { start } = sql.frame ?? {};
  return start ? { kind: 'rolling', fn: 'avg', of, periods: 1 - start } : { kind: 'running', of };
}

export function outline(bound: BoundPlan, catalog: Catalog): Pipeline {
  const loose: Expr[] = [];
  const reader: Reader = { catalog, tests: [], count: () => ({ kind: 'count' }), raise };

  function raise(sql: Sql): Expr {
    const origin = sql.kind === 'column' && bound.originOf(sql);
    if (origin) return columnOf(origin.table, origin.column);
    const raised = orFailure(() => raiseValue(sql, reader));
    if (!('errors' in raised)) return raised;
    const parts: Expr[] = [];
    mapChildren(sql, (child) => (isPlan(child) || parts.push(raise(child)), child));
    loose.push(...parts);
    const own = calculationOf(sql, parts[0] ?? unknown);
    return 'negated' in sql && sql.negated ? { kind: 'not', of: own } : own;
  }

  function stagesOf(select: Select): Stage[] {
    const { where, having, joins = [], groupBy = [], orderBy = [], limit, offset, distinct } = select;
    const values = valuesOf(select).map(({ expr }) => raise(expr));
    const order = orderBy.map(({ expr, descending }): Order => ({ of: raise(expr), down: descending }));
    const filters = joins.flatMap(({ on }) => (on && collect(on, 'literal').length > 0 ? on : []));
    const stages: (Stage | false)[] = [
      ...keeping([where ?? [], having ?? [], filters].flat().map(raise)),
      isGrouped(select)
        ? { kind: 'summarise', measures: values, by: groupBy.map(raise) }
        : { kind: 'show', values, distinct },
      limit === undefined
        ? order.length > 0 && { kind: 'sort', order }
        : { kind: 'top', count: limit, skip: offset, order, within: [] },
    ];
    return stages.filter((stage) => stage !== false);
  }

  const selects = collect(bound.plan, 'select', { nested: true });
  const read = selects.flatMap(sourcesOf).flatMap((source) => (source.kind === 'table' ? source.table : []));
  const tables = catalog.tables.map(({ name }) => name).filter((name) => read.includes(name));
  const stages = selects.flatMap(stagesOf);
  const excludes = bound.plan.kind === 'set' && bound.plan.op === 'except';
  if (excludes) loose.push({ kind: 'not', of: unknown });
  return {
    kind: 'pipeline',
    table: tables[0] ?? '',
    stages: [...stages, { kind: 'show', values: [...tables.map(rowsOf), ...loose] }],
  };
}
