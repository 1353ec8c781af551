/** Several SQLite databases as one, with their keys and rows. A name that is taken gets a number. */
import { readFileSync } from 'node:fs';
import initSqlJs from 'sql.js';
import { openPaths } from '../../src/databases/node.ts';
import { databasePath } from './questions.ts';

interface Merged {
  readonly bytes: Uint8Array;
  nameOf(database: string, table: string): string;
}

const quoted = (...names: readonly string[]): string => names.map((name) => `"${name}"`).join(', ');

export async function mergeDatabases(folder: string, ids: Iterable<string>): Promise<Merged> {
  const sqlite = await initSqlJs();
  const merged = new sqlite.Database();
  const names = new Map<string, string>();
  const copies = new Map<string, number>();
  const nameOf = (id: string, table: string): string => names.get(`${id} ${table.toLowerCase()}`) ?? table;

  merged.run('BEGIN');
  for (const id of ids) {
    const path = databasePath(folder, id);
    const described = await openPaths([path]);
    const { tables } = await described.describe();
    await described.close();
    for (const { name } of tables) {
      const copy = (copies.get(name.toLowerCase()) ?? 0) + 1;
      copies.set(name.toLowerCase(), copy);
      names.set(`${id} ${name.toLowerCase()}`, copy === 1 ? name : `${name}_${copy}`);
    }

    const source = new sqlite.Database(readFileSync(path));
    for (const { name, columns, primaryKey, foreignKeys } of tables) {
      const parts = [
        ...columns.map((column) => `${quoted(column.name)} ${column.declaredType}`),
        ...(primaryKey.length > 0 ? [`PRIMARY KEY (${quoted(...primaryKey)})`] : []),
        ...foreignKeys.map(
          ({ columns, to }) =>
            `FOREIGN KEY (${quoted(...columns)}) REFERENCES ${quoted(nameOf(id, to.table))} (${quoted(...to.columns)})`,
        ),
      ];
      const table = quoted(nameOf(id, name));
      merged.run(`CREATE TABLE ${table} (${parts.join(', ')})`);
      const insert = merged.prepare(`INSERT INTO ${table} VALUES (${columns.map(() => '?').join(', ')})`);
      for (const row of source.exec(`SELECT * FROM ${quoted(name)}`)[0]?.values ?? []) insert.run(row);
      insert.free();
    }
    source.close();
  }
  merged.run('COMMIT');
  return { bytes: merged.export(), nameOf };
}
