/** A column of a CSV file that is kept as text, for DuckDB to cast. While it has few values, each is read only once. */
import * as arrow from '@uwdata/flechette';
import { columnOf } from '../duckdb/arrow-import.ts';
import { mostCategories } from '../duckdb/categories.ts';
import type { ColumnPlan } from '../grid/column-reading.ts';
import { meansMissing } from '../grid/column-tally.ts';
import { mayLabelTotal } from '../grid/total-labels.ts';
import type { Cells } from './cells.ts';

const day = String.raw`\d{4}-\d\d-\d\d`;
/** What DuckDB casts as we would. */
export const spellings: Readonly<Record<string, RegExp>> = {
  DATE: new RegExp(`^${day}$`),
  TIMESTAMP: new RegExp(String.raw`^${day}(?:[ T](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{1,6})?Z?)?$`),
  BOOLEAN: /^(?:true|false)$/i,
};
const dayOfEveryMonth = /^[12]\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])/;
const fewestRepeats = 4;
/** Values that are made to collide must not make the reading quadratic. */
const mostProbes = 64;

const encoder = new TextEncoder();

/** Strings as Arrow lays them out. An empty one is NULL. */
class Strings {
  bytes = new Uint8Array(256);
  readonly offsets: Int32Array;
  count = 0;

  constructor(most: number) {
    this.offsets = new Int32Array(most + 1);
  }

  add(text: string): void {
    const start = this.#roomFor(3 * text.length);
    let length = 0;
    for (let code; length < text.length && (code = text.charCodeAt(length)) < 128; length++)
      this.bytes[start + length] = code;
    if (length < text.length) length = encoder.encodeInto(text, this.bytes.subarray(start)).written;
    this.offsets[++this.count] = start + length;
  }

  addFrom({ bytes, offsets }: Strings, places: Uint16Array): this {
    for (const place of places) {
      const [start, end] = [offsets[place]!, offsets[place + 1]!];
      let to = this.#roomFor(end - start);
      for (let at = start; at < end; at++) this.bytes[to++] = bytes[at]!;
      this.offsets[++this.count] = to;
    }
    return this;
  }

  slice(from = 0, to = this.count): arrow.Column<unknown> {
    const origin = this.offsets[from]!;
    const offsets = this.offsets.slice(from, to + 1).map((offset) => offset - origin);
    const values = this.bytes.subarray(origin, this.offsets[to]);
    return columnOf(arrow.utf8(), to - from, (row) => offsets[row] === offsets[row + 1], { offsets, values });
  }

  #roomFor(length: number): number {
    const end = this.offsets[this.count]!;
    if (end + length > this.bytes.length) {
      const larger = new Uint8Array(Math.ceil(1.5 * (end + length)));
      larger.set(this.bytes.subarray(0, end));
      this.bytes = larger;
    }
    return end;
  }
}

export class TextColumn {
  readonly type: string;
  /** For each row, the place of its value among the strings. Without codes, each row has a string of its own. */
  codes: Uint16Array | undefined;
  strings: Strings;
  readonly #plan: ColumnPlan;
  readonly #missing: readonly string[];
  readonly #heading: string | undefined;
  /** A hash table of codes, and for each code where in the file it was first spelled. */
  readonly #slots: Uint16Array;
  readonly #spelledAt: Int32Array;
  readonly #spelledTo: Int32Array;

  /** `heading` is given for the first column, where it would mean that the header is repeated. */
  constructor(plan: ColumnPlan, mostRows: number, heading?: string) {
    const mostCodes = Math.min(mostCategories, Math.ceil(mostRows / fewestRepeats)) + 1;
    this.type = plan.type;
    this.codes = new Uint16Array(mostRows);
    this.strings = new Strings(mostCodes);
    // No value has the code 0, which marks a free slot.
    this.strings.add('');
    this.#plan = plan;
    this.#missing = plan.missingWords.map((word) => word.toLowerCase());
    this.#heading = heading?.toLowerCase();
    this.#slots = new Uint16Array(2 ** Math.ceil(Math.log2(4 * mostCodes)));
    this.#spelledAt = new Int32Array(mostCodes);
    this.#spelledTo = new Int32Array(mostCodes);
  }

  /** False at a cell that has to be weighed or announced. */
  add(cells: Cells, column: number): boolean {
    const { width, rows, rowsBefore } = cells;
    let row = 0;
    for (const { codes } = this; codes && row < rows; row++) {
      const code = this.#codeOf(cells, row * width + column);
      if (code < 0) return false;
      if (code === 0) {
        this.strings = new Strings(codes.length).addFrom(this.strings, codes.subarray(0, rowsBefore + row));
        this.codes = undefined;
        break;
      }
      codes[rowsBefore + row] = code;
    }
    for (; row < rows; row++) {
      const value = this.#valueOf(cells, row * width + column);
      if (value === undefined) return false;
      this.strings.add(value);
    }
    return true;
  }

  slice(from: number, to: number): arrow.Column<unknown> {
    if (!this.codes) return this.strings.slice(from, to);
    return new Strings(to - from).addFrom(this.strings, this.codes.subarray(from, to)).slice();
  }

  /** 0 when there are too many values, and -1 for a cell that cannot be taken. */
  #codeOf(cells: Cells, cell: number): number {
    const { bytes } = cells;
    const start = cells.starts[cell]!;
    const end = cells.ends[cell]!;
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at]!, 0x9e3779b1);
    for (let probe = 0; probe < mostProbes; probe++) {
      const slot = ((hash >>> 14) + probe) & (this.#slots.length - 1);
      const code = this.#slots[slot]!;
      if (code === 0) return this.#newCode(cells, cell, slot);
      let at = start;
      let other = this.#spelledAt[code]!;
      if (this.#spelledTo[code]! - other !== end - start) continue;
      while (at < end && bytes[at] === bytes[other++]) at++;
      if (at === end) return code;
    }
    return 0;
  }

  #newCode(cells: Cells, cell: number, slot: number): number {
    const code = this.strings.count;
    if (code === this.#spelledAt.length) return 0;
    const value = this.#valueOf(cells, cell);
    if (value === undefined) return -1;
    this.strings.add(value);
    this.#spelledAt[code] = cells.starts[cell]!;
    this.#spelledTo[code] = cells.ends[cell]!;
    // "East Total" labels a total only at the start of a row, so it is looked at each time.
    if (!mayLabelTotal(value, true)) this.#slots[slot] = code;
    return code;
  }

  #valueOf(cells: Cells, cell: number): string | undefined {
    const text = cells.text(cell);
    if (text === null) return '';
    if (this.type !== 'VARCHAR') {
      if (!spellings[this.type]!.test(text))
        return this.#missing.includes(text.toLowerCase()) ? '' : undefined;
      return dayOfEveryMonth.test(text) || this.#plan.read(text) !== null ? text : undefined;
    }
    if (meansMissing(text, 'text')) return this.#plan.missingWords.includes(text) ? '' : undefined;
    const isHeading = text.length === this.#heading?.length && text.toLowerCase() === this.#heading;
    const isLabel = mayLabelTotal(text, true) && mayLabelTotal(text, cells.isFirst(cell));
    return isHeading || isLabel || text.includes('\ufffd') || text.includes('\0') ? undefined : text;
  }
}
