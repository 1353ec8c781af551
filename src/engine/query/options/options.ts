/** What each part of a Query can become. An option is legal when `refine` takes its edits. */
import type { Catalog } from '../../catalog/catalog.ts';
import { compact, partAt, type Path } from '../../sql/plan/walk.ts';
import words from '../describe/words.json' with { type: 'json' };
import { membership, negated, oneOf } from '../normal.ts';
import { durationUnits, operators, periodUnits, setOperators } from '../query.ts';
import type { Expr, Order, Pipeline, Query } from '../query.ts';
import { pipelinePath } from '../refine.ts';
import { isCalculation, isMeasure } from '../sorts.ts';
import { is, literal, type Part } from '../tree.ts';
import { additionMenu, siteAt } from './additions.ts';
import {
  conditionMenu,
  constantMenu,
  siteWithin,
  subjectOf,
  subjectOptions,
  textMenu,
  verbOptions,
} from './conditions.ts';
import { aggregatesOf, calculationsOf, changesOf, measuredOptions, measureOptions } from './figures.ts';
import { menu, numberMenu, option, typedNumber, variants } from './menu.ts';
import type { Change, Menu, Option, Site, Then } from './menu.ts';
import {
  choices,
  datePartOptions,
  durationOption,
  groupOptions,
  quantitiesAt,
  sortAt,
  valuesAt,
} from './values.ts';

const put = (path: Path, node: unknown): Change => ({ edits: [{ op: 'replace', path, node }] });
const numbers: Readonly<Record<string, readonly [string, ...number[]]>> = {
  count: ['How many', 1, 3, 5, 10, 20, 100],
  skip: ['How many to pass over'],
  percent: ['Percentile', 25, 75, 90, 95, 99],
  periods: ['Periods', 3, 6, 7, 12, 30],
};

/** `path` is that of a span of the reading. With `['stages']`, it is the menu of what can be added. */
export function optionsAt(query: Query, path: Path, catalog: Catalog): Menu {
  const isAdding = path.at(-1) === 'stages';
  const own = isAdding ? path.slice(0, -1) : path;
  const whole = partAt(query, own) as Part | undefined;
  if (whole?.kind === 'pipeline') return additionMenu(whole, own, catalog);
  if (whole?.kind === 'combined') {
    const sides = (['first', 'second'] as const).map((side) =>
      isAdding
        ? option(`To the ${side}`, () => additionMenu(whole[side], [...own, side], catalog))
        : option(`only the ${side}`, () => put(own, whole[side])),
    );
    const ops = setOperators.map((op) => option(words.combinations[op], () => put(own, { ...whole, op })));
    return menu(isAdding ? 'Add' : 'Combination', !isAdding && ops, sides);
  }
  const root = pipelinePath(path)!;
  const enclosing = path.map((_, at) => partAt(query, path.slice(0, at)) as Part).slice(root.length);
  const related = enclosing.findLast((part, at) => is(part, 'has') && path[root.length + at] === 'test');
  const outer = siteAt(catalog, enclosing[0] as Pipeline, Number(path[root.length + 1]));
  const site = is(related, 'has') ? siteWithin(outer, related) : outer;
  const found = heldMenu(site, query, path) ?? nodeMenu(site, query, path);
  // An operator, such as "per", goes with what it brings in, and leaves the rest.
  const gone = is(whole, 'arithmetic') ? [...path, is(whole.left, 'literal') ? 'left' : 'right'] : path;
  return whole?.kind === 'show' ? found : { ...found, removal: { edits: [{ op: 'drop', path: gone }] } };
}

/** For a node or a stage that can be taken within each of some groups. */
function withinOption(site: Site, part: Part, path: Path): Option[] {
  if (!('within' in part)) return [];
  const then: Then = (group) => put([...path, 'within'], [...part.within, group]);
  const groups = (): Option[] =>
    site.sight.groups ? choices(site, site.sight.groups, then) : groupOptions(site, then);
  return [option('in each', () => menu('In each', groups()), 'Or')];
}

