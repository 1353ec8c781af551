/** Whether the site is kept for offline use, and whether a newer version waits. */
import type { Workbox } from 'workbox-window';

class Offline {
  /** `unavailable` outside HTTPS and loopback, and where the browser forbids service workers. */
  status = $state<'unavailable' | 'saving' | 'ready' | 'failed'>('unavailable');
  updateWaits = $state(false);
  #workbox: Workbox | undefined;
  #outdated = false;

  /** Starts to save the site, the planner's weights included. Call it again after a failure. */
  async save(): Promise<void> {
    if (import.meta.env.DEV || !('serviceWorker' in navigator)) return;
    const container = navigator.serviceWorker;
    // A worker becomes active only once it has stored every file.
    this.status = container.controller ? 'ready' : 'saving';
    try {
      const { Workbox } = await import('workbox-window');
      const workbox = (this.#workbox = new Workbox('./service-worker.js'));
      workbox.addEventListener('controlling', () => {
        this.status = 'ready';
        // Another tab may have switched to the new version, whose cache lacks this tab's code.
        this.#outdated = this.updateWaits;
      });
      workbox.addEventListener('waiting', () => (this.updateWaits = container.controller !== null));
      workbox.addEventListener('redundant', () => (this.status = container.controller ? 'ready' : 'failed'));
      const registration = await workbox.register();
      // A hard reload goes round the worker, though the next visit will use it.
      if (registration?.active?.state === 'activated') this.status = 'ready';
    } catch {
      if (!container.controller) this.status = 'unavailable';
    }
  }

  update(): void {
    if (this.#outdated) return location.reload();
    this.#workbox?.addEventListener('controlling', () => location.reload());
    this.#workbox?.messageSkipWaiting();
  }
}

export const offline = new Offline();
