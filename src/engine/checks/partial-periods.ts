/** A month in which the data stops is no month of poor sales. */
import { aggregate, column, select, table } from '../sql/plan/build.ts';
import { storedColumn } from '../query/fields.ts';
import { datesOf, nameOfDates, periodAround } from '../query/periods.ts';
import type { Node } from '../query/query.ts';
import { collect, conjuncts, is, pipelinesOf, stagesOf } from '../query/tree.ts';
import { testBefore } from '../query/time-axis.ts';
import { parseMoment } from '../sql/moments.ts';
import { spoken } from '../text/wording.ts';
import type { Fault } from './check.ts';
import type { Subject } from './subject.ts';

/** Months differ in length, so a gap between dates is usual up to this many times the mean. */
const UNEVEN = 1.1;
const WEEKEND = 2;
/** A longer stretch with no rows may be chance, while it is within this many gaps and this share of its period. */
const CHANCE = { gaps: 2.5, share: 0.05 };

export interface Cover {
  /** The first and the last day. None where the column holds no dates. */
  readonly ends: readonly string[];
  /** The mean number of days from one date to the next. */
  readonly gap: number;
}

const daysFrom = (start: string, end: string): number =>
  (Date.parse(end.slice(0, 10)) - Date.parse(start.slice(0, 10))) / 86_400_000;

export async function coverOf(
  { catalog, probes }: Pick<Subject, 'catalog' | 'probes'>,
  date: Node<'column'>,
): Promise<Cover> {
  const { profile } = storedColumn(catalog, date);
  if (!profile) return { ends: [], gap: 0 };
  const extremes = ['min', 'max'].map((fn) => aggregate(fn, column(date.table, date.column)));
  const found = profile.sampled
    ? (await probes.fact(select(extremes, { from: table(date.table) }))).rows[0]!
    : [profile.min, profile.max];
  const ends = found.map((end) => String(end).slice(0, 10));
  if (!ends.every(parseMoment)) return { ends: [], gap: 0 };
  return { ends, gap: Math.max(1, daysFrom(ends[0]!, ends[1]!) / Math.max(1, profile.distinct - 1)) };
}

/** Whether dates that start, or end, on `day` leave out part of the period in which it lies. */
export function cutsShort(day: string, isLast: boolean, { start, end }: Node<'dates'>, gap: number): boolean {
  const missing = isLast ? daysFrom(day, end) - 1 : daysFrom(start, day);
  const byChance = Math.min(CHANCE.gaps * gap, CHANCE.share * daysFrom(start, end));
  return start <= day && day < end && missing > Math.max(WEEKEND, UNEVEN * gap, byChance);
}

/** Each date whose periods are set side by side, with those of them that may hold a day. */
async function* comparedPeriods(
  subject: Subject,
): AsyncIterable<[Node<'column'>, (day: string) => [string, Node<'dates'>][]]> {
  const { query, catalog, context } = subject;
  const cells = new Set((await subject.result()).rows.flat());
  for (const pipeline of query ? pipelinesOf(query) : []) {
    const summaries = stagesOf(pipeline, 'summarise');
    const periods = (summaries[0]?.by ?? []).filter((group) => is(group, 'period'));
    for (const { unit, of } of periods) {
      if (of.kind !== 'column') continue;
      yield [
        of,
        (day) => {
          const dates = periodAround(day, unit);
          const name = unit === 'week' ? dates.start : nameOfDates(dates);
          return cells.has(name) ? [[unit === 'week' ? `the week of ${name}` : name, dates]] : [];
        },
      ];
    }
    const changes = periods.length > 0 ? [] : collect(pipeline, 'change');
    const kept = changes.length > 0 ? stagesOf(pipeline, 'keep').flatMap(({ test }) => conjuncts(test)) : [];
    const earlier = kept.flatMap(
      (test) =>
        (is(test, 'compare') &&
          is(test.right, 'dates', 'relative') &&
          testBefore(catalog, test, changes[0]!.lag)) ||
        [],
    );
    const narrowed = summaries
      .flatMap((stage) => collect(stage, 'where'))
      .flatMap(({ test }) => conjuncts(test));
    for (const test of [...kept, ...earlier, ...narrowed]) {
      if (
        !is(test, 'compare') ||
        test.op !== '=' ||
        !is(test.left, 'column') ||
        !is(test.right, 'dates', 'relative')
      )
        continue;
      const { start, end } = datesOf(test.right, context.now);
      const dates: Node<'dates'> = { kind: 'dates', start: start.slice(0, 10), end: end.slice(0, 10) };
      yield [
        test.left,
        (day) =>
          dates.start <= day && day < dates.end ? [[nameOfDates(dates).replace('..', ' to '), dates]] : [],
      ];
    }
  }
}

export async function* partialPeriods(subject: Subject): AsyncIterable<Fault> {
  if (!subject.query || subject.context.dataset.database.warehouse) return;
  for await (const [date, periodsAt] of comparedPeriods(subject)) {
    const { ends, gap } = await coverOf(subject, date);
    for (const [isLast, day] of ends.entries()) {
      for (const [name, dates] of periodsAt(day)) {
        if (!cutsShort(day, isLast > 0, dates, gap)) continue;
        const message = `The data covers only part of ${name}: its ${isLast ? 'latest' : 'earliest'} ${spoken(date.column)} is ${day}.`;
        yield { kind: 'partial-period', message };
      }
    }
  }
}
