// A plain evaluator of Query: what docs/query.md says that each stage does, worked out on arrays.
import { groups as groupedBy, mean, min, sum } from 'd3-array';
import { utc } from '@date-fns/utc';
import { sub } from 'date-fns';
import type { Catalog } from '../../src/engine/catalog/catalog.ts';
import { spread } from '../../src/engine/query/fields.ts';
import { unique } from '../../src/engine/query/normal.ts';
import type { Expr, Order, Pipeline, Query } from '../../src/engine/query/query.ts';
import { collect, conjuncts, is, rowsOf } from '../../src/engine/query/tree.ts';
import type { Scalar } from '../../src/engine/sql/plan/schema.ts';
import { same } from '../../src/engine/sql/plan/walk.ts';
import type { TestTable } from '../sql/engines.ts';
import {
  arithmetic,
  binLabels,
  bounds,
  compare,
  growth,
  measureOf,
  meeting,
  percent,
  periodOf,
  timeOf,
  valueOf,
  type Item,
} from './evaluate-rows.ts';
import { Tables, type Joined } from './evaluate-tables.ts';

/** A `top` cut through rows that tie, so that there is no one right answer. */
export class Tie extends Error {}

interface Group extends Item {
  figures: Scalar[];
  /** One of its rows. */
  member?: Item;
}

/** The rows in order. Those of one tier may come in any order. */
export function evaluate(query: Query, data: TestTable[], catalog: Catalog): Scalar[][][] {
  const known = new Map<Query, Scalar[][]>();
  const tables = new Tables(data, catalog, (inner) => {
    if (!known.has(inner)) known.set(inner, tiers(inner).flat());
    return known.get(inner)!;
  });
  function tiers(each: Query): Scalar[][][] {
    if (each.kind === 'pipeline') return new Run(each, tables).tiers();
    const [first, second] = [each.first, each.second].map((side) => tiers(side).flat());
    const isInSecond = (row: Scalar[]) => second.some((other) => same(other, row));
    const kept = first.filter((row) => isInSecond(row) === (each.op === 'intersect'));
    return [unique(each.op === 'union' ? [...first, ...second] : kept)];
  }
  return tiers(query);
}

const isAddedUp = (measure): boolean =>
  measure.kind === 'where'
    ? isAddedUp(measure.of)
    : measure.kind === 'arithmetic'
      ? '+-'.includes(measure.op) && isAddedUp(measure.left) && isAddedUp(measure.right)
      : measure.kind === 'count' || ['sum', 'distinct'].includes(measure.fn);

function aggregatesIn(measure: Expr): Expr[] {
  if (measure.kind === 'arithmetic') return [measure.left, measure.right].flatMap(aggregatesIn);
  return is(measure, 'where', 'rate') ? aggregatesIn(measure.of) : is(measure, 'literal') ? [] : [measure];
}

const leastDays = { year: 365, quarter: 90, month: 31, week: 7, day: 1 };

/** What stays of a test on the time axis: a stretch shorter than its periods, and the same stretch of those looked back to. */
function partOfPeriod(test, axis, looks): Expr[] {
  if (axis.kind !== 'period' || test.op !== '=') return [];
  const [start, end] = bounds(test.right);
  if (end - start >= leastDays[axis.unit] * 86_400_000) return [];
  const isInOne = periodOf(axis.unit, new Date(start)) === periodOf(axis.unit, new Date(end - 1));
  const changes = isInOne && test.right.kind === 'dates' ? looks.filter(({ kind }) => kind === 'change') : [];
  const earlier = changes.map(({ lag = axis.unit }) => {
    const back = (time: number) =>
      sub(time, lag === 'quarter' ? { months: 3 } : { [`${lag}s`]: 1 }, { in: utc })
        .toISOString()
        .slice(0, 10);
    return { ...test, right: { kind: 'dates', start: back(start), end: back(end) } };
  });
  return [{ kind: 'or', parts: [test, ...earlier] }];
}

class Run {
  readonly root: string;
  readonly stages: Pipeline['stages'];
  readonly tables: Tables;
  items: Item[] = [];
  /** The groups of the last summary, with those that were not kept. */
  all: Group[] = [];
  summary?: { measures: readonly Expr[]; by: readonly Expr[] };
  derived = 0;
  order: readonly Order[] = [];
  emptyLast = false;
  /** For a summary of one period, each group's first figure in an earlier one. */
  earlier?: Map<Item, Scalar>;

