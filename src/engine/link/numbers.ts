/** Numbers in digits and in words, with their multipliers and units. */
import lists from './data/numbers.json';
import type { NumberLink, Word } from './links.ts';
import { singular } from '../text/spelling.ts';
import { hourOfDay, unitNamed } from './units.ts';

const cardinals = new Map(Object.entries(lists.cardinals));
const ordinals = new Map(Object.entries(lists.ordinals));
const alone = new Map(Object.entries(lists.alone));
const multipliers = new Map(Object.entries(lists.multipliers));
const suffixes = new Map(Object.entries(lists.suffixes));

const digits = /^([-−])?([$€£¥])?(\d[\d,]*(?:\.\d+)?|\.\d+)(%|[a-z]+)?$/;

export function findNumbers(words: readonly Word[]): NumberLink[] {
  const reads = words.map((word) => word.reads);
  const numbers: NumberLink[] = [];
  for (let at = 0; at < words.length; at++) {
    const range = rangeAt(reads, at) ?? agesAt(reads, at);
    const number = hourAt(reads, at) ?? inDigits(words, at) ?? inWords(reads, at);
    if (range) numbers.push(...range);
    if (!number) continue;
    const whole = withUnit(number, reads);
    numbers.push(whole);
    at = whole.to - 1;
  }
  return numbers.map((number, at) => withSharedScale(number, numbers[at + 1], reads));
}

/** "Between 10 and 20k" starts at 10,000. */
function withSharedScale(
  low: NumberLink,
  high: NumberLink | undefined,
  reads: readonly string[],
): NumberLink {
  const isRange = reads[low.to] === 'to' || (reads[low.to] === 'and' && startsRange(reads, low.from));
  if (!isRange || high?.from !== low.to + 1 || !/^[$€£¥]?[\d.]+$/.test(reads[low.to - 1]!)) return low;
  const written = Number(/^[$€£¥]?([\d.]+)[a-z]*$/.exec(reads[high.from]!)?.[1]);
  return low.value < written && high.value >= 1000 * written
    ? { ...low, value: times(low.value, high.value / written) }
    : low;
}

/** "In their 30s" is from 30 to 39. */
function agesAt(reads: readonly string[], at: number): NumberLink[] | undefined {
  if (!/^[1-9]0s$/.test(reads[at] ?? '') || !/^(their|his|her)$/.test(reads[at - 1] ?? '')) return undefined;
  return [0, 9].map((years) => ({ from: at, to: at + 1, value: parseInt(reads[at]!) + years }));
}

/** "10-20" is one word, as it may be a code, and two numbers. */
function rangeAt(reads: readonly string[], at: number): NumberLink[] | undefined {
  const [, first, last, thousands] = /^([1-9]\d*)(?:k(?=.*k))?-([1-9]\d*)(k)?$/.exec(reads[at] ?? '') ?? [];
  const ends = [first, last].map((end) => Number(end) * (thousands ? 1000 : 1));
  const [low = 0, high = 0] = ends;
  return low < high ? ends.map((value) => ({ from: at, to: at + 1, value })) : undefined;
}

/** "10pm", "10:00 p.m." and "22:00" are the hour 22. */
function hourAt(reads: readonly string[], at: number): NumberLink | undefined {
  const late = /^(1[3-9]|2[0-3]):00$/.exec(reads[at] ?? '');
  if (late) return { from: at, to: at + 1, value: Number(late[1]), unit: hourOfDay };
  const [, hour, joined] = /^(0?[1-9]|1[0-2])(?::00)?([ap]m)?$/.exec(reads[at] ?? '') ?? [];
  const half = joined ?? /^[ap]\.?m\.?$/.exec(reads[at + 1] ?? '')?.[0];
  if (!hour || !half) return undefined;
  const value = (Number(hour) % 12) + (half.startsWith('p') ? 12 : 0);
  return { from: at, to: at + (joined ? 1 : 2), value, unit: hourOfDay };
}

/** The number in "p95", "5x", "under 18s" and "in 500s". */
function bare(word: string, before: string): string {
  if (/^(under|over|in)$/.test(before) && /^\d\d+s$/.test(word)) return word.slice(0, -1);
  return /^p(\d\d)$/.exec(word)?.[1] ?? /^([\d.]+)x$/.exec(word)?.[1] ?? word;
}

