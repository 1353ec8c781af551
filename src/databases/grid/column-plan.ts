/** Decides each column's type from its tally, and says whatever was a guess or a change. */
import { listNames } from '../names.ts';
import type { TableSettings } from '../settings.ts';
import { formats, meansMissing, type ColumnTally, type Fit, type FormatName } from './column-tally.ts';
import { dateFromNumber, type DateOrder } from './dates.ts';
import type { GridCell, Remark } from './grid.ts';
import type { DecimalMark } from './numbers.ts';
import words from './words.json' with { type: 'json' };

export interface ColumnPlan {
  readonly name: string;
  readonly type: string;
  /** The currency or percent sign that its numbers are read without. */
  readonly sign?: string;
  /** The words that stand for NULL in it. */
  readonly missingWords: readonly string[];
  read(cell: GridCell): string | null;
}

export interface Conventions {
  readonly decimal: DecimalMark;
  readonly dateOrder: DateOrder;
}

interface Options {
  readonly settings: TableSettings;
  /** The decimal mark that the kind of file speaks for, if any. */
  readonly likelyDecimal: DecimalMark | undefined;
  /** True where the file has its own NULL, so that text is never taken for one. */
  readonly exactText: boolean;
}

const dottedDate = /^\d+\.\s?\d+\./;
/** 1955 to 2064. */
const likelySerials = { min: 20_000, max: 60_000 };
const likelyDigits = { min: 19_000_101, max: 21_001_231 };
/** "Shipped" or "Due" may head a date or an amount. */
const eventHeader = /(?:[a-z]{3}ed|(?<![a-z])(?:due|paid|sent|sold|born|start|end|deadline|expiry))$/i;
const versionHeader = /(?:(?<![a-zA-Z])(?:version|VERSION)|Version)$/;

function isDateHeader(name: string): boolean {
  const parts = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean);
  const phrase = parts.join(' ');
  if (/(id|key|count|days|\bto date)$/.test(phrase)) return false;
  // As in "shipped_at" or "Created on".
  return /^day$|\w (at|on)$/.test(phrase) || parts.some((part) => words.dateHeaders.includes(part));
}

/** Which of two formats the table's other columns prove, if they prove only one. */
function proven<Format extends FormatName>(
  tallies: readonly ColumnTally[],
  one: Format,
  other: Format,
): Format | undefined {
  const proves = (format: Format, rival: Format): boolean =>
    tallies.some((tally) => tally.fitOf(format) && !tally.fitOf(rival));
  if (proves(one, other) === proves(other, one)) return undefined;
  return proves(one, other) ? one : other;
}

class Planner {
  readonly conventions: Conventions;
  readonly #options: Options;
  readonly #known: Partial<Conventions>;
  /** Columns by what is said of them, so that each thing is said once. */
  readonly #remarks = new Map<string, { kind: string; names: string[]; say(names: string): string }>();
  /** The remarks on guesses that may well be wrong, and would then change an answer. */
  readonly #doubts = new Set<string>();

