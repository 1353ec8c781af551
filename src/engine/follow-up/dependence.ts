/** Whether a question leans on the last one, or stands by itself. */
import { covers } from '../link/spans.ts';
import type { Draft } from './draft.ts';

/** `certain` cannot stand alone; `likely` opens as a follow-up does; `possible` is a fragment such as "2024". */
type Dependence = 'certain' | 'likely' | 'possible';

export function dependenceOf(draft: Draft): Dependence | undefined {
  const { words, names, cues, values } = draft.links;
  const opens = (kind: 'opens' | 'mayOpen'): boolean => draft.says(kind)?.from === 0;
  if (cues.some(({ cue }) => cue === 'forecast' || cue === 'why' || cue === 'opinion')) return undefined;
  const isCommand = cues.some(({ cue }) => cue === 'change');
  if (isCommand && !opens('opens') && !opens('mayOpen')) return undefined;

  // In "customers and the orders of those", the word points within the question.
  const reference = draft.says('refers');
  const superlatives = cues.filter(({ cue }) => cue === 'maximum' || cue === 'minimum');
  const explained = [...values.filter(({ score }) => score > 0.5), ...superlatives];
  const subjects = names.filter(
    (name) =>
      name.score >= 0.6 &&
      (name.match === 'exact' || words[name.from]?.role === 'content') &&
      !explained.some((span) => covers(span, name.from)),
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
  // "Who is Ann?" names only a value, and still asks something new.
  const [enquiry] = draft.find([
    'who',
    'whom',
    'when',
    'tell me',
    'what',
    'which',
    'where is',
    'where does',
    'is there',
    'does',
    'did',
  ]);
  const asksFigure = draft.cue('count', 'sum', 'average', 'maximum', 'minimum', 'share') !== undefined;
  const isSwapping = enquiry !== undefined && draft.says('swaps')?.from === enquiry.from;
  if (enquiry && !isSwapping && (!asksFigure || /^wh(o|en)/.test(draft.reads(enquiry)))) return undefined;
  // With one table, "how many are late?" is whole though it names nothing.
  const namesData = draft.catalog.tables.length === 1 || draft.find(['rows', 'records', 'there']).length > 0;
  if (namesData && (asking?.from === 0 || draft.cue('count')?.from === 0) && words.length > 3)
    return undefined;
  if (opens('opens') || (words.length < 7 && /\b(only|too|as well)\W*$/.test(draft.links.question)))
    return 'likely';

  const [by] = draft.find(['by', 'per']);
  // "Top 10 films by budget" says what it ranks, if only by a part of the table's name.
  const saysWhat = by && names.some(({ column, to }) => column === undefined && to <= by.from);
  const startsRanking =
    by && !saysWhat && draft.cue('rank', 'order')?.from === 0 && subjects.every(({ from }) => from >= by.to);
  if (subjects.length === 0 || startsRanking || (draft.says('adds')?.from === 0 && cues.length > 1))
    return 'possible';
  // "For each order, the total" and "in 2023, sales by month" go on to ask for something.
  const tables = subjects.filter(
    ({ column, from }) => column === undefined && !draft.cue('group') && from > 0,
  );
  return opens('mayOpen') && !asksFigure && tables.length === 0 ? 'possible' : undefined;
}

/** Whether a question that is no clean edit is better asked afresh. */
export function standsAlone(draft: Draft, dependence: Dependence, failed: boolean): boolean {
  if (dependence === 'certain') return false;
  const left = draft.leftOver();
  const namesSomething = draft.links.names.some(
    (name) => name.score >= 0.6 && left.some(({ from }) => covers(name, from)),
  );
  if (dependence === 'likely') return namesSomething && left.length > 1 && !failed;
  // "By genre" is nothing without the last question, even when it cannot be done.
  return !(failed && left.length === 0 && draft.says('mayOpen')?.from === 0);
}
