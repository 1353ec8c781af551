/** Changes on their way to the worker, which may be busy. They are noted at once, so that a reload loses none. */
import { z } from 'zod';
import { knowledgeSchema } from '../../engine/knowledge/knowledge.ts';
import type { KnowledgeChange } from '../../engine/knowledge/merge.ts';

const part = knowledgeSchema.partial().optional();
const changes = z.array(z.object({ remove: part, add: part }));
const keyOf = (workspace: string): string => `asktab-unsaved-knowledge-${workspace}`;
const pending = new Map<string, readonly KnowledgeChange[]>();

function keep(workspace: string, waiting: readonly KnowledgeChange[]): void {
  pending.set(workspace, waiting);
  try {
    if (waiting.length === 0) sessionStorage.removeItem(keyOf(workspace));
    else sessionStorage.setItem(keyOf(workspace), JSON.stringify(waiting));
  } catch {
    // The change still goes to the worker, and is not shown as saved before it is.
  }
}

/** Gives the function to call once the worker has replied. */
export function noteUnsaved(workspace: string, change: KnowledgeChange): () => void {
  keep(workspace, [...(pending.get(workspace) ?? []), change]);
  return () =>
    keep(
      workspace,
      pending.get(workspace)!.filter((each) => each !== change),
    );
}

/** What the page had not saved when it was last left. */
export function takeUnsaved(workspace: string): KnowledgeChange[] {
  if (pending.has(workspace)) return [];
  try {
    return changes.parse(JSON.parse(sessionStorage.getItem(keyOf(workspace)) ?? '[]'));
  } catch {
    return [];
  } finally {
    keep(workspace, []);
  }
}
