/**
 * Holds a column that comes as codes for its few values. Text becomes an ENUM: DuckDB takes several times as long to
 * store or group the same strings, and needs ten times the memory.
 */
import type * as arrow from '@uwdata/flechette';
import { streamOf } from './arrow-import.ts';
import { storeSchema, type Duck } from './connection.ts';
import { allValid, setNull, type HeldColumn } from './held-columns.ts';

/** How many values an ENUM may have for its codes to take two bytes, and one. */
export const mostCategories = 2 ** 16 - 1;
export const mostInByte = 2 ** 8 - 1;

interface Layout {
  /** In SQL, the whole number that DuckDB keeps for a value. */
  readonly numberOf: string;
  readonly bytes: 1 | 2 | 4 | 8;
}

const layouts: Readonly<Record<string, Layout>> = {
  BOOLEAN: { numberOf: 'CAST(value AS INTEGER)', bytes: 1 },
  DATE: { numberOf: "value - DATE '1970-01-01'", bytes: 4 },
  TIMESTAMP: { numberOf: 'epoch_us(value)', bytes: 8 },
};
const arrays = { 1: Uint8Array, 2: Uint16Array, 4: Int32Array, 8: BigInt64Array };

type Codes = Uint8Array | Uint16Array;

function lookUp(
  codes: Codes,
  numbers: readonly (bigint | null)[],
  { bytes }: Layout,
  validity?: Uint8Array,
): HeldColumn {
  const rows = codes.length;
  if (bytes === codes.BYTES_PER_ELEMENT && numbers.every((number, code) => number === BigInt(code)))
    return { rows, values: codes, validity };
  const isNull = Uint8Array.from(numbers, (number) => Number(number === null));
  const values = new arrays[bytes](rows);
  const known = new arrays[bytes](numbers.length);
  numbers.forEach((number, code) => (known[code] = bytes === 8 ? (number ?? 0n) : Number(number)));
  for (let row = 0; row < rows; row++) {
    const code = codes[row]!;
    if (isNull[code]) setNull((validity ??= allValid(rows)), row);
    else values[row] = known[code]!;
  }
  return { rows, values, validity };
}

/** A code is a place in `values`, which are texts that DuckDB casts to `type`. */
export function holdCategories(
  duck: Duck,
  target: string,
  type: string,
  codes: Codes,
  values: arrow.Column<unknown>,
  validity?: Uint8Array,
): void {
  const listed = duck.createTable([type]);
  const list = `${storeSchema}.${listed}`;
  try {
    duck.insertArrow(listed, streamOf([values]), false);
    let [held, layout] = [type, layouts[type]];
    if (!layout) {
      held = `${storeSchema}.${duck.newName()}`;
      const distinct = `SELECT DISTINCT c0 FROM ${list} WHERE c0 IS NOT NULL`;
      duck.execute(`CREATE TYPE ${held} AS ENUM (${distinct} ORDER BY 1)`);
      const count = Number(duck.execute(`SELECT count(*) FROM (${distinct})`)[0]![0]);
      layout = { numberOf: 'enum_code(value)', bytes: count > mostInByte ? 2 : 1 };
    }
    const numbers = duck
      .execute(`SELECT ${layout.numberOf} FROM (SELECT CAST(c0 AS ${held}) AS value FROM ${list})`)
      .map(([number]) => (number === null ? null : BigInt(number!)));
    duck.hold(target, held, lookUp(codes, numbers, layout, validity));
  } finally {
    duck.drop(listed);
  }
}
