/** Checks a plan against the catalog, and leaves nothing in it implicit. */
import type { Catalog, JoinEdge } from '../../catalog/catalog.ts';
import { bindQuery } from './bind-query.ts';
import type { Bound, BoundPlan } from './bound.ts';
import { orFailure } from './fault.ts';
import { tableNamed } from './names.ts';
import type { Plan } from './schema.ts';
import { type Binding, typeIn } from './scope.ts';
import { checkSize } from './size.ts';
import { literalType } from './types.ts';

const mostOtherJoins = 5;

export function describeOtherJoin(chosen: readonly JoinEdge[], other: readonly JoinEdge[]): string {
  const onlyIn = (edges: readonly JoinEdge[], rest: readonly JoinEdge[]): string =>
    edges
      .filter((edge) => !rest.includes(edge))
      .map(({ from, to }) => `${from.table}.${from.columns.join('+')} to ${to.table}`)
      .join(' and ');
  return `This joins ${onlyIn(chosen, other)}; joining ${onlyIn(other, chosen)} fits as well.`;
}

function startBinding(catalog: Catalog, chooseTree: Binding['chooseTree']): Binding {
  const found = { types: new Map(), origins: new Map(), owners: new Map(), reads: new Map() };
  return { catalog, chooseTree, ...found, edges: new Set() };
}

/** The plan as it would be with each other choice among equally cheap joins. */
function otherJoins(
  plan: Plan,
  catalog: Catalog,
  choices: readonly (readonly JoinEdge[][])[],
): BoundPlan['otherJoins'] {
  const others = choices.flatMap(([chosen = [], ...rest], at) => rest.map((tree) => ({ at, chosen, tree })));
  return others.slice(0, mostOtherJoins).flatMap(({ at, chosen, tree }) => {
    let seen = 0;
    const binding = startBinding(catalog, (trees) => (seen++ === at ? tree : trees[0]!));
    const other = orFailure(() => bindQuery(binding, { relations: [] }, plan));
    return 'plan' in other ? { plan: other.plan, message: describeOtherJoin(chosen, tree) } : [];
  });
}

export function bind(plan: Plan, catalog: Catalog): Bound {
  return orFailure((): Bound => ({ ok: true, bound: mustBind(plan, catalog) }));
}

/** Throws a `PlanFault`. */
export function mustBind(plan: Plan, catalog: Catalog): BoundPlan {
  checkSize(plan);
  const choices: (readonly JoinEdge[][])[] = [];
  const binding = startBinding(catalog, (trees) => {
    choices.push(trees);
    return trees[0]!;
  });
  const result = bindQuery(binding, { relations: [] }, plan);
  checkSize(result.plan, true);
  return {
    plan: result.plan,
    outputs: result.fields.map(({ name, type }) => ({ name, type })),
    reads: [...binding.reads.values()],
    edges: [...binding.edges],
    otherJoins: otherJoins(plan, catalog, choices),
    typeOf: (expr) => (expr.kind === 'literal' ? literalType(expr) : typeIn(binding, expr)),
    originOf: (expr) => binding.origins.get(expr),
    tableOf: (expr) => binding.owners.get(expr)?.table,
    pathOf: (table) => tableNamed(catalog, table)?.path ?? [table],
  };
}
