/**
 * Changes one setting at a time, and counts the questions that the change fixed and broke. Takes the flags of run.ts,
 * and `--only NAME,NAME`; `--out` is a folder for each change's predictions.
 * Many changes need no call that the plain run has not cached.
 */
import { settingsFor, type ModelSettings } from '../../src/engine/planners/llm/settings.ts';
import { flags, options, predict, questions, sum, summarise } from './harness.ts';
import { writePredictions } from './questions.ts';

const switches = Object.entries(settingsFor(options.model?.name ?? '', options.effort, options.settings))
  .filter(([, value]) => typeof value === 'boolean')
  .map(([name, isOn]) => [isOn ? `no-${name}` : name, { [name]: !isOn }]);

const changes: Record<string, Partial<ModelSettings>> = {
  ...Object.fromEntries(switches),
  'no-retries': { retries: 0, samples: 0 },
  'one-retry': { retries: 1, samples: 0 },
  'no-samples': { samples: 0 },
  'grammar-never': { grammar: 'never' },
  'grammar-always': { grammar: 'always' },
  agent: { agentSteps: 3 },
};

const chosen = flags.only ? flags.only.split(',') : Object.keys(changes);
const unknown = chosen.find((name) => !Object.hasOwn(changes, name));
if (unknown)
  throw new Error(`There is no change "${unknown}". There are ${Object.keys(changes).join(', ')}.`);

const before = await predict();
const table: Record<string, Record<string, number>> = { default: summarise(before) };
console.error('default', JSON.stringify(table.default));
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
