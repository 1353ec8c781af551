/** Writes a rendered schema as a SQLite file. */
import type { SqlJsStatic } from 'sql.js';
import { isDate } from './domain.ts';
import type { Random } from './random.ts';
import { parentOf, type Column, type Schema, type Table } from './schema.ts';

function typeOf(column: Column): string {
  if (isDate(column)) return column.kind === 'time' ? 'DATETIME' : 'DATE';
  if (column.cells.some((cell) => typeof cell === 'string')) return 'TEXT';
  if (column.kind === 'flag') return 'BOOLEAN';
  return column.cells.every((cell) => cell === null || Number.isInteger(cell)) ? 'INTEGER' : 'REAL';
}

function storedColumns(table: Table): Column[] {
  return table.columns
    .filter((column) => column.kind !== 'derived')
    .flatMap((column) => (column.surname ? [column, column.surname] : [column]));
}

export function sqliteBytes(sqlite: SqlJsStatic, random: Random, schema: Schema): Uint8Array {
  const database = new sqlite.Database();
  const declaresKeys = random.chance(0.88);
  database.run('BEGIN');
  for (const table of schema.tables) {
    const columns = storedColumns(table);
    const definitions = columns.map((column) => {
      const parent = parentOf(schema.tables, column);
      // Only a key that is named after its table can be found without a declaration.
      const declared = parent && (declaresKeys || !column.name.startsWith(parent.name.slice(0, -1)));
      return `"${column.name}" ${typeOf(column)}${declared ? ` REFERENCES "${parent.name}"("${parent.id}")` : ''}`;
    });
    if (table.id) definitions.unshift(`"${table.id}" INTEGER PRIMARY KEY`);
    database.run(`CREATE TABLE "${table.name}" (${definitions.join(', ')})`);
    const insert = database.prepare(
      `INSERT INTO "${table.name}" VALUES (${definitions.map(() => '?').join()})`,
    );
    for (let row = 0; row < table.rowCount; row++) {
      insert.run([...(table.id ? [row + 1] : []), ...columns.map((column) => column.cells[row] ?? null)]);
    }
    insert.free();
  }
  database.run('COMMIT');
  const bytes = database.export();
  database.close();
  return bytes;
}