/** For what is no node: a number, a text or a direction that a node holds. */
function heldMenu(site: Site, query: Query, path: Path): Menu | undefined {
  const [field, up] = [String(path.at(-1)), path.slice(0, -1)];
  const [held, parent] = [partAt(query, path), partAt(query, up) as Part];
  const then: Then<unknown> = (node) => put(path, node);
  const [name, ...usual] = numbers[field] ?? [];
  if (name) {
    const found = numberMenu(name, usual, then);
    const skip = option(
      'after the first',
      () => numberMenu(numbers.skip![0], [], (n) => put([...up, 'skip'], n)),
      'Or',
    );
    return field === 'count'
      ? { ...found, options: [...found.options, ...withinOption(site, parent, up), skip] }
      : found;
  }
  if (field === 'text') return textMenu(then);
  if (field === 'edges') {
    const read = (text: string): Change =>
      put(
        path,
        text
          .split(/,?\s+|,(?!\d{3}\b)/)
          .filter(Boolean)
          .map((edge) => Number(typedNumber(edge))),
      );
    return { name: 'Ranges', options: [], input: { hint: 'A step, or edges: 10, 50, 100', read } };
  }
  if (field === 'lag') {
    const lags = periodUnits.map((lag) => option(`a ${lag} before`, () => then(lag)));
    return menu(
      'Compared with',
      option('the period before', () => then(undefined)),
      lags,
    );
  }
  if (up.at(-1) === 'order') {
    const orders = [true, false].map((down) => compact({ ...(held as Order), down }));
    return menu(
      'Direction',
      orders.map((order) => option(site.phrases.end(order), () => then(order))),
    );
  }
  const isShow = (held as Part).kind === 'show';
  return isShow
    ? menu(
        'Repeats',
        option('with repeats', () => put([...path, 'distinct'], undefined)),
      )
    : undefined;
}

function conditionPartMenu(site: Site, whole: Expr, path: Path): Menu {
  const then: Then = (node) => put(path, node);
  const test = whole.kind === 'not' ? whole.of : whole;
  const inner = test === whole ? path : [...path, 'of'];
  const subject = subjectOf(test);
  const isExcluding = test !== whole || (is(test, 'compare') && test.op === '<>');
  const listed = membership(isExcluding ? negated(whole) : whole);
  const another: Then = (value) => {
    const longer = oneOf(listed!.of, [...listed!.values, value]);
    return then(isExcluding ? negated(longer) : longer);
  };
  const joined = (['and', 'or'] as const).map((kind) =>
    option(
      `${kind} another condition`,
      () => conditionMenu(site, (other) => then({ kind, parts: [whole, other] })),
      'Or',
    ),
  );
  if (is(whole, 'and', 'or')) {
    const links = (['and', 'or'] as const).map((kind) => option(kind, () => then({ ...whole, kind })));
    return menu(
      'Link',
      links,
      option('the opposite', () => then(negated(whole))),
      joined,
    );
  }
  const narrower = (has: Expr & { kind: 'has' }) => (): Menu =>
    conditionMenu(siteWithin(site, has), (more) =>
      put([...inner, 'test'], has.test ? { kind: 'and', parts: [has.test, more] } : more),
    );
  return menu(
    'Comparison',
    subject ? verbOptions(site, subject, test, then) : option('the opposite', () => then(negated(whole))),
    listed && option('one more value', () => constantMenu(site, listed.of, another), 'Or'),
    is(test, 'has') && option('only those where', narrower(test), 'Or'),
    option('a different condition', () => conditionMenu(site, then), 'Or'),
    joined,
  );
}

