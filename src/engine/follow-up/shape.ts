/** Follow-ups that change what is shown: "by month instead", "average instead", "also show the city". */
import { byRows, byValue, groupingsOf, type Grouping } from '../edit/groupings.ts';
import { rowsBehind } from '../edit/rows-behind.ts';
import { hasAggregate, outputsOf, storedColumn, tablesOf } from '../edit/sources.ts';
import { isGrouped } from '../sql/plan/select-parts.ts';
import { isQuantity } from '../catalog/roles.ts';
import { holdsDates } from '../catalog/contents.ts';
import type { Span } from '../link/links.ts';
import { aggregate, column, literal } from '../sql/plan/build.ts';
import { fail } from '../sql/plan/fault.ts';
import { timeUnits, type Expr, type TimeUnit } from '../sql/plan/schema.ts';
import { isNumeric } from '../sql/plan/types.ts';
import { collect, same } from '../sql/plan/walk.ts';
import type { Draft } from './draft.ts';
import { dateColumn, mainMeasure, onePerRow, targetAfter, type Target } from './terms.ts';

function grainOf(word: string): TimeUnit | undefined {
  if (word.startsWith('annual')) return 'year';
  return word === 'daily' ? 'day' : timeUnits.find((unit) => new RegExp(`^${unit}(s|ly)?$`).test(word));
}

function byTime(draft: Draft, unit: TimeUnit): Grouping {
  const { expr, stored } = dateColumn(draft, { orYears: unit === 'year' });
  return byValue(holdsDates(stored) ? { kind: 'bucket', unit, operand: expr } : expr);
}

function isFigure({ catalog }: Draft, { place, stored, expr, isFilter }: Target): boolean {
  return stored ? isQuantity(place.table, stored, catalog) : expr !== undefined && !isFilter;
}

function takeGrouping(draft: Draft, from: number): (Grouping & { end: number }) | undefined {
  const period = draft
    .free(draft.links.cues)
    .find((cue) => cue.cue === 'period' && draft.adjoins(from, cue.from));
  const unit = period && grainOf(draft.reads(period));
  const isColumn = period && targetAfter(draft, from, (target) => target.rank >= 0.9 && !target.toMany);
  if (period && unit && !isColumn) {
    draft.use(period);
    return { ...byTime(draft, unit), end: period.to };
  }
  const target = targetAfter(draft, from, ({ isFilter }) => !isFilter);
  // A column of a few numbers, such as a rating, makes groups; any other is a figure.
  const hasFewValues = (target?.stored?.profile?.distinct ?? Infinity) <= 12;
  if (!target || (isFigure(draft, target) && !hasFewValues)) return undefined;
  draft.use(target);
  const { expr, stored, place } = onePerRow(draft, target);
  const key: Expr | undefined =
    expr && stored && holdsDates(stored) ? { kind: 'bucket', unit: 'day', operand: expr } : expr;
  return { ...(key ? byValue(key) : byRows(place)), end: target.to };
}

export function regroup(draft: Draft): void {
  const cue = draft.cue('group');
  const period = draft.cue('period');
  const standsAlone = period && (/ly$|^annual$/.test(draft.reads(period)) || draft.says('swaps'));
  // "Same for products" swaps the groups.
  const swap = draft.select.groupBy && draft.applied.size === 0 ? draft.says('swaps') : undefined;
  const start = cue?.to ?? (standsAlone ? period.from : swap && (swap.from === 0 ? swap.to : 0));
  const first = start === undefined ? undefined : takeGrouping(draft, start);
  if (!first) return;
  if (draft.isNested)
    fail('shape', 'The last answer ranks within groups, and a follow-up cannot regroup it.');
  const second =
    draft.reads({ from: first.end, to: first.end + 1 }) === 'and'
      ? takeGrouping(draft, first.end)
      : undefined;

  const old = groupingsOf(draft.select, draft.catalog).map(({ keys }) => keys);
  const isTime = (keys: readonly Expr[]): boolean => keys.some(({ kind }) => kind === 'bucket');
  const alike = old.filter((keys) => isTime(keys) === isTime(first.to));
  let from: Expr[];
  if (second) from = old.flat();
  else if (isTime(first.to) && alike.length > 0) from = alike.flat();
  else if (draft.says('adds') && !draft.says('swaps')) from = [];
  else from = (alike.length > 0 ? alike : old).flat();

  const [to, shown] = [
    [...first.to, ...(second?.to ?? [])],
    [...first.shown, ...(second?.shown ?? [])],
  ];
  if (draft.select.limit !== undefined && !isGrouped(draft.select)) {
    draft.doubts.push(`This counts all the rows, and not only the first ${draft.select.limit}.`);
  }
  draft.apply({ kind: 'grouping', from, to, shown });
  // A ranking of the old groups says nothing about periods.
  if (isTime(to) && from.length > 0 && alike.length === 0 && draft.select.limit !== undefined) {
    draft.doubts.push(`Only the first ${draft.select.limit} are kept, as before.`);
  }
}

