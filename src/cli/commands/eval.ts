import { writeFileSync } from 'node:fs';
import { z } from 'zod';
import { fingerprint, sha256 } from '../../engine/catalog/fingerprint.ts';
import { createContext } from '../../engine/context.ts';
import type { Dataset } from '../../engine/dataset.ts';
import type { Knowledge } from '../../engine/knowledge/knowledge.ts';
import {
  caveats,
  markdownReport,
  sqlLines,
  stampFacts,
  summaryFacts,
  traceLines,
} from '../../lab/run/export.ts';
import { costText, estimateQuestion, Meter, scaled } from '../../lab/run/meter.ts';
import { resultSchema } from '../../lab/run/run.ts';
import { askingOrder, attempts, type Attempt } from '../../lab/run/runner.ts';
import { stampOf } from '../../lab/run/stamp.ts';
import { gradePrediction } from '../../lab/score/grade.ts';
import { summarise, type Scored, type Summary } from '../../lab/score/summary.ts';
import { benchmarkFlags, readBenchmark, readText, type Benchmark } from '../benchmark.ts';
import { defineCommand, twoColumns, type Values } from '../command.ts';
import { dataFlags, wholeNumber, withDataset } from '../options.ts';
import { loadPlanners, plannerFlags } from '../planners.ts';
import { knowledgeAt } from '../project.ts';
import { DatabaseFolder, prepareOutputs } from '../question-set.ts';

const PROGRESS_EVERY = 50;

const flags = {
  db: { value: 'FILE', multiple: true, help: 'The data that every question asks; repeat it for more files' },
  databases: { value: 'DIR', help: 'In place of --db: holds ID/ID.sqlite or ID.sqlite for each db_id' },
  read: dataFlags.read,
  ...benchmarkFlags,
  ...plannerFlags,
  minutes: { value: 'N', help: 'Stop after this many minutes' },
  tokens: { value: 'N', help: 'Stop after this many tokens of the model' },
  predictions: { value: 'F.jsonl', help: 'Score what predict wrote for these questions, and ask nothing' },
  report: { value: 'F.md', help: 'Gets a Markdown report' },
  out: { value: 'F.jsonl', help: "Gets each question's result, with its trace if it was asked" },
  'sql-out': { value: 'F.sql', help: 'Gets the SQL alone, one line for each question' },
  json: dataFlags.json,
} as const;
type Given = Values<typeof flags>;
type DatasetFor = (database: string | undefined) => Promise<Dataset>;

function save(path: string | undefined, text: () => string): void {
  if (path !== undefined) writeFileSync(path, text());
}

function summaryText(summary: Summary): string {
  const kinds = summary.mistakes.map(({ kind, count }) => `${kind} ${count}`).join(', ');
  return twoColumns([...summaryFacts(summary), ['Errors by kind', kinds || 'none']]);
}

const predictionSchema = resultSchema
  .pick({ status: true, confidence: true, sql: true, ms: true })
  .partial({ confidence: true, sql: true, ms: true })
  .extend({ question: z.string().optional() });

async function scorePredictions(
  path: string,
  { questions, settings }: Benchmark,
  datasetFor: DatasetFor,
  values: Given,
): Promise<void> {
  const lines = readText(path).trimEnd().split('\n');
  if (values.limit === undefined ? lines.length !== questions.length : lines.length < questions.length)
    throw new Error(`${path} has ${lines.length} lines, for ${questions.length} questions.`);
  const results: (Scored & { question: string })[] = [];
  for (const [at, question] of questions.entries()) {
    let line: z.infer<typeof predictionSchema>;
    try {
      line = predictionSchema.parse(JSON.parse(lines[at]!));
    } catch (cause) {
      throw new Error(`${path}, line ${at + 1}, is not a prediction.`, { cause });
    }
    if (line.question !== undefined && line.question.trim() !== question.question)
      throw new Error(`${path}, line ${at + 1}, answers another question.`);
    const context = createContext(await datasetFor(question.database), { now: settings.now });
    const graded = await gradePrediction(line, question, context, settings.scoring);
    results.push({ confidence: 0, ...line, question: question.question, ...graded });
  }
  save(values.out, () => results.map((result) => `${JSON.stringify(result)}\n`).join(''));
  const summary = summarise(results);
  console.log(values.json ? JSON.stringify(summary) : summaryText(summary));
}

