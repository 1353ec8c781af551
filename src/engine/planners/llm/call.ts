/** One call to the model: traced, and ended by a cancel or the deadline even if the back end never replies. */
import type { Context } from '../../context.ts';
import type { Completion, CompletionRequest, Model } from '../../ports.ts';

export type Call = (step: string, request: CompletionRequest) => Promise<Completion>;

export function caller(model: Model, context: Context, seconds: number): Call {
  return async (step, request) => {
    context.signal?.throwIfAborted();
    const record = context.trace.begin(`model ${step}`);
    const input = { messages: request.messages, underGrammar: request.grammar !== undefined };
    const stop = new AbortController();
    const stopped = new Promise<never>((_, reject) => {
      stop.signal.addEventListener('abort', () => reject(stop.signal.reason));
    });
    const cancel = (): void => stop.abort(context.signal?.reason);
    const late = new Error(`it did not finish within ${seconds} s. Try a smaller model, or the fast effort.`);
    const timer = setTimeout(() => stop.abort(late), seconds * 1000);
    context.signal?.addEventListener('abort', cancel);
    try {
      const reply = await Promise.race([stopped, model.complete(request, stop.signal)]);
      const tokens = { prompt: reply.promptTokens, completion: reply.completionTokens };
      record({ input, output: reply.topTokens ?? reply.text, tokens });
      return reply;
    } catch (error) {
      record({ input, output: { error: String(error) } });
      throw error;
    } finally {
      clearTimeout(timer);
      context.signal?.removeEventListener('abort', cancel);
    }
  };
}
