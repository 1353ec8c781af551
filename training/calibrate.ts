/**
 * Fits the weights that rank interpretations and give confidence, on databases that the network never saw.
 * usage: calibrate.ts DATA BUILT_DATABASES [--misses]
 */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { readQuestions, type Question } from '../bench/model/questions.ts';
import { DatabaseFolder } from '../src/cli/question-set.ts';
import type { Outcome } from '../src/engine/answer.ts';
import { createContext } from '../src/engine/context.ts';
import { examine } from '../src/engine/examine.ts';
import { link } from '../src/engine/link/link.ts';
import type { Signals } from '../src/engine/planners/network/interpretation.ts';
import { explore, SURE } from '../src/engine/planners/network/propose.ts';
import {
  chanceMissing,
  lackOf,
  refusalByData,
  refusalByKind,
} from '../src/engine/planners/network/refusal.ts';
import { evidenceOf, poolsOf, weighed } from '../src/engine/planners/network/weigh.ts';
import { goldsOf, matchesGold } from '../src/lab/score/grade.ts';
import { scorings } from '../src/lab/score/same-result.ts';
import { shareText, wilson } from '../src/lab/score/statistics.ts';
import { loadNetwork } from '../src/models/network-node.ts';
import { fit, type Option } from './fit.ts';
import heldOut from './held-out.json';
import priors from './priors.json';

const { values, positionals } = parseArgs({
  options: { misses: { type: 'boolean' } },
  allowPositionals: true,
});
const [data, built] = positionals as [string, string];
const network = await loadNetwork();

/** As the targets are measured: Spider strictly and with no fixes, analysts' questions leniently and with them. */
const sets = [
  {
    name: 'spider',
    questions: readQuestions(join(data, 'spider/train.json')).filter(({ db_id }) => heldOut.includes(db_id)),
    databases: join(data, 'spider/database'),
  },
  ...['northwind', 'sakila', 'wide', 'freight', 'clinic', 'museum', 'deliveries'].map((name) => ({
    name,
    questions: readQuestions(`bench/questions/${name}.json`),
    databases: ['northwind', 'sakila'].includes(name) ? join(data, 'samples') : built,
  })),
];

async function study(set: string, item: Question & { alternatives?: string[] }, folder: DatabaseFolder) {
  const context = createContext(await folder.dataset(item.db_id), {
    now: '2024-06-15T12:00:00',
    fixes: set !== 'spider',
  });
  const links = await link(item.question, context);
  const golds = await goldsOf({ sql: item.query, alternatives: item.alternatives }, context);
  const scoring = set === 'spider' ? scorings.strict : scorings.lenient;
  const exploration = await explore(links, context, network);
  const right = new Set<Outcome | undefined>();
  for (const { interpretation, outcome } of exploration.tried) {
    if (!outcome || !Array.isArray(golds)) continue;
    // An interpretation is judged as it would be shown, with its faults repaired.
    const examined = context.fixes && (await examine(interpretation.plan, context, { repair: true, links }));
    if (matchesGold((examined && examined.ok ? examined.outcome : outcome).rows, golds, scoring))
      right.add(outcome);
  }
  const outOfReach = refusalByKind(links, context);
  return { set, item, links, outOfReach, isRight: (outcome?: Outcome) => right.has(outcome), ...exploration };
}

const studies = [];
for (const { name, questions, databases } of sets) {
  const folder = new DatabaseFolder(databases);
  for (const item of questions) studies.push(await study(name, item, folder));
  await folder.close();
}

const rankings = studies.map(({ tried, isRight }) =>
  tried.map(({ signals, outcome }) => ({ signals, isRight: isRight(outcome) })),
);
const rank = fit(rankings, priors.rank, 4);

/** Against an option with no signals, the choice model is a logistic regression. */
function yesOrNo(signals: Signals, isSo: boolean): Option[] {
  return [
    { signals, isRight: isSo },
    { signals: {}, isRight: !isSo },
  ];
}

// Where the question has an answer and the best reading misses it, neither choice is right.
const lacks = studies.flatMap(({ item, links, outOfReach, found, tried, isRight }) => {
  const [best] = poolsOf(tried, rank);
  const lack = best && !outOfReach && lackOf(links, found, best);
  return lack && (item.query === null || isRight(best.outcome)) ? [yesOrNo(lack, item.query === null)] : [];
});
const refusalWeights = fit(lacks, priors.refusal, 2);

const judged = studies.map(({ set, item, links, outOfReach, found, tried, isRight }) => {
  const [best] = poolsOf(tried, rank);
  const refusal = outOfReach ?? refusalByData(links, found, best, refusalWeights);
  const shown = refusal ? undefined : best;
  const evidence = shown && evidenceOf(shown, chanceMissing(found));
  return {
    set,
    item,
    shown,
    refusal,
    evidence,
    isRight: shown ? isRight(shown.outcome) : item.query === null,
  };
});
const verdicts = judged.flatMap(({ evidence, isRight }) => (evidence ? [yesOrNo(evidence, isRight)] : []));
const confidence = fit(verdicts, priors.confidence, 3);
writeFileSync(
  'src/engine/planners/network/weights.json',
  `${JSON.stringify({ rank, refusal: refusalWeights, confidence }, null, 2)}\n`,
);

function isSure({ shown, evidence }: (typeof judged)[number]): boolean {
  return (
    evidence !== undefined &&
    shown?.interpretation.doubts.length === 0 &&
    weighed(evidence, confidence) >= Math.log(SURE / (1 - SURE))
  );
}

for (const each of values.misses ? judged.filter(({ isRight }) => !isRight) : []) {
  const { item, shown, refusal } = each;
  const found = shown?.outcome.displaySql.replace(/\s+/g, ' ') ?? refusal?.reason;
  console.log(
    `${each.set} ${isSure(each) ? 'SURE' : 'unsure'}: ${item.question}\n  gold  ${item.query}\n  found ${found}`,
  );
}
for (const { name } of sets) {
  const own = judged.filter(({ set }) => set === name);
  const rightOf = (some: typeof own): string =>
    shareText(wilson(some.filter(({ isRight }) => isRight).length, some.length));
  const sure = own.filter(isSure);
  console.log(
    `${name}: right ${rightOf(own)}; ${sure.length} of ${own.length} answered, of those right ${rightOf(sure)}`,
  );
}
