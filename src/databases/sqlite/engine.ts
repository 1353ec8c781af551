/** The engine for a workspace that holds one SQLite database. */
import { limits } from '../../engine/limits.ts';
import type { Rows, Statement, StoredTable } from '../../engine/ports.ts';
import type { Engine, Host } from '../engine.ts';
import { asFileError, messageOf, type Input } from '../source.ts';
import { mentions, notReadOnly, shadowTables } from '../sql-text.ts';
import { readRows, type Connection } from './connection.ts';
import { openSqlite } from './describe.ts';
import { sampleSelect } from './sample.ts';

function run(connection: Connection, statement: Statement, rowCap?: number): Rows {
  try {
    return readRows(connection, statement, rowCap);
  } catch (error) {
    throw messageOf(error).includes('readonly database') ? notReadOnly() : error;
  }
}

function onSamples(connection: Connection, tables: readonly StoredTable[], sql: string): string {
  const large = tables.filter(
    ({ name, rowCount = Infinity }) => rowCount > limits.sampleRows && mentions(sql, name),
  );
  return shadowTables(sql, new Map(large.map(({ name }) => [name, sampleSelect(connection, name)])));
}

export async function openEngine(inputs: readonly Input[], host: Host): Promise<Engine> {
  const input = inputs[0]!;
  const { connection, tables, findings } = await openSqlite(input, host).catch((error: unknown) => {
    throw asFileError(input.name, error);
  });
  return {
    opened: { tables, reports: [{ file: input.name, format: input.format, tables, findings }] },
    async run({ statement, rowCap, sample }) {
      const sql = sample ? onSamples(connection, tables, statement.sql) : statement.sql;
      return run(connection, { ...statement, sql }, rowCap);
    },
    async explain({ sql, params }) {
      return run(connection, { sql: `EXPLAIN QUERY PLAN ${sql}`, params }).rows.map((row) => String(row[3]));
    },
    close: () => connection.close(),
  };
}
