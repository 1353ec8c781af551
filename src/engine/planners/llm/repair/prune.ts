/** Drops what a weak model adds by habit: joins that repeat or lose rows, and keys that nobody asked to see. */
import type { ColumnId } from '../../../catalog/catalog.ts';
import { nameWords } from '../../../text/name-words.ts';
import type { BoundPlan } from '../../../sql/plan/bound.ts';
import { conjuncts } from '../../../sql/plan/build.ts';
import { sourceName } from '../../../sql/plan/names.ts';
import type { Expr, Plan, Select, Source } from '../../../sql/plan/schema.ts';
import { sourcesOf } from '../../../sql/plan/select-parts.ts';
import { collect, type PlanNode } from '../../../sql/plan/walk.ts';
import { isKeyColumn, mapSelects, type Workshop } from './workshop.ts';

export function pruneOutputs(bound: BoundPlan, workshop: Workshop): Plan {
  const { plan } = bound;
  if (plan.kind !== 'select' || plan.distinct) return plan;
  const origins = plan.outputs.map((item) =>
    item.kind === 'value' && item.expr.kind === 'column' ? bound.originOf(item.expr) : undefined,
  );
  const isAsked = ({ table, column }: ColumnId): boolean =>
    workshop.links.names.some((name) => name.table === table && name.column === column && name.score >= 0.6);
  const asksForKey = workshop.links.words.some(({ reads }) =>
    /^(ids?|identifiers?|codes?|all|every|details?|information)$/.test(reads),
  );
  if (asksForKey || !origins.some((origin) => origin && isAsked(origin) && !isKeyColumn(origin, workshop)))
    return plan;
  const outputs = plan.outputs.filter(
    (_, at) =>
      !origins[at] || !isKeyColumn(origins[at], workshop) || !nameWords(origins[at].column).includes('id'),
  );
  if (outputs.length < plan.outputs.length) workshop.note('Left out a key that was not asked for.');
  return { ...plan, outputs };
}

export function pruneJoins({ plan }: BoundPlan, workshop: Workshop): Plan {
  return mapSelects(plan, function prune(select): Select {
    for (const source of sourcesOf(select).toReversed()) {
      const without = isNeeded(source, select, workshop) ? undefined : withoutLeaf(source, select);
      if (!without) continue;
      workshop.note(`Dropped the unused join to ${sourceName(source)}.`);
      return prune(without);
    }
    return select;
  });
}

function reads(node: PlanNode | undefined, source: Source): boolean {
  return (
    node !== undefined &&
    collect(node, 'column', { nested: true }).some((each) => each.source === sourceName(source))
  );
}

function isNeeded(source: Source, select: Select, { links }: Workshop): boolean {
  if (source.kind !== 'table' || reads({ ...select, joins: undefined }, source)) return true;
  const copies = sourcesOf(select).filter((other) => other.kind === 'table' && other.table === source.table);
  if (copies.length > 1 && copies[0] !== source) return false;
  const isNamed = links.names.some(
    (name) => name.table === source.table && name.column === undefined && name.match !== 'partial',
  );
  const countsRows = collect(select, 'aggregate').some(({ fn }) => fn === 'count');
  return isNamed || (countsRows && (source === select.from || select.groupBy !== undefined));
}

function isKeyMatch(condition: Expr | undefined): boolean {
  return conjuncts(condition).every(
    (part) => part.kind === 'compare' && part.left.kind === 'column' && part.right.kind === 'column',
  );
}

/** Nothing when other tables are joined through `source`. */
function withoutLeaf(source: Source, select: Select): Select | undefined {
  const joins = select.joins ?? [];
  const [link, ...more] = joins.filter((join) => join.source === source || reads(join.on, source));
  if (!link || more.length > 0 || !isKeyMatch(link.on)) return undefined;
  const rest = joins.filter((join) => join !== link);
  if (source !== select.from) return { ...select, joins: rest };
  return link === joins[0] ? { ...select, from: link.source, joins: rest } : undefined;
}
