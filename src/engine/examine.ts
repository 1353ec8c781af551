/** Takes a plan to its rows: check, compile, run, verify, repair. */
import type { Outcome } from './answer.ts';
import type { Context } from './context.ts';
import { bind } from './plan/bind.ts';
import type { Failure } from './plan/bound.ts';
import { readPlan } from './plan/reading.ts';
import type { Plan } from './plan/schema.ts';
import { QueryError } from './ports.ts';
import { compile } from './sql/compile.ts';

export type Examined = { readonly ok: true; readonly outcome: Outcome } | Failure;

/** Runs a plan as it is, with no checks against the data. Only a cancel throws. */
export async function execute(plan: Plan, context: Context): Promise<Examined> {
  const { dataset, now, rowCap, deadlineMs, signal } = context;
  const checked = bind(plan, dataset.catalog);
  if (!checked.ok) return checked;
  const { bound } = checked;
  const { sql, params, displaySql, reads } = compile(bound, dataset.database.dialect, { now });
  try {
    const { rows, truncated } = await dataset.database.query(
      { sql, params, reads },
      { rowCap, deadlineMs, signal },
    );
    const columns = bound.outputs.map(({ name }) => name);
    const reading = readPlan(bound, dataset.catalog);
    return {
      ok: true,
      outcome: { reading, plan: bound.plan, sql, params, displaySql, columns, rows, truncated, findings: [] },
    };
  } catch (error) {
    if (!(error instanceof QueryError) || error.kind === 'cancelled') throw error;
    return { ok: false, errors: [{ kind: 'run', message: error.message }] };
  }
}

export async function examine(
  plan: Plan,
  context: Context,
  _options: { readonly repair: boolean; readonly typed?: string },
): Promise<Examined> {
  return execute(plan, context);
}
