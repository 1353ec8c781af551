/** The built-in planner: search the decisions, weigh the interpretations against the question and the data, verify the best. */
import type { Last } from '../../answer.ts';
import type { Context } from '../../context.ts';
import { examineQuery } from '../../examine.ts';
import type { Links } from '../../link/links.ts';
import { overlaps } from '../../link/spans.ts';
import { inOwnWords } from '../../link/taught.ts';
import type { Network } from '../../ports.ts';
import { outOfReach } from '../out-of-reach.ts';
import type { Candidate, Proposal } from '../proposal.ts';
import { askBack, meaningOfWord } from './ask-back.ts';
import { nodesFor } from './encoding.ts';
import { interpret, type Signals } from './interpretation.ts';
import { chanceMissing, whatIsLacking } from './lack.ts';
import { withNamesakes } from './namesakes.ts';
import type { Nodes } from './nodes.ts';
import { search, type Found } from './search.ts';
import { confidenceOf, poolsOf, tryInterpretations, type Pool, type Tried } from './weigh.ts';

const mostCandidates = 4;
const leastShare = 0.02;

export interface Exploration {
  /** They hold the last Query only if the question follows it up. */
  readonly nodes: Nodes;
  readonly found: readonly Found[];
  readonly tried: readonly Tried[];
  readonly failure?: string;
}

/** All that comes before the fitted weights have their last word; fitting them starts from here too. */
export async function explore(
  links: Links,
  context: Context,
  network: Network,
  last?: Last,
): Promise<Exploration> {
  const record = context.trace.begin('search');
  let nodes = nodesFor(context.dataset.catalog, links, context.now, last?.query);
  let found = await search(nodes, network);
  let known: Signals = { followsUp: Number(Boolean(last)), unsureBefore: Number(last?.sure === false) };
  if (found[0]?.meaning.kind === 'new') {
    known = { changeOfSubject: -Math.log1p(20 * (1 - Math.exp(found[0].score))) };
    nodes = nodesFor(context.dataset.catalog, links, context.now);
    found = await search(nodes, network);
  }
  const interpretations = found
    .flatMap((each) => withNamesakes(each, nodes))
    .flatMap((each) => interpret(each, nodes, known) ?? []);
  // Where no reading can join a table of the question to the last Query, the subject has changed.
  const tables = links.names.filter(({ column, match }) => !column && match === 'exact');
  const isApart = interpretations.every(({ coverage }) =>
    coverage.leftNames.some((span) => tables.some((table) => overlaps(table, span))),
  );
  if (nodes.last && isApart && found[0]?.meaning.kind !== 'missing') {
    record({ output: { names: nodes.schema.length, meanings: found.length, queries: 0 } });
    return explore(links, context, network);
  }
  record({ output: { names: nodes.schema.length, meanings: found.length, queries: interpretations.length } });
  return { nodes, found, ...(await tryInterpretations(interpretations, context)) };
}

export async function proposeBuiltin(
  asked: Links,
  context: Context,
  network: Network,
  last?: Last,
): Promise<Proposal> {
  const links = await inOwnWords(asked, context);
  const { nodes, found, tried, failure } = await explore(links, context, network, last);
  const followsUp = nodes.last !== undefined;
  // Only now is it known that "remove …" is no follow-up.
  const isCommand = last && !followsUp && outOfReach(links, context);
  if (isCommand) return { candidates: [], refusal: { reason: isCommand, final: true } };

  const pools = poolsOf(tried).filter(isWorthOffering).slice(0, mostCandidates);
  const lack = whatIsLacking(links, found, pools[0]);
  traceDecisions(context, nodes, lack ? found[0] : pools[0]?.interpretation.found, pools);
  if (lack) {
    const clarification = pools[0] && meaningOfWord(pools[0], nodes);
    return { candidates: [], refusal: { reason: lack, final: false }, clarification, followsUp };
  }
  if (pools.length === 0 && failure) throw new Error(failure);

  const candidates: Candidate[] = [];
  let unclaimed = 1;
  for (const pool of pools) {
    const { query, doubts } = pool.interpretation;
    // Only the first is shown with its rows; the others are verified when someone picks them.
    const examined =
      pool === pools[0] && (await examineQuery(query, context, { repair: true, complete: true, links }));
    const confidence = Math.min(
      confidenceOf(pool, chanceMissing(found)),
      candidates.at(-1)?.confidence ?? 1,
      unclaimed,
    );
    unclaimed -= confidence;
    candidates.push({
      outcome: examined && examined.ok ? examined.outcome : pool.outcome,
      confidence,
      doubts,
    });
  }
  return { candidates, clarification: askBack(pools, nodes), followsUp };
}

/** A runner-up that goes against the wording more than the best one does would only puzzle the reader. */
function isWorthOffering({ share, signals, outcome }: Pool, at: number, pools: readonly Pool[]): boolean {
  const isRepeat = pools.slice(0, at).some((other) => other.outcome.reading === outcome.reading);
  return (
    at === 0 || (share >= leastShare && !isRepeat && signals.unmetWords! <= pools[0]!.signals.unmetWords!)
  );
}

function traceDecisions(
  { trace }: Context,
  nodes: Nodes,
  found: Found | undefined,
  pools: readonly Pool[],
): void {
  const rounded = (chance: number): number => Number(chance.toFixed(3));
  const decisions = found?.path.map(({ decision, choice, probabilities }) => ({
    decision: decision.kind,
    chosen: nodes.describe(choice),
    options: decision.options
      .map((option, at) => ({ option, probability: probabilities[at]! }))
      .sort((a, b) => b.probability - a.probability)
      .filter(({ option, probability }, at) => option === choice || at < 2 || (at < 5 && probability >= 0.01))
      .map(({ option, probability }) => ({
        label: nodes.describe(option),
        probability: rounded(probability),
      })),
  }));
  trace.begin('decide')({ output: { decisions: decisions ?? [] } });
  trace.begin('weigh')({
    output: pools.map(({ outcome, share, interpretation }) => ({
      reading: outcome.reading,
      share: rounded(share),
      doubts: interpretation.doubts,
    })),
  });
}
