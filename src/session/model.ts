/** Loads the chosen model and the optional encoder, and hands them to the session. */
import type { Effort, ModelSettings } from '../engine/planners/llm/settings.ts';
import { loadChoice, type ModelChoice } from '../models/choice.ts';
import type { LoadProgress, LocalModel } from '../models/local-model.ts';
import type { Session } from './session.ts';

type SettingsByModel = Readonly<Record<string, Partial<ModelSettings>>>;

export interface ModelService {
  /** Unloads the model that was in use first, as two seldom fit in memory. */
  load(
    choice: ModelChoice,
    signal: AbortSignal,
    onProgress: (progress: LoadProgress) => void,
    onLost: (message: string) => void,
  ): Promise<void>;
  unload(): Promise<void>;
  configure(effort: Effort, settings: SettingsByModel): void;
  useEmbedder(wanted: boolean): Promise<void>;
}

export function createService(session: Session): ModelService {
  let model: LocalModel | undefined;
  let settings: SettingsByModel = {};

  async function unload(): Promise<void> {
    const previous = model;
    model = undefined;
    session.setPlanners({ model });
    await previous?.unload();
  }

  return {
    unload,
    async load(choice, signal, onProgress, onLost) {
      await unload();
      let reported = '';
      const loaded = await loadChoice(choice, {
        signal,
        onProgress(progress) {
          // A download reports each of its thousands of chunks.
          const step = `${progress.phase} ${progress.share?.toFixed(3)}`;
          if (step !== reported) onProgress(progress);
          reported = step;
        },
        onLost(error) {
          void unload();
          onLost(error.message);
        },
      });
      if (signal.aborted) await loaded.unload();
      signal.throwIfAborted();
      model = loaded;
      session.setPlanners({ model, settings: settings[model.name] });
    },
    configure(effort, byModel) {
      settings = byModel;
      session.setPlanners({ effort, settings: model && settings[model.name] });
    },
    async useEmbedder(wanted) {
      const embedder = wanted
        ? await (await import('../models/embedder-browser.ts')).loadEmbedder()
        : undefined;
      session.setPlanners({ embedder });
    },
  };
}
