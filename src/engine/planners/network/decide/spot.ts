/** Where in a Query a decision is made, and the patterns that all decisions share. */
import type { Expr } from '../../../query/query.ts';
import { sortOf, type Sort } from '../../../query/sorts.ts';
import type { Part } from '../../../query/tree.ts';
import { same } from '../../../sql/plan/walk.ts';
import { decide, type Choice, type Deciding } from '../choices.ts';
import type { Earlier } from '../earlier.ts';
import type { Nodes } from '../nodes.ts';

export interface Spot {
  readonly nodes: Nodes;
  /** Of the last summary. With none, the rows of the tables are at hand. */
  readonly groups?: readonly Expr[];
  /** What `#1`, `#2` and so on stand for, written out. */
  readonly figures: readonly Expr[];
  /** How many nodes stand around it, which bounds the nesting. */
  readonly depth: number;
}

/** One kind of node: the options for its first decision, the one that a known node takes, and the rest of it. */
export interface Slot<Item> {
  readonly options: readonly Choice[];
  headOf(known: Item): Choice;
  rest(head: Choice, known?: Item): Deciding<Item>;
}

/** What a known node takes where no option leads to it. */
export const unsayable = 'unsayable';

export const deeper = (spot: Spot): Spot => ({ ...spot, depth: spot.depth + 1 });

export function sortAt({ nodes, figures }: Spot, expr: Expr): Sort {
  return sortOf(
    nodes.catalog,
    expr,
    figures.map((figure) => sortOf(nodes.catalog, figure)),
  );
}

export function* one<Item>(kind: string, slot: Slot<Item>, known?: Item): Deciding<Item> {
  return yield* slot.rest(yield* decide(kind, slot.options, known && slot.headOf(known)), known);
}

/** Items one by one, until `done`. */
export function* several<Item>(
  kind: string,
  slot: Slot<Item>,
  [least, most]: readonly [number, number],
  known?: readonly Item[],
): Deciding<Item[]> {
  const items: Item[] = [];
  for (;;) {
    const next = known?.[items.length];
    const options = [
      ...(items.length >= least ? ['done'] : []),
      ...(items.length < most ? slot.options : []),
    ];
    const head = yield* decide(kind, options, known && (next ? slot.headOf(next) : 'done'));
    if (head === 'done') return items;
    items.push(yield* slot.rest(head, next));
  }
}

/** Also offers the parts of the last Query that stood in such slots. */
export function orEarlier<Item extends Part>(
  slot: Slot<Item>,
  { nodes }: Spot,
  slots: readonly Earlier['slot'][],
): Slot<Item> {
  const parts = nodes.earlier.filter((place) => slots.includes(nodes.at(place, 'earlier')!.slot));
  if (parts.length === 0) return slot;
  return {
    options: [...slot.options, ...parts],
    headOf: (known) =>
      parts.find((place) => same(nodes.at(place, 'earlier')!.part, known)) ?? slot.headOf(known),
    *rest(head, known) {
      return (nodes.at(head, 'earlier')?.part as Item | undefined) ?? (yield* slot.rest(head, known));
    },
  };
}

/** A number of the question, or one of a few that go without saying. */
export function numberSlot({ nodes }: Spot, unsaid: readonly number[]): Slot<number> {
  const { numbers } = nodes.links;
  const at = (word: number): number[] =>
    numbers.filter(({ from }) => from === word).map(({ value }) => value);
  return {
    options: [...unsaid.map(String), ...new Set(numbers.map(({ from }) => from))],
    headOf: (known) => numbers.find(({ value }) => value === known)?.from ?? String(known),
    // eslint-disable-next-line require-yield
    *rest(head) {
      return typeof head === 'string' ? Number(head) : at(head)[0]!;
    },
  };
}
