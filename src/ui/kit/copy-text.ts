import { notices } from '../state/notices.svelte.ts';

/** Copies `text`, and says that `what` was copied. */
export function copyText(text: string, what: string): Promise<void> {
  return notices.attempt('Could not copy', async () => {
    await navigator.clipboard.writeText(text);
    notices.info(`Copied ${what}`);
  });
}
