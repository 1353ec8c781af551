/** Turns a sketch into a plan: joins, grouping keys, percentages and ranking within groups. */
import { isUnique } from '../../catalog/lookup.ts';
import { aggregate, call, column, compare, literal, output, select } from '../../sql/plan/build.ts';
import { fail } from '../../sql/plan/fault.ts';
import { defaultName, freshName } from '../../sql/plan/names.ts';
import type { Expr, Ordering, Output, Plan, Select } from '../../sql/plan/schema.ts';
import { collect, compact, map, same } from '../../sql/plan/walk.ts';
import { namingColumns } from './column-kinds.ts';
import type { Draft } from './draft.ts';
import { conditionsExpr, type Nested } from './realise-condition.ts';
import { relatedExpr } from './realise-related.ts';
import { keyOf, nodeOf, shownExprs, tableOf, termExpr, type Scope } from './realise-term.ts';
import type { Block, Target, Term } from './sketch.ts';
import { isAggregate, targetsOf, termsOf } from './sketch-parts.ts';
import { Sources } from './sources.ts';

/** Throws a `PlanFault` for a sketch that means nothing on this catalog. */
export function realise(draft: Draft, block: Block, isInner = false): Plan {
  const left = realiseBlock(draft, block, isInner || block.then !== undefined);
  if (!block.then) return left;
  return { kind: 'set', op: block.then.op, left, right: realiseBlock(draft, block.then.block, true) };
}

function distinctExprs(exprs: readonly Expr[]): Expr[] {
  return exprs.filter((expr, at) => exprs.findIndex((other) => same(other, expr)) === at);
}

function joinedTargets(draft: Draft, block: Block): Target[] {
  // In "has" and "lacks", a key says how the related rows are found, not how the row itself is.
  const tested = (block.conditions ?? [])
    .filter(({ op }) => op === 'has' || op === 'lacks')
    .map(({ term }) => term.target);
  const targets = targetsOf(block).map((target) =>
    tested.includes(target) ? { table: target.table } : target,
  );
  const inFormulas = targets.flatMap((target) => {
    const node = nodeOf({ draft }, target);
    const columns = node.kind === 'formula' ? collect(node.formula.expr, 'column') : [];
    return columns.flatMap(({ source }) => (source && source !== target.table ? [{ table: source }] : []));
  });
  return [...targets, ...inFormulas, ...(block.requires ?? []).map((table) => ({ table }))];
}

function realiseBlock(draft: Draft, block: Block, isInner: boolean): Select {
  const { conditions = [], groups = [] } = block;
  const sources = new Sources(draft, joinedTargets(draft, block));
  const sums = termsOf(block).filter(({ aggregate }) => aggregate === 'sum');
  draft.repeatedSums.push(...sums.map(({ target }) => target).filter((target) => sources.repeats(target)));
  const emptyGroups = draft.fixes ? groupsToKeep({ draft, sources }, block) : undefined;
  const scope = { draft, sources, isOuter: emptyGroups !== undefined };
  const nested: Nested = {
    plan: (inner) => realise(draft, inner, true),
    related: (outer, condition, inner) => relatedExpr(outer, condition, inner, nested),
  };
  const filters = conditions.filter(({ part }) => !part);
  const part = conditionsExpr(
    scope,
    conditions.filter((condition) => condition.part),
    nested,
  );
  const show = (term: Term): Output[] => outputsOf(scope, term, part, groups.length > 0);
  const asked = block.outputs.flatMap(show);
  const ranking = isInner ? [] : rankingToShow(block, draft.fixes).flatMap(show);
  const outputs = [...asked, ...ranking.filter((figure) => !asked.some((other) => same(other, figure)))];
  const start = emptyGroups ?? (termsOf(block).find(isAggregate) ?? block.outputs[0]!).target;
  const plan: Select = compact({
    kind: 'select',
    outputs,
    distinct: block.distinct || undefined,
    ...sources.clauses(start, emptyGroups ? 'left' : 'inner'),
    where: conditionsExpr(
      scope,
      filters.filter(({ term }) => !isAggregate(term)),
      nested,
    ),
    groupBy: groupKeys(scope, block),
    having: conditionsExpr(
      scope,
      filters.filter(({ term }) => isAggregate(term)),
      nested,
    ),
    orderBy: orderOf(scope, block),
    ...limitOf(draft, block),
  });
  if (block.outputs.some(averagesCounts)) return averageOverGroups(plan);
  return block.per ? rankedWithin(plan, groupExprs(scope, block.per)) : plan;
}

/** A top list of things, or of totals, is shown with the figure that ranks it. */
function rankingToShow({ outputs, order = [], limit }: Block, fixes: boolean): Term[] {
  const ranking = order[0]?.term;
  if (!ranking || limit === undefined) return [];
  const listsThings = outputs.every(({ target, whole }) => target.column === undefined && !whole);
  const showsFigure = limit === 'one' ? fixes && listsThings : listsThings || ranking.aggregate === 'sum';
  return showsFigure ? [ranking] : [];
}

function outputsOf(scope: Scope, term: Term, part: Expr | undefined, isGrouped: boolean): Output[] {
  if (!term.share) {
    const isFormula =
      nodeOf(scope, term.target).kind === 'formula' && ['none', 'sum'].includes(term.aggregate ?? 'none');
    return shownExprs(scope, term).map((expr) => output(expr, isFormula ? term.target.column : undefined));
  }
  if (!part && !isGrouped) fail('shape', 'A percentage needs a part, or groups.');
  const all = termExpr(scope, term);
  const some = part
    ? call(
        'coalesce',
        map(all, (node) => (node.kind === 'aggregate' ? { ...node, filter: part } : node)),
        literal(0),
      )
    : all;
  const whole: Expr = part ? all : { kind: 'window', fn: 'sum', args: [all] };
  const scaled: Expr = { kind: 'binary', op: '*', left: literal(100, 'real'), right: some };
  return [output({ kind: 'binary', op: '/', left: scaled, right: whole }, 'percentage')];
}

