/**
 * Reads a ZIP file's entries piece by piece. fflate unpacks an entry whole, or else guesses where it ends when the
 * writer gave no size before it, so the entries are found here, from the directory.
 */
import { Inflate, strFromU8 } from 'fflate';

export interface Entry {
  readonly size: number;
  read(take: (piece: Uint8Array) => void): void;
}

const signatures = { end: 0x06054b50, end64: 0x06064b50, entry: 0x02014b50 };
const inZip64 = 0xffffffff;
const pieceBytes = 32 * 1024;

function entryOf(packed: Uint8Array, size: number, isStored: boolean): Entry {
  return {
    size,
    read(take) {
      let given = 0;
      const give = (piece: Uint8Array): void => {
        if ((given += piece.length) > size) throw new Error('a part is longer than it says');
        take(piece);
      };
      const inflate = new Inflate(give);
      for (let at = 0; at < packed.length; at += pieceBytes) {
        const piece = packed.subarray(at, at + pieceBytes);
        if (isStored) give(piece);
        else inflate.push(piece, at + pieceBytes >= packed.length);
      }
      if (given < size) throw new Error('a part is cut short');
    },
  };
}

/** By their names in lower case. */
export function entriesOf(bytes: Uint8Array): Map<string, Entry> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [short, long] = [(at: number) => view.getUint16(at, true), (at: number) => view.getUint32(at, true)];
  const wide = (at: number): number => Number(view.getBigUint64(at, true));
  const lastOf = (signature: number): number => {
    for (let at = bytes.length - 22; at >= Math.max(bytes.length - 2 ** 17, 0); at--)
      if (long(at) === signature) return at;
    throw new Error('its list of parts is missing');
  };
  const entries = new Map<string, Entry>();
  const start = long(lastOf(signatures.end) + 16);
  let at = start === inZip64 ? wide(lastOf(signatures.end64) + 48) : start;
  for (; long(at) === signatures.entry; at += 46 + short(at + 28) + short(at + 30) + short(at + 32)) {
    let extra = at + 46 + short(at + 28);
    const name = strFromU8(bytes.subarray(at + 46, extra));
    const fields = [long(at + 24), long(at + 20), long(at + 42)];
    if (fields.includes(inZip64)) while (short(extra) !== 1) extra += 4 + short(extra + 2);
    const [size = 0, packed = 0, header = 0] = fields.map((field) =>
      field === inZip64 ? wide((extra += 8) - 4) : field,
    );
    const data = header + 30 + short(header + 26) + short(header + 28);
    const entry = entryOf(bytes.subarray(data, data + packed), size, short(at + 10) === 0);
    entries.set(name.replaceAll('\\', '/').replace(/^\//, '').toLowerCase(), entry);
  }
  return entries;
}
