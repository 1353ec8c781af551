/** Lengths of time that one cell does not prove to be such: `3:45`, which has two readings, and `45m`. */
import { duration } from '../duckdb/column-type.ts';
import { textPlan, typedPlan, type ColumnPlan, type ColumnReading } from './column-reading.ts';
import type { Fit } from './column-tally.ts';
import { readClock } from './dates.ts';
import { unitOfClock } from './headings.ts';

export function clockPlan(column: ColumnReading, { marks, areEquallyLong }: Fit): ColumnPlan | undefined {
  const { name, own, tally, remark } = column;
  const isShort = marks.has('short') || marks.has('past-a-day');
  if (!isShort && !marks.has('units')) return undefined;
  // A race has 59:10 beside 1:02:03.
  const unit = own.clock ?? unitOfClock(name) ?? (marks.has('long') ? 'minutes' : undefined);
  const choices = {
    'Hours and minutes': `clock.${name}=hours`,
    'Minutes and seconds': `clock.${name}=minutes`,
  };
  if (unit || !isShort) {
    const say = (names: string): string => `${names} is read as lengths of time, so 3:45 is over 3 ${unit}.`;
    if (isShort && !own.clock)
      remark('read-as', say, { key: name, choices, isDoubt: !unitOfClock(name) && !marks.has('past-a-day') });
    return typedPlan(column, duration, (cell) => readClock(cell, unit)?.value);
  }
  const say = (names: string): string =>
    `${names} is read as text, since ${tally.first} may be hours and minutes, or minutes and seconds.`;
  const onlyIf = areEquallyLong ? 'added' : 'added-or-ranked';
  remark('read-as', say, { key: name, isDoubt: true, onlyIf, choices });
  return textPlan(column);
}
