/** Shapes that are legal, and that hardly any question means. */
import { nameWords } from '../../link/names.ts';
import { covers } from '../../link/spans.ts';
import { same } from '../../sql/plan/walk.ts';
import { namingColumns } from './column-kinds.ts';
import type { Nodes } from './nodes.ts';
import { kindOf } from './rivals.ts';
import type { Block, Condition, Target, Term } from './sketch.ts';
import { isAggregate, isSameTarget, targetsOf, termsOf } from './sketch-parts.ts';
import { valueAt } from './values.ts';

const aboutShares = /percent|pct|%|share|proportion|fraction|rate|ratio|portion|split|mix|out/;

function repeats(parts: readonly unknown[]): boolean {
  return parts.some((part, at) => parts.slice(0, at).some((other) => same(other, part)));
}

export function odditiesOf(block: Block, nodes: Nodes): boolean[] {
  const { outputs, groups = [], conditions = [], order = [] } = block;
  const showsPlain = outputs.some((term) => !isAggregate(term));
  const isExtreme = outputs.every(({ aggregate = 'none' }) => ['none', 'min', 'max'].includes(aggregate));
  const testsGroups = [...conditions, ...order].some(({ term }) => isAggregate(term));
  const isUngrouped = outputs.length > 0 && groups.length === 0 && termsOf(block).some(isAggregate);
  return [
    repeats(outputs),
    repeats(conditions.map(({ term, op, operands }) => [term, op, operands])),
    isUngrouped && (testsGroups || (showsPlain && !isExtreme)),
    outputs.length > 0 && !block.then && outputs.every((term) => isEcho(term, conditions, nodes)),
    conditions.some((condition) => ordersNames(condition, nodes)),
    termsOf(block).some((term) => addsUpCodes(term, nodes)),
    conditions.some((condition) => comparesUnlikeThings(condition, nodes)),
    countsNamesakes(block, nodes),
    givesFigureForThing(block, nodes),
    outputs.some((term) => showsBridge(term, nodes)),
    runsBackwards(block, nodes),
    countsOtherThings(block, nodes),
    outputs.some(({ share }) => share) && !nodes.links.words.some(({ reads }) => aboutShares.test(reads)),
    block.then !== undefined && groups.length === 0 && outputs.every(isAggregate),
    limitsByAttribute(block, nodes),
    // A limit would cut the one figure, and not the rows behind it.
    isUngrouped &&
      !showsPlain &&
      block.limit !== undefined &&
      order.some(({ term }) => !outputs.some(({ target }) => isSameTarget(target, term.target))),
    groups.length > 0 &&
      !showsPlain &&
      isExtreme &&
      !testsGroups &&
      !nodes.links.cues.some(({ cue }) => cue === 'group' || cue === 'period'),
    // Each group would hold one row.
    groups.some(({ target }) => target.column === undefined && aggregatesOnly(block, target)),
  ];
}

/** Whether the output only gives back a value that the question fixed. */
function isEcho(term: Term, conditions: readonly Condition[], nodes: Nodes): boolean {
  if (isAggregate(term) || term.whole || conditions.some(({ connective }) => connective === 'or'))
    return false;
  const { target } = term;
  const naming = namingColumns(nodes.schemaAt(nodes.placeOf(target)).table)[0]?.name;
  const shown = { ...target, column: target.column ?? naming };
  const isPartOfName = (condition: Condition): boolean => {
    const [operand] = condition.operands;
    const value = operand?.kind === 'word' ? valueAt(nodes, operand.at, condition.term, '=') : undefined;
    return value?.kind !== 'stored' || value.link.match === 'partial';
  };
  return conditions.some((each) => each.op === '=' && same(each.term.target, shown) && !isPartOfName(each));
}

function ordersNames({ term, op, operands: [operand] }: Condition, nodes: Nodes): boolean {
  if (!['<', '<=', '>', '>=', 'between'].includes(op) || operand?.kind !== 'word') return false;
  return valueAt(nodes, operand.at, term, op).kind === 'stored';
}

function addsUpCodes({ target, aggregate }: Term, nodes: Nodes): boolean {
  if (!target.column || (aggregate !== 'sum' && aggregate !== 'avg')) return false;
  const isNamed = nodes.links.names.some(
    ({ table, column, match }) => table === target.table && column === target.column && match === 'exact',
  );
  return !isNamed && /^(id|code|number|phone|fax|zip|year)$/.test(nameWords(target.column).at(-1) ?? '');
}

function aggregatesOnly(block: Block, group: Target): boolean {
  return termsOf(block)
    .filter(isAggregate)
    .every(({ target }) => same({ ...target, column: undefined }, group));
}

