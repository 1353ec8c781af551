/** What `change`, `running` and `rolling` run along: a group of periods, or else the period of a `keep`. */
import type { Catalog } from '../catalog/catalog.ts';
import { holdsYears } from '../catalog/contents.ts';
import { fail } from '../sql/plan/fault.ts';
import { same } from '../sql/plan/walk.ts';
import { nameWords } from '../text/name-words.ts';
import { storedColumn } from './fields.ts';
import { periodBefore } from './periods.ts';
import { periodUnits, type Expr, type PeriodUnit } from './query.ts';
import { sortOf } from './sorts.ts';
import { is, literal, ownFields } from './tree.ts';

/** The unit of a column of numbered periods, such as years. */
function numberedUnit(catalog: Catalog, expr: Expr): PeriodUnit | undefined {
  if (expr.kind !== 'column') return undefined;
  const column = storedColumn(catalog, expr);
  const words = nameWords(column.name);
  return holdsYears(column) ? 'year' : periodUnits.find((unit) => words.at(-1) === unit || words[0] === unit);
}

export interface Axis {
  readonly group: Expr;
  /** Absent where the groups only have an order. */
  readonly unit?: PeriodUnit;
}

export function timeAxis(catalog: Catalog, groups: readonly Expr[]): Axis | undefined {
  const axes = groups.flatMap((group): Axis[] => {
    if (group.kind === 'period') return [{ group, unit: group.unit }];
    if (group.kind === 'cycle') return [{ group }];
    const unit = sortOf(catalog, group) === 'date' ? undefined : numberedUnit(catalog, group);
    return unit || sortOf(catalog, group) === 'date' ? [{ group, unit }] : [];
  });
  const fineness = ({ unit }: Axis): number => (unit ? periodUnits.indexOf(unit) : -1);
  return axes.sort((a, b) => fineness(b) - fineness(a))[0];
}

/** Whether a condition tests nothing but the dates of an axis. */
export function isOnAxis(test: Expr, { group }: Axis): boolean {
  const date = group.kind === 'period' ? group.of : group;
  const tested = test.kind === 'compare' ? test.left : is(test, 'between', 'in') ? test.of : undefined;
  return same(tested, date) && ownFields(test).length === 1;
}

/** For a condition that picks one period, the same on the period before. */
export function testBefore(catalog: Catalog, test: Expr, lag?: PeriodUnit): Expr | undefined {
  if (test.kind !== 'compare' || test.op !== '=') return undefined;
  const { left, right } = test;
  if (is(right, 'dates', 'relative')) return { ...test, right: periodBefore(right, lag) };
  const unit = left.kind === 'cycle' ? left.part : numberedUnit(catalog, left);
  if (!unit || right.kind !== 'literal' || typeof right.value !== 'number') return undefined;
  if ((lag ?? unit) !== unit) return undefined;
  if (right.value <= 1) fail('shape', 'The period before lies in another year: name its year.');
  return { ...test, right: literal(right.value - 1) };
}
