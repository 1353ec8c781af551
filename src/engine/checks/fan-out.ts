/** A join to many rows repeats the rows on its other side, and a sum, mean or count then takes them again. */
import { hasQuantity } from '../catalog/derived-measures.ts';
import { roleOf } from '../catalog/roles.ts';
import { aggregate, and, column, isPresent, output, select } from '../sql/plan/build.ts';
import { sourceName } from '../sql/plan/names.ts';
import type { AggregateExpr, Expr, Select } from '../sql/plan/schema.ts';
import { isGrouped } from '../sql/plan/select-parts.ts';
import { collect, same } from '../sql/plan/walk.ts';
import { figure, one, rowCount, type Fault } from './check.ts';
import { countedSource, countedTable, isSingledOut } from './counted.ts';
import { flattened } from './flatten.ts';
import { asMembershipTests, atOwnGrain, keyed, type Measure } from './grain.ts';
import { JoinGraph, reads } from './join-graph.ts';
import { type Scope } from './scopes.ts';
import type { Stored, Subject } from './subject.ts';
import { sourcesIn } from '../sql/plan/columns.ts';
import { unique } from '../query/normal.ts';
import { list } from '../text/wording.ts';

const kind = 'fan-out';
const BLIND_TO_COPIES = ['min', 'max', 'any_value'];

/** The sources that a value comes from; the conditions of a CASE only choose it. */
function valueSources(expr: Expr): string[] {
  if (expr.kind !== 'case') return sourcesIn(expr);
  return [...expr.branches.map(({ then }) => then), ...(expr.otherwise ? [expr.otherwise] : [])].flatMap(
    valueSources,
  );
}

/** The one of these sources whose row fixes the rows of the others. */
function finest(graph: JoinGraph, aliases: readonly string[]): string | undefined {
  const own = aliases.filter((alias) => graph.scope.members.has(alias));
  return own.find((alias) => own.every((other) => graph.fixedBy(alias).has(other)));
}

function grainOf(
  graph: JoinGraph,
  { fn, args }: AggregateExpr,
  counted: string | undefined,
): string | undefined {
  const sources = args.flatMap(valueSources);
  const counts = fn === 'count' || sources.length === 0;
  const grain = sources.length === 0 ? countedSource(graph, counted) : finest(graph, sources);
  if (grain === undefined || !counts) return grain;
  const countsOther = counted !== undefined && graph.scope.nameOf(grain) !== counted;
  return countsOther || isSingledOut(graph, grain) ? undefined : grain;
}

/** Proves on the data that rows of a source come more than once within a group, and says how often. */
async function repeats(
  { probes, context }: Subject,
  graph: JoinGraph,
  grain: string,
): Promise<string | undefined> {
  const { scope } = graph;
  const fixed = graph.fixedBy(grain);
  if (fixed.size === scope.members.size) return undefined;
  // With a schema alone, keys must decide.
  if (context.dataset.database.warehouse) return `The join can repeat rows of ${scope.nameOf(grain)}`;
  const { select: numbered, key } = keyed(graph, scope.select, grain);
  const rows = scope.rows(numbered);
  const copies: Select = {
    kind: 'select',
    outputs: [output(aggregate('count'), 'copies')],
    ...rows,
    where: and(rows.where, ...key.map(isPresent)),
    groupBy: [...(scope.select.groupBy ?? []), ...key],
  };
  const totals = select([aggregate('count'), aggregate('sum', column('each', 'copies'))], {
    from: { kind: 'query', query: copies, alias: 'each' },
  });
  const [own = 0, joined = 0] = await probes.counts(scope.alone(totals));
  if (joined <= own) return undefined;
  const causes = graph.steps
    .filter(({ from, to }) => fixed.has(from) && !fixed.has(to))
    .map(({ to }) => scope.nameOf(to));
  const join = causes.length > 0 ? `The join to ${list([...new Set(causes)])}` : 'The join';
  return `${join} turns ${rowCount(own)} of ${scope.nameOf(grain)} into ${figure(joined)}`;
}

/**
 * Where each sale is one row with no quantity, adding a price once for each sale may be just what was asked. An
 * amount, such as the freight of a shipment, is paid once.
 */
function mayBeMeant(
  subject: Subject,
  graph: JoinGraph,
  { aggregate: { fn, args }, grain }: Measure,
): boolean {
  const read = args.flatMap((arg) => collect(arg, 'column')).flatMap((each) => subject.stored(each) ?? []);
  const isPrice = ({ table, column }: Stored): boolean => roleOf(table, column, subject.catalog) === 'level';
  const partners = [...graph.scope.members].filter(([alias]) => !graph.fixedBy(grain).has(alias));
  return (
    (fn === 'sum' || fn === 'total') &&
    read.some(isPrice) &&
    !partners.some(([, { table }]) => table && hasQuantity(table))
  );
}

