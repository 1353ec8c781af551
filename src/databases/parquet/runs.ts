/** Parquet's hybrid of repeated and bit-packed runs, in which it keeps dictionary keys and which rows are NULL. */
import { readVarInt } from 'hyparquet/src/thrift.js';

/** A number is read as a whole word, so the buffer must go on for this long after the runs. */
export const slackBytes = 4;
/** So many bits lie within one word, at whichever bit of a byte they start. */
const widest = 25;

function unpack(view: DataView, at: number, width: number, into: Int32Array, from: number, to: number): void {
  const mask = (1 << width) - 1;
  for (let index = from, bit = 0; index < to; index++, bit += width)
    into[index] = (view.getInt32(at + (bit >>> 3), true) >>> (bit & 7)) & mask;
}

/** Fills `into` with numbers of `width` bits. */
export function readRuns(bytes: Uint8Array, width: number, into: Int32Array): void {
  const reader = { view: new DataView(bytes.buffer), offset: bytes.byteOffset };
  const end = bytes.byteOffset + bytes.length;
  for (let from = 0; from < into.length;) {
    const header = readVarInt(reader) >>> 0;
    const isPacked = (header & 1) === 1;
    const to = Math.min(from + (header >>> 1) * (isPacked ? 8 : 1), into.length);
    const at = reader.offset;
    reader.offset += Math.ceil(((isPacked ? to - from : 1) * width) / 8);
    if (!(width <= widest) || reader.offset > end) throw new Error('The runs are damaged.');
    if (isPacked) unpack(reader.view, at, width, into, from, to);
    else into.fill(reader.view.getInt32(at, true) & ((1 << width) - 1), from, to);
    from = to;
  }
}

/** Whether the levels of these rows are one run of 1, as they are where none is NULL. */
export function areAllPresent(levels: Uint8Array, rows: number): boolean {
  const reader = { view: new DataView(levels.buffer), offset: levels.byteOffset };
  return readVarInt(reader) === 2 * rows && levels[reader.offset - levels.byteOffset] === 1;
}
