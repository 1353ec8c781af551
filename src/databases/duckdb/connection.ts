/** A locked-down DuckDB: it can load no extension, and read no file but those handed to it. */
import {
  columnFromArray,
  tableFromColumns,
  tableFromIPC,
  tableToIPC,
  utf8,
  type Table,
} from '@uwdata/flechette';
import { localNow } from '../../engine/context.ts';
import type { Rows, Statement } from '../../engine/ports.ts';
import { messageOf } from '../source.ts';
import { notReadOnly, quoteText } from '../sql-text.ts';
import { arrowRows } from './arrow-cells.ts';
import { HeldColumns, type HeldColumn } from './held-columns.ts';
import { jsonDefinitions, jsonFunctions } from './json-functions.ts';
import { addFunctions } from './script-functions.ts';
import type { DuckDb } from './start.ts';

/** The schema that holds what is behind the user's tables. */
export const storeSchema = 'asktab_store';
const inbox = 'asktab-inbox/';

const lockDown = `
  SET autoinstall_known_extensions = false;
  SET autoload_known_extensions = false;
  SET temp_directory = '';
  SET allowed_directories = ['${inbox}'];
  SET enable_external_access = false;
  SET lock_configuration = true;
  CREATE SCHEMA ${storeSchema};`;

/** DuckDB 1.4's optimizer takes a truncated date to be never NULL, and so miscounts. A macro hides the built-in. */
const nullSafeTruncation = ['date_trunc', 'datetrunc']
  .map(
    (name) =>
      `CREATE MACRO ${name}(unit, moment) AS CASE WHEN moment IS NOT NULL THEN system.main.${name}(unit, moment) END;`,
  )
  .join('');

/** DuckDB's own clock needs its ICU extension. These read the reference time, which has no zone. */
const clock = Object.entries({
  TIMESTAMP: ['now', 'get_current_timestamp', 'transaction_timestamp', 'current_localtimestamp'],
  DATE: ['current_date', 'today'],
  TIME: ['get_current_time', 'current_localtime'],
})
  .flatMap(([type, names]) =>
    names.map((name) => `CREATE OR REPLACE MACRO ${name}() AS CAST(getvariable('now') AS ${type});`),
  )
  .join('');

/** Some errors arrive as JSON, and some behind a line about pending results. */
function plainError(error: unknown): unknown {
  if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) return error;
  const raw = messageOf(error);
  const text = raw.startsWith('{"')
    ? (JSON.parse(raw) as { exception_message: string }).exception_message
    : raw;
  const message = text.replace(/^.*pending query result\nError: /, '').replace(/\n+LINE \d+:[^]*$/, '');
  if (/read-only mode|multiple statements|expects a SELECT/.test(message)) return notReadOnly();
  return new Error(message);
}

function limited(sql: string, rows: number): string {
  return `FROM (${sql}\n) LIMIT ${Number.isFinite(rows) ? rows : 'ALL'}`;
}

export class Duck {
  readonly #bindings: DuckDb;
  readonly #connection: number;
  readonly #columns: HeldColumns;
  /** The held columns, by their names in the store. */
  readonly #held = new Map<string, { readonly id: number; readonly rows: number }>();
  #names = 0;
  #hasJson = false;

  constructor(bindings: DuckDb) {
    bindings.open({});
    this.#bindings = bindings;
    this.#connection = bindings.connect().useUnsafe((_, connection) => connection);
    this.#columns = HeldColumns.of(bindings.native);
    this.#columns.register(this.#connection);
    this.execute(lockDown + nullSafeTruncation);
  }

