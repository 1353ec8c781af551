/**
 * Reads a bound plan as the Query that it most likely means. SQL can repeat rows and join by any columns, where a
 * Query cannot, so compare the rows of the two before one stands for the other.
 */
import type { Catalog, JoinEdge } from '../../catalog/catalog.ts';
import { keyColumns } from '../../catalog/naming.ts';
import type { BoundPlan } from '../../sql/plan/bound.ts';
import { conjuncts } from '../../sql/plan/build.ts';
import { joinTrees } from '../../sql/plan/join-tree.ts';
import { sourceName } from '../../sql/plan/names.ts';
import type { ColumnExpr, Plan, Select, Expr as Sql } from '../../sql/plan/schema.ts';
import { sourcesOf, valuesOf } from '../../sql/plan/select-parts.ts';
import { compact, same } from '../../sql/plan/walk.ts';
import { checkQuery, isCarried } from '../check.ts';
import { columnIn, rivalKeys, tableAt } from '../fields.ts';
import { normalise, unique } from '../normal.ts';
import { shownValues } from '../outputs.ts';
import type { Expr, Order, Pipeline, Place, Query, Stage } from '../query.ts';
import { isMeasure } from '../sorts.ts';
import { collect, figure, isQuery, keeping, mapChildren, ownFields, rowsOf, walk, type Part } from '../tree.ts';
import { raiseValue, unsupported, withPeriods, type Reader } from './values.ts';

/** Throws a `PlanFault` for a plan that no Query can say. */
export function raise(bound: BoundPlan, catalog: Catalog): Query {
  const query = normalise(raisePlan(bound.plan, catalog), catalog);
  checkQuery(query, catalog);
  return query;
}

function raisePlan(plan: Plan, catalog: Catalog): Query {
  if (plan.with?.length) unsupported('WITH');
  if (plan.kind === 'select') return new SelectReader(plan, catalog).pipeline();
  const [first, second] = [plan.left, plan.right].map((side) => raisePlan(side, catalog));
  if (plan.op === 'union all' || plan.orderBy?.length || first?.kind !== 'pipeline' || second?.kind !== 'pipeline')
    unsupported('this combination of queries');
  return { kind: 'combined', op: plan.op, first, second };
}

class SelectReader implements Reader {
  readonly #tables = new Map<string, string>();
  /** The keys that the SELECT joins by, between its source names. */
  readonly #joins: { edge: JoinEdge; child: string; parent: string }[] = [];
  readonly #filters: Sql[];
  /** The subquery that it reads, and the value behind each of that one's columns. */
  readonly #before?: { pipeline: Pipeline; values: Map<string | undefined, Expr> };

  constructor(
    readonly plan: Select,
    readonly catalog: Catalog,
  ) {
    const sources = sourcesOf(plan);
    const [first] = sources;
    if (first?.kind === 'query' && first.query.kind === 'select' && sources.length === 1 && !first.query.distinct) {
      const pipeline = new SelectReader(first.query, catalog).pipeline();
      const shown = shownValues(pipeline);
      this.#before = { pipeline, values: new Map(valuesOf(first.query).map(({ name }, at) => [name, shown[at]!])) };
    } else {
      for (const source of first ? sources : unsupported('a SELECT with no table'))
        this.#tables.set(sourceName(source), source.kind === 'table' ? source.table : unsupported('this subquery'));
    }
    const conditions = [...(plan.joins ?? []).map(({ on }) => on), plan.where].flatMap(conjuncts);
    this.#filters = conditions.filter((condition) => !this.#readJoin(condition));
  }

  #readJoin(condition: Sql): boolean {
    if (condition.kind !== 'compare' || condition.op !== '=') return false;
    const { left, right } = condition;
    if (left.kind !== 'column' || right.kind !== 'column' || left.source === right.source) return false;
    if (![left, right].every(({ source }) => this.#tables.has(source!))) return false;
    const isEnd = (end: JoinEdge['from'], { source, name }: ColumnExpr): boolean =>
      end.table === this.#tables.get(source!) && end.columns.includes(name);
    for (const [child, parent] of [[left, right], [right, left]] as const) {
      const edge = this.catalog.joins.find(({ from, to }) => isEnd(from, child) && isEnd(to, parent));
      if (edge) this.#joins.push({ edge, child: child.source!, parent: parent.source! });
    }
    return true;
  }

  #place(source: string): Place {
    const table = this.#tables.get(source) ?? unsupported('a correlated subquery');
    const key = this.#joins.find(({ edge, parent }) => parent === source && rivalKeys(this.catalog, table).includes(edge));
    return compact({ table, via: key && { table: key.edge.from.table, column: key.edge.from.columns[0]! } });
  }

  column({ source, name }: ColumnExpr): Expr {
    return this.#before ? (this.#before.values.get(name) ?? unsupported('this column')) : columnIn(this.#place(source!), name);
  }

