/** The flags that name a benchmark, and the questions and settings that they give. */
import { readFileSync } from 'node:fs';
import type { Knowledge } from '../engine/knowledge/knowledge.ts';
import { defaultSettings, type BenchmarkSettings, type Question } from '../lab/benchmark/question.ts';
import { readQuestionFile } from '../lab/benchmark/read-file.ts';
import { place } from '../lab/benchmark/split.ts';
import { trustedSqlIn } from '../lab/benchmark/yaml.ts';
import { readBenchmarkFiles } from '../lab/project-files.ts';
import { scorings } from '../lab/score/same-result.ts';
import type { Values } from './command.ts';
import { contextFlags, contextOptions, oneOf, projectFlags, wholeNumber } from './options.ts';
import { projectFilesAt } from './project.ts';

export const benchmarkFlags = {
  questions: {
    value: 'FILE',
    multiple: true,
    help: "Questions with gold SQL, as JSON or YAML (default: the project's)",
  },
  ...projectFlags,
  split: { value: 'WHICH', help: "dev, test or all (default: all, but dev for the project's own questions)" },
  limit: { value: 'N', help: 'Only the first N questions' },
  scoring: { value: 'HOW', help: 'strict, extra-columns (default) or lenient' },
  seed: { value: 'N', help: "For the split, the order of asking and a model's samples (default: 1)" },
  ...contextFlags,
} as const;

export interface Benchmark {
  readonly questions: readonly Question[];
  readonly split: 'dev' | 'test' | 'all';
  readonly settings: BenchmarkSettings;
}

/** Without a byte order mark. */
export function readText(path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (cause) {
    throw new Error(`${path} cannot be read: ${(cause as Error).message}`, { cause });
  }
}

/** A flag wins over the project's settings, and those over the defaults. */
function settingsFrom(values: Values<typeof benchmarkFlags>, saved?: BenchmarkSettings): BenchmarkSettings {
  const { now, fixes } = contextOptions(values);
  const base = saved ?? defaultSettings(now);
  const names = Object.keys(scorings) as (keyof typeof scorings)[];
  return {
    ...base,
    now: values.now === undefined ? base.now : now,
    fixes: fixes && base.fixes,
    scoring: values.scoring === undefined ? base.scoring : scorings[oneOf('scoring', values.scoring, names)],
    seed: values.seed === undefined ? base.seed : wholeNumber('seed', values.seed),
  };
}

export async function readBenchmark(
  values: Values<typeof benchmarkFlags>,
  knowledge: Knowledge,
): Promise<Benchmark> {
  const trustedSql = trustedSqlIn(knowledge);
  const own =
    values.questions.length === 0 && values.project !== undefined
      ? readBenchmarkFiles(await projectFilesAt(values.project), trustedSql)
      : undefined;
  const incoming =
    own?.questions ?? values.questions.flatMap((path) => readQuestionFile(path, readText(path), trustedSql));
  if (incoming.length === 0)
    throw new Error('There are no questions. Give --questions, or a --project that has a benchmark.');

  const settings = settingsFrom(values, own?.settings);
  const split = oneOf('split', values.split ?? (own ? 'dev' : 'all'), ['dev', 'test', 'all']);
  // A whole file keeps its repeats, so that line N of an output is question N.
  const chosen =
    split === 'all'
      ? incoming.map((question, at) => ({ ...question, id: `q${at + 1}` }))
      : place({ dev: [], test: [] }, incoming, settings)[split];
  const questions = chosen.slice(
    0,
    values.limit === undefined ? undefined : wholeNumber('limit', values.limit),
  );
  if (questions.length === 0) throw new Error(`There are no questions to ask in the split "${split}".`);
  return { questions, split, settings };
}
