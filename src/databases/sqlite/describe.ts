/** Reads a SQLite database's tables, columns and keys. */
import type { Finding, StoredTable } from '../../engine/ports.ts';
import type { Host, Step } from '../engine.ts';
import { checkTableCount, FileError, messageOf, type Input } from '../source.ts';
import { quoteName } from '../sql-text.ts';
import { columnType } from './column-type.ts';
import { select, type Connection } from './connection.ts';
import { exposeFullText } from './full-text.ts';
import { loadSqlite, type Loaded } from './load.ts';

const rowsThatShowTypes = 100;
const viewsLimitMs = 2_000;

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

function readTable(
  connection: Connection,
  name: string,
  kind: StoredTable['kind'],
  look: boolean,
): StoredTable {
  const sql = 'SELECT name, type, "notnull", pk FROM pragma_table_xinfo(?) WHERE hidden <> 1';
  const declared = select(connection, sql, name);
  const from = `FROM ${quoteName(name)}`;
  const sample = look ? select(connection, `SELECT * ${from} LIMIT ${rowsThatShowTypes}`) : [];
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

/** A view may take any time to give a row, so views are read under a time limit. */
export function viewsStep(file: string, ms: number): Step {
  return { label: `Reading the views of ${file}`, limit: { ms, failure: 'A view is slow.', ofViews: true } };
}

function listTables(connection: Connection): { name: string; kind: StoredTable['kind'] }[] {
  const entries = select(
    connection,
    `SELECT name, type, sql LIKE 'CREATE VIRTUAL%' FROM sqlite_schema
     WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\' ORDER BY type, rowid`,
  );
  const virtual = entries.filter((entry) => entry[2] === 1).map((entry) => String(entry[0]));
  return entries
    .map(([name, type]) => ({ name: String(name), kind: type as StoredTable['kind'] }))
    .filter(
      ({ name }) =>
        !virtual.some((owner) => name.startsWith(owner) && shadowSuffix.test(name.slice(owner.length))),
    );
}

/** A page cannot look for a log beside the file, as we do under Node. */
function withDoubt(
  finding: Finding,
  { name, content, settings }: Input,
  tables: readonly StoredTable[],
): Finding {
  if (finding.kind !== 'wal' || typeof content === 'string' || settings.accept?.includes('no-log'))
    return finding;
  const choices = [{ label: 'It has no such file', files: [name], read: 'accept=no-log' }];
  return { ...finding, doubts: tables.map((table) => ({ table: table.name })), choices };
}

export async function openSqlite(input: Input, host: Host): Promise<Loaded & { tables: StoredTable[] }> {
  const { connection, ...loaded } = await loadSqlite(input, host);
  exposeFullText(connection);
  connection.run('PRAGMA query_only = ON');
  host.report({ label: `Reading the tables of ${input.name}` });
  const entries = listTables(connection);
  checkTableCount(input.name, entries.length);
  const tables: StoredTable[] = [];
  const findings: Finding[] = [...loaded.findings];
  const firstView = entries.find(({ kind }) => kind === 'view');
  for (const { name, kind } of entries) {
    if (host.readViews && name === firstView?.name) host.report(viewsStep(input.name, viewsLimitMs));
    try {
      tables.push(readTable(connection, name, kind, kind === 'table' || host.readViews));
    } catch (error) {
      const cause = messageOf(error);
      if (cause.includes('disk image is malformed')) throw error;
      const message = `${input.name}: the ${kind} "${name}" cannot be read here (${cause}), so it is left out.`;
      findings.push({ kind: 'unsupported-table', message });
    }
  }
  if (tables.length === 0)
    throw new FileError(`${input.name} has no tables that can be read. Open another file.`);
  host.report({ label: `Reading ${input.name}` });
  return {
    connection,
    tables: resolveForeignKeys(tables),
    findings: findings.map((finding) => withDoubt(finding, input, tables)),
  };
}