async function run(
  { questions, split, settings }: Benchmark,
  knowledge: Knowledge,
  datasetFor: DatasetFor,
  values: Given,
): Promise<void> {
  const limit = (flag: 'minutes' | 'tokens'): number | undefined =>
    values[flag] === undefined ? undefined : wholeNumber(flag, values[flag]);
  const budget = { minutes: limit('minutes'), tokens: limit('tokens') };
  const planners = await loadPlanners(values);
  const asked = askingOrder(questions, settings.seed);
  const { catalog } = await datasetFor(asked[0]!.database);
  const first = await stampOf(settings, catalog, knowledge, {
    ...planners,
    planners: planners.network ? 'both' : 'model',
  });
  if (first.model)
    console.error(`A rough guess: ${costText(scaled(estimateQuestion(first, catalog, []), asked.length))}.`);

  const startedAt = Date.now();
  const schemas = new Set([first.schema]);
  const done: Attempt[] = [];
  async function noted(database: string | undefined): Promise<Dataset> {
    const dataset = await datasetFor(database);
    schemas.add(await fingerprint(dataset.catalog));
    return dataset;
  }
  for await (const attempt of attempts(asked, noted, { ...settings, planners, meter: new Meter(budget) })) {
    if (done.push(attempt) % PROGRESS_EVERY === 0) console.error(`${done.length} of ${asked.length}`);
  }

  const stamp = schemas.size > 1 ? { ...first, schema: await sha256([...schemas].sort().join()) } : first;
  // With nothing held out, every question is a dev question.
  const about = { id: crypto.randomUUID(), workspace: '', split: split === 'test' ? 'test' : 'dev' } as const;
  const record = {
    run: { ...about, startedAt, stamp, questions: asked },
    results: done.map(({ result }) => result),
  };
  save(values.report, () =>
    markdownReport(record, split === 'all' ? ['All of the questions were asked: none was held out.'] : []),
  );
  save(values.out, () =>
    traceLines(
      record,
      done.map(({ trace }) => trace),
    ),
  );
  save(values['sql-out'], () => sqlLines(record, questions));

  const summary = summarise(record.results);
  if (values.json) return console.log(JSON.stringify({ ...summary, split, stamp, caveats: caveats(record) }));
  const conditions = twoColumns([['Split', split], ...stampFacts(record)]);
  console.log([summaryText(summary), conditions, ...caveats(record)].join('\n\n'));
}

export const command = defineCommand({
  flags,
  async run(values) {
    const { db, databases, predictions } = values;
    if (db.length > 0 === (databases !== undefined))
      throw new Error('Give either --db FILE or --databases DIR.');
    if (
      predictions !== undefined &&
      (values.report ?? values['sql-out'] ?? values['model-url']) !== undefined
    )
      throw new Error('--predictions asks nothing, so it takes no --report, --sql-out or --model-url.');
    const outputs = [values.report, values.out, values['sql-out']];
    for (const input of [...values.questions, ...db, predictions, values.project])
      if (input !== undefined) prepareOutputs(input, ...outputs);
    const knowledge = await knowledgeAt(values.project);
    const benchmark = await readBenchmark(values, knowledge);
    const score = (datasetFor: DatasetFor): Promise<void> =>
      predictions === undefined
        ? run(benchmark, knowledge, datasetFor, values)
        : scorePredictions(predictions, benchmark, datasetFor, values);

    if (databases === undefined) {
      if (new Set(benchmark.questions.flatMap(({ database }) => database ?? [])).size > 1)
        throw new Error('The questions name several databases. Give their folder as --databases.');
      return withDataset({ ...values, dialect: undefined }, (dataset) => score(async () => dataset));
    }
    const folder = new DatabaseFolder(databases, knowledge);
    try {
      await score(async (name) => {
        if (name === undefined) throw new Error('A question has no db_id. Give its data as --db.');
        return folder.dataset(name);
      });
    } finally {
      await folder.close();
    }
  },
});
