/** Open data, as the pipeline sees it. */
import type { Catalog } from './catalog/catalog.ts';
import type { Plan } from './plan/schema.ts';
import type { Database, Finding, Rows, RunOptions } from './ports.ts';

export interface Dataset {
  readonly database: Database;
  /** With joins and first profiles. Never changed in place, so it can key a cache. */
  readonly catalog: Catalog;
  /** What was noticed while opening. */
  readonly findings: readonly Finding[];
  /** Binds, compiles and runs a plan that code made, with no checks: for probes of the data. */
  run(plan: Plan, options?: RunOptions & { readonly now?: string }): Promise<Rows>;
}
