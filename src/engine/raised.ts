/** Finds the Query behind a plan that came as SQL, so that it can be edited and followed up. */
import type { Outcome } from './answer.ts';
import type { Context } from './context.ts';
import { examineQuery } from './examine.ts';
import { agree } from './planners/choose/agreement.ts';
import { raise } from './query/raise/raise.ts';
import { bind } from './sql/plan/bind.ts';
import { orFailure } from './sql/plan/fault.ts';
import { Trace } from './trace.ts';

/** The outcome as it is, where no Query gives the same rows. */
export async function withQuery(outcome: Outcome, context: Context): Promise<Outcome> {
  if (outcome.query) return outcome;
  const { catalog } = context.dataset;
  const checked = bind(outcome.proposed ?? outcome.plan, catalog);
  const query = checked.ok ? orFailure(() => raise(checked.bound, catalog)) : checked;
  if ('errors' in query) return outcome;
  const again = await examineQuery(query, { ...context, trace: new Trace() }, { repair: outcome.proposed !== undefined });
  return again.ok && agree(again.outcome, outcome) ? { ...outcome, query, reading: again.outcome.reading } : outcome;
}
