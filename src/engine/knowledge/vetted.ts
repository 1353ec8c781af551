/** The queries that a person vouched for, checked against one catalog. Plain values: the catalog carries them. */
import type { Catalog, ColumnId } from '../catalog/catalog.ts';
import type { Query } from '../query/query.ts';
import type { Plan } from '../sql/plan/schema.ts';
import type { Parameter, TrustedQuery } from './knowledge.ts';

export interface VettedExample {
  readonly question: string;
  /** In SQLite's dialect, which is the one that a model is asked to write. */
  readonly sql: string;
  readonly plan: Plan;
  /** What `plan` was lowered from, with today's definitions. */
  readonly query?: Query;
  readonly now?: string;
  /** SQL that a person wrote runs with no repairs. A plan from an answer gets them again. */
  readonly asWritten: boolean;
}

export interface VettedQuery extends TrustedQuery {
  /** With the column that each is compared with, where there is one. */
  readonly parameters: readonly (Parameter & { readonly column?: ColumnId })[];
}

export interface Vetted {
  readonly examples: readonly VettedExample[];
  readonly queries: readonly VettedQuery[];
  /** Definitions that no longer bind. A question that uses one is refused rather than read some other way. */
  readonly unbound: readonly { readonly names: readonly string[]; readonly reason: string }[];
}

/** A catalog with knowledge laid over it. */
export interface TaughtCatalog extends Catalog {
  readonly vetted?: Vetted;
}

export function vettedOf({ vetted }: TaughtCatalog): Vetted | undefined {
  return vetted;
}
