/** Reads numbers as people write them: `1.234,50 €`, `($5.00)`, `12.5%`. */
import type { GridCell, Reading } from './grid.ts';
import words from './words.json' with { type: 'json' };

export type DecimalMark = '.' | ',';

const plainInteger = /^-?(?:0|[1-9]\d*)$/;
const plainDecimal = /^-?(?:0|[1-9]\d*)\.\d+$/;
const plainWithComma = /^-?(?:0|[1-9]\d*),\d+$/;
export const currency = `[A-Z]{0,2}\\p{Sc}|${words.currencies.join('|')}`;
const dressed = new RegExp(
  `^(?<before>[-+]?) ?(?<prefix>${currency})? ?(?<inner>[-+]?) ?(?<body>[\\d.,][\\d.,' eE+-]*?) ?(?<suffix>${currency}|%)?(?<after>-?)$`,
  'u',
);

/** A leading zero makes a code, not a number. So does an exponent with neither a sign nor a decimal mark, as in 12E3. */
const bodies: Record<DecimalMark, RegExp> = {
  '.': /^(0|[1-9]\d*|[1-9]\d{0,2}(?:[,' ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})?(?:\.(\d+))?(e[-+]\d{1,3}|(?<=\.\d+)e\d{1,3})?$/i,
  ',': /^(0|[1-9]\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)?(?:,(\d+))?(e[-+]\d{1,3}|(?<=,\d+)e\d{1,3})?$/i,
};

const dashes = /[\u2010-\u2015\u2212\ufe63]/g;
/** The accounting format's zero. */
const dashForZero = new RegExp(`^(?:(${currency})\\s*[-–—]|[-–—]\\s*(${currency}))$`, 'u');
/** As in `12,-` and `45.–`. */
const dashForCents = { '.': /(?<=\d)\.--?(?!\d)/, ',': /(?<=\d),--?(?!\d)/ };
const footnote = /(?<=[\d%)]) ?(?:\*{1,3}|[†‡]|\[(?:\d\d?|[a-z]|note \d\d?)\])$/i;
const withSide = /^([^-+(]*[\d ])(CR|DR)\.?$/i;
const longestNumber = 400;
const fullWidth = /[\uff01-\uff5e\uffe5]/g;

function readDressed(text: string, decimal: DecimalMark): Reading | undefined {
  const even = text
    .replace(/\s/g, ' ')
    .replace(dashes, '-')
    .replaceAll('’', "'")
    .replace(dashForCents[decimal], '');
  const bracketed = /^([^\d(]*)\((.*)\)([^\d)]*)$/.exec(even) ?? /^<(.*[.,]\d\d)>$/.exec(even);
  const parts = dressed.exec(bracketed ? bracketed.slice(1).join('') : even)?.groups;
  const [, whole, fraction, exponent = ''] = bodies[decimal].exec(parts?.body ?? '') ?? [];
  if (!parts || (whole === undefined && fraction === undefined) || (parts.prefix && parts.suffix))
    return undefined;
  const sign = `${bracketed ? '-' : ''}${parts.before}${parts.inner}${parts.after}`;
  const digits = (whole ?? '0').replace(/\D/g, '');
  const isPhoneNumber = sign === '+' && fraction === undefined && digits.length > 8;
  if (sign.length > 1 || isPhoneNumber) return undefined;
  const value = `${sign === '-' ? '-' : ''}${digits}${fraction === undefined ? '' : `.${fraction}`}${exponent}`;
  return { value, mark: parts.prefix ?? parts.suffix };
}

/** A code such as 12CR has neither cents nor a space, and 5* is a hotel's class. */
function readAnnotated(text: string, decimal: DecimalMark): Reading | undefined {
  const [, amount, side] = withSide.exec(text) ?? [];
  if (amount && /[., ]/.test(amount)) {
    const reading = readDressed(amount.trim(), decimal);
    return reading && { ...reading, side: side!.toUpperCase() as Reading['side'] };
  }
  return footnote.test(text) && !/^\d ?\*/.test(text)
    ? readDressed(text.replace(footnote, ''), decimal)
    : undefined;
}

export function readNumber(cell: NonNullable<GridCell>, decimal: DecimalMark): Reading | undefined {
  if (typeof cell === 'number') return { value: String(cell) };
  if (cell.length > longestNumber) return undefined;
  if (plainInteger.test(cell) || (decimal === '.' && plainDecimal.test(cell))) return { value: cell };
  if (decimal === ',' && plainWithComma.test(cell)) return { value: cell.replace(',', '.') };
  if (/^-?inf(inity)?$/i.test(cell)) return { value: cell.startsWith('-') ? '-Infinity' : 'Infinity' };
  const narrow = cell.replace(fullWidth, (character) => character.normalize('NFKC'));
  if (/\d/.test(narrow)) return readDressed(narrow, decimal) ?? readAnnotated(narrow, decimal);
  const zero = dashForZero.exec(narrow);
  return zero ? { value: '0', mark: zero[1] ?? zero[2] } : undefined;
}

/** Finds the narrowest SQL type that holds every number given to it exactly. */
export class NumberRange {
  min = Infinity;
  max = -Infinity;
  minAboveZero = Infinity;
  #whole = true;
  #fitsDouble = true;
  #fitsBigint = true;
  #scientific = false;
  /** Not merely rounded: another number. */
  #lostInDouble = false;
  #wholeDigits = 0;
  #scale = 0;

  add(value: string): void {
    const number = Number(value);
    this.min = Math.min(this.min, number);
    this.max = Math.max(this.max, number);
    if (number > 0 && number < this.minAboveZero) this.minAboveZero = number;
    const point = value.indexOf('.');
    if (/[eEI]/.test(value)) {
      this.#scientific = true;
      this.#lostInDouble ||= !Number.isFinite(number) && !value.endsWith('Infinity');
      return;
    }
    // A data frame writes whole numbers as 7.0 once one of them is missing.
    this.#whole &&= point < 0 || (value.length <= 15 && value.endsWith('.0'));
    this.#wholeDigits = Math.max(this.#wholeDigits, point < 0 ? value.length : point);
    this.#scale = Math.max(this.#scale, point < 0 ? 0 : value.length - point - 1);
    if (value.length <= 15) return;
    // A program that prints a double gives its shortest digits, or rounds it to a fixed number of places.
    const places = point < 0 ? 0 : Math.min(value.length - point - 1, 100);
    this.#fitsDouble &&=
      Math.abs(number) <= Number.MAX_SAFE_INTEGER &&
      (value.replace(/^[-0.]+|\.|0+$/g, '').length <= 15 ||
        String(number) === value ||
        number.toFixed(places) === value);
    if (point >= 0) return;
    this.#fitsBigint &&= BigInt.asIntN(64, BigInt(value)) === BigInt(value);
    this.#lostInDouble ||= String(number) !== value && number.toFixed() !== value;
  }

  get isScientific(): boolean {
    return this.#scientific;
  }

  /** Undefined for numbers too long for any type, which only text keeps exactly. */
  get sqlType(): string | undefined {
    if (this.#scientific) return this.#lostInDouble ? undefined : 'DOUBLE';
    if (this.#whole && this.#fitsBigint) return 'BIGINT';
    if (this.#whole) return this.#wholeDigits <= 38 ? 'HUGEINT' : undefined;
    if (this.#fitsDouble) return 'DOUBLE';
    return this.#wholeDigits + this.#scale <= 38 ? `DECIMAL(38,${this.#scale})` : undefined;
  }
}