  constructor({ table, stages }: Pipeline, tables: Tables) {
    [this.root, this.stages, this.tables] = [table, stages, tables];
    const start = stages.findIndex(({ kind }) => kind === 'summarise');
    const before = start < 0 ? stages : stages.slice(0, start);
    const tests = before.flatMap((stage) => (stage.kind === 'keep' ? conjuncts(stage.test) : []));
    if (start < 0) return void this.list();
    if (before.some(({ kind }) => kind === 'top')) {
      const of: Expr = { kind: 'column', table, column: 'id' };
      const query: Query = { kind: 'pipeline', table, stages: [...before, { kind: 'show', values: [of] }] };
      tests.push({ kind: 'among', of, query });
    }
    this.summariseRows(start, tests);
    for (let at = start + 1; at < stages.length; at++) this.apply(at);
  }

  list() {
    const { root, stages, tables } = this;
    const end = [...stages, undefined].findIndex((stage) => stage?.kind !== 'keep');
    const tests = stages.slice(0, end).map((stage) => stage['test']);
    const shown = [root, ...tables.sourcesIn(root, ...stages.slice(end))];
    const grain = shown.flatMap((source) => tables.path(root, source)!);
    this.items = tables
      .select(root, root, tests, shown)
      .filter(
        (item, at, all) =>
          all.findIndex(({ rows }) => grain.every((each) => rows[each] === item.rows[each])) === at,
      );
    for (let at = end; at < stages.length; at++) this.apply(at);
  }

  values(exprs: readonly Expr[], item: Item, as: 'list' | 'group' = 'group'): Scalar[] {
    return exprs.flatMap((expr) => spread(this.tables.catalog, expr, as)).map((expr) => valueOf(expr, item));
  }

  /** The groups that run along time, the finest last. */
  get times(): Expr[] {
    const isTime = (group) =>
      group.kind === 'period' || ['year', 'month', 'placed', 'due', 'seen'].includes(group.column);
    return this.summary!.by.filter(isTime);
  }

  /** The conditions that a row must meet to be in a group. */
  presences(at: number): Expr[] {
    const later = this.stages.slice(at + 1);
    const isRanked = later.some(({ kind }) => kind === 'top' || kind === 'summarise');
    const isSeries = later.some((stage) => collect(stage, 'change', 'running', 'rolling').length > 0);
    return this.summary!.by.filter(
      (group) =>
        is(group, 'period', 'cycle', 'bins') ||
        (group.kind === 'column' &&
          (isRanked || group.column === 'ticket' || (isSeries && this.times.includes(group)))),
    ).map((of) => ({ kind: 'not', of: { kind: 'empty', of } }));
  }

  groupOf(member: Item | undefined, figures: Scalar[]): Group {
    const { by } = this.summary!;
    const get = (expr: Expr) => {
      if (expr.kind === 'figure') return figures[expr.n - 1] ?? null;
      if (expr.kind === 'column' || by.some((group) => same(group, expr))) return valueOf(expr, member!);
      if (expr.kind !== 'overall') return undefined;
      const peers = this.peers(group, expr.within);
      return measureOf(expr.of, { rowsFor: (_, tests) => meeting(peers, tests) });
    };
    const group = { member, figures, get, run: this.tables.run };
    return group;
  }

  peers<Each extends Item>(item: Item, within: readonly Expr[], among = this.items as Each[]): Each[] {
    return among.filter((other) => same(this.values(within, other), this.values(within, item)));
  }

  summariseRows(at: number, given: Expr[]) {
    const { root, tables } = this;
    const { measures, by } = (this.summary = this.stages[at] as never as NonNullable<Run['summary']>);
    const looks = this.stages.flatMap((stage) => collect(stage, 'change', 'rolling'));
    const [look] = looks;
    const axis = this.times.at(-1);
    const isOnAxis = (test) =>
      is(test, 'compare', 'between', 'in') && same(test['left'] ?? test['of'], axis?.['of'] ?? axis);
    const asked = look && axis ? given.filter(isOnAxis) : [];
    let tests = given.flatMap((test) => (asked.includes(test) ? partOfPeriod(test, axis, looks) : test));
    let periods: Expr[] = [];
    if (look && !axis) {
      const { right } = tests[0] as never as { right: { start: string; end: string } };
      const back = (day: string) => {
        const date = new Date(timeOf(day));
        date.setUTCMonth(date.getUTCMonth() - (look['lag'] ? 12 : 1));
        return date.toISOString().slice(0, 10);
      };
      const before = { ...right, start: back(right.start), end: back(right.end) };
      periods = [tests[0], { ...tests[0], right: before } as Expr];
      tests = [{ kind: 'or', parts: periods }];
    }

    const homeOf = (aggregate) => {
      const read = tables.sourcesIn(root, aggregate);
      return read.find((source) => read.every((other) => tables.fixes(source, other))) ?? root;
    };
    const homes = measures.flatMap(aggregatesIn).map(homeOf);
    const grouped = tables.sourcesIn(root, ...by);
    if (grouped.includes(root)) homes.push(root);
    const required = [...grouped, ...(homes.includes(root) ? [] : [root])];
    const keyOf = (item: Item) => JSON.stringify(this.values(by, item));
    const rowsOfHome = (home: string, ...read: Expr[]) =>
      meeting(
        tables.select(root, home, tests, required, tables.sourcesIn(root, ...read)),
        this.presences(at),
      );
    const members = groupedBy(
      homes.flatMap((home) => rowsOfHome(home)),
      keyOf,
    );

    function once(aggregate, rows: Joined[]): Joined[] {
      const home = homeOf(aggregate);
      const isPerTicket = aggregate.of?.column === 'toll';
      const identity = ({ rows: { [home]: row } }: Joined) => (isPerTicket && row!.ticket) || row;
      return [...new Map(rows.map((item) => [identity(item), item])).values()];
    }
    const figure = (key: string, measure: Expr, period?: Expr) =>
      measureOf(
        measure,
        {
          isShared: new Set(homes).size > 1,
          rowsFor: (aggregate, filters) => {
            const rows = rowsOfHome(homeOf(aggregate), aggregate, ...filters).filter(
              (item) => keyOf(item) === key,
            );
            return once(aggregate, meeting(rows, filters));
          },
        },
        period ? [period] : [],
      );
    if (by.length === 0 && members.length === 0) members.push(['[]', []]);
    this.all = members.map(([key, rows]) =>
      this.groupOf(
        rows[0],
        measures.map((measure) => figure(key, measure, periods[0])),
      ),
    );
    if (periods[1])
      this.earlier = new Map(members.map(([key], n) => [this.all[n], figure(key, measures[0], periods[1])]));
    this.summarised(
      this.all.filter((_, n) => asked.length === 0 || meeting(members[n][1], asked).length > 0),
    );
  }

