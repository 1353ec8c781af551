/** The sealed split. Nothing that learns or tunes may import this: .dependency-cruiser.cjs names what may. */
import { z } from 'zod';
import { sealOpening } from '../../runtime/release.ts';
import { defineCollection } from '../../store/records.ts';
import { SplitStore } from './split-store.ts';

export const testSplit = new SplitStore('test');

/** How often a run was started on the test split. Deleting a run does not lower it. */
export const timesScored = defineCollection({
  name: 'lab-test-count',
  version: 1,
  schema: z.int().nonnegative(),
});

/** Each correction or removal of a test question. Only deleting the benchmark clears them. */
export const sealOpenings = defineCollection({
  name: 'lab-test-openings',
  version: 1,
  schema: z.array(sealOpening),
});
