/** Lowers a `summarise`: over stored rows, or over the rows that the stages before it gave. */
import { roleOf } from '../../catalog/roles.ts';
import { aggregate, and, compare, isPresent, literal } from '../../sql/plan/build.ts';
import type { Expr as Sql } from '../../sql/plan/schema.ts';
import { compact, same } from '../../sql/plan/walk.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { isCarried } from '../check.ts';
import { spread, storedColumn, tableAt } from '../fields.ts';
import { unique } from '../normal.ts';
import type { Expr, Stage, StageOf } from '../query.ts';
import { sortOf } from '../sorts.ts';
import { timeAxis } from '../time-axis.ts';
import { collect, figure, is, ownFields } from '../tree.ts';
import { binPosition } from './bins.ts';
import { periodPosition } from './calculations.ts';
import { Level, type Slot } from './level.ts';
import { lowerMeasure } from './measures.ts';
import { lowerFilter, lowerRowValue, mayBeEmpty } from './rows.ts';
import type { Scope } from './scope.ts';
import { summariseRows, type Summary } from './summary.ts';
import { holdsBlanks } from './values.ts';

/** A measure that later steps need, and that is not shown. */
export interface Extra {
  readonly meaning: string;
  readonly measure: Expr;
}

export interface Grouping {
  readonly stage: StageOf<'summarise'>;
  readonly later: readonly Stage[];
  readonly extras: readonly Extra[];
  readonly asked?: Expr;
  nameOf(expr: Expr): string;
}

/** Whether rows with no value for a group are in none. */
export function dropsEmpty(catalog: Catalog, group: Expr, later: readonly Stage[]): boolean {
  if (is(group, 'period', 'cycle', 'bins')) return true;
  if (group.kind !== 'column') return false;
  const role = roleOf(tableAt(catalog, group), storedColumn(catalog, group), catalog);
  const isAxis = later.some((stage) => collect(stage, 'change', 'running', 'rolling').length > 0);
  if (role === 'identifier' || (isAxis && timeAxis(catalog, [group]))) return true;
  return later.some(({ kind }) => kind === 'top' || kind === 'summarise');
}

/** A figure that is a group is known by its negative, as the new figures take over its number. */
export const asGroup = (group: Expr): Expr => (group.kind === 'figure' ? figure(-group.n) : group);

function groupSlots(
  { stage, later, nameOf }: Grouping,
  catalog: Catalog,
  value: (expr: Expr) => Sql,
  before?: Level,
): Slot[] {
  const carried = later
    .flatMap((each) => ownFields(each))
    .filter((field) => isCarried(stage.by, field) && (field.kind !== 'rows' || field.whole));
  const values = unique([...stage.by, ...carried].flatMap((group) => spread(catalog, group, 'group')));
  const isSeries = later.some((each) => collect(each, 'change', 'rolling').length > 0);
  // A later summary may run along another of these periods.
  const last = later.findLast((each) => each.kind === 'summarise') ?? stage;
  const axes = isSeries ? [stage, last].map(({ by }) => timeAxis(catalog, by)?.group) : [];
  const positions = stage.by.flatMap((group): Slot[] => {
    const placed = (sql: Sql): Slot[] => [{ meaning: { position: group }, sql, name: 'position' }];
    const known = before?.find({ position: group });
    if (known) return placed(known);
    if (group.kind === 'bins' && group.edges.length > 1) return placed(binPosition(group, value(group.of)));
    return axes.some((axis) => same(axis, group)) && group.kind === 'period'
      ? placed(periodPosition(group, value(group.of)))
      : [];
  });
  return [
    ...values.map((meaning) => ({ meaning: asGroup(meaning), sql: value(meaning), name: nameOf(meaning) })),
    ...positions,
  ];
}

function presences(
  { stage, later }: Grouping,
  scope: Scope,
  value: (expr: Expr) => Sql,
  before?: Level,
): Sql[] {
  const { catalog } = scope.lowering;
  const reads = stage.by
    .filter((group) => dropsEmpty(catalog, group, later))
    .map((group) => (is(group, 'period', 'cycle', 'bins') && !before?.find(group) ? group.of : group));
  return unique(reads).flatMap((read) => {
    const hasBlanks = holdsBlanks(read, catalog) && sortOf(catalog, read) !== 'text';
    if (hasBlanks) return value({ kind: 'not', of: { kind: 'empty', of: read } });
    return read.kind !== 'column' || mayBeEmpty(read, scope) ? isPresent(value(read)) : [];
  });
}

function slotsOf(
  { stage, extras, asked, nameOf }: Grouping,
  groups: readonly Slot[],
  summary: Summary,
): Slot[] {
  const figures = [
    ...stage.measures.map((measure, at) => ({
      meaning: figure(at + 1),
      name: nameOf(measure),
      isNeverEmpty: measure.kind === 'count',
    })),
    ...extras.map(({ meaning }) => ({ meaning, name: meaning.split(' ')[0]! })),
    ...(asked ? [{ meaning: 'asked', name: 'asked' }] : []),
  ];
  return [
    ...groups.map((slot, at) => ({ ...slot, sql: summary.groups[at]! })),
    ...figures.map((slot, at) => ({ ...slot, sql: summary.figures[at]! })),
  ];
}

const measuresOf = ({ stage, extras }: Grouping): Expr[] => [
  ...stage.measures,
  ...extras.map(({ measure }) => measure),
];

export function groupRows(grouping: Grouping, test: Expr | undefined, scope: Scope): Level {
  const value = (expr: Expr): Sql => lowerRowValue(expr, scope);
  const { catalog } = scope.lowering;
  const isFilter = (group: Expr): boolean => group.kind === 'named' && sortOf(catalog, group) === 'test';
  const groups = groupSlots(grouping, catalog, (group) =>
    isFilter(group) ? compare(value(group), 'is', literal(true)) : value(group),
  );
  const { where, required } = lowerFilter(test, scope);
  const selection = {
    where: and(where, ...presences(grouping, scope, value)),
    required,
    groups: groups.map(({ sql }) => sql),
    marked: grouping.asked && value(grouping.asked),
  };
  const summary = summariseRows(measuresOf(grouping), selection, scope);
  return new Level(scope.lowering, summary.clauses, slotsOf(grouping, groups, summary), true);
}

export function groupAgain(grouping: Grouping, level: Level, scope: Scope): void {
  if (level.slots.length === 0) level.add('row', literal(1), 'one');
  level.wrap();
  const value = (expr: Expr): Sql => level.value(expr);
  const groups = groupSlots(grouping, scope.lowering.catalog, value, level);
  const keys = groups.map(({ sql }) => sql);
  const figures = measuresOf(grouping).map((measure) =>
    lowerMeasure(measure, { value, named: (expr) => aggregate('sum', value(expr)), over: (taken) => taken }),
  );
  const where = and(...presences(grouping, scope, value, level));
  level.clauses = compact({ ...level.clauses, where, groupBy: unique(keys) });
  level.slots = slotsOf(grouping, groups, { clauses: level.clauses, groups: keys, figures });
  level.isGrouped = true;
}
