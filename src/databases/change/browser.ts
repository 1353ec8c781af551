/** Rehearses a change in a worker of its own, which ends with the rehearsal. The worker that answers questions never writes. */
import { wrap } from 'comlink';
import { changeLimits } from '../../engine/writes/plan.ts';
import type { Rehearsal, RehearsalRequest } from './rehearse.ts';

export async function rehearseInWorker(request: RehearsalRequest, signal: AbortSignal): Promise<Rehearsal> {
  signal.throwIfAborted();
  const worker = new Worker(new URL('../../workers/change.ts', import.meta.url), { type: 'module' });
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    return await new Promise<Rehearsal>((resolve, reject) => {
      const reason = `The preview was stopped after ${changeLimits.previewMs / 1000} s. Check the table's triggers.`;
      timer = setTimeout(() => resolve({ ok: false, reason }), changeLimits.previewMs);
      signal.addEventListener('abort', () => reject(signal.reason));
      worker.onerror = ({ message }) => reject(new Error(message || 'Its script could not be loaded.'));
      wrap<(request: RehearsalRequest) => Rehearsal>(worker)(request).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    worker.terminate();
  }
}
