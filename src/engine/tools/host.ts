/** What the tools need from whoever serves them: the page, or the command line. */
import type { Answer } from '../answer.ts';
import type { AskOptions } from '../ask.ts';
import type { Context } from '../context.ts';
import type { Broken } from '../knowledge/apply.ts';
import type { Drift } from '../knowledge/drift.ts';
import type { Knowledge } from '../knowledge/knowledge.ts';
import type { KnowledgeChange } from '../knowledge/merge.ts';

/** With the contributions along each dimension, where the question asked why a figure changed. */
export type HostsAnswer = Answer & {
  readonly splits?: readonly { readonly lines: readonly { readonly label: string }[] }[];
};

export interface ToolHost {
  ask(question: string, context: Context, options: AskOptions): Promise<HostsAnswer>;
  planners(): Promise<AskOptions>;
  project(): Promise<{
    readonly knowledge: Knowledge;
    readonly broken: readonly Broken[];
    readonly drift: readonly Drift[];
  }>;
  /** Once it resolves, a new context has the changed catalog. Gives a sentence on where the change is kept. */
  store(change: KnowledgeChange): Promise<string>;
}
