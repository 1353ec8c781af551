/** A bound plan under examination: what every check is given. */
import type { Catalog, Column, ColumnId, Table } from '../catalog/catalog.ts';
import { findColumn, findTable } from '../catalog/lookup.ts';
import type { Context } from '../context.ts';
import type { Links } from '../link/links.ts';
import type { Query } from '../query/query.ts';
import { bind } from '../sql/plan/bind.ts';
import type { BoundPlan } from '../sql/plan/bound.ts';
import { readExpr } from '../sql/plan/reading.ts';
import type { Expr, Plan } from '../sql/plan/schema.ts';
import { collect, type PlanNode } from '../sql/plan/walk.ts';
import type { Rows, Statement } from '../ports.ts';
import { compile } from '../sql/compile.ts';
import { peekPlan, withoutPeek } from './peek.ts';
import type { Probes } from './probes.ts';
import { scopesOf, type Scope } from './scopes.ts';

/** Past this many rows, a second run of the plan would be felt. */
export const LARGE_ROWS = 100_000;

export interface Examination {
  readonly context: Context;
  readonly probes: Probes;
  readonly links?: Links;
  /** The Query that the plan was lowered from. */
  readonly query?: Query;
}

export interface Stored {
  readonly id: ColumnId;
  readonly table: Table;
  readonly column: Column;
}

export class Subject {
  readonly context: Context;
  readonly catalog: Catalog;
  readonly probes: Probes;
  readonly links: Links | undefined;
  readonly query: Query | undefined;
  readonly scopes: readonly Scope[];
  readonly statement: Statement & { readonly displaySql: string };
  /** On large data, checks go by profiles and keys, and fixes are not tried out. */
  readonly isLarge: boolean;
  readonly #typed: boolean;

  /** `typed` is a person's SQL for this plan, which runs in place of the compiler's. */
  constructor(
    readonly bound: BoundPlan,
    { context, probes, links, query }: Examination,
    typed?: string,
  ) {
    const { catalog, database } = context.dataset;
    this.context = context;
    this.catalog = catalog;
    this.probes = probes;
    this.links = links;
    this.query = query;
    this.scopes = scopesOf(bound.plan, catalog);
    this.#typed = typed !== undefined;
    const { sql, params, displaySql, reads } = compile(bound, database.warehouse ?? database.dialect, {
      now: context.now,
    });
    this.statement = typed
      ? { sql: typed, params: [], displaySql: typed, reads }
      : { sql, params, displaySql, reads };

    const read = this.scopes.flatMap(({ members }) =>
      [...members.values()].flatMap(({ table }) => table ?? []),
    );
    // A view may read any table.
    const tables = read.some(({ kind }) => kind === 'view') ? catalog.tables : read;
    this.isLarge =
      database.warehouse !== undefined || tables.some(({ rowCount = 0 }) => rowCount > LARGE_ROWS);
  }

  /** The same examination of another plan; nothing if that does not bind. */
  changed(plan: Plan): Subject | undefined {
    const checked = bind(plan, this.catalog);
    return checked.ok ? new Subject(checked.bound, this) : undefined;
  }

  /** The plan's own rows. On large data, the look past a LIMIT that finds ties also gives these. */
  async result(): Promise<Rows> {
    const { dataset, rowCap, deadlineMs, signal } = this.context;
    const [top] = this.scopes;
    const peek = this.isLarge && !this.#typed && top?.path.length === 0 && peekPlan(top, rowCap);
    if (top && peek) return withoutPeek(await this.probes.run(peek), top.select);
    const { sql, params, reads } = this.statement;
    return this.probes.once(this.statement.displaySql, () =>
      dataset.database.query({ sql, params, reads }, { rowCap, deadlineMs, signal }),
    );
  }

  /** Every node of these kinds, with the select that it belongs to. */
  nodes<Kind extends PlanNode['kind']>(...kinds: Kind[]): [PlanNode & { readonly kind: Kind }, Scope][] {
    return kinds.flatMap((kind) =>
      this.scopes.flatMap((scope) =>
        collect(scope.select, kind).map((node): [typeof node, Scope] => [node, scope]),
      ),
    );
  }

  /** The stored column that a value is, seen through subqueries. */
  stored(expr: Expr): Stored | undefined {
    const id = expr.kind === 'column' ? this.bound.originOf(expr) : undefined;
    const table = id && findTable(this.catalog, id.table);
    const column = id && table && findColumn(table, id.column);
    return id && table && column && { id, table, column };
  }

  words(expr: Expr): string {
    return readExpr(expr, this.bound, this.bound.reads[0]?.table);
  }
}
