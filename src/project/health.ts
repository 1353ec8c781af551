/** Turns what is known of this browser and the open project into checks, each with its fix. */
import type { Broken } from '../engine/knowledge/apply.ts';
import type { Drift } from '../engine/knowledge/drift.ts';
import type { Gpu } from '../models/offers.ts';

export interface HealthCheck {
  readonly title: string;
  /** A `note` is a limit that the product works within; a `warning` needs someone to act. */
  readonly status: 'ok' | 'note' | 'warning';
  readonly detail: string;
  /** What to do, in words. */
  readonly fix?: string;
  /** The same, where the page can do it. */
  readonly action?: HealthAction;
}

export type HealthAction =
  'models' | 'retry-model' | 'storage' | 'persist' | 'save-offline' | 'update' | 'knowledge';

export function checkGpu({ obstacle, emulated, f16 }: Gpu): HealthCheck {
  const title = 'WebGPU';
  const fix =
    'Turn on hardware acceleration in a recent Chrome, Edge or Safari, or connect a local model server.';
  const slow = 'so a model would run slowly, on the processor. The built-in planner needs no GPU.';
  if (obstacle) return { title, status: 'note', detail: `${obstacle}, ${slow}`, fix, action: 'models' };
  if (emulated)
    return { title, status: 'note', detail: `It is only emulated here, ${slow}`, fix, action: 'models' };
  return {
    title,
    status: 'ok',
    detail: f16 ? 'Models can run on the GPU.' : 'Models can run on the GPU, in their 32-bit builds.',
  };
}

export function checkModels(facts: {
  stored: readonly string[];
  inUse: string | null;
  failure?: string;
}): HealthCheck {
  const title = 'Model cache';
  const { stored, inUse, failure } = facts;
  if (failure) {
    const fix = 'Try again. If it fails the same way, delete its download and fetch it afresh.';
    return { title, status: 'warning', detail: failure, fix, action: 'retry-model' };
  }
  const held =
    stored.length > 0 ? `This browser has files of ${stored.join(', ')}.` : 'No model is downloaded.';
  if (inUse) return { title, status: 'ok', detail: `${inUse} is in use. ${held}` };
  const fix = stored.length > 0 ? 'Start one, or delete it to free space.' : 'Add one for harder questions.';
  return {
    title,
    status: 'note',
    detail: `${held} The built-in planner answers alone.`,
    fix,
    action: 'models',
  };
}

export function checkStorage(facts: {
  estimate: StorageEstimate | null;
  persistent: boolean;
  /** Why something that should be stored is not. */
  failure: string | null;
}): HealthCheck {
  const title = 'Storage';
  const { usage = 0, quota = Infinity } = facts.estimate ?? {};
  const used =
    quota === Infinity ? '' : `${Math.round((100 * usage) / quota)}% of this site's allowance is used. `;
  if (facts.failure || usage > 0.9 * quota) {
    const fix = 'Forget a workspace or delete a model that you no longer need, or free some disk space.';
    return {
      title,
      status: 'warning',
      detail: `${used}${facts.failure ?? ''}`.trim(),
      fix,
      action: 'storage',
    };
  }
  if (facts.persistent) return { title, status: 'ok', detail: `${used}The browser has agreed to keep it.` };
  const fix = 'Bookmark or install the site and ask again, and export your project to be safe.';
  return {
    title,
    status: 'note',
    detail: `${used}The browser may clear it when the disk runs low.`,
    fix,
    action: 'persist',
  };
}

export function checkOffline(
  status: 'unavailable' | 'saving' | 'ready' | 'failed',
  updateWaits: boolean,
): HealthCheck {
  const title = 'Offline use';
  if (updateWaits) {
    return {
      title,
      status: 'note',
      detail: 'A newer version is saved.',
      fix: 'Reload to use it.',
      action: 'update',
    };
  }
  switch (status) {
    case 'ready':
      return {
        title,
        status: 'ok',
        detail: 'The site and the planner are saved, and work with no connection.',
      };
    case 'saving':
      return {
        title,
        status: 'note',
        detail: 'The site is still being saved.',
        fix: 'Stay online a little longer.',
      };
    case 'failed':
      return {
        title,
        status: 'warning',
        detail: 'The site was not saved.',
        fix: 'Check the connection and the storage.',
        action: 'save-offline',
      };
    case 'unavailable':
      return {
        title,
        status: 'note',
        detail: 'This page cannot save itself.',
        fix: 'Open it over HTTPS or on localhost, outside a private window.',
      };
  }
}

export function checkDrift({
  drift,
  broken,
}: {
  drift: readonly Drift[];
  broken: readonly Broken[];
}): HealthCheck {
  const title = 'Drift';
  const changed =
    drift.length > 0
      ? 'The tables have changed since you last accepted them.'
      : 'The tables have not changed.';
  if (broken.length > 0) {
    const detail = `${changed} Some of the knowledge does not fit them, and is not used.`;
    return { title, status: 'warning', detail, fix: 'Mend or delete what broke.', action: 'knowledge' };
  }
  const detail = `${changed} All the knowledge fits them.`;
  return drift.length > 0
    ? { title, status: 'warning', detail, fix: 'Look the changes over, and accept them.' }
    : { title, status: 'ok', detail };
}
