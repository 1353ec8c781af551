/** The Query values that a word of the question stands for, given what it is compared with. */
import type { Catalog, Column } from '../catalog/catalog.ts';
import { holdsYears } from '../catalog/contents.ts';
import { columnIn, storedColumn, tableAt } from '../query/fields.ts';
import { oneOf } from '../query/normal.ts';
import { datesNamed, datesOf, movedBy, periodMoved, type Period } from '../query/periods.ts';
import { periodUnits, type Expr, type Node, type Query } from '../query/query.ts';
import type { Sort } from '../query/sorts.ts';
import { collect, isAmong, literal } from '../query/tree.ts';
import { orFailure } from '../sql/plan/fault.ts';
import { storedParts, type StoredPart } from './calendar-columns.ts';
import type { Links, NumberLink, PeriodLink, Span, ValueLink } from './links.ts';
import { covers, textOf } from './spans.ts';
import { asTimeOfDay, hourOfDay, inLikelyUnit, inMillions, inUnitOf } from './units.ts';

export interface Asked {
  readonly catalog: Catalog;
  readonly links: Links;
  readonly now: string;
  /** The Query that the question follows. */
  readonly last?: Query;
}

export interface Reading {
  /** Any of these. A month or a weekday is a `cycle` of its number, until `testOn` puts it in place. */
  readonly values: readonly Expr[];
  /** The other half of a value that spans two columns. */
  readonly also?: Expr;
}

const widestRange = 50;

function longest<Link extends Span>(links: readonly Link[], at: number): Link[] {
  const here = links.filter((link) => covers(link, at));
  const length = Math.max(...here.map(({ from, to }) => to - from));
  return here.filter(({ from, to }) => to - from === length);
}

/** The one year within which the last question lay. */
function yearBefore({ last, now }: Pick<Asked, 'last' | 'now'>): number | undefined {
  const [period] = last ? collect(last, 'dates', 'relative') : [];
  if (!period) return undefined;
  const { start, end } = datesOf(period, now);
  const year = Number(start.slice(0, 4));
  return end.slice(0, 10) <= `${year + 1}-01-01` ? year : undefined;
}

export function periodOf({ start, end, unit, relative }: PeriodLink): Period {
  if (!relative) return { kind: 'dates', start, end };
  const moving = !relative.start && { moving: true };
  return { kind: 'relative', unit, start: relative.startOffset, end: relative.endOffset, ...moving };
}

/** A quarter, a month or a day with no year lies in the year that the conversation is about. */
export function datesAt(
  asked: Pick<Asked, 'last' | 'now'> & { links: Pick<Links, 'words' | 'periods' | 'cycles'> },
  at: number,
): Expr[] {
  const { words, periods, cycles } = asked.links;
  const [link] = longest(periods, at);
  const year = yearBefore(asked);
  if (link) {
    const period = periodOf(link);
    const [earlier] = asked.last ? collect(asked.last, 'dates', 'relative') : [];
    // "The year before" and "the year after" count from the last question's period, and not from now.
    const said = words.slice(link.from, link.to).map(({ reads }) => reads);
    const stepsOn = /\b(previous|prior)\b| (before|earlier|after|later)$/.test(said.join(' '));
    const { unit, relative } = link;
    const stepped =
      earlier &&
      stepsOn &&
      relative?.start &&
      isAmong(periodUnits, unit) &&
      orFailure(() => periodMoved(earlier, unit, Math.sign(relative.startOffset)));
    if (stepped && !('errors' in stepped)) return [stepped];
    const namesYear = words.slice(link.from).some(({ reads }) => /\d{4}|year|date|td$|far/.test(reads));
    if (period.kind !== 'dates' || namesYear || !year) return [period];
    const moved = (moment: string): string =>
      movedBy(moment, 'year', year - Number(period.start.slice(0, 4)));
    return [{ kind: 'dates', start: moved(period.start), end: moved(period.end) }];
  }
  return longest(cycles, at).map(({ part, value }) =>
    part === 'month' && year
      ? datesNamed(`${year}-${String(value).padStart(2, '0')}`)
      : { kind: 'cycle', part, of: literal(value) },
  );
}

/** A number in the unit of what it is compared with. */
export function numberFor(number: NumberLink, tested: Expr | undefined, catalog: Catalog): Node<'literal'> {
  if (number.digits) return { kind: 'literal', value: number.digits, whole: true };
  if (tested?.kind === 'duration') return literal(inUnitOf(number, `${tested.unit}s`));
  if (tested?.kind === 'aggregate' && tested.fn !== 'distinct') return numberFor(number, tested.of, catalog);
  if (tested?.kind !== 'column') return literal(number.value);
  const column = storedColumn(catalog, tested);
  return literal(inMillions(number, column) ?? inLikelyUnit(number, column) ?? inUnitOf(number, column.name));
}

/** Among whole numbers, "10-15" is six of them. */
function filledIn(numbers: readonly NumberLink[], column: Column | undefined): readonly NumberLink[] {
  const [low, high] = numbers;
  if (!low || !high || column?.type !== 'integer' || high.value - low.value > widestRange) return numbers;
  return Array.from({ length: high.value - low.value + 1 }, (_, at) => ({ ...low, value: low.value + at }));
}

