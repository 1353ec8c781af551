/** What the tools need from whoever serves them: the page, or the command line. */
import type { AskOptions } from '../ask.ts';
import type { Broken } from '../knowledge/apply.ts';
import type { Drift } from '../knowledge/drift.ts';
import type { Knowledge } from '../knowledge/knowledge.ts';
import type { KnowledgeChange } from '../knowledge/merge.ts';

export interface ToolHost {
  planners(): Promise<AskOptions>;
  project(): Promise<{
    readonly knowledge: Knowledge;
    readonly broken: readonly Broken[];
    readonly drift: readonly Drift[];
  }>;
  /** Once it resolves, a new context has the changed catalog. Gives a sentence on where the change is kept. */
  store(change: KnowledgeChange): Promise<string>;
}