function takeCalculation(draft: Draft, from?: number): (Span & { fn: string }) | undefined {
  const names = { sum: 'sum', average: 'avg', maximum: 'max', minimum: 'min', count: 'count' } as const;
  const [found] = draft.free(draft.links.cues).flatMap((cue) => {
    const fn =
      draft.reads(cue) === 'median'
        ? 'median'
        : Object.entries(names).find(([kind]) => kind === cue.cue)?.[1];
    const namesAttribute = draft.links.words[cue.from]?.role === 'content';
    return fn && !namesAttribute && (from === undefined || draft.adjoins(from, cue.from))
      ? { ...cue, fn }
      : [];
  });
  draft.use(found);
  return found;
}

/** Counts the rows of the target's table, or else the rows that the plan reads. */
function countOf(draft: Draft, target: Target | undefined): Expr {
  const { select, catalog } = draft;
  if (target?.expr) return { ...aggregate('count', target.expr), distinct: true };
  const [measured] = collect(mainMeasure(draft) ?? aggregate('count'), 'column');
  const place = target?.place ?? tablesOf(select, catalog).find(({ source }) => source === measured?.source);
  const [key, ...more] = place?.table.primaryKey ?? [];
  if (!place || (!select.joins && place.distance === 0)) return aggregate('count');
  if (key !== undefined && more.length === 0)
    return { ...aggregate('count', column(place.source, key)), distinct: true };
  draft.doubts.push('This counts the joined rows.');
  return aggregate('count');
}

/** The figure that the words from `from` on ask for: "average price", "quantity", "the count". */
export function takeFigure(draft: Draft, from?: number): Expr | undefined {
  const calculation = takeCalculation(draft, from);

  const takesAny = calculation !== undefined && ['count', 'min', 'max'].includes(calculation.fn);
  const target = targetAfter(
    draft,
    calculation?.to ?? from ?? 0,
    (found) =>
      isFigure(draft, found) || (takesAny && (calculation.fn === 'count' || found.stored !== undefined)),
  );
  if (!calculation && !target) return undefined;
  if (target) draft.use(onePerRow(draft, target));
  if (calculation?.fn === 'count') return countOf(draft, target);
  if (target?.expr && hasAggregate(target.expr)) {
    return calculation && calculation.fn !== 'sum'
      ? fail('shape', `"${draft.typed(target)}" is already a figure of many rows.`)
      : target.expr;
  }

  const [old] = collect(mainMeasure(draft) ?? aggregate('count'), 'aggregate').filter(
    ({ fn }) => fn !== 'count',
  );
  const numbers = outputsOf(draft.select).filter((expr) =>
    isNumeric(storedColumn(expr, draft.select, draft.catalog)?.type ?? 'other'),
  );
  const value =
    target?.expr ??
    old?.args[0] ??
    (numbers.length === 1 && !isGrouped(draft.select) ? numbers[0] : undefined);
  if (!value)
    return fail('column', `Say what to take the ${calculation ? draft.reads(calculation) : 'total'} of.`);
  return aggregate(calculation?.fn ?? old?.fn ?? 'sum', value);
}

export function remeasure(draft: Draft): void {
  const { select } = draft;
  if (draft.says('adds') && !draft.says('swaps')) return;
  const asked = draft.cue('sum', 'average', 'maximum', 'minimum', 'count', 'derivation');
  if (!asked && !isGrouped(select)) return;
  const swap = draft.says('swaps');
  const showsSome = Boolean(select.limit !== undefined || select.having || select.distinct || draft.isNested);
  // "How many of those?" and "their average" are about the rows of the last answer, whatever they are.
  const isAboutAnswer =
    asked !== undefined &&
    !swap &&
    (showsSome || select.groupBy !== undefined) &&
    !draft.applied.has('grouping');
  const namesRows = draft
    .free(draft.links.names)
    .some((name) => name.from >= (asked?.to ?? 0) && name.score >= 0.6);
  if (isAboutAnswer && asked.cue === 'count' && !namesRows) {
    draft.use(asked);
    return draft.summarise('count');
  }

  const figure = takeFigure(
    draft,
    asked ? undefined : (draft.cue('group')?.to ?? (swap?.from === 0 ? swap.to : 0)),
  );
  if (!figure) return;
  const from = mainMeasure(draft);
  if (isAboutAnswer && figure.kind === 'aggregate') {
    const index = outputsOf(select).findIndex((expr) => same(expr, from ?? figure.args[0]));
    const isOfShown = from
      ? !namesRows && (draft.says('refers') ?? (same(from, figure) && figure.fn === 'sum'))
      : true;
    if (figure.fn !== 'count' && isOfShown && index >= 0 && !draft.isNested)
      return draft.summarise(figure.fn, index);
  }
  if (from) return draft.apply({ kind: 'replace-term', from, to: figure });
  if (showsSome)
    draft.doubts.push('This is worked out from all the rows, and not only those that were shown.');
  draft.apply({ kind: 'add-output', term: figure });
  draft.apply({ kind: 'grouping', from: select.groupBy ?? [], to: [], shown: [] });
}

