/** What a change did to a copy of the database. Plain values, so that it crosses workers. */
import type { Cell } from '../ports.ts';

/** An added row has no `before`, and a removed one no `after`. */
export interface RowChange {
  readonly before: readonly Cell[] | null;
  readonly after: readonly Cell[] | null;
}

export interface TableChanges {
  readonly table: string;
  readonly columns: readonly string[];
  readonly rows: readonly RowChange[];
}

export interface Effects {
  /** The change's own table comes first. */
  readonly tables: readonly TableChanges[];
  /** How many rows the statement itself wrote. Any others come from cascades and triggers. */
  readonly direct: number;
  readonly notes: readonly string[];
}

export function rowCountOf(tables: readonly TableChanges[]): number {
  return tables.reduce((sum, { rows }) => sum + rows.length, 0);
}
