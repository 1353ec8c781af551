/** Answers a question that only changes the last one, by editing its plan. No planner is asked. */
import { withoutRows, type Alternative, type Answer } from '../answer.ts';
import type { Context } from '../context.ts';
import { outputsOf, tablesOf } from '../edit/sources.ts';
import { examine } from '../examine.ts';
import { limits } from '../limits.ts';
import { link } from '../link/link.ts';
import type { NameLink } from '../link/links.ts';
import { bind } from '../sql/plan/bind.ts';
import { orFailure } from '../sql/plan/fault.ts';
import { joinTreesFrom } from '../sql/plan/join-tree.ts';
import { readPlan } from '../sql/plan/reading.ts';
import type { Plan } from '../sql/plan/schema.ts';
import { valuesOf } from '../sql/plan/select-parts.ts';
import { collect, same } from '../sql/plan/walk.ts';
import { dependenceOf, standsAlone } from './dependence.ts';
import { Draft } from './draft.ts';
import { filterByNames, filterByPattern, removeFilters } from './filters.ts';
import { filterByNumber } from './number-filters.ts';
import { filterByCycle, filterByPeriod } from './period-filters.ts';
import { limitRows, sortRows } from './ranking.ts';
import { changeOutputs, listRows, regroup, remeasure, showShares } from './shape.ts';
import { filterByValues } from './value-filters.ts';

/** Each takes the words that it accounts for, so the less ambiguous come first. */
const steps = [
  removeFilters,
  limitRows,
  sortRows,
  filterByPeriod,
  filterByCycle,
  filterByPattern,
  filterByValues,
  filterByNames,
  filterByNumber,
  regroup,
  showShares,
  remeasure,
  changeOutputs,
  listRows,
];

/** Stated priors, not calibrated: an edit with every word accounted for, and one without. */
const confidence = { sure: 0.95, unsure: 0.5 };

/** Gives nothing for a question that stands by itself. Only a cancel throws. */
export async function followUp(
  question: string,
  previous: Plan,
  context: Context,
): Promise<Answer | undefined> {
  const { catalog } = context.dataset;
  const last = bind(previous, catalog);
  if (!last.ok || question.length > limits.questionLength) return undefined;
  const draft = new Draft(last.bound.plan, await link(question, context), catalog);
  const dependence = dependenceOf(draft);
  if (!dependence) return undefined;

  const record = context.trace.begin('follow-up');
  const failure = orFailure(() => edit(draft));
  const unread = draft.leftOver().map(({ text }) => `"${text}"`);
  const fellShort = failure !== undefined || unread.length > 0 || draft.applied.size === 0;
  if (fellShort && standsAlone(draft, dependence, failure !== undefined)) return undefined;
  record({ input: question, output: { changes: [...draft.applied], unread, doubts: draft.doubts } });

  const refuse = (reason: string): Answer =>
    withoutRows('refused', `${reason} Ask the whole question instead.`, [...context.trace.steps]);
  if (failure) return refuse(failure.errors.map(({ message }) => message).join(' '));
  if (draft.applied.size === 0) {
    return refuse(
      unread.length > 0
        ? `${unread.join(', ')} matches no change to the last answer.`
        : 'That changes nothing in the last answer.',
    );
  }
  const examined = await examine(draft.plan, context, { repair: context.fixes });
  if (!examined.ok) return refuse(examined.errors.map(({ message }) => message).join(' '));

  const doubts = [
    ...(unread.length > 0 ? [`This leaves out ${unread.join(', ')}.`] : []),
    ...draft.doubts,
    ...examined.outcome.findings.filter(({ doubt }) => doubt).map(({ message }) => message),
  ];
  const isSure = doubts.length === 0;
  return {
    ...examined.outcome,
    status: isSure ? 'answered' : 'uncertain',
    confidence: isSure ? confidence.sure : confidence.unsure,
    source: 'builtin',
    alternatives: draft.doubts.length > 0 ? otherReading(last.bound.plan, draft) : [],
    reason: isSure ? null : [...new Set(doubts)].join(' '),
    trace: [...context.trace.steps],
  };
}

function otherReading(previous: Plan, { links, catalog, plan }: Draft): Alternative[] {
  const other = new Draft(previous, links, catalog, true);
  const checked = orFailure(() => edit(other)) ?? bind(other.plan, catalog);
  if (!checked.ok || same(other.plan, plan)) return [];
  return [{ reading: readPlan(checked.bound, catalog), plan: checked.bound.plan }];
}

function edit(draft: Draft): undefined {
  const own = tablesOf(draft.select, draft.catalog).map(({ table }) => table.name);
  const { limit } = draft.select;
  draft.use(...draft.find(['no ,']));
  for (const step of steps) step(draft);
  if (
    limit !== undefined &&
    draft.applied.has('filter') &&
    draft.find(['those', 'these', 'them']).length > 0
  ) {
    draft.doubts.push(`This picks from all the rows, and not only from the ${limit} that were shown.`);
  }
  // "Only jazz tracks" names the rows that the answer is already about.
  const shown = outputsOf(draft.select).flatMap((expr) => collect(expr, 'column').map(({ name }) => name));
  const repeats = ({ table, column, formula, score }: NameLink): boolean =>
    score >= 0.45 &&
    own.includes(table) &&
    (column === undefined ||
      shown.includes(column) ||
      (formula === true && valuesOf(draft.select).some(({ name }) => name === column)));
  if (draft.applied.size > 0) draft.use(...draft.links.names.filter(repeats));

  const added = tablesOf(draft.select, draft.catalog).map(({ table }) => table.name);
  if (joinTreesFrom(draft.catalog, own, added).length > 1) {
    draft.doubts.push('The tables can be joined in more than one way: check the join in the reading.');
  }
  return undefined;
}