function inDigits(words: readonly Word[], at: number): NumberLink | undefined {
  const match = digits.exec(bare(words[at]?.reads ?? '', words[at - 1]?.reads ?? ''));
  if (!match) return undefined;
  const [, minus, currency, figure = '', suffix] = match;
  let value = Number(figure.replaceAll(',', '')) * (minus ? -1 : 1);
  let unit = unitNamed(currency ?? '')?.name;
  let to = at + 1;
  if (!Number.isFinite(value)) return undefined;

  if (/^\d+$/.test(figure) && !suffix && !Number.isSafeInteger(value))
    return { from: at, to, value, digits: (minus ? '-' : '') + figure };

  if (suffix) {
    if (/^(st|nd|rd|th)$/.test(suffix)) return { from: at, to, value, ordinal: true };
    // "5M" and "$5m" are millions, and "5m" is meters.
    const typed = currency ? suffix.toUpperCase() : (words[at]?.text.slice(-suffix.length) ?? '');
    // "12B" is more often a seat or a flat than twelve billion.
    const isBillions = suffix === 'b' && (currency !== undefined || figure.includes('.'));
    const factor = isBillions ? 1e9 : (suffixes.get(typed) ?? suffixes.get(suffix));
    if (factor) value = times(value, factor);
    else if (unitNamed(suffix)) unit = unitNamed(suffix)?.name;
    else return undefined;
  }
  for (let factor; (factor = multipliers.get(words[to]?.reads ?? '')); to++) value = times(value, factor);
  return { from: at, to, value, ...(unit && { unit }) };
}

/** Rounded, as 1.1 × 1000 is not 1100 in binary. */
function times(value: number, factor: number): number {
  return Number((value * factor).toPrecision(15));
}

function inWords(reads: readonly string[], from: number): NumberLink | undefined {
  const first = reads[from] ?? '';
  const single = alone.get(first) ?? ordinals.get(first);
  if (single) return { from, to: from + 1, value: single, ...(ordinals.has(first) && { ordinal: true }) };
  // A width, as in "in fives".
  const width = reads[from - 1] === 'in' && first.endsWith('s') && singular(first);
  const value = width && (cardinals.get(width) ?? multipliers.get(width));
  if (value) return { from, to: from + 1, value };
  if (first === 'half' && /^an?$/.test(reads[from + 1] ?? '')) {
    const factor = multipliers.get(reads[from + 2] ?? '');
    if (factor) return { from, to: from + 3, value: factor / 2 };
    if (unitNamed(reads[from + 2] ?? '')) return { from, to: from + 2, value: 0.5 };
  }
  const isAmount = /^(than|over|under|least|most|within)$/.test(reads[from - 1] ?? '');
  if (/^an?$/.test(first) && isAmount && unitNamed(reads[from + 1] ?? ''))
    return { from, to: from + 1, value: 1 };
  return cardinals.has(first) || multipliers.has(first) ? compound(reads, from) : undefined;
}

/** "two thousand three hundred and forty-five". */
function compound(reads: readonly string[], from: number): NumberLink {
  let total = 0;
  let group = 0;
  let to = from;
  /** The next cardinal must be below this, so that "two three" stays two numbers. */
  let room = Infinity;
  for (let at = from; at < reads.length; at++) {
    const word = reads[at] ?? '';
    const cardinal = cardinals.get(word);
    const factor = multipliers.get(word);
    const ordinal = ordinals.get(word);
    if (cardinal !== undefined && cardinal < room) {
      group += cardinal;
      room = cardinal >= 20 ? 10 : 0;
    } else if (factor) {
      group = (group || 1) * factor;
      if (factor >= 1000) [total, group] = [total + group, 0];
      room = 100;
    } else if (ordinal && ordinal < room && word !== 'second') {
      return { from, to: at + 1, value: total + group + ordinal, ordinal: true };
    } else if (at === to && (word === '-' || (word === 'and' && room === 100 && !startsRange(reads, from)))) {
      continue;
    } else {
      break;
    }
    to = at + 1;
  }
  return { from, to, value: total + group };
}

function startsRange(reads: readonly string[], from: number): boolean {
  return reads[from - 1] === 'between';
}

function withUnit(number: NumberLink, reads: readonly string[]): NumberLink {
  if (number.ordinal || number.unit) return number;
  const at = reads[number.to] === '-' ? number.to + 1 : number.to;
  const unit = unitNamed(reads[at] ?? '');
  return unit ? { ...number, to: at + 1, unit: unit.name } : number;
}
