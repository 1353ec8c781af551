/**
 * Summarises stored rows so that each aggregate takes each row of its home once in a group. Aggregates with one home
 * share a SELECT. Those of several homes are taken apart, stacked, and brought together by their groups.
 */
import { columnAt } from '../../catalog/lookup.ts';
import { aggregate, binary, call, column, literal, output } from '../../sql/plan/build.ts';
import type { AggregateExpr, Plan, Select, Expr as Sql } from '../../sql/plan/schema.ts';
import { collect, compact, map, same, type PlanNode } from '../../sql/plan/walk.ts';
import { entityOf } from '../fields.ts';
import { unique } from '../normal.ts';
import type { Expr } from '../query.ts';
import { columnOf, isField, ownFields } from '../tree.ts';
import { orZero, when } from './arithmetic.ts';
import { lowerMeasure } from './measures.ts';
import { lowerNamed, lowerRowValue, onChildrenThatExist } from './rows.ts';
import { Joined, type Scope } from './scope.ts';
import { sourcesIn } from '../../sql/plan/columns.ts';

export type Clauses = Omit<Select, 'kind' | 'outputs'>;

export interface Selection {
  readonly where?: Sql;
  /** The sources in which a row must have a match. */
  readonly required: readonly string[];
  readonly groups: readonly Sql[];
  /** Adds a last figure, which is empty for a group in which no row meets this. */
  readonly marked?: Sql;
}

export interface Summary {
  readonly clauses: Clauses;
  readonly groups: readonly Sql[];
  readonly figures: readonly Sql[];
}

/** A source's rows or, with `entity`, the things that its rows repeat. */
interface Home {
  readonly source: string;
  readonly entity?: string;
}

interface Taken {
  readonly aggregate: AggregateExpr;
  readonly home: Home;
}

const ignoresRepeats = ({ fn, distinct }: AggregateExpr): boolean => distinct || fn === 'min' || fn === 'max';
const placeholder = (at: number): Sql => column('\0', String(at));

export function summariseRows(measures: readonly Expr[], selection: Selection, scope: Scope): Summary {
  const all: Taken[] = [];
  function over(taken: AggregateExpr, from: Expr): Sql {
    const terms = termsOf(taken, from, scope);
    if (terms) return binary(orZero(over(terms.left, from)), terms.op, orZero(over(terms.right, from)));
    const home = homeOf(taken, from, scope);
    if (!ignoresRepeats(taken) && !fixesGroups(home, selection.groups, scope))
      scope.lowering.straddling?.add(from);
    const filter = taken.filter && onChildrenThatExist(taken.filter, home.source, scope, selection.required);
    const each = { aggregate: { ...taken, ...(filter && { filter }) }, home };
    const known = all.findIndex((other) => same(other, each));
    return placeholder(known < 0 ? all.push(each) - 1 : known);
  }
  const formulas = measures.map((measure) =>
    lowerMeasure(measure, {
      value: (expr) => lowerRowValue(expr, scope),
      named: (expr) => lowerNamed(expr, scope),
      over,
    }),
  );
  const homes = unique(all.map(({ home }) => home));
  const isIdle = homes.every(({ source }) => source !== scope.root);
  if (isIdle && sourcesIn(...selection.groups).includes(scope.root)) homes.push({ source: scope.root });
  if (selection.marked) {
    const mark = { ...aggregate('max', literal(1)), filter: selection.marked };
    const marks = homes.map((home) => placeholder(all.push({ aggregate: mark, home }) - 1));
    formulas.push(marks.length > 1 ? call('coalesce', ...marks) : marks[0]!);
  }
  const { clauses, groups, figures } = byHomes(all, homes, selection, scope);
  const hasSeveral = unique(homes.map(({ source }) => source)).length > 1;
  function filled(node: PlanNode): PlanNode {
    if (node.kind !== 'column' || node.source !== '\0') return node;
    const at = Number(node.name);
    const { fn, filter } = all[at]!.aggregate;
    // A group that is there for another table's rows has a sum of 0, so that a difference of two is not empty.
    return hasSeveral && fn === 'sum' && !filter ? orZero(figures[at]!) : figures[at]!;
  }
  return { clauses, groups, figures: formulas.map((formula) => map(formula, filled)) };
}

