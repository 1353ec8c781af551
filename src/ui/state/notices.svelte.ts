/** Short messages over the page. An error stays until it is dismissed, or the person has moved on. */
import { untrack } from 'svelte';

export interface PageNotice {
  readonly id: number;
  readonly tone: 'info' | 'danger';
  readonly title: string;
  readonly detail?: string;
}

const infoLifeMs = 3500;

export function messageOf(cause: unknown): string {
  return cause instanceof Error ? cause.message : String(cause);
}

class Notices {
  shown = $state.raw<readonly PageNotice[]>([]);
  #count = 0;

  info(title: string): void {
    const id = this.#add({ tone: 'info', title });
    setTimeout(() => this.dismiss(id), infoLifeMs);
  }

  error(title: string, cause: unknown): void {
    this.#add({ tone: 'danger', title, detail: messageOf(cause) });
  }

  /** Runs an action that a person started, and reports its failure under `title`. */
  async attempt(title: string, action: () => Promise<unknown>): Promise<void> {
    this.#withdraw(title);
    try {
      await action();
    } catch (error) {
      const cancelled = error instanceof Error && error.name === 'AbortError';
      if (!cancelled) this.error(title, error);
    }
  }

  dismiss(id: number): void {
    this.shown = this.shown.filter((notice) => notice.id !== id);
  }

  dismissErrors(): void {
    this.shown = this.shown.filter(({ tone }) => tone !== 'danger');
  }

  #add(notice: Omit<PageNotice, 'id'>): number {
    const id = ++this.#count;
    this.#withdraw(notice.title);
    untrack(() => (this.shown = [...this.shown, { ...notice, id }]));
    return id;
  }

  /** Untracked, so that an effect may report without depending on the list that it changes. */
  #withdraw(title: string): void {
    untrack(() => (this.shown = this.shown.filter((notice) => notice.title !== title)));
  }
}

export const notices = new Notices();
