/** Reads dates and times as people and spreadsheets write them. */
import type { GridCell, Reading } from './grid.ts';
import words from './words.json' with { type: 'json' };

export type DateOrder = 'day-first' | 'month-first' | 'year-first';

const msInDay = 86_400_000;
const months = new Map(
  words.months.flatMap((names, index) => names.map((name) => [name, index + 1] as const)),
);
const clock = String.raw`(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d)(?<fraction>\.\d{1,9})?)?\s?(?<half>[ap]\.?m\.?)?`;
const zone = String.raw`\s?(?<zone>Z|UTC|GMT|[-+]\d\d(?::?\d\d)?)?`;

/** `one` and `two` are a day and a month, in an order that the text does not show. */
const shapes = [
  String.raw`(?<year>\d{4})(?<gap>[-/.])(?<month>\d\d?)\k<gap>(?<day>\d\d?)`,
  String.raw`(?<one>\d\d?)(?<gap>[-/.]) ?(?<two>\d\d?)\k<gap> ?(?<year>\d{4})`,
  String.raw`(?<one>\d\d?)/(?<two>\d\d?)/(?<year>\d\d)`,
  String.raw`(?<one>\d\d)(?<gap>[-.])(?<two>\d\d)\k<gap>(?<year>\d\d)`,
  String.raw`(?:\p{L}+, )?(?<day>\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?(?<month>\p{L}{3,9})\.?,?[-/ ]?(?<year>\d{4}|\d\d)`,
  String.raw`(?:\p{L}+, )?(?<month>\p{L}{3,9})\.?[-/ ](?<day>\d\d?)(?:st|nd|rd|th)?,?[-/ ](?<year>\d{4})`,
].map((date) => new RegExp(`^${date}(?:(?:T|,? +)${clock}${zone})?$`, 'iu'));

const wholeClock = new RegExp(`^${clock}$`, 'i');

type Parts = Partial<Record<string, string>>;

function pad(number: number, width = 2): string {
  return String(number).padStart(width, '0');
}

function clockOf({ hour, minute, second = '00', fraction = '', half }: Parts): string | undefined {
  let hours = Number(hour);
  if (hours > (half ? 12 : 23) || Number(minute) > 59 || Number(second) > 59) return undefined;
  if (half) hours = (hours % 12) + (/^p/i.test(half) ? 12 : 0);
  return `${pad(hours)}:${minute}:${second}${fraction.replace(/\.?0+$/, '')}`;
}

function dayOf(year: number, month: number, day: number): string | undefined {
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const days = month === 2 ? 28 + Number(isLeap) : 31 - Number([4, 6, 9, 11].includes(month));
  const exists = year >= 1 && month >= 1 && month <= 12 && day >= 1 && day <= days;
  return exists ? `${pad(year, 4)}-${pad(month)}-${pad(day)}` : undefined;
}

function inUtc(day: string, time: string, offset: string): string {
  const [, sign = '+', hours = '0', minutes = '0'] = /^([-+])(\d\d):?(\d\d)?$/.exec(offset) ?? [];
  const ahead = Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  const moment = new Date(Date.parse(`${day}T${time.slice(0, 8)}Z`) - ahead).toISOString();
  return `${moment.slice(0, 10)} ${moment.slice(11, 19)}${time.slice(8)}`;
}

/** The mark is `zoned` for a time that was moved to UTC, and `short-year` for a year of two digits. */
export function readDate(cell: NonNullable<GridCell>, order: DateOrder): Reading | undefined {
  if (typeof cell !== 'string' || cell.length < 6 || cell.length > 60) return undefined;
  let parts: Parts | undefined;
  for (const shape of shapes) if ((parts = shape.exec(cell)?.groups)) break;
  if (!parts) return undefined;
  if (order === 'year-first' && parts.one && parts.year!.length === 2)
    parts = { ...parts, year: parts.one.padStart(2, '0'), month: parts.two, day: parts.year };
  const [dayText, monthText = ''] =
    order === 'day-first'
      ? [parts.day ?? parts.one, parts.month ?? parts.two]
      : [parts.day ?? parts.two, parts.month ?? parts.one];
  const isShort = parts.year!.length === 2;
  // Excel's rule: 00 to 29 are in this century.
  const year = Number(parts.year) + (isShort ? (Number(parts.year) < 30 ? 2000 : 1900) : 0);
  const day = dayOf(year, Number(monthText) || (months.get(monthText.toLowerCase()) ?? 0), Number(dayText));
  const mark = isShort ? 'short-year' : undefined;
  if (!day || parts.hour === undefined) return day ? { value: day, mark } : undefined;
  const time = clockOf(parts);
  if (!time) return undefined;
  return parts.zone
    ? { value: inUtc(day, time, parts.zone), mark: 'zoned' }
    : { value: `${day} ${time}`, mark };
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

/** A number that stands for a date: a serial, or digits as in 20240105. */
export function dateFromNumber(number: number): string | undefined {
  if (!Number.isInteger(number) || number < 10_000_000) return fromSerial(number);
  return dayOf(Math.floor(number / 10_000), Math.floor(number / 100) % 100, number % 100);
}
