/** The page's settings, kept in this browser. */
import { z } from 'zod';
import { defineCollection } from '../../store/records.ts';
import { notices } from './notices.svelte.ts';

const schema = z.object({
  theme: z.enum(['system', 'light', 'dark']),
  /** Whether faults that the data shows are repaired, or only reported. */
  fixes: z.boolean(),
});
type Values = z.infer<typeof schema>;

const saved = defineCollection({ name: 'settings', version: 1, schema });
const key = 'page';

class Settings {
  values = $state.raw<Values>({ theme: 'system', fixes: true });

  async restore(): Promise<void> {
    // Without storage, as in some private windows, the defaults serve.
    this.values = (await saved.get(key).catch(() => undefined)) ?? this.values;
  }

  change(values: Partial<Values>): Promise<void> {
    this.values = { ...this.values, ...values };
    return notices.attempt('The setting will not outlast this visit', () => saved.put(key, this.values));
  }
}

export const settings = new Settings();