/** The things that are counted for, when those with a count of zero belong in the answer. */
function groupsToKeep(scope: Scope, block: Block): Target | undefined {
  const { groups = [], conditions = [], order = [], requires = [] } = block;
  const [group] = groups;
  const counts = termsOf(block).filter(isAggregate);
  if (!group || requires.length > 0 || !scope.sources.isParent(group.target) || !namesRow(scope, group))
    return undefined;
  const isOwn = ({ target }: Term): boolean =>
    scope.sources.nameOf(target) === scope.sources.nameOf(group.target);
  const countsOthers = counts.every((term) => term.aggregate?.startsWith('count') && !isOwn(term));
  const zeroCanShow = conditions.every(({ term, op }) =>
    isAggregate(term) ? !op.startsWith('>') : isOwn(term),
  );
  const takesLargest = order[0]?.descending && block.limit !== undefined;
  const isParentRole = group.target.via?.table === group.target.table;
  return groups.every(isOwn) && countsOthers && zeroCanShow && !takesLargest && !isParentRole
    ? group.target
    : undefined;
}

function namesRow(scope: Scope, { target }: Term): boolean {
  const table = tableOf(scope, target);
  const { column: name } = target;
  return (
    name === undefined ||
    namingColumns(table).some((naming) => naming.name === name) ||
    keyOf(scope, target).join() === name
  );
}

/** Grouping by what names a thing means one group for each thing, even where two share a name. */
function groupExprs(scope: Scope, term: Term): Expr[] {
  const { target } = term;
  const shown = shownExprs(scope, term);
  const isThing = target.column === undefined || (namesRow(scope, term) && scope.sources.isParent(target));
  const isOwnKey = target.column !== undefined && isUnique(tableOf(scope, target), [target.column]);
  const key = isThing && !isOwnKey ? keyOf(scope, target) : [];
  return [...key.map((name) => scope.sources.column(target, name)), ...shown];
}

function groupKeys(scope: Scope, block: Block): Expr[] | undefined {
  const { groups = [], outputs } = block;
  if (groups.length > 0) return distinctExprs(groups.flatMap((term) => groupExprs(scope, term)));
  // A list of things shows each once, however many related rows it matched.
  const [only, ...more] = outputs;
  const listsThings =
    only && more.length === 0 && only.target.column === undefined && !termsOf(block).some(isAggregate);
  const isSortedByOthers = block.order?.some(({ term }) => term.target.table !== only?.target.table);
  if (!scope.draft.fixes || !listsThings || isSortedByOthers || !scope.sources.repeats(only.target))
    return undefined;
  return distinctExprs(groupExprs(scope, only));
}

/** Periods are shown in order of time, unless another order was asked for. */
function orderOf(scope: Scope, { order = [], groups = [] }: Block): Ordering[] | undefined {
  const asked = order.map(({ term, descending }) => ({
    expr: termExpr(scope, term),
    ...(descending && { descending }),
  }));
  const byTime = groups
    .filter(({ grain }) => grain && grain !== 'none')
    .map((term) => ({ expr: termExpr(scope, term) }));
  const orderBy = asked.length > 0 ? asked : byTime;
  return orderBy.length > 0 ? orderBy : undefined;
}

function limitOf(draft: Draft, { limit, per }: Block): Pick<Select, 'limit' | 'offset'> {
  if (typeof limit !== 'number') return { limit: limit && 1 };
  const number =
    draft.nodes.links.numbers.find(({ from }) => from === limit) ?? fail('shape', 'A limit needs a number.');
  draft.values.push({ kind: 'plain', span: number, value: number.value, isGuess: false });
  if (!number.ordinal || number.value === 1) return { limit: number.value };
  return per
    ? fail('shape', 'A place within groups is not supported.')
    : { limit: 1, offset: number.value - 1 };
}

function averagesCounts(term: Term): boolean {
  return term.target.column === undefined && term.aggregate === 'avg';
}

function averageOverGroups({ orderBy: _order, ...plan }: Select): Select {
  const [count, ...more] = plan.outputs;
  if (count?.kind !== 'value' || more.length > 0 || !plan.groupBy || plan.limit !== undefined) {
    fail('shape', 'An average count stands alone, and needs groups.');
  }
  const query = { ...plan, outputs: [output(count.expr, 'count')] };
  return select([aggregate('avg', column('groups', 'count'))], {
    from: { kind: 'query', query, alias: 'groups' },
  });
}

/** Applies the plan's order and limit within each group, in place of the whole. */
function rankedWithin({ orderBy, limit, ...plan }: Select, partitionBy: readonly Expr[]): Select {
  const names: string[] = [];
  const claim = (wanted: string): string => {
    names.push(
      freshName(wanted, (name) => names.some((other) => other.toLowerCase() === name.toLowerCase())),
    );
    return names.at(-1)!;
  };
  const named = plan.outputs.flatMap((shown) =>
    shown.kind === 'value' ? [output(shown.expr, claim(shown.name ?? defaultName(shown.expr)))] : [],
  );
  const shown = names.map((name) => column('ranked', name));
  const place = column('ranked', claim('place'));
  const ranked = {
    ...plan,
    outputs: [
      ...named,
      output({ kind: 'window', fn: 'row_number', args: [], partitionBy, orderBy }, place.name),
    ],
  };
  return select(shown, {
    from: { kind: 'query', query: ranked, alias: 'ranked' },
    where: compare(place, '<=', literal(limit ?? 1)),
    orderBy: [{ expr: shown[0]! }, { expr: place }],
  });
}
