/** Everything besides its questions that decides a run's score. */
import { version } from '../../../package.json';
import type { AskOptions } from '../../engine/ask.ts';
import type { Catalog } from '../../engine/catalog/catalog.ts';
import { fingerprint } from '../../engine/catalog/fingerprint.ts';
import { knowledgeFingerprint } from '../../engine/knowledge/fingerprint.ts';
import type { Knowledge } from '../../engine/knowledge/knowledge.ts';
import { same } from '../../engine/sql/plan/walk.ts';
import { settingsFor } from '../../engine/planners/llm/settings.ts';
import type { BenchmarkSettings } from '../benchmark/question.ts';
import type { Stamp } from './run.ts';

/** `catalog` is the one that the data gave, without the knowledge. */
export async function stampOf(
  { now, fixes, scoring, seed }: Omit<BenchmarkSettings, 'testShare'>,
  catalog: Catalog,
  knowledge: Knowledge,
  { model, planners, effort = 'balanced', settings }: AskOptions,
): Promise<Stamp> {
  const name = planners === 'builtin' ? undefined : model?.name;
  return {
    appVersion: version,
    model: name === undefined ? null : { name, effort, settings: settingsFor(name, effort, settings) },
    builtin: planners !== 'model',
    schema: await fingerprint(catalog),
    knowledge: await knowledgeFingerprint(knowledge),
    now,
    fixes,
    scoring,
    seed,
  };
}

const PARTS: Record<keyof Stamp, string> = {
  knowledge: 'the knowledge',
  schema: 'the schema',
  model: 'the model or its settings',
  builtin: 'the choice of planners',
  appVersion: 'the version of AskTab',
  now: 'the clock',
  fixes: 'the repair setting',
  scoring: 'the scoring',
  seed: 'the seed',
};

/** In words, each part in which two stamps differ. */
export function differences(a: Stamp, b: Stamp): string[] {
  return Object.entries(PARTS).flatMap(([part, words]) =>
    same(a[part as keyof Stamp], b[part as keyof Stamp]) ? [] : words,
  );
}
