/** An inner join drops the rows that have no partner: customers with no orders, payments with no order. */
import type { KeyEnd } from '../catalog/catalog.ts';
import { coversPrimaryKey, keyName } from '../catalog/lookup.ts';
import { stagesOf } from '../query/tree.ts';
import { aggregate, and, conjuncts } from '../sql/plan/build.ts';
import { sourceName } from '../sql/plan/names.ts';
import type { AggregateExpr, Expr, Select } from '../sql/plan/schema.ts';
import { collect, same, walk } from '../sql/plan/walk.ts';
import { figure, many, one, rowCount, type Fault } from './check.ts';
import { matchesOf } from './facts.ts';
import { JoinGraph, reads, type Step } from './join-graph.ts';
import questionWords from './question-words.json' with { type: 'json' };
import { swapped, type Scope } from './scopes.ts';
import type { Subject } from './subject.ts';
import { valueTest } from './value-tests.ts';
import { list } from '../text/wording.ts';

const kind = 'null-trap';

export function ends({ members }: Scope, step: Step): [KeyEnd, KeyEnd] | undefined {
  const [from, to] = [step.from, step.to].map((alias) => members.get(alias)?.table?.name);
  if (!from || !to) return undefined;
  return [
    { table: from, columns: step.fromColumns.map(({ name }) => name) },
    { table: to, columns: step.toColumns.map(({ name }) => name) },
  ];
}

export function countsRows({ fn, args }: AggregateExpr): boolean {
  return fn === 'count' && args.every((arg) => arg.kind === 'literal');
}

/** The select with all that lies beyond `step` joined by LEFT JOIN; nothing when the joins cannot be reordered. */
function keepingAll(graph: JoinGraph, step: Step): Select | undefined {
  const { select } = graph.scope;
  const outer = (select.joins ?? []).filter(({ type }) => type !== 'inner');
  const outerNames = new Set(outer.map(({ source }) => sourceName(source)));
  if (outerNames.has(step.from) || outerNames.has(step.to)) return undefined;
  const innerJoins = (select.joins ?? []).filter(({ type }) => type === 'inner');
  if (outer.some(({ type }) => type !== 'left') || innerJoins.some(({ on }) => on && reads(on, outerNames)))
    return undefined;
  const optional = graph.beyond(step);
  const required = graph.reach(step.from, ({ to }) => !optional.has(to));
  const order = [...required, ...optional].filter((alias) => !outerNames.has(alias));
  const { from, joins = [] } = graph.joined(order, (alias) => (optional.has(alias) ? 'left' : 'inner'));
  return { ...select, from, joins: [...joins, ...outer], where: and(...graph.filters) };
}

function readsOutsideAggregates(expr: Expr, aliases: ReadonlySet<string>): boolean {
  let found = false;
  walk(expr, (node) => {
    if (node.kind === 'column' && aliases.has(node.source ?? '')) found = true;
    return node.kind !== 'aggregate';
  });
  return found;
}

/** Whether a group with nothing in it could be among the rows: not for "most", nor for "more than". */
export function wouldShowZero({ groupBy, having, orderBy, limit }: Select): boolean {
  const [first] = orderBy ?? [];
  const takesMost =
    limit !== undefined && (!first || first.descending || collect(first.expr, 'aggregate').length === 0);
  const allowsZero = conjuncts(having).every((part) => {
    const test = valueTest(part);
    return (
      test?.op === '<' ||
      test?.op === '<=' ||
      (test?.op === '=' && !test.negated && test.values[0]?.value === 0)
    );
  });
  return Boolean(groupBy?.length) && !takesMost && allowsZero;
}

