/**
 * The `Database` that the pipeline sees: an engine in a worker, behind a queue.
 * Neither engine can be interrupted inside a query, so a deadline or a cancel ends the worker and reopens the files.
 */
import { wrap, type Endpoint, type Remote } from 'comlink';
import { limits } from '../engine/limits.ts';
import { QueryError, type Database } from '../engine/ports.ts';
import type { Engine, Reply } from './engine.ts';
import { FileError, messageOf, type Source } from './source.ts';
import { singleSelect } from './sql-text.ts';

export interface Thread {
  readonly endpoint: Endpoint;
  onCrash(listener: (cause: string) => void): void;
  /** An idle thread must not keep a Node process alive. */
  setBusy(busy: boolean): void;
  terminate(): void;
}

export async function supervise(spawn: () => Thread, sources: readonly Source[]): Promise<Database> {
  let session: { thread: Thread; engine: Remote<Engine> } | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  async function start(): Promise<{ thread: Thread; engine: Remote<Engine> }> {
    const thread = spawn();
    const engine = wrap<Engine>(thread.endpoint);
    try {
      await new Promise((resolve, reject) => {
        thread.onCrash((cause) => reject(new Error(cause)));
        engine.open(sources).then(resolve, reject);
      });
    } catch (error) {
      thread.terminate();
      throw new FileError(messageOf(error));
    }
    return { thread, engine };
  }

  function enqueue<Value>(
    call: (engine: Remote<Engine>) => Promise<Reply<Value>>,
    deadlineMs: number = limits.deadlineMs,
    signal?: AbortSignal,
  ): Promise<Value> {
    const result = queue.then(async () => {
      if (signal?.aborted) throw new QueryError('cancelled', 'The query was cancelled.');
      const { thread, engine } = (session ??= await start());
      thread.setBusy(true);
      let timer: ReturnType<typeof setTimeout> | undefined;
      let cancel = (): void => {};
      try {
        const reply = await new Promise<Reply<Value>>((resolve, reject) => {
          const stop = (kind: QueryError['kind'], message: string): void => {
            thread.terminate();
            session = undefined;
            reject(new QueryError(kind, message));
          };
          timer = setTimeout(
            () => stop('deadline', `The query ran past ${deadlineMs / 1000} s.`),
            deadlineMs,
          );
          cancel = () => stop('cancelled', 'The query was cancelled.');
          signal?.addEventListener('abort', cancel);
          thread.onCrash((cause) => stop('failed', cause));
          call(engine).then(resolve, reject);
        });
        if (!reply.ok) throw new QueryError(reply.kind, reply.message);
        return reply.value;
      } finally {
        clearTimeout(timer);
        signal?.removeEventListener('abort', cancel);
        thread.setBusy(false);
      }
    });
    queue = result.catch(() => {});
    return result;
  }

  session = await start();
  const description = await session.engine.describe();
  session.thread.setBusy(false);
  return {
    dialect: 'sqlite',
    describe: async () => description,
    async query(statement, { rowCap = limits.rowCap, sample = false, deadlineMs, signal } = {}) {
      const request = { statement: { ...statement, sql: singleSelect(statement.sql) }, rowCap, sample };
      return enqueue((engine) => engine.run(request), deadlineMs, signal);
    },
    async explain(statement) {
      const sql = singleSelect(statement.sql);
      return enqueue((engine) => engine.explain({ ...statement, sql }));
    },
    close: async () => session?.thread.terminate(),
  };
}
