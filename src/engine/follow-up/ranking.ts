/** Follow-ups that sort or cut the rows: "top 5", "sort by name", "reverse". */
import { testOf } from '../edit/conditions.ts';
import { byRows } from '../edit/groupings.ts';
import { hasAggregate, outputsOf, storedColumn } from '../edit/sources.ts';
import { isGrouped } from '../sql/plan/select-parts.ts';
import { holdsDates, holdsYears } from '../catalog/contents.ts';
import { isQuantity } from '../catalog/roles.ts';
import { namesAttribute } from '../link/cues.ts';
import type { NumberLink, Span } from '../link/links.ts';
import { compare, conjuncts, literal } from '../sql/plan/build.ts';
import { fail } from '../sql/plan/fault.ts';
import type { Expr } from '../sql/plan/schema.ts';
import { isNumeric } from '../sql/plan/types.ts';
import { collect, same } from '../sql/plan/walk.ts';
import type { Draft } from './draft.ts';
import { takeFigure } from './shape.ts';
import { mainMeasure, onePerRow, targetAfter } from './terms.ts';

const highEnds = ['top', 'best', 'highest', 'largest', 'biggest', 'most'];
const lowEnds = ['bottom', 'worst', 'lowest', 'smallest', 'least', 'fewest'];
const cuts = ['first', 'last', 'limit', 'limit to', 'only', 'just', 'show', 'make it'];

/** What the words from `from` on say to sort by: first what is shown, then anything in reach. */
function takeSortKey(draft: Draft, from: number): Expr[] {
  const shown = outputsOf(draft.select);
  const bucket = shown.find(({ kind }) => kind === 'bucket');
  const [time] = draft.free(draft.find(['date', 'time', 'year', 'quarter', 'month', 'week', 'day']));
  if (bucket && time && draft.adjoins(from, time.from)) {
    draft.use(time);
    return [bucket];
  }
  if (isGrouped(draft.select)) {
    const figure = takeFigure(draft, from);
    const alike = shown.find(
      (expr) => hasAggregate(expr) && same(collect(expr, 'column'), figure && collect(figure, 'column')),
    );
    if (figure)
      return [
        shown.find((expr) => same(expr, figure)) ??
          (figure.kind === 'aggregate' && figure.fn === 'sum' && alike ? alike : figure),
      ];
  }
  const target = targetAfter(draft, from);
  if (!target) return [];
  draft.use(onePerRow(draft, target));
  const keys = target.expr ? [target.expr] : [...byRows(target.place).shown];
  const isShown = keys.every((key) => shown.some((expr) => same(expr, key)));
  const measure = mainMeasure(draft);
  if (isShown || !isGrouped(draft.select)) return keys;
  // "By tracks" sorts by the number of tracks.
  if (!target.expr && measure?.kind === 'aggregate' && measure.fn === 'count') return [measure];
  return fail('shape', `The last answer has no one "${draft.typed(target)}" for each of its rows.`);
}

/** What the rows are ranked by when the words do not say. */
function impliedKey(draft: Draft): Expr | undefined {
  const { select, catalog } = draft;
  const numbers = outputsOf(select).filter((expr) =>
    isNumeric(storedColumn(expr, select, catalog)?.type ?? 'other'),
  );
  return mainMeasure(draft) ?? select.orderBy?.[0]?.expr ?? (numbers.length === 1 ? numbers[0] : undefined);
}

function sortBy(draft: Draft, keys: readonly Expr[], descending: boolean): void {
  draft.apply({ kind: 'order', orderBy: keys.map((expr) => ({ expr, descending })) });
}

