/** Turns a checked Query into a Plan, one stage at a time. */
import type { Catalog, JoinEdge } from '../../catalog/catalog.ts';
import { and, compare, literal } from '../../sql/plan/build.ts';
import { ownedName } from '../../sql/plan/names.ts';
import type { Plan, Select } from '../../sql/plan/schema.ts';
import { compact } from '../../sql/plan/walk.ts';
import { checkQuery } from '../check.ts';
import { spread } from '../fields.ts';
import { headingOf } from '../headings.ts';
import { summaryValues, unique } from '../normal.ts';
import { meaningsAt, shownValues } from '../outputs.ts';
import type { Expr, Pipeline, Query, Stage, StageOf } from '../query.ts';
import { addsUp, sortOf } from '../sorts.ts';
import { timeAxis } from '../time-axis.ts';
import { allOf, collect, figure, is, ownFields } from '../tree.ts';
import { lowerCalculation, rank } from './calculations.ts';
import { asked, withEarlierPeriods } from './earlier-periods.ts';
import { groupAgain, groupRows } from './grouping.ts';
import { Level } from './level.ts';
import { lowerFilter, lowerRowValue } from './rows.ts';
import { Joined, Scope, sourcesIn, type Lowering } from './scope.ts';

export interface Lowered {
  readonly plan: Plan;
  readonly edges: readonly JoinEdge[];
  /** Sets of tables that other keys connect just as well. */
  readonly ties: Lowering['ties'];
}

/** Throws a `PlanFault` for a query that does not fit the catalog. */
export function lower(query: Query, catalog: Catalog): Lowered {
  checkQuery(query, catalog);
  const lowering: Lowering = { catalog, edges: new Set(), ties: [], inner };
  function inner(each: Query): Plan {
    if (each.kind === 'pipeline') return new Steps(each, lowering).select(true);
    const [left, right] = [each.first, each.second].map((side) => new Steps(side, lowering).select(false));
    return { kind: 'set', op: each.op, left: left!, right: right! };
  }
  return { plan: inner(query), edges: [...lowering.edges], ties: unique(lowering.ties) };
}

class Steps {
  readonly #scope: Scope;
  readonly #catalog: Catalog;
  readonly #level: Level;
  #groups: readonly Expr[] = [];

