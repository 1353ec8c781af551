/** A LEFT JOIN keeps the rows that have no partner, but `count(*)` then counts each as 1, and a filter drops them again. */
import { and, conjuncts } from '../sql/plan/build.ts';
import { sourceName } from '../sql/plan/names.ts';
import { collect } from '../sql/plan/walk.ts';
import { figure, many, type Fault } from './check.ts';
import { countedTable, isSingledOut } from './counted.ts';
import { countsRows, ends, wouldShowZero } from './dropped-rows.ts';
import { matchesOf } from './facts.ts';
import { JoinGraph, reads, readsOnly, type Step } from './join-graph.ts';
import { swapped } from './scopes.ts';
import type { Subject } from './subject.ts';
import { valueTest } from './value-tests.ts';

const kind = 'null-trap';

async function countedBlank(subject: Subject, graph: JoinGraph, step: Step): Promise<Fault | undefined> {
  const { scope } = graph;
  const branch = graph.beyond(step);
  const counts = collect(scope.select, 'aggregate').filter(({ fn }) => fn === 'count');
  const keys = ends(scope, step);
  const [count] = counts;
  // Beside a count of the partners, a count of all rows is meant.
  if (!keys || !count || !counts.every(countsRows) || graph.fixedBy(step.to).size < scope.members.size)
    return undefined;
  if ([...graph.filters, ...(scope.select.groupBy ?? [])].some((expr) => reads(expr, branch)))
    return undefined;
  const [parent, child] = keys.map(({ table }) => many(table));
  const counted = countedTable(subject.links);
  if (counted !== keys[1].table && !isSingledOut(graph, step.from)) return undefined;

  const { rows, keyless, unmatched } = await matchesOf(subject, ...keys);
  const hasCondition = scope.conditions.some((part) => reads(part, branch) && readsOnly(part, branch));
  if (keyless + unmatched === 0 && (!hasCondition || subject.isLarge)) return undefined;
  const figures =
    keyless + unmatched > 0
      ? `There are no ${child} for ${figure(keyless + unmatched)} of the ${figure(rows)} ${parent}`
      : `Some ${parent} have no ${child} that fit the join`;
  const fixed = counts.reduce(
    (select, each) => swapped(select, each, { ...each, args: step.toColumns.slice(0, 1) }),
    scope.select,
  );
  return {
    kind,
    message: `${figures}, and after a LEFT JOIN a count of rows gives those 1, not 0.`,
    fix: {
      label: `Count only ${child}`,
      plan: scope.replaced(fixed),
      reading: `${parent} with no ${child} count 0.`,
    },
  };
}

function undoneByFilter(subject: Subject, graph: JoinGraph, step: Step): Fault | undefined {
  const { scope } = graph;
  const { select } = scope;
  const own = new Set([step.to]);
  const parts = conjuncts(select.where);
  const undoing = parts.filter((part) => reads(part, own));
  const [first] = undoing;
  const needsPartner = undoing.every((part) => {
    const test = valueTest(part);
    return test?.operand.kind === 'column' && test.op !== 'is';
  });
  if (!first || !needsPartner || !wouldShowZero(select) || select.groupBy?.some((key) => reads(key, own)))
    return undefined;
  const joins = select.joins?.map((join) =>
    sourceName(join.source) === step.to ? { ...join, on: and(join.on, ...undoing) } : join,
  );
  const [parent, child] = [step.from, step.to].map((alias) => many(scope.nameOf(alias)));
  return {
    kind,
    message: `The filter "${subject.words(first)}" undoes the LEFT JOIN: it leaves out any ${parent} with no such ${child}.`,
    fix: {
      label: `Keep ${parent} with no such ${child}`,
      plan: scope.replaced({
        ...select,
        joins,
        where: and(...parts.filter((part) => !undoing.includes(part))),
      }),
    },
  };
}

export async function* outerJoins(subject: Subject): AsyncIterable<Fault> {
  for (const scope of subject.scopes) {
    const optional = (scope.select.joins ?? []).filter(({ type }) => type === 'left');
    if (optional.length === 0 || !scope.select.groupBy?.length || scope.isCorrelated) continue;
    const graph = await JoinGraph.of(subject, scope);
    for (const { source, on } of optional) {
      const step = graph.steps.find(
        ({ to, conditions }) =>
          to === sourceName(source) && conjuncts(on).some((part) => conditions.includes(part)),
      );
      if (!step || step.toOne) continue;
      const fault = (await countedBlank(subject, graph, step)) ?? undoneByFilter(subject, graph, step);
      if (fault) yield fault;
    }
  }
}