  /** The tables that no other one points at. */
  #finest(): string[] {
    const all = [...this.#tables];
    const finest = all.filter(([source]) => !this.#joins.some(({ parent }) => parent === source));
    return (finest.length > 0 ? finest : all).map(([, table]) => table);
  }

  counted(): Expr | undefined {
    return this.#before ? undefined : rowsOf(this.#finest()[0]!);
  }

  inner(plan: Plan): Query {
    return raisePlan(plan, this.catalog);
  }

  /** A key among the groups stands for its table's rows, where other columns of that table are shown. */
  #groups(plain: readonly Expr[]): Expr[] {
    const groups = (this.plan.groupBy ?? []).map((sql) => {
      const group = raiseValue(sql, this);
      if (sql.kind !== 'column' || this.#before) return group;
      const parent = this.#joins.find(({ edge, child }) => child === sql.source && same(edge.from.columns, [sql.name]));
      const own = this.#place(sql.source!);
      const isKey = same(keyColumns(this.catalog, tableAt(this.catalog, own)).map(({ name }) => name), [sql.name]);
      const rows = (parent ?? isKey) && { kind: 'rows' as const, ...(parent ? this.#place(parent.parent) : own) };
      return rows && plain.some((value) => !same(value, group) && isCarried([rows], value)) ? rows : group;
    });
    const kept = groups.filter((group) => group.kind === 'rows' || !isCarried(groups.filter(({ kind }) => kind === 'rows'), group));
    return unique([...kept, ...plain.filter((value) => !isCarried(kept, value))]);
  }

  pipeline(): Pipeline {
    const { plan, catalog } = this;
    const raised = (sql: Sql): Expr => raiseValue(sql, this);
    const values = this.#whole(valuesOf(plan).map(({ expr }) => raised(expr)));
    const order = (plan.orderBy ?? []).map(({ expr, descending }): Order =>
      compact({ of: expr.kind === 'literal' ? (values[Number(expr.value) - 1] ?? unsupported('this order')) : raised(expr), down: descending }),
    );
    const ranking: Stage[] =
      plan.limit !== undefined
        ? [{ kind: 'top', count: plan.limit, order, ...(plan.offset && { skip: plan.offset }), within: [] }]
        : order.length > 0
          ? [{ kind: 'sort', order }]
          : [];
    const after: Stage[] = [...keeping(conjuncts(plan.having).map(raised)), ...ranking];
    const measures: Expr[] = [];
    for (const part of [...values, ...after])
      walk(part, (each) => !isQuery(each) && !(isMeasure(catalog, each as Expr) && measures.push(each as Expr)));
    const figures = unique(measures);
    const isDistinct = plan.distinct || (figures.length === 0 && Boolean(plan.groupBy?.length));
    let stages: Stage[] = [...after, { kind: 'show', values, ...(isDistinct && { distinct: true }) }];

    if (figures.length > 0) {
      const shares = unique(values.flatMap((value) => collect(value, 'share')));
      const numbered = (part: Part): Part => {
        const at = [...figures, ...shares].findIndex((other) => same(other, part));
        return at >= 0 ? figure(at + 1) : isQuery(part) ? part : mapChildren(part, numbered);
      };
      stages = stages.map((stage) => mapChildren(stage, numbered));
      const groups = (plan.groupBy ?? []).map(raised);
      const plain = stages.flatMap((stage) =>
        ownFields(mapChildren(stage, (part) => (groups.some((group) => group.kind !== 'column' && same(group, part)) ? figure(1) : part))),
      );
      if (groups.length === 0 && plain.length > 0) unsupported('a column beside an aggregate');
      const derived = shares.map((share): Stage => ({ kind: 'derive', of: mapChildren(share, numbered) }));
      const filters = stages[0]?.kind === 'keep' ? stages.splice(0, 1) : [];
      stages = [{ kind: 'summarise', measures: figures, by: this.#groups(plain) }, ...filters, ...derived, ...stages];
    }

    const tests = withPeriods(this.#filters.map(raised));
    if (this.#before) {
      const { pipeline } = this.#before;
      return { ...pipeline, stages: [...pipeline.stages.filter(({ kind }) => kind !== 'show'), ...keeping(tests), ...stages] };
    }
    const [table, ...others] = this.#finest();
    const named = [table!, ...[...tests, ...stages].flatMap(ownFields).map((field) => field.via?.table ?? field.table)];
    const passed = [...named, ...(joinTrees(catalog, [...new Set(named)])[0] ?? []).map(({ from }) => from.table)];
    const required = others.filter((other) => !passed.includes(other)).map((other): Expr => ({ kind: 'has', of: rowsOf(other) }));
    return { kind: 'pipeline', table: table!, stages: [...keeping([...tests, ...required]), ...stages] };
  }

  #whole(values: readonly Expr[]): readonly Expr[] {
    const [first] = values;
    if (first?.kind !== 'column' || values.length < 3) return values;
    const isAll = same(values, tableAt(this.catalog, first).columns.map(({ name }) => columnIn(first, name)));
    return isAll ? [compact({ kind: 'rows', table: first.table, via: first.via, whole: true })] : values;
  }
}
