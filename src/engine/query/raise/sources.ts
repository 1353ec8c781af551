/** What a SELECT reads: tables joined by their keys, or the rows that other queries give. */
import type { Catalog, JoinEdge } from '../../catalog/catalog.ts';
import { conjuncts } from '../../sql/plan/build.ts';
import { joinTrees } from '../../sql/plan/join-tree.ts';
import { sourceName } from '../../sql/plan/names.ts';
import type { ColumnExpr, Select, Source, Expr as Sql } from '../../sql/plan/schema.ts';
import { sourcesOf, valuesOf } from '../../sql/plan/select-parts.ts';
import { collect, compact, same } from '../../sql/plan/walk.ts';
import { columnIn, rivalKeys } from '../fields.ts';
import type { Expr, Place, Query } from '../query.ts';
import { columnOf, is, isQuery, mapChildren, ownFields, rowsOf, type Part } from '../tree.ts';
import { isPlainMeasure, testsOf, type Draft } from './draft.ts';
import { narrowed } from './measures.ts';
import { unsupported } from './reader.ts';

export interface Subqueries {
  /** Nothing for a stored table. */
  selectOf(source: Source): Select | undefined;
  draft(select: Select): Draft;
  finished(draft: Draft): Query;
}

export class Sources {
  /** The conditions that join nothing. */
  readonly filters: readonly Sql[];
  /** The rows of its subqueries, where it reads any. */
  readonly before?: Draft;
  readonly #tables = new Map<string, string>();
  readonly #values = new Map<string, ReadonlyMap<string, Expr>>();
  readonly #joins: { edge: JoinEdge; child: string; parent: string }[] = [];
  /** The sources of a LEFT JOIN. */
  readonly #optional: readonly string[];

  constructor(
    readonly plan: Select,
    readonly catalog: Catalog,
    subqueries: Subqueries,
  ) {
    const { from = unsupported('a SELECT with no table'), joins = [] } = plan;
    if (joins.some(({ type }) => type === 'right' || type === 'full')) unsupported('this join');
    this.#optional = joins.filter(({ type }) => type === 'left').map(({ source }) => sourceName(source));
    const drafts: Draft[] = [];
    for (const source of sourcesOf(plan))
      if (source.kind === 'table' && !subqueries.selectOf(source))
        this.#tables.set(sourceName(source), source.table);
    for (const source of sourcesOf(plan)) {
      const [name, select] = [sourceName(source), subqueries.selectOf(source)];
      if (!select) continue;
      let draft = subqueries.draft(select);
      if (
        draft.summary?.by.length &&
        draft.summary.after.length === 0 &&
        [...this.#tables.values()].includes(draft.table)
      ) {
        // A summary beside the rows that it is of.
        const { by: within } = draft.summary;
        const overall = (of: Expr): Expr =>
          isPlainMeasure(catalog, of) ? { kind: 'overall', of: narrowed(of, testsOf(draft)), within } : of;
        draft = { ...draft, values: draft.values.map(overall) };
      } else if (source !== from && draft.summary?.by.length === 0) {
        const one = (value: Expr): Expr => ({
          kind: 'one',
          query: subqueries.finished({ ...draft, values: [value] }),
        });
        draft = { ...draft, values: draft.values.map(one) };
      } else {
        const isAlone = sourcesOf(plan).filter((other) => subqueries.selectOf(other)).length === 1;
        if (joins.some(({ on }) => on))
          draft = this.#byKeys(draft, isAlone && !this.#optional.includes(name));
        drafts.push(draft);
      }
      this.#values.set(name, new Map(valuesOf(select).map((value, at) => [value.name, draft.values[at]!])));
    }
    const [first] = drafts;
    if (
      drafts.some(({ summary }) => !same(summary, first!.summary)) ||
      (drafts.length > 1 && !first!.summary)
    )
      unsupported('this join of subqueries');
    const whole = this.#optional.length > 0 ? this.#tables.get(sourceName(from)) : undefined;
    this.before = first && { ...first, table: whole ?? first.table };
    const conditions = [...joins.map(({ on }) => on), plan.where].flatMap(conjuncts);
    this.filters = conditions.filter((condition) => !this.#readJoin(condition));
  }

  /** A summary that is joined to others is by the things that its keys lead to, and its filter is its measures' own. */
  #byKeys(draft: Draft, keepsFilter: boolean): Draft {
    const { summary, stages } = draft;
    if (!summary) unsupported('a join to this subquery');
    const tests = testsOf(draft);
    const changed = (part: Part): Part => {
      if (isPlainMeasure(this.catalog, part)) return keepsFilter ? part : narrowed(part as Expr, tests);
      if (!is(part, 'column')) return isQuery(part) ? part : mapChildren(part, changed);
      const edge = this.catalog.joins.find(({ from }) =>
        same(from, { table: part.table, columns: [part.column] }),
      );
      return edge && !rivalKeys(this.catalog, edge.to.table).includes(edge)
        ? columnOf(edge.to.table, edge.to.columns[0]!)
        : part;
    };
    const all = <Each extends Part>(parts: readonly Each[]): Each[] => parts.map(changed) as Each[];
    return {
      ...draft,
      stages: keepsFilter ? stages : [],
      summary: { by: all(summary.by), after: all(summary.after) },
      values: all(draft.values),
    };
  }

  #readJoin(condition: Sql): boolean {
    if (condition.kind !== 'compare' || condition.op !== '=') return false;
    const { left, right } = condition;
    if (left.kind !== 'column' || right.kind !== 'column' || left.source === right.source) return false;
    if (![left, right].every(({ source }) => this.#tables.has(source!)))
      return [left, right].every((side) => this.has(side)) && same(this.column(left), this.column(right));
    const isEnd = (end: JoinEdge['from'], { source, name }: ColumnExpr): boolean =>
      end.table === this.#tables.get(source!) && end.columns.includes(name);
    for (const [child, parent] of [
      [left, right],
      [right, left],
    ] as const) {
      const edge = this.catalog.joins.find(({ from, to }) => isEnd(from, child) && isEnd(to, parent));
      if (edge) this.#joins.push({ edge, child: child.source!, parent: parent.source! });
    }
    return true;
  }

  has({ source }: ColumnExpr): boolean {
    return this.#tables.has(source!) || this.#values.has(source!);
  }

  #place(source: string): Place {
    const table = this.#tables.get(source) ?? unsupported('a correlated subquery');
    const key = this.#joins.find(
      ({ edge, parent }) => parent === source && rivalKeys(this.catalog, table).includes(edge),
    );
    return compact({ table, via: key && { table: key.edge.from.table, column: key.edge.from.columns[0]! } });
  }

