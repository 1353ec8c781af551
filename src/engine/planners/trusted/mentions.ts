/** The mentions that may fill a gap: only those that the linker is sure of. */
import type { ColumnId } from '../../catalog/catalog.ts';
import { instantOf, periodFrom, startOf } from '../../link/calendar.ts';
import type { Links, PeriodLink, ValueLink } from '../../link/links.ts';
import type { TimeUnit } from '../../plan/schema.ts';

export function sureValues({ values }: Links): ValueLink[] {
  return values.filter(({ match, score }) => (match === 'exact' || match === 'alias') && score >= 0.9);
}

export function sameColumn(a: ColumnId, b: ColumnId): boolean {
  return a.table === b.table && a.column === b.column;
}

/** "03/04/2024" is two periods on one span, and so is neither. */
export function surePeriods({ periods }: Links): PeriodLink[] {
  return periods.filter(
    (period) => periods.filter(({ from, to }) => from === period.from && to === period.to).length === 1,
  );
}

/** Whether the period is exactly one calendar year, month or other unit. */
export function isOne(unit: TimeUnit, period: PeriodLink): boolean {
  const start = instantOf(period.start);
  return startOf(start, unit).getTime() === start.getTime() && periodFrom(start, unit).end === period.end;
}
