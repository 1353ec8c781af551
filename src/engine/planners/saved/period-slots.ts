/** The periods of an example's question that can be found in its plan, in any of the ways that SQL spells one. */
import type { Catalog } from '../../catalog/catalog.ts';
import { columnAt } from '../../catalog/lookup.ts';
import type { Links, PeriodLink } from '../../link/links.ts';
import { literal } from '../../sql/plan/build.ts';
import type { Expr, TimeUnit } from '../../sql/plan/schema.ts';
import { parseMoment, resolveTime } from '../../sql/moments.ts';
import { holdsYears } from '../../catalog/contents.ts';
import type { Constant, Test } from './constants.ts';
import { isOne, surePeriods } from './mentions.ts';
import { isIdle } from './pattern.ts';
import phrases from './phrases.json' with { type: 'json' };
import { valueOf, type Slot } from './slots.ts';
import { instantOf, moved } from '../../text/calendar.ts';
import { boundOf, inPeriod } from '../../query/lower/values.ts';
import { periodOf } from '../../link/readings.ts';
import { nameOfDates } from '../../query/periods.ts';

/** How one constant reads for a period. Nothing if that spelling cannot say it. */
type Spelling = (period: PeriodLink) => Expr | undefined;

function lastDay({ end }: PeriodLink): string | undefined {
  return end.length > 10 ? undefined : moved(instantOf(end), 'day', -1).toISOString().slice(0, 10);
}

/** `2024`, `2024-Q1`, `2024-03` or `2024-03-31`. */
function label(unit: TimeUnit, period: PeriodLink): string | undefined {
  const { start, end } = period;
  return isOne(unit, period) ? nameOfDates({ kind: 'dates', start, end }) : undefined;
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
    return which && ((period) => boundOf(periodOf(period), which));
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

function isYear({ subject, column, wrapper }: Test, catalog: Catalog): boolean {
  const stored = column && columnAt(catalog, column);
  return (
    dateUnder(subject) !== undefined || (wrapper === undefined && stored !== undefined && holdsYears(stored))
  );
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

/** The date that `subject` is the year of, or a label of such as `2024-03`. */
function dateUnder(subject: Expr): Expr | undefined {
  if (subject.kind === 'cast') return dateUnder(subject.operand);
  if (subject.kind === 'bucket') return subject.operand;
  if (subject.kind !== 'call') return undefined;
  const [first, second, ...modifiers] = subject.args;
  if (subject.fn === 'year') return first;
  const isLabel = first?.kind === 'literal' && /^%Y(-%m(-%d)?)?$/.test(String(first.value));
  return subject.fn === 'strftime' && isLabel && modifiers.length === 0 ? second : undefined;
}

/** `year(date) = 2024` can be asked of any period, as a range of that date. */
function asRange(
  { subject, op, alone, column }: Test,
  period: PeriodLink,
  catalog: Catalog,
): Expr | undefined {
  const type = subject.kind === 'column' && column && columnAt(catalog, column)?.type;
  const isDatePattern = op === 'like' && (type === 'date' || type === 'timestamp');
  const date = isDatePattern ? subject : op === '=' && dateUnder(subject);
  return date && alone ? inPeriod(date, '=', periodOf(period)) : undefined;
}

function looksLikeTime(constant: Constant): boolean {
  return constant.expr.kind === 'relativeTime' || /^(19|20)\d\d(?![\d.])/.test(String(valueOf(constant)));
}

/** A plan that divides by 12, or by 365, has the length of its period built in. A 100 only changes a unit. */
function hasOwnLength(constant: Constant): boolean {
  const value = valueOf(constant);
  const isFactor = !constant.test && typeof value === 'number' && constant.place.endsWith('right');
  return isFactor && value > 1 && !Number.isInteger(Math.log10(value));
}

/** Whether the words make the period one end of a range: "since 2023", "between 2021 and 2023". */
function isBound({ from, to }: PeriodLink, { words }: Links): boolean {
  const reads = words.map((word) => word.reads);
  const [before, after] = [reads.slice(0, from), reads.slice(to)].map(
    (part) => ` ${part.filter((word) => !isIdle(word)).join(' ')} `,
  );
  return (
    phrases.beforeBound.some((phrase) => before!.endsWith(` ${phrase} `)) ||
    phrases.afterBound.some((phrase) => after!.startsWith(` ${phrase} `)) ||
    / between .* and $/.test(before!)
  );
}

/**
 * `day >= '2024-01-01'` is right for "in 2024" while no later row exists, and wrong for "in 2023".
 * Gives the end of the period that the plan leaves out, where the words do not say to.
 */
function omittedEnd(old: PeriodLink, tests: readonly Test[], links: Links): 'start' | 'end' | undefined {
  if (isBound(old, links)) return undefined;
  if (tests.every(({ op }) => op.startsWith('>'))) return 'end';
  return tests.every(({ op }) => op.startsWith('<')) ? 'start' : undefined;
}

/** "This year" and "this month" end alike, as do "the last 30 days" and "the last 7". */
function endsAlike(a: PeriodLink, b: PeriodLink, which: 'start' | 'end'): boolean {
  if (!a.relative || !b.relative) return a[which] === b[which];
  const offset = `${which}Offset` as const;
  return a.relative[offset] === b.relative[offset] && a.relative.start === b.relative.start;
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
    const omitted = omittedEnd(
      old,
      spelt.map(({ test }) => test),
      links,
    );
    const gap: Slot['gap'] = (asked, at) =>
      surePeriods(asked).flatMap((period) => {
        const isOtherLength = Math.abs(lengthOf(period) / lengthOf(old) - 1) > 0.02;
        if (period.from !== at || (isOtherLength && constants.some(hasOwnLength))) return [];
        if (omitted && !endsAlike(old, period, omitted)) return [];
        const filling = new Map<string, Expr[]>();
        for (const { place, test, spelling } of spelt) {
          const [constant, range] = [spelling(period), asRange(test, period, catalog)];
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
