/** Converts the Arrow columns that DuckDB cannot take as they are. */
import * as arrow from '@uwdata/flechette';
import { decimalText } from './arrow-cells.ts';
import { toStream } from './connection.ts';

export type Conversion = (column: arrow.Column<unknown>) => arrow.Column<unknown>;

export const losslessly = { useBigInt: true, useBigIntTimestamp: true, useDecimalInt: true };

/** Makes a column of `type` from another's values, in batches of the same sizes. */
export function converting<From>(type: arrow.DataType, convert: (value: From) => unknown): Conversion {
  return (column) => {
    const batches = column.data.flatMap((batch) => {
      const values = Array.from(batch, (value) => (value === null ? null : convert(value as From)));
      return arrow.columnFromArray(values, type, losslessly).data;
    });
    return new arrow.Column(batches, type);
  };
}

function wideDecimalText(scale: number): Conversion {
  return converting(arrow.utf8(), (unscaled: bigint) => decimalText(unscaled, scale));
}

/** Undefined for a type that DuckDB reads. */
export function conversionFor(type: arrow.DataType): Conversion | undefined {
  if (type.typeId === arrow.Type.Float && type.precision === arrow.Precision.HALF) {
    return converting(arrow.float64(), (value: number) => value);
  }
  if (type.typeId === arrow.Type.Decimal && type.bitWidth === 256) return wideDecimalText(type.scale);
  if (type.typeId === arrow.Type.Utf8View) return converting(arrow.utf8(), (value: string) => value);
  if (type.typeId === arrow.Type.BinaryView) return converting(arrow.binary(), (value: Uint8Array) => value);
  return undefined;
}

/** A column over buffers that are laid out as Arrow has them. */
export function columnOf(
  type: arrow.DataType,
  length: number,
  isNull: (row: number) => boolean,
  buffers: { readonly values: Uint8Array | Float64Array | BigInt64Array; readonly offsets?: Int32Array },
): arrow.Column<unknown> {
  const validity = new Uint8Array(Math.ceil(length / 8)).fill(255);
  let nullCount = 0;
  for (let row = 0; row < length; row++) {
    if (!isNull(row)) continue;
    validity[row >> 3]! ^= 1 << (row & 7);
    nullCount++;
  }
  return new arrow.Column([new arrow.Batch({ type, length, nullCount, validity, ...buffers })], type);
}

/** An IPC stream of these columns, named by position. */
export function streamOf(columns: readonly arrow.Column<unknown>[]): Uint8Array {
  return toStream(
    arrow.tableFromColumns(Object.fromEntries(columns.map((column, index) => [`c${index}`, column]))),
  );
}
