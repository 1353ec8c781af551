/** Saves questions as a replay. Rows are not stored, so each saved plan runs once more. */
import type { ThreadEntry } from '../../store/thread.ts';
import { engine } from '../state/engine.ts';
import { notices } from '../state/notices.svelte.ts';
import { settings } from '../state/settings.svelte.ts';

export function saveThread(title: string, entries: readonly ThreadEntry[]): Promise<void> {
  return notices.attempt('Could not save the page', async () => {
    const { saveReplay } = await import('../inspector/save-replay.ts');
    const items = [];
    for (const entry of entries.toReversed()) {
      const reply = await engine.answers.reopen(entry, settings.values.fixes);
      if (reply.result) await engine.rows.release(reply.result.id);
      items.push({ ...reply, question: entry.question });
    }
    await saveReplay({ title, items });
  });
}
