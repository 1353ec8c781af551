/** Turns a bound plan into SQL: pure, and the same bytes every time. */
import type { ColumnId } from '../catalog/catalog.ts';
import type { BoundPlan } from './plan/bound.ts';
import type { DialectName } from './plan/functions/entry.ts';
import type { Scalar } from './plan/schema.ts';
import { bigquery } from './dialects/bigquery.ts';
import type { Dialect } from './dialects/dialect.ts';
import { duckdb } from './dialects/duckdb.ts';
import { postgres } from './dialects/postgres.ts';
import { redshift } from './dialects/redshift.ts';
import { sqlite } from './dialects/sqlite.ts';
import { writeQuery } from './write-query.ts';

export { type DialectName, dialectNames } from './plan/functions/entry.ts';

const dialects: Record<DialectName, Dialect> = { sqlite, duckdb, postgres, redshift, bigquery };

export interface Compiled {
  /** Has a numbered parameter for each distinct text. */
  readonly sql: string;
  readonly params: readonly Scalar[];
  /** `sql` with the values written in. */
  readonly displaySql: string;
  readonly reads: readonly ColumnId[];
  /** A sentence for each thing that the dialect lacks, or may do differently. */
  readonly lints: readonly string[];
  /** In a strict dialect: the columns beside an aggregate that come from no particular row. */
  readonly arbitrary: readonly string[];
}

export function dialectLabel(name: DialectName): string {
  return dialects[name].label;
}

/** `now` is the reference time, as local ISO text. */
export function compile(bound: BoundPlan, dialect: DialectName, { now }: { now: string }): Compiled {
  const writer = {
    dialect: dialects[dialect],
    bound,
    now,
    lints: new Set<string>(),
    arbitrary: new Set<string>(),
    made: new Map(),
    gap: '\n',
  };
  const params = new Map<string, number>();
  const sql = writeQuery({ ...writer, params }, bound.plan, { named: true });
  const displaySql = params.size === 0 ? sql : writeQuery(writer, bound.plan, { named: true });
  return {
    sql,
    params: [...params.keys()],
    displaySql,
    reads: bound.reads,
    lints: [...writer.lints],
    arbitrary: [...writer.arbitrary],
  };
}
