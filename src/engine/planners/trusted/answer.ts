/** Answers from the queries that a person vouched for, before any planner is asked. */
import type { Answer } from '../../answer.ts';
import type { Context } from '../../context.ts';
import type { Links } from '../../link/links.ts';

export async function answerTrusted(_links: Links, _context: Context): Promise<Answer | undefined> {
  return undefined;
}
