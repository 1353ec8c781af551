/** What the browser's storage holds, and whether it will keep it. */
import { listWorkspaces } from '../../store/workspaces.ts';

type Listing = Awaited<ReturnType<typeof listWorkspaces>>;

class Storage {
  workspaces = $state.raw<Listing['stored']>([]);
  unreadable = $state.raw<Listing['unreadable']>([]);
  estimate = $state.raw<StorageEstimate | null>(null);
  /** Null until the browser has answered. */
  persistent = $state<boolean | null>(null);
  saving = $state(false);

  async refresh(): Promise<void> {
    ({ stored: this.workspaces, unreadable: this.unreadable } = await listWorkspaces());
    void this.measure();
  }

  async measure(): Promise<void> {
    this.estimate = await navigator.storage?.estimate().catch(() => null);
  }

  /** Firefox asks the user, who may never answer, so nothing waits for this. */
  async askToKeep(): Promise<void> {
    this.persistent ??= (await navigator.storage?.persist().catch(() => false)) ?? false;
  }
}

export const storage = new Storage();

export function bytesText(bytes: number): string {
  const units = ['kB', 'MB', 'GB', 'TB'];
  const power = Math.min(Math.max(1, Math.floor(Math.log10(bytes) / 3)), units.length);
  const amount = bytes / 1000 ** power;
  return `${amount < 10 ? Math.max(0.1, amount).toFixed(1) : Math.round(amount)} ${units[power - 1]}`;
}
