/**
 * The built-in planner's accuracy, as a Markdown table. Predictions come from the `predict` command and stay in OUT,
 * so a run resumes and another scorer can check it. Delete OUT after a change.
 * usage: tsx bench/planner/accuracy.ts DATA OUT [--only SET,SET] [--plot F.svg]
 */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { command as predict } from '../../src/cli/commands/predict.ts';
import { DatabaseFolder } from '../../src/cli/question-set.ts';
import type { Answer } from '../../src/engine/answer.ts';
import { createContext } from '../../src/engine/context.ts';
import { SURE } from '../../src/engine/status.ts';
import { gradePrediction } from '../../src/lab/score/grade.ts';
import { percent, shareText, wilson } from '../../src/lab/score/statistics.ts';
import { readQuestions } from '../model/questions.ts';
import { calibrationError, reliabilityPlot, type Verdict } from './reliability-plot.ts';
import { questionSets, type QuestionSet } from './sets.ts';

type Prediction = Pick<Answer, 'status' | 'confidence' | 'sql'>;
type Graded = Prediction & Verdict & { readonly isAnswerable: boolean; readonly tier?: string };

const { values, positionals } = parseArgs({
  options: { only: { type: 'string' }, plot: { type: 'string' } },
  allowPositionals: true,
});
const [data, out] = positionals as [string, string];

async function measure({ name, questions, databases, fixes, now, scoring }: QuestionSet): Promise<Graded[]> {
  const path = join(out, `${name}.jsonl`);
  const flags = ['--questions', questions, '--databases', databases, '--out', path, '--now', now];
  await predict.run(fixes ? flags : [...flags, '--no-fixes']);
  const lines = readFileSync(path, 'utf8').trim().split('\n');
  const folder = new DatabaseFolder(databases);
  const graded: Graded[] = [];
  for (const [at, question] of readQuestions(questions).entries()) {
    const prediction = JSON.parse(lines[at]!) as Prediction;
    const context = createContext(await folder.dataset(question.db_id), { now });
    const { right } = await gradePrediction(
      prediction,
      { ...question, sql: question.query },
      context,
      scoring,
    );
    graded.push({
      ...prediction,
      right: right === true,
      isAnswerable: question.query !== null,
      tier: question.tier,
    });
  }
  await folder.close();
  return graded;
}

function shareOf(some: readonly Graded[], test: (each: Graded) => boolean): ReturnType<typeof wilson> {
  return wilson(some.filter(test).length, some.length);
}

const isRight = ({ right }: Graded): boolean => right;
const isSure = ({ status }: Graded): boolean => status === 'answered';

function printRow(name: string, graded: readonly Graded[]): void {
  const unanswerable = graded.filter(({ isAnswerable }) => !isAnswerable);
  const cells = [
    name,
    graded.length,
    shareText(shareOf(graded, isRight)),
    percent(shareOf(graded, isSure).share),
    shareText(shareOf(graded.filter(isSure), isRight)),
    unanswerable.length > 0 ? `${unanswerable.filter(isSure).length} of ${unanswerable.length}` : '',
  ];
  console.log(`| ${cells.join(' | ')} |`);
}

console.log('| Set | Questions | Right | Answered | Right among answered | Unanswerable, yet answered |');
console.log('| --- | --- | --- | --- | --- | --- |');
for (const set of await questionSets(data, out)) {
  if (values.only && !values.only.split(',').includes(set.name)) continue;
  const graded = await measure(set);
  printRow(set.name, graded);
  for (const tier of new Set(graded.flatMap((each) => (set.name === 'analysts' && each.tier) || [])))
    printRow(
      `… ${tier}`,
      graded.filter((each) => each.tier === tier),
    );
  if (set.name !== 'spider' || !values.plot) continue;
  const shown = graded.filter(({ status }) => status === 'answered' || status === 'uncertain');
  writeFileSync(values.plot, reliabilityPlot(shown, SURE));
  console.error(`Expected calibration error: ${percent(calibrationError(shown))}`);
}
