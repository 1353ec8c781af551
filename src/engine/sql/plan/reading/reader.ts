/** What the reading knows at one place in a plan, and what it calls the sources there. */
import type { Catalog, JoinEdge } from '../../../catalog/catalog.ts';
import type { BoundPlan } from '../bound.ts';
import { conjuncts } from '../build.ts';
import type { Expr, Plan } from '../schema.ts';
import { same } from '../walk.ts';

export interface Subject {
  /** The source's name in the plan. */
  readonly source: string;
  readonly one: string;
  readonly many: string;
  /** Whether it is a step of the reading, and not a stored table. */
  readonly isStep: boolean;
}

export interface Setting {
  readonly parent?: Setting;
  readonly subjects: readonly Subject[];
  /** The source that each joined row stands for, when there is one. Its columns need no prefix. */
  readonly grain?: Subject;
  /** The source that no join repeats: the grain, or what would be if a left join did not keep rows without it. */
  readonly finest?: Subject;
  /** The columns that the joins equate. They have a value in every row that was matched. */
  readonly joinKeys?: readonly Expr[];
  /** The keys that the joins follow. */
  readonly followed?: readonly Followed[];
  /** Whether every column says whose it is, as the two sides of a join must. */
  readonly saysOwners?: boolean;
}

export interface Reader {
  readonly bound: BoundPlan;
  readonly catalog: Catalog;
  /** The queries that others read from, each said once, before the answer. */
  readonly steps: Map<Plan, { readonly number: number; readonly words: string }>;
  /** The step of each named query in reach. */
  readonly named: ReadonlyMap<string, string>;
  readonly setting?: Setting;
}

export interface Followed {
  readonly edge: JoinEdge;
  /** The sources at the edge's two ends. */
  readonly from: string;
  readonly to: string;
}

/** Whether no other key joins the two tables. */
export function isOnlyWay({ catalog }: Reader, edge: JoinEdge): boolean {
  const tables = [edge.from.table, edge.to.table];
  return !catalog.joins.some(
    (other) =>
      other !== edge &&
      other.from.table !== other.to.table &&
      tables.includes(other.from.table) &&
      tables.includes(other.to.table),
  );
}

/** The source whose rows a column tells apart: it is that source's key, or a key that a join follows there. */
export function keyOwner({ bound, setting }: Reader, key: Expr): Subject | undefined {
  if (key.kind !== 'column') return undefined;
  const isKeyIn = ({ columns }: JoinEdge['from']): boolean => columns.length === 1 && columns[0] === key.name;
  const keyed = setting?.followed?.filter(({ edge }) => edge.cardinality !== 'many-to-many') ?? [];
  const isOwn =
    same(bound.tableOf(key)?.primaryKey, [key.name]) ||
    keyed.some(({ edge, to }) => to === key.source && isKeyIn(edge.to));
  const owner = isOwn
    ? key.source
    : keyed.find(({ edge, from }) => from === key.source && isKeyIn(edge.from))?.to;
  return setting?.subjects.find(({ source }) => source === owner);
}

/** The catalog's join that `on` spells out, when it says nothing else. */
export function followedEdge({ bound }: Reader, on: Expr | undefined): Followed | undefined {
  const pairs = conjuncts(on).map((part) =>
    part.kind === 'compare' && part.op === '=' ? [part.left, part.right] : [],
  );
  const sourceOf = (sides: readonly Expr[], table: string, name: string | undefined): string | undefined =>
    sides.flatMap((side) =>
      side.kind === 'column' && side.name === name && bound.tableOf(side)?.name === table ? side : [],
    )[0]?.source;
  for (const edge of bound.edges) {
    if (edge.from.columns.length !== pairs.length) continue;
    const ends = edge.from.columns.map((name, index) =>
      pairs
        .map((sides) => ({
          from: sourceOf(sides, edge.from.table, name),
          to: sourceOf(sides, edge.to.table, edge.to.columns[index]),
        }))
        .find(({ from, to }) => from !== undefined && to !== undefined && from !== to),
    );
    const [first] = ends;
    if (first?.from && first.to && ends.every(Boolean)) return { edge, from: first.from, to: first.to };
  }
  return undefined;
}
