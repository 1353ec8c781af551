/** Periods and weekdays in a table that keeps the parts of a date in columns of their own. */
import type { Catalog, Column, Table } from '../catalog/catalog.ts';
import { holdsYears } from '../catalog/contents.ts';
import type { Scalar } from '../sql/plan/schema.ts';
import { nameWords } from '../text/name-words.ts';
import { fold } from '../text/spelling.ts';
import { monthNames, weekdayNames } from './calendar.ts';
import type { CycleLink, Links, PeriodLink, ValueLink } from './links.ts';
import { nameIndexOf } from './name-index.ts';

export interface StoredPart {
  readonly column: string;
  readonly values: readonly Scalar[];
}

const valuesOf = ({ profile }: Column): Scalar[] => profile?.frequent.map(({ value }) => value) ?? [];

/** -1 for a value that is none of the names, whole or cut short. */
function placeAmong(names: readonly string[], value: Scalar): number {
  const text = fold(String(value));
  return text.length < 3 ? -1 : names.findIndex((name) => name.startsWith(text));
}

/** "Weekends", in each column that holds the names of days. */
export function weekdayLinks(cycles: readonly CycleLink[], catalog: Catalog): ValueLink[] {
  return [...new Set(cycles.map(({ from }) => from))].flatMap((from) => {
    const days = cycles.filter((cycle) => cycle.from === from).map(({ value }) => value);
    if (days.length < 2) return [];
    return nameIndexOf(catalog).columns.flatMap(({ table, column }): ValueLink[] => {
      const values = valuesOf(column).filter((value) => days.includes(placeAmong(weekdayNames, value)));
      return values.length < 2
        ? []
        : [{ from, to: from + 1, table, column: column.name, values, match: 'alias', score: 0.9 }];
    });
  });
}

/** The values of a column of months or quarters that make up the months `first` to `last`, if any do. */
function within(column: Column, unit: string, first: number, last: number): Scalar[] {
  const length = unit === 'month' ? 1 : 3;
  const endOf = (value: Scalar): number =>
    length * (Number(/^q?(\d\d?)$/i.exec(String(value))?.[1]) || placeAmong(monthNames, value) + 1);
  const values = valuesOf(column);
  const fits = (first - 1) % length === 0 && last % length === 0;
  return fits && values.every((value) => endOf(value) >= 1 && endOf(value) <= 12)
    ? values.filter((value) => first <= endOf(value) && endOf(value) <= last)
    : [];
}

/** "Q3 2023" as a year and its months, for each pair of columns such as `sale_year` and `sale_month`. */
export function storedParts(
  { from, start, end, relative }: PeriodLink,
  { words }: Pick<Links, 'words'>,
  table: Table,
): (readonly [StoredPart, StoredPart])[] {
  const [year = 0, first = 0] = start.split('-').map(Number);
  const [endYear = 0, next = 0] = end.split('-').map(Number);
  const last = (endYear - year) * 12 + next - 1;
  const hasYear = relative !== undefined || words.slice(from).some(({ reads }) => /\d\d|year/.test(reads));
  const isWholeMonths = [start, end].every((day) => day.endsWith('-01'));
  if (!hasYear || !isWholeMonths || last > 12 || last - first === 11) return [];

  const shown = table.columns.filter(({ hidden }) => !hidden);
  return shown.filter(holdsYears).flatMap((years) =>
    ['month', 'quarter'].flatMap((unit) => {
      const name = nameWords(years.name).join(' ');
      const twin = name.includes('year') && name.replace('year', unit);
      const column = shown.find(
        (other) =>
          nameWords(other.name)
            .join(' ')
            .replace(/ (name|number)$/, '') === twin,
      );
      const values = column ? within(column, unit, first, last) : [];
      if (!column || values.length === 0) return [];
      return [
        [
          { column: years.name, values: [year] },
          { column: column.name, values },
        ] as const,
      ];
    }),
  );
}