/** Rows of `step.from` with nothing beyond the step, where what lies beyond is only summed up. */
async function childless(subject: Subject, graph: JoinGraph, step: Step): Promise<Fault | undefined> {
  const { scope } = graph;
  const branch = graph.beyond(step);
  if (scope.results.some((expr) => readsOutsideAggregates(expr, branch))) return undefined;
  const aggregates = collect(scope.select, 'aggregate');
  // count(*) counts the rows that fix all others.
  const rowsAreOfBranch = [...branch].some((alias) => graph.fixedBy(alias).size === scope.members.size);
  const inside = aggregates.filter((each) => (countsRows(each) ? rowsAreOfBranch : reads(each, branch)));
  const beside = aggregates.filter((each) => !inside.includes(each) && !countsRows(each));
  if (inside.length === 0 || (beside.length === 0 && !wouldShowZero(scope.select))) return undefined;

  const keys = ends(scope, step);
  let fixed = keepingAll(graph, step);
  if (!keys || !fixed) return undefined;
  const { rows, keyless, unmatched } = await matchesOf(subject, ...keys);
  if (keyless + unmatched === 0) return undefined;
  const finest = [...branch].find((alias) => graph.fixedBy(alias).size === scope.members.size);
  const marker = graph.steps.find(({ to }) => to === finest)?.toColumns[0];
  for (const count of inside.filter(countsRows)) {
    if (marker) fixed = swapped(fixed, count, { ...count, ...aggregate('count', marker) });
  }
  const [parent, child] = keys.map(({ table }) => many(table));
  // "Customers who placed some order" leaves the others out on purpose.
  const restricted = subject.links?.words
    .slice(1)
    .some((word) => questionWords.restricting.includes(word.reads));
  if (restricted && beside.length === 0) return undefined;
  const counts = inside.some(({ fn }) => fn === 'count');
  return {
    kind,
    message: `${figure(keyless + unmatched)} of the ${figure(rows)} ${parent} ${keyless + unmatched === 1 ? 'has' : 'have'} no ${child}, and joining the two leaves those out.`,
    fix: {
      label: `Keep ${parent} with no ${child}`,
      plan: scope.replaced(fixed),
      // A missing count is plainly 0, and another total must not lose rows. A missing sum or mean is only a blank.
      reading: counts || beside.length > 0 ? `${parent} with no ${child} are included.` : undefined,
    },
  };
}

/** Rows whose key is empty or leads nowhere, where the join only looks something up, or gives nothing at all. */
async function parentless(subject: Subject, graph: JoinGraph, step: Step): Promise<Fault | undefined> {
  const { scope } = graph;
  const keys = ends(scope, step);
  const fixed = keepingAll(graph, step);
  const branch = graph.beyond(step);
  const edge = subject.bound.edges.find((each) => same([each.from, each.to], keys));
  const looksUp =
    scope.results.some((expr) => readsOutsideAggregates(expr, branch)) ||
    (edge !== undefined && scope.path.length === 0 && !scope.results.some((expr) => reads(expr, branch)));
  const hasOwn = scope.results.some(
    (expr) => collect(expr, 'aggregate').some(countsRows) || reads(expr, new Set([step.from])),
  );
  // A Query that lists a table's rows means them all, whatever it looks up beside them.
  const isListed =
    subject.query?.kind === 'pipeline' &&
    stagesOf(subject.query, 'summarise').length === 0 &&
    scope.path.length === 0;
  if (!keys || !fixed || !looksUp || !hasOwn || (scope.select.limit !== undefined && !isListed))
    return undefined;
  const [from, to] = keys;
  // On large data, a declared key that the sample never saw empty is not worth a second join.
  const suspect = step.fromColumns.some((key) => subject.stored(key)?.column.profile?.nullShare);
  if (subject.isLarge && !suspect && edge?.origin !== 'inferred') return undefined;
  const { rows, keyless, unmatched } = await matchesOf(subject, from, to);
  const causes = [
    ...(keyless > 0 ? [`${figure(keyless)} with no ${keyName(from)}`] : []),
    ...(unmatched > 0 ? [`${figure(unmatched)} whose ${keyName(from)} is not in ${to.table}`] : []),
  ];
  if (causes.length === 0) return undefined;
  return {
    kind,
    message: `Of the ${rowCount(rows)} of ${from.table}, the join to ${to.table} leaves out ${list(causes)}.`,
    fix: {
      label: `Keep ${many(from.table)} with no ${one(to.table)}`,
      plan: scope.replaced(fixed),
      reading: isListed ? `${many(from.table)} with no ${one(to.table)} are included.` : undefined,
    },
  };
}

export async function* droppedRows(subject: Subject): AsyncIterable<Fault> {
  for (const scope of subject.scopes) {
    if (scope.members.size < 2 || scope.isCorrelated) continue;
    const graph = await JoinGraph.of(subject, scope);
    if (!graph.isTree) continue;
    for (const step of graph.steps) {
      // A condition on the far side says that only rows with a partner are wanted.
      if (graph.filters.some((filter) => reads(filter, graph.beyond(step)))) continue;
      const target = scope.members.get(step.to)?.table;
      const names = step.toColumns.map(({ name }) => name);
      const known = subject.bound.edges.some(
        ({ to }) => to.table === target?.name && same(to.columns, names),
      );
      const backwards = subject.bound.edges.some(
        ({ from }) => from.table === target?.name && same(from.columns, names),
      );
      const leadsToParent =
        step.toOne && (known || (!backwards && target && coversPrimaryKey(target, names)));
      let fault: Fault | undefined;
      if (leadsToParent) fault = await parentless(subject, graph, step);
      // A Query's own table says whether those with none are wanted.
      else if (!subject.query && graph.back(step).toOne) fault = await childless(subject, graph, step);
      if (fault) yield fault;
    }
  }
}