/** The other nodes with the same children. */
function siblingsOf(node: Expr): Expr[] {
  if (is(node, 'aggregate', 'percentile')) return aggregatesOf(node.of);
  if (is(node, 'arithmetic')) {
    const { left, right } = node;
    const growth: Expr[] = is(left, 'figure') && is(right, 'figure') ? [{ kind: 'growth', left, right }] : [];
    return [...operators.map((op) => ({ ...node, op })), ...growth];
  }
  if (is(node, 'duration')) return durationUnits.map((unit) => ({ ...node, unit }));
  if (is(node, 'growth')) return [node, { ...node, kind: 'arithmetic', op: '-' }];
  if (!is(node, 'share', 'change', 'running', 'rolling', 'rank')) return [];
  const kept = (other: Expr): Expr => {
    if (is(other, 'change') && is(node, 'change')) return { ...node, as: other.as };
    if (is(other, 'rolling') && is(node, 'rolling')) return { ...node, fn: other.fn };
    return is(other, 'share', 'rank') && 'within' in node ? { ...other, within: node.within } : other;
  };
  return [...changesOf(node.of), ...calculationsOf(node.of)].map(kept);
}

function nodeMenu(site: Site, query: Query, path: Path): Menu {
  const node = partAt(query, path) as Expr;
  const up = path.slice(0, typeof path.at(-1) === 'number' ? -2 : -1);
  const [parent, field] = [partAt(query, up) as Expr, path[up.length]];
  const root = pipelinePath(path)!;
  const then: Then = (other) => {
    const { edits } = put(path, other);
    // A ranking shows what it goes by.
    const isKey = root.length === 0 && path[2] === 'order' && path.length === 5;
    return {
      edits: isKey ? [...edits, { op: 'add', path: root, stage: { kind: 'show', values: [other] } }] : edits,
    };
  };
  const subject = subjectOf(parent);
  const own = [
    ...(is(node, 'period', 'cycle')
      ? datePartOptions(site, node.of, then)
      : variants(site, siblingsOf(node), then)),
    ...withinOption(site, node, path),
  ];
  if (sortAt(site, node) === 'test') return conditionPartMenu(site, node, path);
  if (subject && field !== 'left' && field !== 'of') {
    const found = constantMenu(site, subject, then);
    return { ...found, options: [...own, ...found.options] };
  }
  if (subject) {
    const isNegated = is(partAt(query, up.slice(0, -1)) as Part, 'not');
    const anew: Then = (test) => put(isNegated ? up.slice(0, -1) : up, test);
    return menu(
      'Column',
      !is(node, 'period', 'cycle') && own,
      subjectOptions(site, parent, (test) => put(up, test), anew),
    );
  }
  if (is(node, 'literal')) return numberMenu('Number', [], (number) => then(literal(number)));
  if (isCalculation(node) || (is(node, 'arithmetic') && is(node.left, 'figure')))
    return menu('Calculation', own);
  if (isMeasure(site.catalog, node)) return menu('Figure', own, measureOptions(site, node, then));
  if (is(parent, 'count', 'aggregate', 'percentile', 'correlation'))
    return menu('Of', own, measuredOptions(site, parent, then));
  if (is(parent, 'has')) return menu('Related rows', choices(site, valuesAt(site, 'rows', 'text'), then));
  if (is(parent, 'period', 'cycle', 'duration')) {
    const now = is(parent, 'duration') ? [{ kind: 'now' } as const] : [];
    return menu('Date', choices(site, [...valuesAt(site, 'date'), ...now], then));
  }
  if (field === 'by' || (field === 'within' && !site.sight.groups))
    return menu(
      'Grouping',
      own,
      groupOptions(site, then),
      option('whether', () => conditionMenu(site, then), 'Or'),
    );
  if (field !== 'within' && (is(parent, 'arithmetic', 'bins') || isCalculation(parent)))
    return menu('Of', own, choices(site, quantitiesAt(site), then));
  const whole = is(node, 'rows') && option('all columns', () => then({ ...node, whole: true }));
  const isShown = field === 'values';
  const distinct = isShown && option('without repeats', () => put([...up, 'distinct'], true), 'Or');
  return menu(
    'Column',
    own,
    isShown && whole,
    choices(site, valuesAt(site), then),
    durationOption(site, then),
    distinct,
  );
}
