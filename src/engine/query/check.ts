/** Checks a Query against the catalog: its names, the sort of each node, and what each stage can see. */
import type { Catalog } from '../catalog/catalog.ts';
import { yesValues } from '../catalog/contents.ts';
import { fail } from '../sql/plan/fault.ts';
import { same } from '../sql/plan/walk.ts';
import { keyEdge, storedColumn, tableAt } from './fields.ts';
import { printExpr } from './notation/print.ts';
import type { Expr, Pipeline, Query, Stage } from './query.ts';
import { isCalculation, isMeasure, sortOf, type Sort } from './sorts.ts';
import { is, isField, isQuery, pipelinesOf, walk } from './tree.ts';

/** What a stage can see. With no `groups`, the rows of the tables. */
export interface Sight {
  readonly table: string;
  readonly groups?: readonly Expr[];
  readonly figures: readonly Sort[];
}

/** Throws a `PlanFault` that names the part. */
export function checkQuery(query: Query, catalog: Catalog): void {
  for (const pipeline of pipelinesOf(query)) {
    tableAt(catalog, pipeline);
    pipeline.stages.forEach((stage, at) => {
      if (stage.kind === 'show' && at < pipeline.stages.length - 1) fail('shape', '"show" comes last.');
      checkStage(stage, sightAt(catalog, pipeline, at), catalog);
    });
  }
}

export function sightAt(catalog: Catalog, { table, stages }: Pipeline, index: number): Sight {
  return stages.slice(0, index).reduce<Sight>(
    (sight, stage) => {
      const sort = (expr: Expr): Sort => sortOf(catalog, expr, sight.figures);
      if (stage.kind === 'summarise') return { table, groups: stage.by, figures: stage.measures.map(sort) };
      return stage.kind === 'derive' ? { ...sight, figures: [...sight.figures, sort(stage.of)] } : sight;
    },
    { table, figures: [] },
  );
}

/** Whether a field has one value in each group: it is a group, or belongs to a table that is one. */
export function isCarried(groups: readonly Expr[], expr: Expr): boolean {
  const owns = (group: Expr): boolean =>
    group.kind === 'rows' && isField(expr) && group.table === expr.table && same(group.via, expr.via);
  return groups.some((group) => same(group, expr) || owns(group));
}

