/** What the engine needs from the outside world. */
import type { ColumnId, KeyEnd, Table } from './catalog/catalog.ts';
import type { DialectName } from './sql/plan/functions/entry.ts';
import type { Scalar } from './sql/plan/schema.ts';

/** A number that a double cannot hold exactly is a string, dates are ISO text, and a BLOB is `0x` and hex digits. */
export type Cell = Scalar;

export interface Statement {
  readonly sql: string;
  readonly params: readonly Scalar[];
  /** The columns that it reads, for a database that loads them on demand. Unknown when absent. */
  readonly reads?: readonly ColumnId[];
  /** The reference time, for typed SQL that reads the clock. */
  readonly now?: string;
}

export interface Rows {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
  /** Whether the row cap cut them. */
  readonly truncated: boolean;
}

export interface RunOptions {
  readonly rowCap?: number;
  readonly deadlineMs?: number;
  readonly signal?: AbortSignal;
  /** Read only a small sample of each large table: quick, and not exact. */
  readonly sample?: boolean;
}

export interface StoredTable extends Table {
  readonly foreignKeys: readonly { readonly columns: readonly string[]; readonly to: KeyEnd }[];
}

export interface Finding {
  readonly kind: string;
  readonly message: string;
  /** The columns, or whole tables, that no answer can be sure of while it stands. */
  readonly doubts?: readonly { readonly table: string; readonly column?: string }[];
  /** Whether an answer that only adds the column up is safe from the doubt. */
  readonly unlessComputed?: boolean;
  /** For text that holds figures: only an answer that adds them up, or one that ranks them too, is in doubt. */
  readonly onlyIf?: 'added' | 'added-or-ranked';
  /** Other ways to read the file. Only they settle a doubt about it: no query does, whoever wrote that. */
  readonly choices?: readonly ReadChoice[];
}

/** A way to read files, or one table in them. `read` is the setting, as `KEY=VALUE`. */
export interface ReadChoice {
  readonly label: string;
  readonly files: readonly string[];
  readonly sheet?: string;
  readonly read: string;
}

export interface Database {
  readonly dialect: 'sqlite' | 'duckdb';
  /** Set when there is a schema and no rows: plans are compiled for this engine, and every query fails. */
  readonly warehouse?: DialectName;
  /** Names, types, keys and row counts, with what was noticed while the files were read. */
  describe(): Promise<{ readonly tables: readonly StoredTable[]; readonly findings: readonly Finding[] }>;
  /** Runs one SELECT, read-only, or throws a `QueryError`. The database stays usable after any failure. */
  query(statement: Statement, options?: RunOptions): Promise<Rows>;
  /** The engine's plan for one SELECT, a line for each step, without running it. */
  explain(statement: Statement): Promise<readonly string[]>;
  close(): Promise<void>;
}

export class QueryError extends Error {
  override readonly name = 'QueryError';
  readonly kind: 'not-read-only' | 'deadline' | 'cancelled' | 'failed';

  constructor(kind: QueryError['kind'], message: string) {
    super(message);
    this.kind = kind;
  }
}

export interface Message {
  readonly role: 'system' | 'user' | 'assistant';
  readonly content: string;
}

export interface CompletionRequest {
  readonly messages: readonly Message[];
  readonly maxTokens: number;
  readonly temperature?: number;
  readonly seed?: number;
  /** GBNF that both xgrammar and llama.cpp accept. */
  readonly grammar?: string;
  /** Asks for this many likeliest first tokens. */
  readonly topTokens?: number;
}

export interface Completion {
  readonly text: string;
  readonly finish: 'stop' | 'length';
  readonly promptTokens: number;
  readonly completionTokens: number;
  readonly topTokens?: readonly { readonly token: string; readonly probability: number }[];
}

export interface Model {
  readonly name: string;
  readonly contextTokens: number;
  complete(request: CompletionRequest, signal?: AbortSignal): Promise<Completion>;
}

export interface Embedder {
  readonly name: string;
  /** One unit-length vector for each text. */
  embed(texts: readonly string[]): Promise<Float32Array[]>;
}

export interface Tensor {
  readonly data: Float32Array | Int32Array;
  readonly dims: readonly number[];
}

export type Tensors = Readonly<Record<string, Tensor>>;

/** The built-in planner's trained network. */
export interface Network {
  /** The word pieces of a text, without start and end marks. */
  tokenize(text: string): readonly number[];
  encode(inputs: Tensors): Promise<Tensors>;
  step(inputs: Tensors): Promise<Tensors>;
}