/** A column of years or of month numbers takes the numbers of a period. */
function calendarNumbers(dates: readonly Expr[], column: Column, now: string): Expr[] {
  return dates.flatMap((date) => {
    if (date.kind === 'cycle') return date.part === 'month' || /day|dow/i.test(column.name) ? [date.of] : [];
    const year = (offset: number): number => Number(now.slice(0, 4)) + offset;
    const [first, next] =
      date.kind === 'relative' && date.unit === 'year'
        ? [year(date.start + Number(Boolean(date.moving))), year(date.end + Number(Boolean(date.moving)))]
        : date.kind === 'dates' && [date.start, date.end].every((end) => end.endsWith('-01-01'))
          ? [date.start, date.end].map((end) => Number(end.slice(0, 4)))
          : [0, 0];
    if (holdsYears(column)) return Array.from({ length: next! - first! }, (_, at) => literal(first! + at));
    return [];
  });
}

/** The best link to the column, or else to a column that a key pairs it with. */
function storedValue({ links, catalog }: Asked, at: number, field: Node<'column'>): ValueLink | undefined {
  const weight = ({ score, from, to }: ValueLink): number => score + 0.2 * (to - from);
  const here = links.values.filter((link) => covers(link, at)).toSorted((a, b) => weight(b) - weight(a));
  const inTable = here.filter(({ table }) => table === field.table);
  const isPaired = (link: ValueLink): boolean =>
    catalog.joins.some(({ from, to }) =>
      [link, field].every((end) =>
        [from, to].some((key) => key.table === end.table && key.columns[0] === end.column),
      ),
    );
  const paired = here.find(isPaired);
  return (
    inTable.find(({ column }) => column === field.column) ??
    inTable.find(({ also }) => also?.column === field.column) ??
    (paired && { ...paired, column: field.column })
  );
}

/** The text to search for. */
export function textAt(asked: Asked, at: number, tested: Expr): string {
  const { question, words, texts } = asked.links;
  const [text] = longest(texts, at);
  if (text?.quoted) return text.text;
  const stored = tested.kind === 'column' ? storedValue(asked, at, tested) : undefined;
  return textOf(
    question,
    words,
    (stored?.match === 'alias' ? undefined : stored) ?? text ?? { from: at, to: at + 1 },
  );
}

/** A value that may span two columns: the half in `field`, and a test of the other. */
function inHalves(field: Node<'column'>, halves: readonly (StoredPart | undefined)[]): Reading {
  const [own, other] = halves[1]?.column === field.column ? halves.toReversed() : halves;
  return {
    values: own!.values.map(literal),
    also: other && oneOf(columnIn(field, other.column), other.values.map(literal)),
  };
}

/** A period, beside a column that holds a part of a date. */
function calendarReading({ links, catalog }: Asked, at: number, field: Node<'column'>): Reading | undefined {
  const pair = longest(links.periods, at)
    .flatMap((period) => storedParts(period, links, tableAt(catalog, field)))
    .find((parts) => parts.some(({ column }) => column === field.column));
  return pair && inHalves(field, pair);
}

export function readingAt(asked: Asked, at: number, tested: Expr, sort: Sort): Reading {
  const { links, catalog } = asked;
  const written = (span: Span): string => textOf(links.question, links.words, span);
  const dates = datesAt(asked, at);
  if (sort === 'date') return { values: dates };
  const inParts = tested.kind === 'column' && calendarReading(asked, at, tested);
  if (inParts) return inParts;
  const numbers = longest(links.numbers, at);
  const [[number], [text]] = [numbers, longest(links.texts, at)];
  const column = tested.kind === 'column' ? storedColumn(catalog, tested) : undefined;
  const stored = tested.kind === 'column' ? storedValue(asked, at, tested) : undefined;
  const length = (span: Span | undefined): number => (span ? span.to - span.from : 0);

  if (number?.unit === hourOfDay && column && !stored)
    return { values: [literal(asTimeOfDay(number.value, column) ?? written(number))] };
  // 00501 is a code, and no spelling of 501.
  const isCode = number && column?.type === 'text' && /^0\d+$/.test(written(number));
  if (sort === 'number' && !isCode) {
    // "10-15" and "36 months" are labels, where they are stored as such.
    const isLabel = stored?.match === 'exact' && (numbers.length > 1 || !column?.profile?.textHolds);
    if (number && !isLabel && length(stored) <= length(number))
      return { values: filledIn(numbers, column).map((each) => numberFor(each, tested, catalog)) };
    const inCalendar = column
      ? calendarNumbers(datesAt({ ...asked, last: undefined }, at), column, asked.now)
      : [];
    if (inCalendar.length > 0 && !stored) return { values: inCalendar };
    const [cycle] = longest(links.cycles, at);
    if (cycle && !column) return { values: [literal(cycle.value)] };
  }
  if (stored && tested.kind === 'column' && !(text?.quoted && length(text) > length(stored)))
    return inHalves(tested, [stored, stored.also]);
  if (number && !isCode && !text?.quoted && length(text) <= 1)
    return { values: [numberFor(number, undefined, catalog)] };
  const [elsewhere] = longest(links.values, at);
  return { values: [literal(text?.text ?? written(elsewhere ?? { from: at, to: at + 1 }))] };
}

/** What is tested and its values, with a month or weekday moved to the date that it is asked of. */
export function testOn(of: Expr, values: readonly Expr[]): [Expr, Expr[]] {
  const [first] = values;
  if (first?.kind !== 'cycle' || first.of.kind !== 'literal') return [of, [...values]];
  return [
    { ...first, of },
    values.map((value) => (value.kind === 'cycle' && value.part === first.part ? value.of : value)),
  ];
}
