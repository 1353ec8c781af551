/** The SELECT that a pipeline has reached: its clauses, and what each thing that later stages can name is in SQL. */
import { column, output } from '../../sql/plan/build.ts';
import { freshName, sameName } from '../../sql/plan/names.ts';
import type { Ordering, Select, Expr as Sql } from '../../sql/plan/schema.ts';
import { collect, compact, same } from '../../sql/plan/walk.ts';
import { spread } from '../fields.ts';
import type { Expr, Node, Order } from '../query.ts';
import { is } from '../tree.ts';
import { lowerMeasure } from './measures.ts';
import type { Lowering } from './scope.ts';
import type { Clauses } from './summary.ts';
import { lowerValue } from './values.ts';

export interface Slot {
  /** A node, or a name for something that only the lowering knows. */
  readonly meaning: Expr | { readonly position: Expr } | string;
  readonly sql: Sql;
  readonly name: string;
  readonly isNeverEmpty?: boolean;
}

export class Level {
  order: readonly Order[] = [];
  /** Whether the order picks the first rows, which one with no value must not be among. */
  isRanked = false;
  #wraps = 0;

  constructor(
    readonly lowering: Lowering,
    public clauses: Clauses,
    public slots: readonly Slot[],
    public isGrouped = false,
  ) {}

  find(meaning: Slot['meaning']): Sql | undefined {
    return this.slots.find((slot) => same(slot.meaning, meaning))?.sql;
  }

  add(meaning: Slot['meaning'], sql: Sql, name: string): void {
    this.slots = [...this.slots.filter((slot) => !same(slot.meaning, meaning)), { meaning, sql, name }];
  }

  value(expr: Expr): Sql {
    return lowerValue(expr, (node) => this.find(node), this.lowering);
  }

  /** The columns that tell groups apart. */
  keys(groups: readonly Expr[]): Sql[] {
    return groups
      .flatMap((group) => spread(this.lowering.catalog, group, 'group'))
      .map((each) => this.value(each));
  }

  orderings(order = this.order, isRanked = this.isRanked): Ordering[] {
    return order.flatMap(({ of, down }) => {
      // Things are sorted by their name, which stands after their key.
      const columns = spread(this.lowering.catalog, of, 'group');
      return [...columns.slice(1), columns[0]!].map((each) => {
        const isFull = this.slots.find((slot) => same(slot.meaning, each))?.isNeverEmpty;
        return compact({
          expr: (is(each, 'bins') && this.find({ position: each })) || this.value(each),
          descending: down,
          nulls: isRanked && !down && !isFull ? ('last' as const) : undefined,
        });
      });
    });
  }

  /** A measure over the groups that are left. */
  overall(node: Node<'overall'>): Sql {
    const value = (expr: Expr): Sql => this.value(expr);
    return lowerMeasure(node.of, {
      value,
      named: value,
      over: ({ fn, args, filter }) => ({
        kind: 'window',
        fn,
        args,
        partitionBy: this.keys(node.within),
        filter,
      }),
    });
  }

  /** Whether another filter, window or grouping in the same SELECT would come too early. */
  get isClosed(): boolean {
    return (
      this.clauses.limit !== undefined || this.slots.some(({ sql }) => collect(sql, 'window').length > 0)
    );
  }

  select(slots: readonly Omit<Slot, 'meaning'>[], isOrdered: boolean): Select {
    const names: string[] = [];
    for (const { name } of slots)
      names.push(freshName(name, (wanted) => names.some((other) => sameName(other, wanted))));
    const outputs = slots.map(({ sql }, at) => output(sql, names[at]));
    return compact({ kind: 'select', outputs, ...this.clauses, orderBy: isOrdered ? this.orderings() : [] });
  }

  /** Makes it a subquery, and goes on from its rows. */
  wrap(): void {
    const query = this.select(this.slots, this.clauses.limit !== undefined);
    const alias = `step_${++this.#wraps}`;
    this.slots = this.slots.map((slot, at) => {
      const { name } = query.outputs[at] as { name: string };
      return { ...slot, sql: column(alias, name) };
    });
    this.clauses = { from: { kind: 'query', query, alias } };
    this.isGrouped = false;
  }
}
