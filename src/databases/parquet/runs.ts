/** Parquet's hybrid of repeated and bit-packed runs, in which it keeps dictionary keys and which rows are NULL. */
import { readVarInt } from 'hyparquet/src/thrift.js';

export type Numbers = Uint8Array | Uint16Array | Int32Array | Float64Array;

/** A key is read as a whole word, so the buffer must go on for this long after the runs. */
export const slackBytes = 4;
/** So many bits lie within one word, at whichever bit of a byte they start. */
const widest = 25;

function damaged(): Error {
  return new Error('The runs are damaged.');
}

function unpack(
  view: DataView,
  at: number,
  width: number,
  known: Numbers,
  into: Numbers,
  from: number,
  to: number,
): void {
  const [mask, count] = [(1 << width) - 1, known.length];
  for (let index = from, bit = 0; index < to; index++, bit += width) {
    const key = (view.getInt32(at + (bit >>> 3), true) >>> (bit & 7)) & mask;
    if (key >= count) throw damaged();
    into[index] = known[key]!;
  }
}

/** Fills `into` with what `known` has for each key of `width` bits. */
export function lookUpRuns(bytes: Uint8Array, width: number, known: Numbers, into: Numbers): void {
  const reader = { view: new DataView(bytes.buffer), offset: bytes.byteOffset };
  const end = bytes.byteOffset + bytes.length;
  for (let from = 0; from < into.length;) {
    const header = readVarInt(reader) >>> 0;
    const isPacked = (header & 1) === 1;
    const to = Math.min(from + (header >>> 1) * (isPacked ? 8 : 1), into.length);
    const at = reader.offset;
    const keys = isPacked ? to - from : 1;
    reader.offset += Math.ceil((keys * width) / 8);
    if (!(width <= widest) || reader.offset > end) throw damaged();
    unpack(reader.view, at, width, known, into, from, from + keys);
    if (!isPacked) into.fill(into[from]!, from, to);
    from = to;
  }
}

/** Whether the levels of these rows are one run of 1, as they are where none is NULL. */
export function areAllPresent(levels: Uint8Array, rows: number): boolean {
  const reader = { view: new DataView(levels.buffer), offset: levels.byteOffset };
  return readVarInt(reader) === 2 * rows && levels[reader.offset - levels.byteOffset] === 1;
}
