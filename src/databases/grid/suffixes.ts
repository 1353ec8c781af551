/** Numbers that letters follow: a multiplier as in `1.2M`, a unit as in `12 kg`, or a statistician's flag. */
import type { GridCell } from './grid.ts';
import { readNumber, type DecimalMark } from './numbers.ts';

const suffixed = /^(.{0,24}\d) ?(°?\p{L}{1,7}(?:\/\p{L}{1,3})?[²³.]?)$/u;
const exponents = new Map(Object.entries({ k: 3, K: 3, M: 6, mn: 6, B: 9, bn: 9, T: 12 }));
const mostKept = 20;

function split(cell: NonNullable<GridCell>, decimal: DecimalMark) {
  const [, figure, suffix = ''] = suffixed.exec(String(cell)) ?? [];
  const reading = figure === undefined ? undefined : readNumber(figure, decimal);
  // A lone m is metres, except after a currency's sign.
  return reading && { ...reading, suffix: reading.mark && suffix === 'm' ? 'M' : suffix };
}

/** The cells of a column that are numbers but for their suffix. */
export class Suffixes {
  count = 0;
  first: GridCell = null;
  readonly found = new Set<string>();
  readonly marks = new Set<string>();
  hasFraction = false;
  readonly #decimal: DecimalMark;

  constructor(decimal: DecimalMark) {
    this.#decimal = decimal;
  }

  add(cell: NonNullable<GridCell>): void {
    const parts = this.found.size < mostKept ? split(cell, this.#decimal) : undefined;
    if (!parts) return;
    this.count++;
    this.first ??= cell;
    this.found.add(parts.suffix);
    if (parts.mark) this.marks.add(parts.mark);
    this.hasFraction ||= parts.value.includes('.');
  }

  get mayMultiply(): boolean {
    return this.count > 0 && [...this.found].every((suffix) => exponents.has(suffix));
  }

  /** Without its suffix, or multiplied by it. */
  read(cell: NonNullable<GridCell>): string | undefined {
    const parts = split(cell, this.#decimal);
    if (!parts || !this.mayMultiply) return parts?.value;
    const number = Number(`${parts.value}e${exponents.get(parts.suffix)}`);
    return Number.isFinite(number) ? String(number) : undefined;
  }
}
