/** Reads an Arrow IPC file or stream, which includes Feather. */
import { CompressionType, setCompressionCodec, tableFromIPC, Type } from '@uwdata/flechette';
import { decompress as unZstd } from 'fzstd';
import lz4 from 'lz4js';
import { conversionFor, losslessly, streamOf } from '../duckdb/arrow-import.ts';
import { storeSchema } from '../duckdb/connection.ts';
import type { Reader } from '../duckdb/workspace.ts';
import { toLocalTimes } from '../duckdb/zoned-times.ts';
import { bytesOf } from '../engine.ts';
import { FileError, stemOf } from '../source.ts';

// Feather files are compressed by default. We only read them, so nothing is ever encoded.
const unchanged = (bytes: Uint8Array): Uint8Array => bytes;
const aligned = (bytes: Uint8Array): Uint8Array => (bytes.byteOffset % 8 === 0 ? bytes : bytes.slice());
setCompressionCodec(CompressionType.LZ4_FRAME, {
  decode: (bytes) => aligned(lz4.decompress(bytes)),
  encode: unchanged,
});
setCompressionCodec(CompressionType.ZSTD, { decode: (bytes) => aligned(unZstd(bytes)), encode: unchanged });

export const read: Reader = async (input, workspace) => {
  const table = tableFromIPC(await bytesOf(workspace.host, input), losslessly);
  if (table.numCols === 0) throw new FileError(`${input.name} has no columns. Export it again.`);
  const stored = workspace.duck.newName();
  const converted = table.children.map((column) => {
    const { type } = column;
    const convert =
      type.typeId === Type.Timestamp ? toLocalTimes(type.unit, type.timezone) : conversionFor(type);
    return convert?.(column) ?? column;
  });
  workspace.duck.insertArrow(stored, streamOf(converted), true);
  const columns = workspace.columnsOf(input, `${storeSchema}.${stored}`, table.names.map(String));
  return { tables: [workspace.addStored(workspace.claimName(input, stemOf(input.name)), stored, columns)] };
};
