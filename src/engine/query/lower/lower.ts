/** Turns a checked Query into a Plan, one stage at a time. */
import type { Catalog, JoinEdge } from '../../catalog/catalog.ts';
import { and, compare, isPresent, literal } from '../../sql/plan/build.ts';
import { ownedName } from '../../sql/plan/names.ts';
import type { Plan, Select } from '../../sql/plan/schema.ts';
import { compact, same } from '../../sql/plan/walk.ts';
import { checkQuery } from '../check.ts';
import { spread } from '../fields.ts';
import { headingOf } from '../headings.ts';
import { unique } from '../normal.ts';
import { meaningsAt, shownValues } from '../outputs.ts';
import type { Expr, Pipeline, Query, Stage, StageOf } from '../query.ts';
import { isZeroOfNone } from '../sorts.ts';
import { timeAxis } from '../time-axis.ts';
import { allOf, collect, figure, is, isQuery, ownFields, walk } from '../tree.ts';
import { axisPosition, lowerCalculation, rank, type Series } from './calculations.ts';
import { withEarlierPeriods } from './earlier-periods.ts';
import { asGroup, groupAgain, groupRows } from './grouping.ts';
import { Level } from './level.ts';
import { withPickedRows } from './picked-rows.ts';
import { lowerFilter, lowerRowValue, mayBeEmpty } from './rows.ts';
import { Joined, Scope, type Lowering } from './scope.ts';
import { sourcesIn } from '../../sql/plan/columns.ts';

export interface Lowered {
  readonly plan: Plan;
  readonly edges: readonly JoinEdge[];
  /** Sets of tables that other keys connect just as well. */
  readonly ties: Lowering['ties'];
  readonly straddling: ReadonlySet<Expr>;
}

/** Throws a `PlanFault` for a query that does not fit the catalog. `way` picks among keys that connect equally well. */
export function lower(query: Query, catalog: Catalog, way = 0): Lowered {
  checkQuery(query, catalog);
  const straddling = new Set<Expr>();
  const lowering: Lowering = { catalog, edges: new Set(), ties: [], straddling, way, inner };
  function inner(each: Query): Plan {
    if (each.kind === 'pipeline') return new Steps(each, lowering).select(true);
    const [left, right] = [each.first, each.second].map((side) => new Steps(side, lowering).select(false));
    return { kind: 'set', op: each.op, left: left!, right: right! };
  }
  const plan = inner(query);
  return { plan, edges: [...lowering.edges], ties: unique(lowering.ties), straddling };
}

/** The parts of a stage that look beyond its row. */
function lookupsIn(stage: Stage): Expr[] {
  const found: Expr[] = [];
  walk(stage, (part) => {
    const isLookup = is(part, 'overall', 'has') || (is(part, 'not') && is(part.of, 'has'));
    if (isLookup) found.push(part as Expr);
    return !isLookup && !isQuery(part);
  });
  return found;
}

class Steps {
  readonly pipeline: Pipeline;
  readonly #scope: Scope;
  readonly #catalog: Catalog;
  readonly #level: Level;
  /** Absent until there is a summary. */
  #groups?: readonly Expr[];
  readonly #done = new Set<number>();