/** The two sums in `sum(amount + freight)`, where the freight is an order's and the amount a line's. */
function termsOf(taken: AggregateExpr, from: Expr, scope: Scope) {
  const [arg] = taken.args;
  if (taken.fn !== 'sum' || arg?.kind !== 'binary' || (arg.op !== '+' && arg.op !== '-')) return undefined;
  const [left, right] = [arg.left, arg.right].map((side) => ({ ...taken, args: [side] }));
  const isOfEntity = (side: AggregateExpr): boolean =>
    homeOf(side, from, scope).entity !== undefined || termsOf(side, from, scope) !== undefined;
  const isMixed = !homeOf(taken, from, scope).entity && [left!, right!].some(isOfEntity);
  return isMixed && !taken.distinct ? { left: left!, op: arg.op, right: right! } : undefined;
}

/** Whether each row of a home is in one group at most. */
function fixesGroups({ source, entity }: Home, groups: readonly Sql[], scope: Scope): boolean {
  const isFixed = (table: string, name: string): boolean =>
    name === entity || columnAt(scope.lowering.catalog, { table, column: name })?.per === entity;
  const read = groups.flatMap((group) => collect(group, 'column'));
  return (
    !new Joined(scope, source, sourcesIn(...groups)).repeats(source) &&
    (!entity || read.every(({ source: own, name }) => isFixed(scope.tableOf(own!), name)))
  );
}

function homeOf(taken: AggregateExpr, from: Expr, scope: Scope): Home {
  const { catalog } = scope.lowering;
  const named = from.kind === 'correlation' ? ownFields(from).map((field) => scope.sourceOf(field)) : [];
  // A value that is defined for each line stands once for each, even where it only reads the line's product.
  const defined = from.kind === 'aggregate' && from.of.kind === 'named' ? [scope.sourceOf(from.of)] : [];
  const sources = [...named, ...defined, ...sourcesIn(...taken.args)].filter(
    (name) => !scope.lookups.has(name),
  );
  const counted = from.kind === 'count' ? from.of : from;
  const [first = counted && isField(counted) ? scope.sourceOf(counted) : scope.root] = sources;
  const joined = new Joined(scope, first, sources);
  const source = joined.sources.find((each) => !joined.repeats(each)) ?? first;

  const read = taken.args.flatMap((arg) => collect(arg, 'column'));
  const entity =
    read.every((each) => each.source === source) &&
    entityOf(
      catalog,
      read.map(({ name }) => columnOf(scope.tableOf(source), name)),
    );
  const isPerEntity = entity && !ignoresRepeats(taken) && named.length === 0;
  return isPerEntity ? { source, entity } : { source };
}

