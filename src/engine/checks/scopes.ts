/** The selects inside a bound plan, each with what it takes to probe it alone and to put a changed one back. */
import type { Catalog, Table } from '../catalog/catalog.ts';
import { and, conjuncts } from '../sql/plan/build.ts';
import { sourceName, tableNamed } from '../sql/plan/names.ts';
import type { Expr, NamedQuery, Plan, Select, Source } from '../sql/plan/schema.ts';
import { sourcesOf, valuesOf } from '../sql/plan/select-parts.ts';
import { isPlan, mapChildren, replaceAt, same, walk, type Path, type PlanNode } from '../sql/plan/walk.ts';
import { sourcesIn } from '../sql/plan/columns.ts';

export interface Member {
  readonly source: Source;
  /** A stored table, or else the query that the source reads. */
  readonly table?: Table;
  readonly query?: Plan;
}

/** `root` with everything that says the same as `target` replaced. Subqueries stay as they are. */
export function swapped<Root extends PlanNode>(root: Root, target: Expr, replacement: Expr): Root {
  if (same(root, target)) return replacement as Root;
  return mapChildren(root, (child) => (isPlan(child) ? child : swapped(child, target, replacement)));
}

export class Scope {
  readonly members = new Map<string, Member>();

  constructor(
    private readonly root: Plan,
    readonly path: Path,
    readonly select: Select,
    private readonly named: readonly NamedQuery[],
    catalog: Catalog,
  ) {
    for (const source of sourcesOf(select)) {
      const table = source.kind === 'table' ? tableNamed(catalog, source.table) : undefined;
      const query =
        source.kind === 'query' ? source.query : named.findLast(({ name }) => name === source.table)?.query;
      this.members.set(sourceName(source), { source, table, query });
    }
  }

  get isCorrelated(): boolean {
    return sourcesIn(this.select).length > 0;
  }

  /** The conditions of the filter and of every join. */
  get conditions(): Expr[] {
    return [...(this.select.joins ?? []).map(({ on }) => on), this.select.where].flatMap(conjuncts);
  }

  /** The values that are worked out after filtering: outputs, groups, their filter and the order. */
  get results(): Expr[] {
    const { outputs, groupBy = [], having, orderBy = [] } = this.select;
    const values = outputs.flatMap((output) => (output.kind === 'value' ? output.expr : []));
    return [...values, ...groupBy, ...(having ? [having] : []), ...orderBy.map(({ expr }) => expr)];
  }

  /** The joined and filtered rows, without the conditions that read an outer query. */
  rows(select: Select = this.select): Pick<Select, 'from' | 'joins' | 'where'> {
    const isLocal = (part: Expr): boolean => sourcesIn(part).every((name) => this.members.has(name));
    return { from: select.from, joins: select.joins, where: and(...conjuncts(select.where).filter(isLocal)) };
  }

  /** A query over this scope's sources, with the named queries that it may read. */
  alone(query: Plan): Plan {
    return this.named.length > 0 ? { ...query, with: this.named } : query;
  }

  /** The whole plan, with `query` in place of this select. */
  replaced(query: Plan): Plan {
    return replaceAt(this.root, this.path, query);
  }

  swapped(target: Expr, replacement: Expr): Plan {
    return this.replaced(swapped(this.select, target, replacement));
  }

  /** What a column of a subquery or a named query stands for there. */
  computed(expr: Expr): { expr: Expr; query: Plan } | undefined {
    if (expr.kind !== 'column') return undefined;
    const query = this.members.get(expr.source ?? '')?.query;
    const value = query && valuesOf(query).find(({ name }) => name === expr.name);
    return query && value && { expr: value.expr, query };
  }

  nameOf(alias: string): string {
    return this.members.get(alias)?.table?.name ?? alias;
  }
}

/** Outermost first. A recursive query cannot run in parts, so its selects are left out. */
export function scopesOf(root: Plan, catalog: Catalog): Scope[] {
  const scopes: Scope[] = [];
  const declared: { path: Path; named: readonly NamedQuery[] }[] = [];
  walk(root, (node, path) => {
    if (!isPlan(node)) return true;
    if (node.with) declared.push({ path, named: node.with });
    const named = declared
      .filter((each) => each.path.every((field, index) => field === path[index]))
      .flatMap((each) => each.named);
    if (named.some(({ query, recursive }) => recursive && query === node)) return false;
    if (node.kind === 'select') scopes.push(new Scope(root, path, node, named, catalog));
    return true;
  });
  return scopes;
}
