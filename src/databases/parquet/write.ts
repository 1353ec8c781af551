/** Writes a result as a Parquet file, for export. */
import { parquetWriteBuffer, type ColumnSource } from 'hyparquet-writer';
import type { ValueType } from '../../engine/sql/plan/schema.ts';
import type { Cell, Rows } from '../../engine/ports.ts';
import { distinctNames } from '../names.ts';

interface Encoding {
  readonly element: Omit<NonNullable<Parameters<typeof parquetWriteBuffer>[0]['schema']>[number], 'name'>;
  /** Undefined for a cell that this encoding would not keep exactly. */
  encode(cell: NonNullable<Cell>): unknown;
}

function microsOf(cell: Cell): bigint | undefined {
  const [, day, clock = '00:00:00', fraction = ''] =
    /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d:\d\d)(?:\.(\d{1,6}))?)?$/.exec(String(cell)) ?? [];
  const ms = Date.parse(`${day}T${clock}Z`);
  if (Number.isNaN(ms) || !new Date(ms).toISOString().startsWith(day!)) return undefined;
  return BigInt(ms) * 1000n + BigInt(fraction.padEnd(6, '0'));
}

const text: Encoding = { element: { type: 'BYTE_ARRAY', converted_type: 'UTF8' }, encode: String };

const encodings: Partial<Record<ValueType, Encoding>> = {
  integer: {
    element: { type: 'INT64' },
    encode(cell) {
      const value = /^-?\d+$/.test(String(cell)) ? BigInt(cell) : undefined;
      return value !== undefined && BigInt.asIntN(64, value) === value ? value : undefined;
    },
  },
  real: {
    element: { type: 'DOUBLE' },
    encode: (cell) =>
      typeof cell === 'number' || /^(NaN|-?Infinity)$/.test(String(cell)) ? Number(cell) : undefined,
  },
  boolean: {
    element: { type: 'BOOLEAN' },
    encode: (cell) => (typeof cell === 'boolean' || cell === 0 || cell === 1 ? Boolean(cell) : undefined),
  },
  date: {
    element: { type: 'INT32', converted_type: 'DATE' },
    encode(cell) {
      const micros = String(cell).length === 10 ? microsOf(cell) : undefined;
      return micros === undefined ? undefined : Number(micros / 86_400_000_000n);
    },
  },
  timestamp: {
    element: { type: 'INT64', logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: false, unit: 'MICROS' } },
    encode: microsOf,
  },
  blob: {
    element: { type: 'BYTE_ARRAY' },
    encode(cell) {
      if (!/^0x[0-9a-f]*$/.test(String(cell))) return undefined;
      return Uint8Array.from(String(cell).slice(2).match(/../g) ?? [], (pair) => parseInt(pair, 16));
    },
  },
};

function typeOf(cells: readonly Cell[]): ValueType {
  const values = cells.filter((cell) => cell !== null);
  if (values.every((cell) => typeof cell === 'number'))
    return values.every(Number.isSafeInteger) ? 'integer' : 'real';
  return values.every((cell) => typeof cell === 'boolean') ? 'boolean' : 'text';
}

/** A column is written as its type if that keeps every value, and as text if not. */
function encodeColumn(cells: readonly Cell[], type?: ValueType): { encoding: Encoding; data: unknown[] } {
  const candidates = [type && encodings[type], encodings[typeOf(cells)]].filter(
    (encoding) => encoding !== undefined,
  );
  for (const encoding of candidates) {
    const data = cells.map((cell) => (cell === null ? null : encoding.encode(cell)));
    if (!data.includes(undefined)) return { encoding, data };
  }
  return { encoding: text, data: cells.map((cell) => (cell === null ? null : String(cell))) };
}

export async function writeParquet(
  { columns, rows }: Pick<Rows, 'columns' | 'rows'>,
  types: readonly (ValueType | undefined)[] = [],
): Promise<Uint8Array<ArrayBuffer>> {
  const encoded = distinctNames(columns).map((name, index) => {
    const cells = rows.map((row) => row[index] ?? null);
    return { name, ...encodeColumn(cells, types[index]) };
  });
  const buffer = parquetWriteBuffer({
    columnData: encoded.map(({ name, data }): ColumnSource => ({ name, data })),
    schema: [
      { name: 'root', num_children: encoded.length },
      ...encoded.map(({ name, encoding }) => ({
        name,
        repetition_type: 'OPTIONAL' as const,
        ...encoding.element,
      })),
    ],
  });
  return new Uint8Array(buffer);
}
