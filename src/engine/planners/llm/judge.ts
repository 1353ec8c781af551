/** Puts the built-in planner's close call to the model, and reads its probabilities. */
import type { Candidate } from '../proposal.ts';
import type { Call } from './call.ts';
import { oneOf } from './grammar.ts';
import type { Briefing } from './prompt.ts';
import { asData } from './sql-names.ts';

const LETTERS = ['A', 'B', 'C'];
/** A runner-up with less than this share of the leader's confidence is no close call. */
const CLOSE = 0.3;

/** The leader and those close behind it, or nothing when it has no rival. */
export function closeCall(candidates: readonly Candidate[]): Candidate[] {
  const least = (candidates[0]?.confidence ?? 0) * CLOSE;
  const close = candidates.slice(0, LETTERS.length);
  while ((close.at(-1)?.confidence ?? Infinity) < least) close.pop();
  return close.length > 1 ? close : [];
}

/** One probability for each candidate; nothing when the back end gives none. */
export async function judge(
  candidates: readonly Candidate[],
  briefing: Briefing,
  call: Call,
): Promise<number[] | undefined> {
  // Models favour the first option, which should not be the one that already leads.
  const options = candidates.toReversed();
  const letters = LETTERS.slice(0, options.length);
  const content = [
    briefing.schema,
    '',
    briefing.request,
    ...options.map(({ outcome }, index) => `${letters[index]}: ${asData(outcome.reading)}`),
    'Which reading of the question is right? Reply with its letter only.',
  ].join('\n');
  const { topTokens = [] } = await call('judge', {
    messages: [{ role: 'user', content }],
    maxTokens: 1,
    // WebLLM reports probabilities after the temperature, so at 0 they would all be 0 or 1.
    temperature: 1,
    seed: 1,
    grammar: `root ::= ${oneOf(letters)}`,
    topTokens: 5,
  });
  const weights = letters.map((letter) =>
    topTokens.reduce((sum, { token, probability }) => sum + (token.trim() === letter ? probability : 0), 0),
  );
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return total > 0 ? weights.map((weight) => weight / total).reverse() : undefined;
}
