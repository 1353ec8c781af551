/** Dates and periods in words, against the reference time. */
import { timeUnits, type TimeUnit } from '../sql/plan/schema.ts';
import {
  between,
  dayOf,
  monthNames,
  periodFrom,
  relativePeriod,
  weekdayNames,
  type Period,
} from './calendar.ts';
import type { CycleLink, NumberLink, PeriodLink, Word } from './links.ts';
import { covers } from './spans.ts';
import { instantOf, moved, startOf } from '../text/calendar.ts';

type Parts = Readonly<Record<string, string | undefined>>;
type Reader = (parts: Parts, now: Date) => Period | Period[] | undefined;

const monthPattern = `${monthNames.join('|')}|sept|${monthNames.map((name) => name.slice(0, 3)).join('|')}`;
const placeholders: Readonly<Record<string, string>> = {
  YEAR: String.raw`(?<year>1[5-9]\d\d|2[01]\d\d|['’] \d\d(?! ['’])|(?<=fy ?)\d\d)`,
  MONTH: String.raw`(?<month>${monthPattern})(?: \.)?`,
  DAY: String.raw`(?<day>\d\d?)(?:th)?`,
  UNIT: `(?<unit>${timeUnits.join('|')})s?`,
  COUNT: String.raw`(?<count>\d{1,3})`,
  WHICH: '(?<which>this|current|last|previous|prior|next|coming)',
  TIME: String.raw`(?:(?:t| | at )(?<time>\d\d?:\d\d(?::\d\d)?))?`,
  QUARTER: '(?:q|quarter )?(?<quarter>(?<=q|quarter )[1-4]|[1-4](?=th quarter))(?:th quarter)?',
  VERSUS: String.raw`(?:vs(?: \.)?|versus|against|compared (?:to|with))`,
  OF: '(?:of |in |, |- )?',
};

/** How far ahead a year of two digits may lie. */
const yearsAhead = 10;

const shortUnits = new Map(
  Object.entries({
    yr: 'year',
    yrs: 'years',
    qtr: 'quarter',
    mth: 'month',
    mths: 'months',
    wk: 'week',
    wks: 'weeks',
  }),
);
const shifts: Readonly<Record<string, number>> = { this: 0, current: 0, next: 1, coming: 1 };
const shiftOf = (which: string | undefined): number => shifts[which ?? 'this'] ?? -1;
const unitOf = (parts: Parts): TimeUnit => timeUnits.find((unit) => unit === parts.unit) ?? 'day';

function monthNumber(month: string): number {
  return Number(month) || monthNames.findIndex((name) => name.startsWith(month)) + 1;
}

function yearOf(parts: Parts, now: Date): number {
  if (!parts.year) return now.getUTCFullYear() + shiftOf(parts.which);
  const year = Number(parts.year.replace(/\D/g, ''));
  if (year >= 100) return year;
  return 2000 + year > now.getUTCFullYear() + yearsAhead ? 1900 + year : 2000 + year;
}

function months(year: number, first: number, unit: TimeUnit, count = 1): Period | undefined {
  const start = dayOf(year, first, 1);
  return start && periodFrom(start, unit, count);
}

function whole(now: Date, unit: TimeUnit, offset: number): Period {
  return relativePeriod(now, unit, { startOffset: offset, endOffset: offset + 1, start: true });
}

function readDay(parts: Parts, now: Date): Period | undefined {
  const day = dayOf(yearOf(parts, now), monthNumber(parts.month ?? ''), Number(parts.day));
  if (!day || !parts.time) return day && periodFrom(day, 'day');
  const [hours = 0, minutes = 0, seconds] = parts.time.split(':').map(Number);
  const start = moved(day, 'second', hours * 3600 + minutes * 60 + (seconds ?? 0));
  return periodFrom(start, seconds === undefined ? 'minute' : 'second');
}

/** Gives both readings of 03/04/2024: month first with slashes, and day first with dots or hyphens. */
function readNumericDay(parts: Parts, now: Date): Period[] {
  const monthFirst = readDay({ ...parts, month: parts.a, day: parts.b }, now);
  const dayFirst = readDay({ ...parts, month: parts.b, day: parts.a }, now);
  const readings = parts.mark === '/' ? [monthFirst, dayFirst] : [dayFirst, monthFirst];
  return readings
    .filter((period) => period !== undefined)
    .slice(0, monthFirst?.start === dayFirst?.start ? 1 : 2);
}

