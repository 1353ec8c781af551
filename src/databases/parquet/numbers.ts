/** Reads a column of numbers, dates or timestamps that DuckDB lays out just as Parquet does. */
import type { Duck } from '../duckdb/connection.ts';
import { isLocalZone } from '../duckdb/zoned-times.ts';
import { countRows, type Part } from './batches.ts';
import type { FooterColumn } from './footer.ts';
import { Nulls } from './nulls.ts';
import { demand, readPages, type DataPage, type Page } from './pages.ts';

/** For each of Parquet's layouts, the types of DuckDB that have it too. */
const sameLayout: Readonly<Record<string, RegExp>> = {
  INT32: /^(U?INTEGER|DATE|DECIMAL\([5-9],\d+\))$/,
  FLOAT: /^FLOAT$/,
  INT64: /^(U?BIGINT|DECIMAL\(1[0-8],\d+\))$/,
  DOUBLE: /^DOUBLE$/,
  'INT64 MILLIS': /^TIMESTAMP_MS$/,
  'INT64 MICROS': /^TIMESTAMP( WITH TIME ZONE)?$/,
  'INT64 NANOS': /^TIMESTAMP_NS$/,
};

type LookUp = (page: DataPage, into: Int32Array) => void;

function asDoubles({ buffer, byteOffset, length }: Int32Array): Float64Array {
  return new Float64Array(buffer, byteOffset, length / 2);
}

/** A value of two words moves quickest as a double, unless its bits spell NaN: a browser may change those. */
function lookUpIn(known: Int32Array, words: number): LookUp {
  if (words === 1) return (page, into) => page.lookUp(known, into);
  const doubles = asDoubles(known);
  if (!doubles.includes(NaN)) return (page, into) => page.lookUp(doubles, asDoubles(into));
  const places = Int32Array.from(doubles, (_, key) => 2 * key);
  return (page, into) => {
    page.lookUp(places, into);
    for (let index = page.count - 1; index >= 0; index--) {
      const place = into[index]!;
      into[2 * index] = known[place]!;
      into[2 * index + 1] = known[place + 1]!;
    }
  };
}

/** Yields the share done. Returns false, with `target` not made, if the column has to be read in another way. */
export async function* loadNumbers(
  duck: Duck,
  parts: readonly Part[],
  column: FooterColumn,
  type: string,
  target: string,
): AsyncGenerator<number, boolean> {
  const { layout = '', timeZone } = column;
  if (!sameLayout[layout]?.test(type) || isLocalZone(timeZone)) return false;
  const [rows, words] = [countRows(parts), /^(INT32|FLOAT)$/.test(layout) ? 1 : 2];
  const values = new Int32Array(rows * words);
  const nulls = new Nulls(rows);
  let lookUp: LookUp;

  function copyPlain({ plain, count }: Page, into: Int32Array): void {
    demand(plain!.length >= 4 * words * count);
    new Uint8Array(into.buffer, into.byteOffset).set(plain!.subarray(0, 4 * words * count));
  }

  function take(page: Page): void {
    if (page.isDictionary) {
      demand(page.count <= page.plain.length);
      const known = new Int32Array(page.count * words);
      copyPlain(page, known);
      lookUp = lookUpIn(known, words);
      return;
    }
    const into = values.subarray(page.firstRow * words, (page.firstRow + page.rows) * words);
    (page.plain ? copyPlain : lookUp)(page, into);
    nulls.spread(page, into);
  }

  if (!(yield* readPages(parts, column, take))) return false;
  duck.hold(target, type, { rows, values, validity: nulls.validity });
  return true;
}
