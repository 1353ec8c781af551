/** Reads rows from sql.js as exact cells. */
import type { Database as Connection, SqlValue, Statement as Prepared } from 'sql.js';
import type { Cell, Rows, Statement } from '../../engine/ports.ts';
import { blobCell, floatCell, integerCell } from '../cells.ts';

export type { Connection };

type ExactGet = (params: null, config: { useBigInt: true }) => (SqlValue | bigint)[];

function mayBeRounded(value: SqlValue): boolean {
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

/** BigInts are slow to make, so a row is read with them only when it needs them. */
export function currentRow(prepared: Prepared): (SqlValue | bigint)[] {
  const row = prepared.get();
  return row.some(mayBeRounded) ? (prepared.get as ExactGet)(null, { useBigInt: true }) : row;
}

export function toCell(value: SqlValue | bigint): Cell {
  if (typeof value === 'number') return floatCell(value);
  if (typeof value === 'bigint') return integerCell(value);
  return value instanceof Uint8Array ? blobCell(value) : value;
}

export function readRows(connection: Connection, { sql, params }: Statement, rowCap = Infinity): Rows {
  const prepared = connection.prepare(sql);
  try {
    prepared.bind(params.map((param) => (typeof param === 'boolean' ? Number(param) : param)));
    const columns = prepared.getColumnNames();
    const rows: Cell[][] = [];
    while (prepared.step()) {
      if (rows.length >= rowCap) return { columns, rows, truncated: true };
      rows.push(currentRow(prepared).map(toCell));
    }
    return { columns, rows, truncated: false };
  } finally {
    prepared.free();
  }
}

export function select(connection: Connection, sql: string, ...params: Cell[]): Rows['rows'] {
  return readRows(connection, { sql, params }).rows;
}
