/** This SQLite has no FTS5. The text of such a table is in an ordinary one, which our copy then shows under its name. */
import { maskText, quoteName } from '../sql-text.ts';
import { select, type Connection } from './connection.ts';

const firstName = /^\s*(?:"((?:[^"]|"")*)"|'((?:[^']|'')*)'|`([^`]*)`|\[([^\]]*)\]|([^\s=]+))/;

function unquoted(text: string): string {
  const [, double, single, ...plain] = firstName.exec(text) ?? [];
  return double?.replaceAll('""', '"') ?? single?.replaceAll("''", "'") ?? plain.join('');
}

/** The columns and the `key = value` options between the parentheses. */
function declared(sql: string): { columns: string[]; options: Map<string, string> } | undefined {
  const masked = maskText(sql).replace(/\[[^\]]*\]/g, (name) => '_'.repeat(name.length));
  const opening = /\busing\s+fts5\s*\(/i.exec(masked);
  if (!opening) return undefined;
  const [columns, options] = [[] as string[], new Map<string, string>()];
  let start = opening.index + opening[0].length;
  for (const part of masked.slice(start, masked.lastIndexOf(')')).split(',')) {
    const from = (place: number): string =>
      unquoted(sql.slice(start + place + part.slice(place).search(/\S/), start + part.length));
    const equals = part.indexOf('=');
    if (equals >= 0) options.set(from(0).toLowerCase(), part.slice(equals + 1).trim() && from(equals + 1));
    else if (part.trim()) columns.push(from(0));
    start += part.length + 1;
  }
  return { columns, options };
}

/** The row of `sqlite_schema` that stands in for a virtual table. None when the table keeps only an index. */
function standIn(
  connection: Connection,
  name: string,
  sql: string,
): [type: string, page: number, sql: string] | undefined {
  const { columns, options } = declared(sql) ?? {};
  const source = options?.get('content');
  if (!columns || source === '') return undefined;
  const names = columns.map(quoteName).join(', ');
  if (source !== undefined) {
    const key = quoteName(options?.get('content_rowid') ?? 'rowid');
    const rows = `SELECT ${key} AS rowid, ${names} FROM ${quoteName(source)}`;
    return ['view', 0, `CREATE VIEW ${quoteName(name)} AS ${rows}`];
  }
  const [[page] = []] = select(
    connection,
    'SELECT rootpage FROM sqlite_schema WHERE name = ?',
    `${name}_content`,
  );
  if (typeof page !== 'number') return undefined;
  return ['table', page, `CREATE TABLE ${quoteName(name)} (rowid INTEGER PRIMARY KEY, ${names})`];
}

export function exposeFullText(connection: Connection): void {
  const virtual = "SELECT name, sql FROM sqlite_schema WHERE sql LIKE 'CREATE VIRTUAL%fts5%'";
  for (const [name, sql] of select(connection, virtual).map((row) => row.map(String))) {
    const entry = standIn(connection, name!, sql!);
    if (!entry) continue;
    const shadows = ['data', 'idx', 'content', 'docsize', 'config'].map((part) => `${name}_${part}`);
    connection.run('PRAGMA writable_schema = ON');
    // With external content, NAME_content may be the user's own table.
    for (const shadow of shadows.filter((table) => entry[0] === 'table' || !table.endsWith('_content')))
      select(connection, 'DELETE FROM sqlite_schema WHERE tbl_name = ?', shadow);
    select(
      connection,
      'UPDATE sqlite_schema SET type = ?, rootpage = ?, sql = ? WHERE name = ?',
      ...entry,
      name!,
    );
    connection.run('PRAGMA writable_schema = RESET');
  }
}
