/** Questions to offer for the open data. Each has been asked, and was answered as meant. */
import { ask } from '../ask.ts';
import type { Catalog } from '../catalog/catalog.ts';
import type { Context } from '../context.ts';
import { bind } from '../sql/plan/bind.ts';
import { same } from '../sql/plan/walk.ts';
import type { Network } from '../ports.ts';
import { Trace } from '../trace.ts';
import { candidateQuestions, type Candidate } from './candidates.ts';

/** The kinds that show most of what the data holds come first. */
const kinds = [
  'trend',
  'top',
  'figure by',
  'most',
  'share',
  'count by',
  'extreme',
  'period',
  'average',
  'distinct',
  'count',
];
const triesPerSuggestion = 3;

const verdicts = new WeakMap<Catalog, Map<string, boolean>>();

export async function suggestQuestions(
  context: Context,
  { network, count = 6, withinMs = 10_000 }: { network?: Network; count?: number; withinMs?: number },
): Promise<string[]> {
  if (!network) return [];
  const { catalog } = context.dataset;
  const known = verdicts.get(catalog) ?? new Map<string, boolean>();
  verdicts.set(catalog, known);

  const deadline = performance.now() + withinMs;
  const open = candidateQuestions(catalog);
  const chosen: Candidate[] = [];
  const failed: Candidate[] = [];
  while (
    open.length > 0 &&
    chosen.length < count &&
    chosen.length + failed.length < count * triesPerSuggestion
  ) {
    // On slow data, a few suggestions soon are worth more than all of them late.
    if (chosen.length > 0 && performance.now() > deadline) break;
    const costs = open.map((candidate) => sameness(candidate, chosen, failed));
    const [next] = open.splice(costs.indexOf(Math.min(...costs)), 1);
    if (!next || chosen.some(({ question }) => question === next.question)) continue;
    const works = known.get(next.question) ?? (await isAnswered(next, context, network));
    context.signal?.throwIfAborted();
    known.set(next.question, works);
    (works ? chosen : failed).push(next);
  }
  return chosen.map(({ question }) => question);
}

/** Lowest for the candidate that adds most variety. */
function sameness(candidate: Candidate, chosen: readonly Candidate[], failed: readonly Candidate[]): number {
  const ofKind = (others: readonly Candidate[]): number =>
    others.filter(({ kind }) => kind === candidate.kind).length;
  const ofTable = chosen.filter(({ table }) => table === candidate.table).length;
  const ofColumns = chosen.filter(({ reads }) =>
    reads.some((id) => candidate.reads.some((own) => same(own, id))),
  ).length;
  // Where the telling questions keep failing, the plain ones go first.
  const place = kinds.indexOf(candidate.kind);
  return (
    (failed.length > 2 * chosen.length + 3 ? kinds.length - place : place) +
    20 * ofKind(chosen) +
    3 * ofKind(failed) +
    0.5 * ofTable +
    0.4 * ofColumns
  );
}

async function isAnswered(candidate: Candidate, context: Context, network: Network): Promise<boolean> {
  const { status, plan, rows } = await ask(
    candidate.question,
    { ...context, trace: new Trace() },
    { network },
  );
  if (status !== 'answered' || !plan || !rows?.[0]?.some((cell) => cell !== null)) return false;
  const checked = bind(plan, context.dataset.catalog);
  const readsAll =
    checked.ok && candidate.reads.every((id) => checked.bound.reads.some((read) => same(read, id)));
  return readsAll && rows.length > 1 === (candidate.rows === 'several');
}