  /** Runs SQL that our own code wrote. */
  execute(sql: string): Rows['rows'] {
    try {
      return arrowRows(this.#bindings.runQuery(this.#connection, sql)).rows;
    } catch (error) {
      throw plainError(error);
    }
  }

  read(statement: Statement, rowCap: number): Rows {
    return this.#guarded(statement, rowCap, () => this.#run(statement, rowCap + 1));
  }

  /** For a result that may hold an ENUM, whose values a stream leaves out. Columns that share a name are renamed. */
  readAtOnce(statement: Statement, rowCap: number): Rows {
    return this.#guarded(statement, rowCap, () => {
      const prepared = this.#bindings.createPrepared(this.#connection, limited(statement.sql, rowCap + 1));
      try {
        return this.#bindings.runPrepared(this.#connection, prepared, [...statement.params]);
      } finally {
        this.#bindings.closePrepared(this.#connection, prepared);
      }
    });
  }

  /** A name in the store's schema that is not in use. */
  newName(): string {
    return `t${++this.#names}`;
  }

  /** Creates a table in the store, with columns named by their places. */
  createTable(types: readonly string[], name = this.newName()): string {
    const columns = types.map((type, index) => `c${index} ${type}`);
    this.execute(`CREATE TABLE ${storeSchema}.${name} (${columns.join(', ')})`);
    return name;
  }

  /** Puts a column in the store as a table of its own, without copying it. */
  hold(name: string, type: string, column: HeldColumn): void {
    const { id, source } = this.#columns.add(this.#connection, type, column);
    this.#held.set(name, { id, rows: column.rows });
    this.execute(`CREATE VIEW ${storeSchema}.${name} AS FROM ${source}`);
  }

  countRows(name: string): number {
    return (
      this.#held.get(name)?.rows ??
      Number(this.execute(`SELECT count(*) FROM ${storeSchema}.${name}`)[0]?.[0])
    );
  }

  /** Takes a table or a held column out of the store, if it is there. */
  drop(name: string): void {
    const held = this.#held.get(name);
    this.execute(`DROP ${held ? 'VIEW' : 'TABLE'} IF EXISTS ${storeSchema}.${name}`);
    if (held) this.#columns.release(held.id);
    this.#held.delete(name);
  }

  insertArrow(name: string, stream: Uint8Array, create: boolean): void {
    try {
      this.#bindings.insertArrowFromIPCStream(this.#connection, stream, {
        schema: storeSchema,
        name,
        create,
      });
    } catch (error) {
      throw plainError(error);
    }
  }

  /** Appends columns of text to a table in the store, which casts them to its own types. */
  insertText(name: string, columns: readonly (string | null)[][]): void {
    const named = columns.map((values, index) => [`c${index}`, columnFromArray(values, utf8())] as const);
    this.insertArrow(name, toStream(tableFromColumns(Object.fromEntries(named))), false);
  }

  /** Lets DuckDB read a copy of these bytes, and returns the path that it knows them by. */
  addFile(name: string, bytes: Uint8Array): string {
    this.#bindings.registerFileBuffer(inbox + name, bytes);
    return inbox + name;
  }

  dropFile(path: string): void {
    this.#bindings.dropFile(path);
  }

  close(): void {
    for (const { id } of this.#held.values()) this.#columns.release(id);
    this.#held.clear();
    this.#bindings.disconnect(this.#connection);
    this.#bindings.reset();
    this.#bindings.dropFiles();
  }

  /** The engine's own guard: only one statement runs, in a read-only transaction. */
  #guarded(statement: Statement, rowCap: number, run: () => Uint8Array | Uint8Array[]): Rows {
    this.#supply(statement);
    this.#bindings.runQuery(this.#connection, 'BEGIN TRANSACTION READ ONLY');
    try {
      const { columns, rows } = arrowRows(run());
      return { columns, rows: rows.slice(0, rowCap), truncated: rows.length > rowCap };
    } catch (error) {
      throw plainError(error);
    } finally {
      this.#bindings.runQuery(this.#connection, 'ROLLBACK');
    }
  }

  /** Only typed SQL needs the clock and JSON, so opening a file does not wait for them. */
  #supply({ sql, now }: Statement): void {
    if (/current_|localtime|\b(now|today|transaction_timestamp)\s*\(/i.test(sql))
      this.execute(`SET VARIABLE now = TIMESTAMP ${quoteText(now ?? localNow())}; ${clock}`);
    if (this.#hasJson || !/->|json/i.test(sql)) return;
    addFunctions(this.#bindings, this.#connection, jsonFunctions);
    this.execute(jsonDefinitions);
    this.#hasJson = true;
  }

  #run({ sql, params }: Statement, enoughRows: number): Uint8Array | Uint8Array[] {
    let prepared: number;
    try {
      prepared = this.#bindings.createPrepared(this.#connection, sql);
    } catch (error) {
      if (!/multiple statements/.test(messageOf(error)) || this.#hasSemicolon(sql)) throw error;
      // DuckDB itself splits a PIVOT in two, to find its columns first, and so cannot prepare it.
      return this.#bindings.runQuery(this.#connection, limited(sql, enoughRows));
    }
    try {
      const schema = this.#bindings.sendPrepared(this.#connection, prepared, [...params]);
      return [schema, ...this.#fetch(schema, enoughRows)];
    } finally {
      this.#bindings.closePrepared(this.#connection, prepared);
    }
  }

  /** By DuckDB's own reading of quotes and comments. */
  #hasSemicolon(sql: string): boolean {
    const bytes = new TextEncoder().encode(sql);
    return this.#bindings.tokenize(sql).offsets.some((offset) => bytes[offset] === ';'.charCodeAt(0));
  }

  #fetch(schema: Uint8Array, enoughRows: number): Uint8Array[] {
    const batches: Uint8Array[] = [];
    for (let rows = 0; rows < enoughRows;) {
      const batch = this.#bindings.fetchQueryResults(this.#connection);
      if (batch === null) continue;
      if (batch.length === 0) break;
      batches.push(batch);
      rows += tableFromIPC([schema, batch]).numRows;
    }
    return batches;
  }
}

export function toStream(table: Table): Uint8Array {
  return tableToIPC(table, { format: 'stream' })!;
}