/** A date against an amount, or a key against anything but a key or a number that the question calls one. */
function comparesUnlikeThings({ term, op, operands: [operand] }: Condition, nodes: Nodes): boolean {
  if (isAggregate(term) || term.combine || term.grain) return false;
  const kind = kindOf(nodes, term.target);
  if (operand?.kind === 'column') return kind !== kindOf(nodes, operand.target);
  const isYear = operand?.kind === 'word' && nodes.links.periods.some((period) => covers(period, operand.at));
  const isNamed = nodes.links.names.some(
    (link) => isSameTarget(link, term.target) && (link.match === 'exact' || op === '='),
  );
  return kind === 'key' && isYear && !isNamed;
}

/** "How many books does Twain have" counts no books called Twain, when something else has that name too. */
function countsNamesakes({ outputs, conditions = [] }: Block, nodes: Nodes): boolean {
  const { words, values, names } = nodes.links;
  const counted = outputs.find(({ target, aggregate }) => aggregate === 'count' && !target.column)?.target;
  if (!counted || words.some(({ reads }) => /^(named|called|titled)$/.test(reads))) return false;
  const naming = namingColumns(nodes.schemaAt(nodes.placeOf(counted)).table).map(({ name }) => name);
  return conditions.some(({ term: { target }, op, operands: [operand] }) => {
    const isOwnName = target.table === counted.table && naming.includes(target.column!) && !target.via;
    if (op !== '=' || operand?.kind !== 'word' || !isOwnName) return false;
    const isElsewhere = values.some((link) => covers(link, operand.at) && link.table !== counted.table);
    return isElsewhere && !names.some((link) => isSameTarget(link, target) && link.match === 'exact');
  });
}

/** "How many guests booked" counts guests, and not bookings. */
function countsOtherThings({ outputs }: Block, nodes: Nodes): boolean {
  const { cues, names, words } = nodes.links;
  const [only, ...more] = outputs.filter(isAggregate);
  const [cue, ...otherCues] = cues.filter(({ cue }) => cue === 'count');
  if (only?.aggregate !== 'count' || only.target.column || !cue || more.length + otherCues.length > 0)
    return false;
  const head = names.find(({ from, column, score }) => from === cue.to && !column && score === 1);
  const isCounted = names.some(
    (link) => link.from === cue.to && isSameTarget(link, only.target) && link.score > 0.6,
  );
  return head !== undefined && !isCounted && /s$/.test(words[head.to - 1]!.reads);
}

/** The lowest first for "most", or the highest for "fewest". Places and dates can run either way. */
function runsBackwards({ order = [], limit }: Block, nodes: Nodes): boolean {
  const [first] = order;
  const [cue, ...others] = nodes.links.cues.filter(({ cue }) =>
    ['maximum', 'minimum', 'order'].includes(cue),
  );
  if (
    !first ||
    limit === undefined ||
    !cue ||
    cue.cue === 'order' ||
    others.some((other) => other.cue !== cue.cue)
  )
    return false;
  const said = [cue, ...others].map(({ from }) => nodes.links.words[from]!.reads);
  const { target } = first.term;
  const isAmount =
    kindOf(nodes, target) === 'number' && !/rank|position|place|year|birth|time/i.test(target.column!);
  const isPlain = said.every((word) =>
    /^(most|highest|largest|biggest|top|least|lowest|smallest|fewest|cheapest)$/.test(word),
  );
  return (
    isPlain && (isAmount || first.term.aggregate === 'count') && first.descending !== (cue.cue === 'maximum')
  );
}

/** The 3 of "3 bedroom flats" is a number of bedrooms, and not of flats. */
function limitsByAttribute(block: Block, nodes: Nodes): boolean {
  const { names, numbers, cues } = nodes.links;
  const number = numbers.find(({ from }) => from === block.limit);
  if (!number || number.ordinal || cues.some(({ to }) => to === number.from)) return false;
  const next = names.filter(({ from, match }) => from === number.to && match === 'exact');
  const isUsed = next.some(
    (link) => !link.column || targetsOf(block).some((used) => isSameTarget(used, link)),
  );
  return !isUsed && next.some((link) => nodes.placeOf(link) >= 0 && kindOf(nodes, link) === 'number');
}

/** "The lowest budget film" is a film, and not a budget. */
function givesFigureForThing({ outputs }: Block, { links: { names } }: Nodes): boolean {
  const [figure, ...more] = outputs.filter(isAggregate);
  if (!figure || more.length > 0 || !['min', 'max'].includes(figure.aggregate!)) return false;
  const said = names.filter((link) => isSameTarget(link, figure.target));
  return (
    said.length > 0 &&
    said.every(({ to }) =>
      names.some((link) => link.from === to && !link.column && link.table === figure.target.table),
    )
  );
}

/** The rows of a table that only links others are mere keys. */
function showsBridge(term: Term, nodes: Nodes): boolean {
  const { table, column } = term.target;
  if (column !== undefined || isAggregate(term)) return false;
  const isNamed = nodes.links.names.some((link) => link.table === table && !link.column && link.score > 0.55);
  const keys = nodes.catalog.joins.filter(({ from }) => from.table === table);
  return (
    !isNamed && keys.length > 1 && namingColumns(nodes.schemaAt(nodes.placeOf({ table })).table).length === 0
  );
}