function byHomes(all: readonly Taken[], homes: readonly Home[], selection: Selection, scope: Scope): Summary {
  const { root } = scope;
  // A table that nothing else names says by which way the others are joined.
  const isIdle = homes.every(({ source }) => source !== root);
  const required = isIdle ? [root, ...selection.required] : selection.required;
  const arm = (home: Home, start = home.source): Summary => {
    const own = all.filter((each) => same(each.home, home)).map((each) => each.aggregate);
    return summariseHome(own, home, start, { ...selection, required }, scope);
  };
  const [first = { source: root }] = homes;
  if (homes.length <= 1) return arm(first);
  if (all.every(({ home }) => same(home, first))) {
    const around = new Joined(scope, root, sourcesIn(selection.where, ...selection.groups));
    if (!around.repeats(root) && !around.sources.includes(first.source)) return arm(first, root);
  }

  const groupNames = selection.groups.map((_, at) => `group ${at + 1}`);
  const arms = homes.map((home): Select => {
    const { clauses, groups, figures } = arm(home);
    const own = all.filter((each) => same(each.home, home));
    const values = all.map((each, at) => {
      const figure = figures[own.indexOf(each)] ?? nothingLike(each.aggregate, scope);
      return output(figure, `figure ${at + 1}`);
    });
    return {
      kind: 'select',
      outputs: [...groups.map((group, at) => output(group, groupNames[at])), ...values],
      ...clauses,
    };
  });
  const query = arms.reduce<Plan>(
    (left, right, at) => (at ? { kind: 'set', op: 'union all', left, right } : right),
    arms[0]!,
  );
  const groups = groupNames.map((name) => column('parts', name));
  const figures = all.map(({ aggregate: { fn } }, at) => {
    const figure = aggregate('max', column('parts', `figure ${at + 1}`));
    return fn === 'count' ? orZero(figure) : figure;
  });
  return {
    clauses: compact({ from: { kind: 'query', query, alias: 'parts' }, groupBy: groups }),
    groups,
    figures,
  };
}

/** PostgreSQL takes a bare NULL in two arms of a union for text. */
function nothingLike({ fn, args: [arg] }: AggregateExpr, scope: Scope): Sql {
  const isPicked = fn === 'min' || fn === 'max';
  const id = isPicked && arg?.kind === 'column' && { table: scope.tableOf(arg.source!), column: arg.name };
  const to = id ? columnAt(scope.lowering.catalog, id)?.type : 'integer';
  const isLabel = isPicked && (arg?.kind === 'bucket' || arg?.kind === 'case');
  return !to || to === 'other' || isLabel ? literal(null) : { kind: 'cast', operand: literal(null), to };
}

function summariseHome(
  own: readonly AggregateExpr[],
  { source, entity }: Home,
  start: string,
  { where, required, groups }: Selection,
  scope: Scope,
): Summary {
  const joined = new Joined(scope, start, [source, ...required, ...sourcesIn(where, ...groups, ...own)]);
  const inner = [...required, ...sourcesIn(...groups)];
  const isRepeated = entity !== undefined || joined.repeats(source);
  const key =
    !isRepeated || own.every(ignoresRepeats) ? [] : entity ? [column(source, entity)] : joined.keyOf(source);
  const aggregates = own.map((taken): AggregateExpr => {
    if (taken.args.length > 0) return taken;
    if (key.length === 1) return { ...taken, args: key, distinct: true };
    return start === source ? taken : { ...taken, args: [joined.presenceOf(source)] };
  });
  const clauses = compact({ ...joined.clauses(inner), where });
  if (!isRepeated || aggregates.every(ignoresRepeats))
    return { clauses: compact({ ...clauses, groupBy: unique(groups) }), groups, figures: aggregates };

  const values = aggregates.map(({ args: [arg = literal(1)], filter }, at) =>
    output(aggregate('max', filter ? when(filter, arg) : arg), `value ${at + 1}`),
  );
  const outputs = [...groups.map((group, at) => output(group, `group ${at + 1}`)), ...values];
  // Lines that belong to no entity are each their own.
  const loose =
    entity &&
    columnAt(scope.lowering.catalog, { table: scope.tableOf(source), column: entity })?.profile?.nullShare;
  const strays = loose
    ? joined.keyOf(source).map((part) => when({ kind: 'isNull', operand: key[0]! }, part))
    : [];
  const query: Select = {
    kind: 'select',
    outputs,
    ...clauses,
    ...joined.clauses(inner),
    groupBy: unique([...key, ...strays, ...groups]),
  };
  const outer = groups.map((_, at) => column('once', `group ${at + 1}`));
  return {
    clauses: compact({ from: { kind: 'query', query, alias: 'once' }, groupBy: outer }),
    groups: outer,
    figures: aggregates.map(({ filter: _, args, ...taken }, at) => ({
      ...taken,
      args: [column('once', `value ${at + 1}`), ...args.slice(1)],
    })),
  };
}