/** The mean of a looked-up value, such as the points of a grade, is over the rows that look it up. */
function isLookedUp(
  { links }: Subject,
  { scope }: JoinGraph,
  { aggregate: { fn }, grain }: Measure,
): boolean {
  const isFirst = scope.select.from !== undefined && sourceName(scope.select.from) === grain;
  const isNamed = links?.names.some(
    ({ table, column, match }) => table === scope.nameOf(grain) && !column && match !== 'partial',
  );
  return fn === 'avg' && !isFirst && isNamed === false;
}

async function repeatedMeasures(subject: Subject, graph: JoinGraph): Promise<Fault | undefined> {
  const { scope } = graph;
  const counted = countedTable(subject.links);
  const sensitive = unique(collect(scope.select, 'aggregate')).filter(
    ({ fn, distinct }) => !distinct && !BLIND_TO_COPIES.includes(fn),
  );
  const measures: Measure[] = [];
  const proofs = new Set<string>();
  for (const each of sensitive) {
    const grain = grainOf(graph, each, counted);
    const proof = grain !== undefined && (await repeats(subject, graph, grain));
    if (grain === undefined || !proof) continue;
    measures.push({ aggregate: each, grain });
    proofs.add(proof);
  }
  if (measures.length === 0) return undefined;
  const tables = list([...new Set(measures.map(({ grain }) => one(scope.nameOf(grain))))]);
  const values = list(measures.map((measure) => subject.words(measure.aggregate)));
  const unclear = measures.some(
    (measure) => mayBeMeant(subject, graph, measure) || isLookedUp(subject, graph, measure),
  );
  return {
    kind,
    message: `${[...proofs].join('. ')}, and ${values} would take every copy.`,
    doubt: true,
    fix: {
      label: `Take each ${tables} once`,
      plan: scope.replaced(atOwnGrain(graph, measures, sensitive.length > measures.length)),
      reading: unclear ? undefined : `Each ${tables} is counted once.`,
    },
  };
}

/** A list of one table's rows, where another table only says which. */
async function repeatedRows(subject: Subject, graph: JoinGraph): Promise<Fault | undefined> {
  const { scope } = graph;
  const { select: query } = scope;
  const grain = finest(graph, sourcesIn(...scope.results));
  if (grain === undefined || query.distinct || collect(query, 'window').length > 0) return undefined;
  const fixed = graph.fixedBy(grain);
  const others = new Set([...scope.members.keys()].filter((alias) => !fixed.has(alias)));
  const chooses =
    graph.filters.some((filter) => reads(filter, others)) || (query.from && sourceName(query.from) === grain);
  const once = chooses && asMembershipTests(graph, grain);
  const proof = once && (await repeats(subject, graph, grain));
  if (!once || !proof) return undefined;
  const row = one(scope.nameOf(grain));
  return {
    kind,
    message: `${proof}, so the list would repeat them.`,
    fix: {
      label: `List each ${row} once`,
      plan: scope.replaced(once),
      reading: `Each ${row} is listed once.`,
    },
  };
}

/** "How many customers" as a count of `orders.customer_id` counts orders. */
function* countedKeys(subject: Subject): Iterable<Fault> {
  const counted = countedTable(subject.links);
  if (counted === undefined) return;
  for (const [count, scope] of subject.nodes('aggregate')) {
    const stored = count.fn === 'count' && !count.distinct && count.args[0] && subject.stored(count.args[0]);
    if (!stored || stored.table.name === counted) continue;
    const key = { table: stored.id.table, columns: [stored.id.column] };
    if (!subject.catalog.joins.some(({ from, to }) => to.table === counted && same(from, key))) continue;
    yield {
      kind,
      message: `Counting ${stored.id.column} counts rows of ${stored.id.table}, and one ${one(counted)} can have several.`,
      fix: {
        label: `Count each ${one(counted)} once`,
        plan: scope.swapped(count, { ...count, distinct: true }),
        reading: `Each ${one(counted)} is counted once.`,
      },
    };
  }
}

/** A measure over a subquery or a named query that holds the join. A bare count of such rows is meant as it is. */
async function repeatedBehindName(subject: Subject, scope: Scope): Promise<Fault | undefined> {
  const readsValue = collect(scope.select, 'aggregate').some((each) => sourcesIn(each).length > 0);
  if (!readsValue && countedTable(subject.links) === undefined) return undefined;
  const [flat, own] = flattened(subject, scope);
  return own.members.size > scope.members.size
    ? repeatedMeasures(flat, await JoinGraph.of(flat, own))
    : undefined;
}

export async function* fanOut(subject: Subject): AsyncIterable<Fault> {
  yield* countedKeys(subject);
  for (const scope of subject.scopes) {
    const grouped = isGrouped(scope.select);
    const hidden = grouped && (await repeatedBehindName(subject, scope));
    if (hidden) yield hidden;
    if (hidden || scope.members.size < 2 || (!grouped && scope.path.length > 0)) continue;
    const graph = await JoinGraph.of(subject, scope);
    const fault = await (grouped ? repeatedMeasures(subject, graph) : repeatedRows(subject, graph));
    if (fault) yield fault;
  }
}