function takeCount(draft: Draft): { word?: Span; number?: NumberLink } {
  const words = draft
    .free(draft.find([...highEnds, ...lowEnds, ...cuts]))
    .filter(({ from }) => draft.reads({ from: from - 1, to: from }) !== 'at');
  for (const number of draft.free(draft.links.numbers)) {
    if (number.ordinal || number.unit || !Number.isSafeInteger(number.value) || number.value < 1) continue;
    const beside = words.filter((word) => word.from === number.to || draft.adjoins(word.to, number.from));
    const word =
      beside.find((each) => [...highEnds, ...lowEnds].includes(draft.reads(each))) ?? beside.at(-1);
    const isYear =
      draft.links.periods.some(({ from }) => from === number.from) &&
      !/^(top|bottom|first|limit)/.test(word ? draft.reads(word) : '');
    const isFigure = draft.cue('above', 'below', 'between') && !word;
    if (!isYear && !isFigure && (word ?? draft.select.limit)) return { word, number };
  }
  // With no number, "the lowest" is the other end of a ranking, and otherwise a figure.
  const end = words.find((word) => [...highEnds, ...lowEnds].includes(draft.reads(word)));
  const isRanked =
    draft.select.limit !== undefined ||
    /^(top|bottom|best|worst)$/.test(end ? draft.reads(end) : '') ||
    draft.find(['which']).length > 0;
  return isRanked && !draft.says('descending') && !draft.says('ascending') ? { word: end } : {};
}

/** The plan ranks within groups, and its outer select keeps the first few of each. */
function limitEachGroup(draft: Draft, count: number): void {
  const [from] = draft.plan.kind === 'select' ? conjuncts(draft.plan.where) : [];
  if (!from) return draft.apply({ kind: 'limit', limit: count });
  const test = testOf(from);
  if (!test || (test.op !== '<=' && test.op !== '='))
    fail('shape', 'A follow-up cannot cut the last answer.');
  draft.apply({ kind: 'filter', from, to: compare(test.subject, '<=', literal(count)) }, []);
}

/** "Next 5". */
function turnPage(draft: Draft): boolean {
  const { limit, offset = 0 } = draft.select;
  const [next] = draft.free(draft.find(['next']));
  if (!next || limit === undefined || draft.links.periods.length > 0) return false;
  const number = draft.links.numbers.find(({ from }) => from === next.to);
  draft.use(next, number);
  draft.apply({ kind: 'limit', limit: number?.value ?? limit, offset: offset + limit });
  return true;
}

/** After a ranked list: "the cheapest instead", "by weight". */
function rankAgain(draft: Draft): boolean {
  const { select, links } = draft;
  const [old] = select.orderBy ?? [];
  if (!old || select.limit === undefined || isGrouped(select) || draft.cue('order')) return false;
  const adjective = links.words.findIndex(namesAttribute);
  const superlative = draft
    .free(links.cues)
    .find(({ cue, from, to }) => /maximum|minimum/.test(cue) && (from === adjective || to === adjective));
  const by = draft.cue('rank') ? undefined : draft.cue('group');
  const from = superlative ? adjective : by?.to;
  const target =
    from === undefined ? undefined : targetAfter(draft, from, ({ stored }) => stored !== undefined);
  if (
    !target?.expr ||
    !target.stored ||
    (!superlative && !isQuantity(target.place.table, target.stored, draft.catalog))
  )
    return false;
  const [number] = draft.free(links.numbers);
  draft.use(superlative, onePerRow(draft, target), number);

  // The oldest has the highest age, and the lowest date of birth.
  const isInverted =
    superlative &&
    /old|eld|young/.test(draft.reads(superlative)) &&
    (holdsDates(target.stored) || holdsYears(target.stored));
  const descending = superlative
    ? (superlative.cue === 'maximum') !== Boolean(isInverted)
    : Boolean(old.descending);
  sortBy(draft, [target.expr], descending);
  draft.apply({ kind: 'add-output', term: target.expr });
  draft.apply({ kind: 'limit', limit: number?.value ?? select.limit });
  return true;
}

function isOneFigure({ select }: Draft): boolean {
  return isGrouped(select) && !select.groupBy;
}

