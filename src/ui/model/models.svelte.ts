/** The model that is chosen, loading or failed, and what is remembered of it between visits. */
import { z } from 'zod';
import {
  efforts,
  settingsSchema,
  type Effort,
  type ModelSettings,
} from '../../engine/planners/llm/settings.ts';
import type { ModelChoice } from '../../models/choice.ts';
import type { LoadProgress } from '../../models/local-model.ts';
import { embedderOffer, menuFor, probeGpu, type Menu, type Offer } from '../../models/offers.ts';
import { deleteStored, isStored } from '../../models/stored-files.ts';
import { defineCollection } from '../../store/records.ts';
import { engine } from '../state/engine.ts';
import { messageOf, notices } from '../state/notices.svelte.ts';

const savedSchema = z.object({
  // A user's own file is not copied, so it has to be chosen again on the next visit.
  choice: z
    .discriminatedUnion('kind', [
      z.object({ kind: z.literal('offer'), id: z.string() }),
      z.object({ kind: z.literal('endpoint'), url: z.string(), name: z.string().optional() }),
    ])
    .optional(),
  effort: z.enum(efforts).optional(),
  settings: z.record(z.string(), settingsSchema.partial()).optional(),
});
const saved = defineCollection({ name: 'model', version: 1, schema: savedSchema });
const KEY = 'chosen';

class Models {
  menu = $state.raw<Menu>();
  /** The ids of the downloads that have files in this browser. */
  stored = $state.raw<readonly string[]>([]);
  /** In use, loading or failed. */
  choice = $state.raw<ModelChoice>();
  progress = $state.raw<LoadProgress>();
  failure = $state<string>();
  effort = $state<Effort>('balanced');
  /** By the name of a model: the settings that replace its defaults, such as a reliability that was measured. */
  settings = $state.raw<Record<string, Partial<ModelSettings>>>({});
  #loading: AbortController | undefined;

  get offer(): Offer | undefined {
    const { choice } = this;
    return this.menu?.offers.find((offer) => choice?.kind === 'offer' && offer.id === choice.id);
  }

  get recommended(): Offer | undefined {
    return this.menu?.offers.find((offer) => offer.id === this.menu?.recommended);
  }

  /** Never starts a download: a model that the browser has evicted waits to be asked for again. */
  async restore(): Promise<void> {
    await this.survey();
    const { choice, effort, settings } = (await saved.get(KEY)) ?? {};
    this.effort = effort ?? this.effort;
    this.settings = settings ?? {};
    if (choice?.kind === 'endpoint' || (choice && this.stored.includes(choice.id))) await this.load(choice);
    if (this.stored.includes(embedderOffer.id)) await this.addEmbedder();
  }

  async survey(): Promise<void> {
    this.menu ??= menuFor(await probeGpu());
    const ids = [...this.menu.offers, embedderOffer].map(({ id }) => id);
    // Cache Storage is absent on a page that is not served securely.
    const present = await Promise.all(ids.map((id) => isStored(id).catch(() => false)));
    this.stored = ids.filter((_, index) => present[index]);
  }

  async load(choice: ModelChoice): Promise<void> {
    this.#loading?.abort();
    const { signal } = (this.#loading = new AbortController());
    this.choice = choice;
    this.failure = undefined;
    this.progress = { phase: 'starting' };
    let settled = false;
    const onProgress = (progress: LoadProgress): void => {
      if (!settled && !signal.aborted) this.progress = progress;
    };
    try {
      await engine.model.configure(this.effort, this.settings);
      await engine.model.load(choice, signal, onProgress, (message) => (this.failure = message));
      await this.#remember({ choice: choice.kind === 'file' ? undefined : choice });
    } catch (error) {
      if (!signal.aborted) this.failure = messageOf(error);
    }
    settled = true;
    if (!signal.aborted) this.progress = undefined;
    await this.survey();
  }

  async retry(): Promise<void> {
    if (this.choice) await this.load(this.choice);
  }

  /** Cancels a load, or stops using the model. Its files stay. */
  async stop(): Promise<void> {
    this.#loading?.abort();
    this.choice = this.progress = this.failure = undefined;
    await engine.model.unload();
    await this.#remember({ choice: undefined });
  }

  async delete(id: string): Promise<void> {
    if (this.offer?.id === id) await this.stop();
    if (id === embedderOffer.id) await engine.model.useEmbedder(false);
    await deleteStored(id);
    await this.survey();
  }

  async setEffort(effort: Effort): Promise<void> {
    this.effort = effort;
    await engine.model.configure(effort, this.settings);
    await this.#remember({ effort });
  }

  async setSettings(modelName: string, changed: Partial<ModelSettings>): Promise<void> {
    this.settings = { ...this.settings, [modelName]: changed };
    await engine.model.configure(this.effort, this.settings);
    await this.#remember({ settings: this.settings });
  }

  async addEmbedder(): Promise<void> {
    await notices.attempt('The encoder could not be loaded', () => engine.model.useEmbedder(true));
    await this.survey();
  }

  #remember(change: z.infer<typeof savedSchema>): Promise<void> {
    return notices.attempt('The choice of model was not saved', () =>
      saved.update(KEY, (old) => ({ ...old, ...change })),
    );
  }
}

export const models = new Models();

export function sizeText(megabytes: number): string {
  return megabytes < 1000 ? `${Math.round(megabytes)} MB` : `${(megabytes / 1000).toFixed(1)} GB`;
}
