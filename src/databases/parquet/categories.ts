/** Reads a text column with few distinct values as codes, from the dictionaries that Parquet keeps it in. */
import * as arrow from '@uwdata/flechette';
import { ParquetFile } from 'parquet-wasm/esm';
import { holdCategories, mostCategories, mostInByte } from '../duckdb/categories.ts';
import type { Duck } from '../duckdb/connection.ts';
import { countRows, readBatches, type Part } from './batches.ts';
import type { FooterColumn } from './footer.ts';
import { Nulls } from './nulls.ts';
import { demand, readPages } from './pages.ts';

/** The library does not export this class. */
interface DictionaryBatch extends arrow.Batch<string> {
  readonly dictionary: arrow.Column<string>;
}

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Each row group has a dictionary of its own. This gives every value one code. */
class Codes {
  readonly known: Map<string, number>;
  readonly nulls: Nulls;
  ofRows: Uint8Array | Uint16Array;

  constructor(rows: number, likely: readonly string[]) {
    this.known = new Map(likely.map((value, code) => [value, code]));
    this.nulls = new Nulls(rows);
    this.ofRows = likely.length > mostInByte ? new Uint16Array(rows) : new Uint8Array(rows);
  }

  get areTooMany(): boolean {
    return this.known.size > mostCategories;
  }

  of(dictionary: Iterable<string | null>): Uint16Array {
    const codes = Uint16Array.from(dictionary, (value) => {
      if (value === null) return 0;
      if (!this.known.has(value)) this.known.set(value, this.known.size);
      return this.known.get(value)!;
    });
    if (this.known.size > mostInByte && this.ofRows instanceof Uint8Array)
      this.ofRows = new Uint16Array(this.ofRows);
    return codes;
  }
}

function* textsIn(plain: Uint8Array, count: number): Generator<string> {
  const view = new DataView(plain.buffer, plain.byteOffset, plain.length);
  for (let index = 0, at = 0; index < count; index++) {
    const start = at + 4;
    at = start + view.getUint32(at, true);
    demand(at <= plain.length);
    yield utf8.decode(plain.subarray(start, at));
  }
}

function fromPages(
  parts: readonly Part[],
  column: FooterColumn,
  codes: Codes,
): AsyncGenerator<number, boolean> {
  let codeOfKey: Uint16Array = new Uint16Array();
  return readPages(parts, column, (page) => {
    if (page.isDictionary) {
      codeOfKey = codes.of(textsIn(page.plain, page.count));
      return demand(!codes.areTooMany);
    }
    const into = codes.ofRows.subarray(page.firstRow, page.firstRow + page.rows);
    if (page.plain) demand(page.count === 0);
    else page.lookUp(codeOfKey, into);
    codes.nulls.spread(page, into);
  });
}

/** The library makes dictionaries of pages in any encoding. */
async function* fromBatches(
  parts: readonly Part[],
  column: FooterColumn,
  codes: Codes,
): AsyncGenerator<number, boolean> {
  let done = 0;
  for (const part of parts) {
    const file = await ParquetFile.fromFile(part.asDictionary(column));
    try {
      for await (const { stream } of readBatches({ ...part, file }, [column])) {
        for (const batch of arrow.tableFromIPC(stream).getChildAt(0).data) {
          const codeOfKey = codes.of((batch as DictionaryBatch).dictionary);
          if (codes.areTooMany) return false;
          const [keys, hasNulls] = [batch.values as Int32Array, batch.nullCount > 0];
          for (let row = 0; row < batch.length; row++, done++) {
            if (hasNulls && !batch.isValid(row)) codes.nulls.add(done);
            else codes.ofRows[done] = codeOfKey[keys[row]!]!;
          }
        }
        yield done / codes.ofRows.length;
      }
    } finally {
      file.free();
    }
  }
  return done === codes.ofRows.length;
}

/**
 * Yields the share done. Returns false, with `target` not made, if the column has too many values after all.
 * `likely` are distinct values of it, in order. If they are all that it has, each row's code is written only once.
 */
export async function* loadCategories(
  duck: Duck,
  parts: readonly Part[],
  column: FooterColumn,
  likely: readonly string[],
  target: string,
): AsyncGenerator<number, boolean> {
  const codes = new Codes(countRows(parts), likely);
  const isRead =
    (yield* fromPages(parts, column, codes)) ||
    (!codes.areTooMany && (yield* fromBatches(parts, column, codes)));
  if (isRead) {
    const values = arrow.columnFromArray([...codes.known.keys()], arrow.utf8());
    holdCategories(duck, target, 'VARCHAR', codes.ofRows, values, codes.nulls.validity);
  }
  return isRead;
}