function readMonth(parts: Parts, now: Date): Period | undefined {
  return months(yearOf(parts, now), monthNumber(parts.month ?? ''), 'month');
}

function readQuarter(parts: Parts, now: Date): Period | undefined {
  return months(yearOf(parts, now), Number(parts.quarter ?? 4) * 3 - 2, 'quarter');
}

function readHalf(parts: Parts, now: Date): Period | undefined {
  return months(yearOf(parts, now), Number(parts.half ?? parts.nth) * 6 - 5, 'month', 6);
}

/** "last March" is the latest that has ended, and "next March" the first that has not begun. */
function readNearMonth(parts: Parts, now: Date): Period | undefined {
  const month = monthNumber(parts.month ?? '');
  const shift = shiftOf(parts.which);
  const inThisYear = Math.sign(month - 1 - now.getUTCMonth()) === shift;
  return months(now.getUTCFullYear() + (inThisYear ? 0 : shift), month, 'month');
}

/** The first end of "from March to May 2021" takes its year from the second. */
function readOpening(parts: Parts, now: Date): Period | undefined {
  if (parts.quarter) return readQuarter(parts, now);
  const closing = monthNames.findIndex((name) => parts.closing?.includes(name.slice(0, 3))) + 1;
  const wraps = closing > 0 && closing < monthNumber(parts.month ?? '');
  const dated = { ...parts, year: String(yearOf(parts, now) - Number(wraps)) };
  return parts.day ? readDay(dated, now) : readMonth(dated, now);
}

/** So does the first of "April vs May 2021", but that of "May vs May 2021" is a year later. */
function readRival(parts: Parts, now: Date): Period | undefined {
  const isSame = parts.rival!.startsWith(parts.month?.slice(0, 3) ?? `q${parts.quarter}`);
  const dated = { ...parts, year: String(yearOf(parts, now) + Number(isSame)) };
  return parts.quarter ? readQuarter(dated, now) : readMonth(dated, now);
}

function readRolling(parts: Parts, now: Date): Period {
  const count = Number(parts.count ?? 1);
  const ahead = shiftOf(parts.which ?? 'last') > 0;
  const offsets = ahead ? { startOffset: 0, endOffset: count } : { startOffset: -count, endOffset: 0 };
  return relativePeriod(now, unitOf(parts), { ...offsets, start: false });
}

/** Whole periods, which end `endOffset` periods after the start of the current one. */
function calendarPeriods(parts: Parts, now: Date, endOffset: number): Period {
  const startOffset = endOffset - Number(parts.count);
  return relativePeriod(now, unitOf(parts), { startOffset, endOffset, start: true });
}

function readToDate(parts: Parts, now: Date): Period {
  const unit = timeUnits.find((name) => name.startsWith(parts.unit ?? parts.initial ?? '')) ?? 'year';
  return between(startOf(now, unit), moved(startOf(now, 'day'), 'day', 1), unit);
}

function readYears(parts: Parts): Period | undefined {
  const count = Number(parts.last) - Number(parts.year) + 1;
  return count > 1 && count <= 200 ? months(Number(parts.year), 1, 'year', count) : undefined;
}

function readDecade(parts: Parts, now: Date): Period | undefined {
  const digits = Number(parts.decade);
  const century = 2000 + digits > now.getUTCFullYear() ? 1900 : 2000;
  return months(digits < 100 ? century + digits : digits, 1, 'year', 10);
}

function readWeekday(parts: Parts, now: Date): Period {
  const daysBack = (now.getUTCDay() - weekdayNames.indexOf(parts.weekday ?? '') + 7) % 7 || 7;
  return whole(now, 'day', -daysBack);
}

