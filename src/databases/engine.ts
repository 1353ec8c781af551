/** What runs inside a database worker, and what it needs from the platform. */
import type { Finding, QueryError, Rows, Statement, StoredTable } from '../engine/ports.ts';
import type { Source } from './source.ts';

export interface Description {
  readonly tables: readonly StoredTable[];
  readonly findings: readonly Finding[];
}

export interface RunRequest {
  readonly statement: Statement;
  readonly rowCap: number;
  readonly sample: boolean;
}

/** An error loses its class and fields between threads, so a failure crosses as a value. */
export type Reply<Value> =
  | { readonly ok: true; readonly value: Value }
  | { readonly ok: false; readonly kind: QueryError['kind']; readonly message: string };

export interface Engine {
  open(sources: readonly Source[]): Promise<void>;
  describe(): Promise<Description>;
  run(request: RunRequest): Promise<Reply<Rows>>;
  explain(statement: Statement): Promise<Reply<readonly string[]>>;
  close(): Promise<void>;
}
