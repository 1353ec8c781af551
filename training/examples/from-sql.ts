/** The Query that a question with gold SQL teaches. */
import type { Context } from '../../src/engine/context.ts';
import { execute } from '../../src/engine/examine.ts';
import type { Links } from '../../src/engine/link/links.ts';
import { sameRows } from '../../src/engine/checks/agreement.ts';
import { lower } from '../../src/engine/query/lower/lower.ts';
import { normalise } from '../../src/engine/query/normal.ts';
import type { Query } from '../../src/engine/query/query.ts';
import { raise } from '../../src/engine/query/raise/raise.ts';
import { lift } from '../../src/engine/sql/lift.ts';
import { bind } from '../../src/engine/sql/plan/bind.ts';
import { orFailure } from '../../src/engine/sql/plan/fault.ts';
import { same } from '../../src/engine/sql/plan/walk.ts';
import { rewrites, spokenOr } from './plainer.ts';

/** `isFaithful` when the Query, made into a plan again, gives the gold rows. */
export async function queryOfSql(
  sql: string,
  links: Links,
  context: Context,
): Promise<{ query: Query; isFaithful: boolean } | { problem: string }> {
  const { catalog } = context.dataset;
  const lifted = await lift(sql, catalog);
  const checked = lifted.ok ? bind(lifted.plan, catalog) : lifted;
  if (!checked.ok) return { problem: 'does not bind' };
  const raised = orFailure(() => raise(checked.bound, catalog));
  if ('errors' in raised) return { problem: raised.errors[0]!.message.replace(/^.* (?=is |needs )/, '… ') };

  const gold = await execute(checked.bound.plan, context);
  /** Nothing for a Query that does not run. */
  async function givesGold(query: Query): Promise<boolean | undefined> {
    const lowered = orFailure(() => lower(query, catalog));
    const found = 'errors' in lowered ? lowered : await execute(lowered.plan, context);
    return gold.ok && found.ok ? sameRows(gold.outcome.rows, found.outcome.rows, false) : undefined;
  }
  let query = normalise(spokenOr(raised, catalog, links), catalog);
  let isFaithful = await givesGold(query);
  for (const rewrite of rewrites) {
    const plainer = normalise(rewrite(query, catalog, links), catalog);
    const holds = same(plainer, query) ? undefined : await givesGold(plainer);
    if (holds || (holds === false && !isFaithful)) [query, isFaithful] = [plainer, holds];
  }
  return isFaithful === undefined ? { problem: 'does not run' } : { query, isFaithful };
}
