/** Two equally good ways to join the tables of a plan or a Query that named none. */
import type { Catalog } from '../catalog/catalog.ts';
import { lower } from '../query/lower/lower.ts';
import type { Query } from '../query/query.ts';
import { describeOtherJoin } from '../sql/plan/bind.ts';
import type { BoundPlan } from '../sql/plan/bound.ts';
import type { Fault } from './check.ts';
import type { Subject } from './subject.ts';

/** Lowering writes its joins out, so the binder sees no choice. */
export function otherJoinsOf(query: Query, catalog: Catalog): BoundPlan['otherJoins'] {
  const { edges, ties } = lower(query, catalog);
  return (ties.length > 0 ? [1, 2] : [])
    .map((way) => lower(query, catalog, way))
    .filter((other) => other.edges.some((edge) => !edges.includes(edge)))
    .map((other) => ({ plan: other.plan, message: describeOtherJoin(edges, other.edges) }));
}

export function joinPaths({ bound }: Subject): Fault[] {
  return bound.otherJoins.map(({ message, plan }) => ({
    kind: 'join-path',
    message,
    doubt: true,
    fix: { label: 'Use the other join', plan },
  }));
}
