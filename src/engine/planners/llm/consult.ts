/** Asks the model until the vote is settled or the effort is spent. */
import { isSettled } from '../choose/settled.ts';
import type { Context } from '../../context.ts';
import type { Links } from '../../link/links.ts';
import type { CompletionRequest, Embedder, Message, Model } from '../../ports.ts';
import type { Proposal } from '../proposal.ts';
import { runAgent } from './agent.ts';
import { readReply, REPLY_TOKENS, type Attempt, type Inquiry } from './attempt.ts';
import type { Objection } from './audit.ts';
import { caller } from './call.ts';
import type { Example } from './demonstrations.ts';
import { sqlGrammar } from './grammar.ts';
import { closeCall, judge } from './judge.ts';
import { brief, promptMessages } from './prompt.ts';
import { settingsFor, type Effort, type ModelSettings } from './settings.ts';
import { asData } from './sql-names.ts';
import type { Testimony } from './testimony.ts';

export interface ModelOptions {
  readonly embedder?: Embedder;
  readonly effort?: Effort;
  /** Replaces single settings of the effort. */
  readonly settings?: Partial<ModelSettings>;
  /** Questions with their SQL, of which the nearest go into the prompt. The catalog's, unless given. */
  readonly examples?: readonly Example[];
}

const SAMPLING_TEMPERATURE = 0.7;

/** Only a cancel throws. If the model fails, the testimony says why and keeps what it had. */
export async function consult(
  model: Model,
  links: Links,
  builtin: Proposal,
  context: Context,
  options: ModelOptions,
): Promise<Testimony> {
  const settings = settingsFor(model.name, options.effort, options.settings);
  const { reliability, overrule } = settings;
  let testimony: Testimony = { witnesses: [], reliability, overrule, findings: [] };
  const isOpen = (callsLeft: number): boolean =>
    !testimony.declined && !isSettled(builtin, testimony, callsLeft);
  const hear = (attempt: Attempt, { first = false } = {}): void => {
    testimony = withAttempt(testimony, attempt, first);
  };

  try {
    const briefing = await brief(links, context, settings, { ...options, model });
    testimony = { ...testimony, findings: briefing.findings };
    const inquiry = {
      links,
      context,
      settings,
      briefing,
      call: caller(model, context, settings.callSeconds),
    };

    let turn = await propose(inquiry, 'proposal', { messages: opening(inquiry) });
    hear(turn.attempt, { first: true });

    for (let left = settings.retries; left > 0 && isOpen(left + settings.samples); left--) {
      const messages = retryMessages(turn, inquiry);
      if (!messages) break;
      turn = await propose(inquiry, 'retry', { messages });
      hear(turn.attempt);
    }

    const close = settings.judge && !builtin.refusal ? closeCall(builtin.candidates) : [];
    if (close.length > 0 && isOpen(Infinity)) {
      testimony = { ...testimony, judged: await judge(close, briefing, inquiry.call) };
    }

    for (let seed = 1; seed <= settings.samples && isOpen(settings.samples - seed + 1); seed++) {
      const sampled = { messages: opening(inquiry), temperature: SAMPLING_TEMPERATURE, seed };
      hear((await propose(inquiry, 'sample', sampled)).attempt);
    }

    if (settings.agentSteps > 0 && isOpen(1)) hear(await runAgent(inquiry, model.contextTokens));
    return testimony;
  } catch (error) {
    context.signal?.throwIfAborted();
    return {
      ...testimony,
      failure: `The model failed: ${error instanceof Error ? error.message : String(error)}`,
    };
  }
}

interface Turn {
  readonly messages: readonly Message[];
  readonly reply: string;
  readonly underGrammar: boolean;
  readonly attempt: Attempt;
}

function opening({ briefing, settings }: Inquiry, advice: readonly string[] = []): Message[] {
  return promptMessages(briefing, settings, advice);
}

async function propose(
  inquiry: Inquiry,
  step: 'proposal' | 'retry' | 'sample',
  request: Omit<CompletionRequest, 'maxTokens'>,
): Promise<Turn> {
  const { briefing, links, settings, call } = inquiry;
  const underGrammar = settings.grammar === 'always' || (settings.grammar === 'retry' && step !== 'proposal');
  const grammar = underGrammar ? sqlGrammar(briefing.catalog, links, settings) : undefined;
  const reply = await call(step, { ...request, maxTokens: REPLY_TOKENS, grammar });
  return {
    messages: request.messages,
    reply: reply.text,
    underGrammar,
    attempt: await readReply(reply, inquiry),
  };
}

/** Nothing when the turn needs no retry, or when a retry would only repeat it. */
function retryMessages(
  { messages, reply, underGrammar, attempt }: Turn,
  inquiry: Inquiry,
): Message[] | undefined {
  const objections: readonly Objection[] = attempt.kind === 'declined' ? [] : attempt.objections;
  if (objections.length === 0) return undefined;
  if (inquiry.settings.showErrors) {
    const content = [
      ...objections.map(({ message }) => asData(message)),
      'Reply with the corrected SQL only.',
    ].join('\n');
    return [...messages, { role: 'assistant', content: reply }, { role: 'user', content }];
  }
  const fresh = opening(inquiry, [...new Set(objections.flatMap(({ advice }) => advice ?? []))]);
  const isSame =
    fresh.at(-1)?.content === messages.at(-1)?.content &&
    (underGrammar || inquiry.settings.grammar === 'never');
  return isSame ? undefined : fresh;
}

function withAttempt(testimony: Testimony, attempt: Attempt, first: boolean): Testimony {
  switch (attempt.kind) {
    case 'failed':
      return testimony;
    case 'declined':
      return { ...testimony, declined: attempt.reason };
    case 'ran': {
      const objections = attempt.objections.map(({ message }) => message);
      const witness = { outcome: attempt.outcome, mended: attempt.repaired || !first, objections };
      return { ...testimony, witnesses: [...testimony.witnesses, witness] };
    }
  }
}
