/**
 * Keeps an engine in a worker, and gives it one call at a time.
 * Neither engine can be interrupted inside a query. So a deadline or a cancel answers the caller at once, gives the
 * query a little longer to end by itself, and then ends the worker. The next call opens the files in a new one.
 */
import type { Remote } from 'comlink';
import type { ColumnId } from '../engine/catalog/catalog.ts';
import { QueryError } from '../engine/ports.ts';
import type { Opened, OpenRequest, Reply } from './engine.ts';
import type { Server } from './serve.ts';
import { messageOf, type Input } from './source.ts';
import { openIn, SlowViews, WorkerLink, type Thread, type Watch } from './worker-link.ts';

type Call<Value> = (server: Remote<Server>) => Promise<Reply<Value>>;

const longestGraceMs = 3_000;

/** A browser refuses to read a file that was saved again after it was chosen. */
async function areReadable(inputs: readonly Input[]): Promise<boolean> {
  const reads = inputs.map(({ content }) => content instanceof Blob && content.slice(0, 1).arrayBuffer());
  return (await Promise.allSettled(reads)).every(({ status }) => status === 'fulfilled');
}

export class Supervisor {
  readonly #spawn: () => Thread;
  readonly #onProgress: Watch['onProgress'];
  readonly #closing = new AbortController();
  #request: OpenRequest;
  /** What the running worker was given. */
  #opened: readonly Input[] = [];
  #link!: WorkerLink;
  #queue: Promise<void> = Promise.resolve();
  #waiting = 0;
  /** Waiting for a stopped query is worth as long as opening the files again would take. */
  #graceMs = 0;

  constructor(spawn: () => Thread, inputs: readonly Input[], onProgress: Watch['onProgress']) {
    this.#spawn = spawn;
    this.#request = { inputs, readViews: true };
    this.#onProgress = onProgress;
  }

  async start(signal?: AbortSignal): Promise<Opened> {
    const started = performance.now();
    this.#link = new WorkerLink(this.#spawn());
    this.#opened = this.#request.inputs;
    try {
      return await openIn(this.#link, this.#request, { signal, onProgress: this.#onProgress });
    } catch (error) {
      if (!(error instanceof SlowViews)) throw error;
      this.#request = { ...this.#request, readViews: false };
      return await this.start(signal);
    } finally {
      this.#graceMs = Math.min(performance.now() - started, longestGraceMs);
      this.#onProgress?.({ label: 'Opened', share: 1 });
    }
  }

  call<Value>(call: Call<Value>, deadlineMs: number, signal?: AbortSignal): Promise<Value> {
    const stop = new AbortController();
    const cancel = (): void => stop.abort(new QueryError('cancelled', 'The query was cancelled.'));
    return new Promise<Value>((resolve, reject) => {
      stop.signal.addEventListener('abort', () => reject(stop.signal.reason));
      if (signal?.aborted) return cancel();
      signal?.addEventListener('abort', cancel);
      this.#waiting++;
      this.#queue = this.#queue
        .then(() => this.#perform(call, deadlineMs, stop))
        .finally(() => this.#waiting--)
        .then(resolve, reject);
    }).finally(() => signal?.removeEventListener('abort', cancel));
  }

  /** Out of turn, since it only leaves a wish. */
  expect(reads: readonly ColumnId[]): void {
    if (this.#link.alive) void this.#link.server.expect(reads);
  }

  /** For the next worker. The running one is ended only if it can no longer read its own. */
  replaceInputs(replace: (input: Input) => Input): void {
    this.#request = { ...this.#request, inputs: this.#request.inputs.map(replace) };
  }

  async close(): Promise<void> {
    this.#closing.abort();
    if (this.#waiting === 0) return this.#link.close();
    this.#link.listeners?.crash('the data was closed');
    this.#link.terminate();
  }

  async #perform<Value>(call: Call<Value>, deadlineMs: number, stop: AbortController): Promise<Value> {
    if (this.#closing.signal.aborted) throw new QueryError('cancelled', 'The data was closed.');
    stop.signal.throwIfAborted();
    if (!this.#link.alive) {
      await this.start(this.#closing.signal).catch((error: unknown) => {
        throw new QueryError(this.#closing.signal.aborted ? 'cancelled' : 'failed', messageOf(error));
      });
      stop.signal.throwIfAborted();
    }
    const reply = await this.#send(call, deadlineMs, stop);
    if (reply.ok) return reply.value;
    if (this.#opened !== this.#request.inputs && !(await areReadable(this.#opened))) {
      this.#link.terminate();
      return this.#perform(call, deadlineMs, stop);
    }
    if (reply.fatal) this.#link.terminate();
    throw new QueryError(this.#closing.signal.aborted ? 'cancelled' : reply.kind, reply.message);
  }

  async #send<Value>(call: Call<Value>, deadlineMs: number, stop: AbortController): Promise<Reply<Value>> {
    const link = this.#link;
    const late = (): void => {
      const message = `The query was stopped after ${deadlineMs / 1000} s. Narrow it with a filter, or check its joins.`;
      stop.abort(new QueryError('deadline', message));
    };
    let deadline = setTimeout(late, deadlineMs);
    let grace: ReturnType<typeof setTimeout> | undefined;
    let loading = false;
    link.thread.setBusy(true);
    try {
      return await new Promise<Reply<Value>>((resolve) => {
        const crash = (cause: string): void =>
          resolve({ ok: false, kind: 'failed', message: `The query stopped: ${cause}.`, fatal: true });
        link.listeners = {
          crash,
          // The deadline does not run while columns load.
          step: (step) => {
            clearTimeout(deadline);
            loading = step.share !== 1;
            if (!loading) deadline = setTimeout(late, deadlineMs);
            this.#onProgress?.(step);
          },
        };
        stop.signal.addEventListener('abort', () => {
          void link.server.interrupt();
          grace = setTimeout(() => crash('it did not end'), this.#graceMs);
        });
        call(link.server).then(resolve, (error) => crash(messageOf(error)));
      });
    } finally {
      clearTimeout(deadline);
      clearTimeout(grace);
      link.listeners = undefined;
      link.thread.setBusy(false);
      if (loading) this.#onProgress?.({ label: 'Stopped', share: 1 });
    }
  }
}
