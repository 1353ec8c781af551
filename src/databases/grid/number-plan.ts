/** Plans a column whose cells are numbers, or look like them: codes, and dates that are counted in days or seconds. */
import { readerOf, textPlan, typedPlan, type ColumnPlan, type ColumnReading } from './column-reading.ts';
import { formats, type Fit } from './column-tally.ts';
import { dateFromNumber, unixUnitOf } from './dates.ts';
import type { GridCell } from './grid.ts';
import {
  namesAmount,
  namesCode,
  namesDate,
  namesEvent,
  namesMoment,
  namesMonth,
  namesVersion,
} from './headings.ts';

/** 1955 to 2064, and 2000 to 2035. */
const serials = { min: 20_000, max: 60_000 };
const recentSerials = { min: 36_526, max: 49_675 };
/** From here, Excel saves a number to CSV with six digits and an exponent. */
const leastShortened = 1e11;
const since2017 = 1.5e9;
const digitsWithTime = { min: 1.9e13, max: 2.1e13 };
const digits = { min: 19_000_101, max: 21_001_231 };

/** Text is right for a list or a count. An answer that computes with it passes over the cells that are no plain numbers. */
export function asFiguresInText(
  column: ColumnReading,
  say: (names: string) => string,
  asNumbers?: string,
  kind = 'mixed-types',
): ColumnPlan {
  const { name, remark } = column;
  const choices = {
    ...(asNumbers && { [asNumbers]: `type.${name}=number` }),
    'Keep the column as text': `type.${name}=text`,
  };
  remark(kind, say, { key: name, isDoubt: !namesCode(name), onlyIf: 'added-or-ranked', choices });
  return textPlan(column);
}

/** For numbers of which some or all have a suffix. 12B may be a seat, so a multiplier needs a fraction or a currency. */
export function suffixedPlan(column: ColumnReading, fit: Fit): ColumnPlan {
  const { tally, remark } = column;
  const suffixes = fit.suffixes!;
  const { first, found, mayMultiply, hasFraction, count } = suffixes;
  const [sign, otherSign] = new Set([...suffixes.marks, ...fit.marks].filter((mark) => mark !== undefined));
  const isMixed = found.size > 1 || count < tally.count;
  if (mayMultiply && !otherSign && (sign || (hasFraction && isMixed))) {
    remark('read-as', (names) => `in ${names}, ${first} is read as ${suffixes.read(first!)}.`);
    const read = readerOf(fit);
    return { ...typedPlan(column, 'DOUBLE', (cell) => read(cell) ?? suffixes.read(cell)), sign };
  }
  const mixesUnits = !mayMultiply && found.size > 1 && count === tally.count;
  const say = (names: string): string =>
    `${names} is read as text, because it holds cells such as "${first}".`;
  return asFiguresInText(
    column,
    say,
    mixesUnits ? undefined : `Read "${first}" as ${suffixes.read(first!)}`,
    count === tally.count ? 'read-as' : 'mixed-types',
  );
}

function asCodes(column: ColumnReading): ColumnPlan | undefined {
  const { name, tally, isFirst, remark } = column;
  const { keptZero, twins, countPastNine } = tally.spellings;
  const isVersion = namesVersion(name) && typeof tally.first === 'string';
  if (!isVersion && (!keptZero || namesAmount(name))) return undefined;
  const asNumbers = { 'They are numbers': `type.${name}=number` };
  if (isVersion || isFirst || countPastNine || namesCode(name)) {
    const say = (names: string): string => `${names} is read as text, so that 1.10 is not 1.1.`;
    remark('codes', say, { key: name, choices: asNumbers });
    return textPlan(column, false);
  }
  if (twins) {
    const choices = { ...asNumbers, 'They are codes': `type.${name}=text` };
    const say = (names: string): string =>
      `${names} is read as numbers, so ${twins.join(' and ')} are the same.`;
    remark('codes', say, { key: name, isDoubt: true, unlessComputed: true, choices });
  }
  return undefined;
}

/** Under any heading: serial numbers lie closer together than this, and amounts further apart. */
function areRecentTimes({ name, tally }: ColumnReading, { range }: Fit): boolean {
  const [min, max] = [range.min, range.max].map((each) => each / unixUnitOf(each)!) as [number, number];
  const isSpread = max - min > Math.max(86_400, 10 * tally.count);
  return (
    tally.count > 2 &&
    min > since2017 &&
    max < Date.now() / 1000 &&
    isSpread &&
    !namesCode(name) &&
    !namesAmount(name)
  );
}

