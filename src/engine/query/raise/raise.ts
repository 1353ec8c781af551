/**
 * Reads a bound plan as the Query that it most likely means. SQL can repeat rows and join by any columns, where a
 * Query cannot, so compare the rows of the two before one stands for the other.
 */
import type { Catalog } from '../../catalog/catalog.ts';
import type { BoundPlan } from '../../sql/plan/bound.ts';
import { and, conjuncts, output } from '../../sql/plan/build.ts';
import type { NamedQuery, Plan, Select, Source, Expr as Sql } from '../../sql/plan/schema.ts';
import { isGrouped, valuesOf } from '../../sql/plan/select-parts.ts';
import { compact, same } from '../../sql/plan/walk.ts';
import { checkQuery } from '../check.ts';
import { columnIn, tableAt } from '../fields.ts';
import { negated, normalise, summaryValues, unique } from '../normal.ts';
import type { Expr, Order, Pipeline, Query, Stage } from '../query.ts';
import { isCalculation } from '../sorts.ts';
import { allOf, is, keeping, partsOf, rowsOf } from '../tree.ts';
import { withPeriods } from './dates.ts';
import { closed, followedBy, isPlainMeasure, testsOf, type Draft } from './draft.ts';
import { narrowed } from './measures.ts';
import { constant, ordersOf, unsupported, type Reader } from './reader.ts';
import { Sources } from './sources.ts';
import { raiseValue } from './values.ts';

/** Throws a `PlanFault` for a plan that no Query can say. */
export function raise(bound: BoundPlan, catalog: Catalog): Query {
  const query = normalise(raisePlan(bound.plan, catalog, []), catalog);
  checkQuery(query, catalog);
  return query;
}

function raisePlan(plan: Plan, catalog: Catalog, outer: readonly NamedQuery[]): Query {
  if (plan.kind === 'select') {
    const reader = new SelectReader(plan, catalog, outer);
    return finished(reader.draft(true), catalog, reader.isDistinct);
  }
  const [first, second] = [plan.left, plan.right].map((side) =>
    raisePlan(side, catalog, [...outer, ...(plan.with ?? [])]),
  );
  if (
    plan.op === 'union all' ||
    plan.orderBy?.length ||
    plan.limit !== undefined ||
    first?.kind !== 'pipeline' ||
    second?.kind !== 'pipeline'
  )
    unsupported('this combination of queries');
  return { kind: 'combined', op: plan.op, first, second };
}

function finished(draft: Draft, catalog: Catalog, distinct = false): Pipeline {
  const { table, stages, values } = closed(draft, catalog);
  const [first] = values;
  const isAll =
    is(first, 'column') &&
    values.length > 2 &&
    same(
      values,
      tableAt(catalog, first).columns.map(({ name }) => columnIn(first, name)),
    );
  const shown: readonly Expr[] = isAll
    ? [compact({ ...rowsOf(first.table), via: first.via, whole: true })]
    : values;
  // Only a whole summary shows an earlier figure that is a group.
  const isWhole =
    values.some((value) => is(value, 'figure') && value.n < 0) &&
    unique(values).length === summaryValues(stages).length;
  return {
    kind: 'pipeline',
    table,
    stages: isWhole ? stages : [...stages, compact({ kind: 'show', values: shown, distinct })],
  };
}

/** "Its place is N at most" picks the first N. */
function picking(test: Expr): Stage | undefined {
  if (!is(test, 'compare') || !is(test.left, 'rank') || !is(test.right, 'literal')) return undefined;
  const count = Number(test.right.value) - Number(test.op === '<');
  const isFirst = test.op === '<' || test.op === '<=' || (test.op === '=' && count === 1);
  const order = ordersOf.get(test.left);
  return isFirst && order ? { kind: 'top', count, order, within: test.left.within } : undefined;
}

class SelectReader implements Reader {
  tests: readonly Expr[] = [];
  groups?: readonly Expr[];
  readonly #named: readonly NamedQuery[];
  readonly #sources: Sources;
  /** What a column of the rows before stands for, once their summary is closed. */
  #renamed = (value: Expr): Expr => value;

