/** Lays a pivot out as a triangle, where its rows are the periods in which things began and its columns what came after. */
import { UTCDate } from '@date-fns/utc';
import {
  differenceInCalendarDays,
  differenceInCalendarMonths,
  differenceInCalendarQuarters,
  differenceInCalendarYears,
} from 'date-fns';
import type { Cell } from '../engine/ports.ts';
import { datesNamed } from '../engine/query/periods.ts';
import type { Expr, PeriodUnit } from '../engine/query/query.ts';
import { is } from '../engine/query/tree.ts';
import { same } from '../engine/sql/plan/walk.ts';
import type { Pivot } from './pivot.ts';

const differences: Record<PeriodUnit, (later: Date, earlier: Date) => number> = {
  year: differenceInCalendarYears,
  quarter: differenceInCalendarQuarters,
  month: differenceInCalendarMonths,
  week: (later, earlier) => differenceInCalendarDays(later, earlier) / 7,
  day: differenceInCalendarDays,
};

const startOf = ([period]: readonly Cell[]): Date =>
  new UTCDate(`${datesNamed(String(period)).start}T00:00:00Z`);
const isPeriod = ([cell]: readonly Cell[]): boolean => /^\d{4}(-Q\d|(-\d\d){0,2})$/.test(String(cell));

/**
 * Nothing for any other pivot. `nothing` stands in a period that has passed with no rows. The columns have no totals, as
 * each would mix cohorts with those too young to reach it.
 */
export function asCohorts(
  pivot: Pivot,
  down: Expr,
  across: Expr,
  nothing: Cell,
  mostColumns: number,
): Pivot | undefined {
  if (!is(down, 'period') || !pivot.down.lines.every(isPeriod) || pivot.down.lines.length < 2)
    return undefined;
  const { lines } = pivot.across;
  const isAge =
    is(across, 'bins') &&
    is(across.of, 'duration') &&
    same(across.of.left, down.of) &&
    same(across.edges, [1]);
  const isDated = is(across, 'period') && across.unit === down.unit && lines.every(isPeriod);
  if (!isAge && !isDated) return undefined;

  const ages = pivot.down.lines.map((cohort) =>
    lines.map((line) => (isAge ? Number(line[0]) : differences[down.unit](startOf(line), startOf(cohort)))),
  );
  const filled = ages.map((row, at) => row.filter((_, column) => pivot.cells[at]![column] !== null));
  if (filled.flat().some((age) => age < 0)) return undefined;
  const reached = (isAge ? filled : ages).map((row) => Math.max(-1, ...row));
  const count = Math.max(...reached) + 1;
  const columns = Array.from({ length: Math.min(count, mostColumns) }, (_, age) => age);
  const cohortUnit = is(across, 'bins') && is(across.of, 'duration') ? across.of.unit : down.unit;
  return {
    ...pivot,
    across: {
      name: `${cohortUnit}s since`,
      labels: pivot.across.labels,
      lines: columns.map((age) => [age]),
      cut: count - columns.length,
    },
    cells: ages.map((row, at) =>
      columns.map((age) => pivot.cells[at]![row.indexOf(age)] ?? (age <= reached[at]! ? nothing : null)),
    ),
    cohortUnit,
  };
}
