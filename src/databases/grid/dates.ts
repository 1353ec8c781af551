/** Reads dates and times as people and spreadsheets write them. */
import type { GridCell, Reading } from './grid.ts';
import { monthNamed } from './month-names.ts';
import words from './words.json' with { type: 'json' };

export type DateOrder = 'day-first' | 'month-first' | 'year-first';

const msInDay = 86_400_000;
const clock = String.raw`(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d)(?<fraction>[.,]\d{1,9})?)?\s?(?<half>[ap]\.?m\.?(?![a-z]+/))?`;
/** After a date, 23.30 is a time too. */
const clockAfterDate = clock.replaceAll(':(?<', '[:.](?<');
const zone = String.raw`\s?(?<zone>Z|\[?[A-Z]+(?:/[A-Z_]+){1,2}\]?|(?:UTC|GMT)?[-+]\d\d?(?::?\d\d)?|${words.zones.join('|')})?(?: \([\p{L} ]+\)| [A-Z]{3,4})??`;
const weekday = String.raw`(?:\p{L}{2,}(?:-feira)?\.?,? )?`;
/** Before digits alone, any word would make a date of "Due 1/2/24". */
const dayName = String.raw`(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?,? )?`;
const monthName = String.raw`(?<month>\p{L}{3,12})\.?`;

/** `one` and `two` are a day and a month, in an order that the text does not show. */
const shapes = [
  ...[
    String.raw`(?<year>\d{4})(?<gap>[-/.]) ?(?<month>\d\d?)\k<gap> ?(?<day>\d\d?)\.?`,
    String.raw`${dayName}(?<one>\d\d?)(?<gap>[-/.]) ?(?<two>\d\d?)\k<gap> ?(?<year>\d{4})`,
    String.raw`${dayName}(?<one>\d\d?)(?<gap>[-/.])(?<two>\d\d?)\k<gap>(?<year>\d\d)`,
    String.raw`${weekday}(?<day>\d\d?)(?:st|nd|rd|th|er|\.)?(?: de |[-/ ])?${monthName},?(?: de |[-/ ])?(?<year>\d{4}|\d\d)`,
    String.raw`${weekday}${monthName}[-/ ](?<day>\d\d?)(?:st|nd|rd|th)?,?[-/ ](?<year>\d{4}|\d\d)`,
    String.raw`(?<year>\d{4})[-/ ]${monthName}[-/ ](?<day>\d\d?)`,
    String.raw`(?<year>\d{4})[年년] ?(?<month>\d\d?)[月월] ?(?<day>\d\d?)[日일]`,
  ].map((date) => `${date}(?:(?:[T:]|,? +(?:at )?)${clockAfterDate}${zone})?`),
  String.raw`(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)[T ](?<hour>\d\d):?(?<minute>\d\d):?(?<second>\d\d)${zone}`,
  String.raw`${weekday}${monthName} +(?<day>\d\d?) ${clock}${zone} (?<year>\d{4})`,
].map((pattern) => new RegExp(`^${pattern}$`, 'iu'));

const dotNetDate = /^\/Date\((\d{10,13})\)\/$/;

const periodShapes = [
  String.raw`(?<year>\d{4})(?:[-/]|-?M)(?<month>\d\d)`,
  String.raw`(?<month>\d\d?)[-/](?<year>\d{4})`,
  String.raw`(?<month>\d\d)\.(?<year>\d{4})`,
  String.raw`${monthName}(?:,? |[-/]| de | ?['’])?(?<year>\d{4}|\d\d)`,
  String.raw`(?<year>\d{4})[- ]${monthName}`,
  String.raw`(?<year>\d{4})[年년] ?(?<month>\d\d?)[月월]`,
  String.raw`(?<year>\d{4})[- ]?Q(?<quarter>[1-4])`,
  String.raw`Q(?<quarter>[1-4])[-/ ](?<year>\d{4})`,
].map((pattern) => new RegExp(`^${pattern}$`, 'iu'));

const durationShapes = [
  /^(?<days>\d{1,4}) days?,? (?<hours>\d\d?):(?<minutes>\d\d):(?<seconds>\d\d)(?<fraction>\.\d{1,6})?$/,
  /^P(?:(?<days>\d{1,4})D)?T(?=\d)(?:(?<hours>\d{1,5})H)?(?:(?<minutes>\d{1,6})M)?(?:(?<seconds>\d{1,8})(?<fraction>\.\d{1,6})?S)?$/,
];