  constructor(
    readonly pipeline: Pipeline,
    lowering: Lowering,
  ) {
    const { stages, table } = pipeline;
    this.#scope = new Scope(lowering, table);
    this.#catalog = lowering.catalog;
    const leading = stages.findIndex(({ kind }) => kind !== 'keep');
    const first = leading < 0 ? stages.length : leading;
    const test = allOf(stages.slice(0, first).map((stage) => (stage as StageOf<'keep'>).test));
    const opening = stages[first];
    if (opening?.kind !== 'summarise') {
      this.#level = this.#list(test, stages.slice(first));
      for (const stage of stages.slice(first)) this.#apply(stage);
      return;
    }
    const later = stages.slice(first + 1);
    const widened = withEarlierPeriods(this.#catalog, test, opening, later);
    const nameOf = (expr: Expr): string =>
      this.#nameOf(opening.measures[widened.stage.measures.indexOf(expr)] ?? expr, first);
    this.#level = groupRows({ ...widened, later, nameOf }, widened.test, this.#scope);
    this.#regrouped(opening.by);
    const looksBack = (stage: Stage): boolean =>
      stage.kind === 'derive' &&
      is(stage.of, 'change', 'rolling') &&
      is(stage.of.of, 'figure') &&
      stage.of.of.n <= opening.measures.length;
    const end = later.findIndex(({ kind }) => kind === 'summarise');
    // A later `keep` or `top` picks among the periods, and does not change what each is compared with.
    const early = later.slice(0, end < 0 ? undefined : end).filter(looksBack);
    for (const stage of early) this.#apply(stage);
    if (this.#level.find(asked)) {
      if (this.#level.isClosed) this.#level.wrap();
      this.#filter(compare(this.#level.find(asked)!, '>', literal(0)));
    }
    for (const stage of later) if (!early.includes(stage)) this.#apply(stage);
  }

  #nameOf(expr: Expr, stage: number): string {
    return headingOf(expr, this.#catalog, meaningsAt(this.pipeline, stage));
  }

  #list(test: Expr | undefined, stages: readonly Stage[]): Level {
    const scope = this.#scope;
    const end = stages.findIndex(({ kind }) => kind === 'summarise');
    const read =
      end < 0
        ? [...stages.flatMap(ownFields), ...shownValues(this.pipeline).flatMap(ownFields)]
        : stages.slice(0, end + 1).flatMap(ownFields);
    const lookups = stages
      .slice(0, end < 0 ? undefined : end)
      .flatMap((stage) => collect(stage, 'overall', 'has'));
    const values = unique(
      [...read, ...lookups].flatMap((field) => [
        ...spread(this.#catalog, field, 'list'),
        ...spread(this.#catalog, field, 'group'),
      ]),
    );
    const slots = values.map((meaning) => ({
      meaning,
      sql: lowerRowValue(meaning, scope),
      name: this.#nameOf(meaning, 0),
    }));
    const shown = sourcesIn(...slots.map(({ sql }) => sql));
    const { where, required } = lowerFilter(test, scope);
    const joined = new Joined(scope, scope.root, [...shown, ...sourcesIn(where)]);
    // Tables that only the conditions read pick rows, and repeat none.
    const grain = new Joined(scope, scope.root, shown).sources.filter((source) =>
      joined.sources.includes(source),
    );
    const keys = joined.repeats(...grain) ? grain.flatMap((source) => joined.keyOf(source)) : [];
    const groupBy = keys.length > 0 ? unique([...keys, ...slots.map(({ sql }) => sql)]) : [];
    const clauses = compact({ ...joined.clauses([...shown, ...required]), where, groupBy });
    return new Level(scope.lowering, clauses, slots, keys.length > 0);
  }

  #regrouped(groups: readonly Expr[]): void {
    this.#groups = groups;
    const axis = timeAxis(this.#catalog, groups)?.group;
    const ordered = groups.filter(
      (group) => group === axis || is(group, 'period', 'cycle', 'bins', 'figure'),
    );
    this.#level.order = ordered.length > 0 ? groups.map((of) => ({ of })) : [];
  }

  #filter(test: ReturnType<Level['value']>): void {
    const level = this.#level;
    const clause = level.isGrouped ? 'having' : 'where';
    level.clauses = { ...level.clauses, [clause]: and(level.clauses[clause], test) };
  }

  #apply(stage: Stage): void {
    const level = this.#level;
    const at = this.pipeline.stages.indexOf(stage);
    switch (stage.kind) {
      case 'keep':
        for (const overall of collect(stage, 'overall')) {
          if (level.isClosed) level.wrap();
          level.add(overall, level.value(overall), 'overall');
        }
        if (level.isClosed) level.wrap();
        return this.#filter(level.value(stage.test));
      case 'summarise':
        groupAgain(
          {
            stage,
            later: this.pipeline.stages.slice(at + 1),
            extras: [],
            nameOf: (expr) => this.#nameOf(expr, at),
          },
          level,
          this.#scope,
        );
        return this.#regrouped(stage.by);
      case 'derive':
        return this.#derive(stage.of, at);
      case 'top':
        return this.#top(stage);
      case 'sort':
        if (level.clauses.limit !== undefined) level.wrap();
        level.order = stage.order;
        return;
      case 'show':
    }
  }

  #derive(calc: Expr, at: number): void {
    const level = this.#level;
    const meanings = meaningsAt(this.pipeline, at);
    const axis = is(calc, 'change', 'rolling') ? timeAxis(this.#catalog, this.#groups)?.group : undefined;
    if (axis && !level.find({ position: axis })) {
      // Numbered periods are their own positions, and any other values are counted off in order.
      const value = level.value(axis);
      const isNumber = sortOf(this.#catalog, axis) === 'number';
      level.add(
        { position: axis },
        isNumber
          ? { kind: 'cast', operand: value, to: 'integer' }
          : { kind: 'window', fn: 'dense_rank', args: [], orderBy: [{ expr: value }] },
        'position',
      );
    }
    if (level.isClosed || (axis && level.isGrouped)) level.wrap();
    const sql = lowerCalculation(calc, {
      level,
      groups: this.#groups,
      addsUp: (of) => of.kind === 'figure' && addsUp(meanings[of.n - 1]!),
    });
    level.add(figure(meanings.length + 1), sql, this.#nameOf(calc, at));
    if (calc.kind === 'rank' && level.order.length === 0)
      level.order = [...calc.within.map((of) => ({ of })), { of: figure(meanings.length + 1) }];
  }

  #top({ count, order, skip, within }: StageOf<'top'>): void {
    const level = this.#level;
    if (within.length === 0) {
      if (level.clauses.limit !== undefined) level.wrap();
      if (order.length > 0) level.order = order;
      level.clauses = compact({ ...level.clauses, limit: count, offset: skip });
      return;
    }
    if (level.isClosed) level.wrap();
    level.add('place', rank(level, order, within), 'place');
    level.wrap();
    const place = level.find('place')!;
    this.#filter(
      and(
        compare(place, '<=', literal(count + (skip ?? 0))),
        skip ? compare(place, '>', literal(skip)) : undefined,
      ),
    );
    level.order = [...within.map((of) => ({ of })), ...order];
  }

  select(mayOrder: boolean): Select {
    const { pipeline } = this;
    const level = this.#level;
    const as = summaryValues(pipeline.stages).length > 0 ? 'group' : 'list';
    const values = unique(shownValues(pipeline).flatMap((value) => spread(this.#catalog, value, as)));
    const last = pipeline.stages.at(-1);
    if (!mayOrder && level.clauses.limit !== undefined) level.wrap();
    const names = values.map((value) => this.#nameOf(value, pipeline.stages.length));
    const slots = values.map((value, at) => {
      const isTwin = value.kind === 'column' && names.indexOf(names[at]!) !== names.lastIndexOf(names[at]!);
      const name = isTwin ? ownedName(value.via?.column ?? value.table, value.column) : names[at]!;
      return { sql: level.value(value), name };
    });
    return {
      ...level.select(slots, mayOrder),
      ...(last?.kind === 'show' && last.distinct && { distinct: true }),
    };
  }
}
