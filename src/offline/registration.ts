/** The page's side of the service worker. */
import type { WorkerMessage } from './service-worker.ts';

export function tell(worker: ServiceWorker | null, type: WorkerMessage['type']): void {
  worker?.postMessage({ type } satisfies WorkerMessage);
}

/** Undefined where the browser has no service workers, or forbids them. */
export async function register(): Promise<ServiceWorkerRegistration | undefined> {
  return navigator.serviceWorker?.register('./service-worker.js').catch(() => undefined);
}

/** Lets a new worker take over at once, since it serves pages of any version. Waits only for the very first one. */
export function whenActive(registration: ServiceWorkerRegistration): Promise<void> {
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  return new Promise((resolve, reject) => {
    const look = (): void => {
      if (worker?.state === 'installed') tell(worker, 'SKIP_WAITING');
      if (worker?.state === 'activated' || (registration.active ?? worker) !== worker) resolve();
      else if (!worker || worker.state === 'redundant') reject(new Error('The shell was not saved.'));
    };
    worker?.addEventListener('statechange', look);
    look();
  });
}

/** Firefox ends a worker a minute after its last event, even in the middle of a response. */
export function keepAwake(registration: ServiceWorkerRegistration): void {
  const call = (): void => {
    tell(registration.active, 'stay');
    tell(registration.installing, 'stay');
  };
  call();
  setInterval(call, 20_000);
}
