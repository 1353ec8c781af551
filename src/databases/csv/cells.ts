/** Finds the cells in the body of a regular CSV file, a block of rows at a time, and makes a string of one only on request. */
import { evenLineEnds, toCell } from './grid.ts';

export const quote = 34;
const [lineFeed, carriageReturn, space] = [10, 13, 32];
/** Few enough for a block to stay in the processor's cache while each column goes through it. */
const cellsInBlock = 16_384;

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export class Cells {
  readonly bytes: Uint8Array;
  readonly width: number;
  /** Where the block's cells lie in `bytes`, with their quotes, row after row. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  /** The rows before the block, and those in it. */
  rowsBefore = 0;
  rows = 0;
  readonly #delimiter: number;
  #at = 0;
  #ascii: string | undefined;

  constructor(bytes: Uint8Array, delimiter: string, width: number) {
    this.bytes = bytes;
    this.width = width;
    this.#delimiter = delimiter.charCodeAt(0);
    this.starts = new Int32Array(width * Math.ceil(cellsInBlock / width));
    this.ends = new Int32Array(this.starts.length);
  }

  get shareDone(): number {
    return this.#at / this.bytes.length;
  }

  mostRows(): number {
    let lines = 1;
    for (let at = -1; (at = this.bytes.indexOf(lineFeed, at + 1)) >= 0;) lines++;
    return Math.min(lines, Math.ceil(this.bytes.length / this.width) + 1);
  }

  /** Moves to the next block, which past the end has no rows. False at a row that is ragged, blank or badly quoted. */
  advance(): boolean {
    const { bytes, starts, ends, width } = this;
    const { length } = bytes;
    const delimiter = this.#delimiter;
    let at = this.#at;
    let cell = 0;
    while (cell < starts.length && at < length) {
      // An empty line is no row.
      if (bytes[at] === lineFeed || bytes[at] === carriageReturn) {
        at++;
        continue;
      }
      for (const last = cell + width - 1; cell <= last; cell++, at++) {
        starts[cell] = at;
        if (at < length && bytes[at] === quote) {
          do {
            do at++;
            while (at < length && bytes[at] !== quote);
            if (at++ === length) return false;
          } while (at < length && bytes[at] === quote);
        } else {
          for (; at < length; at++) {
            const byte = bytes[at]!;
            if (byte === delimiter || byte === lineFeed || byte === carriageReturn) break;
          }
        }
        ends[cell] = at;
        const next = at < length ? bytes[at] : lineFeed;
        if (cell < last ? next !== delimiter : next !== lineFeed && next !== carriageReturn) return false;
      }
      if (this.#isEmpty(cell - width, cell)) return false;
    }
    this.#at = at;
    this.#ascii = undefined;
    this.rowsBefore += this.rows;
    this.rows = cell / width;
    return true;
  }

  /** As it is read row by row. */
  text(cell: number): string | null {
    const [start, end, origin] = [this.starts[cell]!, this.ends[cell]!, this.starts[0]!];
    let bits = 0;
    for (let at = start; at < end; at++) bits |= this.bytes[at]!;
    if (bits >= 128) return this.#decoded(cell);
    this.#ascii ??= asAscii(this.bytes.subarray(origin, this.#at));
    return unquoted(this.#ascii.slice(start - origin, end - origin));
  }

  /** Whether the cells before it in its row are empty. */
  isFirst(cell: number): boolean {
    return this.#isEmpty(cell - (cell % this.width), cell);
  }

  #decoded(cell: number): string | null {
    return unquoted(decoder.decode(this.bytes.subarray(this.starts[cell], this.ends[cell])));
  }

  #isEmpty(from: number, to: number): boolean {
    for (let cell = from; cell < to; cell++) {
      const [start, end] = [this.starts[cell]!, this.ends[cell]!];
      const isQuoted = start < end && this.bytes[start] === quote;
      if (end - start === (isQuoted ? 2 : 0)) continue;
      if (!mayBeSpace(this.bytes[isQuoted ? start + 1 : start]!) || this.#decoded(cell) !== null)
        return false;
    }
    return true;
  }
}

/** The first bytes of Unicode's spaces, and of `=""`. */
function mayBeSpace(byte: number): boolean {
  return byte <= space || byte === 0x3d || byte === 0xc2 || (byte >= 0xe1 && byte <= 0xe3) || byte === 0xef;
}

function unquoted(raw: string): string | null {
  return toCell(raw.startsWith('"') ? evenLineEnds(raw.slice(1, -1).replaceAll('""', '"')) : raw);
}

/** With a character for each byte, one string serves all the cells that are in ASCII. */
function asAscii(bytes: Uint8Array): string {
  const low = new Uint8Array(bytes.length);
  for (let at = 0; at < low.length; at++) low[at] = bytes[at]! & 127;
  return decoder.decode(low);
}
