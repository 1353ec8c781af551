/** Open data, as the pipeline sees it. */
import type { Catalog } from './catalog/catalog.ts';
import { localNow } from './context.ts';
import { bind } from './sql/plan/bind.ts';
import type { Plan } from './sql/plan/schema.ts';
import { QueryError, type Database, type Finding, type Rows, type RunOptions } from './ports.ts';
import { compile } from './sql/compile.ts';
import { explanation } from './sql/plan/fault.ts';

export interface Dataset {
  readonly database: Database;
  /** With joins and first profiles. Never changed in place, so it can key a cache. */
  readonly catalog: Catalog;
  /** What was noticed while opening. */
  readonly findings: readonly Finding[];
  /** Binds, compiles and runs a plan that code made, with no checks: for probes of the data. */
  run(plan: Plan, options?: RunOptions & { readonly now?: string }): Promise<Rows>;
}

/** Also the way to put a changed catalog over the same database. */
export function createDataset(
  database: Database,
  catalog: Catalog,
  findings: readonly Finding[] = [],
): Dataset {
  return {
    database,
    catalog,
    findings,
    async run(plan, { now = localNow(), ...options } = {}) {
      const checked = bind(plan, catalog);
      if (!checked.ok) throw new QueryError('failed', explanation(checked));
      const { sql, params, reads } = compile(checked.bound, database.dialect, { now });
      return database.query({ sql, params, reads }, options);
    },
  };
}
