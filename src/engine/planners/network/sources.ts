/** The tables of one block, joined by the keys that the sketch chose and the cheapest ones between them. */
import type { JoinEdge } from '../../catalog/catalog.ts';
import { column, table } from '../../sql/plan/build.ts';
import { joinCondition } from '../../sql/plan/find-joins.ts';
import { joinTrees } from '../../sql/plan/join-tree.ts';
import { freshName } from '../../sql/plan/names.ts';
import { fail } from '../../sql/plan/fault.ts';
import type { Expr, Join, Select } from '../../sql/plan/schema.ts';
import type { Draft } from './draft.ts';
import type { Target } from './sketch.ts';

interface Step {
  readonly edge: JoinEdge;
  readonly from: string;
  readonly to: string;
}

export function keyEdge({ nodes }: Draft, { table, via }: Target): JoinEdge | undefined {
  return via && nodes.keysTo(table).find(({ node }) => node === nodes.placeOf(via))?.edge;
}

/** Of equally cheap trees, the one whose tables and keys the question names most. A tie is noted as a doubt. */
export function bestTree(draft: Draft, tables: readonly string[]): JoinEdge[] {
  const trees = joinTrees(draft.catalog, tables);
  if (trees.length === 0) fail('join', `No keys connect ${tables.join(' and ')}.`);
  const { names } = draft.nodes.links;
  const mention = (table: string, column?: string): number =>
    Math.max(
      0,
      ...names.filter((link) => link.table === table && link.column === column).map((link) => link.score),
    );
  const scores = trees.map((tree) => {
    const passed = new Set(tree.flatMap(({ from, to }) => [from.table, to.table]));
    const keys = tree.map(({ from }) => mention(from.table, from.columns[0]) / 2);
    return [...[...passed].map((name) => mention(name)), ...keys].reduce((a, b) => a + b, 0);
  });
  const best = Math.max(...scores);
  if (scores.filter((score) => score > best - 0.01).length > 1) draft.tiedJoins.push(tables);
  const tree = trees[scores.indexOf(best)]!;
  draft.edges.push(...tree);
  return tree;
}

export class Sources {
  /** The table behind each source name. */
  readonly #tables = new Map<string, string>();
  readonly #roles = new Map<JoinEdge, string>();
  readonly #steps: Step[] = [];
  readonly #draft: Draft;

  constructor(draft: Draft, targets: readonly Target[]) {
    this.#draft = draft;
    const direct = [...new Set(targets.map((target) => target.via?.table ?? target.table))];
    const tree = direct.length > 1 ? bestTree(draft, direct) : [];
    for (const name of [...direct, ...tree.flatMap(({ from, to }) => [from.table, to.table])])
      this.#tables.set(name, name);
    this.#steps.push(...tree.map((edge) => ({ edge, from: edge.from.table, to: edge.to.table })));

    const keys = new Set(targets.flatMap((target) => keyEdge(draft, target) ?? []));
    for (const edge of keys) {
      const isOnlyRole =
        !this.#tables.has(edge.to.table) &&
        [...keys].filter(({ to }) => to.table === edge.to.table).length === 1;
      const role = edge.from.columns[0]!.replace(/[_ ]?id$/i, '') || edge.to.table;
      const isTaken = (name: string): boolean =>
        [...this.#tables.keys()].some((other) => other.toLowerCase() === name.toLowerCase());
      const name = isOnlyRole ? edge.to.table : freshName(role, isTaken);
      this.#tables.set(name, edge.to.table);
      this.#roles.set(edge, name);
      this.#steps.push({ edge, from: edge.from.table, to: name });
      draft.edges.push(edge);
    }
  }

  nameOf(target: Target): string {
    const edge = keyEdge(this.#draft, target);
    return (edge && this.#roles.get(edge)) ?? target.table;
  }

  column(target: Target, name: string): Expr {
    return column(this.nameOf(target), name);
  }

  /** The steps in the order in which they are reached from `start`, each with the source that it reaches. */
  #walk(start: string): (Step & { reached: string })[] {
    const seen = [start];
    const order: (Step & { reached: string })[] = [];
    for (const here of seen) {
      for (const step of this.#steps) {
        const reached = step.from === here ? step.to : step.to === here ? step.from : here;
        if (seen.includes(reached)) continue;
        seen.push(reached);
        order.push({ ...step, reached });
      }
    }
    return order;
  }

  /** Whether the joins can repeat a row of the target's table. */
  repeats(target: Target): boolean {
    return this.#walk(this.nameOf(target)).some(
      ({ edge, from, reached }) =>
        edge.cardinality === 'many-to-many' || (reached === from && edge.cardinality !== 'one-to-one'),
    );
  }

  /** Whether a key makes the target's row the parent of some other row of the join. */
  isParent(target: Target): boolean {
    return this.#steps.some(({ to }) => to === this.nameOf(target));
  }

  clauses(start: Target, type: Join['type'] = 'inner'): Pick<Select, 'from' | 'joins'> {
    const source = (name: string): Join['source'] => {
      const stored = this.#tables.get(name)!;
      return table(stored, stored === name ? undefined : name);
    };
    const joins = this.#walk(this.nameOf(start)).map(({ edge, from, to, reached }) => ({
      type,
      source: source(reached),
      on: joinCondition(edge, from, to),
    }));
    return { from: source(this.nameOf(start)), ...(joins.length > 0 && { joins }) };
  }
}
