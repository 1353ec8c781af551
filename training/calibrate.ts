/**
 * Fits the weights that rank interpretations and give confidence, on databases that the network never saw.
 * usage: calibrate.ts DATA WORK [--misses] [--only SET,SET]      With --only, it reports and writes nothing.
 */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { readQuestions, type Question } from '../bench/model/questions.ts';
import { buildDatabases, questionsOf, validation } from '../bench/questions/sets.ts';
import { DatabaseFolder } from '../src/cli/question-set.ts';
import type { Outcome } from '../src/engine/answer.ts';
import { lastOf } from '../src/engine/ask.ts';
import { createContext } from '../src/engine/context.ts';
import { examineQuery } from '../src/engine/examine.ts';
import { link } from '../src/engine/link/link.ts';
import type { Signals } from '../src/engine/planners/network/interpretation.ts';
import { chanceMissing, lackOf, whatIsLacking } from '../src/engine/planners/network/lack.ts';
import { explore } from '../src/engine/planners/network/propose.ts';
import { outOfReach } from '../src/engine/planners/out-of-reach.ts';
import { printQuery } from '../src/engine/query/notation/print.ts';
import { SURE } from '../src/engine/status.ts';
import { evidenceOf, poolsOf, weighed } from '../src/engine/planners/network/weigh.ts';
import { goldsOf, matchesGold } from '../src/lab/score/grade.ts';
import { scorings } from '../src/lab/score/same-result.ts';
import { shareText, wilson } from '../src/lab/score/statistics.ts';
import { loadNetwork } from '../src/models/network-node.ts';
import { fit, type Option } from './fit.ts';
import heldOut from './held-out.json';
import priors from './priors.json';

const { values, positionals } = parseArgs({
  options: { misses: { type: 'boolean' }, only: { type: 'string' } },
  allowPositionals: true,
});
const [data, work] = positionals as [string, string];
const built = join(work, 'databases');
await buildDatabases([...validation.open, ...validation.faults], built);
const network = await loadNetwork();

/** As the targets are measured: Spider strictly and with no fixes, analysts' questions leniently and with them. */
const sets = [
  {
    name: 'spider',
    questions: readQuestions(join(data, 'spider/train.json')).filter(({ db_id }) => heldOut.includes(db_id)),
    databases: join(data, 'spider/database'),
  },
  {
    name: 'analysts',
    questions: questionsOf(validation.open).filter(({ before }) => !before),
    databases: built,
  },
  {
    name: 'follow-ups',
    questions: questionsOf(validation.open).filter(({ before }) => before),
    databases: built,
  },
  { name: 'faults', questions: questionsOf(validation.faults), databases: built },
  { name: 'samples', questions: questionsOf(['northwind', 'sakila']), databases: join(data, 'samples') },
].filter(({ name }) => values.only?.split(',').includes(name) ?? true);