const shortClock = /^(?<first>\d{1,4}):(?<second>[0-5]\d)(?<fraction>\.\d{1,6})?$/;
const spelledLength =
  /^(?=\d)(?:(?<days>\d{1,4}) ?d(?:ays?)? ?)?(?:(?<hours>\d{1,5}) ?h(?:rs?|ours?)? ?)?(?:(?<minutes>\d{1,6}) ?m(?:ins?|inutes?)? ?)?(?:(?<seconds>\d{1,8}) ?s(?:ecs?|econds?)?)?$/;

const wholeClock = new RegExp(`^${clock}$`, 'i');

type Parts = Partial<Record<string, string>>;

function pad(number: number, width = 2): string {
  return String(number).padStart(width, '0');
}

function momentOf(ms: number): string {
  return new Date(ms).toISOString().slice(0, 23).replace('T', ' ');
}

function clockOf({ hour, minute, second = '00', fraction = '', half }: Parts): string | undefined {
  let hours = Number(hour);
  if (hours > (half ? 12 : 23) || Number(minute) > 59 || Number(second) > 59) return undefined;
  if (half) hours = (hours % 12) + (/^p/i.test(half) ? 12 : 0);
  return `${pad(hours)}:${minute}:${second}${fraction.replace(',', '.').replace(/\.?0+$/, '')}`;
}

function dayOf(year: number, month: number, day: number): string | undefined {
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const days = month === 2 ? 28 + Number(isLeap) : 31 - Number([4, 6, 9, 11].includes(month));
  const exists = year >= 1 && month >= 1 && month <= 12 && day >= 1 && day <= days;
  return exists ? `${pad(year, 4)}-${pad(month)}-${pad(day)}` : undefined;
}

function partsOf(cell: string, patterns: readonly RegExp[]): Parts | undefined {
  for (const pattern of patterns) {
    const parts = pattern.exec(cell)?.groups;
    if (parts) return parts;
  }
  return undefined;
}

/** By Excel's rule, 00 to 29 are in this century. The column's other years may say otherwise. */
function yearOf(digits: string): number {
  return Number(digits) + (digits.length > 2 ? 0 : Number(digits) < 30 ? 2000 : 1900);
}

/** The same moment in another year, if that year has the day. */
export function inYear(moment: string, year: number): string | undefined {
  const day = dayOf(year, Number(moment.slice(5, 7)), Number(moment.slice(8, 10)));
  return day && day + moment.slice(10);
}

/**
 * A time with a zone stays as it is written, since a sale at 8 pm on the 31st belongs to that month. Its mark is the
 * zone, and that of a year of two digits is `short-year`.
 */
export function readDate(cell: NonNullable<GridCell>, order: DateOrder): Reading | undefined {
  if (typeof cell !== 'string' || cell.length < 6 || cell.length > 60) return undefined;
  const [, ms] = dotNetDate.exec(cell) ?? [];
  if (ms) return { value: momentOf(Number(ms)) };
  let parts = partsOf(cell, shapes);
  if (!parts) return undefined;
  if (order === 'year-first' && parts.one && parts.year!.length === 2)
    parts = { ...parts, year: parts.one.padStart(2, '0'), month: parts.two, day: parts.year };
  const [dayText, monthText = ''] =
    order === 'day-first'
      ? [parts.day ?? parts.one, parts.month ?? parts.two]
      : [parts.day ?? parts.two, parts.month ?? parts.one];
  const day = dayOf(yearOf(parts.year!), Number(monthText) || monthNamed(monthText), Number(dayText));
  const mark = parts.year!.length === 2 ? 'short-year' : parts.zone;
  if (!day || parts.hour === undefined) return day ? { value: day, mark } : undefined;
  const time = clockOf(parts);
  return time ? { value: `${day} ${time}`, mark } : undefined;
}

/** A month or a quarter, as its first day. The mark `two-years` is for 2010-11, which may be a financial year. */
export function readPeriod(cell: NonNullable<GridCell>): Reading | undefined {
  const parts = typeof cell === 'string' && cell.length <= 22 ? partsOf(cell, periodShapes) : undefined;
  if (!parts) return undefined;
  const year = yearOf(parts.year!);
  const month = parts.quarter
    ? 3 * Number(parts.quarter) - 2
    : Number(parts.month) || monthNamed(parts.month!);
  const value = year >= 1900 && year < 2100 ? dayOf(year, month, 1) : undefined;
  const mayBeYears = Number(parts.month) === (year + 1) % 100;
  const mark = parts.year!.length === 2 ? 'short-year' : mayBeYears ? 'two-years' : undefined;
  return value ? { value, mark } : undefined;
}

