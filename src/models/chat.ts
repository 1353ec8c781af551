/** The OpenAI chat format, which all three back ends speak. */
import { z } from 'zod';
import type { Completion, CompletionRequest, Message } from '../engine/ports.ts';

interface ChatRequest {
  messages: Message[];
  max_tokens: number;
  temperature: number;
  seed?: number;
  logprobs?: boolean;
  top_logprobs?: number;
}

/** Without the grammar, which each back end takes in its own way. */
export function chatRequest(request: CompletionRequest): ChatRequest {
  return {
    messages: [...request.messages],
    max_tokens: request.maxTokens,
    temperature: request.temperature ?? 0,
    ...(request.seed !== undefined && { seed: request.seed }),
    ...(request.topTokens && { logprobs: true, top_logprobs: request.topTokens }),
  };
}

const likelyTokens = z.array(z.object({ token: z.string(), logprob: z.union([z.number(), z.unknown()]) }));

const choice = z.object({
  message: z.object({
    content: z.string().nullish(),
    // Where Ollama and llama-server put a model's thoughts.
    reasoning: z.unknown().optional(),
    reasoning_content: z.unknown().optional(),
  }),
  finish_reason: z.string().nullish(),
  logprobs: z.object({ content: z.array(z.object({ top_logprobs: likelyTokens })).nullish() }).nullish(),
});

const chatReply = z.object({
  choices: z.tuple([choice], choice),
  usage: z.object({ prompt_tokens: z.number(), completion_tokens: z.number() }).nullish(),
});

/** WebLLM turns thinking off by starting the reply with an empty block. One that was cut off has no end. */
const thought = /^\s*<think>[^]*?(?:<\/think>\s*|$)/;

export function readChatReply(reply: unknown): Completion {
  const parsed = chatReply.safeParse(reply);
  if (!parsed.success) throw new Error('Its reply is not an OpenAI chat completion.');
  const { choices, usage } = parsed.data;
  const [{ message, finish_reason, logprobs }] = choices;
  const topTokens = logprobs?.content?.[0]?.top_logprobs.map(({ token, logprob }) => ({
    token,
    // A token that cannot be drawn has -Infinity, which JSON writes as null.
    probability: typeof logprob === 'number' ? Math.exp(logprob) : 0,
  }));
  const content = message.content ?? '';
  const text = content.replace(thought, '');
  if (!text.trim() && !topTokens) {
    const thinks =
      message.reasoning || message.reasoning_content || (text !== content && finish_reason === 'length');
    throw new Error(
      thinks
        ? 'Its reply was empty, as it spent its tokens on thinking. Choose a model that can answer without.'
        : 'Its reply was empty.',
    );
  }
  return {
    text,
    finish: finish_reason === 'length' ? 'length' : 'stop',
    promptTokens: usage?.prompt_tokens ?? 0,
    completionTokens: usage?.completion_tokens ?? 0,
    ...(topTokens && { topTokens }),
  };
}
