// The rows of related tables side by side, for the plain evaluator.
import type { Catalog } from '../../src/engine/catalog/catalog.ts';
import type { Expr, Query } from '../../src/engine/query/query.ts';
import { conjuncts, is, ownFields, walk, type Part } from '../../src/engine/query/tree.ts';
import type { Scalar } from '../../src/engine/sql/plan/schema.ts';
import type { TestTable } from '../sql/engines.ts';
import { meeting, valueOf, type Item } from './evaluate-rows.ts';

type Row = Record<string, Scalar>;

export interface Joined extends Item {
  /** By source. A source with no matching row is absent. */
  rows: Record<string, Row | undefined>;
}

/** The only key that gives a table a second role leads from a shop to its owner. */
const sourceOf = ({ table, via }) => (via ? 'owner' : table);

export class Tables {
  readonly catalog: Catalog;
  readonly run: (query: Query) => Scalar[][];
  readonly #rows: Record<string, Row[]>;
  readonly #keys: { child: string; parent: string; column: string }[];

  constructor(tables: TestTable[], catalog: Catalog, run: (query: Query) => Scalar[][]) {
    this.catalog = catalog;
    this.run = run;
    const named = ({ columns, rows }: TestTable) =>
      rows.map((row) => Object.fromEntries(columns.map(([name], at) => [name, row[at]])));
    this.#rows = Object.fromEntries(tables.map((table) => [table.name, named(table)]));
    this.#rows.owner = this.#rows.shops;
    this.#keys = catalog.joins.map(({ from, to }) => ({
      child: from.table,
      parent: from.table === to.table ? 'owner' : to.table,
      column: from.columns[0],
    }));
  }

  /** The sources that parts read. `has` reads the row's own table. */
  sourcesIn(root: string, ...parts: Part[]): string[] {
    let looks = false;
    for (const part of parts)
      walk(part, (each) => ((looks ||= each.kind === 'has'), each.kind !== 'pipeline'));
    const fields = parts.flatMap((part) => ownFields({ kind: 'not', of: part as Expr }));
    return [...new Set([...fields.map(sourceOf), ...(looks ? [root] : [])])];
  }

  path(from: string, to: string, seen: string[] = []): string[] | undefined {
    if (from === to) return [from];
    const near = this.#keys.flatMap(({ child, parent }) =>
      child === from ? parent : parent === from ? child : [],
    );
    const rest = near
      .filter((next) => !seen.includes(next))
      .map((next) => this.path(next, to, [...seen, from]));
    return rest.filter((path) => path).map((path) => [from, ...path!])[0];
  }

  /** Whether a row of `from` has one row of `to` at most. */
  fixes(from: string, to: string): boolean {
    const path = this.path(from, to)!;
    return path
      .slice(1)
      .every((next, at) => this.#keys.some(({ child, parent }) => child === path[at] && parent === next));
  }

  #beside(source: string, row: Row | undefined, next: string): Row[] {
    const up = this.#keys.find(({ child, parent }) => child === source && parent === next);
    const down = this.#keys.find(({ child, parent }) => child === next && parent === source);
    return this.#rows[next].filter(
      (other) => row && (up ? other.id === row[up.column] : other[down!.column] === row.id),
    );
  }

  /** Each row of `start` with all its partners, that meets `tests` and has a row of each of `required`. */
  select(
    root: string,
    start: string,
    tests: readonly Expr[],
    required: string[],
    optional: string[] = [],
  ): Joined[] {
    const parts = tests.flatMap(conjuncts).map((test) => this.sourcesIn(root, test));
    // A condition on the query's table, or on its children alone, is about rows that are there.
    const there = parts.flatMap((read) =>
      read.filter((source) => source === root || (read.length === 1 && !this.fixes(root, source))),
    );
    let all: Joined['rows'][] = this.#rows[start].map((row) => ({ [start]: row }));
    const reached = [start];
    for (const path of [...required, ...optional, ...parts.flat()].map((source) =>
      this.path(start, source)!,
    )) {
      for (const [at, next] of path.entries()) {
        if (reached.includes(next)) continue;
        reached.push(next);
        all = all.flatMap((rows) => {
          const partners = this.#beside(path[at - 1], rows[path[at - 1]], next);
          return partners.length > 0 ? partners.map((row) => ({ ...rows, [next]: row })) : rows;
        });
      }
    }
    const present = all.filter((rows) => [...required, ...there].every((source) => rows[source]));
    const items = present.map((rows): Joined => {
      // A row with no children has no child with an empty value.
      const isOfNoChild = (expr: Expr) =>
        (is(expr, 'empty') || (is(expr, 'not') && is(expr.of, 'has'))) &&
        this.sourcesIn(root, expr).some((source) => !rows[source] && !this.fixes(start, source));
      const get = (expr: Expr) => !isOfNoChild(expr) && this.#stored(expr, item, root);
      const item = { rows, run: this.run, get };
      return item;
    });
    return meeting(items, tests);
  }

  #stored(expr, item: Joined, root: string): Scalar | undefined {
    if (expr.kind === 'column') return item.rows[sourceOf(expr)]?.[expr.column] ?? null;
    if (expr.kind === 'overall') {
      const stages = [{ kind: 'summarise', measures: [expr.of], by: expr.within }] as const;
      const own = expr.within.map((group) => valueOf(group, item));
      const rows = this.run({ kind: 'pipeline', table: ownFields(expr.of)[0].table, stages });
      return (
        rows.find((row) => own.every((value, at) => value !== null && value === row[at]))?.at(-1) ?? null
      );
    }
    // A row with no value in the column is nobody's, so it neither has nor lacks.
    const shared = expr.kind === 'not' && expr.of.kind === 'has' && expr.of.of.kind === 'column';
    if (shared && valueOf(expr.of.of, item) === null) return false;
    return expr.kind === 'has' ? this.#has(expr, item, root) : undefined;
  }

  #has({ of, test }, item: Joined, root: string): boolean {
    const own = item.rows[root];
    const tests = test ? [test] : [];
    if (of.kind === 'column' || of.table === root) {
      const [near, far] = of.kind === 'column' ? [of.column, of.column] : ['id', 'owner_id'];
      const others = this.select(root, root, tests, []);
      return own![near] !== null && others.some(({ rows }) => rows[root]![far] === own![near]);
    }
    const next = this.path(root, of.table)![1];
    const partners = this.#beside(root, own, next);
    return this.select(of.table, next, tests, [of.table]).some(({ rows }) => partners.includes(rows[next]!));
  }
}