/** "As a percentage": each group's part of the whole. */
export function showShares(draft: Draft): void {
  const cue = draft.cue('share');
  const measure = mainMeasure(draft);
  if (
    !cue ||
    !draft.select.groupBy ||
    measure?.kind !== 'aggregate' ||
    !['sum', 'count'].includes(measure.fn)
  )
    return;
  draft.use(cue, ...draft.find(['of the total', 'of total']));
  if (draft.select.having)
    draft.doubts.push('The percentages are of the groups that are kept, and not of all.');
  const scaled: Expr = { kind: 'binary', op: '*', left: literal(100, 'real'), right: measure };
  const whole: Expr = { kind: 'window', fn: 'sum', args: [measure] };
  draft.apply({
    kind: 'add-output',
    term: { kind: 'binary', op: '/', left: scaled, right: whole },
    name: 'percentage',
  });
}

/** "List them", after a single figure. */
export function listRows(draft: Draft): void {
  const [asked] = draft.find([
    'list them',
    'show them',
    'show me them',
    'list those',
    'show those',
    'which ones',
  ]);
  const isOneFigure = isGrouped(draft.select) && !draft.select.groupBy;
  const rows = asked && isOneFigure ? rowsBehind(draft.plan, [], 0, draft.catalog) : undefined;
  if (rows) draft.replaceWith(rows);
}

/** "also show the city", "only the names", "hide the email". */
export function changeOutputs(draft: Draft): void {
  const removal = draft.says('removes');
  const removes = removal !== undefined && draft.isFree(removal) && !/^(all|any)$/.test(draft.reads(removal));
  const adds = !removes && (draft.says('adds') ?? draft.find(['and', 'with', 'show', 'their'])[0]);
  const restricts =
    !removes &&
    draft.applied.size === 0 &&
    !draft.says('adds') &&
    (draft.says('restricts') ?? draft.says('swaps'));
  if (!removes && !restricts && (!adds || (draft.applied.size > 0 && !draft.says('adds')))) return;

  const terms: Expr[] = [];
  for (let at = 0; at < draft.links.words.length; at++) {
    const figure = isGrouped(draft.select) && !removes ? takeFigure(draft, at) : undefined;
    const target = figure
      ? undefined
      : targetAfter(
          draft,
          at,
          (found) =>
            (found.expr !== undefined && found.rank > 0.3) || (!found.expr && found.place.distance > 0),
        );
    if (target) draft.use(onePerRow(draft, target));
    terms.push(
      ...(figure ? [figure] : target?.expr ? [target.expr] : target ? byRows(target.place).shown : []),
    );
  }
  if (terms.length === 0) return;
  if (draft.isNested)
    fail('shape', 'The last answer ranks within groups, and a follow-up cannot change its columns.');
  const isAmong = (list: readonly Expr[], term: Expr): boolean => list.some((other) => same(other, term));

  if (removes) {
    const shown = outputsOf(draft.select).filter((term) => isAmong(terms, term));
    if (shown.length === 0) fail('column', 'The last answer shows no such column.');
    draft.use(removal);
    for (const term of shown) {
      const grouping = groupingsOf(draft.select, draft.catalog).find(
        ({ keys }) => keys.length === 1 && isAmong(keys, term),
      );
      draft.apply(
        grouping
          ? { kind: 'grouping', from: grouping.keys, to: [], shown: [] }
          : { kind: 'remove-term', term },
      );
    }
  } else {
    for (const term of terms) draft.apply({ kind: 'add-output', term });
    const others = restricts ? outputsOf(draft.select).filter((term) => !isAmong(terms, term)) : [];
    if (others.some(hasAggregate) && !terms.some(hasAggregate))
      draft.doubts.push('The figures are left out.');
    for (const term of others) draft.apply({ kind: 'remove-term', term });
  }
}
