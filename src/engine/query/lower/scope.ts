/** Names the tables of one pipeline, and joins those that a set of expressions reads. */
import type { Catalog, JoinEdge } from '../../catalog/catalog.ts';
import { keyColumns } from '../../catalog/naming.ts';
import { column, output, table } from '../../sql/plan/build.ts';
import { fail } from '../../sql/plan/fault.ts';
import { joinCondition } from '../../sql/plan/find-joins.ts';
import { joinTrees } from '../../sql/plan/join-tree.ts';
import { freshName, sameName } from '../../sql/plan/names.ts';
import type { Expr as Sql, Join, Plan, Select, Source } from '../../sql/plan/schema.ts';
import { isLaterDateKey, keyEdge, tableAt } from '../fields.ts';
import type { Expr, Place, Query } from '../query.ts';
import { sourcesIn } from '../../sql/plan/columns.ts';

/** What one lowering shares, and what it finds on the way. */
export interface Lowering {
  readonly catalog: Catalog;
  /** Lowers a query that stands inside a value. */
  inner(query: Query): Plan;
  /** The keys that were followed. */
  readonly edges: Set<JoinEdge>;
  /** Sets of tables that other keys connect just as well. */
  readonly ties: (readonly string[])[];
  /** Gathers the measures of which one row can stand in several groups. */
  readonly straddling?: Set<Expr>;
  /** Which of such equal ways is taken, counting from 0. */
  readonly way?: number;
}

export function cheapestTree(lowering: Lowering, tables: readonly string[]): JoinEdge[] {
  if (tables.length < 2) return [];
  const all = joinTrees(lowering.catalog, tables);
  const usual = all.filter((tree) => !tree.some((edge) => isLaterDateKey(lowering.catalog, edge)));
  const trees = usual.length > 0 ? usual : all;
  const tree = trees[lowering.way ?? 0] ?? trees[0];
  if (!tree) fail('join', `No keys connect ${tables.join(' and ')}.`);
  if (trees.length > 1) lowering.ties.push(tables);
  return tree;
}

/** A source is a table under its own name, a table in the role that a key gives it, or a lookup beside the rows. */
export class Scope {
  readonly roles = new Map<string, JoinEdge>();
  readonly lookups = new Map<string, Join>();

  constructor(
    readonly lowering: Lowering,
    /** The table whose related rows `has` looks for. */
    readonly root: string,
  ) {}

  fresh(wanted: string): string {
    const taken = [
      ...this.lowering.catalog.tables.map(({ name }) => name),
      ...this.roles.keys(),
      ...this.lookups.keys(),
    ];
    return freshName(wanted, (name) => taken.some((other) => sameName(other, name)));
  }

  sourceOf(place: Place): string {
    const edge = keyEdge(this.lowering.catalog, place);
    if (!edge) return place.table;
    if (edge.to.table !== place.table)
      fail('join', `${edge.from.columns[0]} does not lead to ${place.table}.`);
    const known = [...this.roles].find(([, other]) => other === edge)?.[0];
    const name = known ?? this.fresh(edge.from.columns[0]!.replace(/[_ ]?id$/i, '') || place.table);
    this.roles.set(name, edge);
    return name;
  }

  tableOf(source: string): string {
    return this.roles.get(source)?.to.table ?? source;
  }
}

interface Step {
  readonly edge: JoinEdge;
  readonly child: string;
  readonly parent: string;
}

const rowNumber = 'row number';

export class Joined {
  readonly #steps: Step[];
  readonly #lookups: Join[];
  readonly #numbered = new Set<string>();

  constructor(
    readonly scope: Scope,
    readonly start: string,
    sources: readonly string[],
  ) {
    this.#lookups = [...new Set(sources)].flatMap((name) => scope.lookups.get(name) ?? []);
    const named = [start, ...sources, ...sourcesIn(...this.#lookups.map(({ on }) => on))];
    const stored = [...new Set(named)].filter((name) => !scope.lookups.has(name));
    const direct = new Set(stored.map((name) => scope.roles.get(name)?.from.table ?? name));
    const tree = cheapestTree(scope.lowering, [...direct]);
    this.#steps = [
      ...tree.map((edge) => ({ edge, child: edge.from.table, parent: edge.to.table })),
      ...[...scope.roles]
        .filter(([name]) => stored.includes(name))
        .map(([parent, edge]) => ({ edge, child: edge.from.table, parent })),
    ];
  }

  get sources(): string[] {
    return [this.start, ...this.#walk(this.start).map(({ reached }) => reached)];
  }

  /** The steps in the order in which they are reached from `start`. */
  #walk(start: string): (Step & { near: string; reached: string })[] {
    const seen = [start];
    const order = [];
    for (const near of seen) {
      for (const step of this.#steps) {
        const reached = step.child === near ? step.parent : step.parent === near ? step.child : near;
        if (seen.includes(reached)) continue;
        seen.push(reached);
        order.push({ ...step, near, reached });
      }
    }
    return order;
  }

  /** Whether one combination of rows of `sources` can stand in the join more than once. */
  repeats(...sources: string[]): boolean {
    const fixed = [...sources];
    for (const here of fixed) {
      for (const { edge, child, parent } of this.#steps) {
        const isUp = here === child && edge.cardinality !== 'many-to-many';
        const next = isUp ? parent : here === parent && edge.cardinality === 'one-to-one' ? child : here;
        if (!fixed.includes(next)) fixed.push(next);
      }
    }
    return this.sources.some((source) => !fixed.includes(source));
  }

  /** What tells a source's rows apart. Where it has no key, they are numbered. */
  keyOf(source: string): Sql[] {
    const { catalog } = this.scope.lowering;
    const key = keyColumns(catalog, tableAt(catalog, { table: this.scope.tableOf(source) }));
    if (key.length === 0) this.#numbered.add(source);
    return key.length > 0 ? key.map(({ name }) => column(source, name)) : [column(source, rowNumber)];
  }

  /** A column that is empty just where an outer join found no row of `source`. */
  presenceOf(source: string): Sql {
    const { edge, parent } = this.#walk(this.start).find(({ reached }) => reached === source)!;
    return column(source, (source === parent ? edge.to : edge.from).columns[0]!);
  }

  /** Rows must have a match in the `required` sources. The others only lend values. */
  clauses(required: readonly string[]): Pick<Select, 'from' | 'joins'> {
    const steps = this.#walk(this.start);
    const inner = new Set(required);
    for (const { near, reached } of steps.toReversed()) if (inner.has(reached)) inner.add(near);
    const joins = steps.map(({ edge, child, parent, reached }): Join => {
      this.scope.lowering.edges.add(edge);
      const type = inner.has(reached) ? 'inner' : 'left';
      return { type, source: this.#source(reached), on: joinCondition(edge, child, parent) };
    });
    const all = [...joins, ...this.#lookups];
    return { from: this.#source(this.start), ...(all.length > 0 && { joins: all }) };
  }

  #source(name: string): Source {
    const stored = this.scope.tableOf(name);
    if (!this.#numbered.has(name)) return table(stored, stored === name ? undefined : name);
    const numbers = output({ kind: 'window', fn: 'row_number', args: [] }, rowNumber);
    return {
      kind: 'query',
      alias: name,
      query: { kind: 'select', outputs: [{ kind: 'all' }, numbers], from: table(stored) },
    };
  }
}
