/** Answers a question that only changes the last one, by editing its plan. No planner is asked. */
import { withoutRows, type Answer } from '../answer.ts';
import type { Context } from '../context.ts';
import { outputsOf, tablesOf } from '../edit/sources.ts';
import { examine } from '../examine.ts';
import { limits } from '../limits.ts';
import { link } from '../link/link.ts';
import type { NameLink } from '../link/links.ts';
import { covers } from '../link/spans.ts';
import { bind } from '../plan/bind.ts';
import { orFailure } from '../plan/fault.ts';
import { joinTreesFrom } from '../plan/join-tree.ts';
import type { Plan } from '../plan/schema.ts';
import { valuesOf } from '../plan/select-parts.ts';
import { collect } from '../plan/walk.ts';
import { Draft } from './draft.ts';
import { filterByNames, removeFilters } from './filters.ts';
import { filterByNumber } from './number-filters.ts';
import { filterByCycle, filterByPeriod } from './period-filters.ts';
import { limitRows, sortRows } from './ranking.ts';
import { changeOutputs, regroup, remeasure } from './shape.ts';
import { filterByValues } from './value-filters.ts';

/** Each takes the words that it accounts for, so the less ambiguous come first. */
const steps = [
  removeFilters,
  limitRows,
  sortRows,
  filterByPeriod,
  filterByCycle,
  filterByValues,
  filterByNames,
  filterByNumber,
  regroup,
  remeasure,
  changeOutputs,
];

/** Stated priors, not calibrated: an edit with every word accounted for, and one without. */
const confidence = { sure: 0.95, unsure: 0.5 };

/** `certain` cannot stand alone; `likely` opens as a follow-up does; `possible` is a fragment such as "2024". */
type Dependence = 'certain' | 'likely' | 'possible';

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
    alternatives: [],
    reason: isSure ? null : [...new Set(doubts)].join(' '),
    trace: [...context.trace.steps],
  };
}

function edit(draft: Draft): undefined {
  const own = tablesOf(draft.select, draft.catalog).map(({ table }) => table.name);
  const { limit } = draft.select;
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

function dependenceOf(draft: Draft): Dependence | undefined {
  const { words, names, cues, values } = draft.links;
  const opens = (kind: 'opens' | 'mayOpen'): boolean => draft.says(kind)?.from === 0;
  if (cues.some(({ cue }) => cue === 'forecast' || cue === 'why' || cue === 'opinion')) return undefined;
  const isCommand = cues.some(({ cue }) => cue === 'change');
  if (isCommand && !opens('opens') && !opens('mayOpen')) return undefined;

  // In "customers and the orders of those", the word points within the question.
  const reference = draft.says('refers');
  const subjects = names.filter(
    (name) => name.score >= 0.6 && !values.some((value) => value.score > 0.5 && covers(value, name.from)),
  );
  const isSwap = reference !== undefined && /instead|rather/.test(draft.reads(reference));
  const isOwnNoun =
    reference !== undefined &&
    /^(the )?same$/.test(draft.reads(reference)) &&
    subjects.length > 0 &&
    reference.from > 1;
  if (reference && !isOwnNoun && (isSwap || subjects.every(({ from }) => from > reference.from)))
    return 'certain';
  const [asking] = draft.find(['which', 'who', 'how many', 'how much', 'what is', 'what are', 'list']);
  if (asking && subjects.some(({ from }) => from >= asking.to)) return undefined;
  if (opens('opens') || (words.length < 7 && /\b(only|too|as well)\W*$/.test(draft.links.question)))
    return 'likely';

  const [by] = draft.find(['by', 'per']);
  const startsRanking =
    by && draft.cue('rank', 'order')?.from === 0 && subjects.every(({ from }) => from >= by.to);
  if (subjects.length === 0 || startsRanking) return 'possible';
  // "For each order, the total" and "in 2023, sales by month" go on to ask for something.
  const asksFigure = draft.cue('count', 'sum', 'average', 'maximum', 'minimum', 'share') !== undefined;
  const tables = subjects.filter(
    ({ column, from }) => column === undefined && !draft.cue('group') && from > 0,
  );
  return opens('mayOpen') && !asksFigure && tables.length === 0 ? 'possible' : undefined;
}

/** Whether a question that is no clean edit is better asked afresh. */
function standsAlone(draft: Draft, dependence: Dependence, failed: boolean): boolean {
  if (dependence === 'certain') return false;
  const left = draft.leftOver();
  const namesSomething = draft.links.names.some(
    (name) => name.score >= 0.6 && left.some(({ from }) => covers(name, from)),
  );
  if (dependence === 'likely') return namesSomething && left.length > 1 && !failed;
  // "By genre" is nothing without the last question, even when it cannot be done.
  return !(failed && left.length === 0 && draft.says('mayOpen')?.from === 0);
}
