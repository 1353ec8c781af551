/** Runs a benchmark's gold SQL: as its author wrote it, read-only, and with the clock frozen. */
import type { Context } from '../../engine/context.ts';
import { execute } from '../../engine/examine.ts';
import { bind } from '../../engine/sql/plan/bind.ts';
import type { Bound, BoundPlan } from '../../engine/sql/plan/bound.ts';
import { collect } from '../../engine/sql/plan/walk.ts';
import { QueryError, type Rows } from '../../engine/ports.ts';
import { dialectLabel } from '../../engine/sql/compile.ts';
import { lift } from '../../engine/sql/lift.ts';

export interface Gold extends Pick<Rows, 'columns' | 'rows'> {
  readonly ok: true;
  /** Whether it asks for its rows in an order. */
  readonly sorted: boolean;
  /** Absent when the SQL is beyond what a plan can say. */
  readonly bound?: BoundPlan;
}

export interface BrokenGold {
  readonly ok: false;
  readonly reason: string;
}

const READS_CLOCK = /\bcurrent_(date|time|timestamp)\b|'now'|\b(now|today)\s*\(/i;

export async function bindSql(
  sql: string,
  { dataset }: Pick<Context, 'dataset'>,
  dialect = dataset.database.dialect,
): Promise<Bound> {
  const lifted = await lift(sql, dataset.catalog, dialect);
  return lifted.ok ? bind(lifted.plan, dataset.catalog) : lifted;
}

/** Only a cancel throws. */
export async function runGold(
  sql: string,
  context: Context,
  dialect = context.dataset.database.dialect,
): Promise<Gold | BrokenGold> {
  const checked = await bindSql(sql, context, dialect);
  const bound = checked.ok ? checked.bound : undefined;
  const isForeign = dialect !== context.dataset.database.dialect;
  if (!checked.ok && isForeign) {
    const cause = checked.errors[0]?.message ?? '';
    return {
      ok: false,
      reason: `It was written for ${dialectLabel(dialect)}, and does not carry over to the open data. ${cause}`,
    };
  }
  if (!bound && READS_CLOCK.test(sql)) {
    return { ok: false, reason: 'It reads the clock in a way that cannot be frozen. Write the date out.' };
  }
  // Only the compiled plan can read "now" as the reference time.
  const usesNow = bound && collect(bound.plan, 'relativeTime', { nested: true }).length > 0;
  let result = usesNow || isForeign ? undefined : await runAsWritten(sql, bound, context);
  if (bound && typeof result !== 'object') {
    // This also serves SQL written for a warehouse, with a schema before each table.
    const compiled = await execute(bound.plan, context);
    result = compiled.ok ? compiled.outcome : (result ?? compiled.errors[0]?.message);
  }
  if (typeof result !== 'object') return { ok: false, reason: result ?? 'It did not run.' };
  if (result.truncated) return { ok: false, reason: `It returns more than ${context.rowCap} rows.` };
  return { ok: true, columns: result.columns, rows: result.rows, sorted: isSorted(sql), bound };
}

/** The rows, or why there are none. */
async function runAsWritten(
  sql: string,
  bound: BoundPlan | undefined,
  context: Context,
): Promise<Rows | string> {
  const { dataset, rowCap, deadlineMs, signal } = context;
  try {
    return await dataset.database.query(
      { sql, params: [], reads: bound?.reads },
      { rowCap, deadlineMs, signal },
    );
  } catch (error) {
    if (!(error instanceof QueryError) || error.kind === 'cancelled') throw error;
    return error.message;
  }
}

/** An ORDER BY in a text, a comment, a subquery or a window does not sort the result. */
function isSorted(sql: string): boolean {
  let depth = 0;
  for (const [token] of sql.matchAll(/'[^']*'|"[^"]*"|--.*|\/\*[^]*?\*\/|[()]|\border\s+by\b/gi)) {
    if (token === '(') depth++;
    else if (token === ')') depth--;
    else if (depth === 0 && /^order/i.test(token)) return true;
  }
  return false;
}