export function limitRows(draft: Draft): void {
  if (isOneFigure(draft)) return;
  const [lifts] = draft.find([
    'no limit',
    'remove the limit',
    'without the limit',
    'without a limit',
    'all of them',
    'all rows',
    'show all',
    'everything',
  ]);
  if (lifts && draft.select.limit !== undefined) {
    draft.use(lifts);
    return draft.apply({ kind: 'limit', limit: null });
  }
  if (turnPage(draft) || rankAgain(draft)) return;
  const { word, number } = takeCount(draft);
  if (!word && !number) return;
  draft.use(word, number);
  const said = word ? draft.reads(word) : '';
  const { limit: oldLimit, orderBy: [oldOrder] = [] } = draft.select;
  const limit = number?.value ?? oldLimit ?? 1;
  if (draft.isNested) {
    if (!number || lowEnds.includes(said))
      fail('shape', 'The last answer ranks within groups, and a follow-up cannot turn it round.');
    return limitEachGroup(draft, limit);
  }

  const isEnd = highEnds.includes(said) || lowEnds.includes(said);
  const [by] = isEnd ? draft.free(draft.find(['by'])) : [];
  const named = by ? takeSortKey(draft, by.to) : [];
  const key = impliedKey(draft);
  if (named.length > 0) {
    sortBy(draft, named, highEnds.includes(said));
    for (const term of named) draft.apply({ kind: 'add-output', term });
  } else if (
    said === 'top' &&
    oldOrder &&
    !oldOrder.descending &&
    oldLimit !== undefined &&
    oldLimit !== limit
  ) {
    draft.doubts.push('The lowest still come first, as in the last answer.');
  } else if (said === 'last' && oldOrder) {
    sortBy(draft, [oldOrder.expr], !oldOrder.descending);
  } else if (isEnd && key) {
    const isText = storedColumn(key, draft.select, draft.catalog)?.type === 'text';
    sortBy(draft, [key], isText ? lowEnds.includes(said) : highEnds.includes(said));
  } else if (isEnd || said === 'last') {
    draft.doubts.push(`Nothing says what "${said}" goes by, so these are just the first rows.`);
  }
  draft.apply({ kind: 'limit', limit });
}

export function sortRows(draft: Draft): void {
  if (isOneFigure(draft)) return;
  const direction = draft.says('descending') ?? draft.says('ascending');
  const cues = draft.free(draft.links.cues).filter(({ cue }) => cue === 'order');
  const [reverses] = draft.find(['reverse', 'reversed', 'flip', 'the other way']);
  const [verb] = [...cues, ...draft.find(['order', 'rank']).filter(({ from }) => from === 0)];
  if (!verb && !direction && !reverses) return;
  const words = cues.map((cue) => draft.reads(cue)).join(' ') + (direction ? draft.reads(direction) : '');
  draft.use(verb, direction, reverses, ...cues);
  if (draft.isNested) fail('shape', 'The last answer ranks within groups, and a follow-up cannot sort it.');

  const { select, catalog } = draft;
  const [old] = select.orderBy ?? [];
  const [by] = draft.find(['by']).filter(({ from }) => from >= (verb?.from ?? 0));
  const named = takeSortKey(draft, (by ?? verb)?.to ?? 0);
  const shown = outputsOf(select);
  const isDate = (expr: Expr): boolean => {
    const stored = storedColumn(expr, select, catalog);
    return expr.kind === 'bucket' || (stored !== undefined && holdsDates(stored));
  };
  let implied = old && (reverses || !/first|to /.test(words)) ? old.expr : (impliedKey(draft) ?? shown[0]);
  if (/alphabetic|a to z|z to a/.test(words)) implied = shown.find((expr) => !hasAggregate(expr));
  if (/chronolog|newest|latest|recent|earliest|oldest/.test(words)) implied = shown.find(isDate);
  const keys = named.length > 0 ? named : implied ? [implied] : fail('shape', 'Say what to sort by.');

  const [key] = keys;
  const wasDescending = Boolean(old?.descending) && same(old?.expr, key);
  const byDefault = reverses ? !wasDescending : keys.some(hasAggregate);
  // "The top 5, sorted by name" are the same five.
  const keepsRows =
    select.limit !== undefined && old !== undefined && !same(old.expr, key) && !draft.says('swaps');
  const descending = direction ? draft.says('descending') !== undefined : byDefault;
  if (keepsRows) return draft.sortAnswer(keys, descending);
  sortBy(draft, keys, descending);
}