  column({ source, name }: ColumnExpr): Expr {
    return this.#values.get(source!)?.get(name) ?? columnIn(this.#place(source!), name);
  }

  /** What the columns that the SELECT reads of its subqueries stand for. */
  read(): Expr[] {
    const { outputs, groupBy, having, orderBy } = this.plan;
    const columns = this.before
      ? collect({ kind: 'select', outputs, groupBy, having, orderBy }, 'column')
      : [];
    return columns.map((each) => this.column(each));
  }

  /** The tables that no other one points at, but for those that only a LEFT JOIN brings. */
  get finest(): string[] {
    const all = [...this.#tables].filter(([source]) => !this.#optional.includes(source));
    const isParent = (source: string): boolean =>
      this.#joins.some(({ child, parent }) => parent === source && !this.#optional.includes(child));
    const finest = all.filter(([source]) => !isParent(source));
    return (finest.length > 0 ? finest : all).map(([, table]) => table);
  }

  /** The rows of a LEFT JOIN's table, for a key of it that is empty just where there are none. */
  optionalRows(sql: Sql | undefined): Expr | undefined {
    if (sql?.kind !== 'column' || !this.#optional.includes(sql.source!)) return undefined;
    const edge = this.#joins.find(({ child }) => child === sql.source)?.edge;
    const table = this.catalog.tables.find(({ name }) => name === edge?.from.table);
    return table && [...edge!.from.columns, ...table.primaryKey].includes(sql.name)
      ? rowsOf(table.name)
      : undefined;
  }

  /** A joined table that nothing reads still says which rows count. */
  unread(parts: readonly Part[]): Expr[] {
    const [table, ...others] = this.finest;
    const named = [table!, ...parts.flatMap(ownFields).map((field) => field.via?.table ?? field.table)];
    const passed = [
      ...named,
      ...(joinTrees(this.catalog, [...new Set(named)])[0] ?? []).map(({ from }) => from.table),
    ];
    return others
      .filter((other) => !passed.includes(other))
      .map((other) => ({ kind: 'has', of: rowsOf(other) }));
  }
}
