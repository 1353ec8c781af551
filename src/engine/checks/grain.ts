/** Rewrites a select so that each measure takes every row of its own table once, however often a join repeats it. */
import { and, column, compare, literal, output, select as selectOf } from '../sql/plan/build.ts';
import { freshName, sameName } from '../sql/plan/names.ts';
import type { AggregateExpr, Expr, Output, Select, Source } from '../sql/plan/schema.ts';
import { same } from '../sql/plan/walk.ts';
import { reads, readsOnly, type JoinGraph } from './join-graph.ts';
import { swapped } from './scopes.ts';
import { mapOuterColumns } from '../sql/plan/columns.ts';

/** An aggregate, and the source of which it should take each row once. */
export interface Measure {
  readonly aggregate: AggregateExpr;
  readonly grain: string;
}

const ROW = 'row_number';
const JOINED = 'joined';

/** Columns that tell a source's rows apart. Where it has none, the select comes back with those rows numbered. */
export function keyed(
  graph: JoinGraph,
  select: Select,
  alias: string,
): { select: Select; key: readonly Expr[] } {
  const { source, table } = graph.scope.members.get(alias)!;
  if (table?.primaryKey.length) return { select, key: table.primaryKey.map((name) => column(alias, name)) };
  const unique = table?.columns.find(
    ({ profile }) => profile && !profile.sampled && !profile.repeats && !profile.nullShare,
  );
  const joinKey = graph.steps.find(({ to, toOne }) => to === alias && toOne)?.toColumns;
  const innerOnly = select.joins?.every(({ type }) => type === 'inner');
  if (joinKey && innerOnly) return { select, key: joinKey };
  if (unique) return { select, key: [column(alias, unique.name)] };

  const name = freshName(ROW, (taken) => table?.columns.some((each) => sameName(each.name, taken)) ?? false);
  const outputs: Output[] = [{ kind: 'all' }, output({ kind: 'window', fn: 'row_number', args: [] }, name)];
  const numbered: Source = { kind: 'query', alias, query: { kind: 'select', outputs, from: source } };
  const joins = select.joins?.map((join) => (join.source === source ? { ...join, source: numbered } : join));
  return {
    select: { ...select, joins, from: select.from === source ? numbered : select.from },
    key: [column(alias, name)],
  };
}

/** When the repeating tables only choose rows, they become `IN (…)` tests and repeat nothing. */
export function asMembershipTests(graph: JoinGraph, grain: string): Select | undefined {
  const { select, results } = graph.scope;
  const kept = graph.fixedBy(grain);
  const dropped = new Set([...graph.scope.members.keys()].filter((alias) => !kept.has(alias)));
  if (!graph.isTree || select.joins?.some(({ type }) => type !== 'inner')) return undefined;
  if (results.some((expr) => reads(expr, dropped))) return undefined;

  const tests: Expr[] = [];
  for (const step of graph.steps.filter(({ from, to }) => kept.has(from) && dropped.has(to))) {
    const branch = graph.beyond(step);
    const filters = graph.filters.filter((filter) => reads(filter, branch));
    if (!filters.every((filter) => readsOnly(filter, branch))) return undefined;
    const clauses = graph.joined([...branch]);
    const [operand, ...more] = step.fromColumns;
    tests.push(
      operand && more.length === 0
        ? {
            kind: 'inQuery',
            operand,
            query: selectOf(step.toColumns, { ...clauses, where: and(...filters) }),
          }
        : {
            kind: 'exists',
            query: selectOf([literal(1)], { ...clauses, where: and(...step.conditions, ...filters) }),
          },
    );
  }
  const filters = graph.filters.filter((filter) => !reads(filter, dropped));
  return { ...select, ...graph.joined([...kept]), where: and(...filters, ...tests) };
}

/** The general way: number the copies of each row within its group, and let each measure take the first alone. */
function firstCopiesOnly(graph: JoinGraph, measures: readonly Measure[]): Select {
  const original = graph.scope.select;
  let rows = original;
  const carried: { expr: Expr; name: string }[] = [];
  function carry(expr: Expr, wanted: string): Expr {
    const name = carried.find((each) => same(each.expr, expr))?.name;
    if (name !== undefined) return column(JOINED, name);
    carried.push({
      expr,
      name: freshName(wanted, (taken) => carried.some((each) => sameName(each.name, taken))),
    });
    return carry(expr, wanted);
  }

  let summary: Select = { ...original, from: undefined, joins: undefined, where: undefined, with: undefined };
  for (const { aggregate, grain } of measures) {
    const numbered = keyed(graph, rows, grain);
    rows = numbered.select;
    // Copies that a condition on the repeating side tells apart are numbered apart, so that one that passes is kept.
    const varying = [aggregate.filter ?? [], aggregate.args]
      .flat()
      .filter((expr) => !readsOnly(expr, graph.fixedBy(grain)));
    const partitionBy = [...(original.groupBy ?? []), ...numbered.key, ...varying];
    const copy = carry({ kind: 'window', fn: 'row_number', args: [], partitionBy }, `${grain}_copy`);
    summary = swapped(summary, aggregate, {
      ...aggregate,
      filter: and(aggregate.filter, compare(copy, '=', literal(1))),
    });
  }
  summary = mapOuterColumns(summary, (each) =>
    graph.scope.members.has(each.source!) ? carry(each, each.name) : each,
  );
  const outputs = carried.map(({ expr, name }) => output(expr, name));
  const query: Select = { kind: 'select', outputs, from: rows.from, joins: rows.joins, where: rows.where };
  return { ...summary, with: original.with, from: { kind: 'query', query, alias: JOINED } };
}

/** A count of a table's rows is a count of its distinct keys. */
function asDistinctCounts(graph: JoinGraph, measures: readonly Measure[]): Select | undefined {
  let { select } = graph.scope;
  for (const { aggregate, grain } of measures) {
    const numbered = keyed(graph, select, grain);
    const { key } = numbered;
    const countsKey = aggregate.args.every((arg) => arg.kind === 'literal' || same(arg, key[0]));
    if (aggregate.fn !== 'count' || key.length > 1 || numbered.select !== select || !countsKey)
      return undefined;
    select = swapped(select, aggregate, { ...aggregate, args: key, distinct: true });
  }
  return select;
}

/** The plainest rewrite that fits. `others` says whether further aggregates depend on the rows as they are joined. */
export function atOwnGrain(graph: JoinGraph, measures: readonly Measure[], others: boolean): Select {
  const [grain, ...more] = new Set(measures.map((measure) => measure.grain));
  const oneGrain = grain !== undefined && more.length === 0 && !others;
  return (
    asDistinctCounts(graph, measures) ??
    (oneGrain ? asMembershipTests(graph, grain) : undefined) ??
    firstCopiesOnly(graph, measures)
  );
}
