/** The engine for a workspace that holds one SQLite database. */
import type { SqlJsStatic } from 'sql.js';
import { limits } from '../../engine/limits.ts';
import type { Rows, Statement } from '../../engine/ports.ts';
import type { Description, Engine, Reply, RunRequest } from '../engine.ts';
import { FileError, messageOf, type Source } from '../source.ts';
import { mentions, shadowTables } from '../sql-text.ts';
import { readRows, type Connection } from './connection.ts';
import { describeSqlite } from './describe.ts';
import { sampleSelect } from './sample.ts';

interface Platform {
  loadSqlite(): Promise<SqlJsStatic>;
  toBlob(content: Source['content']): Promise<Blob>;
}

function attempt<Value>(work: () => Value): Reply<Value> {
  try {
    return { ok: true, value: work() };
  } catch (error) {
    const message = messageOf(error);
    return message.includes('readonly database')
      ? { ok: false, kind: 'not-read-only', message: 'Only a SELECT can run here: the data is read-only.' }
      : { ok: false, kind: 'failed', message };
  }
}

export class SqliteEngine implements Engine {
  readonly #platform: Platform;
  #connection!: Connection;
  #description!: Description;

  constructor(platform: Platform) {
    this.#platform = platform;
  }

  async open([source]: readonly Source[]): Promise<void> {
    const sqlite = await this.#platform.loadSqlite();
    const blob = await this.#platform.toBlob(source!.content);
    try {
      this.#connection = new sqlite.Database(new Uint8Array(await blob.arrayBuffer()));
      this.#connection.run('PRAGMA query_only = ON');
      this.#description = describeSqlite(this.#connection);
    } catch (error) {
      throw new FileError(`${source!.name} cannot be opened: ${messageOf(error)}.`);
    }
  }

  async describe(): Promise<Description> {
    return this.#description;
  }

  async run({ statement, rowCap, sample }: RunRequest): Promise<Reply<Rows>> {
    return attempt(() => {
      const sql = sample ? this.#onSamples(statement.sql) : statement.sql;
      return readRows(this.#connection, { ...statement, sql }, rowCap);
    });
  }

  async explain({ sql, params }: Statement): Promise<Reply<string[]>> {
    return attempt(() => {
      const { rows } = readRows(this.#connection, { sql: `EXPLAIN QUERY PLAN ${sql}`, params });
      return rows.map((row) => String(row[3]));
    });
  }

  async close(): Promise<void> {
    this.#connection.close();
  }

  #onSamples(sql: string): string {
    const large = this.#description.tables.filter(
      (table) => (table.rowCount ?? Infinity) > limits.sampleRows && mentions(sql, table.name),
    );
    return shadowTables(sql, new Map(large.map(({ name }) => [name, sampleSelect(this.#connection, name)])));
  }
}
