/** Asks the model until the vote is settled or the effort is spent. */
import type { Context } from '../../context.ts';
import type { Links } from '../../link/links.ts';
import type { CompletionRequest, Embedder, Message, Model, Network } from '../../ports.ts';
import { assess, standingOf } from '../choose/assess.ts';
import { isSettled } from '../choose/settled.ts';
import type { Proposal } from '../proposal.ts';
import { caller, type Call } from './call.ts';
import { define } from './define.ts';
import { notationGrammar, orDecline, SQL_GRAMMAR } from './grammar.ts';
import { closeCall, judge } from './judge.ts';
import { brief, promptText, type Briefing } from './prompt.ts';
import { readReply, type Attempt } from './reply.ts';
import { settingsFor, strengthOf, type Effort, type ModelSettings } from './settings.ts';
import { asData } from './sql-names.ts';
import type { Testimony, Witness } from './testimony.ts';

export interface ModelOptions {
  readonly embedder?: Embedder;
  readonly effort?: Effort;
  /** Replaces single settings of the effort. */
  readonly settings?: Partial<ModelSettings>;
}

interface Question {
  readonly model: Model;
  readonly network?: Network;
  readonly links: Links;
  /** The links by which every plan is assessed, with taught synonyms put in the data's own words. */
  readonly reworded: Links;
  readonly builtin: Proposal;
  readonly context: Context;
}

/** What every model call for one question shares. */
export interface Inquiry extends Question {
  readonly briefing: Briefing;
  readonly call: Call;
  readonly mayDecline: boolean;
}

const SAMPLING_TEMPERATURE = 0.7;
const REPLY_TOKENS = 256;
/** Room for a reply, an error and a second reply. */
const TOKENS_FOR_LATER_TURNS = 900;

/** Only a cancel throws. If the model fails, the testimony says why and keeps what it had. */
export async function consult(question: Question, options: ModelOptions): Promise<Testimony> {
  const { model, network, links, reworded, builtin, context } = question;
  const settings = settingsFor(model.name, options.effort, options.settings);
  const { language, samples, reliability } = settings;
  let testimony: Testimony = { witnesses: [], reliability, findings: [] };
  const isOpen = (callsLeft = Infinity): boolean =>
    !testimony.declined && !isSettled(builtin, testimony, callsLeft);

  /** Gives what the model should be told is wrong with it. */
  function hear(attempt: Attempt, heard: Pick<Witness, 'mended' | 'offer'>): readonly string[] {
    if (attempt.kind === 'failed') return attempt.errors;
    if (attempt.kind === 'declined') {
      testimony = { ...testimony, declined: attempt.reason };
      return [];
    }
    const { outcome, repaired } = attempt;
    const record = context.trace.begin('assess');
    const assessment = assess(outcome, reworded, context);
    const standing = standingOf(assessment, builtin);
    record({ input: outcome.reading, output: { ...assessment, ...standing } });
    const { doubts } = assessment;
    const witness = { ...heard, ...standing, outcome, doubts, mended: heard.mended || repaired };
    testimony = { ...testimony, witnesses: [...testimony.witnesses, witness] };
    return standing.faulty ? doubts : [];
  }

  try {
    const promptTokens = Math.min(settings.promptTokens, model.contextTokens - TOKENS_FOR_LATER_TURNS);
    const task = { language, mayDecline: strengthOf(model.name) === 'strong' };
    const briefing = await brief(links, context, { ...task, promptTokens }, options.embedder);
    testimony = { ...testimony, findings: briefing.findings };
    const call = caller(model, context, settings.callSeconds);
    const queries = language === 'sql' ? SQL_GRAMMAR : notationGrammar(briefing.catalog);
    const grammar = task.mayDecline ? orDecline(queries) : queries;
    const opening: Message[] = [{ role: 'user', content: promptText(briefing, task) }];
    const propose = (step: string, request: Partial<CompletionRequest>): ReturnType<Call> =>
      call(step, { messages: opening, maxTokens: REPLY_TOKENS, grammar, ...request });

    let reply = await propose('proposal', {});
    let faults = hear(await readReply(reply, links, context), { mended: false });

    const messages = [...opening];
    for (let left = settings.retries; left > 0 && faults.length > 0 && isOpen(left + samples); left--) {
      const content = [...faults.map((fault) => asData(fault)), 'Reply with the corrected query only.'];
      messages.push(
        { role: 'assistant', content: reply.text },
        { role: 'user', content: content.join('\n') },
      );
      const before = reply.text;
      reply = await propose('retry', { messages: [...messages] });
      // The same words again are no second witness.
      faults = reply.text === before ? [] : hear(await readReply(reply, links, context), { mended: true });
    }

    const words = links.terms.length === 0 && unknownWords(builtin);
    // A model with no way out names a column for any word, which alone must not undo a refusal.
    const isHeld = task.mayDecline || !builtin.refusal || testimony.witnesses.some(({ faulty }) => !faulty);
    if (settings.define && network && words && isHeld && isOpen()) {
      const defined = await define(words, network, { ...question, ...task, briefing, call });
      if (defined) hear(defined.attempt, { mended: true, offer: defined.offer });
    }

    const close = settings.judge ? closeCall(builtin.candidates) : [];
    if (close.length > 0 && isOpen())
      testimony = { ...testimony, judged: await judge(close, briefing, call) };

    for (let seed = 1; seed <= samples && isOpen(samples - seed + 1); seed++) {
      const sample = await propose('sample', { temperature: SAMPLING_TEMPERATURE, seed });
      hear(await readReply(sample, links, context), { mended: true });
    }
    return testimony;
  } catch (error) {
    context.signal?.throwIfAborted();
    const cause = error instanceof Error ? error.message : String(error);
    return { ...testimony, failure: `The model failed: ${cause}` };
  }
}

/** Those that a refusal quotes, or the first that the best reading has no match for. */
function unknownWords({ refusal, candidates }: Proposal): string | undefined {
  return refusal ? /“(.+?)”/.exec(refusal.reason)?.[1] : candidates[0]?.assessment?.unknown[0];
}
