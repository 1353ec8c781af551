/** What decides a run's score, and whether that has changed. */
import { version } from '../../../package.json';
import type { AskOptions } from '../../engine/ask.ts';
import type { Catalog } from '../../engine/catalog/catalog.ts';
import { fingerprint } from '../../engine/catalog/fingerprint.ts';
import { knowledgeFingerprint } from '../../engine/knowledge/fingerprint.ts';
import type { Knowledge } from '../../engine/knowledge/knowledge.ts';
import { same } from '../../engine/sql/plan/walk.ts';
import { settingsFor } from '../../engine/planners/llm/settings.ts';
import { inFull, type BenchmarkSettings, type Question } from '../benchmark/question.ts';
import type { RunRecord, Stamp } from './run.ts';

/** `catalog` is the one that the data gave, without the knowledge. */
export async function stampOf(
  { now, fixes, scoring, seed, data }: Omit<BenchmarkSettings, 'testShare'> & Pick<Stamp, 'data'>,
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
    data,
    now,
    fixes,
    scoring,
    seed,
  };
}

const PARTS: Record<keyof Stamp, string> = {
  knowledge: 'the knowledge',
  schema: 'the schema',
  data: 'the data or how it is read',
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
  const parts = Object.keys(PARTS) as (keyof Stamp)[];
  return parts
    .filter((part) => a[part] !== undefined && b[part] !== undefined && !same(a[part], b[part]))
    .map((part) => PARTS[part]);
}

/** In words, how two sets of questions differ in what decides a score. */
export function editsBetween(a: readonly Question[], b: readonly Question[]): string[] {
  const goldsIn = (questions: readonly Question[]): Map<string, string> =>
    new Map(
      questions.map(({ database, sql, alternatives = [], ...asked }) => [
        JSON.stringify([database, inFull(asked)]),
        JSON.stringify([sql, alternatives]),
      ]),
    );
  const [before, after] = [goldsIn(a), goldsIn(b)];
  const shared = [...before.keys()].filter((key) => after.has(key));
  return [
    shared.some((key) => before.get(key) !== after.get(key)) && 'a gold query',
    shared.length < Math.max(before.size, after.size) && 'the set of questions',
  ].filter((words) => words !== false);
}

/** What has changed since a run, so that its score is no longer current. */
export function changedSince({ run, edited = [] }: RunRecord, stamp: Stamp): string[] {
  // A run that did not record its data may be of any.
  return [...differences({ ...run.stamp, data: run.stamp.data ?? '' }, stamp), ...edited];
}
