/** Applies a write-ahead log to a copy of its database. The format: https://www.sqlite.org/fileformat2.html#walformat */

const headerBytes = 32;
const frameHeaderBytes = 24;
const magic = 0x377f0682;
/** In the database's header: its write and read versions, which are 2 in WAL mode. */
const modeOffset = 18;

export function isWalMode(database: Uint8Array): boolean {
  return database[modeOffset] === 2;
}

/** In memory there is no log beside the database, so SQLite must not look for one. */
export function leaveWalMode(database: Uint8Array): void {
  if (isWalMode(database)) database.fill(1, modeOffset, modeOffset + 2);
}

/** The database as of the log's last whole commit, or undefined if the log is damaged or has another page size. */
export function applyWal(database: Uint8Array, log: Uint8Array): Uint8Array | undefined {
  if (log.length === 0) return database;
  const view = new DataView(log.buffer, log.byteOffset, log.byteLength);
  if (log.length < headerBytes || (view.getUint32(0) & ~1) !== magic) return undefined;
  const littleEndian = view.getUint32(0) === magic;
  const pageBytes = view.getUint32(8);
  // A page size of 65,536 is written as 1.
  if (pageBytes !== (database[17] === 1 ? 65_536 : database[16]! << 8)) return undefined;

  let [first, second] = [0, 0];
  const addToChecksum = (start: number, length: number): void => {
    for (let at = start; at < start + length; at += 8) {
      first = (first + view.getUint32(at, littleEndian) + second) >>> 0;
      second = (second + view.getUint32(at + 4, littleEndian) + first) >>> 0;
    }
  };
  const checksumIsAt = (at: number): boolean =>
    view.getUint32(at) === first && view.getUint32(at + 4) === second;
  addToChecksum(0, 24);
  if (!checksumIsAt(24)) return undefined;

  const frameBytes = frameHeaderBytes + pageBytes;
  let committedEnd = headerBytes;
  let pageCount = 0;
  for (let at = headerBytes; at + frameBytes <= log.length; at += frameBytes) {
    addToChecksum(at, 8);
    addToChecksum(at + frameHeaderBytes, pageBytes);
    // Frames from before the log restarted have an older salt.
    if (view.getBigUint64(at + 8) !== view.getBigUint64(16) || !checksumIsAt(at + 16)) break;
    if (view.getUint32(at + 4) === 0) continue;
    pageCount = view.getUint32(at + 4);
    committedEnd = at + frameBytes;
  }
  if (pageCount === 0) return database;

  const merged = new Uint8Array(pageCount * pageBytes);
  merged.set(database.subarray(0, merged.length));
  for (let at = headerBytes; at < committedEnd; at += frameBytes) {
    const page = view.getUint32(at);
    if (page <= pageCount)
      merged.set(log.subarray(at + frameHeaderBytes, at + frameBytes), (page - 1) * pageBytes);
  }
  return merged;
}