function checkStage(stage: Stage, outer: Sight, catalog: Catalog): void {
  function wrong(expr: Expr, problem: string): never {
    return fail('type', `${printExpr(expr, outer.table, catalog)} ${problem}.`);
  }

  function need(expr: Expr, sight: Sight, ...sorts: Sort[]): void {
    value(expr, sight);
    if (!sorts.includes(sortOf(catalog, expr, sight.figures)))
      wrong(expr, `is no ${sorts[0] === 'test' ? 'condition' : sorts[0]}`);
  }

  function measure(expr: Expr, sight: Sight): void {
    if (!isMeasure(catalog, expr)) wrong(expr, 'is no measure: take its sum, its average or a count');
    switch (expr.kind) {
      case 'arithmetic':
        for (const side of [expr.left, expr.right]) if (side.kind !== 'literal') measure(side, sight);
        return;
      case 'where':
      case 'rate':
        measure(expr.of, sight);
        return need(expr.test, sight, 'test');
      case 'count':
        if (expr.of && !sight.groups) value(expr.of, sight);
        return;
      case 'correlation':
        return [expr.left, expr.right].forEach((side) => need(side, sight, 'number'));
      case 'percentile':
        if (!(expr.percent >= 0 && expr.percent <= 100)) wrong(expr, 'needs a percentage from 0 to 100');
        return need(expr.of, sight, 'number');
      case 'aggregate':
        if (expr.fn === 'distinct') return value(expr.of, sight);
        if (expr.fn !== 'min' && expr.fn !== 'max') return need(expr.of, sight, 'number');
        return need(expr.of, sight, 'number', 'date', 'text', 'label');
      default:
        if (sight.groups) wrong(expr, 'is a measure of rows, and cannot be taken over groups');
    }
  }

  function compared(of: Expr, others: readonly Expr[], sight: Sight): void {
    need(of, sight, 'number', 'text', 'date', 'label');
    const isDate = sortOf(catalog, of, sight.figures) === 'date';
    for (const other of others) {
      if (isDate) need(other, sight, 'date', 'period', 'text');
      else need(other, sight, 'number', 'text');
    }
  }

  function value(expr: Expr, sight: Sight): void {
    if (sight.groups && isCarried(sight.groups, expr)) return;
    if (isMeasure(catalog, expr)) wrong(expr, 'is a measure: put it in a summarise, and use its # figure');
    if (isCalculation(expr)) wrong(expr, 'needs a derive of its own');
    if (isField(expr) || expr.kind === 'has') {
      if (sight.groups) wrong(expr, 'is not among the groups of the summarise before it');
    }
    if (isField(expr)) {
      tableAt(catalog, expr);
      keyEdge(catalog, expr);
      return void sortOf(catalog, expr);
    }
    switch (expr.kind) {
      case 'figure':
        if (!sight.figures[expr.n - 1]) wrong(expr, 'is no figure at this stage');
        return;
      case 'arithmetic':
        return [expr.left, expr.right].forEach((side) => need(side, sight, 'number'));
      case 'duration':
        return [expr.left, expr.right].forEach((side) => need(side, sight, 'date'));
      case 'period':
      case 'cycle':
        return need(expr.of, sight, 'date');
      case 'bins':
        if (
          expr.edges.some(
            (edge, at, { length }) => edge <= (expr.edges[at - 1] ?? (length > 1 ? -Infinity : 0)),
          )
        )
          wrong(expr, 'needs a width above 0, or edges that rise');
        return need(expr.of, sight, 'number');
      case 'overall':
        expr.within.forEach((group) => value(group, sight));
        return measure(expr.of, sight);
      case 'compare':
        return compared(expr.left, [expr.right], sight);
      case 'between':
        return compared(expr.of, [expr.low, expr.high], sight);
      case 'in':
        return compared(expr.of, expr.values, sight);
      case 'like':
      case 'among':
        return compared(expr.of, [], sight);
      case 'empty':
        return need(expr.of, sight, 'number', 'text', 'date');
      case 'yes':
        if (expr.of.kind !== 'column' || !yesValues(storedColumn(catalog, expr.of)))
          wrong(expr.of, 'is no yes-or-no column');
        return value(expr.of, sight);
      case 'has':
        if (!is(expr.of, 'rows', 'column') || (expr.of.kind === 'column' && !expr.test))
          wrong(expr, 'needs a related table, or a column and a condition');
        value(expr.of, sight);
        return expr.test && need(expr.test, sight, 'test');
      case 'not':
        return need(expr.of, sight, 'test');
      case 'and':
      case 'or':
        return expr.parts.forEach((part) => need(part, sight, 'test'));
      default:
    }
  }

  function grouped(within: readonly Expr[]): void {
    within.forEach((group) => need(group, outer, 'text', 'number', 'date', 'label', 'rows', 'test'));
  }

  function calculation(expr: Expr): void {
    if (!outer.groups) wrong(expr, 'needs a summarise before it');
    if (expr.kind === 'growth') return [expr.left, expr.right].forEach((side) => need(side, outer, 'number'));
    if (!is(expr, 'share', 'change', 'running', 'rolling', 'rank')) return value(expr, outer);
    if (expr.kind !== 'change' && outer.groups.length === 0) wrong(expr, 'needs groups');
    if (expr.kind === 'rolling' && !(Number.isInteger(expr.periods) && expr.periods > 1))
      wrong(expr, 'needs two periods or more');
    if ('within' in expr) grouped(expr.within);
    if (expr.kind === 'rank') need(expr.of, outer, 'number', 'date');
    else need(expr.of, outer, 'number');
  }

  walk(stage, (part) => !isQuery(part) || (checkQuery(part, catalog), false));
  switch (stage.kind) {
    case 'keep':
      return need(stage.test, outer, 'test');
    case 'summarise':
      stage.measures.forEach((each) => measure(each, outer));
      return grouped(stage.by);
    case 'derive':
      return calculation(stage.of);
    case 'show':
      return grouped(stage.values);
    case 'top':
      if (![stage.count - 1, stage.skip ?? 0].every((count) => Number.isSafeInteger(count) && count >= 0))
        fail('shape', '"top" needs a whole number above 0.');
      if (stage.within.length > 0 && stage.order.length === 0) fail('shape', '"within" needs an order.');
      return grouped([...stage.within, ...stage.order.map(({ of }) => of)]);
    case 'sort':
      return grouped(stage.order.map(({ of }) => of));
  }
}
