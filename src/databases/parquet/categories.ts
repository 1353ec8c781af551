/**
 * Loads a text column with few distinct values as an ENUM, from the dictionaries that Parquet keeps it in.
 * DuckDB takes several times as long to store the same strings, and needs ten times the memory.
 */
import * as arrow from '@uwdata/flechette';
import { ParquetFile } from 'parquet-wasm/esm';
import { streamOf } from '../duckdb/arrow-import.ts';
import { storeSchema, type Duck } from '../duckdb/connection.ts';
import { countRows, readBatches, type Part } from './batches.ts';
import type { FooterColumn } from './footer.ts';

/** The library does not export this class. */
interface DictionaryBatch extends arrow.Batch<string> {
  readonly dictionary: arrow.Column<string>;
  key(index: number): number;
}

interface Coded {
  /** Places in the batch's dictionary, from 1. NULL is 0. */
  readonly codes: Uint16Array;
  /** Where that dictionary lies among those of all the batches. */
  readonly from: number;
  readonly to: number;
}

const mostValues = 2 ** 16 - 1;

function codesOf(batch: DictionaryBatch): Uint16Array {
  const codes = new Uint16Array(batch.length);
  const hasNulls = batch.nullCount > 0;
  for (let row = 0; row < codes.length; row++) {
    if (!hasNulls || batch.isValid(row)) codes[row] = batch.key(row) + 1;
  }
  return codes;
}

async function* dictionaryBatches(
  parts: readonly Part[],
  column: FooterColumn,
): AsyncGenerator<DictionaryBatch> {
  for (const part of parts) {
    const file = await ParquetFile.fromFile(part.asDictionary(column));
    try {
      for await (const { stream } of readBatches({ ...part, file }, [column])) {
        yield* arrow.tableFromIPC(stream).getChildAt(0).data as DictionaryBatch[];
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
  const words = duck.createTable(['VARCHAR']);
  const staged = duck.newName();
  try {
    const batches: Coded[] = [];
    const rowCount = countRows(parts);
    let steps = 0;
    for await (const batch of dictionaryBatches(parts, column)) {
      const { dictionary } = batch;
      if (dictionary.length > mostValues) return false;
      if (dictionary.length > 0) duck.insertArrow(words, streamOf([dictionary]), false);
      const from = batches.at(-1)?.to ?? 0;
      batches.push({ codes: codesOf(batch), from, to: from + dictionary.length });
      yield (steps += batch.length) / (2 * rowCount);
    }

    const type = `${storeSchema}.${duck.newName()}`;
    duck.execute(
      `CREATE TYPE ${type} AS ENUM (SELECT DISTINCT c0 FROM ${storeSchema}.${words} WHERE c0 IS NOT NULL ORDER BY 1)`,
    );
    duck.createTable([type], target);
    for (const { codes, from, to } of batches) {
      duck.insertArrow(staged, streamOf([arrow.columnFromArray(codes)]), true);
      // Indexing a list keeps the order of the rows, which a join need not.
      const values = `SELECT list(CAST(c0 AS ${type}) ORDER BY rowid) FROM ${storeSchema}.${words} WHERE rowid >= ${from} AND rowid < ${to}`;
      duck.execute(`INSERT INTO ${storeSchema}.${target} SELECT (${values})[codes.c0] FROM ${storeSchema}.${staged} AS codes;
        DROP TABLE ${storeSchema}.${staged}`);
      yield (steps += codes.length) / (2 * rowCount);
      // Lets a cancel arrive.
      await new Promise((resolve) => setTimeout(resolve));
    }
    return true;
  } finally {
    duck.execute(`DROP TABLE ${storeSchema}.${words}; DROP TABLE IF EXISTS ${storeSchema}.${staged}`);
  }
}