/** Hours, minutes and seconds that may run past a day: as a clock, or as Python or ISO 8601 writes them. */
export function readDuration(cell: NonNullable<GridCell>): Reading | undefined {
  if (typeof cell !== 'string') return undefined;
  if (/^-?\d{1,6}:[0-5]\d:[0-5]\d(\.\d{1,6})?$/.test(cell)) return { value: cell };
  const parts = partsOf(cell, durationShapes);
  return parts && { value: lengthOf(parts) };
}

function lengthOf({ days = '0', hours = '0', minutes = '0', seconds = '0', fraction = '' }: Parts): string {
  const all = ((Number(days) * 24 + Number(hours)) * 60 + Number(minutes)) * 60 + Number(seconds);
  return `${pad(Math.floor(all / 3600))}:${pad(Math.floor(all / 60) % 60)}:${pad(all % 60)}${fraction}`;
}

/**
 * Anything that may be a length of time. The marks: `long` is 1:02:03, `short` is 3:45, `past-a-day` is 59:10, and
 * `units` is 1h 30m. A lone 45m has none.
 */
export function readClock(
  cell: NonNullable<GridCell>,
  unit: 'hours' | 'minutes' = 'hours',
): Reading | undefined {
  if (typeof cell !== 'string' || cell.length > 40) return undefined;
  const { first, second, fraction } = shortClock.exec(cell)?.groups ?? {};
  if (first) {
    const parts =
      unit === 'hours' && !fraction
        ? { hours: first, minutes: second }
        : { minutes: first, seconds: second, fraction };
    return { value: lengthOf(parts), mark: Number(first) > 24 ? 'past-a-day' : 'short' };
  }
  const spelled = spelledLength.exec(cell)?.groups;
  if (spelled) return { value: lengthOf(spelled), mark: /\d\D+\d/.test(cell) ? 'units' : undefined };
  const long = readDuration(cell);
  return long && { ...long, mark: 'long' };
}

/** Only a full clock or one with AM or PM counts, since 3:45 may as well be the length of a song. */
export function readTime(cell: NonNullable<GridCell>): Reading | undefined {
  const parts = typeof cell === 'string' ? wholeClock.exec(cell)?.groups : undefined;
  const value = parts && (parts.second ?? parts.half) ? clockOf(parts) : undefined;
  return value ? { value } : undefined;
}

/** A spreadsheet's count of days, in which 1900 is wrongly a leap year, as a date with its time if it has one. */
export function fromSerial(serial: number): string | undefined {
  if (!(serial >= 0 && serial < 2_958_466)) return undefined;
  const epoch = Date.UTC(1899, 11, serial < 61 ? 31 : 30);
  const ms = serial * msInDay;
  // A serial that went through text has few digits, and is a hair off its second.
  const nearestSecond = Math.round(ms / 1000) * 1000;
  const moment = new Date(
    epoch + (Math.abs(ms - nearestSecond) < 5 ? nearestSecond : Math.round(ms)),
  ).toISOString();
  return moment
    .slice(0, 23)
    .replace('T', ' ')
    .replace(/( 00:00:00)?\.000$/, '');
}

/** The ticks in a second, if this may be a Unix time from 1995 to 2039. */
export function unixUnitOf(number: number): number | undefined {
  return [1, 1e3, 1e6, 1e9].find((ticks) => number / ticks >= 8e8 && number / ticks < 2.2e9);
}

export function isMonthInDigits(cell: GridCell): boolean {
  return /^(?:19|20)\d\d(?:0[1-9]|1[0-2])$/.test(String(cell));
}

/** A number that stands for a date: a serial, digits as in 20240105 or 202401, or a Unix time. */
export function dateFromNumber(number: number): string | undefined {
  const ticks = unixUnitOf(number);
  if (ticks) return momentOf(Math.round((number / ticks) * 1000));
  if (/^\d{14}$/.test(String(number)))
    return readDate(String(number).replace(/^\d{8}/, '$&T'), 'day-first')?.value;
  if (isMonthInDigits(number)) return dayOf(Math.floor(number / 100), number % 100, 1);
  if (!Number.isInteger(number) || number < 10_000_000) return fromSerial(number);
  return dayOf(Math.floor(number / 10_000), Math.floor(number / 100) % 100, number % 100);
}
