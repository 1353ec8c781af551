/** Runs a Query that a report made, with the same checks and repairs as an answer's. */
import type { Outcome } from '../engine/answer.ts';
import type { Context } from '../engine/context.ts';
import { examineQuery } from '../engine/examine.ts';
import type { Query } from '../engine/query/query.ts';
import { fail } from '../engine/sql/plan/fault.ts';

/** Throws a `PlanFault` where it cannot run. */
export async function outcomeOf(query: Query, context: Context): Promise<Outcome> {
  const examined = await examineQuery(query, context, { repair: context.fixes, explains: false });
  return examined.ok
    ? examined.outcome
    : fail('shape', examined.errors.map(({ message }) => message).join(' '));
}

export function partialPeriods({ findings }: Pick<Outcome, 'findings'>): string[] {
  return findings.filter(({ kind }) => kind === 'partial-period').map(({ message }) => message);
}