  constructor(given: Pipeline, lowering: Lowering) {
    this.#scope = new Scope(lowering, given.table);
    this.#catalog = lowering.catalog;
    this.pipeline = withPickedRows(given, this.#scope);
    const { stages } = this.pipeline;
    const leading = stages.findIndex(({ kind }) => kind !== 'keep');
    const first = leading < 0 ? stages.length : leading;
    const test = allOf(stages.slice(0, first).map((stage) => (stage as StageOf<'keep'>).test));
    const opening = stages[first];
    if (opening?.kind === 'summarise') {
      const later = stages.slice(first + 1);
      const widened = withEarlierPeriods(this.#catalog, test, opening, later);
      const nameOf = (expr: Expr): string =>
        this.#nameOf(opening.measures[widened.stage.measures.indexOf(expr)] ?? expr, first);
      this.#level = groupRows({ ...widened, later, nameOf }, widened.test, this.#scope);
      this.#done.add(first);
      this.#summarised(opening, first);
    } else {
      this.#level = this.#list(test, stages.slice(first));
    }
    for (let at = first; at < stages.length; at++) this.#apply(at);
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
    const lookups = stages.slice(0, end < 0 ? undefined : end + 1).flatMap(lookupsIn);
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
      isNeverEmpty: meaning.kind === 'column' && !mayBeEmpty(meaning, scope),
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

  #summarised({ measures, by }: StageOf<'summarise'>, start: number): void {
    const level = this.#level;
    const groups = by.map(asGroup);
    this.#groups = groups;
    const axis = timeAxis(this.#catalog, groups)?.group;
    const hasOrder = groups.some((group) => group === axis || is(group, 'period', 'cycle', 'bins', 'figure'));
    level.order = hasOrder ? groups.map((of) => ({ of })) : [];
    level.isRanked = false;

    // A later `keep` or `top` picks among the periods, and does not change what each is compared with.
    const isKnown = measures.map(() => true);
    for (const [at, stage] of this.pipeline.stages.entries()) {
      if (at > start && stage.kind === 'summarise') break;
      if (at < start || stage.kind !== 'derive') continue;
      const isEarly =
        collect(stage, 'share', 'rank', 'running', 'overall').length === 0 &&
        collect(stage, 'figure').every(({ n }) => isKnown[n - 1]);
      if (isEarly) this.#apply(at);
      isKnown.push(isEarly);
    }
    if (!level.find('asked')) return;
    if (level.isClosed) level.wrap();
    this.#filter(isPresent(level.find('asked')!));
  }

  #filter(test: ReturnType<Level['value']>): void {
    const level = this.#level;
    const clause = level.isGrouped ? 'having' : 'where';
    level.clauses = { ...level.clauses, [clause]: and(level.clauses[clause], test) };
  }

  #apply(at: number): void {
    if (this.#done.has(at)) return;
    this.#done.add(at);
    const level = this.#level;
    const stage = this.pipeline.stages[at]!;
    for (const overall of this.#groups ? lookupsIn(stage) : []) {
      if (level.isClosed) level.wrap();
      if (overall.kind === 'overall') level.add(overall, level.overall(overall), 'overall');
    }
    switch (stage.kind) {
      case 'keep':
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
        return this.#summarised(stage, at);
      case 'derive':
        return this.#derive(stage.of, at);
      case 'top':
        return this.#top(stage);
      case 'sort':
        if (level.clauses.limit !== undefined) level.wrap();
        level.order = stage.order;
        level.isRanked = false;
        return;
      case 'show':
    }
  }

  #derive(calc: Expr, at: number): void {
    const level = this.#level;
    const meanings = meaningsAt(this.pipeline, at);
    const series: Series = {
      level,
      groups: this.#groups!,
      isZeroOfNone: (of) => of.kind === 'figure' && isZeroOfNone(this.#catalog, meanings[of.n - 1]!),
    };
    const axis = is(calc, 'change', 'rolling') ? timeAxis(this.#catalog, series.groups) : undefined;
    if (axis && !level.find({ position: axis.group })) {
      if (level.isClosed) level.wrap();
      level.add({ position: axis.group }, axisPosition(series, axis), 'position');
    }
    if (level.isClosed || (axis && level.isGrouped)) level.wrap();
    level.add(figure(meanings.length + 1), lowerCalculation(calc, series), this.#nameOf(calc, at));
    if (calc.kind === 'rank' && level.order.length === 0)
      level.order = [...calc.within.map((of) => ({ of })), { of: figure(meanings.length + 1) }];
  }

  #top({ count, order, skip, within }: StageOf<'top'>): void {
    const level = this.#level;
    if (level.clauses.limit !== undefined) level.wrap();
    level.isRanked = true;
    if (within.length === 0) {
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
    const last = pipeline.stages.at(-1);
    const groups = last?.kind === 'show' ? [] : (this.#groups ?? []);
    const shown = shownValues(pipeline).map((value, at) => groups[at] ?? value);
    const values = unique(
      shown.flatMap((value) => spread(this.#catalog, value, this.#groups ? 'group' : 'list')),
    );
    if (!mayOrder && level.clauses.limit !== undefined) level.wrap();
    const names = values.map(
      (value) =>
        level.slots.find(({ meaning }) => same(meaning, value))?.name ??
        this.#nameOf(value, pipeline.stages.length),
    );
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
