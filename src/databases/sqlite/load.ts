/** Opens a copy of a SQLite database, or runs a dump into a new one. */
import type { SqlJsStatic } from 'sql.js';
import type { Finding } from '../../engine/ports.ts';
import { bytesOf, type Host, type SqlitePlatform } from '../engine.ts';
import { FileError, messageOf, type Input } from '../source.ts';
import type { Connection } from './connection.ts';
import { applyWal, isWalMode, leaveWalMode } from './wal.ts';

export interface Loaded {
  readonly connection: Connection;
  readonly findings: readonly Finding[];
}

const dumpLimitMs = 120_000;
/** Otherwise sql.js replaces SQLite's own `log`, `sign` and others with versions that differ from them. */
const options = { useOldExtensionFunctions: false };

/** sql.js copies a database with `slice`. These bytes are ours to give, and a copy would double the memory. */
class GivenBytes extends Uint8Array {
  override slice(start?: number, end?: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.buffer, this.byteOffset, this.length).subarray(start, end);
  }
}

/** The database as one file, with its log applied. */
export async function readDatabase(
  input: Input,
  platform: SqlitePlatform,
): Promise<{ bytes: Uint8Array; findings: Finding[] }> {
  const bytes = await bytesOf(platform, input);
  if (!input.log) {
    const message = `${input.name} is in WAL mode, so recent rows may be missing. To read them, open ${input.name}-wal together with it.`;
    return { bytes, findings: isWalMode(bytes) ? [{ kind: 'wal', message }] : [] };
  }
  const merged = applyWal(bytes, await bytesOf(platform, input.log));
  if (merged) return { bytes: merged, findings: [] };
  throw new FileError(`${input.log.name} is damaged, or belongs to another database. Copy both files again.`);
}

/** The connection takes over `bytes`. */
export async function connect(bytes: Uint8Array, platform: SqlitePlatform): Promise<Connection> {
  const sqlite = await platform.loadSqlite(options);
  leaveWalMode(bytes);
  return new sqlite.Database(new GivenBytes(bytes.buffer as ArrayBuffer, bytes.byteOffset, bytes.length));
}

async function runDump(sqlite: SqlJsStatic, input: Input, host: Host): Promise<Loaded> {
  const { readText } = await import('../readers/text.ts');
  const findings: Finding[] = [];
  const { text } = readText(await bytesOf(host, input), input, findings);
  const failure = `${input.name} was still running after ${dumpLimitMs / 1000} s. Load it with sqlite3, and open the database.`;
  host.report({ label: `Running ${input.name}`, limit: { ms: dumpLimitMs, failure } });
  const connection = new sqlite.Database();
  try {
    connection.exec('PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF');
    connection.exec(text);
    // A dump declares its virtual tables by writing to the schema, which SQLite must then read again.
    connection.exec('PRAGMA writable_schema = RESET');
    return { connection, findings };
  } catch (error) {
    const wayOn = 'Only SQL for SQLite can run here. From another database, export CSV or Parquet.';
    throw new FileError(`${input.name} could not be run (${messageOf(error)}). ${wayOn}`);
  }
}

export async function loadSqlite(input: Input, host: Host): Promise<Loaded> {
  host.report({ label: `Reading ${input.name}` });
  if (input.format === 'dump') return runDump(await host.loadSqlite(options), input, host);
  const [, { bytes, findings }] = await Promise.all([host.loadSqlite(options), readDatabase(input, host)]);
  return { connection: await connect(bytes, host), findings };
}