  constructor(
    readonly plan: Select,
    readonly catalog: Catalog,
    outer: readonly NamedQuery[],
  ) {
    this.#named = [...outer, ...(plan.with ?? [])];
    this.#sources = new Sources(plan, catalog, {
      selectOf: (source) => this.#selectOf(source),
      draft: (select) => this.#inside(select).draft(false),
      finished: (draft) => finished(draft, catalog),
    });
  }

  #selectOf(source: Source): Select | undefined {
    const query =
      source.kind === 'query'
        ? source.query
        : this.#named.findLast(({ name }) => name === source.table)?.query;
    return query?.kind === 'set' ? unsupported('a combination of queries as a source') : query;
  }

  #inside(select: Select): SelectReader {
    return new SelectReader(select, this.catalog, this.#named);
  }

  get isDistinct(): boolean {
    return Boolean(this.plan.distinct) || this.#listsGroups;
  }

  /** Whether its GROUP BY only keeps equal rows apart. */
  get #listsGroups(): boolean {
    const { groupBy = [], ...rest } = this.plan;
    const isShown = (key: Sql): boolean => valuesOf(rest).some(({ expr }) => same(expr, key));
    return groupBy.length > 0 && groupBy.every(isShown) && !rest.having && !isGrouped(rest);
  }

  count(): Expr {
    return this.#sources.before ? { kind: 'count' } : { kind: 'count', of: rowsOf(this.#sources.finest[0]!) };
  }

  raise(sql: Sql): Expr {
    const denied = (test: Expr): Expr => ('negated' in sql && sql.negated ? negated(test) : test);
    const inner = (plan: Plan): Query => raisePlan(plan, this.catalog, this.#named);
    const isCount = sql.kind === 'aggregate' && sql.fn === 'count' && !sql.filter;
    const rows = this.#sources.optionalRows(
      sql.kind === 'isNull' ? sql.operand : isCount && !sql.distinct ? sql.args[0] : undefined,
    );
    if (rows) return isCount ? { kind: 'count', of: rows } : denied(negated({ kind: 'has', of: rows }));
    if (sql.kind === 'column') return this.#renamed(this.#sources.column(sql));
    if (sql.kind === 'inQuery')
      return denied({ kind: 'among', of: this.raise(sql.operand), query: inner(sql.query) });
    if (sql.kind !== 'exists' && sql.kind !== 'subquery') return raiseValue(sql, this);
    const related = sql.query.kind === 'select' ? this.#related(sql.query, sql.kind === 'exists') : undefined;
    if (related) return denied(related);
    return sql.kind === 'subquery' ? { kind: 'one', query: inner(sql.query) } : unsupported('this EXISTS');
  }

  /** A subquery that one equality ties to the row at hand: its related rows, or a measure of its group. */
  #related(select: Select, exists: boolean): Expr | undefined {
    const own = this.#inside(select).#sources;
    const parts = conjuncts(select.where);
    const [tie] = parts.flatMap((part) => {
      if (
        part.kind !== 'compare' ||
        part.op !== '=' ||
        part.left.kind !== 'column' ||
        part.right.kind !== 'column'
      )
        return [];
      const [far, near] = own.has(part.left) ? [part.left, part.right] : [part.right, part.left];
      return own.has(near) ? [] : { part, far, near };
    });
    if (!tie) return undefined;
    const where = and(...parts.filter((part) => part !== tie.part));
    const draft = this.#inside({ ...select, where, ...(exists && { outputs: [output(tie.far)] }) }).draft(
      false,
    );
    const [near, far] = [this.raise(tie.near), own.column(tie.far)];
    const { table, summary, values } = draft;
    if (exists && !summary)
      return compact<Expr>({
        kind: 'has',
        of: same(near, far) ? near : rowsOf(table),
        test: allOf(testsOf(draft)),
      });
    if (!same(near, far) || !same(summary, { by: [], after: [] })) unsupported('this correlated subquery');
    return { kind: 'overall', of: narrowed(values[0]!, testsOf(draft)), within: [near] };
  }

  /** The rows that it starts from, after its own filter. */
  #start(): Draft {
    const { before, filters, finest } = this.#sources;
    this.groups = before?.summary?.by;
    const tests = withPeriods(filters.map((filter) => this.raise(filter)));
    const kept = tests.filter((test) => !picking(test));
    const start = before ?? { table: finest[0]!, stages: [], values: [] };
    this.tests = [...start.stages.flatMap((stage) => (stage.kind === 'keep' ? stage.test : [])), ...kept];
    return followedBy(start, [...tests.flatMap((test) => picking(test) ?? []), ...keeping(kept)]);
  }

  /** The outermost SELECT may round its figures, which only the display does for a Query. */
  draft(isOutermost: boolean): Draft {
    const { plan, catalog } = this;
    let draft = this.#start();
    const isSummary = isGrouped(plan) && !(isOutermost && this.#listsGroups);
    if (isSummary || (plan.distinct && !isOutermost)) {
      const read = unique(this.#sources.read());
      const { values, ...rest } = closed({ ...draft, values: read }, catalog);
      this.#renamed = (value) => values[read.findIndex((other) => same(other, value))] ?? value;
      this.groups = unique(
        (isSummary ? (plan.groupBy ?? []) : valuesOf(plan).map(({ expr }) => expr)).map((sql) =>
          this.raise(sql),
        ),
      );
      draft = {
        ...rest,
        values,
        summary: { by: this.groups, after: keeping(conjuncts(plan.having).map((sql) => this.raise(sql))) },
      };
    }
    const shown = (sql: Sql): Expr =>
      this.raise(
        isOutermost && sql.kind === 'call' && sql.fn === 'round' && Number(constant(sql.args[1])) > 0
          ? sql.args[0]!
          : sql,
      );
    const values = valuesOf(plan).map(({ expr }) => shown(expr));
    const order = (plan.orderBy ?? []).map(({ expr, descending }): Order =>
      compact({
        of:
          expr.kind === 'literal'
            ? (values[Number(expr.value) - 1] ?? unsupported('this order'))
            : shown(expr),
        down: descending,
      }),
    );
    const worked = draft.summary ? [...values, ...order.map(({ of }) => of)] : [];
    const calculations = worked.flatMap((value) => [
      ...partsOf(value)
        .filter((part) => isCalculation(part as Expr))
        .reverse(),
      ...(is(value, 'arithmetic', 'duration', 'overall') &&
      !isPlainMeasure(catalog, value) &&
      !this.groups!.some((group) => same(group, value))
        ? [value]
        : []),
    ]);
    const stages = calculations.map((of): Stage => ({ kind: 'derive', of: of as Expr }));
    if (plan.limit !== undefined)
      stages.push({
        kind: 'top',
        count: plan.limit,
        order,
        ...(plan.offset && { skip: plan.offset }),
        within: [],
      });
    else if (order.length > 0) stages.push({ kind: 'sort', order });
    draft = { ...followedBy(draft, stages), values };
    if (this.#sources.before) return draft;
    const unread = this.#sources.unread([
      ...draft.stages,
      ...values,
      ...(draft.summary?.by ?? []),
      ...(draft.summary?.after ?? []),
    ]);
    return {
      ...draft,
      stages: [...keeping([...this.tests, ...unread]), ...draft.stages.slice(this.tests.length > 0 ? 1 : 0)],
    };
  }
}
