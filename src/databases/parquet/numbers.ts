/** Reads a column of numbers, dates or timestamps that DuckDB lays out just as Parquet does. */
import type { Duck } from '../duckdb/connection.ts';
import { allValid, setNull } from '../duckdb/held-columns.ts';
import { isLocalZone } from '../duckdb/zoned-times.ts';
import { countRows, type Part } from './batches.ts';
import type { FooterColumn } from './footer.ts';
import { demand, readPages, type Page } from './pages.ts';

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

/** Values are moved as 32-bit words: as doubles, some whole numbers would be NaN, and lose their bits. */
function lookUp(keys: Int32Array, known: Int32Array, words: number, into: Int32Array): void {
  const count = known.length / words;
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index]!;
    demand(key < count);
    if (words === 1) into[index] = known[key]!;
    else {
      into[2 * index] = known[2 * key]!;
      into[2 * index + 1] = known[2 * key + 1]!;
    }
  }
}

/** Moves the `count` values at the start of `values` to the rows that are present, and leaves 0 in the others. */
export function spread(values: Int32Array | Uint16Array, count: number, present: Int32Array): void {
  const words = values.length / present.length;
  for (let to = values.length - 1, from = count * words - 1; to > from; to--)
    values[to] = present[to >>> (words - 1)] ? values[from--]! : 0;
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
  let validity: Uint8Array | undefined;
  let known = new Int32Array();

  function copyPlain({ plain, count }: Page, into: Int32Array): void {
    demand(plain!.length >= 4 * words * count);
    new Uint8Array(into.buffer, into.byteOffset).set(plain!.subarray(0, 4 * words * count));
  }

  function take(page: Page): void {
    if (page.isDictionary) {
      demand(page.count <= page.plain.length);
      return copyPlain(page, (known = new Int32Array(page.count * words)));
    }
    const { firstRow, keys, present } = page;
    const into = values.subarray(firstRow * words, (firstRow + page.rows) * words);
    if (keys) lookUp(keys, known, words, into);
    else copyPlain(page, into);
    if (!present) return;
    spread(into, page.count, present);
    validity ??= allValid(rows);
    for (let row = 0; row < page.rows; row++) if (!present[row]) setNull(validity, firstRow + row);
  }

  if (!(yield* readPages(parts, column, take))) return false;
  duck.hold(target, type, { rows, values, validity });
  return true;
}
