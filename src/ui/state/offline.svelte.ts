/** Keeps the site for offline use, and tells whether a newer version waits. */
import { takeTurns } from '../../engine/turns.ts';
import { fetchManifest, fill } from '../../offline/fill.ts';
import { keepAwake, register, tell, whenActive } from '../../offline/registration.ts';
import { SiteCache } from '../../offline/site-cache.ts';

function isOfThisPage({ entry }: { readonly entry: string }): boolean {
  return document.querySelector(`script[src$="${entry}"]`) !== null;
}

class Offline {
  /** `unavailable` outside HTTPS and loopback, and where the browser forbids service workers. */
  status = $state<'unavailable' | 'saving' | 'ready' | 'failed'>('unavailable');
  percent = $state(0);
  /** True once the newer version is saved whole. */
  updateWaits = $state(false);
  #isListening = false;
  readonly #inTurn = takeTurns();

  /** Saves what is missing of the host's newest version. Call it again after a failure. */
  async save(): Promise<void> {
    if (import.meta.env.DEV) return;
    const registration = await register();
    if (!registration) return;
    if (!this.#isListening) {
      this.#isListening = true;
      keepAwake(registration);
      registration.addEventListener('updatefound', () => {
        // A worker that fails to install is tried again on the next visit.
        whenActive(registration).then(
          () => this.save(),
          () => {},
        );
      });
      addEventListener('online', () => void this.save());
    }
    await this.#inTurn(() =>
      this.#saveNewest(registration).catch(() => {
        // A version that is saved whole goes on working, whatever became of the next.
        if (this.status !== 'ready') this.status = 'failed';
      }),
    );
  }

  update(): void {
    location.reload();
  }

  async #saveNewest(registration: ServiceWorkerRegistration): Promise<void> {
    const cache = new SiteCache(new URL(registration.scope));
    const saved = await cache.completeManifest();
    if (saved && isOfThisPage(saved) && registration.active) this.status = 'ready';
    else if (!this.updateWaits) this.status = 'saving';

    const [newest] = await Promise.all([fetchManifest(), whenActive(registration)]);
    // The worker holds the version's headers, and the browser may look for a new one only much later.
    if (!isOfThisPage(newest)) await registration.update().catch(() => {});
    await fill(cache, newest, (share) => (this.percent = Math.min(99, Math.floor(share * 100))));
    this.status = 'ready';
    this.updateWaits = !isOfThisPage(newest);
    if (!this.updateWaits) tell(registration.active, 'tidy');
  }
}

export const offline = new Offline();