  summariseGroups(at: number) {
    const { measures, by } = (this.summary = this.stages[at] as never as NonNullable<Run['summary']>);
    const rows = meeting(this.items, this.presences(at));
    const keyOf = (item: Item) =>
      this.values(by, item).map((value) => (typeof value === 'number' ? value.toFixed(9) : value));
    const members =
      by.length > 0 ? groupedBy(rows, (item) => JSON.stringify(keyOf(item))).map(([, own]) => own) : [rows];
    this.all = members.map((own) =>
      this.groupOf(
        own[0],
        measures.map((measure) => measureOf(measure, { rowsFor: (_, tests) => meeting(own, tests) })),
      ),
    );
    this.summarised(this.all);
  }

  summarised(items: Group[]) {
    const { by } = this.summary!;
    const hasOrder = this.times.length > 0 || by.some((group) => is(group, 'cycle', 'bins', 'figure'));
    [this.items, this.derived, this.emptyLast] = [items, 0, false];
    // An earlier figure that is a group has no name at this stage.
    this.order = hasOrder ? by.map((of) => ({ of, isGroup: true })) : [];
  }

  comparing(order = this.order, emptyLast = this.emptyLast) {
    const keys = ({ of, isGroup }: Order & { isGroup?: boolean }, item) => {
      const [first, ...names] = this.values([of], isGroup ? item.member : item);
      const isLabel = of.kind === 'bins' && of.edges.length > 1;
      return [...names, isLabel ? binLabels(of.edges).indexOf(first as string) : first];
    };
    return (a: Item, b: Item): number => {
      for (const each of order) {
        const others = keys(each, b);
        for (const [at, x] of keys(each, a).entries()) {
          const y = others[at];
          if ((x === null) !== (y === null)) return (x === null) === (emptyLast || !!each.down) ? 1 : -1;
          if (compare(x, y) !== 0) return compare(x, y) * (each.down ? -1 : 1);
        }
      }
      return 0;
    };
  }

  rank(item: Item, order: readonly Order[], within: readonly Expr[]): number {
    return (
      1 + this.peers(item, within).filter((other) => this.comparing(order, true)(other, item) < 0).length
    );
  }

  /** Counts periods from some beginning. */
  position(item: Item): number {
    const axis = this.times.at(-1) as never as { kind: string; unit?: string; column?: string };
    const [value, year] = this.values(this.times, item).reverse();
    if (axis.column === 'month') return Number(year) * 12 + Number(value);
    if (axis.column === 'year' || axis.unit === 'year') return Number(value);
    if (axis.kind === 'column')
      return new Set(
        this.all.map((other) => this.values(this.times, other)[0]).filter((day) => day! < value!),
      ).size;
    const [whole, part] = String(value).split(/-Q?/).map(Number);
    if (axis.unit === 'month' || axis.unit === 'quarter')
      return whole * (axis.unit === 'month' ? 12 : 4) + part;
    return Math.floor(timeOf(value) / 86_400_000 / (axis.unit === 'week' ? 7 : 1));
  }

