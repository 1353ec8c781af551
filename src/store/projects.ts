/** Each workspace's knowledge, and the tables that it was last checked against. */
import { z } from 'zod';
import { outlineSchema } from '../engine/knowledge/drift.ts';
import { knowledgeSchema } from '../engine/knowledge/knowledge.ts';
import { forgetLog } from './audit-log.ts';
import { defineCollection } from './records.ts';

/** Keyed by the workspace's id, as are the outlines. */
export const storedKnowledge = defineCollection({ name: 'knowledge', version: 1, schema: knowledgeSchema });

export const storedOutlines = defineCollection({
  name: 'outlines',
  version: 1,
  schema: z.object({ files: z.array(z.string()).readonly(), hasRows: z.boolean(), outline: outlineSchema }),
});

export async function forgetProject(workspace: string): Promise<void> {
  await storedKnowledge.remove(workspace);
  await storedOutlines.remove(workspace);
  await forgetLog(workspace);
}
