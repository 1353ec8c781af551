/** Reads columns of one Parquet file as Arrow streams that DuckDB can take. */
import * as arrow from '@uwdata/flechette';
import initParquet, { ParquetFile, type RecordBatch } from 'parquet-wasm/esm';
import { conversionFor, converting, losslessly, streamOf, type Conversion } from '../duckdb/arrow-import.ts';
import { toLocalTimes } from '../duckdb/zoned-times.ts';
import type { Platform } from '../engine.ts';
import { asFileError, type Input } from '../source.ts';
import { readFooter, type Footer, type FooterColumn, type Special } from './footer.ts';
import { endOfRows } from './pages.ts';

export interface Part extends Footer {
  readonly input: Input;
  readonly file: ParquetFile;
}

export interface Batch {
  readonly stream: Uint8Array;
  readonly rows: number;
}

const batchSize = 500_000;
const julianDayOf1970 = 2_440_588n;

export function countRows(parts: readonly Part[]): number {
  return parts.flatMap((part) => part.rowGroups).reduce((sum, group) => sum + group.rows, 0);
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** As whole microseconds, which is as fine as a DuckDB TIMESTAMP. The view makes a timestamp of them. */
function int96Micros(bytes: Uint8Array): bigint {
  const view = viewOf(bytes);
  const days = BigInt(view.getInt32(8, true)) - julianDayOf1970;
  // Spark's own arithmetic wraps at the far end of the range.
  return BigInt.asIntN(64, days * 86_400_000_000n + view.getBigInt64(0, true) / 1000n);
}

function intervalText(bytes: Uint8Array): string {
  const [months, days, milliseconds] = [0, 4, 8].map((offset) => viewOf(bytes).getUint32(offset, true));
  return `${months} months ${days} days ${milliseconds} milliseconds`;
}

const specialConversions: Partial<Record<Special, Conversion>> = {
  int96: converting(arrow.int64(), int96Micros),
  interval: converting(arrow.utf8(), intervalText),
};

function forDuckDb(stream: Uint8Array, columns: readonly FooterColumn[]): Uint8Array {
  const { children } = arrow.tableFromIPC(stream, losslessly);
  if (children.length !== columns.length)
    throw new Error('two of its columns have names that cannot be told apart');
  const conversions = children.map((column, index) => {
    const { special, timeZone = null } = columns[index]!;
    if (column.type.typeId === arrow.Type.Timestamp) return toLocalTimes(column.type.unit, timeZone);
    return (special && specialConversions[special]) ?? conversionFor(column.type);
  });
  if (!conversions.some(Boolean)) return stream;
  return streamOf(children.map((column, index) => conversions[index]?.(column) ?? column));
}

let started: Promise<unknown> | undefined;

export async function openPart(input: Input, platform: Platform): Promise<Part> {
  started ??= platform.parquetWasm().then((wasm) => initParquet({ module_or_path: wasm }));
  try {
    const [footer] = await Promise.all([platform.toBlob(input.content).then(readFooter), started]);
    return { ...footer, input, file: await ParquetFile.fromFile(footer.blob) };
  } catch (error) {
    throw asFileError(input.name, error);
  }
}

/** Gives at least one batch, so that a file with no rows still has its columns. */
export async function* readBatches(
  part: Part,
  columns: readonly FooterColumn[],
  limit?: number,
): AsyncGenerator<Batch> {
  try {
    if (part.rowGroups.every((group) => group.rows === 0)) {
      const { children } = arrow.tableFromIPC(part.file.schema().intoIPCStream());
      const empty = columns.map((column) =>
        arrow.columnFromArray([], children[part.columns.indexOf(column)]!.type),
      );
      yield { stream: forDuckDb(streamOf(empty), columns), rows: 0 };
      return;
    }
    const options = { limit, columns: columns.map(({ key }) => key), batchSize: limit ?? batchSize };
    const batches = (await part.file.stream(options)).getReader() as ReadableStreamDefaultReader<RecordBatch>;
    try {
      for (let next = await batches.read(); !next.done; next = await batches.read()) {
        const rows = next.value.numRows;
        yield { stream: forDuckDb(next.value.intoIPCStream(), columns), rows };
      }
    } finally {
      await batches.cancel().catch(() => {});
    }
  } catch (error) {
    throw asFileError(part.input.name, error);
  }
}

/** The library would fetch the whole row group for these rows, so it is shown only the pages that hold them. */
export async function* readFirstRows(
  part: Part,
  columns: readonly FooterColumn[],
  group: number,
  rows: number,
): AsyncGenerator<Batch> {
  const ends = await Promise.all(
    [...part.rowGroups[group]!.chunks].map(
      async ([key, chunk]) => [key, await endOfRows(part.blob, chunk, rows)] as const,
    ),
  );
  const file = await ParquetFile.fromFile(part.cutTo(group, new Map(ends)));
  try {
    yield* readBatches({ ...part, file }, columns, rows);
  } finally {
    file.free();
  }
}
