/** The worker's side: loads the engine that the files need, and answers the supervisor. */
import { expose, type Endpoint } from 'comlink';
import type { ColumnId } from '../engine/catalog/catalog.ts';
import { QueryError, type Rows, type Statement } from '../engine/ports.ts';
import { dialectFor } from './engine.ts';
import type { Engine, Opened, OpenRequest, Platform, Reply, RunRequest, Step } from './engine.ts';
import { messageOf } from './source.ts';

/** What a worker says outside comlink, whose callbacks would need a port that keeps Node alive. */
export interface Notice {
  readonly step?: Step;
  readonly crash?: string;
}

export interface Server {
  /** Starts DuckDB before there is a file for it. */
  warmUp(): Promise<Reply<void>>;
  open(request: OpenRequest): Promise<Reply<Opened>>;
  run(request: RunRequest): Promise<Reply<Rows>>;
  explain(statement: Statement): Promise<Reply<readonly string[]>>;
  /** Stops a query at its next pause, which is between two batches of a column that it is loading. */
  interrupt(): void;
  expect(reads: readonly ColumnId[]): void;
  close(): Promise<void>;
}

/** After a trap or a failed allocation, an engine's memory may be in any state. */
function isFatal(error: unknown): boolean {
  return (
    error instanceof WebAssembly.RuntimeError ||
    error instanceof RangeError ||
    /^FATAL/.test(messageOf(error))
  );
}

async function attempt<Value>(work: () => Promise<Value>): Promise<Reply<Value>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    const message = messageOf(error);
    const fatal = error instanceof Error && (isFatal(error) || isFatal(error.cause));
    return { ok: false, kind: error instanceof QueryError ? error.kind : 'failed', message, fatal };
  }
}

export function serve(platform: Platform, endpoint: Endpoint): void {
  let engine: Engine | undefined;
  let running = new AbortController();
  let warming: Promise<Reply<void>> | undefined;
  const filesCame = new AbortController();
  const report = (step: Step): void => endpoint.postMessage({ step } satisfies Notice);
  const server: Server = {
    warmUp: () =>
      (warming ??= attempt(async () =>
        (await import('./duckdb/warm-up.ts')).warmUp(platform, filesCame.signal),
      )),
    open: ({ inputs, readViews }) =>
      attempt(async () => {
        filesCame.abort();
        await warming;
        engine = undefined;
        const { openEngine } = await (dialectFor(inputs) === 'sqlite'
          ? import('./sqlite/engine.ts')
          : import('./duckdb/engine.ts'));
        engine = await openEngine(inputs, { ...platform, readViews, report });
        return engine.opened;
      }),
    run(request) {
      running = new AbortController();
      return attempt(() => engine!.run(request, running.signal));
    },
    explain: (statement) => attempt(() => engine!.explain(statement)),
    interrupt: () => running.abort(),
    expect: (reads) => void engine?.expect?.(reads),
    async close() {
      await engine?.expect?.([]);
      engine?.close();
    },
  };
  expose(server, endpoint);
}
