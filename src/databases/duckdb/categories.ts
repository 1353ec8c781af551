/**
 * Stores a column that comes as codes for its few values. Text becomes an ENUM: DuckDB takes several times as long to
 * store or group the same strings, and needs ten times the memory.
 */
import * as arrow from '@uwdata/flechette';
import { streamOf } from './arrow-import.ts';
import { storeSchema, type Duck } from './connection.ts';

/** With NULL, their codes fit 16 bits. */
export const mostCategories = 2 ** 16 - 1;
const fewestRepeatsToJoin = 8;

/**
 * A join is four times as quick as indexing a list. It keeps the order of the rows only as DuckDB's perfect hash join,
 * whose values must be the smaller side, and fewer than the range of their codes: hence the unused last code.
 */
function decoding(codes: string, values: string, count: number, rows: number): string {
  if (rows < fewestRepeatsToJoin * count)
    return `SELECT (SELECT list(value ORDER BY code) FROM (${values}))[CAST(c0 AS INTEGER) + 1] AS c0 FROM ${codes}`;
  const padded = `${values} UNION ALL SELECT ${count + 1}, NULL`;
  return `SELECT value AS c0 FROM ${codes} JOIN (${padded}) ON code = c0`;
}

/** Yields the rows done. A code is a place in `values`, which is asked for once all the codes have come. */
export async function* storeCategories(
  duck: Duck,
  target: string,
  type: string,
  batches: Iterable<Uint16Array> | AsyncIterable<Uint16Array>,
  values: () => arrow.Column<unknown>,
): AsyncGenerator<number> {
  const [staged, listed] = [duck.createTable(['USMALLINT']), duck.createTable([type])];
  const [codes, list] = [`${storeSchema}.${staged}`, `${storeSchema}.${listed}`];
  try {
    let rows = 0;
    for await (const batch of batches) {
      duck.insertArrow(staged, streamOf([arrow.columnFromArray(batch)]), false);
      yield (rows += batch.length);
    }
    const all = values();
    duck.insertArrow(listed, streamOf([all]), false);
    const stored = type === 'VARCHAR' ? `${storeSchema}.${duck.newName()}` : type;
    if (stored !== type)
      duck.execute(
        `CREATE TYPE ${stored} AS ENUM (SELECT DISTINCT c0 FROM ${list} WHERE c0 IS NOT NULL ORDER BY 1)`,
      );
    const typed = `SELECT CAST(rowid AS INTEGER) AS code, CAST(c0 AS ${stored}) AS value FROM ${list}`;
    duck.execute(`CREATE TABLE ${storeSchema}.${target} AS ${decoding(codes, typed, all.length, rows)}`);
  } finally {
    duck.execute(`DROP TABLE ${codes}; DROP TABLE ${list}`);
  }
}
