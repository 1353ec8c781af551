/** One worker with the files open in it. */
import { wrap, type Endpoint, type Remote } from 'comlink';
import type { Opened, OpenRequest, Progress, Step } from './engine.ts';
import type { Notice, Server } from './serve.ts';
import { FileError } from './source.ts';

export interface Thread {
  readonly endpoint: Endpoint;
  /** Replaces the listener. */
  onCrash(listener: (cause: string) => void): void;
  /** An idle thread must not keep a Node process alive. */
  setBusy(busy: boolean): void;
  terminate(): void;
  /** Takes over a thread whose files are closed, where it is worth keeping for the next ones. */
  recycle?(): void;
}

export interface Listeners {
  step(step: Step): void;
  crash(cause: string): void;
}

export class WorkerLink {
  readonly thread: Thread;
  readonly server: Remote<Server>;
  /** Those of the call that is under way. */
  listeners: Listeners | undefined;
  alive = true;

  constructor(thread: Thread) {
    this.thread = thread;
    this.server = wrap<Server>(thread.endpoint);
    thread.onCrash(this.#crashed);
    thread.endpoint.addEventListener('message', this.#hear);
  }

  terminate(): void {
    this.alive = false;
    this.thread.terminate();
  }

  async close(): Promise<void> {
    if (!this.alive || !this.thread.recycle) return this.terminate();
    this.alive = false;
    this.thread.setBusy(true);
    // A column that was being loaded ahead may yet crash the worker, which would then never reply.
    const isClosed = await new Promise<boolean>((resolve) => {
      this.listeners = { step() {}, crash: () => resolve(false) };
      void this.server
        .close()
        .then(
          () => true,
          () => false,
        )
        .then(resolve);
    });
    if (isClosed) this.release().recycle?.();
    else this.terminate();
  }

  /** Gives up the thread, for another link to take. */
  release(): Thread {
    this.thread.endpoint.removeEventListener('message', this.#hear);
    return this.thread;
  }

  readonly #hear = (event: Event): void => {
    const { step, crash } = (event as MessageEvent<Notice>).data;
    if (step) this.listeners?.step(step);
    if (crash) this.#crashed(crash);
  };

  readonly #crashed = (cause: string): void => {
    this.terminate();
    this.listeners?.crash(cause);
  };
}

export interface Watch {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

/** A view ran past its time limit, so the files should be opened again without reading views. */
export class SlowViews extends Error {}

/** Gives up the worker if the files cannot be opened, or if `signal` cancels. */
export async function openIn(link: WorkerLink, request: OpenRequest, watch: Watch): Promise<Opened> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let cancel = (): void => {};
  let isSound = false;
  link.thread.setBusy(true);
  try {
    watch.signal?.throwIfAborted();
    return await new Promise<Opened>((resolve, reject) => {
      cancel = () => reject(new DOMException('Opening was cancelled.', 'AbortError'));
      watch.signal?.addEventListener('abort', cancel);
      link.listeners = {
        step({ limit, ...progress }) {
          clearTimeout(timer);
          if (limit) {
            const Failure = limit.ofViews ? SlowViews : FileError;
            timer = setTimeout(() => reject(new Failure(limit.failure)), limit.ms);
          }
          watch.onProgress?.(progress);
        },
        crash(cause) {
          const files = request.inputs.map(({ name }) => name).join(', ');
          const wayOn = 'The file may be damaged or too large, or part of AskTab could not be downloaded.';
          reject(
            new FileError(`${files} could not be opened, because the reader stopped (${cause}). ${wayOn}`),
          );
        },
      };
      link.server.open(request).then((reply) => {
        if (reply.ok) return resolve(reply.value);
        // Other files may still be being read, and their faults would strike whoever had the worker next.
        isSound = !reply.fatal && request.inputs.length === 1;
        reject(new FileError(reply.message));
      }, reject);
    });
  } catch (error) {
    if (isSound) await link.close();
    else link.terminate();
    throw error;
  } finally {
    clearTimeout(timer);
    watch.signal?.removeEventListener('abort', cancel);
    link.listeners = undefined;
    if (link.alive) link.thread.setBusy(false);
  }
}
