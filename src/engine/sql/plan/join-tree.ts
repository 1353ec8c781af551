/** The cheapest ways to connect tables: every minimum Steiner tree of the join graph, by Dreyfus and Wagner's method. */
import type { Catalog, JoinEdge } from '../../catalog/catalog.ts';
import { fold } from './names.ts';
import { remembered } from '../../remembered.ts';

/** Two foreign keys are a better bet than one inferred join, and nearly anything beats many-to-many. */
const costs = { user: 8, 'foreign-key': 10, inferred: 25, manyToMany: 100 };
const mostTrees = 12;
/** The exact search grows as 3 to the power of this; more tables are attached in batches. */
const mostAtOnce = 6;

export function joinCost(edge: JoinEdge): number {
  return costs[edge.origin] + (edge.cardinality === 'many-to-many' ? costs.manyToMany : 0);
}

interface Link {
  readonly to: number;
  readonly cost: number;
  readonly edge: JoinEdge;
}

interface Graph {
  readonly ids: ReadonlyMap<string, number>;
  readonly links: readonly (readonly Link[])[];
}

const graphOf = remembered((joins: Catalog['joins']): Graph => {
  const ids = new Map<string, number>();
  const links: Link[][] = [];
  function idOf(table: string): number {
    const id = ids.get(fold(table)) ?? links.push([]) - 1;
    ids.set(fold(table), id);
    return id;
  }
  for (const edge of joins) {
    const [from, to] = [idOf(edge.from.table), idOf(edge.to.table)];
    if (from === to) continue;
    links[from]?.push({ to, edge, cost: joinCost(edge) });
    links[to]?.push({ to: from, edge, cost: joinCost(edge) });
  }
  return { ids, links };
});

/** The ways to cut a set of terminals in two, each given by the part that holds its lowest member. */
function halves(set: number): number[] {
  const parts: number[] = [];
  for (let part = (set - 1) & set; part > 0; part = (part - 1) & set) {
    if (part & set & -set) parts.push(part);
  }
  return parts;
}

/** For each set of terminals and each table, the cost of the cheapest tree that holds them all. */
function cheapestCosts(graph: Graph, roots: readonly number[], terminals: readonly number[]): Float64Array[] {
  const table: Float64Array[] = [new Float64Array()];
  for (let set = 1; set < 1 << terminals.length; set++) {
    const best = new Float64Array(graph.links.length).fill(Infinity);
    const alone = terminals.find((_, index) => set === 1 << index);
    if (alone !== undefined) best[alone] = 0;
    for (const part of halves(set)) {
      const [left, right] = [table[part]!, table[set ^ part]!];
      for (let id = 0; id < best.length; id++) best[id] = Math.min(best[id]!, left[id]! + right[id]!);
    }
    const queue = [...best.keys()].filter((id) => best[id]! < Infinity);
    for (const id of queue) {
      if (roots.includes(id)) continue;
      for (const { to, cost } of graph.links[id]!) {
        if (best[id]! + cost >= best[to]!) continue;
        best[to] = best[id]! + cost;
        queue.push(to);
      }
    }
    // The roots are joined already, so they act as one table.
    const viaRoots = Math.min(...roots.map((id) => best[id]!));
    for (const id of roots) best[id] = viaRoots;
    table.push(best);
  }
  return table;
}

function distinctTrees(trees: JoinEdge[][]): JoinEdge[][] {
  const kept: JoinEdge[][] = [];
  for (const tree of trees) {
    if (kept.length === mostTrees) break;
    const isKnown = kept.some(
      (other) => other.length === tree.length && tree.every((edge) => other.includes(edge)),
    );
    if (!isKnown) kept.push(tree);
  }
  return kept;
}

function attach(graph: Graph, roots: readonly number[], terminals: readonly number[]): JoinEdge[][] {
  const table = cheapestCosts(graph, roots, terminals);
  const known = new Map<string, JoinEdge[][]>();

  function treesAt(set: number, id: number): JoinEdge[][] {
    const cost = table[set]![id]!;
    if (cost === 0) return [[]];
    if (cost === Infinity) return [];
    const found = known.get(`${set} ${id}`);
    if (found) return found;
    const trees: JoinEdge[][] = [];
    for (const link of roots.includes(id) ? roots.flatMap((root) => graph.links[root]!) : graph.links[id]!) {
      if (table[set]![link.to]! + link.cost !== cost) continue;
      trees.push(...treesAt(set, link.to).map((rest) => [link.edge, ...rest]));
    }
    for (const part of halves(set)) {
      if (table[part]![id]! + table[set ^ part]![id]! !== cost) continue;
      const rights = treesAt(set ^ part, id);
      trees.push(...treesAt(part, id).flatMap((left) => rights.map((right) => [...left, ...right])));
    }
    const distinct = distinctTrees(trees);
    known.set(`${set} ${id}`, distinct);
    return distinct;
  }

  return treesAt(table.length - 1, roots[0]!);
}

/** How often a tree pairs two tables only because both point at a third, which is many-to-many in disguise. */
function sharedParents(tree: readonly JoinEdge[], counts: (table: string) => boolean): number {
  const parents = tree.filter((edge) => edge.cardinality !== 'one-to-one').map((edge) => fold(edge.to.table));
  return parents.filter((table, index) => counts(table) && parents.indexOf(table) !== index).length;
}

/** All cheapest sets of edges that connect `tables` to `joined`, which are connected among themselves. */
export function joinTreesFrom(
  catalog: Catalog,
  joined: readonly string[],
  tables: readonly string[],
): JoinEdge[][] {
  const present = new Set(joined.map(fold));
  const wanted = [...new Set(tables.map(fold))].filter((table) => !present.has(table));
  if (wanted.length === 0) return [[]];
  const graph = graphOf(catalog.joins);
  const roots = [...present].flatMap((table) => graph.ids.get(table) ?? []);
  const batch = wanted.slice(0, mostAtOnce);
  const terminals = batch.flatMap((table) => graph.ids.get(table) ?? []);
  if (roots.length === 0 || terminals.length < batch.length) return [];

  let trees = attach(graph, roots, terminals);
  const [first] = trees;
  if (first && wanted.length > batch.length) {
    const tablesOf = (tree: JoinEdge[]): string[] => tree.flatMap((edge) => [edge.from.table, edge.to.table]);
    const rests = joinTreesFrom(catalog, [...joined, ...tablesOf(first)], wanted);
    const alike = trees.filter(
      (tree) => new Set(tablesOf(tree)).size === new Set(tablesOf([...tree, ...first])).size,
    );
    trees = distinctTrees(alike.flatMap((tree) => rests.map((rest) => [...tree, ...rest])));
  }
  const isBridge = (table: string): boolean => !present.has(table) && !wanted.includes(table);
  const fewest = Math.min(...trees.map((tree) => sharedParents(tree, isBridge)));
  return trees
    .filter((tree) => sharedParents(tree, isBridge) === fewest)
    .sort((a, b) => sharedParents(a, () => true) - sharedParents(b, () => true));
}

/** All cheapest trees that connect `tables`, each in an order that grows from the first table. None if unconnected. */
export function joinTrees(catalog: Catalog, tables: readonly string[]): JoinEdge[][] {
  return joinTreesFrom(catalog, tables.slice(0, 1), tables.slice(1));
}
