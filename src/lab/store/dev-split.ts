/** What anyone in the Lab may read: the dev split, the benchmark's settings and what the coach has taught. */
import { z } from 'zod';
import { localNow } from '../../engine/context.ts';
import { storedBlob } from '../../store/blobs.ts';
import { defineCollection } from '../../store/records.ts';
import { benchmarkSettingsSchema, defaultSettings, type BenchmarkSettings } from '../benchmark/question.ts';
import { lessonSchema } from '../coach/lesson.ts';
import { SplitStore } from './split-store.ts';

export const devSplit = new SplitStore('dev');

export const storedSettings = defineCollection({
  name: 'lab-settings',
  version: 1,
  schema: benchmarkSettingsSchema,
});

/** The first call freezes the clock. */
export async function settingsOf(workspace: string): Promise<BenchmarkSettings> {
  const stored = await storedSettings.get(workspace);
  return stored ?? storedSettings.update(workspace, (settings = defaultSettings(localNow())) => settings);
}

/** The lessons that were accepted, oldest first, so that each can be undone. */
export const storedLessons = defineCollection({
  name: 'lab-lessons',
  version: 1,
  schema: z.array(lessonSchema),
});

/** The databases that came with imported questions. */
export const storedDatabases = defineCollection({
  name: 'lab-databases',
  version: 1,
  schema: z.array(z.object({ name: z.string(), bytes: storedBlob })),
});
