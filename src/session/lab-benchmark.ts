/** The benchmark of the open workspace: what it holds, and the ways in which questions join it. */
import { stemOf } from '../databases/source.ts';
import { createContext } from '../engine/context.ts';
import type { Plan } from '../engine/sql/plan/schema.ts';
import { compile } from '../engine/sql/compile.ts';
import {
  inDialect,
  questionSchema,
  MOST_QUESTIONS,
  type BenchmarkSettings,
  type Incoming,
  type Question,
} from '../lab/benchmark/question.ts';
import { holdsQuestions, MOST_FILE_BYTES, readQuestionFile } from '../lab/benchmark/read-file.ts';
import { trustedSqlIn } from '../lab/benchmark/yaml.ts';
import { isCovered, type Lesson } from '../lab/coach/lesson.ts';
import { estimateQuestion, type Estimate } from '../lab/run/meter.ts';
import type { RunRecord, Stamp } from '../lab/run/run.ts';
import { goldsOf } from '../lab/score/grade.ts';
import { addQuestions, forgetBenchmark, removeQuestion, type Added } from '../lab/store/benchmark.ts';
import { devSplit, storedDatabases, storedLessons, storedSettings } from '../lab/store/dev-split.ts';
import { testSplit, timesScored } from '../lab/store/test-split.ts';
import { writeBlob } from '../store/blobs.ts';
import { settingOf, withDatabases, workspaceOf, type OnProgress, type Setting } from './lab-setting.ts';
import type { Session } from './session.ts';
import { mustBind } from '../engine/sql/plan/bind.ts';

export interface Overview {
  readonly settings: BenchmarkSettings;
  readonly dev: readonly Question[];
  readonly testCount: number;
  readonly timesScored: number;
  /** Of both splits, newest first. */
  readonly runs: readonly RunRecord[];
  /** What a run would be stamped with now. */
  readonly stamp: Stamp;
  /** For one question. */
  readonly estimate: Estimate;
  /** The same, were the model left out. */
  readonly builtinEstimate: Estimate;
  readonly lessons: readonly Lesson[];
}

export interface LeftOut {
  readonly question: string;
  readonly reason: string;
}

export interface Imported extends Added {
  readonly leftOut: readonly LeftOut[];
}

interface BenchmarkService {
  overview(): Promise<Overview>;
  /** Throws if a gold query does not run. With `replaces`, the first takes the place of that question. */
  add(questions: readonly Incoming[], replaces?: string): Promise<Added>;
  /** The SQL of an answer's plan, with "last month" and the like read at the benchmark's clock. */
  goldOf(plan: Plan): Promise<string>;
  /** Files of questions, with the databases that they name. `openNames` are the workspace's own files. */
  import(
    files: readonly File[],
    openNames: readonly string[],
    signal: AbortSignal,
    onProgress: OnProgress,
  ): Promise<Imported>;
  /** For a person who chose to see them. */
  sealed(): Promise<readonly Question[]>;
  /** A release records each test question that was removed or replaced. */
  remove(id: string): Promise<void>;
  /** Every question whose gold no longer runs. Those of the test split are not quoted. */
  check(signal: AbortSignal, onProgress: OnProgress): Promise<LeftOut[]>;
  configure(settings: BenchmarkSettings): Promise<void>;
  clear(): Promise<void>;
}

const DATABASE_FILE = /\.(sqlite3?|db)$/i;

/** Why each question's gold does not run, where it does not. */
function faultsOf(
  questions: readonly Incoming[],
  setting: Setting,
  signal?: AbortSignal,
  onProgress?: OnProgress,
): Promise<Map<Incoming, string>> {
  return withDatabases(setting, async (datasetFor) => {
    const faults = new Map<Incoming, string>();
    const inTurn = questions.toSorted((a, b) => (a.database ?? '').localeCompare(b.database ?? ''));
    for (const [at, question] of inTurn.entries()) {
      signal?.throwIfAborted();
      onProgress?.('Checking that the gold runs', at / questions.length);
      const context = createContext(await datasetFor(question.database), {
        now: setting.settings.now,
        signal,
      });
      const golds = await goldsOf(question, context);
      if (!Array.isArray(golds)) faults.set(question, golds.reason);
    }
    return faults;
  });
}

async function readFiles(files: readonly File[], { knowledge }: Setting): Promise<Incoming[]> {
  const read: Incoming[][] = [];
  for (const file of files.filter(({ name }) => holdsQuestions(name))) {
    if (file.size > MOST_FILE_BYTES)
      throw new Error(`${file.name} is larger than ${MOST_FILE_BYTES / 1024 / 1024} MB.`);
    read.push(readQuestionFile(file.name, await file.text(), trustedSqlIn(knowledge)));
  }
  const questions = read.flat();
  if (questions.length === 0)
    throw new Error('There are no questions in these files. Choose a .json or .yaml file that has some.');
  if (questions.length > MOST_QUESTIONS) {
    throw new Error(
      `These are ${questions.length} questions, and a benchmark holds ${MOST_QUESTIONS} at most.`,
    );
  }
  return questions;
}

