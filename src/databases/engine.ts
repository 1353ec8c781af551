/** What runs inside a database worker, and what it needs from the platform. */
import type { SqlJsConfig, SqlJsStatic } from 'sql.js';
import type { ColumnId } from '../engine/catalog/catalog.ts';
import type { ValueType } from '../engine/sql/plan/schema.ts';
import type { Finding, QueryError, Rows, Statement, StoredTable } from '../engine/ports.ts';
import type { DuckDb } from './duckdb/start.ts';
import type { ReadSettings, TableSettings } from './settings.ts';
import type { Format, Input, Source } from './source.ts';

/** How one table was read from a file. */
export interface TableReport {
  readonly name: string;
  /** The sheet, or the list in a JSON file, that it came from. */
  readonly sheet?: string;
  readonly rowCount?: number;
  readonly columns: readonly { readonly name: string; readonly type: ValueType }[];
  /** For a table made from text or cells: the settings that were used, given or worked out, and its first rows. */
  readonly used?: TableSettings;
  readonly firstRows?: readonly (readonly (string | null)[])[];
}

export interface FileReport {
  readonly file: string;
  /** `schema` is a schema source, which holds no rows. */
  readonly format: Format | 'schema';
  readonly tables: readonly TableReport[];
  readonly findings: readonly Finding[];
  readonly used?: Pick<ReadSettings, 'encoding' | 'delimiter' | 'quote'>;
  /** The start of a text file, as it was decoded. */
  readonly firstLines?: string;
}

export interface Opened {
  readonly tables: readonly StoredTable[];
  readonly reports: readonly FileReport[];
}

export interface Progress {
  readonly label: string;
  /** From 0 to 1, where it is known. 1 means that the work is done. */
  readonly share?: number;
}

/** A step that runs SQL from the file, and so may never end, says how long it may take. */
export interface Step extends Progress {
  readonly limit?: { readonly ms: number; readonly failure: string; readonly ofViews?: boolean };
}

export interface RunRequest {
  readonly statement: Statement;
  readonly rowCap: number;
  readonly sample: boolean;
}

/** An error loses its class and fields between threads, so a failure crosses as a value. */
export type Reply<Value> =
  | { readonly ok: true; readonly value: Value }
  | {
      readonly ok: false;
      readonly kind: QueryError['kind'];
      readonly message: string;
      /** The engine cannot be trusted afterwards. */
      readonly fatal: boolean;
    };

export interface Engine {
  readonly opened: Opened;
  run(request: RunRequest, signal: AbortSignal): Promise<Rows>;
  explain(statement: Statement): Promise<readonly string[]>;
  /** Loads columns ahead of need. Resolves once it rests, which with none is after its current step. */
  expect?(reads: readonly ColumnId[]): Promise<void>;
  close(): void;
}

export interface Platform {
  loadSqlite(options: SqlJsConfig): Promise<SqlJsStatic>;
  loadDuckDb(): Promise<DuckDb>;
  parquetWasm(): Promise<string | Uint8Array>;
  toBlob(content: Source['content']): Promise<Blob>;
}

export type SqlitePlatform = Pick<Platform, 'loadSqlite' | 'toBlob'>;

export interface OpenRequest {
  readonly inputs: readonly Input[];
  /** False on a second try, after a view of a SQLite database ran for too long. */
  readonly readViews: boolean;
}

/** What the code that opens a file is given. */
export interface Host extends Platform {
  readonly readViews: boolean;
  report(step: Step): void;
}

/** One SQLite database runs on SQLite itself. Anything else is brought together in DuckDB. */
export function dialectFor(inputs: readonly Input[]): 'sqlite' | 'duckdb' {
  const [first] = inputs;
  return inputs.length === 1 && (first?.format === 'sqlite' || first?.format === 'dump')
    ? 'sqlite'
    : 'duckdb';
}

export async function bytesOf(platform: Pick<Platform, 'toBlob'>, source: Source): Promise<Uint8Array> {
  return new Uint8Array(await (await platform.toBlob(source.content)).arrayBuffer());
}