function asDates(column: ColumnReading, fit: Fit): ColumnPlan | undefined {
  const { name, tally, remark } = column;
  const { max } = fit.range;
  // Programs write 0 for a moment that has not come.
  const min =
    fit.range.min === 0 && unixUnitOf(max) && namesDate(name) ? fit.range.minAboveZero : fit.range.min;
  const isIn = (range: typeof serials): boolean => min >= range.min && max <= range.max;
  const isUnix = unixUnitOf(min) !== undefined && unixUnitOf(min) === unixUnitOf(max);
  const areMonths = tally.spellings.mayBeMonths && (namesMonth(name) || namesDate(name));
  if (
    !(isUnix || areMonths || isIn(serials) || isIn(digits) || isIn(digitsWithTime)) ||
    !dateFromNumber(min) ||
    !dateFromNumber(max)
  )
    return undefined;
  const example = `${min} is ${dateFromNumber(min)!.replace('.000', '')}${isUnix ? ' in UTC' : ''}`;
  const asNumbers = { 'They are numbers': `type.${name}=number` };
  const choices = { 'They are dates': `type.${name}=date`, ...asNumbers };
  const isDate = isUnix ? namesMoment(name) : namesDate(name);
  const mayBeDate = namesEvent(name) && (isUnix || isIn(digits) || isIn(recentSerials));
  // Amounts of a billion or more that all lie within ten years' seconds are rare.
  const isNarrow = isUnix && (max - min) / unixUnitOf(min)! < 10 * 365 * 86_400;
  const isNamed = isDate || areMonths || (mayBeDate && (isNarrow || isIn(digits)));
  if (isNamed || (isUnix && areRecentTimes(column, fit))) {
    const say = (names: string): string => `the numbers in ${names} are read as dates (${example}).`;
    remark('ambiguous-date', say, { key: name, isDoubt: !isNamed, choices: isNamed ? asNumbers : choices });
    const read = readerOf(fit);
    const type = fit.range.sqlType === 'BIGINT' && !isUnix && !isIn(digitsWithTime) ? 'DATE' : 'TIMESTAMP';
    const ifEmptied = { 'Read them as empty': `type.${name}=date`, ...asNumbers };
    return { ...typedPlan(column, type, (cell) => dateFromNumber(Number(read(cell)) || NaN)), ifEmptied };
  }
  if (mayBeDate) {
    const say = (names: string): string => `the numbers in ${names} could be dates (${example}).`;
    remark('ambiguous-date', say, { key: name, isDoubt: true, unlessComputed: true, choices });
  }
  return undefined;
}

function remarkOnDecimal(column: ColumnReading, fit: Fit): void {
  const { name, tally, own, settings, known, likelyDecimal, conventions, remark } = column;
  const { disputed, spellings } = tally;
  if (own.decimal || settings.decimal || disputed === undefined || !tally.fitOf('.') || !tally.fitOf(','))
    return;
  const { decimal } = conventions;
  const example = `${disputed} is read as ${Number(readerOf(fit)(disputed))}`;
  const say = (names: string): string =>
    `the decimal mark in ${names} could be a point or a comma: ${example}.`;
  const choicesFor = (key: string) => ({
    'A point, as in 0.5': `${key}=.`,
    'A comma, as in 0,5': `${key}=,`,
  });
  // Between commas, a "1,2" in another column may be a list, and proves nothing.
  if (known.decimal && !(decimal === ',' && likelyDecimal === '.')) {
    // Coordinates and rates keep their point in files whose amounts have a comma.
    if (decimal === ',' && spellings.allHaveThreePlaces && !spellings.areRound)
      remark('ambiguous-number', say, { key: name, isDoubt: true, choices: choicesFor(`decimal.${name}`) });
    return;
  }
  // Some files with points have semicolons too. Where nothing speaks, thousands are likelier than three decimals.
  const isDoubt = decimal === ',' || (!likelyDecimal && String(disputed).includes('.'));
  remark('ambiguous-number', say, { key: `decimal ${isDoubt}`, isDoubt, choices: choicesFor('decimal') });
}

/** Among unmarked amounts, the marked side is the negative one. With both, a bank and a ledger disagree. */
function signedReader({ name, own, remark }: ColumnReading, fit: Fit): ReturnType<typeof readerOf> {
  const [side, other] = [...fit.sides].filter((each) => each !== undefined);
  if (!side) return readerOf(fit);
  const negative = own.negative ?? (other ? 'DR' : fit.sides.has(undefined) ? side : undefined);
  const choices = { 'DR is negative': `negative.${name}=DR`, 'CR is negative': `negative.${name}=CR` };
  const say = (names: string): string =>
    `the amounts marked ${negative ?? side} in ${names} are read as ${negative ? 'negative' : 'positive'}.`;
  if (!own.negative) remark('ambiguous-number', say, { key: name, isDoubt: other !== undefined, choices });
  return (cell: NonNullable<GridCell>) => {
    const reading = formats[fit.format](cell);
    return reading?.side && reading.side === negative ? `-${reading.value}` : reading?.value;
  };
}

export function numberPlan(column: ColumnReading, fit: Fit): ColumnPlan | undefined {
  const type = fit.range.sqlType;
  if (!type) return undefined;
  const units = [...fit.marks].filter((mark) => mark !== undefined);
  if (units.length > 1 || (units[0] === '%' && fit.marks.size > 1)) {
    const say = (names: string): string =>
      `${names} is read as text, because it mixes units (${units.join(', ')}).`;
    return asFiguresInText(column, say, 'They are all in one unit');
  }
  const other = units[0]
    ? undefined
    : (type === 'DOUBLE' && fit.format === '.' && asCodes(column)) || asDates(column, fit);
  if (other) return other;
  if (units[0])
    column.remark('read-as', (names) => `${names} is read as numbers, without the ${units[0]} sign.`);
  if (fit.range.isScientific && fit.range.max >= leastShortened && namesCode(column.name)) {
    const say = (names: string): string =>
      `a spreadsheet has shortened the codes in ${names}, as in 1.23457E+15, so different ones may be alike. Export them as text.`;
    column.remark('cells-emptied', say, {
      key: column.name,
      isDoubt: true,
      choices: { 'Go on with them': `type.${column.name}=text` },
    });
  }
  remarkOnDecimal(column, fit);
  return { ...typedPlan(column, type, signedReader(column, fit)), sign: units[0] };
}
