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

/** Batches whose dictionaries, one after another, are few enough for 16-bit codes. */
interface Run {
  /** The table of their codes: places in those dictionaries, from 1. NULL is 0. */
  readonly codes: string;
  /** Where those dictionaries lie among all the column's. */
  readonly from: number;
  to: number;
  rows: number;
}

const mostValues = 2 ** 16 - 1;

function codesOf(batch: DictionaryBatch, first: number): Uint16Array {
  const codes = new Uint16Array(batch.length);
  const hasNulls = batch.nullCount > 0;
  for (let row = 0; row < codes.length; row++) {
    if (!hasNulls || batch.isValid(row)) codes[row] = first + batch.key(row);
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
  const runs: Run[] = [];
  try {
    const rowCount = countRows(parts);
    let steps = 0;
    for await (const batch of dictionaryBatches(parts, column)) {
      const { dictionary } = batch;
      if (dictionary.length > mostValues) return false;
      if (dictionary.length > 0) duck.insertArrow(words, streamOf([dictionary]), false);
      let run = runs.at(-1);
      if (!run || run.to - run.from + dictionary.length > mostValues) {
        const from = run?.to ?? 0;
        runs.push((run = { codes: duck.createTable(['USMALLINT']), from, to: from, rows: 0 }));
      }
      const codes = codesOf(batch, run.to - run.from + 1);
      duck.insertArrow(run.codes, streamOf([arrow.columnFromArray(codes)]), false);
      run.to += dictionary.length;
      run.rows += batch.length;
      yield (steps += batch.length) / (2 * rowCount);
    }

    const type = `${storeSchema}.${duck.newName()}`;
    duck.execute(
      `CREATE TYPE ${type} AS ENUM (SELECT DISTINCT c0 FROM ${storeSchema}.${words} WHERE c0 IS NOT NULL ORDER BY 1)`,
    );
    duck.createTable([type], target);
    for (const { codes, from, to, rows } of runs) {
      // Indexing a list keeps the order of the rows, which a join need not.
      const values = `SELECT list(CAST(c0 AS ${type}) ORDER BY rowid) FROM ${storeSchema}.${words} WHERE rowid >= ${from} AND rowid < ${to}`;
      duck.execute(
        `INSERT INTO ${storeSchema}.${target} SELECT (${values})[codes.c0] FROM ${storeSchema}.${codes} AS codes`,
      );
      yield (steps += rows) / (2 * rowCount);
      // Lets a cancel arrive.
      await new Promise((resolve) => setTimeout(resolve));
    }
    return true;
  } finally {
    for (const table of [words, ...runs.map(({ codes }) => codes)])
      duck.execute(`DROP TABLE ${storeSchema}.${table}`);
  }
}
