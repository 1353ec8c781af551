/** The pipeline: question → link → trusted queries → propose → choose. Each planner checks, runs and verifies its own plans. */
import { withoutRows, type Answer } from './answer.ts';
import { choose } from './planners/choose/choose.ts';
import { verifyRunnersUp } from './planners/choose/verify-candidates.ts';
import type { Context } from './context.ts';
import { proposeWithTerms } from './knowledge/terms.ts';
import { limits } from './limits.ts';
import { tracedLink } from './link/traced.ts';
import { markedIfNotRun } from './not-run.ts';
import { proposeBuiltin } from './planners/network/propose.ts';
import { consult, type ModelOptions } from './planners/llm/consult.ts';
import type { Testimony } from './planners/llm/testimony.ts';
import type { Proposal } from './planners/proposal.ts';
import { answerTrusted } from './planners/saved/answer.ts';
import { QueryError, type Model, type Network } from './ports.ts';

export interface AskOptions extends ModelOptions {
  /** The built-in planner's weights. Without them, only a model can answer. */
  readonly network?: Network;
  readonly model?: Model;
  /** `model` turns the built-in planner off, and `builtin` the model. */
  readonly planners?: 'both' | 'builtin' | 'model';
  /** Takes the built-in planner's answer, to show while the model works. */
  readonly onProvisional?: (answer: Answer) => void;
  /** Takes what both planners said, from which a model's reliability can be measured. */
  readonly onHeard?: (builtin: Proposal, testimony: Testimony) => void;
}

const NOTHING_PROPOSED: Proposal = { candidates: [] };

/** Never throws: a cancelled or failed question is an answer that says so. */
export async function ask(question: string, context: Context, options: AskOptions = {}): Promise<Answer> {
  const unusable = whyUnusable(question);
  if (unusable) return withoutRows('refused', unusable, context.trace.steps);
  try {
    return markedIfNotRun(await answer(question.trim(), context, options));
  } catch (error) {
    return withoutRows('error', whyFailed(error, context), context.trace.steps);
  }
}

async function answer(question: string, context: Context, options: AskOptions): Promise<Answer> {
  const links = await tracedLink(question, context);
  context.signal?.throwIfAborted();

  const trusted = await answerTrusted(links, context);
  if (trusted) return trusted;

  const network = options.planners === 'model' ? undefined : options.network;
  const model = options.planners === 'builtin' ? undefined : options.model;
  if (!network && !model) throw new Error('no planner is loaded');

  const proposal = network
    ? await proposeWithTerms(links, context, (read) => proposeBuiltin(read, context, network))
    : NOTHING_PROPOSED;
  context.signal?.throwIfAborted();
  if (!model || proposal.refusal?.final) return choose(proposal, undefined, context.trace);

  if (network) options.onProvisional?.(choose(proposal, undefined, context.trace));
  const builtin = await verifyRunnersUp(proposal, links, context);
  const testimony = await consult(model, links, builtin, context, options);
  context.signal?.throwIfAborted();
  options.onHeard?.(builtin, testimony);
  return choose(builtin, testimony, context.trace);
}

function whyUnusable(question: string): string | undefined {
  if (question.length > limits.questionLength) {
    return `The question has ${question.length} characters, and the limit is ${limits.questionLength}. Ask one thing at a time.`;
  }
  return /[\p{L}\p{N}]/u.test(question) ? undefined : 'Type a question in words.';
}

function whyFailed(error: unknown, context: Context): string {
  if (context.signal?.aborted) return 'The question was cancelled.';
  if (error instanceof QueryError) return error.message;
  return `The question could not be answered: ${error instanceof Error ? error.message : String(error)}`;
}
