/** The benchmark's part of a project zip. */
import { readYaml, writeYaml } from '../project/yaml-file.ts';
import {
  benchmarkSettingsSchema,
  inDialect,
  type BenchmarkSettings,
  type Incoming,
} from './benchmark/question.ts';
import { readYamlQuestions, writeYamlQuestions, type TrustedSql } from './benchmark/yaml.ts';
import { addQuestions } from './store/benchmark.ts';
import { devSplit, settingsOf, storedSettings } from './store/dev-split.ts';
import { testSplit } from './store/test-split.ts';

type Files = Readonly<Record<string, string>>;

const SETTINGS = 'benchmarks/settings.yaml';

/** Text by path; none when there is no question. */
export async function benchmarkFiles(workspace: string, dialect: Incoming['dialect']): Promise<Files> {
  const [dev, test] = await Promise.all([devSplit.questions(workspace), testSplit.questions(workspace)]);
  if (dev.length + test.length === 0) return {};
  return {
    'benchmarks/dev.yaml': writeYamlQuestions(dev, dialect),
    'benchmarks/test.yaml': writeYamlQuestions(test, dialect),
    [SETTINGS]: writeYaml(await settingsOf(workspace)),
  };
}

interface ProjectBenchmark {
  readonly questions: readonly Incoming[];
  readonly settings?: BenchmarkSettings;
  readonly count: number;
  save(workspace: string, dialect: Incoming['dialect']): Promise<void>;
}

/** Ignores files outside `benchmarks/`. A bad file throws here, before anything is saved. */
export function readBenchmarkFiles(files: Files, trustedSql?: TrustedSql): ProjectBenchmark {
  const { [SETTINGS]: settingsText, ...others } = files;
  const settings =
    settingsText === undefined ? undefined : readYaml(SETTINGS, settingsText, benchmarkSettingsSchema).value;
  const questions = Object.entries(others).flatMap(([path, text]) =>
    /^benchmarks\/.+\.ya?ml$/.test(path) ? readYamlQuestions(path, text, trustedSql) : [],
  );
  return {
    questions,
    settings,
    count: questions.length,
    async save(workspace, dialect) {
      if (settings) await storedSettings.put(workspace, settings);
      if (questions.length > 0)
        await addQuestions(
          workspace,
          questions.map((question) => inDialect(question, dialect)),
        );
    },
  };
}