/** Tried in order at each word, on the question with its numbers in digits and every ordinal ending in "th". */
const forms: readonly (readonly [string, Reader])[] = [
  [String.raw`YEAR[-/.](?<month>\d\d?)[-/.]DAYTIME`, readDay],
  [String.raw`(?<a>\d\d?)(?<mark>[-/.])(?<b>\d\d?)[-/.]YEARTIME`, readNumericDay],
  [String.raw`(?<a>\d\d?)(?<mark>/)(?<b>\d\d?)/(?<year>\d\d)TIME`, readNumericDay],
  ['MONTH (?:the )?DAY OFYEARTIME', readDay],
  ['DAY(?: of | |-)MONTH(?: OF|-)YEARTIME', readDay],
  [String.raw`YEAR[-/](?<month>\d\d)`, readMonth],
  [String.raw`YEAR-(?<last>\d{4})`, readYears],
  [String.raw`(?<month>\d\d?)/YEAR`, readMonth],
  ['MONTH(?: OF|-)YEAR', readMonth],
  ['MONTH OFWHICH year', readMonth],
  ['QUARTER(?: OF|[-/])YEAR', readQuarter],
  ['YEAR[- ]?QUARTER', readQuarter],
  ['(?:last|final) quarter OFYEAR', readQuarter],
  ['QUARTER OFWHICH year', readQuarter],
  [
    '(?:QUARTER|MONTH(?: DAY)?)(?= (?:and|or|to|through|until|-) (?<closing>(?:[^ ]+ ){1,3}?)YEAR)',
    readOpening,
  ],
  [
    `(?:QUARTER|MONTH)(?= (?:VERSUS|and|or|to) (?<rival>${monthPattern}|q[1-4]) OF(?:YEAR|WHICH year))`,
    readRival,
  ],
  [String.raw`DAY(?= (?:and|to|through|until|-) \d\d?(?:th)? (?:of )?MONTH OFYEAR)`, readDay],
  ['QUARTER', readQuarter],
  ['(?:h(?<half>[12])|(?<nth>[12])th half) OF(?:YEAR|WHICH year)', readHalf],
  ['h(?<half>[12])|(?<nth>[12])th half of (?:the|this) year', readHalf],
  ['(?:this )?UNIT (?:- )?to (?:- )?date|(?<initial>[yqm])td', readToDate],
  ['(?:so far this UNIT)', readToDate],
  ['(?:last|past) fortnight', (_, now) => readRolling({ count: '2', unit: 'week' }, now)],
  [
    '(?:last|past) COUNT UNIT (?:, )?(?:including|with|and) (?:the )?(?:current|this)(?: one| \\k<unit>)?',
    (parts, now) => calendarPeriods(parts, now, 1),
  ],
  [
    '(?:last|past|previous) COUNT (?:full|complete|whole|calendar) UNIT',
    (parts, now) => calendarPeriods(parts, now, 0),
  ],
  ['(?:WHICH|past|trailing) COUNT UNIT', readRolling],
  ['past UNIT', readRolling],
  [
    '(?<=this UNIT (?:VERSUS|and) )last(?! (?:year|quarter|month|week))',
    (parts, now) => whole(now, unitOf(parts), -1),
  ],
  ['UNIT before last', (parts, now) => whole(now, unitOf(parts), -2)],
  [
    '(?<=(?:^|(?:and|about|for|now|in) )(?:the |a )?)UNIT (?:before|earlier|(?<onward>after|later))(?! [a-z0-9])',
    (parts, now) => whole(now, unitOf(parts), parts.onward ? 1 : -1),
  ],
  ['WHICH (?:calendar )?UNIT(?! of)', (parts, now) => whole(now, unitOf(parts), shiftOf(parts.which))],
  ['(?<=(?:since|before|than|over|under|at least|at most) )(?:COUNT|an?) UNIT ago', readRolling],
  ['(?:COUNT|an?) UNIT ago', (parts, now) => whole(now, unitOf(parts), -Number(parts.count ?? 1))],
  ['WHICH MONTH', readNearMonth],
  [`last (?<weekday>${weekdayNames.join('|')})`, readWeekday],
  ['today', (_, now) => whole(now, 'day', 0)],
  ['yesterday', (_, now) => whole(now, 'day', -1)],
  ['tomorrow', (_, now) => whole(now, 'day', 1)],
  // "In their 30s" is an age.
  [
    String.raw`(?<!\b(?:their|his|her|age[ds]?|under|over) (?:early |mid |late )?)(?<decade>(?:1[5-9]|20)?\d0)(?:s| 's)`,
    readDecade,
  ],
  ['(?<!may )MONTH DAY', readDay],
  [String.raw`(?<day>\d\d?)th (?:of )?MONTH`, readDay],
  // The mark in 5'11 is no apostrophe.
  [String.raw`(?!(?<=\d )['’])(?:fy ?)?YEAR`, (parts, now) => months(yearOf(parts, now), 1, 'year')],
];

