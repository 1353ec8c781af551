/** Reads a text column with few distinct values as codes, from the dictionaries that Parquet keeps it in. */
import * as arrow from '@uwdata/flechette';
import { ParquetFile } from 'parquet-wasm/esm';
import { holdCategories, mostCategories } from '../duckdb/categories.ts';
import type { Duck } from '../duckdb/connection.ts';
import { countRows, readBatches, type Part } from './batches.ts';
import type { FooterColumn } from './footer.ts';
import { spread } from './numbers.ts';
import { demand, readPages } from './pages.ts';

/** The library does not export this class. */
interface DictionaryBatch extends arrow.Batch<string> {
  readonly dictionary: arrow.Column<string>;
}

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Each row group has a dictionary of its own. This gives every value one code, and NULL has 0. */
class Codes {
  readonly known = new Map<string | null, number>([[null, 0]]);
  readonly ofRows: Uint16Array;

  constructor(rows: number) {
    this.ofRows = new Uint16Array(rows);
  }

  get areTooMany(): boolean {
    return this.known.size > mostCategories + 1;
  }

  of(dictionary: Iterable<string | null>): Uint16Array {
    return Uint16Array.from(dictionary, (value) => {
      if (!this.known.has(value)) this.known.set(value, this.known.size);
      return this.known.get(value)!;
    });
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

function lookUp(keys: Int32Array, codeOfKey: Uint16Array, into: Uint16Array): void {
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index]!;
    demand(key < codeOfKey.length);
    into[index] = codeOfKey[key]!;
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
    if (page.keys) lookUp(page.keys, codeOfKey, into);
    else demand(page.count === 0);
    if (page.present) spread(into, page.count, page.present);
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
          for (let row = 0; row < batch.length; row++)
            codes.ofRows[done++] = !hasNulls || batch.isValid(row) ? codeOfKey[keys[row]!]! : 0;
        }
        yield done / codes.ofRows.length;
      }
    } finally {
      file.free();
    }
  }
  return done === codes.ofRows.length;
}

/** Yields the share done. Returns false, with `target` not made, if the column has too many values after all. */
export async function* loadCategories(
  duck: Duck,
  parts: readonly Part[],
  column: FooterColumn,
  target: string,
): AsyncGenerator<number, boolean> {
  const codes = new Codes(countRows(parts));
  const isRead =
    (yield* fromPages(parts, column, codes)) ||
    (!codes.areTooMany && (yield* fromBatches(parts, column, codes)));
  if (isRead) {
    const values = arrow.columnFromArray([...codes.known.keys()], arrow.utf8());
    holdCategories(duck, target, 'VARCHAR', codes.ofRows, values);
  }
  return isRead;
}
