/** Questions to offer for the open data. Each has been asked, and was answered as meant. */
import type { Outcome } from '../answer.ts';
import { ask } from '../ask.ts';
import type { Catalog } from '../catalog/catalog.ts';
import type { Context } from '../context.ts';
import { examineQuery } from '../examine.ts';
import { agree, isBlank } from '../checks/agreement.ts';
import type { Network } from '../ports.ts';
import { ownFields, pipelinesOf } from '../query/tree.ts';
import { same } from '../sql/plan/walk.ts';
import { Trace } from '../trace.ts';
import { draftKinds, draftQuestions, type Draft } from './drafts.ts';
import { remembered } from '../remembered.ts';

const triesPerSuggestion = 3;

const verdictsOn = remembered<Catalog, Map<string, boolean>>(() => new Map());

export async function suggestQuestions(
  context: Context,
  { network, count = 6, withinMs = 10_000 }: { network?: Network; count?: number; withinMs?: number },
): Promise<string[]> {
  if (!network) return [];
  const { catalog } = context.dataset;
  const known = verdictsOn(catalog);

  const deadline = performance.now() + withinMs;
  const open = draftQuestions(catalog);
  const chosen: Draft[] = [];
  const failed: Draft[] = [];
  while (
    open.length > 0 &&
    chosen.length < count &&
    chosen.length + failed.length < count * triesPerSuggestion
  ) {
    // On slow data, a few suggestions soon are worth more than all of them late.
    if (chosen.length > 0 && performance.now() > deadline) break;
    const costs = open.map((draft) => sameness(draft, chosen, failed));
    const next = open.splice(costs.indexOf(Math.min(...costs)), 1)[0]!;
    const works = known.get(next.question) ?? (await isAnswered(next, context, network));
    context.signal?.throwIfAborted();
    known.set(next.question, works);
    (works ? chosen : failed).push(next);
  }
  return chosen.map(({ question }) => question);
}

/** Lowest for the draft that adds most variety. */
function sameness(draft: Draft, chosen: readonly Draft[], failed: readonly Draft[]): number {
  const fieldsOf = ({ query }: Draft): unknown[] => pipelinesOf(query)[0]!.stages.flatMap(ownFields);
  const ofKind = (others: readonly Draft[]): number =>
    others.filter(({ kind }) => kind === draft.kind).length;
  const ofTable = chosen.filter(({ table }) => table === draft.table).length;
  const own = fieldsOf(draft);
  const ofFields = chosen.flatMap(fieldsOf).filter((field) => own.some((each) => same(each, field))).length;
  // Where the telling questions keep failing, the plain ones go first.
  const place = draftKinds.indexOf(draft.kind);
  return (
    (failed.length > 2 * chosen.length + 3 ? draftKinds.length - place : place) +
    20 * ofKind(chosen) +
    3 * ofKind(failed) +
    0.5 * ofTable +
    0.4 * ofFields
  );
}

async function isAnswered({ question, query }: Draft, given: Context, network: Network): Promise<boolean> {
  const context = { ...given, trace: new Trace() };
  const answer = await ask(question, context, { network });
  if (answer.status !== 'answered') return false;
  const outcome = answer as Outcome;
  if (isBlank(outcome)) return false;
  if (same(answer.query, query)) return true;
  const meant = await examineQuery(query, context, { repair: true, complete: true });
  return meant.ok && agree(meant.outcome, outcome);
}
