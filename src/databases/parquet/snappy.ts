/** Snappy's raw format. Bit-packed pages are mostly long literals, which hyparquet's decoder copies a byte at a time. */
import { readVarInt } from 'hyparquet/src/thrift.js';

const shortestToCopyWhole = 48;

function damaged(): Error {
  return new Error('The Snappy data is damaged.');
}

/** Throws unless `from` fills `to` exactly. */
export function unSnappy(from: Uint8Array, to: Uint8Array): void {
  const reader = { view: new DataView(from.buffer, from.byteOffset, from.length), offset: 0 };
  const size = readVarInt(reader);
  let [at, done] = [reader.offset, 0];
  while (at < from.length) {
    const tag = from[at++]!;
    const kind = tag & 3;
    let length = (tag >>> 2) + 1;
    // The tag is followed by a long literal's length, or by how far back a copy starts.
    const numberBytes = kind === 0 ? Math.max(0, length - 60) : kind === 3 ? 4 : kind;
    let number = 0;
    for (let byte = 0; byte < numberBytes; byte++) number |= from[at++]! << (8 * byte);
    if (kind === 1) {
      length = ((tag >>> 2) & 7) + 4;
      number |= (tag >>> 5) << 8;
    } else if (kind === 0 && numberBytes > 0) length = number + 1;
    const end = done + length;
    if (number < 0 || end > to.length || (kind > 0 && (number === 0 || number > done))) throw damaged();
    if (kind > 0) for (; done < end; done++) to[done] = to[done - number]!;
    else if (length < shortestToCopyWhole) while (done < end) to[done++] = from[at++]!;
    else {
      to.set(from.subarray(at, (at += length)), done);
      done = end;
    }
  }
  if (at !== from.length || done !== size || size !== to.length) throw damaged();
}
