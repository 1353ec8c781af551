/** Reads a text column with few distinct values as codes, from the dictionaries that Parquet keeps it in. */
import * as arrow from '@uwdata/flechette';
import { ParquetFile } from 'parquet-wasm/esm';
import { mostCategories, storeCategories } from '../duckdb/categories.ts';
import type { Duck } from '../duckdb/connection.ts';
import { countRows, readBatches, type Part } from './batches.ts';
import type { FooterColumn } from './footer.ts';

/** The library does not export this class. */
interface DictionaryBatch extends arrow.Batch<string> {
  readonly dictionary: arrow.Column<string>;
}

class TooManyValues extends Error {}

/** Each batch has a dictionary of its own. `known` gives every value one code, and NULL has 0. */
function codesOf(batch: DictionaryBatch, known: Map<string | null, number>): Uint16Array {
  const codeOfKey = Uint16Array.from(batch.dictionary, (value) => {
    if (!known.has(value)) known.set(value, known.size);
    return known.get(value)!;
  });
  if (known.size > mostCategories + 1) throw new TooManyValues();
  const keys = batch.values as Int32Array;
  const codes = new Uint16Array(batch.length);
  const hasNulls = batch.nullCount > 0;
  for (let row = 0; row < codes.length; row++) {
    if (!hasNulls || batch.isValid(row)) codes[row] = codeOfKey[keys[row]!]!;
  }
  return codes;
}

async function* codeBatches(
  parts: readonly Part[],
  column: FooterColumn,
  known: Map<string | null, number>,
): AsyncGenerator<Uint16Array> {
  for (const part of parts) {
    const file = await ParquetFile.fromFile(part.asDictionary(column));
    try {
      for await (const { stream } of readBatches({ ...part, file }, [column])) {
        for (const batch of arrow.tableFromIPC(stream).getChildAt(0).data)
          yield codesOf(batch as DictionaryBatch, known);
      }
    } finally {
      file.free();
    }
  }
}

/** Yields the share done. Returns false, with `target` not made, if the column has too many values after all. */
export async function* loadCategories(
  duck: Duck,
  parts: readonly Part[],
  column: FooterColumn,
  target: string,
): AsyncGenerator<number, boolean> {
  const known = new Map<string | null, number>([[null, 0]]);
  const values = (): arrow.Column<unknown> => arrow.columnFromArray([...known.keys()], arrow.utf8());
  const rowCount = countRows(parts);
  try {
    for await (const rows of storeCategories(
      duck,
      target,
      'VARCHAR',
      codeBatches(parts, column, known),
      values,
    ))
      yield rows / rowCount;
    return true;
  } catch (error) {
    if (error instanceof TooManyValues) return false;
    throw error;
  }
}
