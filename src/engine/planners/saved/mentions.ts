/** The mentions that may fill a gap: only those that the linker is sure of. */
import type { ColumnId } from '../../catalog/catalog.ts';
import { periodFrom } from '../../link/calendar.ts';
import type { Links, PeriodLink, ValueLink } from '../../link/links.ts';
import { nameWords } from '../../text/name-words.ts';
import { overlaps } from '../../link/spans.ts';
import type { TimeUnit } from '../../sql/plan/schema.ts';
import { instantOf, startOf } from '../../text/calendar.ts';

/** "CA" is no sure Canada where a column of another kind stores it, as a state. */
export function sureValues({ values }: Links): ValueLink[] {
  const kindOf = ({ column }: ValueLink): string | undefined => nameWords(column).at(-1);
  const exact = values.filter(({ match }) => match === 'exact');
  const isRivalled = (alias: ValueLink): boolean =>
    exact.some(
      (other) => other.from === alias.from && other.to === alias.to && kindOf(other) !== kindOf(alias),
    );
  return values.filter(
    (link) => link.score >= 0.9 && (link.match === 'exact' || (link.match === 'alias' && !isRivalled(link))),
  );
}

/** Where the column is known, a word that it stores is its value, even one with other uses, such as "annual". */
export function valuesForColumn(links: Links): ValueLink[] {
  const sure = sureValues(links);
  return links.values.filter(
    (link) =>
      sure.includes(link) ||
      (link.match === 'exact' && links.words.slice(link.from, link.to).some(({ role }) => role !== 'stop')),
  );
}

export function sameColumn(a: ColumnId, b: ColumnId): boolean {
  return a.table === b.table && a.column === b.column;
}

/** "03/04/2024" is two periods on one span, and so is neither. A taught term, such as "quarter", may mean other dates. */
export function surePeriods({ periods, terms }: Links): PeriodLink[] {
  return periods.filter(
    (period) =>
      periods.filter(({ from, to }) => from === period.from && to === period.to).length === 1 &&
      !terms.some((term) => overlaps(term, period)),
  );
}

/** Whether the period is exactly one calendar year, month or other unit. */
export function isOne(unit: TimeUnit, period: PeriodLink): boolean {
  const start = instantOf(period.start);
  return startOf(start, unit).getTime() === start.getTime() && periodFrom(start, unit).end === period.end;
}
