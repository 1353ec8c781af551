/** The periods of an example's question that can be found in its plan, in any of the ways that SQL spells one. */
import type { Catalog } from '../../catalog/catalog.ts';
import { columnAt } from '../../catalog/lookup.ts';
import { instantOf, moved } from '../../link/calendar.ts';
import type { Links, PeriodLink } from '../../link/links.ts';
import { and, compare, literal } from '../../plan/build.ts';
import type { Expr, TimeUnit } from '../../plan/schema.ts';
import { parseMoment, resolveTime } from '../../sql/moments.ts';
import { holdsYears } from '../builtin/column-kinds.ts';
import type { Constant, Test } from './constants.ts';
import { isOne, surePeriods } from './mentions.ts';
import { valueOf, type Slot } from './slots.ts';

/** How one constant reads for a period. Nothing if that spelling cannot say it. */
type Spelling = (period: PeriodLink) => Expr | undefined;

function edge(period: PeriodLink, which: 'start' | 'end'): Expr {
  const { unit, relative } = period;
  if (!relative) return literal(period[which], period[which].length > 10 ? 'timestamp' : 'date');
  return { kind: 'relativeTime', unit, offset: relative[`${which}Offset`], start: relative.start };
}

function lastDay({ end }: PeriodLink): string | undefined {
  return end.length > 10 ? undefined : moved(instantOf(end), 'day', -1).toISOString().slice(0, 10);
}

/** `2024`, `2024-Q1`, `2024-03` or `2024-03-31`. */
function label(unit: TimeUnit, period: PeriodLink): string | undefined {
  if (!isOne(unit, period)) return undefined;
  const { start } = period;
  if (unit === 'quarter') return `${start.slice(0, 4)}-Q${Math.ceil(Number(start.slice(5, 7)) / 3)}`;
  return start.slice(0, { year: 4, month: 7 }[unit as string] ?? 10);
}

function momentOf({ expr }: Constant, now: string): string | undefined {
  if (expr.kind === 'relativeTime') return resolveTime(expr, now);
  return typeof expr.value === 'string' ? parseMoment(expr.value) : undefined;
}

function boundSpelling(constant: Constant, { op }: Test, old: PeriodLink, now: string): Spelling | undefined {
  const moment = momentOf(constant, now);
  if (moment === undefined) return undefined;
  if (op === '>=' || op === '<') {
    const which = (['start', 'end'] as const).find((each) => parseMoment(old[each]) === moment);
    return which && ((period) => edge(period, which));
  }
  const text = valueOf(constant);
  if ((op !== '<=' && op !== '>') || typeof text !== 'string' || text.slice(0, 10) !== lastDay(old))
    return undefined;
  return (period) => {
    const day = lastDay(period);
    return day === undefined
      ? undefined
      : { ...(constant.expr as Expr & { kind: 'literal' }), value: day + text.slice(10) };
  };
}

function labelSpelling(constant: Constant, { op }: Test, old: PeriodLink): Spelling | undefined {
  const { expr } = constant;
  if (expr.kind !== 'literal' || typeof expr.value !== 'string') return undefined;
  const [, text, wildcard = ''] = (op === 'like' ? /^(.*?)(-?%)$/ : /^(.*)$/).exec(expr.value) ?? [];
  const unit = (['year', 'quarter', 'month', 'day'] as const).find(
    (each) => text && label(each, old) === text,
  );
  if (!unit) return undefined;
  return (period) => {
    const value = label(unit, period);
    return value === undefined ? undefined : { ...expr, value: value + wildcard };
  };
}

function isYear({ column, wrapper }: Test, catalog: Catalog): boolean {
  const stored = column && columnAt(catalog, column);
  return wrapper === 'year' || (wrapper === undefined && stored !== undefined && holdsYears(stored));
}

function yearSpelling(constant: Constant, { op }: Test, old: PeriodLink): Spelling | undefined {
  const yearsOf = (period: PeriodLink): { first: number; next: number } | undefined =>
    [period.start, period.end].every((date) => date.endsWith('-01-01'))
      ? { first: Number(period.start.slice(0, 4)), next: Number(period.end.slice(0, 4)) }
      : undefined;
  const readings: ((years: { first: number; next: number }) => number | undefined)[] = [];
  if (op === '>=' || op === '<')
    readings.push(
      ({ first }) => first,
      ({ next }) => next,
    );
  else if (op === '<=' || op === '>') readings.push(({ next }) => next - 1);
  else readings.push(({ first, next }) => (next === first + 1 ? first : undefined));
  const was = yearsOf(old);
  const read = was && readings.find((each) => each(was) === valueOf(constant));
  if (!read) return undefined;
  return (period) => {
    const years = yearsOf(period);
    const year = years && read(years);
    return year === undefined ? undefined : literal(year);
  };
}

/** `year(date) = 2024` can be asked of any period, as a range of that date. */
function asRange({ subject, op, alone, wrapper }: Test, period: PeriodLink): Expr | undefined {
  const yearOf = subject.kind === 'call' && wrapper === 'year' ? subject.args[0] : undefined;
  const date = subject.kind === 'bucket' ? subject.operand : yearOf;
  if (!date || !alone || op !== '=') return undefined;
  return and(compare(date, '>=', edge(period, 'start')), compare(date, '<', edge(period, 'end')));
}

function looksLikeTime(constant: Constant): boolean {
  return constant.expr.kind === 'relativeTime' || /^(19|20)\d\d(?![\d.])/.test(String(valueOf(constant)));
}

/** A plan that divides by 12, or by 365, has the length of its period built in. */
function hasOwnLength(constant: Constant): boolean {
  const value = valueOf(constant);
  return (
    !constant.test &&
    typeof value === 'number' &&
    [3, 4, 7, 12, 24, 52, 365, 366].includes(value) &&
    constant.place.endsWith('right')
  );
}

function lengthOf({ start, end }: PeriodLink): number {
  return instantOf(end).getTime() - instantOf(start).getTime();
}

/** `links` were made at `now`, the time at which the example was right. */
export function periodSlots(
  links: Links,
  constants: readonly Constant[],
  catalog: Catalog,
  now: string,
): Slot[] {
  const slots = surePeriods(links).flatMap((old): Slot[] => {
    const spelt = constants.flatMap((constant) => {
      const { test } = constant;
      if (!test) return [];
      const spelling =
        boundSpelling(constant, test, old, now) ??
        labelSpelling(constant, test, old) ??
        (isYear(test, catalog) ? yearSpelling(constant, test, old) : undefined);
      return spelling ? { place: constant.place, test, spelling } : [];
    });
    if (spelt.length === 0) return [];
    const gap: Slot['gap'] = (asked, at) =>
      surePeriods(asked).flatMap((period) => {
        const isOtherLength = Math.abs(lengthOf(period) / lengthOf(old) - 1) > 0.02;
        if (period.from !== at || (isOtherLength && constants.some(hasOwnLength))) return [];
        const filling = new Map<string, Expr[]>();
        for (const { place, test, spelling } of spelt) {
          const [constant, range] = [spelling(period), asRange(test, period)];
          if (constant) filling.set(place, [constant]);
          else if (range) filling.set(test.place, [range]);
          else return [];
        }
        return { to: period.to, filling };
      });
    return [{ span: old, places: spelt.map(({ place }) => place), gap, isPeriod: true }];
  });
  // A date that no words account for may follow from one that they do, as the year before does in "growth in 2024".
  const claimed = new Set(slots.flatMap(({ places }) => places));
  return constants.some((constant) => looksLikeTime(constant) && !claimed.has(constant.place)) ? [] : slots;
}
