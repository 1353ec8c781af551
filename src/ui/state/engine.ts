/** The page's handle on the engine worker: `await engine.SERVICE.METHOD(...)`. The worker starts on the first call. */
import { wrap, type Remote } from 'comlink';
import type { Dispatch } from '../../session/dispatch.ts';
import type { Services } from '../../session/services.ts';
import { sendable } from '../../workers/engine-transfer.ts';

type Promised<Service> = {
  readonly [Method in keyof Service]: Service[Method] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};
type Engine = { readonly [Name in keyof Services]: Promised<Services[Name]> };

let started: { readonly worker: Worker; readonly dispatch: Remote<Dispatch>; failed: boolean } | undefined;

const startListeners: (() => void)[] = [];

const failure = 'The engine could not start. Check the connection, and reload the page.';

function start(): NonNullable<typeof started> {
  const worker = new Worker(new URL('../../workers/engine.ts', import.meta.url), { type: 'module' });
  const state = { worker, dispatch: wrap<Dispatch>(worker), failed: false };
  // A script that fails to load fires a plain event; an exception inside a running worker fires an ErrorEvent.
  worker.addEventListener('error', (event) => (state.failed ||= !(event instanceof ErrorEvent)));
  for (const listener of startListeners) queueMicrotask(listener);
  return state;
}

/** Calls back once the worker runs, without being the reason that it starts. */
export function whenEngineStarts(listener: () => void): void {
  if (started) listener();
  else startListeners.push(listener);
}

/** The calls that are under way. */
const pending = new Set<Promise<unknown>>();

/** For work that can wait, and would slow an answer down: resolves once the engine rests, or when `patience` ends. */
export async function engineAtRest(patience: AbortSignal): Promise<void> {
  const ended = new Promise((resolve) => patience.addEventListener('abort', resolve));
  while (pending.size > 0 && !patience.aborted) await Promise.race([Promise.allSettled(pending), ended]);
}

function call(service: keyof Services, method: string, args: readonly unknown[]): Promise<unknown> {
  const state = (started ??= start());
  if (state.failed) return Promise.reject(new Error(failure));

  const reply = new Promise((resolve, reject) => {
    const onError = (): void => {
      if (state.failed) reject(new Error(failure));
    };
    state.worker.addEventListener('error', onError);
    state
      .dispatch(service, method, ...args.map(sendable))
      .then(resolve, reject)
      .finally(() => state.worker.removeEventListener('error', onError));
  }).finally(() => pending.delete(reply));
  pending.add(reply);
  return reply;
}

function methodsOf(service: keyof Services): object {
  return new Proxy(
    {},
    {
      get(_target, method: string) {
        return (...args: unknown[]) => call(service, method, args);
      },
    },
  );
}

export const engine = new Proxy({} as Engine, {
  get: (_target, service: keyof Services) => methodsOf(service),
});
