/** WebLLM's engine, as it runs inside its worker. */
import { deleteModelWasmInCache, MLCEngine, type ChatCompletionRequestNonStreaming } from '@mlc-ai/web-llm';
import type { LoadProgress } from './local-model.ts';

export class WebLlmHost {
  readonly #engine = new MLCEngine({ logLevel: 'ERROR' });

  async load(id: string, onProgress: (progress: LoadProgress) => void): Promise<void> {
    this.#engine.setInitProgressCallback(({ text, progress }) => {
      onProgress({ phase: /fetch/i.test(text) ? 'downloading' : 'starting', share: progress });
    });
    await this.#engine.reload(id);
  }

  complete(request: ChatCompletionRequestNonStreaming): Promise<unknown> {
    return this.#engine.chatCompletion(request);
  }

  interrupt(): Promise<void> {
    return this.#engine.interruptGenerate();
  }

  /** The compiled model library is stored under a name that only WebLLM knows. */
  deleteLibrary(id: string): Promise<void> {
    return deleteModelWasmInCache(id);
  }
}
