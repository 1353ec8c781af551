/** What the lifter knows at one place in a query. */
import type { Catalog } from '../catalog/catalog.ts';
import type { DialectName } from './plan/functions/entry.ts';
import type { SqlSelect } from './syntax.ts';

/** Where the same SQL means different things on different engines. */
export interface Conventions {
  /** SQLite's: strings in double quotes, casts by affinity, its own order of operators, recursion without the word. */
  readonly loose: boolean;
  /** Whether `7 / 2` is 3.5. */
  readonly realDivision: boolean;
  readonly caseSensitiveLike: boolean;
  readonly likeEscape?: string;
  /** Where NULLs go when ascending and when descending, if not where a plan puts them. */
  readonly nulls?: readonly ['last', 'first' | undefined];
}

const postgres: Conventions = {
  loose: false,
  realDivision: false,
  caseSensitiveLike: true,
  likeEscape: '\\',
  nulls: ['last', 'first'],
};

export const conventions: Record<DialectName, Conventions> = {
  sqlite: { loose: true, realDivision: false, caseSensitiveLike: false },
  duckdb: { loose: false, realDivision: true, caseSensitiveLike: true, nulls: ['last', undefined] },
  postgres,
  redshift: postgres,
  bigquery: { loose: false, realDivision: true, caseSensitiveLike: true, likeEscape: '\\' },
};

/** For SQL that must mean just what SQLite would make of it. */
export interface LiftOptions {
  /** A double-quoted word that names no column is text even where only a column makes sense. */
  readonly quotedText?: boolean;
  /** "Now" stays the engine's own clock, and does not become the reference time. */
  readonly ownClock?: boolean;
}

export interface Lifting extends Conventions, LiftOptions {
  readonly catalog: Catalog;
  /** The column names of each named query in reach. */
  readonly queries: ReadonlyMap<string, readonly string[]>;
  /** The named query whose sides these are. A later side may read it, by the first side's column names. */
  readonly defining?: string;
  /** The columns and aliases in reach, a list for each source. */
  readonly names: readonly (readonly { readonly name: string }[])[];
  readonly windows: SqlSelect['named_window'];
}