/** Keeps the databases that the questions name, and gives the names of all that are kept. */
async function attach(
  files: readonly File[],
  named: ReadonlySet<string | undefined>,
  workspace: string,
): Promise<string[]> {
  const wanted = files.filter(({ name }) => DATABASE_FILE.test(name) && named.has(stemOf(name)));
  for (const file of wanted) {
    const name = stemOf(file.name);
    // A copy, as a File is only a reference to the disk.
    await writeBlob(new Blob([await file.arrayBuffer()]), (bytes) =>
      storedDatabases.update(workspace, (held = []) => [
        ...held.filter((each) => each.name !== name),
        { name, bytes },
      ]),
    );
  }
  const kept = (await storedDatabases.get(workspace)) ?? [];
  return kept.map(({ name }) => name);
}

export function createService(session: Session): BenchmarkService {
  return {
    async overview() {
      const { workspace, settings, knowledge, dataset, stamp } = await settingOf(session);
      const runs = [...(await devSplit.runs(workspace)), ...(await testSplit.runs(workspace))];
      runs.sort((a, b) => b.run.startedAt - a.run.startedAt);
      return {
        settings,
        dev: await devSplit.questions(workspace),
        testCount: (await testSplit.questions(workspace)).length,
        timesScored: (await timesScored.get(workspace)) ?? 0,
        runs,
        stamp,
        estimate: estimateQuestion(stamp, dataset.catalog, runs),
        builtinEstimate: estimateQuestion({ ...stamp, model: null }, dataset.catalog, runs),
        lessons: ((await storedLessons.get(workspace)) ?? []).filter((lesson) =>
          isCovered(knowledge, lesson),
        ),
      };
    },

    async add(given, replaces) {
      const setting = await settingOf(session);
      const questions = given.map((question) => inDialect(question, setting.base.database.dialect));
      for (const question of questions) {
        const issue = questionSchema.omit({ id: true }).safeParse(question).error?.issues[0];
        if (issue) throw new Error(`The ${issue.path.join(' ')} cannot be used: ${issue.message}.`);
      }
      const [fault] = (await faultsOf(questions, setting)).values();
      if (fault) throw new Error(`The gold SQL does not run. ${fault}`);
      return addQuestions(setting.workspace, questions, replaces);
    },

    async goldOf(plan) {
      const { dataset, settings } = await settingOf(session);
      return compile(mustBind(plan, dataset.catalog), dataset.database.dialect, { now: settings.now })
        .displaySql;
    },

    async import(files, openNames, signal, onProgress) {
      const setting = await settingOf(session);
      const read = await readFiles(files, setting);
      const open = openNames.map(stemOf);
      const named = new Set(
        read.map(({ database }) => database).filter((name) => name && !open.includes(name)),
      );
      const attached = await attach(files, named, setting.workspace);
      // Questions that all name one database, which is nowhere else, can only mean the open data.
      const isAllOpen =
        read.every(({ database }) => database === read[0]!.database) &&
        !attached.includes(read[0]!.database ?? '');
      const questions = read.map((question) =>
        isAllOpen || !named.has(question.database)
          ? inDialect({ ...question, database: undefined }, setting.base.database.dialect)
          : question,
      );

      const hasData = ({ database }: Incoming): boolean =>
        database === undefined || attached.includes(database);
      const faults = await faultsOf(questions.filter(hasData), setting, signal, onProgress);
      for (const question of questions.filter((each) => !hasData(each))) {
        faults.set(question, `Its database, ${question.database}.sqlite, is not among the files.`);
      }
      const added = await addQuestions(
        setting.workspace,
        questions.filter((question) => !faults.has(question)),
      );
      return { ...added, leftOut: [...faults].map(([{ question }, reason]) => ({ question, reason })) };
    },

    sealed: async () => testSplit.questions(await workspaceOf(session)),

    remove: async (id) => removeQuestion(await workspaceOf(session), id),

    async check(signal, onProgress) {
      const setting = await settingOf(session);
      const [dev, test] = [
        await devSplit.questions(setting.workspace),
        await testSplit.questions(setting.workspace),
      ];
      const faults = await faultsOf([...dev, ...test], setting, signal, onProgress);
      const sealed = new Set<Incoming>(test);
      return [...faults].map(([each, reason]) => ({
        question: sealed.has(each) ? `Test question ${each.id}` : each.question,
        reason,
      }));
    },

    async configure(settings) {
      await storedSettings.put(await workspaceOf(session), settings);
    },

    async clear() {
      await forgetBenchmark(await workspaceOf(session));
    },
  };
}
