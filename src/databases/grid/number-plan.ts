/** Plans a column whose cells are numbers, or look like them: codes, and dates that are counted in days or seconds. */
import { readerOf, textPlan, typedPlan, type ColumnPlan, type ColumnReading } from './column-reading.ts';
import type { Fit } from './column-tally.ts';
import { dateFromNumber, unixUnitOf } from './dates.ts';
import { namesAmount, namesCode, namesDate, namesEvent, namesMoment, namesVersion } from './headings.ts';

/** 1955 to 2064, and 2000 to 2035. */
const serials = { min: 20_000, max: 60_000 };
const recentSerials = { min: 36_526, max: 49_675 };
const since2017 = 1.5e9;
const digits = { min: 19_000_101, max: 21_001_231 };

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
  const { name, remark } = column;
  const { min, max } = fit.range;
  const isIn = (range: typeof serials): boolean => min >= range.min && max <= range.max;
  const isUnix = unixUnitOf(min) !== undefined && unixUnitOf(min) === unixUnitOf(max);
  if (!(isUnix || isIn(serials) || isIn(digits)) || !dateFromNumber(min) || !dateFromNumber(max))
    return undefined;
  const example = `${min} is ${dateFromNumber(min)!.replace('.000', '')}${isUnix ? ' in UTC' : ''}`;
  const asNumbers = { 'They are numbers': `type.${name}=number` };
  const choices = { 'They are dates': `type.${name}=date`, ...asNumbers };
  const isDate = isUnix ? namesMoment(name) : namesDate(name);
  const mayBeDate = namesEvent(name) && (isUnix || isIn(digits) || isIn(recentSerials));
  // Amounts of a billion or more that all lie within ten years' seconds are rare.
  const isNarrow = isUnix && (max - min) / unixUnitOf(min)! < 10 * 365 * 86_400;
  const isNamed = isDate || (mayBeDate && isNarrow);
  if (isNamed || (isUnix && areRecentTimes(column, fit))) {
    const say = (names: string): string => `the numbers in ${names} are read as dates (${example}).`;
    remark('ambiguous-date', say, { key: name, isDoubt: !isNamed, choices: isNamed ? asNumbers : choices });
    const read = readerOf(fit);
    const type = fit.range.sqlType === 'BIGINT' && !isUnix ? 'DATE' : 'TIMESTAMP';
    const ifEmptied = { 'Read them as empty': `type.${name}=date`, ...asNumbers };
    return { ...typedPlan(column, type, (cell) => dateFromNumber(Number(read(cell)))), ifEmptied };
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

export function numberPlan(column: ColumnReading, fit: Fit): ColumnPlan | undefined {
  const type = fit.range.sqlType;
  if (!type) return undefined;
  const units = [...fit.marks].filter((mark) => mark !== undefined);
  if (units.length > 1 || (units[0] === '%' && fit.marks.size > 1)) {
    column.remark(
      'mixed-types',
      (names) => `${names} is read as text, because it mixes units (${units.join(', ')}).`,
    );
    return textPlan(column, false);
  }
  const other = units[0]
    ? undefined
    : (type === 'DOUBLE' && fit.format === '.' && asCodes(column)) || asDates(column, fit);
  if (other) return other;
  if (units[0])
    column.remark('read-as', (names) => `${names} is read as numbers, without the ${units[0]} sign.`);
  remarkOnDecimal(column, fit);
  return { ...typedPlan(column, type, readerOf(fit)), sign: units[0] };
}