  constructor(tallies: readonly ColumnTally[], options: Options) {
    const { settings, likelyDecimal } = options;
    this.#options = options;
    this.#known = {
      decimal: settings.decimal ?? proven(tallies, '.', ','),
      dateOrder: settings.dateOrder ?? proven(tallies, 'day-first', 'month-first'),
    };
    // Those who write 15.01.2024 write 1.250,50.
    const dotted = tallies.some((tally) => dottedDate.test(String(tally.first)) && tally.fitOf('day-first'));
    const decimal = this.#known.decimal ?? likelyDecimal ?? (dotted ? ',' : '.');
    this.conventions = {
      decimal,
      dateOrder: this.#known.dateOrder ?? (dotted || decimal === ',' ? 'day-first' : 'month-first'),
    };
  }

  get findings(): Remark[] {
    return [...this.#remarks].map(([key, { kind, names, say }]) => ({
      kind,
      message: say(listNames(names)),
      ...(this.#doubts.has(key) && { doubted: names }),
    }));
  }

  plan(name: string, tally: ColumnTally): ColumnPlan {
    const { columnTypes = {} } = this.#options.settings;
    const forced = Object.hasOwn(columnTypes, name) ? columnTypes[name] : undefined;
    if (forced === 'text') return this.#text(name, tally, true);
    if (forced) return this.#forced(name, tally, forced);
    const plan = this.#number(name, tally) ?? this.#date(name, tally) ?? this.#other(name, tally);
    if (plan) return plan;
    const nearly = tally.fits.filter((fit) => fit.misfits > 0 && fit.misfits <= tally.count / 4);
    const misfit = nearly.sort((a, b) => a.misfits - b.misfits)[0]?.firstMisfit;
    // Codes with leading zeros are rightly text.
    if (misfit && !/^0\d+$/.test(String(misfit.cell))) {
      const cell = `row ${misfit.row} holds "${String(misfit.cell).slice(0, 40)}"`;
      this.#remark(
        'mixed-types',
        name,
        (names) =>
          `${names} is read as text, because ${cell}, unlike most rows. Set its type to read such cells as empty.`,
      );
    }
    return this.#text(name, tally, this.#options.exactText);
  }

  #remark(kind: string, name: string, say: (names: string) => string, key = say('')): void {
    if (!this.#remarks.has(key)) this.#remarks.set(key, { kind, names: [], say });
    this.#remarks.get(key)!.names.push(name);
  }

  #missingWords(name: string, found: readonly string[]): readonly string[] {
    const shown = found.filter((word) => word.trim() !== '').sort();
    if (shown.length > 0)
      this.#remark('read-as', name, (names) => `${listNames(shown)} is read as empty in ${names}.`);
    return found;
  }

  #text(name: string, tally: ColumnTally, exact: boolean): ColumnPlan {
    const found = exact ? [] : [...tally.missingWords].filter((word) => meansMissing(word, 'text'));
    const read = (cell: GridCell): string | null =>
      cell === null || found.includes(cell as string) ? null : String(cell);
    return { name, type: 'VARCHAR', missingWords: this.#missingWords(name, found), read };
  }

  #typed(name: string, tally: ColumnTally, type: string, fit: Fit): ColumnPlan {
    const read = (cell: GridCell): string | null =>
      cell === null ? null : (formats[fit.format](cell)?.value ?? null);
    return {
      name,
      type,
      missingWords: this.#missingWords(name, [...tally.missingWords]),
      read,
    };
  }

  #number(name: string, tally: ColumnTally): ColumnPlan | undefined {
    const { decimal } = this.conventions;
    const fit = tally.fitOf(decimal) ?? tally.fitOf(decimal === '.' ? ',' : '.');
    const type = fit?.range.sqlType;
    if (!fit || !type) return undefined;
    const units = [...fit.marks].filter((mark) => mark !== undefined);
    if (units.length > 1 || (units[0] === '%' && fit.marks.size > 1)) {
      this.#remark(
        'mixed-types',
        name,
        (names) => `${names} is read as text, because it mixes units (${units.join(', ')}).`,
      );
      return this.#text(name, tally, false);
    }
    if (type === 'DOUBLE' && versionHeader.test(name) && !this.#options.exactText) {
      this.#remark('read-as', name, (names) => `${names} is read as text, so that 1.10 is not 1.1.`);
      return this.#text(name, tally, false);
    }
    const { min, max } = fit.range;
    const isInRange = [likelySerials, likelyDigits].some((range) => min >= range.min && max <= range.max);
    if (units.length === 0 && isInRange && dateFromNumber(min) && dateFromNumber(max)) {
      const example = `${min} is ${dateFromNumber(min)}`;
      if (isDateHeader(name)) {
        this.#remark(
          'ambiguous-date',
          name,
          (names) =>
            `the numbers in ${names} are read as dates (${example}). If they are not, set the type to number.`,
        );
        return this.#forced(name, tally, 'date');
      }
      if (eventHeader.test(name)) {
        const say = (names: string): string =>
          `the numbers in ${names} could be dates (${example}). If they are, set the type to date.`;
        this.#remark('read-as', name, say);
      }
    }
    if (units[0])
      this.#remark('read-as', name, (names) => `${names} is read as numbers, without the ${units[0]} sign.`);
    const { settings, likelyDecimal } = this.#options;
    // Between commas, a "1,2" in another column may be a list, and proves nothing.
    const isKnown = settings.decimal || (this.#known.decimal && !(decimal === ',' && likelyDecimal === '.'));
    if (tally.disputed !== undefined && !isKnown && tally.fitOf('.') && tally.fitOf(',')) {
      const example = `${tally.disputed} is read as ${Number(formats[fit.format](tally.disputed)?.value)}`;
      const say = (names: string): string =>
        `the decimal mark in ${names} could be a point or a comma: ${example}. If that is wrong, set the decimal mark.`;
      this.#remark('ambiguous-number', name, say, 'decimal');
      // Some files with points have semicolons too. Where nothing speaks, thousands are likelier than three decimals.
      if (decimal === ',' || (!likelyDecimal && String(tally.disputed).includes('.')))
        this.#doubts.add('decimal');
    }
    return { ...this.#typed(name, tally, type, fit), sign: units[0] };
  }

  #date(name: string, tally: ColumnTally): ColumnPlan | undefined {
    const { dateOrder } = this.conventions;
    const fit =
      tally.fitOf(dateOrder) ?? tally.fitOf(dateOrder === 'day-first' ? 'month-first' : 'day-first');
    if (!fit) return undefined;
    if (
      tally.disputed !== undefined &&
      !this.#known.dateOrder &&
      tally.fitOf('day-first') &&
      tally.fitOf('month-first')
    ) {
      const example = `${tally.disputed} is read ${dateOrder}, as ${formats[dateOrder](tally.disputed)?.value}`;
      const say = (names: string): string =>
        `the dates in ${names} are ambiguous, since no day is over 12: ${example}. If that is wrong, set the date order.`;
      this.#remark('ambiguous-date', name, say, 'order');
      // Nobody writes the month first with dots.
      if (!dottedDate.test(String(tally.disputed))) this.#doubts.add('order');
    }
    const yearFirst = this.#options.settings.dateOrder ? undefined : tally.fitOf('year-first');
    // Read the wrong way round, the days of a month become as many years.
    if (yearFirst && yearFirst.shortYears.size < fit.shortYears.size) {
      const example = `${tally.first} is read as ${formats[fit.format](tally.first!)?.value}`;
      const say = (names: string): string =>
        `the dates in ${names} may have the year first: ${example}. If that is wrong, set the date order.`;
      this.#remark('ambiguous-date', name, say, 'year');
      this.#doubts.add('year');
    }
    if (fit.marks.has('zoned'))
      this.#remark('read-as', name, (names) => `times in ${names} are shown in UTC.`);
    if (fit.marks.has('short-year')) {
      this.#remark(
        'ambiguous-date',
        name,
        (names) => `two-digit years in ${names} are read as 1930 to 2029.`,
      );
    }
    const type = fit.longest === '2024-01-05'.length ? 'DATE' : 'TIMESTAMP';
    return this.#typed(
      name,
      tally,
      fit.longest > '2024-01-05 10:00:00.123456'.length ? 'TIMESTAMP_NS' : type,
      fit,
    );
  }

  #other(name: string, tally: ColumnTally): ColumnPlan | undefined {
    const fit = tally.fitOf('boolean') ?? tally.fitOf('time');
    return fit && this.#typed(name, tally, fit.format.toUpperCase(), fit);
  }

  /** A type that the user chose. The loader reports the cells that do not have it. */
  #forced(name: string, tally: ColumnTally, type: 'number' | 'date'): ColumnPlan {
    const { decimal, dateOrder } = this.conventions;
    const fitOf = (format: FormatName): Fit | undefined => tally.fits.find((fit) => fit.format === format);
    const numbers = fitOf(decimal);
    const readNumber = (cell: NonNullable<GridCell>): string | undefined =>
      formats[decimal](typeof cell === 'string' ? cell.replace(/^0+(?=\d)/, '') : cell)?.value;
    const readDate = (cell: NonNullable<GridCell>): string | undefined =>
      formats[dateOrder](cell)?.value ?? dateFromNumber(Number(readNumber(cell)));
    const onlyDays =
      tally.fitOf(decimal)?.range.sqlType === 'BIGINT' || tally.fitOf(dateOrder)?.longest === 10;
    const numberType = numbers?.misfits === 0 ? numbers.range.sqlType : undefined;
    return {
      name,
      type: type === 'number' ? (numberType ?? 'DOUBLE') : onlyDays ? 'DATE' : 'TIMESTAMP',
      missingWords: this.#missingWords(name, [...tally.missingWords]),
      read: (cell) => (cell === null ? null : ((type === 'number' ? readNumber : readDate)(cell) ?? null)),
    };
  }
}

export function planColumns(
  columns: readonly { readonly name: string; readonly tally: ColumnTally }[],
  options: Options,
): { plans: ColumnPlan[]; conventions: Conventions; findings: Remark[] } {
  const planner = new Planner(
    columns.map(({ tally }) => tally),
    options,
  );
  const plans = columns.map(({ name, tally }) => planner.plan(name, tally));
  return { plans, conventions: planner.conventions, findings: planner.findings };
}
