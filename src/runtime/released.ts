/** Puts a release to use over open data. */
import type { AskOptions } from '../engine/ask.ts';
import { createDataset, type Dataset } from '../engine/dataset.ts';
import { taughtDataset } from '../engine/knowledge/apply.ts';
import type { Model } from '../engine/ports.ts';
import { releaseWarnings, type Release } from './release.ts';

export interface Released {
  /** With the release's knowledge. Its findings say where the scorecard may not hold. */
  readonly dataset: Dataset;
  readonly planners: Pick<AskOptions, 'effort' | 'settings'>;
}

export async function withRelease(bare: Dataset, release: Release, model?: Model): Promise<Released> {
  const warnings = await releaseWarnings(release, bare.catalog, model?.name ?? null);
  const { database, catalog, findings } = await taughtDataset(bare, release.knowledge);
  // The settings hold one model's measured reliability, which says nothing of another.
  const scored = release.model?.name === model?.name ? release.model : null;
  return {
    dataset: createDataset(database, catalog, [...findings, ...warnings]),
    planners: { effort: scored?.effort, settings: scored?.settings },
  };
}
