/** The SQL that was run in each workspace's console, newest first. */
import { z } from 'zod';
import { defineCollection } from './records.ts';

const mostKept = 50;

/** Keyed by workspace. */
export const recentQueries = defineCollection({ name: 'queries', version: 1, schema: z.array(z.string()) });

export function rememberQuery(workspace: string, text: string): Promise<string[]> {
  return recentQueries.update(workspace, (earlier = []) =>
    [text, ...earlier.filter((other) => other !== text)].slice(0, mostKept),
  );
}

export function forgetQueries(workspace: string): Promise<void> {
  return recentQueries.remove(workspace);
}
