/** Asks the model until the vote is settled or the effort is spent. */
import type { Context } from '../../context.ts';
import type { Links } from '../../link/links.ts';
import type { Embedder, Model } from '../../ports.ts';
import type { Proposal } from '../proposal.ts';
import { settingsFor, type Effort, type ModelSettings } from './settings.ts';
import type { Testimony } from './testimony.ts';

export interface ModelOptions {
  readonly embedder?: Embedder;
  readonly effort?: Effort;
  /** Replaces single settings of the effort. */
  readonly settings?: Partial<ModelSettings>;
}

export async function consult(
  model: Model,
  _links: Links,
  _builtin: Proposal,
  _context: Context,
  options: ModelOptions,
): Promise<Testimony> {
  const { reliability } = settingsFor(model.name, options.effort, options.settings);
  return { witnesses: [], reliability, findings: [], failure: 'This build has no model planner.' };
}
