/**
 * Does coaching on dev lift the built-in planner's test score? Splits each database's questions, optimizes on dev, and
 * scores test before and after. What is learnt stays in --out, one file for each database, so a run can be resumed.
 *
 * npx tsx bench/coach.ts --questions DATA/spider/dev_syn.json --databases DATA/spider/database --out FOLDER
 */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { DatabaseFolder } from '../src/cli/question-set.ts';
import { localNow } from '../src/engine/context.ts';
import type { Dataset } from '../src/engine/dataset.ts';
import { taughtDataset } from '../src/engine/knowledge/apply.ts';
import { noKnowledge } from '../src/engine/knowledge/knowledge.ts';
import type { Question } from '../src/lab/benchmark/question.ts';
import { readJsonQuestions } from '../src/lab/benchmark/read-json.ts';
import { place } from '../src/lab/benchmark/split.ts';
import { lessonKey, teach } from '../src/lab/coach/lesson.ts';
import { optimize } from '../src/lab/coach/optimize.ts';
import { Meter } from '../src/lab/run/meter.ts';
import { attempt, type Conditions } from '../src/lab/run/runner.ts';
import { scorings } from '../src/lab/score/same-result.ts';
import { pairedTest, shareText, wilson } from '../src/lab/score/statistics.ts';
import { summarise, type Scored } from '../src/lab/score/summary.ts';
import { loadNetwork } from '../src/models/network-node.ts';

const text = { type: 'string', default: '' } as const;
const { values: flags } = parseArgs({
  options: {
    questions: text,
    databases: text,
    out: text,
    only: text,
    seed: { type: 'string', default: '1' },
  },
});

interface Coached {
  readonly dev: { readonly before: number; readonly after: number; readonly of: number };
  readonly lessons: readonly string[];
  readonly before: readonly Scored[];
  readonly after: readonly Scored[];
}

const seed = Number(flags.seed);
const incoming = readJsonQuestions(flags.questions, readFileSync(flags.questions, 'utf8'));
const { dev, test } = place({ dev: [], test: [] }, incoming, { seed, testShare: 0.5 });
const planners = { network: await loadNetwork() };
const conditions: Conditions = {
  now: localNow(),
  fixes: false,
  scoring: scorings.strict,
  seed,
  planners,
  meter: new Meter(),
};
const folder = new DatabaseFolder(flags.databases);

async function score(questions: readonly Question[], dataset: Dataset): Promise<Scored[]> {
  const results: Scored[] = [];
  for (const question of questions) results.push((await attempt(question, dataset, conditions)).result);
  return results;
}

async function coached(name: string): Promise<Coached> {
  const base = await folder.dataset(name);
  const own = (questions: readonly Question[]): Question[] =>
    questions.filter(({ database }) => database === name);
  const room = { dev: own(dev).map((question) => ({ question })), base, knowledge: noKnowledge, conditions };
  const { kept, before, after, of } = await optimize(room);
  const lessons = kept.map(({ lesson }) => lesson);
  return {
    dev: { before, after, of },
    lessons: lessons.map(lessonKey),
    before: await score(own(test), base),
    after: await score(own(test), await taughtDataset(base, teach(noKnowledge, lessons))),
  };
}

mkdirSync(flags.out, { recursive: true });
const all: Coached[] = [];
for (const name of flags.only ? flags.only.split(',') : new Set(incoming.map(({ database }) => database!))) {
  const path = join(flags.out, `${name}.json`);
  if (!existsSync(path)) writeFileSync(path, JSON.stringify(await coached(name), null, 1));
  const one: Coached = JSON.parse(readFileSync(path, 'utf8'));
  const [was, is] = [one.before, one.after].map((results) => summarise(results).right.count);
  console.log(
    `${name}: dev ${one.dev.before} → ${one.dev.after} of ${one.dev.of}, test ${was} → ${is} of ${one.after.length}`,
  );
  all.push(one);
}
await folder.close();

const total = (count: (one: Coached) => number): number => all.reduce((sum, one) => sum + count(one), 0);
const [before, after] = [all.flatMap((one) => one.before), all.flatMap((one) => one.after)];
const fixed = after.filter(({ right }, at) => right && !before[at]!.right).length;
const broken = after.filter(({ right }, at) => !right && before[at]!.right).length;
for (const [when, results] of [
  ['before', before],
  ['after', after],
] as const) {
  const { right, answered, rightAmongAnswered } = summarise(results);
  const onDev = wilson(
    total(({ dev }) => dev[when]),
    total(({ dev }) => dev.of),
  );
  console.log(`${when}: dev ${shareText(onDev)} of ${onDev.of}; test ${shareText(right)} of ${right.of}`);
  console.log(`  sure on test ${shareText(answered)}, and of those right ${shareText(rightAmongAnswered)}`);
}
console.log(
  `${total(({ lessons }) => lessons.length)} lessons; on test ${fixed} fixed, ${broken} broken, p = ${pairedTest(fixed, broken).toPrecision(2)}`,
);
