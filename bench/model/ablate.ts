/**
 * Changes one setting at a time, and counts the questions that the change fixed and broke. Takes the flags of run.ts,
 * and `--only NAME,NAME`. Most changes need no call that the plain run has not cached.
 */
import type { ModelSettings } from '../../src/engine/planners/model/settings.ts';
import { flags, predict, sum, summarise } from './harness.ts';

const changes: Record<string, Partial<ModelSettings>> = {
  'no-retries': { retries: 0, samples: 0 },
  'one-retry': { retries: 1, samples: 0 },
  'no-samples': { samples: 0 },
  'no-audit': { audit: false },
  'no-refuse': { refuse: false },
  'no-prune': { prune: false },
  'no-repair': { repair: false },
  'no-demonstrations': { demonstrations: false },
  'no-linked-values': { linkedValues: false },
  'no-sample-values': { sampleValues: false },
  'grammar-never': { grammar: 'never' },
  'grammar-always': { grammar: 'always' },
  'show-errors': { showErrors: true },
  decline: { decline: true },
  judge: { judge: true },
  agent: { agentSteps: 3 },
};

const before = await predict();
const table: Record<string, Record<string, number>> = { default: summarise(before) };
for (const [name, settings] of Object.entries(changes)) {
  if (flags.only && !flags.only.split(',').includes(name)) continue;
  const after = await predict({ settings });
  const pairs = after.map(({ right }, index) => ({ right, was: before[index]?.right ?? false }));
  table[name] = {
    ...summarise(after),
    fixed: sum(pairs, ({ right, was }) => right && !was),
    broken: sum(pairs, ({ right, was }) => was && !right),
  };
  console.error(name, JSON.stringify(table[name]));
}
console.table(table);
