/** Reads a SQLite database's tables, columns and keys. */
import type { Finding, StoredTable } from '../../engine/ports.ts';
import type { Description } from '../engine.ts';
import { messageOf } from '../source.ts';
import { quoteName } from '../sql-text.ts';
import { columnType } from './column-type.ts';
import { select, type Connection } from './connection.ts';

export const rowsThatShowTypes = 100;

/** The tables in which FTS and RTREE keep their index. Without the module, SQLite lists them as ordinary. */
const shadowSuffix = /^_(data|idx|content|docsize|config|segments|segdir|stat|node|parent|rowid)$/;

function readForeignKeys(connection: Connection, table: string): StoredTable['foreignKeys'] {
  const keys = new Map<unknown, { columns: string[]; to: { table: string; columns: string[] } }>();
  const sql = 'SELECT id, "table", "from", "to" FROM pragma_foreign_key_list(?) ORDER BY id, seq';
  for (const [id, target, from, to] of select(connection, sql, table)) {
    const key = keys.get(id) ?? { columns: [], to: { table: String(target), columns: [] } };
    key.columns.push(String(from));
    if (to !== null) key.to.columns.push(String(to));
    keys.set(id, key);
  }
  return [...keys.values()];
}

function readTable(connection: Connection, name: string, kind: StoredTable['kind']): StoredTable {
  const sql = 'SELECT name, type, "notnull", pk FROM pragma_table_xinfo(?) WHERE hidden <> 1';
  const declared = select(connection, sql, name);
  const from = `FROM ${quoteName(name)}`;
  // A view may take any time to give a row, so it is not read here, where there is no deadline.
  const sample = kind === 'table' ? select(connection, `SELECT * ${from} LIMIT ${rowsThatShowTypes}`) : [];
  const keyParts = declared.filter((row) => row[3] !== 0).sort((a, b) => Number(a[3]) - Number(b[3]));
  const columns = declared.map(([column, type, notNull, keyPart], index) => {
    const isRowId = keyPart === 1 && keyParts.length === 1 && String(type).toUpperCase() === 'INTEGER';
    const values = sample.map((row) => row[index] ?? null);
    return {
      name: String(column),
      type: columnType(String(type), values),
      declaredType: String(type),
      nullable: notNull === 0 && !isRowId,
    };
  });
  return {
    name,
    kind,
    columns,
    primaryKey: keyParts.map((row) => String(row[0])),
    foreignKeys: readForeignKeys(connection, name),
    ...(kind === 'table' && { rowCount: Number(select(connection, `SELECT count(*) ${from}`)[0]?.[0]) }),
  };
}

/** Spells each foreign key as its target does, fills in an implied primary key, and drops keys that lead nowhere. */
function resolveForeignKeys(tables: readonly StoredTable[]): StoredTable[] {
  const byName = new Map(tables.map((table) => [table.name.toLowerCase(), table]));
  return tables.map((table) => ({
    ...table,
    foreignKeys: table.foreignKeys.flatMap(({ columns, to }) => {
      const target = byName.get(to.table.toLowerCase());
      if (!target) return [];
      const wanted = to.columns.length > 0 ? to.columns : target.primaryKey;
      const found = wanted.flatMap(
        (name) =>
          target.columns.find((column) => column.name.toLowerCase() === name.toLowerCase())?.name ?? [],
      );
      return found.length === columns.length ? [{ columns, to: { table: target.name, columns: found } }] : [];
    }),
  }));
}

export function describeSqlite(connection: Connection): Description {
  const entries = select(
    connection,
    `SELECT name, type, sql LIKE 'CREATE VIRTUAL%' FROM sqlite_schema
     WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\'`,
  );
  const virtual = entries.filter((entry) => entry[2] === 1).map((entry) => String(entry[0]));
  const tables: StoredTable[] = [];
  const findings: Finding[] = [];
  for (const [entryName, type] of entries) {
    const name = String(entryName);
    if (virtual.some((owner) => name.startsWith(owner) && shadowSuffix.test(name.slice(owner.length))))
      continue;
    try {
      tables.push(readTable(connection, name, type === 'view' ? 'view' : 'table'));
    } catch (error) {
      const cause = messageOf(error);
      if (cause.includes('malformed')) throw error;
      findings.push({
        kind: 'unsupported-table',
        message: `The ${type} "${name}" cannot be read here (${cause}), so it is left out. The rest is open.`,
      });
    }
  }
  return { tables: resolveForeignKeys(tables), findings };
}
