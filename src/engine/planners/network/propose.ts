/** The built-in planner: search the decisions, weigh the interpretations against the question and the data, verify the best. */
import type { Context } from '../../context.ts';
import { examine } from '../../examine.ts';
import type { Links } from '../../link/links.ts';
import { inOwnWords } from '../../link/taught.ts';
import { same } from '../../sql/plan/walk.ts';
import type { Network } from '../../ports.ts';
import type { Candidate, Proposal } from '../proposal.ts';
import { describeChoice } from './choices.ts';
import { nodesFor } from './encoding.ts';
import type { Nodes } from './nodes.ts';
import { interpret, type Signals } from './interpretation.ts';
import { chanceMissing, refusalByData, refusalByKind } from './refusal.ts';
import { swapsOf } from './rivals.ts';
import { search, type Found } from './search.ts';
import { confidenceOf, poolsOf, tryInterpretations, type Pool, type Tried } from './weigh.ts';

/** The confidence from which an answer with no doubts is shown as sure. */
export const SURE = 0.9;

const mostCandidates = 4;
const leastShare = 0.02;
const sketchesToVary = 2;
const mostSwaps = 6;

export interface Exploration {
  readonly nodes: Nodes;
  readonly found: readonly Found[];
  readonly tried: readonly Tried[];
  readonly failure?: string;
}

/** All that comes before the fitted weights have their last word; fitting them starts from here too. */
export async function explore(links: Links, context: Context, network: Network): Promise<Exploration> {
  const nodes = nodesFor(context.dataset.catalog, links);
  const record = context.trace.begin('search');
  const found = await search(nodes, network);
  const swaps = found
    .slice(0, sketchesToVary)
    .flatMap((each) => swapsOf(each, nodes))
    .filter((swap) => !found.some(({ sketch }) => same(sketch, swap.sketch)))
    .sort((a, b) => b.score - a.score)
    .slice(0, mostSwaps);
  const interpretations = [...found, ...swaps].flatMap((each) => interpret(each, nodes, context) ?? []);
  record({ output: { names: nodes.schema.length, sketches: found.length, plans: interpretations.length } });
  return { nodes, found, ...(await tryInterpretations(interpretations, context)) };
}

export async function proposeBuiltin(asked: Links, context: Context, network: Network): Promise<Proposal> {
  const links = await inOwnWords(asked, context);
  const outOfReach = refusalByKind(links, context);
  if (outOfReach) return { candidates: [], refusal: outOfReach };

  const { nodes, found, tried, failure } = await explore(links, context, network);
  const pools = poolsOf(tried).filter(isWorthOffering).slice(0, mostCandidates);
  const refusal = refusalByData(links, found, pools[0]);
  traceDecisions(context, nodes, refusal ? found[0] : pools[0]?.interpretation.found, pools);
  if (refusal) return { candidates: [], refusal };
  if (pools.length === 0 && failure) throw new Error(failure);

  const candidates: Candidate[] = [];
  let unclaimed = 1;
  for (const pool of pools) {
    // Only the first is shown with its rows; the others are verified when someone picks them.
    const examined =
      candidates.length === 0
        ? await examine(pool.interpretation.plan, context, { repair: true, links })
        : undefined;
    const confidence = Math.min(
      confidenceOf(pool, chanceMissing(found)),
      candidates.at(-1)?.confidence ?? 1,
      unclaimed,
    );
    unclaimed -= confidence;
    candidates.push({
      outcome: examined?.ok ? examined.outcome : pool.outcome,
      confidence,
      doubts: pool.interpretation.doubts,
    });
  }
  return { candidates };
}

/** A runner-up that goes against the wording more than the best one does would only puzzle the reader. */
function isWorthOffering({ share, signals, outcome }: Pool, at: number, pools: readonly Pool[]): boolean {
  const misfit = ({ oddities = 0, unmetCues = 0 }: Signals): number => oddities + unmetCues;
  const isRepeat = pools.slice(0, at).some((other) => other.outcome.reading === outcome.reading);
  return at === 0 || (share >= leastShare && !isRepeat && misfit(signals) <= misfit(pools[0]!.signals));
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
    chosen: describeChoice(choice, nodes),
    options: decision.options
      .map((option, at) => ({ option, probability: probabilities[at]! }))
      .sort((a, b) => b.probability - a.probability)
      .filter(({ option, probability }, at) => option === choice || at < 2 || (at < 5 && probability >= 0.01))
      .map(({ option, probability }) => ({
        label: describeChoice(option, nodes),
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