  /** The figure of so many periods before; `undefined` where that is before the data, or is no number. */
  back(of: Expr, item: Item, steps: number): Scalar | undefined {
    const others = this.summary!.by.filter((group) => !this.times.includes(group));
    const wanted = this.position(item) - steps;
    const found = this.peers(item, others, this.all).find((other) => this.position(other) === wanted);
    if (found) return valueOf(of, found);
    const isCovered = wanted >= min(this.all, (other) => this.position(other))!;
    return isCovered && isAddedUp(this.summary!.measures[of['n'] - 1]) ? 0 : undefined;
  }

  calculate(calc: Expr, item: Item): Scalar {
    const total = (items: Item[]) =>
      measureOf({ kind: 'aggregate', fn: 'sum', of: calc['of'] }, { rowsFor: () => items });
    switch (calc.kind) {
      case 'share':
        return percent(valueOf(calc.of, item), total(this.peers(item, calc.within)));
      case 'rank':
        return this.rank(item, [calc], calc.within);
      case 'running': {
        const axis = this.times.at(-1)!;
        const peers = this.peers(
          item,
          this.summary!.by.filter((group) => group !== axis),
        );
        return total(peers.filter((other) => this.comparing([{ of: axis }])(other, item) <= 0));
      }
      case 'rolling': {
        const values = Array.from({ length: calc.periods }, (_, steps) => this.back(calc.of, item, steps));
        const known = values.filter((value) => value !== undefined) as number[];
        const isTotal = isAddedUp(this.summary!.measures[0]);
        if (calc.fn === 'avg') return (isTotal ? sum(known) / known.length : mean(known)) ?? null;
        const rows = this.peers(
          item,
          this.summary!.by.filter((group) => !this.times.includes(group)),
          this.all,
        );
        const distance = (other: Item) => this.position(item) - this.position(other);
        return total(rows.filter((other) => distance(other) >= 0 && distance(other) < calc.periods));
      }
      case 'change': {
        const steps = calc.lag ? (this.times.at(-1)?.['unit'] === 'quarter' ? 4 : 12) : 1;
        const before = (this.earlier ? this.earlier.get(item) : this.back(calc.of, item, steps)) ?? null;
        const value = valueOf(calc.of, item);
        return { previous: before, amount: arithmetic(value, '-', before), percent: growth(value, before) }[
          calc.as
        ];
      }
      default:
        return valueOf(calc, item);
    }
  }

  apply(at: number) {
    const stage = this.stages[at];
    if (stage.kind === 'keep') this.items = meeting(this.items, [stage.test]);
    if (stage.kind === 'summarise') this.summariseGroups(at);
    if (stage.kind === 'sort') [this.order, this.emptyLast] = [stage.order, false];
    if (stage.kind === 'derive') {
      const figures = this.items.map((item) => this.calculate(stage.of, item));
      this.items.forEach((item, n) => (item as Group).figures.push(figures[n]));
      const n = this.summary!.measures.length + ++this.derived;
      if (stage.of.kind === 'rank' && this.order.length === 0)
        this.order = [...stage.of.within, { kind: 'figure', n } as const].map((of) => ({ of }));
    }
    if (stage.kind !== 'top') return;
    const { count, skip = 0, order, within } = stage;
    [this.order, this.emptyLast] = [[...within.map((of) => ({ of })), ...order], true];
    if (within.length > 0) {
      this.items = this.items.filter((item) => this.rank(item, order, within) <= count);
      return;
    }
    const sorted = this.items.toSorted(this.comparing());
    if (
      [skip, skip + count].some(
        (cut) => cut > 0 && sorted[cut] && this.comparing()(sorted[cut - 1], sorted[cut]) === 0,
      )
    )
      throw new Tie();
    this.items = sorted.slice(skip, skip + count);
  }

  rowOf(item: Item): Scalar[] {
    const last = this.stages.at(-1);
    const { catalog } = this.tables;
    const shown = (exprs: readonly Expr[], from: Item, as: 'list' | 'group') =>
      this.values(unique(exprs.flatMap((expr) => spread(catalog, expr, as))), from);
    if (last?.kind === 'show') return shown(last.values, item, this.summary ? 'group' : 'list');
    if (!this.summary) return shown([rowsOf(this.root)], item, 'list');
    return [...shown(this.summary.by, (item as Group).member!, 'group'), ...(item as Group).figures];
  }

  tiers(): Scalar[][][] {
    const sorted = this.items.toSorted(this.comparing());
    if (this.stages.at(-1)?.['distinct']) return [unique(sorted.map((item) => this.rowOf(item)))];
    const tiers: Scalar[][][] = [];
    sorted.forEach((item, at) => {
      if (at === 0 || this.comparing()(sorted[at - 1], item) !== 0) tiers.push([]);
      tiers.at(-1)!.push(this.rowOf(item));
    });
    return tiers;
  }
}
