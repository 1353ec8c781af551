/**
 * Tries each way of using a model, and counts the questions that it fixed and broke against the built-in planner.
 * Takes the flags of run.ts,
 * and `--only NAME,NAME`; `--out` is a folder for each change's predictions.
 */
import type { ModelSettings } from '../../src/engine/planners/llm/settings.ts';
import { flags, predict, questions, sum, summarise } from './harness.ts';
import { writePredictions } from './questions.ts';

const nothing = { language: 'sql', retries: 0, samples: 0, define: false, judge: false } as const;
const changes: Record<string, Partial<ModelSettings>> = {
  sql: nothing,
  query: { ...nothing, language: 'query' },
  retry: { ...nothing, retries: 1 },
  define: { ...nothing, define: true },
  judge: { ...nothing, judge: true },
  samples: { ...nothing, samples: 4 },
};

const chosen = flags.only ? flags.only.split(',') : Object.keys(changes);
const unknown = chosen.find((name) => !Object.hasOwn(changes, name));
if (unknown)
  throw new Error(`There is no change "${unknown}". There are ${Object.keys(changes).join(', ')}.`);

const before = await predict({ planners: 'builtin' });
const table: Record<string, Record<string, number>> = { builtin: summarise(before) };
console.error('builtin', JSON.stringify(table.builtin));
for (const name of chosen) {
  const after = await predict({ settings: changes[name] });
  if (flags.out) writePredictions(`${flags.out}/${name}.jsonl`, questions, after);
  const pairs = after.map(({ right }, index) => ({ right, was: before[index]?.right ?? false }));
  table[name] = {
    ...summarise(after),
    fixed: sum(pairs, ({ right, was }) => right && !was),
    broken: sum(pairs, ({ right, was }) => was && !right),
  };
  console.error(name, JSON.stringify(table[name]));
}
console.table(table);
