/** Every row of a result as a file, also past the row cap. */
import type { Rows } from '../../engine/ports.ts';
import type { ResultColumn } from './columns.ts';
import type { Held } from './held.ts';
import { sortRows, type Sort } from './sort.ts';
import { toCsv, toJson, toMarkdown, uniqueNames } from './text-formats.ts';

/** The file's extension. */
export type ExportFormat = 'csv' | 'json' | 'xlsx' | 'parquet' | 'md';

/** About what a tab can hold beside the open data. */
const mostCells = 20_000_000;

export async function exportRows(
  held: Held,
  format: ExportFormat,
  sort: Sort | null,
  signal?: AbortSignal,
): Promise<Blob> {
  const rows = await everyRow(held, signal);
  return write(format, held.columns, sort ? sortRows(rows, held.columns, sort) : rows);
}

export async function everyRow(held: Held, signal?: AbortSignal): Promise<Rows['rows']> {
  if (!held.answer.truncated) return held.rows;
  const rowCap = Math.floor(mostCells / held.columns.length);
  const { rows, truncated } = await held.rerun(rowCap, signal);
  if (!truncated) return rows;
  throw new Error(
    `The result has more than ${rowCap.toLocaleString('en')} rows of ${held.columns.length} columns, ` +
      'which is more than a tab can export. Add a filter, or choose fewer columns.',
  );
}

async function write(
  format: ExportFormat,
  columns: readonly ResultColumn[],
  rows: Rows['rows'],
): Promise<Blob> {
  const table = { columns: columns.map(({ name }) => name), rows, truncated: false };
  switch (format) {
    case 'csv':
      return new Blob(toCsv(table), { type: 'text/csv' });
    case 'json':
      return new Blob(toJson(table), { type: 'application/json' });
    case 'md':
      return new Blob(toMarkdown(table), { type: 'text/markdown' });
    case 'xlsx':
      return (await import('./xlsx.ts')).toXlsx(columns, rows);
    case 'parquet': {
      const { writeParquet } = await import('../../databases/parquet/write.ts');
      const types = columns.map(({ type }) => type);
      const bytes = await writeParquet({ ...table, columns: uniqueNames(table.columns) }, types);
      return new Blob([new Uint8Array(bytes)], { type: 'application/vnd.apache.parquet' });
    }
  }
}
