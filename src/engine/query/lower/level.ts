/** The SELECT that a pipeline has reached: its clauses, and what each thing that later stages can name is in SQL. */
import { column, output } from '../../sql/plan/build.ts';
import { freshName, sameName } from '../../sql/plan/names.ts';
import type { Ordering, Select, Expr as Sql } from '../../sql/plan/schema.ts';
import { collect, compact, same } from '../../sql/plan/walk.ts';
import { spread } from '../fields.ts';
import type { Expr, Order } from '../query.ts';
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
}

export class Level {
  order: readonly Order[] = [];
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
    return lowerValue(expr, (node) => this.find(node) ?? this.#overall(node), this.lowering);
  }

  /** The columns that tell groups apart. */
  keys(groups: readonly Expr[]): Sql[] {
    return groups
      .flatMap((group) => spread(this.lowering.catalog, group, 'group'))
      .map((each) => this.value(each));
  }

  orderings(order = this.order): Ordering[] {
    return order.flatMap(({ of, down }) => {
      // Things are sorted by their name, which stands after their key.
      const columns = spread(this.lowering.catalog, of, 'group');
      return [...columns.slice(1), columns[0]!].map((each) =>
        compact({
          expr: (is(each, 'bins') && this.find({ position: each })) || this.value(each),
          descending: down,
        }),
      );
    });
  }

  #overall(node: Expr): Sql | undefined {
    if (node.kind !== 'overall') return undefined;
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
