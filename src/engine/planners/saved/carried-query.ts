/** An example's Query with the values of a variant, so that the variant still names its definitions. */
import type { Catalog } from '../../catalog/catalog.ts';
import { lower } from '../../query/lower/lower.ts';
import type { Expr, Query } from '../../query/query.ts';
import { rewrite } from '../../query/tree.ts';
import { bind } from '../../sql/plan/bind.ts';
import { orFailure } from '../../sql/plan/fault.ts';
import type { Plan } from '../../sql/plan/schema.ts';
import { same } from '../../sql/plan/walk.ts';

/** What some words stood for in the example, and what stands there now. */
export type Swap = readonly [was: Expr, is: Expr];

function withoutHeadings(plan: Plan, catalog: Catalog): unknown {
  const checked = bind(plan, catalog);
  const bound = checked.ok ? checked.bound.plan : plan;
  return bound.kind === 'select'
    ? { ...bound, outputs: bound.outputs.map((each) => ({ ...each, name: '' })) }
    : bound;
}

/** Nothing unless it says just what `plan`, the variant's own, says. */
export function carriedQuery(
  query: Query,
  swaps: readonly Swap[],
  plan: Plan,
  catalog: Catalog,
): Query | undefined {
  const swapped = (part: unknown): Expr | undefined => swaps.find(([was]) => same(was, part))?.[1];
  const carried = rewrite(query, (part) => {
    const count = part.kind === 'top' ? swapped({ kind: 'literal', value: part.count }) : undefined;
    return count?.kind === 'literal' ? { ...part, count: Number(count.value) } : (swapped(part) ?? part);
  });
  const lowered = orFailure(() => lower(carried, catalog));
  const isSame =
    'plan' in lowered && same(withoutHeadings(lowered.plan, catalog), withoutHeadings(plan, catalog));
  return isSame ? carried : undefined;
}
