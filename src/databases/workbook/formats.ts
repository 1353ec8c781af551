/** What a cell's number format makes of the number that it stores. */
import { SSF } from '@e965/xlsx';
import { fromSerial } from '../grid/dates.ts';
import type { GridCell } from '../grid/grid.ts';
import { currency } from '../grid/numbers.ts';

export interface NumberFormat {
  read(value: number): GridCell;
  /** `%`, a currency, or empty for a plain number. Dates and codes have none. */
  readonly unit?: string;
}

const currencyInFormat = new RegExp(currency, 'u');
const daysFrom1900To1904 = 1462;
const mostRemembered = 20_000;
/** Under a format that shows only the time, fewer days than this are a length of time and not a date. */
const longestDuration = 1_000;

function clockOf(days: number): string {
  const ms = Math.round(Math.abs(days) * 86_400_000);
  const rest = new Date(ms % 3_600_000).toISOString().slice(14, 23).replace('.000', '');
  return `${days < 0 ? '-' : ''}${String(Math.floor(ms / 3_600_000)).padStart(2, '0')}:${rest}`;
}

function remembered(read: NumberFormat['read']): NumberFormat {
  const known = new Map<number, GridCell>();
  return {
    read(value) {
      const cell = known.get(value) ?? read(value);
      if (known.size < mostRemembered) known.set(value, cell);
      return cell;
    },
  };
}

export function numberFormat(format: string, countsFrom1904: boolean): NumberFormat {
  // A code such as 00501 is stored as a number, and shown with its zeros.
  if (/^0[-0\\ ]+$/.test(format)) return remembered((value) => SSF.format(format, value));
  const tokens = format.replace(/"[^"]*"|[\\_*].|\[[^\]hms][^\]]*\]|AM\/PM/gi, '');
  if (SSF.is_date(format)) {
    if (/\[[hms]+\]/i.test(tokens)) return remembered(clockOf);
    const isClock = !/[dy]/i.test(tokens) && /[hs]/i.test(tokens);
    const ahead = countsFrom1904 ? daysFrom1900To1904 : 0;
    return remembered((value) =>
      isClock && value < longestDuration ? clockOf(value) : (fromSerial(value + ahead) ?? value),
    );
  }
  if (tokens.includes('%')) return { unit: '%', read: (value) => Number((value * 100).toPrecision(15)) };
  // In [$€-407] the first sign and the number name a locale, and after _ a sign only leaves room.
  const shown = format.replace(/\[\$([^\]-]*)[^\]]*\]|_.|\[[^\]]*\]/g, ' $1 ');
  return { unit: currencyInFormat.exec(shown)?.[0] ?? '', read: (value) => value };
}

/** A format that a file names by its number alone. From 27 to 58 are East Asian dates and times, and amounts. */
export function builtInFormat(id: number): string {
  if (id >= 32 && id <= 35) return 'h:mm:ss';
  if ((id >= 27 && id <= 36) || (id >= 50 && id <= 58)) return 'yyyy-mm-dd';
  return (SSF.get_table() as Record<number, string>)[id] ?? 'General';
}
