/**
 * Each workspace's switch for changes, and what undoes its latest ones. A change is recorded before it is stored, and
 * counts as made only while the database's digest leads to it. So a crash between the two leaves nothing to repair.
 */
import { z } from 'zod';
import { defineCollection } from './records.ts';

const made = z.object({
  madeAt: z.number(),
  reading: z.string(),
  sql: z.string(),
  rowCount: z.number(),
  undo: z.object({
    before: z.string(),
    after: z.string(),
    size: z.number(),
    blocks: z.array(z.object({ at: z.number(), bytes: z.instanceof(Uint8Array<ArrayBuffer>) })).readonly(),
  }),
});

export type MadeChange = z.infer<typeof made>;

export const changeSwitches = defineCollection({ name: 'change-switches', version: 1, schema: z.boolean() });
/** Oldest first. */
export const changeHistories = defineCollection({
  name: 'change-histories',
  version: 1,
  schema: z.array(made),
});

/** The changes that led to the database with this digest, latest first. */
export function leadingTo(digest: string, history: readonly MadeChange[]): MadeChange[] {
  const latest = history.findLast(({ undo }) => undo.after === digest);
  return latest ? [latest, ...leadingTo(latest.undo.before, history.slice(0, history.indexOf(latest)))] : [];
}

export async function forgetChanges(workspace: string): Promise<void> {
  await Promise.all([changeSwitches.remove(workspace), changeHistories.remove(workspace)]);
}
