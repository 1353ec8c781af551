/** The pipeline: question → link → trusted queries → propose → choose. Each planner checks, runs and verifies its own plans. */
import { lastAfter, withChartOf, withoutRows, type Answer, type Last } from './answer.ts';
import { choose } from './planners/choose/choose.ts';
import { withAssessments } from './planners/choose/assess.ts';
import type { Context } from './context.ts';
import { examineQuery } from './examine.ts';
import { proposeWithTerms } from './planners/terms.ts';
import { limits } from './limits.ts';
import { chartWords } from './link/chart-request.ts';
import type { Links } from './link/links.ts';
import { inOwnWords } from './link/taught.ts';
import { tracedLink } from './link/traced.ts';
import { proposeBuiltin } from './planners/network/propose.ts';
import { consult, type ModelOptions } from './planners/llm/consult.ts';
import type { Testimony } from './planners/llm/testimony.ts';
import { outOfReach } from './planners/out-of-reach.ts';
import type { Proposal } from './planners/proposal.ts';
import { answerTrusted } from './planners/saved/answer.ts';
import { withNearMiss } from './planners/saved/near-miss.ts';
import type { Model, Network } from './ports.ts';
import { Trace } from './trace.ts';
import { answerOf, orError } from './status.ts';

export interface AskOptions extends ModelOptions {
  /** The built-in planner's weights. Without them, only a model can answer. */
  readonly network?: Network;
  readonly model?: Model;
  /** The answer before, which the question may follow up. The built-in planner tells whether it does. */
  readonly last?: Last;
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
  return orError(context, () => answer(question.trim(), context, options));
}

/** Asks the earlier questions of a conversation in order, and gives what the next one may follow up. */
export async function lastOf(
  before: readonly string[],
  newContext: () => Context,
  options: AskOptions,
  asking: (question: string, context: Context, options: AskOptions) => Promise<Answer> = ask,
): Promise<Last | undefined> {
  let last: Last | undefined;
  for (const question of before)
    last = lastAfter(await asking(question, newContext(), { ...options, last }), last);
  return last;
}

async function answer(question: string, context: Context, options: AskOptions): Promise<Answer> {
  const links = await tracedLink(question, context);
  context.signal?.throwIfAborted();

  const asked = chartWords(links);
  // A trusted query's own wording may hold a word for a chart.
  const found =
    (asked && (await answerTrusted(links, context))) ??
    (asked?.rest === ''
      ? await again(options.last, context)
      : await rowsFor(asked ? await tracedLink(asked.rest, context) : links, context, options));
  if (asked) return { ...found, chart: asked.chart };
  return found.followsUp ? withChartOf(options.last, found) : found;
}

async function rowsFor(links: Links, context: Context, options: AskOptions): Promise<Answer> {
  const trusted = await answerTrusted(links, context);
  return trusted ?? withNearMiss(await planned(links, context, options), links, context);
}

/** The last answer, for a follow-up that only asks for another chart. */
async function again(last: Last | undefined, context: Context): Promise<Answer> {
  const trace = context.trace.steps;
  if (!last) return withoutRows('refused', 'Say what to draw, such as a total by some category.', trace);
  const examined = await examineQuery(last.query, context, { repair: true });
  if (!examined.ok) throw new Error(examined.errors[0]!.message);
  const doubts = last.sure ? [] : ['The answer that this draws was uncertain. Check the reading.'];
  return { ...answerOf(examined.outcome, { source: 'builtin', doubts, trace }), followsUp: true };
}

async function planned(links: Links, context: Context, options: AskOptions): Promise<Answer> {
  const network = options.planners === 'model' ? undefined : options.network;
  const model = options.planners === 'builtin' ? undefined : options.model;
  if (!network && !model) throw new Error('no planner is loaded');
  const last = network && options.last;

  const reason = outOfReach(links, context, last !== undefined);
  if (reason) return withoutRows('refused', reason, context.trace.steps);

  const proposal = network
    ? await proposeWithTerms(links, context, (read) => proposeBuiltin(read, context, network, last))
    : NOTHING_PROPOSED;
  context.signal?.throwIfAborted();
  if (!model || proposal.followsUp || proposal.refusal?.final)
    return choose(proposal, undefined, context.trace);

  if (network) options.onProvisional?.(choose(proposal, undefined, context.trace));
  const reworded = await inOwnWords(links, { ...context, trace: new Trace() });
  const builtin = await withAssessments(proposal, reworded, context);
  const testimony = await consult({ model, network, links, reworded, builtin, context }, options);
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
