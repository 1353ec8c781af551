import { limits } from '../../engine/limits.ts';
import { quoteName } from '../sql-text.ts';
import { select, type Connection } from './connection.ts';

const blocks = 20;

/** A SELECT of runs of rows from all over a table, since its first rows are often its oldest. */
export function sampleSelect(connection: Connection, table: string, columns = '*'): string {
  const source = `main.${quoteName(table)}`;
  const firstRows = `SELECT ${columns} FROM ${source} LIMIT ${limits.sampleRows}`;
  const kind = "SELECT type = 'table' AND NOT wr FROM pragma_table_list(?)";
  if (select(connection, kind, table)[0]?.[0] !== 1) return firstRows;
  const ends = `SELECT (SELECT min(_rowid_) FROM ${source}), (SELECT max(_rowid_) FROM ${source})`;
  const [first, last] = select(connection, ends)[0] ?? [];
  if (typeof first !== 'number' || typeof last !== 'number') return firstRows;
  const stride = Math.ceil((last - first + 1) / blocks);
  const runs = Array.from({ length: blocks }, (_, block) => {
    const start = first + block * stride;
    const range = `_rowid_ >= ${start} AND _rowid_ < ${start + stride}`;
    return `SELECT * FROM (SELECT ${columns} FROM ${source} WHERE ${range} LIMIT ${limits.sampleRows / blocks})`;
  });
  return runs.join(' UNION ALL ');
}
