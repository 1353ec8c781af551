/** Merges a select with the plain query that it reads, so that a join is seen even behind a name. */
import { and } from '../sql/plan/build.ts';
import { sameName, sourceName } from '../sql/plan/names.ts';
import type { Expr, Select } from '../sql/plan/schema.ts';
import { isGrouped, sourcesOf, valuesOf } from '../sql/plan/select-parts.ts';
import { collect, isPlan, mapChildren, type PlanNode } from '../sql/plan/walk.ts';
import { type Scope } from './scopes.ts';
import type { Subject } from './subject.ts';
import { sourcesIn } from '../sql/plan/columns.ts';

/** Whether each row of the select is one row of its joined sources. */
function isPlain(select: Select): boolean {
  const cuts = select.distinct || select.limit !== undefined || select.offset !== undefined;
  return !cuts && !select.with && !isGrouped(select) && collect(select, 'window').length === 0;
}

function merged({ select: outer, members }: Scope): Select | undefined {
  const alias = outer.from && sourceName(outer.from);
  const inner = alias === undefined ? undefined : members.get(alias)?.query;
  if (inner?.kind !== 'select' || !inner.from || !isPlain(inner)) return undefined;
  const joins = outer.joins ?? [];
  const names = sourcesOf(inner).map(sourceName);
  if (
    joins.some(
      ({ type, source }) =>
        type === 'right' || type === 'full' || names.some((name) => sameName(name, sourceName(source))),
    )
  )
    return undefined;

  const values = new Map(valuesOf(inner).map(({ name, expr }) => [name, expr]));
  let isSound = true;
  function substitute(node: PlanNode): PlanNode {
    // In a subquery, the inner sources' names could mean something else.
    if (isPlan(node)) isSound &&= !sourcesIn(node).includes(alias!);
    if (node.kind === 'column' && node.source === alias) return values.get(node.name) ?? node;
    return isPlan(node) ? node : mapChildren(node, substitute);
  }
  const rest = mapChildren(outer, substitute);
  // A constant would be read as the number of an output.
  const keys: Expr[] = [...(rest.groupBy ?? []), ...(rest.orderBy ?? []).map(({ expr }) => expr)];
  if (!isSound || keys.some(({ kind }) => kind === 'literal')) return undefined;
  return {
    ...rest,
    from: inner.from,
    joins: [...(inner.joins ?? []), ...(rest.joins ?? [])],
    where: and(inner.where, rest.where),
  };
}

/** The same plan and the same select in it, with the plain queries that it starts from written out. */
export function flattened(subject: Subject, scope: Scope): [Subject, Scope] {
  const select = merged(scope);
  const flat = select && subject.changed(scope.replaced(select));
  const own = flat?.scopes.find(({ path }) => path.join() === scope.path.join());
  return flat && own ? flattened(flat, own) : [subject, scope];
}