const placeholder = new RegExp(Object.keys(placeholders).join('|'), 'g');
const patterns = forms.map(([form, read]) => {
  const source = form.replace(placeholder, (name) => placeholders[name] ?? name);
  return { pattern: new RegExp(`(?:${source})(?= |$)`, 'y'), read };
});

export function findPeriods(
  words: readonly Word[],
  numbers: readonly NumberLink[],
  now: string,
): PeriodLink[] {
  const keys = words.map((word, at) => {
    const number = numbers.find(({ from }) => from === at);
    if (number?.ordinal) return `${number.value}th`;
    const isOneWord = number && number.to - number.from === (number.unit ? 2 : 1);
    return isOneWord && /^[a-z]+$/.test(word.reads)
      ? String(number.value)
      : (shortUnits.get(word.reads) ?? (word.reads || '_'));
  });
  const text = keys.join(' ');
  const starts = [0];
  for (const key of keys) starts.push((starts.at(-1) ?? 0) + key.length + 1);

  const periods: PeriodLink[] = [];
  for (let from = 0; from < words.length; from++) {
    const place = [text, starts[from] ?? 0, instantOf(now)] as const;
    const found = edgeAt(...place) ?? periodsAt(...place);
    if (!found) continue;
    const to = starts.findIndex((start) => start > found.end);
    // In "2000 dollars" the number is no year.
    const isAmount = to === from + 1 && numbers.some((number) => number.from === from && number.unit);
    if (!isAmount) periods.push(...found.periods.map((period) => ({ from, to, ...period })));
    from = to - 1;
  }
  return periods;
}

interface Found {
  readonly periods: Period[];
  readonly end: number;
}

const edge = /(?<side>1th|last|final) (?:(?<count>\d{1,3}) )?(?<unit>day|week|month)s? of /y;

/** "The first week of March 2023" is its first seven days. */
function edgeAt(text: string, start: number, now: Date): Found | undefined {
  edge.lastIndex = start;
  const parts = edge.exec(text)?.groups;
  const within = parts && periodsAt(text, edge.lastIndex, now);
  const [period] = within?.periods ?? [];
  if (!parts || !within || !period) return undefined;
  const [unit, count] = [unitOf(parts), Number(parts.count ?? 1)];
  const first = parts.side === '1th' ? instantOf(period.start) : moved(instantOf(period.end), unit, -count);
  return { periods: [periodFrom(first, unit, count)], end: within.end };
}

function periodsAt(text: string, start: number, now: Date): Found | undefined {
  for (const { pattern, read } of patterns) {
    pattern.lastIndex = start;
    const match = pattern.exec(text);
    // A day that does not exist gives no period, and its month and year are not read as one either.
    if (match) return { periods: [read(match.groups ?? {}, now) ?? []].flat(), end: pattern.lastIndex };
  }
  return undefined;
}

const beforeMonth = /^(in|of|during|for|since|from|to|until|and|or|between|before|after|only|about|,)$/;

/** Months and weekdays that are no part of a period. */
export function findCycles(words: readonly Word[], periods: readonly PeriodLink[]): CycleLink[] {
  return words.flatMap((word, at): CycleLink[] => {
    if (periods.some((period) => covers(period, at))) return [];
    const span = { from: at, to: at + 1 };
    // "By weekday" is each day of the week, and "weekday vs weekend" is five of them.
    const isWorkday =
      word.reads === 'weekdays' ||
      (word.reads === 'weekday' && words.some(({ reads }) => reads.startsWith('weekend')));
    const days = /^weekends?$/.test(word.reads) ? [0, 6] : isWorkday ? [1, 2, 3, 4, 5] : [];
    if (days.length > 0) return days.map((value) => ({ ...span, part: 'weekday', value }));
    const weekday = weekdayNames.indexOf(word.reads.replace(/s$/, ''));
    if (weekday >= 0) return [{ ...span, part: 'weekday', value: weekday }];
    if (!new RegExp(`^(${monthPattern})$`).test(word.reads)) return [];
    // "may" and "jan" are also a verb and a name.
    const isPlainlyMonth = word.reads.length > 3 || beforeMonth.test(words[at - 1]?.reads ?? '');
    return isPlainlyMonth ? [{ ...span, part: 'month', value: monthNumber(word.reads) }] : [];
  });
}