async function study(set: string, item: Question, folder: DatabaseFolder) {
  const dataset = await folder.dataset(item.db_id);
  const newContext = () => createContext(dataset, { now: '2024-06-15T12:00:00', fixes: set !== 'spider' });
  const context = newContext();
  const last = await lastOf(item.before ?? [], newContext, { network });
  const links = await link(item.question, context);
  const golds = await goldsOf({ sql: item.query, alternatives: item.alternatives }, context);
  const scoring = set === 'spider' ? scorings.strict : scorings.lenient;
  const { nodes, found, tried } = await explore(links, context, network, last);
  const right = new Set<Outcome | undefined>();
  const doubted = new Map<Outcome, string[]>();
  for (const { interpretation, outcome } of tried) {
    if (!outcome || !Array.isArray(golds) || doubted.has(outcome)) continue;
    // An interpretation is judged as it would be shown, with its faults repaired.
    const examined =
      context.fixes &&
      (await examineQuery(interpretation.query, context, { repair: true, complete: true, links }));
    const { rows, findings } = examined && examined.ok ? examined.outcome : outcome;
    if (matchesGold(rows, golds, scoring)) right.add(outcome);
    doubted.set(
      outcome,
      findings.flatMap(({ doubt, message }) => (doubt ? [message] : [])),
    );
  }
  return {
    set,
    item,
    links,
    found,
    tried,
    doubted,
    catalog: dataset.catalog,
    isOutOfReach: outOfReach(links, context, nodes.last !== undefined),
    isRight: (outcome?: Outcome) => right.has(outcome),
  };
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
const lacks = studies.flatMap(({ item, links, isOutOfReach, found, tried, isRight }) => {
  const [best] = poolsOf(tried, rank);
  const lack = best && !isOutOfReach && lackOf(links, found, best);
  return lack && (item.query === null || isRight(best.outcome)) ? [yesOrNo(lack, item.query === null)] : [];
});
const refusalWeights = fit(lacks, priors.refusal, 2);

const judged = studies.map(({ set, item, links, isOutOfReach, found, tried, doubted, catalog, isRight }) => {
  const [best] = poolsOf(tried, rank);
  const refusal = isOutOfReach ?? whatIsLacking(links, found, best, refusalWeights);
  const shown = refusal ? undefined : best;
  const evidence = shown && evidenceOf(shown, chanceMissing(found));
  return {
    set,
    item,
    said: shown ? printQuery(shown.interpretation.query, catalog) : refusal,
    doubts: shown ? [...shown.interpretation.doubts, ...(doubted.get(shown.outcome) ?? [])] : [],
    wasFound: tried.some(({ outcome }) => isRight(outcome)),
    evidence,
    isRight: shown ? isRight(shown.outcome) : item.query === null,
  };
});
// Many of Spider's gold queries give no rows, which any empty result matches by chance.
const verdicts = judged.flatMap(({ set, evidence, isRight }) =>
  evidence && !(set === 'spider' && evidence.blank) ? [yesOrNo(evidence, isRight)] : [],
);
const confidence = fit(verdicts, priors.confidence, 3);
if (!values.only)
  writeFileSync(
    'src/engine/planners/network/weights.json',
    `${JSON.stringify({ rank, refusal: refusalWeights, confidence }, null, 2)}\n`,
  );

function isConfident({ evidence }: (typeof judged)[number], from = SURE): boolean {
  return evidence !== undefined && weighed(evidence, confidence) >= Math.log(from / (1 - from));
}
const isSure = (each: (typeof judged)[number]): boolean => isConfident(each) && each.doubts.length === 0;

for (const each of values.misses ? judged : []) {
  const { set, item, said, doubts, isRight, wasFound } = each;
  const asked = [...(item.before ?? []), item.question].join(' > ');
  if (isRight && isConfident(each) && doubts.length > 0)
    console.log(`${set} doubted: ${asked} :: ${doubts.join(' ')}`);
  if (isRight) continue;
  const verdict = `${isSure(each) ? 'SURE' : isConfident(each) ? 'caught' : 'unsure'}${wasFound ? ', right lower down' : ''}`;
  console.log(`${set} ${verdict}: ${asked}\n  gold  ${item.query}\n  found ${said}`);
}
for (const { name } of sets) {
  const own = judged.filter(({ set }) => set === name);
  const rightOf = (some: typeof own): string =>
    shareText(wilson(some.filter(({ isRight }) => isRight).length, some.length));
  const sure = own.filter(isSure);
  console.log(
    `${name}: right ${rightOf(own)}; ${sure.length} of ${own.length} answered, of those right ${rightOf(sure)}; right among the readings ${own.filter(({ wasFound, isRight }) => wasFound || isRight).length}`,
  );
}

/** What another threshold would give. A follow-up's doubts stay as the present one makes them. */
for (const threshold of [0.7, 0.75, 0.8, 0.85, 0.9, 0.95]) {
  const figures = sets.map(({ name }) => {
    const own = judged.filter(({ set }) => set === name);
    const sure = own.filter((each) => isConfident(each, threshold) && each.doubts.length === 0);
    return `${name} ${sure.filter(({ isRight }) => isRight).length}/${sure.length} of ${own.length}`;
  });
  console.log(`sure from ${threshold}: ${figures.join(', ')}`);
}
