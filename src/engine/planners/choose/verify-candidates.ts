/** The built-in planner verifies only its first candidate. With a model's vote, any of them may be shown. */
import type { Context } from '../../context.ts';
import { examineQuery } from '../../examine.ts';
import type { Links } from '../../link/links.ts';
import type { Proposal } from '../proposal.ts';

export async function verifyRunnersUp(proposal: Proposal, links: Links, context: Context): Promise<Proposal> {
  const candidates = proposal.candidates.slice(0, 1);
  for (const candidate of proposal.candidates.slice(1)) {
    const examined = await examineQuery(candidate.outcome.query!, context, {
      repair: true,
      complete: true,
      links,
    });
    if (examined.ok) candidates.push({ ...candidate, outcome: examined.outcome });
  }
  return { ...proposal, candidates };
}
