/** Finds the rows that differ between a changed database and its untouched twin, attached as `untouched`. */
import type { RowChange, TableChanges } from '../../engine/writes/preview.ts';
import type { Statement } from '../../engine/ports.ts';
import { quoteName } from '../sql-text.ts';
import { select, type Connection } from '../sqlite/connection.ts';

export interface Written {
  readonly tables: readonly string[];
  readonly writesVirtual: boolean;
}

/**
 * The tables that a statement can write, so that no others need comparing. Its bytecode names them, and holds the
 * programs of every trigger and foreign key action that it can start.
 */
export function writtenBy(connection: Connection, { sql, params }: Statement): Written {
  const program = select(connection, `EXPLAIN ${sql}`, ...params);
  const pages = program.flatMap(([, opcode, p1, p2]) =>
    opcode === 'OpenWrite' ? p2! : opcode === 'Clear' ? p1! : [],
  );
  const owners = `SELECT DISTINCT tbl_name FROM main.sqlite_schema
    WHERE rootpage IN (${pages.join()}) AND tbl_name NOT LIKE 'sqlite\\_%' ESCAPE '\\'`;
  return {
    tables: select(connection, owners).map(([name]) => String(name)),
    writesVirtual: program.some(([, opcode]) => opcode === 'VUpdate'),
  };
}

function layoutOf(connection: Connection, table: string): { columns: string[]; key: string[] } {
  const declared = select(connection, "SELECT name, pk FROM pragma_table_xinfo(?, 'main')", table);
  const columns = declared.map(([name]) => String(name));
  const kind = "SELECT wr FROM pragma_table_list(?) WHERE schema = 'main'";
  if (select(connection, kind, table)[0]?.[0] === 1) {
    return { columns, key: columns.filter((_, at) => declared[at]![1] !== 0) };
  }
  const rowId = ['rowid', '_rowid_', 'oid'].find(
    (alias) => !columns.some((name) => name.toLowerCase() === alias),
  );
  if (!rowId) throw new Error(`the columns of ${table} hide its row numbers, so its rows cannot be compared`);
  return { columns, key: [rowId] };
}

/** Gives at most `limit` rows of each kind: removed, altered and added. */
export function changesIn(connection: Connection, table: string, limit: number): TableChanges {
  const { columns, key } = layoutOf(connection, table);
  const old = `untouched.${quoteName(table)} AS old`;
  const fresh = `main.${quoteName(table)} AS fresh`;
  const sameRow = key.map((name) => `old.${quoteName(name)} = fresh.${quoteName(name)}`).join(' AND ');
  // A column that ignores case would hide a change of case.
  const values = (side: string): string =>
    columns.map((name) => `${side}.${quoteName(name)} COLLATE BINARY`).join();
  const rowsOf = (sql: string): ReturnType<typeof select> => select(connection, `${sql} LIMIT ${limit}`);

  const removed = rowsOf(`SELECT * FROM ${old} WHERE NOT EXISTS (SELECT 1 FROM ${fresh} WHERE ${sameRow})`);
  const added = rowsOf(`SELECT * FROM ${fresh} WHERE NOT EXISTS (SELECT 1 FROM ${old} WHERE ${sameRow})`);
  const altered = rowsOf(
    `SELECT * FROM ${old} JOIN ${fresh} ON ${sameRow} WHERE (${values('old')}) IS NOT (${values('fresh')})`,
  );
  const rows: RowChange[] = [
    ...removed.map((before) => ({ before, after: null })),
    ...altered.map((both) => ({ before: both.slice(0, columns.length), after: both.slice(columns.length) })),
    ...added.map((after) => ({ before: null, after })),
  ];
  return { table, columns, rows };
}
